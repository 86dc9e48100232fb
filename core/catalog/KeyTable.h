// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/KeyCatalog.h"
#include "common/Version.h"

#include <deque>
#include <map>
#include <mutex>
#include <unordered_map>

namespace tablewright {

/// The keys of one library in one version, indexed by provider and spelling. Immutable, so any thread may ask.
class KeyTable {
public:
    /// The keys.json of a folder of resources/engines.
    struct File {
        std::string folder;
        std::optional<Version> version;
        bool everyVersion = false;
    };

    /// An entry amends an earlier one of the same name, also across files. The name * amends all before it.
    /// The files are read at the first question, which many commands never ask.
    explicit KeyTable(std::vector<File> files) : m_files(std::move(files)) {}

    const std::vector<const KeySpec*>& all(Provider provider) const { return indexOf(provider).all; }
    const KeySpec* find(Provider provider, std::string_view name) const;

private:
    struct Index {
        std::vector<const KeySpec*> all;
        std::vector<const KeySpec*> families;
        std::unordered_map<std::string_view, const KeySpec*> spellings;
    };

    struct Content {
        void read(const std::vector<File>& files);
        std::vector<const KeySpec*> readSection(const std::vector<File>& files, std::string_view section,
                                                std::optional<Provider> provider);
        void add(Provider provider, const std::vector<const KeySpec*>& keys);

        std::deque<KeySpec> storage;
        std::deque<std::string> prefixedNames;
        std::map<Provider, Index> providers;
    };

    const Index& indexOf(Provider provider) const;

    std::vector<File> m_files;
    mutable std::once_flag m_read;
    mutable Content m_content;
};

} // namespace tablewright
