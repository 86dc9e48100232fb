// SPDX-License-Identifier: MIT
#pragma once

#include "options/Layer.h"

#include <functional>

class QWidget;

namespace tablewright {

class Jobs;
class Session;

/// What the Open dialog holds.
struct OpenDraft {
    enum class Source { Read, DescribeLance, DescribeDelta };

    Source source = Source::Read;
    std::string table;
    std::string location;
    std::string shape; ///< A described table's bases, or its partition columns.
    std::string files; ///< Separated by semicolons.
    std::string environment;
    int revisionKind = 0; ///< Version, tag or branch.
    std::string revision;
    bool ambient = false;
    std::vector<Layer> layers; ///< Pasted or dropped before the dialog opened.

    /// The same as the command line's words. Throws an Error that says what is missing.
    std::vector<std::string> words() const;
};

void showOpenForm(QWidget* parent, Session* session, const OpenDraft& draft,
                  std::function<void(const OpenDraft&)> accepted);
/// Browses a Lance REST namespace's tables, and calls back with the words that open one.
void showNamespaceForm(QWidget* parent, Session* session, Jobs* jobs,
                       std::function<void(const std::vector<std::string>&)> accepted);
/// Changes where the open table really lives, as one undo step.
void showLocationForm(QWidget* parent, Session* session);

} // namespace tablewright
