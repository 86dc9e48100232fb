// SPDX-License-Identifier: MIT
#include "engines/hadoop/Hadoop.h"

#include "common/Text.h"
#include "engines/hadoop/HadoopKeys.h"
#include "engines/hadoop/S3aAddress.h"
#include "engines/hadoop/SignIn.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

/// ABFS reads these as it reads passwords, and so also finds them under a container's name.
bool isReadPerContainer(const Engine& engine, std::string_view name)
{
    return engine.has("abfs-container-keys") &&
           (name.starts_with("fs.azure.account.oauth2.") || name == "fs.azure.sas.fixed.token");
}

/// The SDK's own providers read the variables, even where keys say otherwise.
void preferVariables(const Connecting& c, std::string_view name)
{
    const KeySpec* spec = findKey(c.engine, Provider::S3, name);
    const Assignment* variable = c.environment.find(spec->variables.front());
    Setting* setting = c.find(name);
    if (setting && variable && setting->chosen != variable) {
        setting->candidates.push_back(variable);
        setting->chosen = variable;
    }
}

void applySignIn(const Connecting& c, const HadoopSettings& settings)
{
    HadoopSignIn signIn = hadoopSignIn(settings);
    if (signIn.fromVariables) {
        for (const std::string_view name : signIn.parts) {
            preferVariables(c, name);
        }
        std::erase_if(signIn.parts, [&](std::string_view name) {
            return c.has(name) && c.find(name)->chosen->source != Source::Environment;
        });
    }
    std::erase_if(signIn.parts, [&settings](std::string_view name) { return !settings.key(name); });
    if (signIn.credential) {
        c.signWith(*signIn.credential, signIn.parts);
    }
    if (signIn.credential == Credential::KeyPair) {
        c.connection.identity = settings.plainText(s3aAccessKey);
    }
    for (const std::string_view name : signIn.isOpen ? Connecting::Names{} : hadoopCredentialNames()) {
        if (Setting* setting = c.find(name); setting && !setting->signs && setting->isInForce()) {
            const bool isComplete = signIn.credential && settings.key(signIn.chooser);
            setting->spare = true;
            setAside(*setting,
                     isComplete
                         ? fmt::format("{} picks a credential that does not use it.", signIn.chooser)
                         : "The credential that it belongs to is incomplete, or is not the one that is asked for.");
        }
    }
}

} // namespace

const KeySpec* HadoopLibrary::specOf(const Engine& engine, const ResolvedStore& store, const Assignment& key) const
{
    const Uri uri = Uri::parse(store.uri);
    const HadoopKey parsed = HadoopKey::parse(key.name, uri);
    if (parsed.provider == Provider::Unknown) {
        const KeySpec* spec = findKey(engine, store.provider, parsed.name);
        return spec ? spec : findKey(engine, store.provider, key.name);
    }
    if (hadoopName(key.name) == "google.cloud.auth.type" && !engine.has("reads-google-auth-type")) {
        return nullptr;
    }
    const bool reaches = parsed.isKnown && parsed.provider == store.provider && parsed.isFor(uri) &&
                         (parsed.container.empty() || !models(store) || isReadPerContainer(engine, parsed.name));
    return reaches ? findKey(engine, store.provider, parsed.name) : nullptr;
}

void HadoopLibrary::chooseSpelling(const Engine& /*engine*/, Setting& setting) const
{
    // A key that names the bucket or the account wins. Next is Hadoop's own name, as a running session is given it.
    setting.chosen = std::ranges::max(setting.candidates, {}, [&setting](const Assignment* key) {
        const HadoopKey parsed = HadoopKey::parse(key->name, {});
        const std::string_view name = hadoopName(key->name);
        return std::tuple(parsed.qualifier.empty() ? 0 : name.size(), name == setting.name, name == key->name);
    });
}

Library::Names HadoopLibrary::withheldVariables(Provider /*provider*/, const std::vector<Setting>& /*settings*/,
                                                const Offers& offers) const
{
    // Spark copies these variables into the settings, beneath the keys, but only if both halves of the pair are set.
    return offers(s3aAccessKey) && offers(s3aSecretKey) ? Names{} : Names{s3aAccessKey, s3aSecretKey, s3aSessionToken};
}

bool HadoopLibrary::models(const ResolvedStore& store) const
{
    const std::string scheme = Uri::parse(store.uri).scheme;
    const std::string named = "fs." + scheme + ".impl";
    const auto impl =
        std::ranges::find(store.settings, named, [](const Setting& each) { return hadoopName(each.name); });
    if (store.provider == Provider::S3) {
        // Amazon's, Databricks's and the other vendors' file systems have keys and rules of their own.
        return impl == store.settings.end() || contains(impl->chosen->value.reveal(), "org.apache.hadoop.fs.s3");
    }
    return scheme == "abfs" || scheme == "abfss" || scheme == "gs";
}

void HadoopLibrary::connect(const Connecting& c) const
{
    if (!c.store.modelled) {
        Library::connect(c);
        return;
    }
    const HadoopSettings settings(c.store, c.engine, c.environment.all());
    if (c.store.provider == Provider::S3) {
        const S3aAddress address = S3aAddress::of(settings);
        c.connection.region = address.region;
        c.connection.host = amazonHost(address.region);
        if (address.endpoint) {
            c.setEndpoint(*address.endpoint, settings.key(s3aEndpoint));
        }
    } else if (c.store.provider == Provider::Azure && !c.uri.userInfo.empty()) {
        c.connection.identity = c.uri.host.substr(0, c.uri.host.find('.'));
        c.connection.host = c.uri.host;
    } else if (c.store.provider == Provider::Gcs && !c.useEndpoint("fs.gs.storage.root.url")) {
        c.connection.host = "storage.googleapis.com";
    }
    applySignIn(c, settings);
}

} // namespace tablewright
