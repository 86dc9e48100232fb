// SPDX-License-Identifier: MIT
#include "rules/Causes.h"

#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace tablewright {
namespace {

/// More like causes than this are folded into one finding.
constexpr std::size_t mostLikeFindings = 5;

Finding findingOf(const std::vector<const Cause*>& causes, Wording wording)
{
    Finding finding{
        .severity = wording.severity, .title = std::move(wording.title), .message = std::move(wording.message)};
    std::unordered_set<const Assignment*> seen;
    for (const Cause* cause : causes) {
        for (const Assignment* key : cause->keys) {
            if (seen.insert(key).second) {
                finding.keys.push_back(key->key);
            }
        }
        for (const ResolvedStore* store : cause->stores) {
            finding.stores.push_back(store->id);
        }
    }
    std::ranges::move(wording.missingKeys, std::back_inserter(finding.keys));
    std::ranges::sort(finding.stores);
    finding.stores.erase(std::unique(finding.stores.begin(), finding.stores.end()), finding.stores.end());
    if (const Assignments& keys = causes.front()->keys; !keys.empty()) {
        finding.origin = std::ranges::max(keys, {}, [](const Assignment* key) { return specificity(*key); })->origin();
    }
    if (const std::size_t others = causes.size() - 1; others > 0) {
        finding.title += fmt::format(" (and {} more like it)", groupDigits(others));
        finding.message += fmt::format(" The same goes for {} more bases.", groupDigits(others));
    }
    return finding;
}

std::optional<Fix> fixOf(const std::vector<const Cause*>& causes, const Causes::Mend& mend)
{
    std::optional<Fix> all;
    std::size_t others = 0;
    for (const Cause* cause : causes) {
        std::optional<Fix> fix = mend(*cause);
        if (fix && all) {
            std::ranges::move(fix->change.keys, std::back_inserter(all->change.keys));
            ++others;
        } else if (fix) {
            all = std::move(fix);
        }
    }
    if (others > 0) {
        all->description += ", and do likewise for " + counted(others, "more base");
    }
    return all;
}

} // namespace

std::string Cause::who() const
{
    constexpr std::size_t mostNamed = 4;
    if (stores.size() > mostNamed) {
        return counted(stores.size(), "store");
    }
    std::vector<std::string> phrases;
    phrases.reserve(stores.size());
    for (const ResolvedStore* each : stores) {
        phrases.push_back(each->phrase());
    }
    return phrases.empty() ? StoreId{}.phrase() : listInWords(phrases);
}

std::string Cause::subject() const
{
    return capitalised(who());
}

std::string Cause::eachSubject() const
{
    return stores.size() > 1 ? "Each of " + who() : subject();
}

Cause& Causes::causeFor(Assignments identity, const ResolvedStore* store, int variant)
{
    const auto [found, isNew] = m_indices.try_emplace({std::move(identity), variant}, m_causes.size());
    Cause& cause = isNew ? m_causes.emplace_back(Cause{.variant = variant}) : m_causes[found->second];
    if (store && (cause.stores.empty() || cause.stores.back() != store)) {
        cause.stores.push_back(store);
    }
    return cause;
}

void Causes::add(const ResolvedStore* store, Assignments keys, int variant)
{
    std::erase(keys, nullptr);
    Cause& cause = causeFor(keys, store, variant);
    cause.keys = std::move(keys);
}

void Causes::addUnder(const Assignment* root, const ResolvedStore* store, const Assignments& keys, int variant)
{
    Cause& cause = causeFor({nullptr, root}, store, variant);
    for (const Assignment* key : keys) {
        // Only a key that several stores inherit can come twice, and it is near the front, so the search stays short.
        if (specificity(*key) == 2 || !store || std::ranges::find(cause.keys, key) == cause.keys.end()) {
            cause.keys.push_back(key);
        }
    }
}

/// Equal for causes that differ only in their base. Empty for one that must stay apart, so that a waiver for its key
/// waives no other.
std::string Causes::likenessOf(const Cause& cause) const
{
    std::string likeness = std::to_string(cause.variant);
    for (const Assignment* key : cause.keys) {
        if (key->base && std::ranges::count(m_resolution.inputs().waivers, key->key, &Waiver::key) > 0) {
            return {};
        }
        likeness.append(1, char(specificity(*key))).append(key->name);
    }
    return likeness;
}

void Causes::report(std::vector<Finding>& findings, const Describe& describe, const Mend& mend) const
{
    std::vector<std::vector<const Cause*>> groups;
    std::unordered_map<std::string, std::size_t> groupOf;
    for (const Cause& cause : m_causes) {
        std::string likeness = likenessOf(cause);
        const std::size_t index =
            likeness.empty() ? groups.size() : groupOf.try_emplace(std::move(likeness), groups.size()).first->second;
        groups.resize(std::max(groups.size(), index + 1));
        groups[index].push_back(&cause);
    }
    const auto emit = [&](const std::vector<const Cause*>& causes) {
        findings.push_back(findingOf(causes, describe(*causes.front())));
        if (mend) {
            findings.back().fix = fixOf(causes, mend);
        }
    };
    for (const std::vector<const Cause*>& group : groups) {
        if (group.size() > mostLikeFindings) {
            emit(group);
        } else {
            for (const Cause* cause : group) {
                emit({cause});
            }
        }
    }
}

std::string named(const Assignment& assignment)
{
    switch (assignment.source) {
    case Source::Environment:
        return "the variable " + assignment.key;
    case Source::Binding:
        return assignment.key + " in base_store_params";
    default:
        return assignment.key;
    }
}

std::string named(const Assignments& assignments)
{
    std::vector<std::string> names;
    names.reserve(assignments.size());
    for (const Assignment* assignment : assignments) {
        names.push_back(named(*assignment));
    }
    return listInWords(names);
}

std::string quotedValue(const Assignment& assignment)
{
    constexpr std::size_t longest = 80;
    const Value& value = assignment.value;
    return value.isSecret() || value.reveal().size() > longest ? "its value" : '"' + printable(value.reveal()) + '"';
}

std::string capitalised(std::string text)
{
    // A key keeps its spelling, even at the start of a sentence.
    if (text.starts_with("the ") || text.starts_with("base ")) {
        text.replace(0, 1, toUpper(text.substr(0, 1)));
    }
    return text;
}

std::string kindOfStore(Provider provider)
{
    const bool takesAn = provider == Provider::S3 || provider == Provider::Azure || provider == Provider::Oss;
    return fmt::format("{} {} store", takesAn ? "an" : "a",
                       provider == Provider::Local ? "local" : providerTitle(provider));
}

bool followsObjectStore(const Resolution& resolution, const ResolvedStore& store)
{
    return isMajorCloud(store.provider) && store.modelled && resolution.reader().has("object-store");
}

} // namespace tablewright
