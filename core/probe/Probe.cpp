// SPDX-License-Identifier: MIT
#include "probe/Probe.h"

#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "common/Files.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "probe/RequestFailure.h"
#include "probe/Routing.h"
#include "rules/SecretReach.h"

#include <fmt/core.h>

#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>

namespace tablewright {
namespace {

/// What shows that a store works: a byte of one of its data files, or else a listing.
struct Trial {
    std::string path;
    bool isFile = false;
    bool mustExist = false;
};

/// A store that will be tried.
struct Attempt {
    const ResolvedStore* store = nullptr;
    std::optional<Route> route; ///< Nothing on local disk.
    Trial trial;
};

struct ProbePlan {
    std::vector<Attempt> attempts;
    std::vector<ProbeResult> foreseen;
};

std::string asSentence(std::string_view clause)
{
    return toUpper(clause.substr(0, 1)).append(clause.substr(1)).append(clause.ends_with('.') ? "" : ".");
}

/// A request of ours could succeed where the engine would not even build the store.
void refuseBadValues(const ResolvedStore& store)
{
    for (const Setting& setting : store.settings) {
        const KeySpec& spec = *setting.spec;
        if (!setting.isInForce() || spec.tolerant || !spec.allowed.empty()) {
            continue;
        }
        const std::string& text = setting.chosen->value.reveal();
        if (!isPlaceholder(text) && ((spec.type == ValueType::Boolean && !parseOptionBoolean(text)) ||
                                     (spec.type == ValueType::Duration && !parseOptionDuration(text)))) {
            throw Unreached(
                ProbeStatus::Unreachable, "invalid-options",
                fmt::format("the engine refuses the value of {}, so nothing was sent", setting.chosen->key));
        }
    }
}

ProbePlan planProbe(const Resolution& resolution, const ProbeRequest& request)
{
    if (request.store && resolution.store(*request.store) == nullptr) {
        throw Error("the table has no " + request.store->phrase());
    }
    std::map<StoreId, std::string> misdirected;
    for (const MisdirectedSecret& secret : misdirectedSecrets(resolution)) {
        misdirected.emplace(secret.store,
                            fmt::format("the secret in {} was meant for {}, so nothing was sent; test this "
                                        "store alone to send it all the same",
                                        secret.secret->key, secret.meantFor));
    }
    ProbePlan plan;
    for (const ResolvedStore& store : resolution.stores()) {
        if (request.store.value_or(store.id) != store.id) {
            continue;
        }
        try {
            refuseUndetermined(store.connection.undetermined);
            Attempt attempt{&store};
            if (store.provider != Provider::Local) {
                attempt.route = routeTo(store, request.policy);
                refuseBadValues(store);
            }
            if (const auto secret = misdirected.find(store.id); secret != misdirected.end() && !request.store) {
                throw Unreached(ProbeStatus::Withheld, "stray-secret", secret->second);
            }
            plan.attempts.push_back(std::move(attempt));
        } catch (const Unreached& refusal) {
            plan.foreseen.push_back({store.id, refusal.status(), refusal.cause(), asSentence(refusal.what())});
        }
    }
    return plan;
}

Trial trialFor(StoreId store, const Table& table, const FileCensus& census)
{
    if (const auto files = census.find(store); files != census.end() && !files->second.sample.empty()) {
        return {files->second.sample, true, true};
    }
    if (store.isPrimary() && !table.isNew) {
        return {table.format == Format::Lance ? "_versions" : "_delta_log", false, true};
    }
    return {};
}

ProbeResult tryOnDisk(const Attempt& attempt)
{
    const StoreId id = attempt.store->id;
    const std::string path = joinPath(localPath(attempt.store->uri), attempt.trial.path);
    if (isBuiltIn(path)) {
        return {id, ProbeStatus::Skipped, "unsupported-provider", "The table is built into tablewright."};
    }
    if (::access(path.c_str(), R_OK) == 0) {
        return {id, ProbeStatus::Ok, "", fmt::format("{} can be read on this machine.", path)};
    }
    const int error = errno;
    if (error == ENOENT && !attempt.trial.mustExist) {
        return {id, ProbeStatus::Ok, "",
                fmt::format("{} does not exist yet, and the table places no file there.", path)};
    }
    const bool denied = error == EACCES;
    return {id, denied ? ProbeStatus::Denied : ProbeStatus::NotFound, denied ? "no-permission" : "no-file",
            fmt::format("{} cannot be read on this machine: {}.", path, std::generic_category().message(error))};
}

wire::Request requestFor(const Attempt& attempt)
{
    wire::Request request{.verb = attempt.trial.isFile ? wire::Verb::Read : wire::Verb::List,
                          .target = attempt.route->target,
                          .path = joinPath(attempt.route->prefix, attempt.trial.path),
                          .length = 1,
                          .deep = true};
    if (!attempt.trial.isFile && !request.path.empty() && !request.path.ends_with('/')) {
        request.path += '/';
    }
    request.target.attempts = 2;
    return request;
}

ProbeResult resultOf(const Attempt& attempt, const wire::Reply& reply, std::optional<Millis> now)
{
    const ResolvedStore& store = *attempt.store;
    const Trial& trial = attempt.trial;
    const std::string subject = printable(joinPath(attempt.route->location, trial.path));
    const std::string how = fmt::format("at {} with {}", store.connection.host, describeCredential(store.connection));
    const auto result = [&](ProbeStatus status, std::string_view cause, const std::string& detail) {
        return ProbeResult{store.id, status, std::string(cause), asSentence(detail), static_cast<Millis>(reply.millis)};
    };

    if (reply.failure.fault != wire::Fault::None) {
        const bool expired = now && store.credentialExpiresAt && *store.credentialExpiresAt <= *now;
        const RequestFailure explained = explainFailure(reply.failure, expired);
        return result(explained.status, explained.cause,
                      fmt::format("{}. {} {} {}: {}", explained.meaning, trial.isFile ? "Reading" : "Listing", subject,
                                  how, describeAnswer(reply.failure, attempt.route->target)));
    }
    if (!trial.isFile && trial.mustExist && reply.objects.empty() && reply.pageToken.empty()) {
        return result(ProbeStatus::NotFound, "no-file",
                      fmt::format("The table is not there: {} is empty {}", subject, how));
    }
    return result(ProbeStatus::Ok, "",
                  fmt::format("{} {} {}", trial.isFile ? "Read a byte of" : "Listed", subject, how));
}

} // namespace

std::string_view probeStatusName(ProbeStatus status)
{
    constexpr auto names = std::to_array<std::string_view>(
        {"ok", "denied", "not-found", "unreachable", "undetermined", "skipped", "withheld"});
    return names.at(static_cast<std::size_t>(status));
}

ProbeRehearsal rehearseProbe(const Resolution& resolution, const ProbeRequest& request)
{
    ProbePlan plan = planProbe(resolution, request);
    std::vector<StoreId> stores;
    stores.reserve(plan.attempts.size());
    for (const Attempt& attempt : plan.attempts) {
        stores.push_back(attempt.store->id);
    }
    return {plannedContacts(resolution, stores), std::move(plan.foreseen)};
}

std::vector<ProbeResult> probe(const Resolution& resolution, const TableSource* source, const ProbeRequest& request,
                               Progress& progress)
{
    ProbePlan plan = planProbe(resolution, request);
    std::vector<ProbeResult> results = std::move(plan.foreseen);
    const std::size_t total = results.size() + plan.attempts.size();
    const Table& table = *resolution.inputs().table;
    const FileCensus census =
        source != nullptr && table.format == Format::Lance ? source->countFiles(progress) : FileCensus{};

    std::vector<const Attempt*> sent;
    std::vector<wire::Request> requests;
    for (Attempt& attempt : plan.attempts) {
        attempt.trial = trialFor(attempt.store->id, table, census);
        if (attempt.route) {
            sent.push_back(&attempt);
            requests.push_back(requestFor(attempt));
        } else {
            results.push_back(tryOnDisk(attempt));
        }
    }
    const auto receive = [&](const wire::Reply& reply) {
        results.push_back(resultOf(*sent[reply.id], reply, request.now));
        progress.report(results.size(), total);
    };
    progress.report(results.size(), total);
    Worker(workerIdentity(request.policy))
        .exchange(std::move(requests), receive, {redact(resolution.inputs().location)}, progress);
    std::ranges::sort(results, {}, &ProbeResult::store);
    return results;
}

} // namespace tablewright
