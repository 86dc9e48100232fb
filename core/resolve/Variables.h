// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Engine.h"
#include "engines/Environment.h"

namespace tablewright {

/// The job's variables that one engine reads for one provider, and that engine's rules for letting them join a map.
class ProviderVariables {
public:
    ProviderVariables(const Engine& engine, Provider provider, const Environment& environment);

    /// The setting that a variable stands for, or null.
    const KeySpec* specOf(const Assignment& variable) const;
    Assignments standingFor(const KeySpec& spec) const;
    /// Adds the variables that the engine admits to the candidates that a store's map gave.
    void join(std::vector<Setting>& settings) const;

private:
    /// The variables of one setting.
    struct Offer {
        const KeySpec* spec = nullptr;
        Assignments all;
        Assignments filling;                    ///< Several where the process's order would decide among them.
        const Assignment* overriding = nullptr; ///< Replaces the map's value.
    };

    Offer& offerFor(const KeySpec* spec);

    Engine m_engine;
    Provider m_provider;
    std::vector<Offer> m_offers;
};

} // namespace tablewright
