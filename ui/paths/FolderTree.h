// SPDX-License-Identifier: MIT
#pragma once

#include "paths/Preview.h"
#include "widgets/CellTable.h"

namespace tablewright {

/// The folders and files that a simulated write makes, under the roots of their stores.
class FolderTree : public CellTable {
    Q_OBJECT

public:
    struct File {
        std::string root;
        std::string path; ///< Relative to the root; a folder ends in a slash.
    };

    explicit FolderTree(QWidget* parent = nullptr);

    void present(const std::vector<File>& files);
};

} // namespace tablewright
