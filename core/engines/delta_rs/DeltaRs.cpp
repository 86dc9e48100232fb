// SPDX-License-Identifier: MIT
#include "engines/delta_rs/DeltaRs.h"

#include "engines/Edits.h"
#include "engines/object_store/ObjectStore.h"
#include "engines/writing/DeltaWriter.h"

#include <algorithm>

namespace tablewright {
namespace {

/// delta-rs admits the variables of at most one kind of credential, so that they do not outrank the map's.
Library::Names withheldOnAzure(const std::vector<Setting>& settings, const Library::Offers& offers)
{
    using Names = Library::Names;
    static const std::vector<Names> kinds{
        {"azure_storage_account_key"},
        {"azure_storage_sas_key"},
        {"azure_storage_token"},
        {"azure_storage_client_id", "azure_storage_client_secret", "azure_storage_tenant_id"},
        {"azure_federated_token_file", "azure_storage_client_id", "azure_storage_tenant_id"},
    };
    Names withheld{"azure_storage_client_id", "azure_storage_client_secret", "azure_federated_token_file",
                   "azure_storage_sas_key",   "azure_storage_token",         "azure_msi_endpoint",
                   "azure_object_id",         "azure_msi_resource_id"};
    const auto inMap = [&](std::string_view name) { return hasSetting(settings, name); };
    const auto inEither = [&](std::string_view name) { return inMap(name) || offers(name); };

    if (inMap("azure_use_azure_cli") ||
        std::ranges::any_of(kinds, [&](const Names& kind) { return std::ranges::all_of(kind, inMap); })) {
        return withheld;
    }
    auto admitted = std::ranges::find_if(kinds, [&](const Names& kind) {
        return std::ranges::any_of(kind, inMap) && std::ranges::all_of(kind, inEither);
    });
    if (admitted == kinds.end()) {
        admitted = std::ranges::find_if(kinds, [&](const Names& kind) { return std::ranges::all_of(kind, inEither); });
    }
    if (admitted == kinds.end()) {
        return {};
    }
    std::erase_if(withheld, [&](std::string_view name) { return std::ranges::count(*admitted, name) > 0; });
    return withheld;
}

class DeltaRsLibrary final : public ObjectStoreLibrary {
public:
    bool readsVariable(Provider provider, const Assignment& variable, const KeySpec& spec) const override;
    Names withheldVariables(Provider provider, const std::vector<Setting>& settings,
                            const Offers& offers) const override;
    std::unique_ptr<DeltaWriter> deltaWriter(const Engine& engine) const override { return makeDeltaRsWriter(engine); }
    std::unique_ptr<TableEditor> tableEditor(const Engine& engine) const override { return makeDeltaRsEditor(engine); }

private:
    std::optional<std::string> s3Region(const Connecting& c, bool hasEndpoint) const override;
    void signForS3(const Connecting& c) const override;
};

bool DeltaRsLibrary::readsVariable(Provider provider, const Assignment& variable, const KeySpec& spec) const
{
    return ObjectStoreLibrary::readsVariable(provider, variable, spec) &&
           (provider == Provider::S3 || variable.name.starts_with(provider == Provider::Azure ? "AZURE_" : "GOOGLE_"));
}

Library::Names DeltaRsLibrary::withheldVariables(Provider provider, const std::vector<Setting>& settings,
                                                 const Offers& offers) const
{
    if (provider != Provider::Gcs) {
        return provider == Provider::Azure ? withheldOnAzure(settings, offers) : Names{};
    }
    constexpr std::string_view inlineKey = "google_service_account_key";
    constexpr std::string_view defaultsFile = "google_application_credentials";
    if (hasSetting(settings, inlineKey) || hasSetting(settings, defaultsFile)) {
        return {inlineKey, defaultsFile};
    }
    return offers(inlineKey) ? Names{defaultsFile} : Names{};
}

std::optional<std::string> DeltaRsLibrary::s3Region(const Connecting& c, bool /*hasEndpoint*/) const
{
    if (const Setting* region = c.find("aws_region")) {
        c.setAside("aws_default_region", region->closest().key + " beats it.", &region->closest());
        return c.plainText("aws_region");
    }
    return c.has("aws_default_region") ? c.plainText("aws_default_region") : "us-east-1";
}

/// delta-rs leaves credentials to the AWS SDK unless an endpoint is set, and each of the two ignores the other's keys.
void DeltaRsLibrary::signForS3(const Connecting& c) const
{
    static const Names roleNames{"AWS_IAM_ROLE_ARN", "AWS_IAM_ROLE_SESSION_NAME"};
    static const Names objectStoreNames{"aws_web_identity_token_file",
                                        "aws_role_arn",
                                        "aws_role_session_name",
                                        "aws_endpoint_url_sts",
                                        "aws_container_credentials_relative_uri",
                                        "aws_container_credentials_full_uri",
                                        "aws_container_authorization_token_file",
                                        "aws_metadata_endpoint",
                                        "aws_imdsv1_fallback"};
    const bool bySdk = !c.has("aws_endpoint") || c.has("AWS_FORCE_CREDENTIAL_LOAD") || c.has("AWS_S3_LOCKING_PROVIDER");
    for (const std::string_view name : bySdk ? objectStoreNames : roleNames) {
        c.setAside(name, bySdk ? "The AWS SDK supplies the credentials here, and reads this only as a variable."
                               : "With an endpoint, delta-rs assumes a role only if AWS_FORCE_CREDENTIAL_LOAD is set.");
    }

    if (const Assignment* role = c.store.inForce(roleNames.front())) {
        c.signWith(Credential::Ambient, roleNames);
        c.spareTheRest(s3KeyNames(), role);
    } else if (c.hasAll({s3KeyId, s3Secret})) {
        const Assignment* token = c.store.inForce(s3Token);
        if (token && specificity(*token) < specificity(c.find(s3KeyId)->closest()) &&
            c.engine.has("pair-hides-token-variable")) {
            c.setAside(s3Token, "This version takes the token only from where the key pair is.");
            signWithKeyPair(c, {s3KeyId, s3Secret});
        } else {
            signWithKeyPair(c, s3KeyNames());
        }
    } else {
        const Names webIdentity{"aws_web_identity_token_file", "aws_role_arn"};
        if (!bySdk && (c.has(s3KeyId) || c.has(s3Secret))) {
            c.connection.credential.reset(); // The store cannot be built.
        } else if (!bySdk && c.hasAll(webIdentity)) {
            c.signWith(Credential::WorkloadIdentity, webIdentity);
        } else {
            c.signWith(Credential::Ambient, {});
        }
        c.spareTheRest(s3KeyNames(), nullptr);
    }
}

} // namespace

std::unique_ptr<Library> makeDeltaRs()
{
    return std::make_unique<DeltaRsLibrary>();
}

} // namespace tablewright
