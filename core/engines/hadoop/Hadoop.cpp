// SPDX-License-Identifier: MIT
#include "engines/hadoop/Hadoop.h"

#include "common/Text.h"

#include <algorithm>

namespace tablewright {
namespace {

void connectS3a(const Connecting& c)
{
    c.connection.region = c.plainText("aws_region");
    if (const Assignment* endpoint = c.store.inForce("aws_endpoint"); endpoint && !endpoint->value.empty()) {
        const bool plain = equalsIgnoringCase(c.plainText("fs.s3a.connection.ssl.enabled").value_or(""), "false");
        const std::string& text = endpoint->value.reveal();
        c.setEndpoint(contains(text, "://") ? text : (plain ? "http://" : "https://") + text, endpoint);
    } else {
        c.connection.host = amazonHost(c.connection.region);
    }

    const Assignment* providers = c.store.inForce("fs.s3a.aws.credentials.provider");
    const std::string_view firstProvider = providers ? split(providers->value.reveal(), ',').front() : "";
    if (contains(firstProvider, "Anonymous")) {
        c.signWith(Credential::Anonymous, {});
    } else if (contains(firstProvider, "WebIdentity")) {
        c.signWith(Credential::WorkloadIdentity, {});
    } else if (c.hasAll({"aws_access_key_id", "aws_secret_access_key"})) {
        c.signWith(Credential::KeyPair, {"aws_access_key_id", "aws_secret_access_key", "aws_session_token"});
        c.connection.identity = c.plainText("aws_access_key_id");
    } else {
        c.signWith(Credential::Ambient, {});
    }
}

void connectAbfs(const Connecting& c)
{
    if (!c.uri.userInfo.empty()) {
        c.connection.identity = c.uri.host.substr(0, c.uri.host.find('.'));
        c.connection.host = c.uri.host;
    }
    const std::string type = toLower(c.plainText("fs.azure.account.auth.type").value_or("SharedKey"));
    if (type == "sharedkey" && c.has("azure_storage_account_key")) {
        c.signWith(Credential::AccountKey, {"azure_storage_account_key"});
    } else if (type == "sas" && c.has("azure_storage_sas_key")) {
        c.signWith(Credential::Sas, {"azure_storage_sas_key"});
    } else if (type == "oauth" && c.has("azure_storage_client_secret")) {
        c.signWith(Credential::ClientSecret, {"azure_storage_client_secret", "azure_storage_client_id",
                                              "fs.azure.account.oauth2.client.endpoint"});
    } else {
        c.signWith(Credential::Ambient, {});
    }
}

} // namespace

const KeySpec* HadoopLibrary::specOf(const Engine& engine, const ResolvedStore& store, const Assignment& key) const
{
    const std::string_view name = key.name;
    const std::string host = Uri::parse(store.uri).host;
    constexpr std::string_view hadoopPrefix = "spark.hadoop.";
    std::string general(name.substr(name.starts_with(hadoopPrefix) ? hadoopPrefix.size() : 0));
    if (const std::string bucketPrefix = "fs.s3a.bucket." + host + '.'; general.starts_with(bucketPrefix)) {
        general.replace(0, bucketPrefix.size(), "fs.s3a.");
    } else if (general.starts_with("fs.azure.") && general.ends_with('.' + host)) {
        general.resize(general.size() - host.size() - 1);
    }
    const KeySpec* spec = findKey(engine, store.provider, general);
    return spec && !spec->isFamily() ? spec : findKey(engine, store.provider, name);
}

void HadoopLibrary::chooseSpelling(const Engine& /*engine*/, Setting& setting) const
{
    // Hadoop prefers a key that names the bucket or the account, which is the longer one.
    setting.chosen = std::ranges::max(setting.candidates, {}, [](const Assignment* key) { return key->name.size(); });
}

Library::Names HadoopLibrary::withheldVariables(Provider /*provider*/, const std::vector<Setting>& settings,
                                                const Offers& /*offers*/) const
{
    // Hadoop takes a credential whole from the first source that has one.
    return hasSetting(settings, "fs.s3a.access.key") ? Names{"fs.s3a.secret.key", "fs.s3a.session.token"} : Names{};
}

bool HadoopLibrary::models(const ResolvedStore& store) const
{
    return isMajorCloud(store.provider);
}

void HadoopLibrary::connect(const Connecting& c) const
{
    if (c.store.provider == Provider::S3) {
        connectS3a(c);
    } else if (c.store.provider == Provider::Azure) {
        connectAbfs(c);
    } else {
        if (!c.useEndpoint("google_base_url")) {
            c.connection.host = c.store.provider == Provider::Gcs ? "storage.googleapis.com" : c.uri.host;
        }
        c.signWith(c.has("google_service_account") ? Credential::ServiceAccount : Credential::Ambient,
                   {"google_service_account"});
    }
}

} // namespace tablewright
