// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/KeyCatalog.h"
#include "common/Version.h"
#include "tables/Table.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tablewright {

class Document;
class KeyTable;
class Library;
struct EngineEntry;

/// How tablewright knows what a library does.
enum class Basis { Ran, Read, Documented, Guess };

/// In JSON: "ran", "read", "documented", "guess".
std::string_view basisName(Basis basis);

/// One library in one version. Code outside this subject asks it what it does, and never which one it is. Cheap to
/// copy, and any thread may ask.
class Engine {
public:
    enum class Role {
        Options, ///< Reads storage options, or hands them on to a library that does.
        Writer,  ///< Names and places a table's files.
        Client   ///< Reads a table or appends to it.
    };

    /// The newest Lance.
    Engine();

    /// Reads "NAME[@VERSION]", where a package's name will do. Throws an Error that lists the names.
    static Engine parse(std::string_view text, Role role = Role::Options, std::optional<Format> format = {});
    /// As parse(), with the version spelled in full.
    static Engine parseWriter(std::string_view text, Format format);
    /// By its id or a package's name, in its newest version.
    static std::optional<Engine> named(std::string_view name);
    /// Each library that has the role, for this format or for any, in its newest version.
    static std::vector<Engine> all(Role role, std::optional<Format> format = {});
    /// Every version that is worth offering of every library that takes options.
    static std::vector<Engine> known();

    /// This library in another version; nothing stands for the newest.
    Engine at(std::optional<Version> version) const;
    /// The newest version, then one for each older behaviour in that role.
    std::vector<Engine> offeredVersions(Role role) const;

    /// In flags and JSON, and the name of its folder in resources/engines: "delta-rs".
    const std::string& id() const;
    /// What people install: "pylance", "deltalake".
    const std::string& package() const;
    /// As parse() reads it: "lance@0.38.3".
    std::string text() const;
    /// In a sentence: "Lance", "delta-rs", "Spark".
    std::string_view name() const;
    /// For people, with the newest known version where none is named: "Lance 13.0.0".
    std::string title() const;
    /// For people, as the writer of a table's files: "Delta-Spark", "Delta-Spark 4.0.1".
    std::string writerTitle() const;

    /// Nothing where none is named, which stands for the newest.
    const std::optional<Version>& version() const { return m_version; }
    bool isBefore(Version other) const { return m_version && *m_version < other; }
    bool within(const VersionSpan& span) const { return span.holds(m_version); }
    Basis basis() const;
    /// A sentence on how this version was checked, or that it was not.
    std::string describeBasis() const;

    bool plays(Role role) const;
    bool takes(Format format) const;
    /// Whether this version behaves in a way that some engine.json lists among its traits.
    bool has(std::string_view trait) const;
    /// The subject of a sentence on a trait that it has: "Lance before 14.0.0" where the newest no longer has it.
    std::string nameWith(std::string_view trait) const;
    /// Whether it opens URIs with this scheme, given in lower case. Only a known refusal counts.
    bool acceptsScheme(std::string_view scheme) const;
    /// How it parses table properties.
    Dialect dialect() const;

    /// The library that reads a table's options in the end: this one, unless it hands them on.
    Engine reader(Format format) const;
    /// Whether it opens URIs with this scheme itself, instead of handing them on.
    bool addsScheme(std::string_view scheme) const;
    /// Whether it uses a key itself, so that the reader need not.
    bool consumes(std::string_view name) const;
    /// The name under which it hands a key on, where that differs.
    std::optional<std::string> passedOn(std::string_view name) const;
    /// Why an option file is plainly meant for it, to follow the file's name; nothing where it is not.
    std::optional<std::string> recognise(const Document& document) const;

    const KeyTable& keys() const { return *m_keys; }
    const Library& library() const;

    bool operator==(const Engine& other) const { return m_entry == other.m_entry && m_version == other.m_version; }

private:
    Engine(const EngineEntry& entry, std::optional<Version> version);

    const EngineEntry* m_entry;
    std::optional<Version> m_version;
    std::string m_spelledVersion;
    const KeyTable* m_keys;
};

/// What reads a table's options where nothing says otherwise.
Engine usualEngine(Format format);

/// The setting that an unscoped `name` reaches in a store of this provider, or null if the store ignores it.
const KeySpec* findKey(const Engine& engine, Provider provider, std::string_view name);
/// Every setting that a store of this provider reads.
const std::vector<const KeySpec*>& keysOf(const Engine& engine, Provider provider);

} // namespace tablewright
