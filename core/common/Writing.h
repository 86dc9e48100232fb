// SPDX-License-Identifier: MIT
#pragma once

#include "common/Error.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Every file that tablewright writes is written here.
namespace tablewright {

enum class Access {
    Keep,     ///< The permissions that the file has, or the usual ones for a new file.
    OwnerOnly ///< For secrets; in force before the first byte is written.
};

struct FileWrite {
    std::string path;
    std::string_view bytes;
    Access access = Access::Keep;
    /// For an edit: the bytes that it was made from, which the file must still hold.
    std::optional<std::string_view> basedOn;
};

/// Someone else changed or removed a file after it was read.
class ChangedOnDisk : public Error {
public:
    explicit ChangedOnDisk(const std::string& path);
};

/// Writes all of the files or none, each under a lock, and keeps their owner, permissions, ACL, extended attributes
/// and links. Refuses a file that is read-only or belongs to a table, and one of the `inputs` unless it is an edit.
/// Throws an Error that names the file, or ChangedOnDisk.
void writeFiles(const std::vector<FileWrite>& writes, const std::vector<std::string>& inputs = {});
void writeFile(const std::string& path, std::string_view bytes, Access access = Access::Keep);
/// Throws an Error where writeFile() would refuse the path as a table's; for use before a folder is made for it.
void refuseTableFolder(const std::string& path);

} // namespace tablewright
