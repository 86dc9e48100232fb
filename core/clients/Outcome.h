// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Inputs.h"
#include "tables/History.h"

// What the pending edits leave behind, when the engine applies them with the code that `export` gives.
namespace tablewright {

enum class EditResult {
    Applies,
    StoredOnly, ///< A property is stored without its feature.
    Refused,
    Breaks ///< The table becomes invalid, or the engine that made the edit can no longer commit to it.
};

/// In JSON: "applies", "stored-only", "refused", "breaks".
std::string_view editResultName(EditResult result);

enum class Undo { Unset, DropFeature, Never };

/// In JSON: "unset", "drop-feature", "never".
std::string_view undoName(Undo undo);

struct AddedFeature {
    std::string feature; ///< Or in words a protocol version that brings no feature with it.
    std::string because; ///< The edited property, or "base 1".
    Undo undo = Undo::Never;
    std::string howToUndo; ///< Whole sentences, with the conditions and the cost.
};

struct EditOutcome {
    Engine engine;                       ///< What applies the edits.
    std::optional<EditResult> result;    ///< Nothing without edits, and for a new table.
    std::shared_ptr<const Table> before; ///< Never null.
    std::shared_ptr<const Table> after;  ///< Never null; as before where the edits are refused.
    std::vector<AddedFeature> adds;
    std::vector<std::string> drops;      ///< Features that the table uses, and that the new protocol leaves out.
    std::vector<std::string> storedOnly; ///< The edited properties that lack their feature afterwards.
    /// Why the edits are refused or break the table, with the keys to blame.
    std::optional<Refusal> failure;

    /// The hardest way back among the added features.
    Undo undo() const;
    /// The edits that change who can use the table.
    std::vector<std::string> causes() const;
};

/// The pending property edits that differ from what is stored.
PropertyEdits changingEdits(const Inputs& inputs);
/// The table with the protocol and the properties that the edits leave; the part of outcomeOf() that previews need.
std::shared_ptr<const Table> editedTable(const Inputs& inputs);
EditOutcome outcomeOf(const Inputs& inputs);

/// Whole sentences on what is wrong with the edits or with the protocol that they leave. Unless the engine was
/// named, also on each other engine that would leave another protocol.
std::vector<std::string> describeProblems(const Inputs& inputs, const EditOutcome& outcome, bool engineNamed);

} // namespace tablewright
