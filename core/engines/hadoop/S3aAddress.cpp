// SPDX-License-Identifier: MIT
#include "engines/hadoop/S3aAddress.h"

#include "catalog/EngineFiles.h"
#include "common/Text.h"

#include <QRegularExpression>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright {
namespace {

std::optional<std::string> regionInAmazonHost(const std::string& host)
{
    static const QRegularExpression pattern(
        R"([.-]([a-z]{2}(?:sc)?(?:-[a-z]+)+-\d+)(?:\.vpce)?\.amazonaws\.com(?:\.cn)?$)");
    const QRegularExpressionMatch match = pattern.match(QString::fromStdString(host));
    return match.hasMatch() ? std::optional(match.captured(1).toStdString()) : std::nullopt;
}

bool isNumericHost(std::string_view host)
{
    return host.starts_with('[') || host.find_first_not_of("0123456789.:") == std::string_view::npos;
}

} // namespace

S3aAddress S3aAddress::of(const HadoopSettings& settings)
{
    const bool isSecure = settings.flag("fs.s3a.connection.ssl.enabled", true);
    S3aAddress address{.region = settings.plainText(s3aRegion)};
    Uri endpoint{.scheme = isSecure ? "https" : "http", .host = "s3.amazonaws.com"};
    if (const Assignment* key = settings.key(s3aEndpoint)) {
        const Expansion expanded = settings.expand(*key);
        const std::string text = expanded.isSecret ? key->value.reveal() : expanded.text;
        const bool mayHaveScheme = contains(text, "://") || settings.isRunTime(s3aEndpoint);
        address.endpoint = mayHaveScheme ? text : endpoint.scheme + "://" + text;
        endpoint = Uri::parse(*address.endpoint);
        address.regionInEndpoint = regionInAmazonHost(endpoint.host);
        if (!settings.store.setting(s3aRegion) && !settings.isRunTime(s3aEndpoint) &&
            endpoint.host != "s3.amazonaws.com") {
            address.region = address.regionInEndpoint ? address.regionInEndpoint
                                                      : findKey(settings.engine, Provider::S3, s3aRegion)->defaultValue;
        }
    }
    // The SDK itself falls back on path style where the longer host could not work.
    const std::string& bucket = settings.uri.host;
    const bool fitsInHost = isWordOf(bucket, endpoint.scheme == "http" ? "-." : "-") && bucket == toLower(bucket);
    address.bucketInHost = !settings.flag(s3aPathStyle, false) && fitsInHost && !isNumericHost(endpoint.host);
    return address;
}

bool isAmazonRegion(const std::string& text)
{
    return text == "aws-global" || regionInAmazonHost("s3." + text + ".amazonaws.com") == text;
}

bool servesBucketHosts(std::string_view host)
{
    static const auto domains =
        readEngineFile("spark", "services.json")["bucket_hosts"].get<std::vector<std::string>>();
    const std::string dotted = '.' + toLower(host.substr(0, host.find(':')));
    return std::ranges::any_of(domains,
                               [&dotted](const std::string& domain) { return dotted.ends_with('.' + domain); });
}

} // namespace tablewright
