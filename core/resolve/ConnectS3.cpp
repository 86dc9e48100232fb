// SPDX-License-Identifier: MIT
#include "resolve/Connecting.h"

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::string_view s3KeyId = "aws_access_key_id";
constexpr std::string_view s3Secret = "aws_secret_access_key";
constexpr std::string_view s3Token = "aws_session_token";

const Connecting::Names& s3KeyNames()
{
    static const Connecting::Names names{s3KeyId, s3Secret, s3Token};
    return names;
}

bool findS3Endpoint(const Connecting& c)
{
    if (c.useEndpoint("aws_endpoint_url_s3")) {
        const Assignment& winner = c.find("aws_endpoint_url_s3")->closest();
        c.setAside("aws_endpoint", winner.key + " beats it, whichever scope either comes from.", &winner);
        return true;
    }
    return c.useEndpoint("aws_endpoint");
}

std::optional<std::string> regionForLance(const Connecting& c, bool hasEndpoint)
{
    if (c.has("aws_region") || !hasEndpoint) {
        return c.plainText("aws_region"); // Without either, Lance asks AWS where the bucket is.
    }
    if (c.map.variable("AWS_PROFILE")) {
        return std::nullopt;
    }
    const Assignment* fallback = c.map.variable("AWS_DEFAULT_REGION");
    if (!fallback || fallback->value.isSecret()) {
        return "us-west-2";
    }
    // The AWS SDK reads this variable for itself.
    if (Setting* setting = c.find("aws_default_region"); setting && setting->chosen == fallback) {
        chooseAmong(*setting, fallback->name);
    }
    return fallback->value.reveal();
}

std::optional<std::string> regionForDeltaRs(const Connecting& c)
{
    if (const Setting* region = c.find("aws_region")) {
        c.setAside("aws_default_region", region->closest().key + " beats it.", &region->closest());
        return c.plainText("aws_region");
    }
    return c.has("aws_default_region") ? c.plainText("aws_default_region") : "us-east-1";
}

void signWithKeyPair(const Connecting& c, const Connecting::Names& parts)
{
    c.signWith(Credential::KeyPair, parts);
    c.connection.identity = c.plainText(s3KeyId);
    // An empty token is how a base sheds an inherited one.
    const Assignment* token = c.store.inForce(s3Token);
    if (token && token->value.empty()) {
        std::erase(c.connection.credentialParts, token);
    }
}

bool signWithVendedKeys(const Connecting& c)
{
    if (!c.isVended() || !c.hasVended(s3KeyId) || !c.hasVended(s3Secret)) {
        return false;
    }
    Connecting::Names parts = s3KeyNames();
    std::erase_if(parts, [&c](std::string_view name) { return !c.hasVended(name); });
    for (const std::string_view name : parts) {
        c.chooseVended(name);
    }
    signWithKeyPair(c, parts);
    if (!c.hasVended(s3Token)) {
        c.setAside(s3Token, "A vended key pair takes its token only from the map, under a lower-case name.");
    }
    c.setAside("aws_provider_scheme", "A vended key pair comes first.");
    return true;
}

void signForLance(const Connecting& c)
{
    if (signWithVendedKeys(c) || c.leavesCredentialOpen("aws_provider_scheme")) {
        return;
    }
    const std::string scheme = c.plainText("aws_provider_scheme").value_or("");
    if (scheme == "ecs" || scheme == "irsa") {
        c.signWith(scheme == "ecs" ? Credential::Ambient : Credential::WorkloadIdentity, {});
        c.spareTheRest(s3KeyNames(), c.store.inForce("aws_provider_scheme"));
    } else if (c.hasAll({s3KeyId, s3Secret})) {
        signWithKeyPair(c, s3KeyNames());
    } else {
        c.signWith(Credential::Ambient, {});
        c.spareTheRest(s3KeyNames(), nullptr);
    }
}

/// delta-rs leaves credentials to the AWS SDK unless an endpoint is set, and each of the two ignores the other's keys.
void signForDeltaRs(const Connecting& c)
{
    static const Connecting::Names roleNames{"AWS_IAM_ROLE_ARN", "AWS_IAM_ROLE_SESSION_NAME"};
    static const Connecting::Names objectStoreNames{"aws_web_identity_token_file",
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
        signWithKeyPair(c, s3KeyNames());
    } else {
        const Connecting::Names webIdentity{"aws_web_identity_token_file", "aws_role_arn"};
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

std::string amazonHost(const std::optional<std::string>& region)
{
    if (!region) {
        return "s3.amazonaws.com";
    }
    return "s3." + *region + ".amazonaws.com";
}

void connectS3(const Connecting& c)
{
    const bool isLance = c.engine.kind == Engine::Kind::Lance;
    const bool hasEndpoint = findS3Endpoint(c);
    c.connection.region = isLance ? regionForLance(c, hasEndpoint) : regionForDeltaRs(c);
    if (!hasEndpoint) {
        c.connection.host = amazonHost(c.connection.region);
    }
    if (c.skipsSignature("aws_skip_signature", s3KeyNames())) {
        return;
    }
    if (isLance) {
        signForLance(c);
    } else {
        signForDeltaRs(c);
    }
}

} // namespace tablewright
