// SPDX-License-Identifier: MIT
#include "rules/SecretReach.h"

#include "common/Uri.h"
#include "rules/MisdirectedKeys.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

namespace tablewright {
namespace {

/// Keys that never leave the job: the host gets a signature or a short-lived token made with them.
bool onlySigns(const KeySpec& spec)
{
    return spec.role.ends_with("secret_access_key") || spec.role == "cos_secret_key" ||
           spec.role == "azure_storage_account_key" || spec.role == "google_service_account_key";
}

/// One host, or each that a race may pick.
std::vector<std::string> hostsOfSetting(const Setting* setting, std::string fallback)
{
    if (!setting || setting->state == Setting::State::Outranked) {
        return {std::move(fallback)};
    }
    std::vector<std::string> hosts;
    for (const Assignment* candidate : setting->chosen ? Assignments{setting->chosen} : setting->candidates) {
        hosts.push_back(hostOf(candidate->value));
    }
    return hosts;
}

std::vector<std::string> storageHosts(const ResolvedStore& store)
{
    for (const Setting& setting : store.settings) {
        const bool isEndpoint = setting.name.ends_with("_endpoint") || setting.name == "aws_endpoint_url_s3" ||
                                setting.name == "google_base_url";
        if (store.connection.endpointRaces && isEndpoint && setting.isUndetermined()) {
            return hostsOfSetting(&setting, {});
        }
    }
    return {store.connection.host};
}

class ReachBuilder {
public:
    explicit ReachBuilder(const Resolution& resolution) : m_strays(findMisdirectedKeys(resolution))
    {
        for (const Assignment* key : resolution.flatMap()) {
            hold(*key);
        }
        for (const ResolvedStore& store : resolution.stores()) {
            for (const Assignment* key : store.bound ? resolution.own(store) : Assignments{}) {
                hold(*key);
            }
            for (const Assignment* variable : resolution.environment(store)) {
                hold(*variable);
            }
            for (const Setting& setting : store.settings) {
                if (store.provider != Provider::Local && setting.state != Setting::State::Outranked) {
                    follow(store, setting);
                }
            }
        }
    }

    std::vector<SecretReach> take() { return std::move(m_reaches); }

private:
    void hold(const Assignment& key)
    {
        if (!key.value.isSecret() || m_reachOfKey.contains(&key)) {
            return;
        }
        const auto [found, isNew] = m_reachOfText.try_emplace(key.value.reveal(), m_reaches.size());
        if (isNew) {
            m_reaches.push_back({.secret = key.value});
        }
        m_reaches[found->second].assignments.push_back(&key);
        m_reachOfKey.emplace(&key, found->second);
    }

    void follow(const ResolvedStore& store, const Setting& setting)
    {
        for (const Assignment* key : setting.chosen ? Assignments{setting.chosen} : setting.candidates) {
            if (!key->value.isSecret()) {
                continue;
            }
            const std::string& role = setting.spec->role;
            if (role == "proxy_url") {
                send(store, setting, *key, {hostOf(key->value)}, "sent to the proxy");
            } else if (role == "azure_storage_client_secret") {
                send(store, setting, *key,
                     hostsOfSetting(store.setting("azure_storage_authority_host"), "login.microsoftonline.com"),
                     "sent to sign in");
            } else if (role == "azure_fabric_session_token") {
                send(store, setting, *key, hostsOfSetting(store.setting("azure_fabric_token_service_url"), {}),
                     "sent to sign in");
            } else if (onlySigns(*setting.spec)) {
                send(store, setting, *key, storageHosts(store), "signs requests");
            } else if (setting.spec->type != ValueType::Path) {
                const bool inUrl = role == "azure_storage_sas_key" || setting.spec->type == ValueType::Url;
                send(store, setting, *key, storageHosts(store), inUrl ? "sent in the URL" : "sent as a header");
                exposeToProxy(store, setting, *key);
            }
        }
    }

    void exposeToProxy(const ResolvedStore& store, const Setting& setting, const Assignment& key)
    {
        const std::optional<Value>& endpoint = store.connection.endpoint;
        if (const Setting* proxy = store.setting("proxy_url");
            proxy && endpoint && Uri::parse(endpoint->reveal()).scheme == "http") {
            send(store, setting, key, hostsOfSetting(proxy, {}), "passes the proxy unencrypted");
        }
    }

    void send(const ResolvedStore& store, const Setting& setting, const Assignment& key,
              const std::vector<std::string>& hosts, std::string_view how)
    {
        const std::size_t reach = m_reachOfKey.at(&key);
        std::vector<Destination>& destinations = m_reaches[reach].destinations;
        const bool unintended = misdirectionOf(m_strays, store, key) != nullptr;
        const bool certain =
            setting.chosen && hosts.size() == 1 && (!setting.spec->secret || store.connection.credential);
        for (const std::string& host : hosts) {
            const auto [found, isNew] =
                m_destinations.try_emplace({reach, host, how, unintended, certain}, destinations.size());
            if (isNew) {
                destinations.push_back(
                    {host.empty() ? "an unknown host" : host, {}, std::string(how), unintended, certain});
            }
            std::vector<StoreId>& stores = destinations[found->second].stores;
            if (stores.empty() || stores.back() != store.id) {
                stores.push_back(store.id);
            }
        }
    }

    std::vector<MisdirectedKey> m_strays;
    std::vector<SecretReach> m_reaches;
    std::unordered_map<std::string_view, std::size_t> m_reachOfText;
    std::unordered_map<const Assignment*, std::size_t> m_reachOfKey;
    std::map<std::tuple<std::size_t, std::string, std::string_view, bool, bool>, std::size_t> m_destinations;
};

} // namespace

std::vector<SecretReach> secretReach(const Resolution& resolution)
{
    return ReachBuilder(resolution).take();
}

std::vector<MisdirectedSecret> misdirectedSecrets(const Resolution& resolution)
{
    std::vector<MisdirectedSecret> secrets;
    for (MisdirectedKey& misplaced : findMisdirectedKeys(resolution)) {
        if (misplaced.setting->chosen->value.isSecret()) {
            secrets.push_back({misplaced.store->id, misplaced.setting->chosen, std::move(misplaced.meantFor)});
        } else if (misplaced.kind == MisdirectedKey::Kind::OtherProvider &&
                   misplaced.setting->spec->type == ValueType::Url) {
            // The endpoint has strayed, and takes the store's own credential to the other provider's server.
            for (const Assignment* part : misplaced.store->connection.credentialParts) {
                if (part->value.isSecret()) {
                    secrets.push_back(
                        {misplaced.store->id, part, std::string(providerTitle(misplaced.store->provider))});
                }
            }
        }
    }
    return secrets;
}

} // namespace tablewright
