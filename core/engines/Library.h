// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Connecting.h"

#include <functional>
#include <memory>

namespace tablewright {

class DeltaWriter;
class TableEditor;

/// The part of a library's behaviour that is not data. One object serves all versions, and any thread may ask. This
/// base reads its keys by name, the closest winning, and knows nothing of connections.
class Library {
public:
    using Names = std::vector<std::string_view>;
    /// Whether the environment has a variable for the setting of this name.
    using Offers = std::function<bool(std::string_view)>;

    virtual ~Library() = default;

    /// The setting that a key reaches in a store, or null.
    virtual const KeySpec* specOf(const Engine& engine, const ResolvedStore& store, const Assignment& key) const;
    /// Decides a setting that has several candidates.
    virtual void chooseSpelling(const Engine& engine, Setting& setting) const;
    /// Whether a variable fills the setting that it is named after. Otherwise only the variables that it lists do.
    virtual bool readsVariable(Provider provider, const Assignment& variable, const KeySpec& spec) const;
    /// The settings that no variable may fill in a store whose map gives these.
    virtual Names withheldVariables(Provider provider, const std::vector<Setting>& settings,
                                    const Offers& offers) const;
    /// Whether tablewright knows the client that will reach this store, whose settings are decided.
    virtual bool models(const ResolvedStore& store) const;
    /// Works out a remote store's endpoint and credential, and marks the settings that lose to others.
    virtual void connect(const Connecting& connecting) const;

    /// Null for a library that writes no Delta tables.
    virtual std::unique_ptr<DeltaWriter> deltaWriter(const Engine& engine) const;
    /// Null for a library for which no code is exported that changes a table.
    virtual std::unique_ptr<TableEditor> tableEditor(const Engine& engine) const;
};

bool hasSetting(const std::vector<Setting>& settings, std::string_view name);

} // namespace tablewright
