// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/FlatMap.h"
#include "resolve/Variables.h"

#include <map>

namespace tablewright {

/// The second stage of resolution: folds the keys that reach a store into settings, as one engine does. What all
/// stores of a provider have in common is worked out once.
class Interpreter {
public:
    /// `chosen` is the engine itself, or the front end before it.
    Interpreter(Engine chosen, Engine engine, const FlatMap& map)
        : m_chosen(std::move(chosen)), m_engine(std::move(engine)), m_map(map)
    {
    }

    /// For the first store of each provider, before any is interpreted.
    void addProvider(const ResolvedStore& store);
    /// Fills in the store's settings, connection and expiry. `own` is its binding or its scoped keys.
    void interpret(ResolvedStore& store, const Assignments& own) const;

    // These three are for stores that have been interpreted.
    const KeySpec* specOf(const ResolvedStore& store, const Assignment& assignment) const;
    Assignments sharedFor(const ResolvedStore& store, const KeySpec& spec) const;
    Assignments variablesFor(const ResolvedStore& store, const KeySpec& spec) const;

private:
    struct Common {
        std::vector<Setting> shared;
        ProviderVariables variables;
    };

    const KeySpec* specOfKey(const ResolvedStore& store, const Assignment& key) const;
    void overlay(const ResolvedStore& store, const Assignments& keys, std::vector<Setting>& settings) const;
    void setExpiry(ResolvedStore& store, const Assignments& own) const;

    Engine m_chosen;
    Engine m_engine;
    const FlatMap& m_map;
    std::map<Provider, Common> m_common;
};

} // namespace tablewright
