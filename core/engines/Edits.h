// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Engine.h"

#include <map>

// How libraries change a table's properties, and what can take a feature back.
namespace tablewright {

/// Pending changes to table properties; nothing stands for a removal.
using PropertyEdits = std::map<std::string, std::optional<std::string>, std::less<>>;

struct Refusal {
    std::vector<std::string> keys; ///< Empty where the table itself is the cause.
    std::string reason;            ///< A whole sentence.
    bool ofValue = false;          ///< The key or the value alone is the cause, whatever the table.
};

/// One version of one library, applying the code that `export` gives.
class TableEditor {
public:
    virtual ~TableEditor() = default;

    /// What the code has to say to bring the edits about.
    virtual PropertyEdits statementOf(const Table& /*table*/, PropertyEdits edits) const { return edits; }
    /// Changes the table as the library would on that statement, unless it refuses; the table is then of no use.
    virtual std::optional<Refusal> apply(const PropertyEdits& statement, Table& table) const = 0;
};

void storeEdits(const PropertyEdits& edits, Properties& properties);

/// The library that applies edits for this engine: its own reader, or the format's usual one if that makes none.
Engine editingEngine(const Engine& engine, Format format);

/// How ALTER TABLE ... DROP FEATURE takes one feature out of the protocol, from a library's drops.json.
struct FeatureDrop {
    std::string feature;
    Engine since;
    bool protectsHistory = false; ///< Old versions still need the feature, so their checkpoints must be kept or cut.
    std::string cost;             ///< A whole sentence, or empty.
};

/// Null for a feature that nothing can drop.
const FeatureDrop* findFeatureDrop(std::string_view feature);

} // namespace tablewright
