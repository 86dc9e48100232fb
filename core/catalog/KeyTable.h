// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/KeyCatalog.h"
#include "common/Version.h"

#include <deque>
#include <map>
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
    explicit KeyTable(const std::vector<File>& files);
    KeyTable(const KeyTable&) = delete;
    KeyTable& operator=(const KeyTable&) = delete;

    const std::vector<const KeySpec*>& all(Provider provider) const { return m_providers.at(provider).all; }
    const KeySpec* find(Provider provider, std::string_view name) const;

private:
    struct Index {
        std::vector<const KeySpec*> all;
        std::vector<const KeySpec*> families;
        std::unordered_map<std::string_view, const KeySpec*> spellings;
    };

    std::vector<const KeySpec*> readSection(const std::vector<File>& files, std::string_view section,
                                            std::optional<Provider> provider);
    void add(Provider provider, const std::vector<const KeySpec*>& specs);

    std::deque<KeySpec> m_specs;
    std::deque<std::string> m_prefixedNames;
    std::map<Provider, Index> m_providers;
};

} // namespace tablewright
