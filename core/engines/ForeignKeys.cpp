// SPDX-License-Identifier: MIT
#include "engines/ForeignKeys.h"

#include "catalog/Values.h"
#include "common/Files.h"
#include "common/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace tablewright {
namespace {

struct ForeignCatalog {
    struct Row {
        ForeignKey key;
        std::vector<std::string> targets; ///< By object_store's canonical names; the first that applies counts.
    };
    struct Prefix {
        std::string text;
        std::string dialect;
    };

    std::unordered_map<std::string, Row> rows;
    std::vector<Prefix> wrappers; ///< What follows is a key in its own right.
    std::vector<Prefix> families;

    ForeignCatalog()
    {
        const auto document = nlohmann::json::parse(readFile(":/catalog/foreign-keys.json", 1U << 20U));
        for (const auto& entry : document["keys"]) {
            const Row row{{.dialect = entry["from"],
                           .conversion = entry.value("value", ""),
                           .advice = entry.value("advice", ""),
                           .informs = entry.value("informs", false)},
                          entry.value("to", std::vector<std::string>{})};
            for (const auto& name : entry["names"]) {
                rows.emplace(name, row);
            }
        }
        for (const auto& entry : document["wrappers"]) {
            wrappers.push_back({entry["prefix"], entry["from"]});
        }
        for (const auto& entry : document["families"]) {
            families.push_back({entry["prefix"], entry["from"]});
        }
    }
};

const ForeignCatalog::Prefix* prefixOf(const std::vector<ForeignCatalog::Prefix>& prefixes, std::string_view name)
{
    const auto found = std::ranges::find_if(prefixes, [name](const auto& each) { return name.starts_with(each.text); });
    return found == prefixes.end() ? nullptr : &*found;
}

std::optional<KeyTarget> targetWithRole(const Engine& engine, const std::vector<Provider>& providers,
                                        std::string_view role)
{
    for (const Provider provider : providers) {
        for (const KeySpec* spec : keysOf(engine, provider)) {
            if (spec->role == role) {
                return KeyTarget{spec, provider, spec->name};
            }
        }
    }
    return std::nullopt;
}

std::optional<KeyTarget> targetSpelled(const Engine& engine, const std::vector<Provider>& providers,
                                       std::string_view name)
{
    for (const Provider provider : providers) {
        if (const KeySpec* spec = findKey(engine, provider, name); spec && !spec->isFamily()) {
            return KeyTarget{spec, provider, spec->name};
        }
    }
    return std::nullopt;
}

/// Takes the bucket out of fs.s3a.bucket.NAME.*, or the account's host off the end of fs.azure.*, and returns it.
std::string takeHadoopQualifier(std::string& name)
{
    constexpr std::string_view bucketPrefix = "fs.s3a.bucket.";
    std::string qualifier;
    if (const std::size_t end = name.find('.', bucketPrefix.size());
        name.starts_with(bucketPrefix) && end != std::string::npos) {
        qualifier = name.substr(bucketPrefix.size(), end - bucketPrefix.size());
        name = "fs.s3a" + name.substr(end);
    }
    for (const std::string_view domain : {".dfs.core.windows.net", ".blob.core.windows.net"}) {
        if (name.starts_with("fs.azure.") && name.ends_with(domain)) {
            const std::size_t dot = name.rfind('.', name.size() - domain.size() - 1);
            qualifier = name.substr(dot + 1);
            name.resize(dot);
        }
    }
    return qualifier;
}

std::optional<ForeignKey> keyOfAnotherEngine(const Engine& engine, const std::vector<Provider>& providers,
                                             std::string_view name)
{
    for (const Engine& other : {usualEngine(Format::Lance), usualEngine(Format::Delta)}) {
        for (const Provider provider : providers) {
            if (const KeySpec* spec = findKey(other, provider, name)) {
                return ForeignKey{.dialect = (other.id() == engine.id() ? "a newer " : "") + std::string(other.name()),
                                  .target = targetWithRole(engine, providers, spec->role)};
            }
        }
    }
    return std::nullopt;
}

std::optional<std::string> withTimeUnit(std::string_view value, std::string_view unit)
{
    if (parseOptionNumber(value)) {
        return std::string(value).append(unit);
    }
    return parseOptionDuration(value) ? std::optional(std::string(value)) : std::nullopt;
}

/// Letters and digits in lower case, so that accessKeyId and access-key-id come out as access_key_id does.
std::string skeletonOf(std::string_view name)
{
    std::string skeleton = toLower(name);
    std::erase_if(skeleton, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return skeleton;
}

std::vector<KeyTarget> allSpellings(const Engine& engine, const std::vector<Provider>& providers)
{
    std::vector<KeyTarget> spellings;
    for (const Provider provider : providers) {
        for (const KeySpec* spec : keysOf(engine, provider)) {
            if (spec->isFamily()) {
                continue;
            }
            spellings.push_back({spec, provider, spec->name});
            if (spec->client) {
                spellings.push_back({spec, provider, providerSpelling(*spec, provider)});
            }
            for (const std::string& alias : spec->aliases) {
                spellings.push_back({spec, provider, alias});
            }
        }
    }
    return spellings;
}

/// For a key with a prefix of the user's own, such as minio_endpoint.
std::optional<NearestKey> longestKnownEnding(const std::vector<KeyTarget>& spellings, std::string_view name)
{
    const std::string lower = toLower(name);
    std::optional<NearestKey> best;
    for (const KeyTarget& known : spellings) {
        if (lower.ends_with('_' + known.spelling) && (!best || known.spelling.size() > best->target.spelling.size())) {
            best = NearestKey{known};
        }
    }
    if (best) {
        best->target.spelling = best->target.spec->name;
    }
    return best;
}

} // namespace

std::optional<std::string> ForeignKey::translate(std::string_view value, bool overPlainHttp) const
{
    if (conversion == "manual") {
        return std::nullopt; // The name does not say what the value is, or it is only a part of the target's.
    }
    const std::optional<bool> flag = parseOptionBoolean(value);
    if (conversion == "invert") {
        return flag ? std::optional<std::string>(*flag ? "false" : "true") : std::nullopt;
    }
    if (conversion == "path-style") {
        // The other way round is not the same: object_store then wants the bucket in the endpoint.
        return flag == true || value == "path" ? std::optional<std::string>("false") : std::nullopt;
    }
    if (conversion == "seconds" || conversion == "millis") {
        return withTimeUnit(value, conversion == "seconds" ? "s" : "ms");
    }
    if (conversion == "bare-seconds") {
        const std::optional<Millis> span = parseOptionDuration(withTimeUnit(value, "s").value_or(""));
        return span ? std::optional(std::to_string(*span / 1000)) : std::nullopt;
    }
    if (conversion == "endpoint" && !contains(value, "://")) {
        return (overPlainHttp ? "http://" : "https://") + std::string(value);
    }
    if (conversion == "encryption") {
        static const std::map<std::string, std::string> kinds{{"aes256", "AES256"}, {"sse-s3", "AES256"},
                                                              {"s3", "AES256"},     {"sse-kms", "aws:kms"},
                                                              {"kms", "aws:kms"},   {"dsse-kms", "aws:kms:dsse"}};
        const auto kind = kinds.find(toLower(value));
        return kind == kinds.end() ? std::nullopt : std::optional(kind->second);
    }
    if (conversion == "token") {
        // gcsfs also takes a key file, or the name of a way to sign in, under this name.
        constexpr std::array<std::string_view, 5> methods{"anon", "browser", "cache", "cloud", "google_default"};
        if (value.ends_with(".json") || value.starts_with('{') || std::ranges::count(methods, value) > 0) {
            return std::nullopt;
        }
    }
    return std::string(value);
}

std::optional<ForeignKey> findForeignKey(const Engine& engine, const std::vector<Provider>& providers,
                                         std::string_view name)
{
    static const ForeignCatalog catalog;
    std::string lower = toLower(name);
    const ForeignCatalog::Prefix* wrapper = prefixOf(catalog.wrappers, lower);
    if (wrapper) {
        lower.erase(0, wrapper->text.size());
        if (auto target = targetSpelled(engine, providers, lower)) {
            const bool isDuration = target->spec->type == ValueType::Duration;
            return ForeignKey{wrapper->dialect, std::move(target), isDuration ? "seconds" : ""};
        }
    }
    std::string qualifier = takeHadoopQualifier(lower);
    // A key of the engine's own in the wrong letter case is a slip, not another library's name.
    if (targetSpelled(engine, providers, lower) || targetSpelled(engine, providers, toUpper(lower))) {
        return std::nullopt;
    }

    std::optional<ForeignKey> ofEngine = keyOfAnotherEngine(engine, providers, name);
    if (const auto row = catalog.rows.find(lower); row != catalog.rows.end() && !(ofEngine && ofEngine->target)) {
        ForeignKey key = row->second.key;
        key.qualifier = std::move(qualifier);
        for (const std::string& role : row->second.targets) {
            if (!key.target) {
                key.target = targetWithRole(engine, providers, role);
            }
        }
        return key;
    }
    const ForeignCatalog::Prefix* family = wrapper ? wrapper : prefixOf(catalog.families, lower);
    return family ? ForeignKey{.dialect = family->dialect} : ofEngine;
}

std::optional<NearestKey> findNearestKey(const Engine& engine, const std::vector<Provider>& providers,
                                         std::string_view name)
{
    const std::string skeleton = skeletonOf(name);
    const std::vector<KeyTarget> spellings = allSpellings(engine, providers);
    std::size_t least = std::min<std::size_t>(skeleton.size() / 4, 4);
    std::optional<NearestKey> best;
    for (const KeyTarget& known : spellings) {
        const std::string other = skeletonOf(known.spelling);
        if (other.size() > skeleton.size() + least || skeleton.size() > other.size() + least) {
            continue;
        }
        const std::size_t distance = editDistance(skeleton, other);
        if (distance == least && best) {
            best->certain = best->certain && best->target.spec == known.spec;
        } else if (distance <= least) {
            const bool startsAlike = skeleton.compare(0, 3, other, 0, 3) == 0;
            const bool isSlip = distance == 0 || (distance == 1 && skeleton.size() > 5) ||
                                (distance == 2 && skeleton.size() > 13 && startsAlike);
            best = NearestKey{known, isSlip};
            least = distance;
        }
    }
    return best ? best : longestKnownEnding(spellings, name);
}

} // namespace tablewright
