// SPDX-License-Identifier: MIT
#pragma once

#include "common/StoreId.h"
#include "options/Document.h"

namespace tablewright {

/// One document's place in the stack that makes up the flat map.
struct Layer {
    DocumentPtr document;       ///< With the unsaved edits.
    DocumentPtr saved;          ///< As it was read, pasted or last saved; null for a layer made by edits.
    std::string path;           ///< Its file; empty for pasted text, flags, a namespace's reply and loose edits.
    std::optional<BaseId> base; ///< All its keys go to this base, and gain its prefix in the flat map.
    bool vended = false;        ///< A dynamic provider's reply.
    bool enabled = true;

    bool isModified() const { return !saved || !saved->hasSameText(*document); }
    bool operator==(const Layer&) const = default;
};

/// Lance's base_store_params entry for one URI.
struct Binding {
    std::string uri;
    Origin origin;
    std::vector<Entry> entries;
    std::vector<Problem> problems;
};

struct Bindings {
    std::string path;
    std::vector<Binding> items;
};

/// Reads {"<base path>": {"<key>": "<value>"}}. Throws Error.
std::shared_ptr<const Bindings> loadBindings(const std::string& path);

} // namespace tablewright
