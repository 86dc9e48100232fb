// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"
#include "rules/Finding.h"

namespace tablewright {

/// A store on each side that stands for the same; nothing where one side lacks it.
struct StorePair {
    std::optional<StoreId> before;
    std::optional<StoreId> after;

    /// Its id on the first side that has it.
    StoreId id() const { return before ? *before : *after; }
    auto operator<=>(const StorePair&) const = default;
};

/// One key of one store's effective map; nothing stands for absent.
struct OptionChange {
    StoreId store;
    std::string key;
    std::optional<Value> before;
    std::optional<Value> after;
    StorePair pair;
};

/// What a store's requests will do differently: its "endpoint", "region", "credential" or "identity".
struct ConnectionChange {
    StoreId store;
    std::string aspect;
    Value before; ///< In words; "undetermined" where it is.
    Value after;
    StorePair pair;
};

struct PropertyChange {
    std::string key;
    std::optional<std::string> before;
    std::optional<std::string> after;
};

struct Difference {
    std::vector<StorePair> stores;
    std::vector<OptionChange> options; ///< By store.
    std::vector<ConnectionChange> connections;
    std::vector<PropertyChange> properties;
    /// Between two tables: the "protocol", and each base that only one has, with its path.
    std::vector<PropertyChange> structure;
    std::vector<Finding> appeared;
    std::vector<Finding> resolved;

    bool empty() const
    {
        return options.empty() && connections.empty() && properties.empty() && structure.empty() && appeared.empty() &&
               resolved.empty();
    }
};

/// "base 1 (hot)", with " against base 2" where the ids differ.
std::string describePair(const StorePair& pair, const Resolution& before, const Resolution& after);

enum class Pairing {
    ById,
    ByName ///< For two tables: bases of one name go together, and the rest by id. Their paths are no difference.
};

Difference compare(const Resolution& before, const Resolution& after, Millis now, Pairing pairing = Pairing::ById);

} // namespace tablewright
