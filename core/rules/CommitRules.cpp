// SPDX-License-Identifier: MIT
// The S3 keys that decide how commits are protected.
#include "rules/OptionRules.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

void checkConditionalPut(const RuleContext& context, std::vector<Finding>& findings)
{
    // Only the primary store takes commits.
    const ResolvedStore& primary = context.resolution.stores().front();
    const Assignment* key = primary.inForce("aws_conditional_put");
    if (!key || key->value.reveal() != "disabled" || !primary.modelled || primary.uri.starts_with("s3+ddb:")) {
        return;
    }
    const bool isDelta = context.resolution.reader().has("needs-conditional-put");
    Causes causes(context);
    causes.add(&primary, {key});
    causes.report(findings, [isDelta](const Cause& cause) -> Wording {
        return {
            isDelta ? Severity::Error : Severity::Warning, "Commits need conditional put",
            fmt::format("{} is disabled, but a commit is an upload that must not overwrite, so reads will work and {}. "
                        "Remove the key{}.",
                        capitalised(named(cause.key())), isDelta ? "every commit will fail" : "commits may fail",
                        isDelta ? "" : ", or commit through s3+ddb://")};
    });
}

void checkObsoleteLocking(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { Lock, UnsafeRename };
    const ResolvedStore& primary = context.resolution.stores().front();
    Causes causes(context);
    if (const Assignment* key = primary.inForce("AWS_S3_LOCKING_PROVIDER")) {
        causes.add(&primary, {key}, Lock);
    }
    if (const Assignment* key = primary.inForce("AWS_S3_ALLOW_UNSAFE_RENAME")) {
        causes.add(&primary, {key}, UnsafeRename);
    }
    const std::string engine = context.resolution.reader().at(std::nullopt).title();
    causes.report(
        findings,
        [&engine](const Cause& cause) -> Wording {
            const std::string key = named(cause.key());
            if (cause.variant == Lock) {
                return {Severity::Warning, "No DynamoDB lock is taken",
                        fmt::format(
                            "{} commits by conditional put and takes no lock, whatever {} says; the key only leaves "
                            "the credentials to the AWS SDK. Check any other writer that relies on the lock, then "
                            "remove it.",
                            engine, key)};
            }
            return {Severity::Warning, capitalised(key) + " is obsolete",
                    fmt::format("In {} it does nothing, and in older releases it let writers overwrite each other's "
                                "commits. Remove it.",
                                engine)};
        },
        [&context](const Cause& cause) {
            // An older release that was named may still refuse to commit without it.
            const bool isNewest = !context.resolution.reader().version();
            return cause.variant == UnsafeRename && isNewest ? removeKey(cause.key()) : std::nullopt;
        });
}

} // namespace

std::vector<Rule> commitRules()
{
    return {
        {"conditional-put", "warning or error",
         "Conditional put is switched off for the primary store, so commits fail: an error in delta-rs, and a warning "
         "in Lance.",
         checkConditionalPut},
        {"obsolete-locking", "warning",
         "delta-rs keys for DynamoDB locks or unsafe renames, which no longer change how a commit is written.",
         checkObsoleteLocking},
    };
}

} // namespace tablewright
