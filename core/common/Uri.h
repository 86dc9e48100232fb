// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <string_view>

namespace tablewright {

/// A location in its parts. A server's URL is split by QUrl, and has no host if it is invalid. A bucket's address is
/// no URL to QUrl, which would put its name in lower case or read it as an IP address, so it is cut at its first slash
/// with nothing decoded. Text without "://" is a local path.
struct Uri {
    std::string scheme;   ///< In lower case; empty for a plain path.
    std::string userInfo; ///< Before the "@": an Azure container, or a user and password.
    std::string host;     ///< With the port, if any; the bucket of s3:// and gs://.
    std::string path;     ///< From its leading slash on, with any query.

    static Uri parse(std::string_view text);
    bool isLocal() const { return scheme.empty() || scheme == "file"; }
};

/// A server's URL as it is handed to whatever connects, so that it cannot find another host in it than Uri does.
std::string normalisedUrl(std::string_view url);

std::string_view withoutTrailingSlashes(std::string_view path);
/// The two with exactly one slash between them; either may be empty.
std::string joinPath(std::string_view root, std::string_view relative);
/// The last part of a path, not counting trailing slashes.
std::string_view fileName(std::string_view path);

} // namespace tablewright
