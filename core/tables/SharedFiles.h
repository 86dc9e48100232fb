// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tablewright {

/// Files that a clone reads from another table's folder. Both are named as in their estate.
struct BorrowedFiles {
    std::string clone;
    std::string source;
    std::uint64_t needed = 0;
    std::uint64_t dropped = 0; ///< Of those, the ones that no newest version, branch or tag of the source has.
};

/// What a table's list of files showed when it was held against other tables and the disk.
struct SharedFiles {
    std::vector<BorrowedFiles> borrowed; ///< By this table or from it.
    std::uint64_t missing = 0;           ///< Its files on local disk, outside its own folder, that are gone.
    std::string firstMissing;
    std::string unlisted; ///< Why the list could not be read; empty if it could.
};

} // namespace tablewright
