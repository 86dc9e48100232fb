// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Settings.h"
#include "resolve/Inputs.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tablewright {

/// One line of the inspector: an assignment, and what became of it in one store.
struct CascadeStep {
    enum class Fate { InForce, Candidate, Overridden, Outranked, NotRead };

    const Assignment* assignment = nullptr;
    Fate fate = Fate::InForce;
    std::string reason; ///< A sentence, where it is not in force.
};

/// From this many stores on, going through them is worth a second thread.
constexpr std::size_t manyStores = 256;

/// What every store gets from some Inputs. Immutable, so any thread may read it.
class Resolution {
public:
    explicit Resolution(Inputs inputs);
    Resolution(const Resolution&) = delete;
    Resolution& operator=(const Resolution&) = delete;
    ~Resolution();

    const Inputs& inputs() const;
    /// The library whose catalogue applies: the inputs' engine, unless that hands the map on.
    const Engine& reader() const;
    /// The primary store, then the bases by id.
    const std::vector<ResolvedStore>& stores() const;
    const ResolvedStore* store(StoreId id) const;
    /// The first store of each provider that the table has.
    const std::vector<const ResolvedStore*>& providers() const;
    const ResolvedStore* firstStoreOf(Provider provider) const;

    /// The enabled layers merged: each key once, in the order in which they first appear.
    const std::vector<const Assignment*>& flatMap() const;
    const Assignment* find(std::string_view key) const;
    /// The scoped keys whose base is not registered.
    const std::vector<const Assignment*>& ignored() const;

    /// One store's map before aliases and the environment are considered, each name once.
    std::vector<const Assignment*> overlay(const ResolvedStore& store) const;
    /// Everything that competed for a setting in one store, what is in force first. `name` is a canonical name, or
    /// the unscoped name of a key that nothing reads.
    std::vector<CascadeStep> cascade(const ResolvedStore& store, std::string_view name) const;

    /// The setting that a key or variable would reach in a store, or null if the store does not read it.
    const KeySpec* specOf(const ResolvedStore& store, const Assignment& assignment) const;

    /// The keys without a scope.
    const Assignments& shared() const;
    /// A store's binding, or else the scoped keys that reach it.
    const Assignments& own(const ResolvedStore& store) const;
    /// The keys written with a base's id, whether or not they reach it.
    const Assignments& scopedTo(BaseId base) const;
    /// The shared keys, or the variables, that stand for a setting in stores of this one's provider, even if this
    /// store overrides them.
    Assignments spellingsOf(const ResolvedStore& store, const KeySpec& spec, Source source) const;
    /// The job's variables.
    const Assignments& variables() const;
    const Assignment* variable(std::string_view name) const;
    /// The variables that join a store's settings.
    Assignments environment(const ResolvedStore& store) const;

    /// The earliest expiry in the whole map, and that less the refresh offset.
    std::optional<Millis> expiresAt() const;
    std::optional<Millis> refreshAt() const;
    /// The shared refresh_offset_millis, or its default.
    Millis refreshOffset() const;

private:
    struct Data;
    std::unique_ptr<const Data> m_data;
};

} // namespace tablewright
