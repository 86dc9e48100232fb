// SPDX-License-Identifier: MIT
#include "common/Uri.h"

#include "common/Text.h"

#include <QRegularExpression>
#include <QUrl>

#include <algorithm>

namespace tablewright {
namespace {

/// The table libraries follow the URL Standard, in which a backslash is a slash and the host follows the last "@".
QUrl webUrl(std::string_view text)
{
    static const QRegularExpression inUserInfo("@(?=[^/?#]*@)");
    QString url = QString::fromStdString(replaceAll(trimmed(text), "\\", "/"));
    return QUrl(contains(text, "@") ? url.replace(inUserInfo, "%40") : url);
}

} // namespace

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
    if (uri.scheme.starts_with("http") || uri.scheme.starts_with("socks")) {
        const QUrl url = webUrl(text);
        uri.userInfo = url.userInfo().toStdString();
        uri.host = url.adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded).toStdString();
        uri.path = url.toString(QUrl::RemoveScheme | QUrl::RemoveAuthority | QUrl::RemoveFragment).toStdString();
        return uri;
    }
    text.remove_prefix(colon + 3);
    const std::string_view root = text.substr(0, text.find_first_of("/?#"));
    const std::size_t at = root.rfind('@');
    uri.userInfo = at == std::string_view::npos ? "" : root.substr(0, at);
    uri.host = root.substr(at + 1);
    uri.path = text.substr(root.size());
    return uri;
}

std::string normalisedUrl(std::string_view url)
{
    return webUrl(url).toEncoded(QUrl::RemoveFragment).toStdString();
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
