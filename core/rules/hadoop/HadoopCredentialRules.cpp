// SPDX-License-Identifier: MIT
// Credentials that a Hadoop file system lacks, passes over or mixes up.
#include "common/Text.h"
#include "engines/hadoop/HadoopKeys.h"
#include "engines/hadoop/SignIn.h"
#include "rules/hadoop/HadoopRules.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

/// "fs.azure.account.auth.type is SharedKey, its default".
std::string describeChoice(const HadoopSettings& settings, const HadoopSignIn& signIn)
{
    const Assignment* key = settings.key(signIn.chooser);
    if (!key) {
        return fmt::format("{} is not set{}", signIn.chooser,
                           settings.store.provider == Provider::S3 ? "" : ", which means " + signIn.choice);
    }
    return settings.expand(*key).isSecret ? key->key + " is set" : fmt::format("{} is {}", key->key, signIn.choice);
}

/// The keys of a credential that the file system does not sign with.
Assignments unusedCredentialKeys(const HadoopSettings& settings)
{
    Assignments keys;
    for (const Setting& setting : settings.store.settings) {
        const bool lostToVariable = setting.signs && setting.chosen->source == Source::Environment;
        const Assignment& key = setting.closest();
        if ((setting.spare || lostToVariable) && key.source != Source::Environment && !key.value.empty()) {
            keys.push_back(setting.spare ? setting.chosen : &key);
        }
    }
    return keys;
}

void checkLackingCredential(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    const HadoopSignIn signIn = hasModelledFileSystem(settings) ? hadoopSignIn(settings) : HadoopSignIn{};
    if (signIn.credential || signIn.missing.empty()) {
        return;
    }
    const std::vector<std::string> missing(signIn.missing.begin(), signIn.missing.end());
    const bool saysNothing = std::ranges::none_of(context.resolution.flatMap(), [&](const Assignment* key) {
        return HadoopKey::parse(key->name, settings.uri).provider == settings.store.provider;
    });
    if (saysNothing) {
        reportOnStore(
            context, findings, {},
            {Severity::Note, "These settings hold no credential for the table",
             fmt::format("ABFS never falls back on the host's identity. Unless the cluster's own settings give "
                         "it one, the job fails without {}.",
                         listInWords(missing)),
             missing});
        return;
    }
    Assignments keys = unusedCredentialKeys(settings);
    std::erase_if(keys, [&](const Assignment* key) {
        return std::ranges::count(signIn.parts, HadoopKey::parse(key->name, settings.uri).name) > 0;
    });
    std::string advice = fmt::format("Add {}.", missing.size() == 1 ? "it" : "them");
    if (settings.key(missing.front())) {
        advice = "It is set for all accounts, which counts only if the auth type is too. Set both in the same way.";
    } else if (!keys.empty()) {
        advice = fmt::format("To sign with {} instead, change {}.", named(keys), signIn.chooser);
    }
    keys.insert(keys.begin(), settings.key(signIn.chooser));
    reportOnStore(context, findings, keys,
                  {Severity::Error, "Spark will have no credential for the table",
                   fmt::format("{}, and that needs {}, so the job fails when it opens the table. {}",
                               describeChoice(settings, signIn), listInWords(missing), advice),
                   missing});
}

void checkUnusedCredential(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    const Connection& connection = settings.store.connection;
    if (!hasModelledFileSystem(settings) || !connection.credential) {
        return;
    }
    const HadoopSignIn signIn = hadoopSignIn(settings);
    const Assignment* chooser = settings.key(signIn.chooser);
    // To give one bucket or account another kind of credential than the rest is what its own keys are for.
    Assignments keys = unusedCredentialKeys(settings);
    std::erase_if(keys, [&](const Assignment* key) {
        const auto isCloser = [&](const Assignment* other) {
            return other && settings.closeness(*other) > settings.closeness(*key);
        };
        return isCloser(chooser) || std::ranges::any_of(connection.credentialParts, isCloser);
    });
    if (keys.empty()) {
        return;
    }
    std::vector<std::string> missing;
    for (const std::string_view half : {s3aAccessKey, s3aSecretKey}) {
        if (settings.store.provider == Provider::S3 && !chooser && !settings.key(half)) {
            missing.emplace_back(half);
        }
    }
    const std::string title = fmt::format("{} will not be used", named(keys));
    const std::string signer = describeSigner(connection);
    const std::string outcome =
        connection.credential == Credential::Anonymous
            ? "Spark will send no credential"
            : fmt::format("Spark will sign with {}{}", signer.starts_with("the ") ? "" : "the ", signer);
    const std::string message =
        missing.empty()
            ? fmt::format("{}, and that does not read {}. {}. Change {}, or remove what is not used.",
                          describeChoice(settings, signIn), named(keys), outcome, signIn.chooser)
            : fmt::format("Without {}, S3A passes over {}. {}.", listInWords(missing), named(keys), outcome);
    keys.push_back(chooser);
    reportOnStore(context, findings, keys, {Severity::Warning, title, message, missing});
}

/// What gives a setting its value where `other` is written: among the variables, the general keys or the bucket's.
const Assignment* writtenBeside(const HadoopSettings& settings, const Setting& setting, const Assignment& other)
{
    if (other.source == Source::Environment) {
        return setting.spec->variables.empty() ? nullptr : settings.variable(setting.spec->variables.front());
    }
    const auto found = std::ranges::find(setting.candidates, settings.closeness(other),
                                         [&settings](const Assignment* key) { return settings.closeness(*key); });
    return found == setting.candidates.end() ? nullptr : *found;
}

void checkMixedCredential(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    const bool isS3 = settings.store.provider == Provider::S3;
    for (const Setting& part : settings.store.settings) {
        // One Azure application can have several secrets, but an access key has one.
        const bool identifies = part.name == s3aAccessKey || part.spec->role == "azure_storage_client_id";
        for (const Setting& other : settings.store.settings) {
            const bool belongTogether = identifies ? other.spec->secret : isS3 && other.name == s3aAccessKey;
            if (!part.signs || !other.signs || !belongTogether ||
                settings.closeness(*other.chosen) >= settings.closeness(*part.chosen)) {
                continue;
            }
            const Assignment* own = writtenBeside(settings, part, *other.chosen);
            const std::string ownText = own ? settings.expand(*own).text : "";
            if (!ownText.empty() && ownText != settings.expand(*part.chosen).text) {
                reportOnStore(
                    context, findings, {part.chosen, other.chosen},
                    {Severity::Error, "Spark will sign with parts of two credentials",
                     fmt::format("Hadoop replaces settings one by one, so {} is used together with {}, which "
                                 "belongs to {}. Requests will be refused. Give all parts in one place{}.",
                                 named(*part.chosen), named(*other.chosen), named(*own),
                                 other.name == s3aSessionToken ? ", with an empty token if the pair needs none" : "")});
                return;
            }
        }
    }
}

} // namespace

std::vector<Rule> hadoopCredentialRules()
{
    return {
        {"hadoop-missing-credential", "note or error",
         "The provider list or the auth type asks for a credential whose keys are not all set. It is a note where the "
         "settings say nothing of that file system, since the cluster's may.",
         checkLackingCredential, "hadoop"},
        {"hadoop-unused-credential", "warning",
         "A key pair, token, secret or key file that the provider list or the auth type never reads, or half of a key "
         "pair.",
         checkUnusedCredential, "hadoop"},
        {"hadoop-mixed-credential", "error",
         "A bucket's or an account's own id that is signed with the general secret, or a key pair that is sent with "
         "another pair's session token.",
         checkMixedCredential, "hadoop"},
    };
}

} // namespace tablewright
