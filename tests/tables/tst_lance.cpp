// SPDX-License-Identifier: MIT
#include "Reading.h"
#include "tables/lance/Manifest.h"

#include <nlohmann/json.hpp>
#include <protozero/pbf_writer.hpp>
#include <rapidcheck.h>

using namespace tablewright;
using namespace tablewright::test;

namespace {

std::string manifestFile(const std::string& message)
{
    const auto length = static_cast<std::uint32_t>(message.size());
    return std::string(reinterpret_cast<const char*>(&length), sizeof length) + message + std::string(12, '\0') +
           "LANC";
}

/// A dataset at version 1, with whatever `add` writes into its manifest.
struct MadeDataset : Scratch {
    explicit MadeDataset(const std::function<void(protozero::pbf_writer&)>& add)
    {
        std::string message;
        protozero::pbf_writer manifest(message);
        manifest.add_uint64(3, 1);
        add(manifest);
        write("_versions/1.manifest", manifestFile(message));
    }
};

void addBase(protozero::pbf_writer& manifest, BaseId id, const std::string& path)
{
    protozero::pbf_writer base(manifest, 18);
    base.add_uint32(1, id);
    base.add_string(4, path);
}

nlohmann::json storesJson(const TableSource& source)
{
    FileCensus census = censusOf(source);
    nlohmann::json bases = nlohmann::json::array();
    for (const Base& base : source.table()->bases) {
        bases.push_back({{"id", base.id},
                         {"name", base.name ? nlohmann::json(*base.name) : nlohmann::json()},
                         {"path", base.path},
                         {"dataset_root", base.datasetRoot},
                         {"data_files", census[{base.id}].files}});
    }
    return {source.table()->version, census[{}].files, bases};
}

nlohmann::json storesJson(const nlohmann::json& expected)
{
    return {expected["version"], expected["primary_data_files"], expected["bases"]};
}

} // namespace

class LanceTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithPylance()
    {
        const auto all = nlohmann::json::parse(contentOf(dataPath("lance/expected.json")));
        QVERIFY(all.size() >= 20);
        for (const auto& [name, expected] : all.items()) {
            const std::string path = name == "demo" ? ":/demo/events" : dataPath("lance/" + name);
            const auto source = opened(path);
            const Table& table = *source->table();
            std::uint64_t rows = 0;
            for (const auto& [store, totals] : censusOf(*source)) {
                rows += totals.rows;
            }
            QCOMPARE(name + storesJson(*source).dump(), name + storesJson(expected).dump());
            QCOMPARE(nlohmann::json({name, columnNames(table), table.properties, rows, table.tags.size()}).dump(),
                     nlohmann::json(
                         {name, expected["columns"], expected["properties"], expected["rows"], expected["tags"].size()})
                         .dump());
            QCOMPARE(table.invertedManifestNames, expected["naming"] == "v2");
            QCOMPARE(join(source->warnings(), "\n"), "");
            for (const auto branches = expected.value("branches", nlohmann::json::object());
                 const auto& [branch, state] : branches.items()) {
                QCOMPARE(storesJson(*opened(path, {.branch = branch})).dump(), storesJson(state).dump());
            }
        }
    }

    void opensAVersionATagOrAManifest()
    {
        const std::string path = dataPath("lance/branches-tags");
        QCOMPARE(opened(path, {.version = 2})->table()->version, 2U);
        QCOMPARE(opened(path, {.tag = "v1.0"})->table()->version, 1U);
        QCOMPARE(opened(path, {.branch = "main"})->table()->version, 4U);
        const auto onBranch = opened(path, {.tag = "dev-snapshot"});
        QCOMPARE(onBranch->table()->branch.value_or(""), "dev");
        QVERIFY(censusOf(*onBranch).at({}).sample.starts_with("tree/dev/data/"));
        QVERIFY(censusOf(*onBranch).at({0}).sample.starts_with("data/"));

        const auto single = opened(path + "/_versions/3.manifest");
        QCOMPARE(single->table()->version, 3U);
        QCOMPARE(single->table()->location, path);
        QCOMPARE(opened("file://" + path + '/')->table()->location, path);
        QCOMPARE(opened(dataPath("lance/detached"), {.version = 15847253391671600789U})->table()->version,
                 15847253391671600789U);
    }

    void namesTheChoicesForAnUnknownState()
    {
        const std::string path = dataPath("lance/branches-tags");
        TW_CONTAINS(refusalOf(path, {.version = 9}), "no manifest for version 9; the newest is 4");
        TW_CONTAINS(refusalOf(path, {.tag = "stabel"}), "it has dev-snapshot, stable and v1.0");
        TW_CONTAINS(refusalOf(path, {.branch = "../dev"}), "it has dev and feature/rerank");
        TW_CONTAINS(refusalOf(path, {.version = 3, .tag = "stable"}), "names version 2");
        TW_CONTAINS(refusalOf(path + "/_versions/3.manifest", {.version = 1}), "is a single version");
        TW_CONTAINS(refusalOf(dataPath("lance/expected.json")), "is not a table");
        TW_CONTAINS(refusalOf(dataPath("lance")), "holds no table");
        TW_CONTAINS(refusalOf(dataPath("none")), "none: cannot be opened");
    }

    void neverPassesOffAnOlderVersionForADamagedOne()
    {
        const TableCopy copy("lance/single-base");
        const std::string good = contentOf(copy.path("_versions/2.manifest"));
        const std::string start = good.substr(0, good.size() - 16);
        const std::vector<std::pair<std::string, std::string>> cases{
            {"", "is empty"},
            {good.substr(0, good.size() / 2), "does not end in LANC"},
            {std::string(good.size(), '\0'), "does not end in LANC"},
            {start + std::string(12, '\xff') + "LANC", "footer points to byte"},
            {"\xf0\xff\xff\xff" + good.substr(4), "declares a message of 4,294,967,280 bytes"},
            {manifestFile("\x18\x02\x12\x7f"), "field at byte 6 cannot be decoded: it runs past the end"},
            {manifestFile("\x18\x02\xa2\x01\x01\xff"), "not UTF-8"},
            {manifestFile(""), "neither a version nor a schema"}};
        for (const auto& [bytes, cause] : cases) {
            copy.write("_versions/2.manifest", bytes);
            TW_CONTAINS(refusalOf(copy.path()), "_versions/2.manifest: ");
            TW_CONTAINS(refusalOf(copy.path()), cause);
        }
    }

    void warnsOfWhatItGoesPast()
    {
        const MadeDataset odd([](protozero::pbf_writer& manifest) {
            manifest.add_uint64(9, 1ULL << 40U);
            manifest.add_fixed64(902, 1);
            addBase(manifest, 1, "s3://earlier");
            addBase(manifest, 1, "s3://later");
            protozero::pbf_writer fragment(manifest, 2);
            protozero::pbf_writer(fragment, 2).add_uint32(7, 7);
        });
        odd.write("_refs/tags/cut.json", R"({"versi)");
        odd.write("_versions/2.manifest-staged", "");
        QCOMPARE(opened(odd.path())->table()->bases.at(0).path, "s3://later");
        for (const char* part :
             {"feature bit 40", "Two bases have id 1", "1 data file in base 7", "cut.json is damaged"}) {
            TW_CONTAINS(warningsOf(odd.path()), part);
        }
        odd.write("_versions/18446744073709551613.manifest", contentOf(odd.path("_versions/1.manifest")));
        TW_CONTAINS(warningsOf(odd.path()), "both naming schemes");
        TW_CONTAINS(warningsOf(odd.path()), "named for version 2 but holds version 1");
    }

    void aChangedByteGivesATableOrAnError()
    {
        const std::string good = contentOf(dataPath("lance/clone-of-multi-base/_versions/2.manifest"));
        QVERIFY(rc::check([&](std::size_t place, char byte) {
            std::string bytes = good;
            bytes[place % bytes.size()] = byte;
            Warnings warnings;
            Progress progress;
            const std::string error = errorOf([&] {
                lance::readManifest(bytes, {"m"}, warnings);
                lance::countDataFiles(bytes, {"m"}, progress);
            });
            RC_ASSERT(error.empty() || error.starts_with("m: the manifest"));
        }));
    }

    void countingCanBeCancelled()
    {
        Progress progress;
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, opened(dataPath("lance/many-fragments"))->countFiles(progress));
    }
};

TW_TEST(LanceTest)
#include "tst_lance.moc"
