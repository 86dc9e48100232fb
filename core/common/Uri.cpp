// SPDX-License-Identifier: MIT
#include "common/Uri.h"

#include "common/Text.h"

#include <algorithm>

namespace tablewright {

std::string_view withoutTrailingSlashes(std::string_view path)
{
    return path.substr(0, path.find_last_not_of('/') + 1);
}

Uri Uri::parse(std::string_view text)
{
    const std::size_t colon = text.find("://");
    if (colon == std::string_view::npos || colon == 0 || text.find('/') < colon) {
        return {.path = std::string(text)};
    }
    Uri uri{.scheme = toLower(text.substr(0, colon))};
    text.remove_prefix(colon + 3);
    std::string_view authority = text.substr(0, text.find('/'));
    authority = authority.substr(0, authority.find('?'));
    uri.path = text.substr(authority.size());
    if (const std::size_t at = authority.rfind('@'); at != std::string_view::npos) {
        uri.userInfo = authority.substr(0, at);
        authority.remove_prefix(at + 1);
    }
    uri.host = authority;
    return uri;
}

std::string joinPath(std::string_view root, std::string_view relative)
{
    if (root.empty() || relative.empty()) {
        return std::string(root.empty() ? relative : root);
    }
    relative.remove_prefix(std::min(relative.find_first_not_of('/'), relative.size()));
    return std::string(withoutTrailingSlashes(root)).append("/").append(relative);
}

std::string_view fileName(std::string_view path)
{
    path = withoutTrailingSlashes(path);
    return path.substr(path.rfind('/') + 1);
}

} // namespace tablewright
