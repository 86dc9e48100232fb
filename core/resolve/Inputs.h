// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Client.h"
#include "engines/Edits.h"
#include "options/Layer.h"
#include "tables/SharedFiles.h"
#include "tables/Table.h"

#include <map>
#include <memory>
#include <vector>

namespace tablewright {

/// Accepts the findings of a rule: all of them, or those that name `key`.
struct Waiver {
    std::string rule;
    std::string key;
    std::string reason;

    bool operator==(const Waiver&) const = default;
};

/// What is not known where a job is checked without its table.
struct Unknowns {
    bool surroundings =
        false;             ///< The table's bases, and the environment and the engine's version unless they are given.
    bool provider = false; ///< The location's scheme is only a guess from the keys.

    bool operator==(const Unknowns&) const = default;
};

/// Everything that results are derived from. Cheap to copy; an edit makes new Inputs, and undo is a stack of them.
struct Inputs {
    std::shared_ptr<const Table> table; ///< Never null.
    std::string location;               ///< Where the table lives, which is the primary store's URI.
    Engine engine;
    std::string engineReason;             ///< Why the engine was assumed; empty where it was named.
    std::optional<Engine> engineOfOthers; ///< Named for many tables, but not one that opens this table's format.
    std::vector<Base> plannedBases;
    PropertyEdits propertyEdits;
    std::vector<Layer> layers; ///< The later wins, key by key.
    std::shared_ptr<const Bindings> bindings;
    std::optional<Layer> environment; ///< The job's variables.
    std::vector<Waiver> waivers;
    std::vector<Client> clients; ///< Those that are named as the table's users.
    std::vector<Client> writers; ///< Those that made its recent commits; empty until the commits are read.
    Properties requirements;     ///< The values that a policy asks for.
    std::shared_ptr<const SharedFiles> sharedFiles; ///< Null unless the list of files has been looked at.
    Unknowns unknown;

    /// The table's bases and the planned ones, by id.
    std::vector<Base> bases() const;
    /// The table's properties with the pending edits as they were typed.
    Properties properties() const;
    /// The id that Lance would give the next base.
    BaseId nextBaseId() const;
    bool operator==(const Inputs&) const = default;
};

} // namespace tablewright
