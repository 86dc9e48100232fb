// SPDX-License-Identifier: MIT
#include "estate/Place.h"

#include "common/Text.h"
#include "common/Uri.h"

#include <filesystem>
#include <map>

namespace tablewright {
namespace {

std::string usualScheme(const std::string& scheme)
{
    static const std::map<std::string, std::string> synonyms{
        {"s3a", "s3"}, {"s3n", "s3"},   {"s3+ddb", "s3"}, {"abfs", "az"},  {"abfss", "az"},
        {"adl", "az"}, {"azure", "az"}, {"wasb", "az"},   {"wasbs", "az"}, {"gcs", "gs"}};
    const auto found = synonyms.find(scheme);
    return found == synonyms.end() ? scheme : found->second;
}

/// Hadoop writes "file:/x" and "dbfs:/x" for a URI without a host.
Uri parseLocation(std::string_view location)
{
    const std::size_t slash = location.find('/');
    const bool hostless = slash != std::string_view::npos && location.substr(0, slash).ends_with(':') &&
                          !location.substr(slash).starts_with("//");
    return Uri::parse(hostless ? std::string(location).insert(slash, "//") : std::string(location));
}

std::string withoutDots(const std::string& path)
{
    return std::string(withoutTrailingSlashes(std::filesystem::path('/' + path).lexically_normal().native()));
}

} // namespace

Place::Place(std::string_view location)
{
    const Uri uri = parseLocation(location);
    if (uri.isLocal()) {
        std::error_code unseen;
        const std::filesystem::path path = std::filesystem::absolute(uri.path, unseen);
        const std::filesystem::path real = std::filesystem::weakly_canonical(path, unseen);
        m_path = withoutDots(unseen ? path : real);
        return;
    }
    const std::string scheme = usualScheme(uri.scheme);
    const bool namesAccount = scheme == "az" && !uri.userInfo.empty();
    m_bucket = scheme + "://" + toLower(namesAccount ? uri.userInfo : uri.host);
    m_account = namesAccount ? toLower(uri.host.substr(0, uri.host.find('.'))) : "";
    m_path = withoutDots(uri.path);
}

Place Place::operator/(std::string_view relative) const
{
    Place place = *this;
    place.m_path = withoutDots(joinPath(m_path, relative));
    return place;
}

bool Place::contains(const Place& other) const
{
    return m_bucket == other.m_bucket &&
           (m_account.empty() || other.m_account.empty() || m_account == other.m_account) &&
           other.m_path.starts_with(m_path) &&
           (other.m_path.size() == m_path.size() || other.m_path[m_path.size()] == '/');
}

std::string bucketOfLocation(std::string_view location)
{
    return parseLocation(location).isLocal() ? "" : Place(location).bucket();
}

} // namespace tablewright
