// SPDX-License-Identifier: MIT
#pragma once

namespace tablewright {

/// Read-only access to the files under one root.
class Store {
public:
    virtual ~Store() = default;
};

} // namespace tablewright
