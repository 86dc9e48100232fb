// SPDX-License-Identifier: MIT
#include "engines/hadoop/SignIn.h"

#include "common/Text.h"
#include "engines/hadoop/HadoopKeys.h"
#include "engines/hadoop/JavaClasses.h"

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

using SettingNames = std::vector<std::string_view>;

constexpr std::string_view abfsAccountKey = "fs.azure.account.key";
constexpr std::string_view abfsFixedSas = "fs.azure.sas.fixed.token";
constexpr std::string_view abfsClientId = "fs.azure.account.oauth2.client.id";
constexpr std::string_view abfsClientSecret = "fs.azure.account.oauth2.client.secret";
constexpr std::string_view abfsTokenAddress = "fs.azure.account.oauth2.client.endpoint";
constexpr std::string_view abfsTenant = "fs.azure.account.oauth2.msi.tenant";
constexpr std::string_view abfsPassword = "fs.azure.account.oauth2.user.password";
constexpr std::string_view abfsRefreshToken = "fs.azure.account.oauth2.refresh.token";
constexpr std::string_view gcsKeyFile = "fs.gs.auth.service.account.json.keyfile";
constexpr std::string_view gcsRefreshToken = "fs.gs.auth.refresh.token";
constexpr std::string_view gcsServiceAccounts = "fs.gs.auth.service.account.enable";

/// Completes a sign-in with a credential that takes all of `parts`.
HadoopSignIn needing(HadoopSignIn signIn, const HadoopSettings& settings, Credential credential,
                     const SettingNames& parts)
{
    signIn.parts.insert(signIn.parts.end(), parts.begin(), parts.end());
    std::ranges::copy_if(parts, std::back_inserter(signIn.missing),
                         [&settings](std::string_view name) { return !settings.offers(name); });
    signIn.credential = signIn.missing.empty() ? std::optional(credential) : std::nullopt;
    return signIn;
}

HadoopSignIn leftToClass(HadoopSignIn signIn, const HadoopSettings& settings, std::string_view classSetting)
{
    signIn.isOpen = true;
    return needing(std::move(signIn), settings, Credential::Custom, {classSetting});
}

HadoopSignIn leftToRunTime(HadoopSignIn signIn)
{
    signIn.isOpen = true;
    signIn.credential = Credential::Custom;
    return signIn;
}

std::string lastLabel(std::string_view name)
{
    return std::string(name.substr(name.rfind('.') + 1));
}

HadoopSignIn askProviders(const HadoopSettings& settings, std::string_view list);

/// What one of S3A's credential providers gives. One that has nothing is passed over.
HadoopSignIn askProvider(const HadoopSettings& settings, const HadoopSignIn& start, std::string_view kind)
{
    HadoopSignIn signIn = start;
    const bool hasVariables = settings.variable("AWS_ACCESS_KEY_ID") && settings.variable("AWS_SECRET_ACCESS_KEY");
    if (kind == "pair") {
        return needing(signIn, settings, Credential::KeyPair, {s3aAccessKey, s3aSecretKey});
    }
    if (kind == "session") {
        return needing(signIn, settings, Credential::KeyPair, {s3aAccessKey, s3aSecretKey, s3aSessionToken});
    }
    if ((kind == "variables" || kind == "chain") && hasVariables) {
        signIn.credential = Credential::KeyPair;
        signIn.parts = {s3aAccessKey, s3aSecretKey, s3aSessionToken};
        signIn.fromVariables = true;
    } else if (kind == "variables") {
        signIn.missing = {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"};
    } else if (kind == "role" && start.chooser == s3aProviderList) {
        signIn = askProviders(settings, s3aRoleProviderList);
        const bool canAsk = signIn.credential && signIn.credential != Credential::Anonymous;
        return canAsk ? needing(signIn, settings, Credential::AssumedRole, {"fs.s3a.assumed.role.arn"})
                      : HadoopSignIn{.missing = signIn.missing, .chooser = signIn.chooser, .choice = signIn.choice};
    } else if (kind.empty()) {
        return leftToClass(signIn, settings, start.chooser);
    } else {
        signIn.credential = kind == "anonymous"      ? Credential::Anonymous
                            : kind == "web-identity" ? Credential::WorkloadIdentity
                                                     : Credential::Ambient;
    }
    return signIn;
}

HadoopSignIn askProviders(const HadoopSettings& settings, std::string_view list)
{
    HadoopSignIn start{.chooser = list, .choice = "its default"};
    if (settings.isRunTime(list)) {
        return leftToRunTime(start);
    }
    std::vector<std::string> kinds{"session", "pair", "variables", "host"};
    if (list == s3aRoleProviderList) {
        kinds = {"pair"};
    } else if (settings.store.setting(list) && settings.engine.has("aws-sdk-2")) {
        kinds = {"variables", "host", "pair", "session"};
    }
    if (const std::optional<std::string> text = settings.text(list)) {
        std::vector<std::string> names = classNamesIn(*text);
        kinds.clear();
        for (std::string& name : names) {
            const JavaClass provider = JavaClass::named(name, "s3a", settings.engine);
            if (provider.failsToLoad(settings.engine)) {
                return start; // All are loaded before any is asked.
            }
            kinds.push_back(provider.kind);
            name = lastLabel(name);
        }
        start.choice = join(names, ", ");
    }
    std::optional<HadoopSignIn> failed;
    for (const std::string& kind : kinds) {
        HadoopSignIn signIn = askProvider(settings, start, kind);
        // A role is assumed while its provider is built, so that failure is not passed over.
        if (signIn.credential || kind == "role") {
            // On a host without an identity, the providers that follow have their turn.
            signIn.isOpen = signIn.isOpen || (signIn.credential == Credential::Ambient && &kind != &kinds.back());
            return signIn;
        }
        if (!failed || signIn.missing.size() < failed->missing.size()) {
            failed = std::move(signIn);
        }
    }
    if (settings.variables.empty() && std::ranges::count(kinds, "variables") > 0) {
        start.credential = Credential::Ambient; // Whoever lists that provider gives the job its variables.
        return start;
    }
    return failed.value_or(start);
}

/// A provider class that is set for all accounts counts only for those that also have the general auth type.
bool hasAbfsProvider(const HadoopSettings& settings, std::string_view name)
{
    const Assignment* provider = settings.key(name);
    if (!provider || settings.closeness(*provider) > 1) {
        return provider != nullptr;
    }
    const Setting& type = *settings.store.setting(abfsAuthType);
    return std::ranges::any_of(type.candidates, [&](const Assignment* key) {
        return settings.closeness(*key) == 1 && settings.expand(*key).text == settings.expand(*type.chosen).text;
    });
}

HadoopSignIn signInByOAuth(HadoopSignIn signIn, const HadoopSettings& settings)
{
    if (!hasAbfsProvider(settings, abfsTokenProvider)) {
        signIn.missing = {abfsTokenProvider};
        return signIn;
    }
    const std::optional<std::string> name = settings.text(abfsTokenProvider);
    if (signIn.choice == "Custom" || !name) {
        return leftToClass(signIn, settings, abfsTokenProvider);
    }
    signIn.chooser = abfsTokenProvider;
    signIn.choice = lastLabel(*name);
    const JavaClass provider = JavaClass::named(*name, "abfs", settings.engine);
    if (provider.failsToLoad(settings.engine)) {
        return signIn;
    }
    if (provider.kind == "client-secret") {
        return needing(signIn, settings, Credential::ClientSecret, {abfsClientSecret, abfsClientId, abfsTokenAddress});
    }
    if (provider.kind == "workload-identity") {
        return needing(signIn, settings, Credential::WorkloadIdentity, {abfsClientId, abfsTenant});
    }
    if (provider.kind == "password") {
        return needing(signIn, settings, Credential::UserLogin,
                       {abfsPassword, "fs.azure.account.oauth2.user.name", abfsTokenAddress});
    }
    if (provider.kind == "refresh-token") {
        return needing(signIn, settings, Credential::UserLogin, {abfsRefreshToken, abfsClientId});
    }
    if (provider.kind == "host") {
        signIn = needing(signIn, settings, Credential::Ambient,
                         settings.engine.has("abfs-msi-needs-ids") ? SettingNames{abfsClientId, abfsTenant}
                                                                   : SettingNames{});
        signIn.parts = {abfsClientId};
        return signIn;
    }
    return leftToClass(signIn, settings, abfsTokenProvider);
}

/// Up to 2.2, the connector has no auth type and takes the first credential whose keys are set.
HadoopSignIn signInToEarlyGcs(const HadoopSettings& settings)
{
    const HadoopSignIn signIn{.chooser = gcsServiceAccounts,
                              .choice = settings.text(gcsServiceAccounts).value_or("true")};
    if (settings.key("fs.gs.auth.access.token.provider.impl")) {
        return leftToClass(signIn, settings, "fs.gs.auth.access.token.provider.impl");
    }
    if (settings.flag(gcsServiceAccounts, true)) {
        for (const std::string_view key : std::array<std::string_view, 3>{
                 "fs.gs.auth.service.account.private.key", gcsKeyFile, "fs.gs.auth.service.account.keyfile"}) {
            if (settings.key(key)) {
                return needing(signIn, settings, Credential::ServiceAccount, {key});
            }
        }
        return needing(signIn, settings, Credential::Ambient, {});
    }
    return settings.flag("fs.gs.auth.null.enable", false)
               ? needing(signIn, settings, Credential::Anonymous, {})
               : needing(signIn, settings, Credential::UserLogin,
                         {gcsRefreshToken, "fs.gs.auth.client.id", "fs.gs.auth.client.secret"});
}

} // namespace

HadoopSignIn signInToS3a(const HadoopSettings& settings)
{
    constexpr std::string_view binding = "fs.s3a.delegation.token.binding";
    return settings.key(binding) ? leftToClass({.chooser = binding}, settings, binding)
                                 : askProviders(settings, s3aProviderList);
}

HadoopSignIn signInToAbfs(const HadoopSettings& settings)
{
    constexpr std::string_view keyProvider = "fs.azure.account.keyprovider";
    constexpr std::string_view sasProvider = "fs.azure.sas.token.provider.type";
    HadoopSignIn signIn{.chooser = abfsAuthType, .choice = settings.text(abfsAuthType).value_or("SharedKey")};
    if (settings.isRunTime(abfsAuthType)) {
        return leftToRunTime(signIn);
    }
    if (signIn.choice == "SharedKey") {
        return settings.key(keyProvider) ? leftToClass(signIn, settings, keyProvider)
                                         : needing(signIn, settings, Credential::AccountKey, {abfsAccountKey});
    }
    if (signIn.choice == "SAS") {
        const bool readsFixedToken = findKey(settings.engine, Provider::Azure, abfsFixedSas)->unused.empty();
        if (hasAbfsProvider(settings, sasProvider)) {
            return leftToClass(signIn, settings, sasProvider);
        }
        signIn.missing = readsFixedToken ? SettingNames{} : SettingNames{sasProvider};
        return needing(signIn, settings, Credential::Sas,
                       readsFixedToken ? SettingNames{abfsFixedSas} : SettingNames{});
    }
    if (signIn.choice == "UserboundSASWithOAuth") {
        return leftToClass(signIn, settings, sasProvider);
    }
    return signIn.choice == "OAuth" || signIn.choice == "Custom" ? signInByOAuth(signIn, settings) : signIn;
}

HadoopSignIn signInToGcs(const HadoopSettings& settings)
{
    // The connector is installed apart from Spark, so the keys say more about its version than Spark's does.
    if (!settings.key(gcsAuthType) &&
        (settings.key(gcsServiceAccounts) || settings.engine.has("early-gcs-connector"))) {
        return signInToEarlyGcs(settings);
    }
    const HadoopSignIn signIn{.chooser = gcsAuthType, .choice = settings.text(gcsAuthType).value_or("COMPUTE_ENGINE")};
    if (settings.isRunTime(gcsAuthType)) {
        return leftToRunTime(signIn);
    }
    if (signIn.choice == "ACCESS_TOKEN_PROVIDER") {
        return leftToClass(signIn, settings, "fs.gs.auth.access.token.provider");
    }
    struct Type {
        std::string_view name;
        Credential credential;
        SettingNames parts;
    };
    static const std::vector<Type> types{
        {"COMPUTE_ENGINE", Credential::Ambient, {}},
        {"APPLICATION_DEFAULT", Credential::Ambient, {}},
        {"UNAUTHENTICATED", Credential::Anonymous, {}},
        {"SERVICE_ACCOUNT_JSON_KEYFILE", Credential::ServiceAccount, {gcsKeyFile}},
        {"USER_CREDENTIALS",
         Credential::UserLogin,
         {gcsRefreshToken, "fs.gs.auth.client.id", "fs.gs.auth.client.secret"}},
        {"WORKLOAD_IDENTITY_FEDERATION_CREDENTIAL_CONFIG_FILE",
         Credential::WorkloadIdentity,
         {"fs.gs.auth.workload.identity.federation.credential.config.file"}},
    };
    const auto type = std::ranges::find(types, signIn.choice, &Type::name);
    return type == types.end() ? signIn : needing(signIn, settings, type->credential, type->parts);
}

HadoopSignIn hadoopSignIn(const HadoopSettings& settings)
{
    const Provider provider = settings.store.provider;
    return provider == Provider::S3      ? signInToS3a(settings)
           : provider == Provider::Azure ? signInToAbfs(settings)
                                         : signInToGcs(settings);
}

const std::vector<std::string_view>& hadoopCredentialNames()
{
    static const SettingNames names{s3aAccessKey,     s3aSecretKey, s3aSessionToken,  "fs.s3a.assumed.role.arn",
                                    abfsAccountKey,   abfsFixedSas, abfsClientSecret, abfsPassword,
                                    abfsRefreshToken, gcsKeyFile,   gcsRefreshToken};
    return names;
}

} // namespace tablewright
