// SPDX-License-Identifier: MIT
#include "probe/RemoteTable.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "probe/Probe.h"
#include "resolve/EngineChoice.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>

namespace tablewright {
namespace {

/// The connection that the table gets if it has one format.
struct Approach {
    explicit Approach(Inputs inputs) : resolution(std::move(inputs)) {}

    const ResolvedStore& primary() const { return resolution.stores().front(); }
    Format format() const { return resolution.inputs().table->format; }

    Resolution resolution;
    std::shared_ptr<Store> store;
    std::optional<Unreached> refusal; ///< Where there is no store.
};

std::vector<Format> possibleFormats(const Inputs& inputs, const std::string& address)
{
    if (contains(address, "_delta_log")) {
        return {Format::Delta};
    }
    if (withoutTrailingSlashes(address).ends_with(".lance") || address.ends_with(".manifest") ||
        std::ranges::any_of(inputs.layers, &Layer::vended)) {
        return {Format::Lance};
    }
    return {Format::Lance, Format::Delta};
}

/// Never empty. The table is read from its address, whatever its location is said to be, and needs no base for that.
std::list<Approach> approachesTo(Inputs inputs, const std::string& address)
{
    const std::optional<Engine> named = inputs.engineReason.empty() ? std::optional(inputs.engine) : std::nullopt;
    inputs.location = address;
    inputs.plannedBases.clear();
    std::list<Approach> approaches;
    for (const Format format : possibleFormats(inputs, address)) {
        inputs.table = std::make_shared<const Table>(Table{.format = format});
        chooseEngine(inputs, named);
        approaches.emplace_back(inputs);
    }
    const auto isUnfit = [scheme = Uri::parse(address).scheme](const Approach& each) {
        return !each.resolution.inputs().engine.takes(each.format()) || !each.resolution.reader().acceptsScheme(scheme);
    };
    if (std::ranges::all_of(approaches, isUnfit)) {
        approaches.erase(std::next(approaches.begin()), approaches.end());
    } else {
        approaches.remove_if(isUnfit);
    }
    return approaches;
}

/// Whether `other` sends, or may by a random pick send, all that `store` does to the same place.
bool sendsNoMoreThan(const ResolvedStore& store, const ResolvedStore& other)
{
    const auto mayBePicked = [&other](const Assignment* key) {
        return key && std::ranges::any_of(other.settings, [key](const Setting& setting) {
                   return (setting.signs || setting.isUndetermined()) &&
                          std::ranges::any_of(setting.candidates,
                                              [key](const Assignment* each) { return each->key == key->key; });
               });
    };
    const Connection& ours = store.connection;
    const bool isSamePlace = ours.host == other.connection.host || mayBePicked(ours.endpointSource) ||
                             (!ours.endpoint && !other.connection.endpoint && store.provider == Provider::S3);
    return ours.credentialParts.empty() || (isSamePlace && std::ranges::all_of(ours.credentialParts, mayBePicked));
}

/// Those through which the format can safely be learnt. An engine that cannot connect at all is not the one meant.
std::vector<const Approach*> safeApproaches(const std::list<Approach>& approaches)
{
    std::vector<const Approach*> safe;
    for (const Approach& each : approaches) {
        const auto allows = [&each](const Approach& other) {
            return &other == &each || (other.refusal && other.refusal->status() != ProbeStatus::Undetermined) ||
                   sendsNoMoreThan(each.primary(), other.primary());
        };
        if (each.store && std::ranges::all_of(approaches, allows)) {
            safe.push_back(&each);
        }
    }
    return safe;
}

/// Never empty. Throws as openRemoteTable() does.
std::vector<const Approach*> connectSafely(std::list<Approach>& approaches, const std::string& address,
                                           const ConnectPolicy& policy)
{
    for (Approach& approach : approaches) {
        try {
            approach.store = connectStore(approach.primary(), policy);
        } catch (const Unreached& refusal) {
            approach.refusal = refusal;
        }
    }
    std::vector<const Approach*> safe = safeApproaches(approaches);
    if (std::ranges::all_of(approaches, [](const Approach& each) { return each.refusal.has_value(); })) {
        throw Unreached(*approaches.front().refusal);
    }
    if (safe.empty()) {
        throw Error(
            {redact(address)},
            fmt::format("{} and {} would connect with different credentials or to different hosts, and the table's "
                        "format is not known yet; name the engine (--engine)",
                        approaches.front().resolution.reader().name(), approaches.back().resolution.reader().name()));
    }
    return safe;
}

} // namespace

std::shared_ptr<Store> connectRoot(const Inputs& inputs, const std::string& address, const ConnectPolicy& policy)
{
    std::list<Approach> approaches = approachesTo(inputs, address);
    return connectSafely(approaches, address, policy).front()->store;
}

std::vector<Contact> contactsToRead(const Inputs& inputs, const std::string& address)
{
    std::vector<Contact> contacts;
    for (const Approach& approach : approachesTo(inputs, address)) {
        for (Contact& contact : plannedContacts(approach.resolution, {StoreId{}})) {
            const auto isSame = [&contact](const Contact& other) {
                return other.host == contact.host && other.role == contact.role && other.secrets == contact.secrets;
            };
            if (std::ranges::none_of(contacts, isSame)) {
                contacts.push_back(std::move(contact));
            }
        }
    }
    return contacts;
}

std::shared_ptr<const TableSource> openRemoteTable(const Inputs& inputs, const std::string& address,
                                                   const Revision& revision, const ConnectPolicy& policy,
                                                   Progress& progress)
{
    std::list<Approach> approaches = approachesTo(inputs, address);
    const std::vector<const Approach*> safe = connectSafely(approaches, address, policy);
    // Two that are both safe can differ only in the region that they assume.
    const bool regionsDiffer = safe.front()->primary().connection.region != safe.back()->primary().connection.region;
    const Approach* used = safe.front();
    std::shared_ptr<const TableSource> source;
    try {
        source = openTable(used->store, revision, progress);
    } catch (const Unreached&) {
        if (!regionsDiffer) {
            throw;
        }
        used = safe.back();
        source = openTable(used->store, revision, progress);
    }
    const auto own = std::ranges::find(approaches, source->table()->format, &Approach::format);
    if (own == approaches.end() || &*own == used) {
        return source;
    }
    if (own->refusal && own->refusal->cause() == "needs-ambient") {
        return source; // The job would use its host's identity, which is not ours to try; the findings say so.
    }
    if (own->refusal) {
        throw Unreached(*own->refusal);
    }
    return regionsDiffer || safe.size() == 1 ? openTable(own->store, revision, progress) : source;
}

} // namespace tablewright
