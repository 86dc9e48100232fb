// SPDX-License-Identifier: MIT
#include "engines/object_store/ObjectStore.h"

#include <algorithm>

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

} // namespace

void ObjectStoreLibrary::chooseSpelling(const Engine& /*engine*/, Setting& setting) const
{
    chooseAmong(setting, setting.spec->ordered ? firstInOrder(setting) : "");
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
        break;
    }
}

} // namespace tablewright
