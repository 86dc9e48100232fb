// SPDX-License-Identifier: MIT
#include "export/Diff.h"

#include "catalog/Secrecy.h"
#include "rules/Check.h"
#include "tables/History.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace tablewright {
namespace {

/// By name: what a store had and what it has.
using ValuePairs = std::map<std::string_view, std::pair<const Value*, const Value*>>;

ValuePairs pairUp(const Assignments& before, const Assignments& after)
{
    ValuePairs pairs;
    for (const Assignment* assignment : before) {
        pairs[assignment->name].first = &assignment->value;
    }
    for (const Assignment* assignment : after) {
        pairs[assignment->name].second = &assignment->value;
    }
    return pairs;
}

bool isUnchanged(const ValuePairs::value_type& pair)
{
    const auto& [before, after] = pair.second;
    return before != nullptr && after != nullptr && *before == *after;
}

const ResolvedStore* storeOrNull(const Resolution& resolution, std::optional<StoreId> id)
{
    return id ? resolution.store(*id) : nullptr;
}

std::vector<StorePair> pairStores(const Resolution& before, const Resolution& after, Pairing pairing)
{
    std::set<StoreId> unpaired;
    std::map<std::string, StoreId> byName;
    for (const ResolvedStore& store : after.stores()) {
        unpaired.insert(store.id);
        if (store.name && pairing == Pairing::ByName) {
            byName.emplace(*store.name, store.id);
        }
    }
    std::vector<StorePair> pairs;
    for (const ResolvedStore& store : before.stores()) {
        const auto namesake = store.name ? byName.find(*store.name) : byName.end();
        const bool paired = namesake != byName.end() && unpaired.erase(namesake->second) > 0;
        pairs.push_back({store.id, paired ? std::optional(namesake->second) : std::nullopt});
    }
    for (StorePair& pair : pairs) {
        if (!pair.after && unpaired.erase(*pair.before) > 0) {
            pair.after = pair.before;
        }
    }
    for (const StoreId id : unpaired) {
        pairs.push_back({std::nullopt, id});
    }
    std::ranges::stable_sort(pairs, {}, &StorePair::id);
    return pairs;
}

/// Compares store by store at the cost of each one's own keys and of the shared keys that changed.
class OptionComparer {
public:
    OptionComparer(const Resolution& before, const Resolution& after)
        : m_before(before), m_after(after), m_shared(pairUp(before.shared(), after.shared()))
    {
        std::ranges::copy_if(m_shared, std::inserter(m_sharedChanges, m_sharedChanges.end()), std::not_fn(isUnchanged));
    }

    void compare(const StorePair& stores, std::vector<OptionChange>& changes) const
    {
        const auto optional = [](const Value* value) {
            return value != nullptr ? std::optional(*value) : std::nullopt;
        };
        for (const auto& pair : pairsOf(storeOrNull(m_before, stores.before), storeOrNull(m_after, stores.after))) {
            if (!isUnchanged(pair)) {
                changes.push_back({stores.id(), std::string(pair.first), optional(pair.second.first),
                                   optional(pair.second.second), stores});
            }
        }
    }

private:
    ValuePairs pairsOf(const ResolvedStore* before, const ResolvedStore* after) const
    {
        if (before == nullptr || after == nullptr || before->bound || after->bound) {
            return pairUp(before != nullptr ? m_before.overlay(*before) : Assignments(),
                          after != nullptr ? m_after.overlay(*after) : Assignments());
        }
        ValuePairs pairs = pairUp(m_before.own(*before), m_after.own(*after));
        for (auto& [name, values] : pairs) {
            if (const auto shared = m_shared.find(name); shared != m_shared.end()) {
                values.first = values.first != nullptr ? values.first : shared->second.first;
                values.second = values.second != nullptr ? values.second : shared->second.second;
            }
        }
        pairs.insert(m_sharedChanges.begin(), m_sharedChanges.end());
        return pairs;
    }

    const Resolution& m_before;
    const Resolution& m_after;
    ValuePairs m_shared;
    ValuePairs m_sharedChanges;
};

std::vector<std::pair<std::string, Value>> aspectsOf(const ResolvedStore* store)
{
    static const Connection none;
    const Connection& connection = store != nullptr ? store->connection : none;
    const auto races = [&](std::string_view ending) {
        return std::ranges::any_of(connection.undetermined,
                                   [&](const std::string& name) { return name.ends_with(ending); });
    };
    const auto absent = [&](bool undetermined, const char* otherwise) {
        return Value::plain(store == nullptr ? "none" : undetermined ? "undetermined" : otherwise);
    };
    const auto& credential = connection.credential;
    const auto& identity = connection.identity;
    return {
        {"endpoint", connection.endpoint.value_or(absent(connection.endpointRaces, "the provider's own"))},
        {"region", connection.region ? classifyValue("region", *connection.region) : absent(races("region"), "none")},
        {"credential", credential && !connection.credentialRaces
                           ? Value::plain(std::string(credentialTitle(*credential)))
                           : absent(connection.credentialRaces, "none")},
        {"identity", identity ? classifyValue("account_name", *identity)
                              : absent(connection.credentialRaces || races("account_name"), "none")},
    };
}

void compareConnections(const StorePair& stores, const Resolution& before, const Resolution& after,
                        Difference& difference)
{
    const auto old = aspectsOf(storeOrNull(before, stores.before));
    const auto current = aspectsOf(storeOrNull(after, stores.after));
    for (std::size_t index = 0; index < old.size(); ++index) {
        if (old[index].second != current[index].second) {
            difference.connections.push_back(
                {stores.id(), old[index].first, old[index].second, current[index].second, stores});
        }
    }
}

std::vector<PropertyChange> compareProperties(const Properties& before, const Properties& after)
{
    std::map<std::string_view, PropertyChange> all;
    for (const auto& [key, value] : before) {
        all[key] = {key, value, std::nullopt};
    }
    for (const auto& [key, value] : after) {
        all[key] = {key, all[key].before, value};
    }
    std::vector<PropertyChange> changes;
    for (const auto& [key, change] : all) {
        if (change.before != change.after) {
            changes.push_back(change);
        }
    }
    return changes;
}

/// One side's findings. A finding is the same one wherever its keys have moved to, so its file, line and wording do not
/// count, and its stores and its keys' scopes are known by their pairs.
class SideFindings {
public:
    SideFindings(std::vector<Finding> findings, const std::vector<StorePair>& pairs,
                 std::optional<StoreId> StorePair::*side)
        : m_findings(std::move(findings))
    {
        for (const StorePair& pair : pairs) {
            if (pair.*side) {
                m_ids.emplace(*(pair.*side), pair.id());
            }
        }
    }

    std::vector<Finding> notIn(const SideFindings& other) const
    {
        std::set<Identity> known;
        for (const Finding& finding : other.m_findings) {
            known.insert(other.identityOf(finding));
        }
        std::vector<Finding> only;
        std::ranges::copy_if(m_findings, std::back_inserter(only), [&](const Finding& finding) {
            return !finding.waived && !known.contains(identityOf(finding));
        });
        return only;
    }

private:
    using Identity = std::tuple<std::string, Severity, std::set<StoreId>, std::set<std::string>, bool>;

    StoreId pairedId(StoreId id) const { return m_ids.contains(id) ? m_ids.at(id) : id; }

    Identity identityOf(const Finding& finding) const
    {
        std::set<StoreId> stores;
        for (const StoreId id : finding.stores) {
            stores.insert(pairedId(id));
        }
        std::set<std::string> keys;
        for (const std::string& key : finding.keys) {
            const ScopedKey scoped = splitScope(key);
            keys.insert(scopedKey(pairedId({scoped.base}).base, scoped.name));
        }
        return {finding.rule, finding.severity, std::move(stores), std::move(keys), finding.waived.has_value()};
    }

    std::vector<Finding> m_findings;
    std::map<StoreId, StoreId> m_ids;
};

/// A problem whose keys were only renamed is neither new nor fixed.
std::vector<Finding> withoutNamesakes(std::vector<Finding> findings, const std::vector<Finding>& others)
{
    const auto nameOf = [](const Finding& each) {
        return std::tuple(each.rule, each.severity, each.title, each.stores);
    };
    std::map<decltype(nameOf(Finding())), int> unmatched;
    for (const Finding& other : others) {
        ++unmatched[nameOf(other)];
    }
    std::erase_if(findings, [&](const Finding& finding) { return unmatched[nameOf(finding)]-- > 0; });
    return findings;
}

std::vector<PropertyChange> compareStructure(const std::vector<StorePair>& pairs, const Resolution& before,
                                             const Resolution& after)
{
    std::vector<PropertyChange> changes;
    const std::string protocol = protocolInWords(*before.inputs().table);
    if (std::string other = protocolInWords(*after.inputs().table); other != protocol) {
        changes.push_back({"protocol", protocol, std::move(other)});
    }
    const auto pathOf = [](const ResolvedStore* store) {
        return store != nullptr ? std::optional(redact(store->uri)) : std::nullopt;
    };
    for (const StorePair& pair : pairs) {
        if (!pair.before || !pair.after) {
            changes.push_back({describePair(pair, before, after), pathOf(storeOrNull(before, pair.before)),
                               pathOf(storeOrNull(after, pair.after))});
        }
    }
    return changes;
}

} // namespace

std::string describePair(const StorePair& pair, const Resolution& before, const Resolution& after)
{
    const std::optional<std::string>& name = (pair.before ? before : after).store(pair.id())->name;
    const bool renumbered = pair.before && pair.after && pair.before != pair.after;
    return pair.id().phrase() + (name ? " (" + *name + ')' : "") +
           (renumbered ? " against " + pair.after->phrase() : "");
}

Difference compare(const Resolution& before, const Resolution& after, Millis now, Pairing pairing)
{
    Difference difference{.stores = pairStores(before, after, pairing)};
    const OptionComparer options(before, after);
    for (const StorePair& stores : difference.stores) {
        options.compare(stores, difference.options);
        compareConnections(stores, before, after, difference);
    }
    difference.properties = compareProperties(before.inputs().properties(), after.inputs().properties());
    if (pairing == Pairing::ByName) {
        difference.structure = compareStructure(difference.stores, before, after);
    }
    const SideFindings old(check(before, now), difference.stores, &StorePair::before);
    const SideFindings current(check(after, now), difference.stores, &StorePair::after);
    const std::vector<Finding> onlyAfter = current.notIn(old);
    const std::vector<Finding> onlyBefore = old.notIn(current);
    difference.appeared = withoutNamesakes(onlyAfter, onlyBefore);
    difference.resolved = withoutNamesakes(onlyBefore, onlyAfter);
    return difference;
}

} // namespace tablewright
