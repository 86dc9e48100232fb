// SPDX-License-Identifier: MIT
#include "catalog/Values.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "probe/Routing.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

/// Public: every Azure emulator accepts it.
constexpr std::string_view emulatorKey =
    "Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6IFsuFq2UVErCz4I6tq/K1SZFPTOtr/KBHBeksoGMGw==";
constexpr std::string_view hadoopTokenEndpoint = "fs.azure.account.oauth2.client.endpoint";

[[noreturn]] void throwUnusable(const std::string& reason)
{
    throw Unreached(ProbeStatus::Denied, "invalid-credential", reason);
}

[[noreturn]] void throwUnsupportedSignIn(std::string_view what)
{
    throw Unreached(ProbeStatus::Skipped, "unsupported-credential",
                    fmt::format("tablewright cannot sign in by {}", what));
}

/// The setting of a credential that has a single part.
const Setting& signingSetting(const ResolvedStore& store)
{
    const auto found = std::ranges::find_if(store.settings, [](const Setting& s) { return s.signs && s.chosen; });
    if (found == store.settings.end()) {
        throwUnusable("its credential is incomplete");
    }
    return *found;
}

void useAccountKey(const ResolvedStore& store, wire::Target& target)
{
    const bool wellKnown = store.connection.credentialParts.empty();
    target.signIn = wire::SignIn::AccountKey;
    target.identity = store.connection.identity.value_or("");
    target.secret = wellKnown ? std::string(emulatorKey) : settingText(store, "azure_storage_account_key");
    if (target.identity.empty()) {
        throwUnusable("its account key comes without an account name");
    }
    if (target.secret.empty() || !base64Decode(target.secret)) {
        throwUnusable("its account key is not Base64");
    }
}

void useApplication(const ResolvedStore& store, wire::Target& target)
{
    const std::string hadoopPath = Uri::parse(settingText(store, hadoopTokenEndpoint)).path;
    target.identity = settingText(store, "azure_storage_client_id");
    target.tenant = hadoopPath.empty() ? settingText(store, "azure_storage_tenant_id")
                                       : std::string(split(std::string_view(hadoopPath).substr(1), '/').front());
    target.authority = normalisedUrl(authorityOf(store));
    if (!target.authority.starts_with("https://")) {
        throw Unreached(ProbeStatus::Unreachable, "http-not-allowed", "its sign-in host is not an https:// address");
    }
}

void useServiceAccount(const ResolvedStore& store, wire::Target& target)
{
    const Setting& setting = signingSetting(store);
    const bool isInline = setting.name == "google_service_account_key";
    target.secret = isInline ? setting.chosen->value.reveal() : settingFile(store, setting.name);
    const ServiceAccountFacts facts = readServiceAccount(target.secret);
    if (contains(target.secret, "\"authorized_user\"") || contains(target.secret, "\"external_account\"")) {
        throwUnsupportedSignIn("a Google credential file that is not a service account's");
    }
    // What the user was shown, and agreed to, is the host that the options name.
    if (!isInline && facts.baseUrl && !store.connection.endpoint) {
        throwUnsupportedSignIn("a key file that names a host of its own; set google_base_url to that host");
    }
    if (!facts.isJsonObject || !facts.missingField.empty()) {
        throwUnusable(facts.isJsonObject ? "its service account key has no " + facts.missingField
                                         : "its service account key is not JSON");
    }
    target.signIn = facts.oauthDisabled ? wire::SignIn::Anonymous : wire::SignIn::ServiceAccount;
}

void useHost(const ResolvedStore& store, wire::Target& target)
{
    target.signIn = store.isOn("azure_use_azure_cli") || settingText(store, "azure_credential_type") == "azure_cli"
                        ? wire::SignIn::CommandLine
                        : wire::SignIn::Host;
    target.identity = settingText(store, "azure_storage_client_id");
    for (const Setting& setting : store.settings) {
        if (setting.signs && setting.name != "azure_storage_client_id" && setting.name != "azure_use_azure_cli") {
            throwUnsupportedSignIn(setting.name);
        }
    }
}

} // namespace

void addCredential(const ResolvedStore& store, const ConnectPolicy& policy, wire::Target& target)
{
    const std::optional<Credential> credential = store.connection.credential;
    if (!credential) {
        throwUnusable("the engine cannot build a credential from its options");
    }
    if ((credential == Credential::Ambient || credential == Credential::WorkloadIdentity) && !policy.ambient) {
        throw Unreached(
            ProbeStatus::Withheld, "needs-ambient",
            "its options hold no credential, and this machine's own identity is used only if you allow it (--ambient)");
    }
    switch (*credential) {
    case Credential::None:
    case Credential::Anonymous:
        break;
    case Credential::KeyPair:
        target.signIn = wire::SignIn::KeyPair;
        target.identity = settingText(store, "aws_access_key_id");
        target.secret = settingText(store, "aws_secret_access_key");
        target.token = settingText(store, "aws_session_token");
        if (target.identity.empty() || target.secret.empty()) {
            throwUnusable("half of its key pair is empty");
        }
        break;
    case Credential::AccountKey:
        useAccountKey(store, target);
        break;
    case Credential::Sas:
    case Credential::BearerToken:
        target.signIn = credential == Credential::Sas ? wire::SignIn::Sas : wire::SignIn::BearerToken;
        target.token = signingSetting(store).chosen->value.reveal();
        break;
    case Credential::ServiceAccount:
        useServiceAccount(store, target);
        break;
    case Credential::ClientSecret:
        useApplication(store, target);
        target.signIn = wire::SignIn::ClientSecret;
        target.secret = settingText(store, "azure_storage_client_secret");
        break;
    case Credential::WorkloadIdentity:
        if (store.inForce("azure_federated_token_file") != nullptr) {
            useApplication(store, target);
            target.signIn = wire::SignIn::WorkloadIdentity;
            target.token = trimmed(settingFile(store, "azure_federated_token_file"));
            break;
        }
        [[fallthrough]];
    case Credential::Ambient:
        useHost(store, target);
        break;
    case Credential::AssumedRole:
    case Credential::UserLogin:
    case Credential::Custom:
        throwUnsupportedSignIn(credentialTitle(*credential));
    }
    if (!isValidHeader("authorization", target.identity + target.token + target.region + target.customerKey)) {
        throwUnusable("its credential holds a line end or another control character");
    }
}

std::string authorityOf(const ResolvedStore& store)
{
    if (const Uri hadoop = Uri::parse(settingText(store, hadoopTokenEndpoint)); !hadoop.host.empty()) {
        return hadoop.scheme + "://" + hadoop.host;
    }
    const std::string named = settingText(store, "azure_storage_authority_host");
    return named.empty() ? "https://login.microsoftonline.com" : named;
}

} // namespace tablewright
