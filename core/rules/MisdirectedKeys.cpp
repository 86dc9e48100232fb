// SPDX-License-Identifier: MIT
#include "rules/MisdirectedKeys.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace tablewright {
namespace {

/// Names that two providers read, each as an address or a credential of its own.
bool isBareName(std::string_view name)
{
    constexpr std::array<std::string_view, 4> names{"endpoint", "token", "bearer_token", "access_key_id"};
    return std::ranges::any_of(names, [name](std::string_view bare) { return equalsIgnoringCase(name, bare); });
}

bool carriesSecret(const Setting& setting)
{
    const Value& value = setting.chosen->value;
    return (setting.spec->isFamily() ? soundsSecret(setting.name) : setting.spec->secret) &&
           (value.isSecret() || isPlaceholder(value.reveal()));
}

bool isTiedToAccount(const Setting& setting)
{
    return setting.name == "azure_storage_account_key" || setting.name == "azure_storage_sas_key";
}

bool hasOwnEndpoint(const ResolvedStore& store)
{
    return store.connection.endpointSource && specificity(*store.connection.endpointSource) == 2;
}

/// Where an inherited key belongs, judged by the stores that use it and by what stands beside it.
struct Home {
    const ResolvedStore* first = nullptr;
    const ResolvedStore* onInheritedEndpoint = nullptr;
    std::string account;
    std::string service;
    std::string host;
};

const Assignment* firstSpelling(const Resolution& resolution, const ResolvedStore& store, std::string_view name,
                                Source source)
{
    const KeySpec* spec = findKey(resolution.reader(), store.provider, name);
    const Assignments keys = spec ? resolution.spellingsOf(store, *spec, source) : Assignments{};
    // Wherever spellings have an order, the canonical one comes first.
    const auto canonical = std::ranges::find(keys, name, &Assignment::name);
    const Assignment* key = canonical != keys.end() ? *canonical : keys.empty() ? nullptr : keys.front();
    return key && !key->value.isSecret() ? key : nullptr;
}

std::string accountBeside(const Resolution& resolution, const ResolvedStore& first, const Assignment& key)
{
    constexpr std::string_view name = "azure_storage_account_name";
    const Assignment* variable = firstSpelling(resolution, first, name, Source::Environment);
    const Assignment* shared = firstSpelling(resolution, first, name, Source::Shared);
    if (variable && key.source == Source::Environment) {
        return variable->value.reveal();
    }
    if (first.id.isPrimary() || (!shared && !variable)) {
        return first.connection.identity.value_or("");
    }
    return (shared ? shared : variable)->value.reveal();
}

std::string serviceOfHost(const std::string& host, const ResolvedStore& store)
{
    for (const std::string_view cloud : {".amazonaws.com", ".windows.net", ".microsoft.com", ".googleapis.com"}) {
        if (host.ends_with(cloud)) {
            return std::string(providerTitle(store.provider));
        }
    }
    const std::string bucket = Uri::parse(store.uri).host + '.';
    const bool namesBucket = host.starts_with(bucket) && store.isOn("aws_virtual_hosted_style_request");
    return namesBucket ? host.substr(bucket.size()) : host;
}

void settleHome(const Resolution& resolution, const Assignment& key, Home& home)
{
    const ResolvedStore& example = home.onInheritedEndpoint ? *home.onInheritedEndpoint : *home.first;
    home.host = example.connection.host;
    if (!home.onInheritedEndpoint) {
        for (const std::string_view name : {"aws_endpoint", "azure_storage_endpoint", "google_base_url"}) {
            if (const Assignment* endpoint = firstSpelling(resolution, example, name, Source::Shared)) {
                home.host = hostOf(endpoint->value);
            }
        }
    }
    home.service = serviceOfHost(home.host, example);
    home.account = accountBeside(resolution, *home.first, key);
}

std::optional<MisdirectedKey> judge(const ResolvedStore& store, const Setting& setting, const Home& home)
{
    const auto misplaced = [&](MisdirectedKey::Kind kind, std::string meantFor) {
        return MisdirectedKey{kind, &store, &setting, home.first, std::move(meantFor)};
    };
    if (isBareName(setting.chosen->name) && store.provider != home.first->provider) {
        return misplaced(MisdirectedKey::Kind::OtherProvider, std::string(providerTitle(home.first->provider)));
    }
    if (!carriesSecret(setting)) {
        return std::nullopt;
    }
    const std::optional<std::string>& account = store.connection.identity;
    if (isTiedToAccount(setting) && account && !home.account.empty() && !equalsIgnoringCase(*account, home.account)) {
        return misplaced(MisdirectedKey::Kind::OtherAccount, "the account " + home.account);
    }
    if (!store.connection.host.empty() && !home.service.empty() && serviceOf(store) != home.service) {
        return misplaced(MisdirectedKey::Kind::OtherHost, home.host);
    }
    return std::nullopt;
}

} // namespace

std::string serviceOf(const ResolvedStore& store)
{
    return serviceOfHost(store.connection.host, store);
}

std::vector<MisdirectedKey> findMisdirectedKeys(const Resolution& resolution)
{
    std::vector<std::pair<const ResolvedStore*, const Setting*>> uses;
    std::unordered_map<const Assignment*, Home> homes;
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            if (store.provider == Provider::Local || !store.modelled || !setting.isInForce() ||
                specificity(*setting.chosen) == 2 || setting.chosen->value.empty() ||
                (!isBareName(setting.chosen->name) && !carriesSecret(setting))) {
                continue;
            }
            uses.emplace_back(&store, &setting);
            Home& home = homes.try_emplace(setting.chosen, Home{.first = &store}).first->second;
            if (!home.onInheritedEndpoint && !hasOwnEndpoint(store) && store.provider == home.first->provider) {
                home.onInheritedEndpoint = &store;
            }
        }
    }
    for (auto& [key, home] : homes) {
        settleHome(resolution, *key, home);
    }
    std::vector<MisdirectedKey> misdirected;
    for (const auto& [store, setting] : uses) {
        if (std::optional<MisdirectedKey> misplaced = judge(*store, *setting, homes.at(setting->chosen))) {
            misdirected.push_back(std::move(*misplaced));
        }
    }
    return misdirected;
}

const MisdirectedKey* misdirectionOf(const std::vector<MisdirectedKey>& misdirected, const ResolvedStore& store,
                                     const Assignment& key)
{
    auto misplaced = std::ranges::lower_bound(misdirected, &store, {}, &MisdirectedKey::store);
    for (; misplaced != misdirected.end() && misplaced->store == &store; ++misplaced) {
        if (misplaced->setting->chosen == &key) {
            return &*misplaced;
        }
    }
    return nullptr;
}

} // namespace tablewright
