// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/KeyTable.h"
#include "engines/Engine.h"
#include "engines/Library.h"

#include <map>
#include <memory>

// The one list of libraries. Private to this subject.
namespace tablewright {

/// Another library that one ships with, and in which version.
struct Dependency {
    std::string library;
    std::vector<std::pair<Version, Version>> versions; ///< From each version of the one on, that of the other.

    /// Nothing where it is the newest, or is not known.
    std::optional<Version> versionIn(const std::optional<Version>& version) const;
};

struct Trait {
    VersionSpan span;
    bool unlessNamed = false; ///< A hazard of many installed versions, so it holds until one without it is named.
};

/// What tells that an option file was written for a front end.
struct Recognition {
    std::vector<std::string> forms;
    std::string text;    ///< Counts together with keys that are the front end's own.
    std::string because; ///< To follow the file's name.
};

/// One library: its engine.json, and its code.
struct EngineEntry {
    std::string id;
    std::string name;
    std::string writerName;
    std::string package;
    std::vector<std::string> aliases;
    int order = 0;                                      ///< In lists; the lower first, then by id.
    std::map<Engine::Role, std::vector<Version>> roles; ///< With the older versions to offer for each.
    std::vector<Format> formats;
    std::optional<Format> usualFor;
    std::optional<Version> newest;
    std::vector<std::pair<VersionSpan, Basis>> checked;
    Dialect dialect = Dialect::Rust;
    std::multimap<std::string, Trait, std::less<>> traits;
    std::vector<std::pair<std::string, VersionSpan>>
        schemes; ///< All that it opens, or as a front end adds; empty for any.
    std::vector<std::pair<std::string, VersionSpan>> refusedSchemes;
    std::optional<Dependency> buildsOn; ///< Whose keys it reads beside its own.

    // A front end
    std::map<Format, Dependency> handsTo;
    std::vector<std::string> consumes; ///< A star at the end stands for any ending.
    std::map<std::string, std::string, std::less<>> renames;
    bool snakeCase = false; ///< It turns camelCase keys into snake_case.
    std::optional<Recognition> recognition;

    std::unique_ptr<const Library> library;

    /// Lives as long as the program.
    const KeyTable& keysIn(const std::optional<Version>& version) const;
};

const std::vector<EngineEntry>& engineEntries();

} // namespace tablewright
