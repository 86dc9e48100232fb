// SPDX-License-Identifier: MIT
// Whether Hadoop has a file system for the table, and where that sends its requests.
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "engines/hadoop/HadoopKeys.h"
#include "engines/hadoop/S3aAddress.h"
#include "rules/Remedies.h"
#include "rules/hadoop/HadoopRules.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

void checkHadoopScheme(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    const Uri& uri = settings.uri;
    const std::string impl = "fs." + uri.scheme + ".impl";
    const std::string title = fmt::format("Apache Hadoop has no file system for {}://", uri.scheme);
    const bool isAbfs = uri.scheme.starts_with("abfs");
    if (isAbfs && uri.userInfo.empty()) {
        reportOnStore(context, findings, {},
                      {Severity::Error, "The table's URI lacks its container or its account",
                       fmt::format("ABFS refuses {}. Write {}://CONTAINER@ACCOUNT.dfs.core.windows.net/PATH.",
                                   redact(settings.store.uri), uri.scheme)});
    } else if (!settings.key(impl) && (uri.scheme == "s3" || uri.scheme == "s3n")) {
        reportOnStore(context, findings, {},
                      {Severity::Warning,
                       title,
                       fmt::format("Only platforms such as EMR and Databricks add one; elsewhere the job fails. Use "
                                   "s3a://, or set {} to org.apache.hadoop.fs.s3a.S3AFileSystem.",
                                   impl),
                       {impl}});
    } else if (!settings.key(impl) && (uri.scheme == "az" || uri.scheme == "azure" || uri.scheme == "s3+ddb")) {
        reportOnStore(context, findings, {},
                      {Severity::Error, title,
                       fmt::format("The job fails when it opens the table. Use {}.",
                                   settings.store.provider == Provider::S3
                                       ? "s3a://"
                                       : "abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/PATH")});
    }
}

/// The endpoint of an S3A store, where it is known and may be shown.
std::optional<Uri> knownS3aEndpoint(const HadoopSettings& settings, const S3aAddress& address)
{
    const bool isKnown = settings.store.modelled && address.endpoint && settings.plainText(s3aEndpoint);
    return isKnown ? std::optional(Uri::parse(*address.endpoint)) : std::nullopt;
}

bool isUsableEndpoint(const Uri& endpoint)
{
    return (endpoint.scheme == "http" || endpoint.scheme == "https") && isWordOf(endpoint.host, ".-:[]");
}

void checkS3aEndpoint(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    const S3aAddress address = settings.store.provider == Provider::S3 ? S3aAddress::of(settings) : S3aAddress{};
    const std::optional<Uri> endpoint = knownS3aEndpoint(settings, address);
    if (!endpoint) {
        return;
    }
    const Assignment* key = settings.key(s3aEndpoint);
    const std::string& bucket = settings.uri.host;
    if (!isUsableEndpoint(*endpoint)) {
        reportOnStore(context, findings, {key},
                      {Severity::Error, capitalised(named(*key)) + " is not an address",
                       fmt::format("S3A cannot send requests to {}. It takes a host name of letters, digits, dots and "
                                   "hyphens, with or without https:// or http:// in front.",
                                   quotedValue(*key))});
    } else if (fileName(endpoint->path) == bucket || endpoint->host.starts_with(bucket + ".s3")) {
        reportOnStore(
            context, findings, {key},
            {Severity::Error, capitalised(named(*key)) + " holds the bucket's name",
             fmt::format("S3A adds the bucket itself, so requests will name {} twice. Remove it from the endpoint.",
                         bucket)});
    }
}

void checkS3aRegion(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    const Setting* region = settings.store.modelled ? settings.store.setting(s3aRegion) : nullptr;
    if (!region) {
        return;
    }
    const S3aAddress address = S3aAddress::of(settings);
    const Assignment* key = region->chosen;
    if (address.regionInEndpoint && address.region && address.region != address.regionInEndpoint) {
        reportOnStore(
            context, findings, {key, settings.key(s3aEndpoint)},
            {Severity::Warning, "The endpoint and the region disagree",
             fmt::format("Requests will go to {} and be signed for {}, which AWS refuses. Remove the endpoint, "
                         "since the region is enough.",
                         *address.regionInEndpoint, *address.region)});
    } else if (!address.endpoint && address.region && !isAmazonRegion(*address.region)) {
        reportOnStore(context, findings, {key},
                      {Severity::Error,
                       fmt::format("AWS has no region {}", quotedValue(*key)),
                       fmt::format("Without an endpoint, S3A makes the host's name from {}. Give a code such as "
                                   "eu-west-1, or set {} for another service.",
                                   key->key, s3aEndpoint),
                       {std::string(s3aEndpoint)}});
    } else if (!settings.key(s3aRegion) && !settings.variables.empty() && !settings.variable("AWS_REGION") &&
               (!address.endpoint || settings.engine.has("aws-sdk-2"))) {
        reportOnStore(context, findings, {key},
                      {Severity::Warning, key->key + " is empty",
                       "S3A then asks the AWS SDK for a region, and the job's environment has no AWS_REGION. Outside "
                       "EC2 and without a profile, the job fails. Give a region, or remove the key."});
    }
}

void checkPathStyle(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    const S3aAddress address = settings.store.provider == Provider::S3 ? S3aAddress::of(settings) : S3aAddress{};
    const std::optional<Uri> endpoint = knownS3aEndpoint(settings, address);
    if (!endpoint || !isUsableEndpoint(*endpoint) || !address.bucketInHost || servesBucketHosts(endpoint->host)) {
        return;
    }
    // Whoever wrote false has decided, unless the host has no domain. An invalid value has a finding of its own.
    const bool hasNoDomain = !contains(endpoint->host, ".");
    const Assignment* written = settings.key(s3aPathStyle);
    const Assignment* key = settings.key(s3aEndpoint);
    if (written && (!hasNoDomain || settings.flag(s3aPathStyle, true))) {
        return;
    }
    const std::string flag = spelledLike(*key, HadoopKey::parse(key->name, settings.uri).spelledAs(s3aPathStyle));
    reportOnStore(
        context, findings, {key},
        {Severity::Warning,
         fmt::format("Requests will go to {}.{}", settings.uri.host, endpoint->host),
         fmt::format("S3A puts the bucket in front of the endpoint's host, and a private service seldom answers "
                     "under such a name. Set {} to true.{}",
                     flag, hasNoDomain ? "" : " If yours does, false says so."),
         {flag}},
        hasNoDomain && !written && isInFlatMap(*key) ? fixOfEdits({KeyEdit::set(flag, "true")}) : std::nullopt);
}

void checkS3aEncryption(const RuleContext& context, std::vector<Finding>& findings)
{
    constexpr std::string_view algorithmName = "fs.s3a.encryption.algorithm";
    constexpr std::string_view keyName = "fs.s3a.encryption.key";
    const HadoopSettings settings = hadoopSettingsOf(context);
    const Assignment* algorithm = settings.key(algorithmName);
    const Assignment* key = settings.key(keyName);
    const std::string method = toUpper(settings.text(algorithmName).value_or(""));
    if (key && !settings.offers(algorithmName)) {
        reportOnStore(context, findings, {key},
                      {Severity::Warning,
                       key->key + " is not used",
                       fmt::format("Without {}, new files get the bucket's default encryption. Set it to SSE-KMS.",
                                   algorithmName),
                       {std::string(algorithmName)}});
    } else if (key && method == "AES256") {
        reportOnStore(context, findings, {algorithm, key},
                      {Severity::Error, "AES256 encryption takes no key",
                       fmt::format("S3A refuses to start with both. Set {} to SSE-KMS, or remove {}.", algorithm->key,
                                   key->key)});
    } else if (method == "SSE-C" && !settings.offers(keyName)) {
        reportOnStore(context, findings, {algorithm},
                      {Severity::Error,
                       "SSE-C encryption needs a key",
                       fmt::format("S3A refuses to start without {}.", keyName),
                       {std::string(keyName)}});
    }
}

} // namespace

std::vector<Rule> hadoopAddressRules()
{
    return {
        {"hadoop-scheme", "warning or error",
         "A URI that Hadoop cannot open. It is a warning for `s3://` without `fs.s3.impl`, which some platforms "
         "supply.",
         checkHadoopScheme, "hadoop"},
        {"hadoop-endpoint", "error", "An S3A endpoint that is no address, or that holds the bucket's name.",
         checkS3aEndpoint, "hadoop"},
        {"hadoop-region", "warning or error",
         "An S3A region that is not the endpoint's, that AWS does not have while no endpoint is set, or that is empty "
         "where nothing else gives one.",
         checkS3aRegion, "hadoop"},
        {"hadoop-path-style", "warning",
         "An S3A endpoint of a private service without `fs.s3a.path.style.access`, so that the bucket goes in front of "
         "its host name.",
         checkPathStyle, "hadoop"},
        {"hadoop-encryption", "warning or error", "An S3A encryption key that does not go with the algorithm.",
         checkS3aEncryption, "hadoop"},
    };
}

} // namespace tablewright
