// SPDX-License-Identifier: MIT
// How commits are protected from each other.
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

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
        return {isDelta ? Severity::Error : Severity::Warning,
                isDelta ? "Commits will fail: conditional put is turned off"
                        : "Commits may fail: conditional put is turned off",
                fmt::format("{} is disabled, but a commit is an upload that must not overwrite, so reads will work and "
                            "{}. Remove the key{}.",
                            capitalised(named(cause.key())), isDelta ? "every commit will fail" : "commits may fail",
                            isDelta ? "" : ", or commit through s3+ddb://")};
    });
}

void checkObsoleteLocking(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { Lock, UnsafeRename };
    const ResolvedStore& primary = context.resolution.stores().front();
    Causes causes(context);
    const Engine& reader = context.resolution.reader();
    if (const Assignment* key = primary.inForce("AWS_S3_LOCKING_PROVIDER"); key && !reader.has("dynamodb-lock")) {
        causes.add(&primary, {key}, Lock);
    }
    if (const Assignment* key = primary.inForce("AWS_S3_ALLOW_UNSAFE_RENAME"); key && !reader.has("needs-s3-lock")) {
        causes.add(&primary, {key}, UnsafeRename);
    }
    const std::string engine = reader.title();
    causes.report(
        findings,
        [&engine](const Cause& cause) -> Wording {
            const std::string key = named(cause.key());
            if (cause.variant == Lock) {
                return {
                    Severity::Warning, "No DynamoDB lock will be taken: this version has none",
                    fmt::format(
                        "{} commits by conditional put and takes no lock, whatever {} says; the key only leaves the "
                        "credentials to the AWS SDK. Check any other writer that relies on the lock, then remove it.",
                        engine, key)};
            }
            return {Severity::Warning, capitalised(key) + " does nothing in this version",
                    fmt::format("In {} it does nothing, and in older releases it let writers overwrite each other's "
                                "commits. Remove it.",
                                engine)};
        },
        [](const Cause& cause) { return cause.variant == UnsafeRename ? removeKey(cause.key()) : std::nullopt; });
}

void checkCommitLock(const RuleContext& context, std::vector<Finding>& findings)
{
    const Engine& reader = context.resolution.reader();
    const ResolvedStore& primary = context.resolution.stores().front();
    const auto isSet = [&primary](std::string_view name) { return primary.setting(name) != nullptr; };
    constexpr std::array<std::string_view, 4> ways{"AWS_S3_LOCKING_PROVIDER", "AWS_S3_ALLOW_UNSAFE_RENAME",
                                                   "aws_conditional_put", "aws_copy_if_not_exists"};
    Wording wording{Severity::Warning};
    if (primary.provider == Provider::S3 && reader.has("needs-s3-lock") && std::ranges::none_of(ways, isSet)) {
        wording.title = "Commits will fail: this version needs a lock on S3";
        wording.message = fmt::format(
            "Reads will work, but {} commits to S3 only with AWS_S3_LOCKING_PROVIDER set to dynamodb or, for "
            "one writer at a time, AWS_S3_ALLOW_UNSAFE_RENAME set to true. From 0.23.0 it needs neither.",
            reader.title());
        wording.missingKeys = {"AWS_S3_LOCKING_PROVIDER"};
    } else if (primary.provider == Provider::Cos && reader.has("refuses-cos-commits")) {
        wording.title = "Commits will fail: COS needs a lock";
        wording.message =
            fmt::format("Reads will work, but {} refuses every commit to cos:// unless the job passes a commit_lock.",
                        reader.title());
    } else if (primary.provider == Provider::Cos && reader.has("races-on-cos")) {
        wording.title = "Commits may be lost: COS needs a lock";
        wording.message = "COS lets two writers commit the same version, and one overwrites the other. Pass a "
                          "commit_lock, or keep to one writer.";
    } else {
        return;
    }
    Causes causes(context);
    causes.add(&primary, {});
    causes.report(findings, [&wording](const Cause& /*cause*/) { return wording; });
}

} // namespace

std::vector<Rule> commitRules()
{
    return {
        {"conditional-put", "warning or error",
         "Conditional put is switched off for the primary store, so commits fail: an error in delta-rs, and a warning "
         "in Lance.",
         checkConditionalPut},
        {"commit-lock", "warning",
         "A store that can be read but needs a lock for commits: S3 in delta-rs before 0.23.0, and COS in Lance.",
         checkCommitLock},
        {"obsolete-locking", "warning",
         "A delta-rs key that this version no longer commits by: the unsafe rename from 0.23.0, and the DynamoDB lock "
         "from 1.6.1.",
         checkObsoleteLocking},
    };
}

} // namespace tablewright
