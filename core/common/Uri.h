// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <string_view>

namespace tablewright {

/// A location split as the table libraries split it: nothing is decoded or normalised, and text without "://" is a
/// local path.
struct Uri {
    std::string scheme;   ///< In lower case; empty for a plain path.
    std::string userInfo; ///< Before the "@": an Azure container, or a user and password.
    std::string host;     ///< With the port, if any; the bucket of s3:// and gs://.
    std::string path;     ///< From its leading slash on, with any query.

    static Uri parse(std::string_view text);
    bool isLocal() const { return scheme.empty() || scheme == "file"; }
};

std::string_view withoutTrailingSlashes(std::string_view path);
/// The two with exactly one slash between them; either may be empty.
std::string joinPath(std::string_view root, std::string_view relative);
/// The last part of a path, not counting trailing slashes.
std::string_view fileName(std::string_view path);

} // namespace tablewright
