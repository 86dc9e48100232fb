// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Resolution.h"
#include "rules/Finding.h"

namespace tablewright {

/// One key of one store's effective map; nothing stands for absent.
struct OptionChange {
    StoreId store;
    std::string key;
    std::optional<Value> before;
    std::optional<Value> after;
};

/// What a store's requests will do differently: its "endpoint", "region", "credential" or "identity".
struct ConnectionChange {
    StoreId store;
    std::string aspect;
    Value before; ///< In words; "undetermined" where it is.
    Value after;
};

struct PropertyChange {
    std::string key;
    std::optional<std::string> before;
    std::optional<std::string> after;
};

struct Difference {
    std::vector<OptionChange> options; ///< By store.
    std::vector<ConnectionChange> connections;
    std::vector<PropertyChange> properties;
    std::vector<Finding> appeared;
    std::vector<Finding> resolved;

    bool empty() const
    {
        return options.empty() && connections.empty() && properties.empty() && appeared.empty() && resolved.empty();
    }
};

Difference compare(const Resolution& before, const Resolution& after, Millis now);

} // namespace tablewright
