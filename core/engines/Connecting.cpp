// SPDX-License-Identifier: MIT
#include "engines/Connecting.h"

#include "catalog/Secrecy.h"
#include "catalog/Values.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

std::string_view firstVendedSpelling(const Setting& setting)
{
    for (const std::string& name : setting.spec->vendedOrder) {
        if (std::ranges::any_of(setting.candidates, [&name](const Assignment* candidate) {
                return candidate->source != Source::Environment && candidate->name == name;
            })) {
            return name;
        }
    }
    return {};
}

} // namespace

void chooseAmong(Setting& setting, std::string_view name)
{
    const Assignment* chosen = nullptr;
    for (const Assignment* candidate : setting.candidates) {
        if (!name.empty() && candidate->name != name) {
            continue;
        }
        if (chosen && !meanTheSame(*setting.spec, chosen->value.reveal(), candidate->value.reveal())) {
            setting.state = Setting::State::Undetermined;
            setting.chosen = nullptr;
            setting.reason = "It is set twice under different names, and one is picked at random.";
            return;
        }
        if (!chosen || specificity(*candidate) > specificity(*chosen)) {
            chosen = candidate;
        }
    }
    setting.state = Setting::State::InForce;
    setting.chosen = chosen;
    setting.reason.clear();
}

void setAside(Setting& setting, std::string reason, const Assignment* winner)
{
    setting.state = Setting::State::Outranked;
    setting.chosen = &setting.closest();
    setting.reason = std::move(reason);
    setting.outrankedBy = winner;
}

Connecting::Connecting(ResolvedStore& target, const Engine& reader, const Assignments& flatMap,
                       const Environment& variables)
    : store(target), connection(target.connection), engine(reader), keys(flatMap), environment(variables),
      uri(Uri::parse(target.uri))
{
}

Setting* Connecting::find(std::string_view name) const
{
    const Setting* setting = store.setting(name);
    return setting ? &store.settings[std::size_t(setting - store.settings.data())] : nullptr;
}

bool Connecting::hasAll(const Names& names) const
{
    return std::ranges::all_of(names, [this](std::string_view name) { return has(name); });
}

bool Connecting::isUndetermined(std::string_view name) const
{
    const Setting* setting = find(name);
    return setting && setting->isUndetermined();
}

bool Connecting::leavesCredentialOpen(std::string_view name) const
{
    const bool open = isUndetermined(name);
    connection.credentialRaces = connection.credentialRaces || open;
    return open;
}

std::optional<std::string> Connecting::plainText(std::string_view name) const
{
    const Assignment* chosen = store.inForce(name);
    return chosen && !chosen->value.isSecret() ? std::optional(chosen->value.reveal()) : std::nullopt;
}

void Connecting::setAside(std::string_view name, std::string reason, const Assignment* winner) const
{
    if (Setting* setting = find(name)) {
        tablewright::setAside(*setting, std::move(reason), winner);
    }
}

bool Connecting::useEndpoint(std::string_view name) const
{
    const Setting* setting = find(name);
    if (setting && setting->chosen) {
        setEndpoint(setting->chosen->value.reveal(), setting->chosen);
    }
    connection.endpointRaces = setting && setting->isUndetermined();
    return setting != nullptr;
}

void Connecting::setEndpoint(const std::string& url, const Assignment* source) const
{
    const bool trimsSlashes = engine.has("trims-endpoint");
    const std::string text(trimsSlashes ? withoutTrailingSlashes(url) : url);
    const bool isKnownPlain = source != nullptr && !source->value.isSecret() && source->value.reveal() == text;
    connection.endpoint = isKnownPlain ? Value::plain(text) : classifyValue("endpoint", text);
    connection.endpointSource = source;
    connection.host = hostOf(*connection.endpoint);
}

void Connecting::signWith(Credential credential, const Names& parts) const
{
    connection.credential = credential;
    for (const std::string_view name : parts) {
        if (Setting* setting = find(name)) {
            setting->signs = true;
            if (setting->chosen) {
                connection.credentialParts.push_back(setting->chosen);
            } else {
                connection.credentialRaces = true;
            }
        }
    }
}

void Connecting::spareTheRest(const Names& names, const Assignment* winner) const
{
    for (const std::string_view name : names) {
        if (Setting* setting = find(name); setting && !setting->signs) {
            setting->spare = true;
            tablewright::setAside(*setting,
                                  winner ? fmt::format("{} decides how requests are signed.", winner->key)
                                         : "The rest of this credential is missing.",
                                  winner);
        }
    }
}

bool Connecting::skipsSignature(std::string_view flag, const Names& credentialNames) const
{
    if (store.isOn(flag)) {
        signWith(Credential::Anonymous, {});
        spareTheRest(credentialNames, store.inForce(flag));
        return true;
    }
    return leavesCredentialOpen(flag);
}

bool Connecting::isVended() const
{
    return store.modelled && engine.has("vended-order") &&
           std::ranges::any_of(store.settings, [](const Setting& setting) {
               return !setting.spec->vendedOrder.empty() &&
                      std::ranges::any_of(setting.candidates, &Assignment::vended);
           });
}

bool Connecting::hasVended(std::string_view name) const
{
    const Setting* setting = find(name);
    return setting && !firstVendedSpelling(*setting).empty();
}

void Connecting::chooseVended(std::string_view name) const
{
    Setting& setting = *find(name);
    chooseAmong(setting, firstVendedSpelling(setting));
    connection.vended = true;
}

std::string amazonHost(const std::optional<std::string>& region)
{
    if (!region) {
        return "s3.amazonaws.com";
    }
    return "s3." + *region + ".amazonaws.com";
}

} // namespace tablewright
