// SPDX-License-Identifier: MIT
#pragma once

#include "session/Session.h"

#include <QStringList>

namespace tablewright {

/// What differs between the window, the files and the table. Whatever it does not list is found again on reopening.
struct Pending {
    std::vector<Layer> editedFiles;
    std::vector<Layer> withoutFile; ///< Pasted or edited options that only this window has.
    QStringList setup;              ///< What only a workspace can keep, and none does yet; a sentence each.
    std::size_t tableChanges = 0;   ///< Property edits and planned bases, which the user's own engine must make.
    bool closingLosesWork = false;  ///< More would be lost than which files were opened, and how.

    bool hasUnsaved() const { return !editedFiles.empty() || !withoutFile.empty() || !setup.isEmpty(); }
    bool isEmpty() const { return !hasUnsaved() && tableChanges == 0; }
    /// The names of the files that saving would write.
    std::vector<std::string> files() const;
    /// "prod.json and pasted 1".
    QString fileNames() const;
};

Pending pendingIn(const Session& session);

/// What the job gets today, which changes are shown against: the files as they are on disk, and the table as it is.
Inputs inputsOnDisk(const Session& session);

/// Whether both are the same file, paste or reply, whatever was edited in them.
bool haveOneOrigin(const Layer& a, const Layer& b);
/// Whether the layer is a file that can be written.
bool hasWritableFile(const Layer& layer);
/// The names of the option files that a new key can go to.
std::vector<std::string> filesForNewKeys(const Inputs& inputs);
/// The names of the files that an edit changes, which for a job may be the modules that it imports.
std::vector<std::string> filesThatDiffer(const Inputs& before, const Inputs& after);
QString layerName(const Layer& layer);
/// Whether the value differs from its file's.
bool isUnsavedValue(const Session& session, const Assignment& assignment);

} // namespace tablewright
