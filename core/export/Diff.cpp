// SPDX-License-Identifier: MIT
#include "export/Diff.h"

#include "catalog/Secrecy.h"
#include "rules/Check.h"

#include <algorithm>
#include <functional>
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

/// Compares store by store at the cost of each one's own keys and of the shared keys that changed.
class OptionComparer {
public:
    OptionComparer(const Resolution& before, const Resolution& after)
        : m_before(before), m_after(after), m_shared(pairUp(before.shared(), after.shared()))
    {
        std::ranges::copy_if(m_shared, std::inserter(m_sharedChanges, m_sharedChanges.end()), std::not_fn(isUnchanged));
    }

    void compare(StoreId id, std::vector<OptionChange>& changes) const
    {
        const auto optional = [](const Value* value) {
            return value != nullptr ? std::optional(*value) : std::nullopt;
        };
        for (const auto& pair : pairsOf(m_before.store(id), m_after.store(id))) {
            if (!isUnchanged(pair)) {
                changes.push_back(
                    {id, std::string(pair.first), optional(pair.second.first), optional(pair.second.second)});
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

void compareConnections(StoreId id, const Resolution& before, const Resolution& after, Difference& difference)
{
    const auto old = aspectsOf(before.store(id));
    const auto current = aspectsOf(after.store(id));
    for (std::size_t index = 0; index < old.size(); ++index) {
        if (old[index].second != current[index].second) {
            difference.connections.push_back({id, old[index].first, old[index].second, current[index].second});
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

/// A finding is the same one wherever its keys have moved to, so its file, line and wording do not count.
std::vector<Finding> findingsOnlyIn(const std::vector<Finding>& these, const std::vector<Finding>& others)
{
    const auto identity = [](const Finding& finding) {
        return std::tuple(finding.rule, finding.severity, finding.stores,
                          std::set(finding.keys.begin(), finding.keys.end()), finding.waived.has_value());
    };
    std::set<decltype(identity(Finding()))> known;
    std::ranges::transform(others, std::inserter(known, known.end()), identity);
    std::vector<Finding> only;
    std::ranges::copy_if(these, std::back_inserter(only),
                         [&](const Finding& finding) { return !finding.waived && !known.contains(identity(finding)); });
    return only;
}

} // namespace

Difference compare(const Resolution& before, const Resolution& after, Millis now)
{
    std::set<StoreId> ids;
    for (const Resolution* resolution : {&before, &after}) {
        std::ranges::transform(resolution->stores(), std::inserter(ids, ids.end()), &ResolvedStore::id);
    }
    Difference difference;
    const OptionComparer options(before, after);
    for (const StoreId id : ids) {
        options.compare(id, difference.options);
        compareConnections(id, before, after, difference);
    }
    difference.properties = compareProperties(before.inputs().properties(), after.inputs().properties());
    const std::vector<Finding> old = check(before, now);
    const std::vector<Finding> current = check(after, now);
    difference.appeared = findingsOnlyIn(current, old);
    difference.resolved = findingsOnlyIn(old, current);
    return difference;
}

} // namespace tablewright
