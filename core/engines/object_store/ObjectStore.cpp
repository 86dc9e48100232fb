// SPDX-License-Identifier: MIT
#include "engines/object_store/ObjectStore.h"
#include "common/Text.h"

#include <algorithm>
#include <tuple>

namespace tablewright {
namespace {

/// Where the library has a fixed order among spellings, the one that it finds first.
std::string_view firstInOrder(const Setting& setting)
{
    const auto isGiven = [&setting](std::string_view name) {
        return std::ranges::find(setting.candidates, name, &Assignment::name) != setting.candidates.end();
    };
    if (isGiven(setting.spec->name)) {
        return setting.spec->name;
    }
    const auto alias = std::ranges::find_if(setting.spec->aliases, isGiven);
    return alias != setting.spec->aliases.end() ? std::string_view(*alias) : setting.closest().name;
}

/// The canonical name, then that name in another letter case, then the aliases by their bytes. A variable joins under
/// the canonical name, and several of them still race.
std::string_view firstByRank(const Setting& setting)
{
    const auto rank = [&setting](const Assignment* key) {
        const bool isVariable = key->source == Source::Environment;
        const std::string_view name = isVariable ? setting.spec->name : key->name;
        return std::tuple(!equalsIgnoringCase(name, setting.spec->name), name != setting.spec->name, name);
    };
    const bool allVariables = specificity(setting.closest()) == 0;
    return allVariables ? "" : std::ranges::min(setting.candidates, {}, rank)->name;
}

} // namespace

void ObjectStoreLibrary::chooseSpelling(const Engine& engine, Setting& setting) const
{
    const KeySpec& spec = *setting.spec;
    const bool isRanked = (spec.provider || spec.client) && !engine.has("picks-spellings-at-random");
    chooseAmong(setting, spec.ordered ? firstInOrder(setting) : isRanked ? firstByRank(setting) : "");
}

bool ObjectStoreLibrary::readsVariable(Provider /*provider*/, const Assignment& /*variable*/, const KeySpec& spec) const
{
    // object_store's own keys double as variable names; the keys that an engine adds list their variables instead.
    return !spec.exactCase && (spec.provider || spec.client);
}

bool ObjectStoreLibrary::models(const ResolvedStore& store) const
{
    return isMajorCloud(store.provider);
}

void ObjectStoreLibrary::connect(const Connecting& connecting) const
{
    switch (connecting.store.provider) {
    case Provider::S3:
        connectS3(connecting);
        break;
    case Provider::Azure:
        connectAzure(connecting);
        break;
    case Provider::Gcs:
        connectGcs(connecting);
        break;
    default:
        Library::connect(connecting);
        return;
    }
    Connection& connection = connecting.connection;
    connection.refusal = refusalOfUri(connecting.engine, connecting.store);
    if (!connection.refusal.empty()) {
        connection.host.clear();
        connection.endpoint.reset();
    }
}

} // namespace tablewright
