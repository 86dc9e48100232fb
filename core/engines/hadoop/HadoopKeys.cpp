// SPDX-License-Identifier: MIT
#include "engines/hadoop/HadoopKeys.h"

#include "catalog/EngineFiles.h"
#include "common/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace tablewright {
namespace {

constexpr std::string_view s3aPrefix = "fs.s3a.";
constexpr std::string_view s3aBucketPrefix = "fs.s3a.bucket.";

const std::set<std::string, std::less<>>& realHadoopNames()
{
    static const auto names =
        readEngineFile("spark", "hadoop-names.json")["names"].get<std::set<std::string, std::less<>>>();
    return names;
}

/// A listed name that ends in a dot takes any ending, unless it is only the start of other listed names.
bool isRealHadoopName(std::string_view name)
{
    const auto& names = realHadoopNames();
    for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
        const auto family = names.find(name.substr(0, dot + 1));
        if (family != names.end() && !names.contains(name.substr(0, dot)) &&
            (std::next(family) == names.end() || !std::next(family)->starts_with(*family))) {
            return true;
        }
    }
    return names.contains(name);
}

void takeBucket(HadoopKey& key, const Uri& store)
{
    if (!key.name.starts_with(s3aBucketPrefix) || isRealHadoopName(key.name)) {
        return;
    }
    const std::string rest = key.name.substr(s3aBucketPrefix.size());
    const auto takeUpTo = [&](std::size_t dot) {
        // Secrets are also looked up with their whole name after the bucket.
        const std::string tail = rest.substr(dot + 1);
        const bool isWhole = tail.starts_with(s3aPrefix) && (tail.ends_with(".key") || tail.ends_with(".token"));
        key.qualifier = rest.substr(0, dot);
        key.name = isWhole ? tail : std::string(s3aPrefix) + tail;
        return isRealHadoopName(key.name);
    };
    for (std::size_t dot = rest.find('.'); dot != std::string::npos; dot = rest.find('.', dot + 1)) {
        if (takeUpTo(dot) && !contains(key.qualifier, ".fs.s3a")) {
            return;
        }
    }
    if (const std::size_t dot = rest.starts_with(store.host + '.') ? store.host.size() : rest.find('.');
        dot != std::string::npos) {
        takeUpTo(dot);
    }
}

/// Cuts the last label off the name.
std::string takeLabel(std::string& name, std::size_t end = std::string::npos)
{
    const std::size_t dot = name.rfind('.', end);
    std::string label = name.substr(dot + 1);
    name.resize(dot);
    return label;
}

void takeAccount(HadoopKey& key)
{
    if (realHadoopNames().contains(key.name)) {
        return;
    }
    const auto isRealWithoutLabel = [&key] {
        return realHadoopNames().contains(key.name.substr(0, key.name.rfind('.')));
    };
    constexpr std::size_t start = std::string_view("fs.azure.").size();
    const std::size_t service = std::min(key.name.find(".dfs.", start), key.name.find(".blob.", start));
    if (service != std::string::npos && key.name.find('.', service + 6) != std::string::npos) {
        key.qualifier = takeLabel(key.name, service - 1);
        // The older driver, for wasbs://, has a SAS key for each container.
        if (!realHadoopNames().contains(key.name) &&
            (isRealWithoutLabel() || key.qualifier.find(".blob.") != std::string::npos) &&
            std::ranges::count(key.name, '.') > 2) {
            key.container = takeLabel(key.name);
        }
    } else if (isRealWithoutLabel()) {
        key.qualifier = takeLabel(key.name);
    }
}

/// In lower case, split at punctuation and capitals, and without those that people add or drop freely.
std::set<std::string> tellingWords(std::string_view name)
{
    std::string dotted;
    for (const char c : name) {
        dotted += c >= 'A' && c <= 'Z' ? std::string{'.', c} : std::string{isAsciiAlphanumeric(c) ? c : '.'};
    }
    dotted = toLower(dotted);
    std::set<std::string> words;
    for (const std::string_view word : split(dotted, '.')) {
        words.emplace(word);
    }
    for (const char* filler : {"", "aws", "id", "url", "account", "connection", "enabled"}) {
        words.erase(filler);
    }
    if (words.contains("secret")) {
        words.erase("access"); // AWS calls it the secret access key.
    }
    return words;
}

std::optional<MeantKey> nearestSpelling(std::string_view name)
{
    const auto letters = [](std::string_view text) {
        std::string kept = toLower(text);
        std::erase_if(kept, [](char c) { return !isAsciiAlphanumeric(c); });
        return kept;
    };
    const std::string written = letters(name);
    std::size_t least = written.size() > 18 ? 2 : 1;
    std::optional<MeantKey> best;
    for (const std::string& real : realHadoopNames()) {
        const std::string other = letters(real);
        if (real.ends_with('.') || other.size() > written.size() + least || written.size() > other.size() + least) {
            continue;
        }
        const std::size_t distance = editDistance(written, other);
        if (distance == least && best) {
            best->certain = false;
        } else if (distance <= least) {
            best = MeantKey{real, distance < 2};
            least = distance;
        }
    }
    return best;
}

} // namespace

std::string_view hadoopName(std::string_view written)
{
    return written.substr(written.starts_with(sparkHadoopPrefix) ? sparkHadoopPrefix.size() : 0);
}

HadoopKey HadoopKey::parse(std::string_view written, const Uri& store)
{
    constexpr std::string_view googlePrefix = "google.cloud.";
    HadoopKey key{.name = std::string(hadoopName(written))};
    if (key.name.starts_with(s3aPrefix)) {
        key.provider = Provider::S3;
        takeBucket(key, store);
    } else if (key.name.starts_with("fs.azure.")) {
        key.provider = Provider::Azure;
        takeAccount(key);
    } else if (key.name.starts_with("fs.gs.") || key.name.starts_with(googlePrefix)) {
        key.provider = Provider::Gcs;
        if (key.name.starts_with(googlePrefix)) {
            key.name.replace(0, googlePrefix.size(), "fs.gs.");
        }
    }
    key.isKnown = isRealHadoopName(key.name) || (key.name == "fs.azure.sas" && !key.container.empty());
    return key;
}

bool HadoopKey::isFor(const Uri& store) const
{
    return qualifier.empty() || (qualifier == store.host && (container.empty() || container == store.userInfo));
}

std::string HadoopKey::spelledAs(std::string_view otherName) const
{
    if (qualifier.empty()) {
        return std::string(otherName);
    }
    if (otherName.starts_with(s3aPrefix)) {
        return std::string(s3aBucketPrefix) + qualifier + '.' + std::string(otherName.substr(s3aPrefix.size()));
    }
    return std::string(otherName) + (container.empty() ? "" : '.' + container) + '.' + qualifier;
}

std::optional<MeantKey> meantHadoopKey(std::string_view name, const std::vector<std::string_view>& mainNames)
{
    if (std::optional<MeantKey> nearest = nearestSpelling(name)) {
        return nearest;
    }
    // The same words in another order, or one more or fewer: fs.s3a.region, fs.s3a.awsSecretAccessKey.
    const std::set<std::string> written = tellingWords(name);
    std::optional<MeantKey> best;
    for (const std::string_view real : mainNames) {
        const std::set<std::string> words = tellingWords(real);
        const auto& [fewer, more] =
            std::minmax(written, words, [](const auto& a, const auto& b) { return a.size() < b.size(); });
        if (words == written) {
            return MeantKey{std::string(real)};
        }
        if (!best && fewer.size() > 2 && more.size() == fewer.size() + 1 && std::ranges::includes(more, fewer)) {
            best = MeantKey{std::string(real)};
        }
    }
    return best;
}

} // namespace tablewright
