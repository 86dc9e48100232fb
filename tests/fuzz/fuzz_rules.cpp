// SPDX-License-Identifier: MIT
#include "Fuzz.h"
#include "common/Text.h"
#include "export/Diff.h"
#include "probe/Remote.h"
#include "rules/Check.h"
#include "rules/SecretReach.h"

#include <array>

using namespace tablewright;

namespace {

using Words = std::vector<std::string>;

constexpr Millis fuzzClock = 1'767'225'600'000;

/// Every spelling that some engine reads, and a few that none does.
Words allKeyNames()
{
    Words names{"regoin",
                "endpoint_url",
                "client_kwargs.endpoint_url",
                "use_ssl",
                "key",
                "connection_string",
                "base_hot.region",
                "BASE_1.token",
                "delta.appendOnly",
                "fs.s3a.bucket.lake.endpoint",
                "AZURITE_BLOB_STORAGE_URL",
                "AWS_PROFILE"};
    for (const Engine& engine : Engine::known()) {
        for (const Provider provider : keyedProviders()) {
            for (const KeySpec* spec : keysOf(engine, provider)) {
                names.push_back(replaceAll(spec->name, "*", "x-api-key"));
                names.insert(names.end(), spec->aliases.begin(), spec->aliases.end());
            }
        }
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

/// Reads the input as a series of choices, so that nearly every mutation is a map with real keys.
class Choices {
public:
    explicit Choices(std::string_view input) : m_rest(input) {}

    bool remain() const { return !m_rest.empty(); }

    std::size_t below(std::size_t count)
    {
        std::size_t number = 0;
        for (const unsigned char byte : m_rest.substr(0, 2)) {
            number = number * 256 + byte;
        }
        m_rest.remove_prefix(std::min<std::size_t>(m_rest.size(), 2));
        return number % count;
    }

    template <typename Item>
    Item among(const std::vector<Item>& items)
    {
        return items[below(items.size())];
    }

private:
    std::string_view m_rest;
};

Inputs inputsOf(Choices choices)
{
    static const Words names = allKeyNames();
    static const Words uris{
        "s3://lake/t", "s3://lake--x-s3/t", "s3a://lake/t", "az://box/t",   "abfss://box@one.dfs.core.windows.net/t",
        "gs://lake/t", "oss://lake/t",      "cos://lake/t", "tos://lake/t", "hf://datasets/t",
        "/t",          "other://t"};
    static const Words values{"",
                              "one",
                              "two",
                              " one",
                              "true",
                              "false",
                              "30",
                              "30s",
                              "ASIAONE",
                              "${LATER}",
                              "token",
                              "irsa",
                              "sas_token",
                              "client_secret",
                              "sse-c",
                              "disabled",
                              "b25l",
                              "{}",
                              "key.json",
                              "1700000000",
                              "1767225000000",
                              "1767225630000",
                              "sig=one&se=2020-01-01",
                              "sig=two&se=2026-01-02",
                              "http://one.test",
                              "https://two.blob.core.windows.net",
                              "https://user:hunter2@two.test",
                              "AccountName=one;AccountKey=hunter2"};
    static const Words scopes{"", "", "base_1.", "base_2.", "base_9."};

    Inputs inputs{.location = choices.among(uris), .engine = choices.among(Engine::known())};
    const bool isLance = !inputs.engine.takes(Format::Delta);
    inputs.table = std::make_shared<Table>(Table{.format = isLance ? Format::Lance : Format::Delta, .isNew = true});
    for (BaseId id = 1; isLance && id <= 2; ++id) {
        inputs.plannedBases.push_back({id, id == 1 ? "hot" : "cold", choices.among(uris)});
    }

    enum Place { First, Second, Vended, Environment, Bound, Places };
    std::array<std::vector<std::pair<std::string, std::string>>, Places> maps;
    for (int count = 0; count < 24 && choices.remain(); ++count) {
        const std::size_t place = choices.below(Places);
        const std::string scope = choices.among(scopes);
        const std::string name = choices.among(names);
        const std::string key = choices.below(4) == 0 ? toUpper(name) : name;
        maps.at(place).emplace_back(place < Environment ? scope + key : key, choices.among(values));
    }
    const auto layerAt = [&](Place place) {
        const DocumentPtr document = Document::fromPairs(std::to_string(place) + ".json", maps.at(place));
        return Layer{.document = document, .saved = document, .path = document->name(), .vended = place == Vended};
    };
    inputs.layers = {layerAt(First), layerAt(Second), layerAt(Vended)};
    inputs.environment = layerAt(Environment);
    if (isLance && !maps[Bound].empty()) {
        inputs.bindings = std::make_shared<Bindings>(
            Bindings{"bindings.json", {{inputs.plannedBases[0].path, {}, layerAt(Bound).document->entries()}}});
    }
    return inputs;
}

} // namespace

/// Resolves, checks and repairs a map. Nothing may throw, and no finding may quote a secret.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const Resolution resolution(inputsOf(Choices(fuzzText(data, size))));
    for (const Finding& finding : check(resolution, fuzzClock)) {
        fuzzRequire(
            !contains(finding.title + finding.message + (finding.fix ? finding.fix->description : ""), "hunter2"));
    }
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            fuzzRequire(!resolution.cascade(store, setting.name).empty());
        }
    }
    secretReach(resolution);
    plannedContacts(resolution, {StoreId{}, StoreId{1}});
    compare(resolution, Resolution(repair(resolution.inputs(), fuzzClock, Spelling::Canonical).inputs), fuzzClock);
    return 0;
}
