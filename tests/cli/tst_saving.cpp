// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Text.h"
#include "workspace/Workspace.h"

using namespace tablewright;
using namespace tablewright::test;
using namespace std::string_literals;

namespace {

Workspace openWords(const std::vector<std::string>& words)
{
    Progress progress;
    return openWorkspace(planOpen(parseArguments(inputFlags(), words)), progress);
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void setAndUnsetKeepTheRestOfTheFile()
    {
        const Scratch folder;
        const std::string file = folder.write("a.yaml", "# ours\nregion: a # near\ntimeout: 5s\n");
        const Finished run = runTablewright({"set", file, "token", "--stdin"}, {"", "hunter2\n"});
        QVERIFY(!contains(run.out + run.err, "hunter2"));
        QCOMPARE(runTablewright({"unset", file, "timeout"}).status, 0);
        QCOMPARE(contentOf(file), "# ours\nregion: a # near\ntoken: \"hunter2\"\n"s);
        TW_CONTAINS(runTablewright({"unset", file, "regoin"}).err, "did you mean region?");
        TW_CONTAINS(runTablewright({"set", file, "token", "x"}).err, "use --stdin");
    }

    /// Beyond a file-size limit the kernel kills the program, or, with that signal ignored, the disk seems full.
    void aSaveThatIsKilledOrFailsLeavesTheOldFileWhole()
    {
        const Scratch folder;
        const std::string text = "a=1\n# " + std::string(100'000, 'x') + '\n';
        const std::string file = folder.write("a.env", text);
        const auto setWith = [&](const std::string& limits) {
            return runProgram("bash",
                              {"-c", limits + R"(; exec "$0" set "$1" a 2)", binaryPath("bin/tablewright"), file});
        };
        QCOMPARE(setWith("ulimit -c 0 -f 16").status, -1);
        QCOMPARE(contentOf(file), text);
        TW_CONTAINS(setWith("trap '' XFSZ; ulimit -f 16").err, "cannot be written");
        QCOMPARE(contentOf(file), text);
        QCOMPARE(setWith("true").status, 0);
        QCOMPARE(contentOf(file), replaceAll(text, "a=1", "a=2"));
    }

    void aChangedOrReadOnlyFileIsNotOverwritten()
    {
        const Scratch folder;
        Layer layer = loadLayer(folder.write("a.env", "a=1\n"));
        layer.document = layer.document->edited({KeyEdit::set("a", "2")});
        folder.write("a.env", "a=3\n");
        TW_CONTAINS(errorOf([&] { saveLayer(layer); }), "changed on disk");
        QCOMPARE(contentOf(layer.path), "a=3\n"s);
        folder.write("a.env", "a=1\n");
        QFile::setPermissions(layer.path.c_str(), QFile::ReadOwner);
        TW_CONTAINS(errorOf([&] { saveLayer(layer); }), "read-only");
        QCOMPARE(contentOf(saveLayerAs(layer, folder.path("b.env")).path), "a=2\n"s);
    }

    void writersAtTheSameTimeLoseNoEdit()
    {
        const Scratch folder;
        const std::string file = folder.write("a.env", "");
        const Finished run = runProgram(
            "bash", {"-c", R"(for n in 1 2 3 4 5 6 7 8; do "$0" set "$1" "k$n" v || echo failed & done; wait)",
                     binaryPath("bin/tablewright"), file});
        QVERIFY2(!contains(run.out, "failed"), run.err.c_str());
        QCOMPARE(Document::load(file)->entries().size(), 8U);
    }

    void layersOfOneFileAreSavedAsOneText()
    {
        const Scratch folder;
        const std::string text = "x:\n  storage_options:\n    a: b\ny:\n  storage_options:\n    a: b\n";
        const std::string file = folder.write("a.yaml", text);
        const auto edited = [&](const std::string& path, const char* section, const char* value) {
            Layer layer = loadLayer(path, section);
            layer.document = layer.document->edited({KeyEdit::set("a", value)});
            return layer;
        };
        TW_CONTAINS(errorOf([&] { saveLayers({edited(file, "x", "1"), edited(file, "x", "2")}); }), "different edits");
        QCOMPARE(contentOf(file), text);
        const auto saved = saveLayers({edited(file, "x", "1"), edited(folder.path("./a.yaml"), "y", "2")});
        QCOMPARE(contentOf(file), "x:\n  storage_options:\n    a: \"1\"\ny:\n  storage_options:\n    a: \"2\"\n"s);
        QVERIFY(saved[0].saved->bytes() == contentOf(file) && saved[1].saved->bytes() == contentOf(file));
    }

    void fixWritesAllFilesOrNone()
    {
        const Scratch folder;
        const std::string first = folder.write("a.json", R"({"region_name": "eu-west-1"})");
        const std::string second = folder.write("b.json", R"({"region_name": "us-east-1"})");
        const std::vector<std::string> words{"fix",         "--new",       "lance",      "--base",
                                             "1=s3://a/t",  "--base",      "2=s3://b/t", "--base",
                                             "3=s3://c/t",  "--base-file", "1=" + first, "--base-file",
                                             "2=" + second, "--base-file", "3=" + first, "--write"};
        QFile::setPermissions(second.c_str(), QFile::ReadOwner);
        QCOMPARE(runTablewright(words).status, 2);
        TW_CONTAINS(contentOf(first), "region_name");
        QFile::setPermissions(second.c_str(), QFile::ReadOwner | QFile::WriteOwner);
        QCOMPARE(runTablewright(words).status, 0);
        QCOMPARE(contentOf(first) + contentOf(second), R"({"aws_region": "eu-west-1"}{"aws_region": "us-east-1"})"s);
    }

    void anExportSparesEveryInput()
    {
        const Scratch folder;
        folder.write("bases.json", "[]");
        for (const char* name : {"a.env", "b.env", "o.env"}) {
            folder.write(name, "");
        }
        for (const char* out : {"bases.json", "a.env", "b.env", "o.env"}) {
            const Finished run = runTablewright({"export", "--new", "lance", "--bases", "bases.json", "--env-file",
                                                 "a.env", "--env-file", "b.env", "-f", "o.env", "--out", out},
                                                {folder.path()});
            TW_CONTAINS(run.err, "is one of the inputs");
        }
    }

    void initKeepsTheWorkspaceThatItReplaces()
    {
        const Scratch folder;
        const std::string path = folder.path("a.tablewright.json");
        QCOMPARE(runTablewright({"init", "--new", "lance", "--out", path}).err, ""s);
        const std::string first = contentOf(path);
        TW_CONTAINS(runTablewright({"init", "--new", "delta", "--out", path}).err, "earlier workspace is kept");
        QCOMPARE(contentOf(path + ".bak"), first);
    }

    void aReferenceStaysAReferenceInAnExport()
    {
        const Scratch folder;
        folder.write("o.yaml",
                     "aws_access_key_id: id\naws_secret_access_key: ${LAKE_SECRET}\naws_session_token: it's\n");
        std::vector<std::string> words{"export", "--new", "lance", "-f", "o.yaml", "--as", "python", "--out", "o.py"};
        TW_CONTAINS(runTablewright(words, {folder.path()}).err, "in aws_secret_access_key as plain text");
        words.insert(words.end(), {"--secrets", "env", "--variable", "aws_session_token=TOKEN", "--env-out", "o.env"});
        QCOMPARE(runTablewright(words, {folder.path()}).status, 0);
        TW_CONTAINS(contentOf(folder.path("o.py")), "os.environ[\"LAKE_SECRET\"]");
        TW_CONTAINS(contentOf(folder.path("o.py")), "os.environ[\"TOKEN\"]");
        QCOMPARE(contentOf(folder.path("o.env")), "export TOKEN='it'\\''s'\n"s);
    }

    void layersStackByKindWhateverTheOrderOfTheFlags()
    {
        const std::string profiles = dataPath("options/aws-credentials-profiles.ini");
        const auto layers = openWords({"--set", "a=[1,2]", "--base-file", "1=" + profiles, "--select", "hot", "-f",
                                       profiles, "--select", "default", "--new", "lance"})
                                .inputs.layers;
        QCOMPARE(layers.size(), 3U);
        QVERIFY(layers[0].document->selection() == "default");
        QVERIFY(layers[1].document->selection() == "hot" && layers[1].base == 1U);
        QCOMPARE(layers[2].document->find("a")->value.reveal(), "[1,2]"s);
    }

    void opensTheFirstFormatOfWorkspace()
    {
        const Inputs inputs = openWords({dataPath("workspaces/format-1.tablewright.json")}).inputs;
        QCOMPARE(inputs.table->version, 8U);
        QCOMPARE(inputs.location, "s3://acme-lakehouse/warehouse/product_events.lance"s);
        QCOMPARE(inputs.engine.text(), "lance@0.38.3"s);
        QVERIFY(inputs.plannedBases == std::vector<Base>({{6, "archive", "az://archive/events", true, true}}));
        QVERIFY(inputs.propertyEdits == PropertyEdits({{"owner", std::nullopt}, {"team", "search"}}));
        QVERIFY(inputs.waivers == std::vector<Waiver>({{"unknown-key", "new_setting", "The next Lance reads it"}}));
        QCOMPARE(inputs.layers.size(), 4U);
        QVERIFY(inputs.layers[0].isModified() && inputs.layers[0].document->find("aws_region") == nullptr);
        QVERIFY(inputs.layers[1].base == 1U && inputs.layers[2].vended && !inputs.layers[2].enabled);
        QCOMPARE(inputs.layers[3].document->find("new_setting")->value.reveal(), "1"s);
        QVERIFY(inputs.environment->document->find("AWS_REGION") != nullptr);
        QCOMPARE(inputs.bindings->items.at(0).entries.at(0).value.reveal(), "archiveacct"s);
    }

    void aSavedWorkspaceOpensAsItWasAndHoldsNoSecret()
    {
        const Scratch folder;
        const Workspace first = openWords({dataPath("workspaces/format-1.tablewright.json")});
        saveWorkspace(first, folder.path("a.tablewright.json"));
        const Workspace second = openWords({folder.path("a.tablewright.json")});
        QVERIFY(second.inputs.plannedBases == first.inputs.plannedBases &&
                second.inputs.waivers == first.inputs.waivers);
        QCOMPARE(renderExport(Resolution(second.inputs), {}).text, renderExport(Resolution(first.inputs), {}).text);
        saveWorkspace(second, folder.path("b.tablewright.json"));
        const std::string text = contentOf(folder.path("b.tablewright.json"));
        QCOMPARE(text, contentOf(folder.path("a.tablewright.json")));
        QVERIFY(!contains(text, "fake-") && !contains(text, ": \"/"));

        const Finished run = runTablewright(
            {"init", "--new", "lance", "--set", "token=hunter2", "--out", "c.tablewright.json"}, {folder.path()});
        QCOMPARE(run.status, 2);
        TW_CONTAINS(run.err, "token from --set is a secret");
        TW_CONTAINS(runTablewright({"init", "--new", "delta", "--property", "sink.password=hunter2", "--out",
                                    "c.tablewright.json"},
                                   {folder.path()})
                        .err,
                    "the property sink.password holds a secret");
        QVERIFY(!QFile::exists(folder.path("c.tablewright.json").c_str()));
    }

    void aWorkspaceCannotConsentOrReadTheEnvironment()
    {
        const Scratch folder;
        const std::string path = folder.write(
            "a.tablewright.json",
            R"({"format": 1, "connect": true, "ambient": true, "use_env": true, )"
            "\"table\": \"s3://b/t.lance\", \"layers\": [{\"options\": {\"endpoint\": \"http://127.0.0.1:1\"}}]}");
        const OpenPlan plan = planOpen(Arguments{{{"TABLE", path}}});
        QVERIFY(!plan.consented && !plan.policy.ambient && !plan.workspace.inputs.environment);
        QCOMPARE(plan.workspace.notices.size(), 3U);
        TW_CONTAINS(errorOf([&] { openWords({path}); }), "give --connect");
        QVERIFY(planOpen(Arguments{{{"TABLE", path}, {"--connect", ""}}}).consented);
    }

    void anUnknownFieldIsReportedAtAnyDepth()
    {
        const Scratch folder;
        const std::string path = folder.write("a.tablewright.json", R"({"format": 1, "new": {"format": "lance"},)"
                                                                    "\n\"layers\": [{\"options\": {}, \"bases\": 1}]}");
        TW_CONTAINS(join(planOpen({{{"TABLE", path}}}).workspace.notices, "|"),
                    "a.tablewright.json:2: there is no field bases here, so it is ignored; did you mean base?");
    }

    void refusesAWorkspaceThatItCannotRead()
    {
        const Scratch folder;
        const auto refusal = [&](const char* text) {
            return errorOf([&] { openWords({folder.write("a.tablewright.json", text)}); });
        };
        TW_CONTAINS(refusal(R"({"format": 2})"), "needs a newer tablewright");
        TW_CONTAINS(refusal("{\"format\": 1,\n\"table\": 7}"), "a.tablewright.json:2: table must be a string");
        TW_CONTAINS(refusal(R"({"format": 1, "table": "t", "layers": [{"file": "."}]})"), "not a regular file");
    }
};

TW_TEST(SavingTest)
#include "tst_saving.moc"
