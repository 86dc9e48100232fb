// SPDX-License-Identifier: MIT
#include "Scanning.h"

#include "jobs/Markers.h"

#include <QFile>

using namespace tablewright;
using namespace tablewright::test;

class JobInputsTest : public QObject {
    Q_OBJECT

    static std::string mapIn(const std::string& name, const std::string& text, const DocumentRequest& request = {})
    {
        std::vector<std::string> entries;
        const std::string error = errorOf([&] {
            const DocumentPtr document = parseDocument(name, text, request);
            for (const Entry& entry : document->entries()) {
                entries.push_back(entry.key + '=' + (entry.value.isKnown() ? entry.value.reveal() : "*"));
            }
        });
        return error.empty() ? join(entries, " ") : error;
    }

private slots:
    void readsFragments()
    {
        for (const char* text : {"storage_options={'a': 'b'},\n", "    f(storage_options={'a': 'b'},\n", "dict(a='b')",
                                 ">>> storage_options = {'a': 'b'}\n", "storage_options = {'a': 'b'}\nprint 'a'\n"}) {
            QCOMPARE(mapIn("pasted", text), "a=b");
        }
    }

    void asksWhichJobOnlyIfTheyDiffer()
    {
        const std::string shared = "import lance\no = {'a': True}\nlance.dataset(u, storage_options=o)\n";
        QCOMPARE(mapIn("j.py", shared + "lance.dataset(v, storage_options=o)\n"), "a=true");
        const std::string two = shared + "lance.dataset(v, storage_options=o | {'b': x})\n";
        TW_CONTAINS(mapIn("j.py", two), "select one of: j.py:3, j.py:4");
        QCOMPARE(mapIn("j.py", two, {"elsewhere/j.py:4"}), "a=true b=*");
        QCOMPARE(mapIn("j.py", two, {"o"}), "a=true");
        TW_CONTAINS(mapIn("j.py", two, {"j.py:9"}), "has no job named j.py:9");
    }

    void tellsWhetherSparkWrites()
    {
        const auto writes = [](const std::string& rest) {
            const Scratch folder;
            folder.write("job.py", "from pyspark.sql import SparkSession\n"
                                   "spark = SparkSession.builder.config('fs.s3a.endpoint', e).getOrCreate()\n" +
                                       rest);
            return scanOf(folder).jobs.at(0).job.writes;
        };
        QVERIFY(writes("spark.read.load(a).write \\\n  .save(b)\n") == true);
        QVERIFY(writes("spark.sql('insert into t values (1)')\n") == true);
        QVERIFY(writes("log.write(spark.read.load(a).count())\n") == false);
        QVERIFY(!writes("spark.read.load(a)\nspark.sql(statement)\n").has_value());
        QVERIFY(!writes("").has_value());
    }

    void findsAClientsNameAtEveryOffset()
    {
        for (std::size_t offset = 0; offset < 16; ++offset) {
            const std::string lead(offset, ' ');
            QVERIFY(mayHoldJob(Language::Python, lead + "deltalake"));
            QVERIFY(mayHoldJob(Language::Python, lead + "hadoopConfiguration"));
            QVERIFY(!mayHoldJob(Language::Python, lead + "import balance; timedelta; deltalak"));
        }
    }

    void followsCallersAfterItsTreesWereLetGo()
    {
        const Scratch folder;
        const std::string padding = '#' + std::string(3'200'000, 'x') + '\n';
        folder.write("load.py", padding + "import lance\ndef load(uri):\n    lance.dataset(uri, storage_options={})\n");
        folder.write("run.py", "from load import load\nload('s3://a/t')\n");
        const ScanReport report = scanOf(folder);
        QCOMPARE(report.jobs.size(), 1U);
        QCOMPARE(summaryOf(report.jobs.front().job), "s3://a/t {}");
    }

    void aFunctionWithTooManyCallersDoesNotStopTheSearchForOthers()
    {
        const Scratch folder;
        folder.write("load.py", "import lance\ndef rare(uri):\n    lance.dataset(uri, storage_options={'a': '1'})\n"
                                "def common(uri):\n    lance.dataset(uri, storage_options={'b': '2'})\n");
        folder.write("run.py", "from load import rare\nrare('s3://a/t')\n");
        for (int number = 0; number <= 500; ++number) {
            folder.write("run" + std::to_string(number) + ".py", "from load import common\ncommon('s3://a/u')\n");
        }
        const ScanReport report = scanOf(folder);
        QCOMPARE(summaryOf(report.jobs.at(0).job), "s3://a/t {a=1}");
        QCOMPARE(summaryOf(report.jobs.at(1).job), "* {b=2}");
    }

    /// Each call of `measure` takes thousands of steps, and all of them more than a file is given.
    void codeThatGivesNothingLeavesStepsForTheRest()
    {
        std::string text = "import lance\ndef options():\n    return {'region': 'r'}\ndef measure(x):\n";
        for (int line = 0; line < 500; ++line) {
            text += "    x = x.smoothed(1, 2)\n";
        }
        for (int line = 0; line < 200; ++line) {
            text += "measure(rows)\n";
        }
        QCOMPARE(jobsIn(text + "lance.dataset('s3://a/t', storage_options=options())\n"), "s3://a/t {region=r}");
    }

    void aJobIsReadAfterTheStepsHaveRunOut()
    {
        std::string text = "import lance\ndef options():\n    return {'region': 'r'}\n"
                           "def load():\n    lance.dataset('s3://a/t', storage_options=options())\n";
        for (int line = 0; line < 40'000; ++line) {
            text += "x = x.smoothed(1, 2)\n";
        }
        QCOMPARE(jobsIn(text), "s3://a/t {region=r}");
    }

    void aLongFunctionThatFillsAMapIsFollowedEveryTime()
    {
        std::string text = "import lance\ndef fill(options, x):\n    options['region'] = 'r'\n";
        for (int line = 0; line < 500; ++line) {
            text += "    x = x.smoothed(1, 2)\n";
        }
        QCOMPARE(jobsIn(text +
                        "a, b = {}, {}\nfill(a, rows)\nfill(b, rows)\nlance.dataset('s3://a/t', storage_options=b)\n"),
                 "s3://a/t {region=r}");
    }

    void showsTheExpressionsOfACommandInPython()
    {
        const Scratch folder;
        folder.write("job.py", "key = 'spark.hadoop.fs.s3a.endpoint'\n"
                               "words = ['spark-submit', '--conf', f'spark.hadoop.fs.s3a.endpoint.region={region}',\n"
                               "         '--conf', f'{key}=https://{host}', 'nightly.py']\n");
        const ScanReport report = scanOf(folder);
        QCOMPARE(report.jobs.at(0).job.options.at(0).expression, "{region}");
        QCOMPARE(report.jobs.at(0).job.options.at(1).expression, "https://" + std::string(unknownPart));
    }

    void selectsServicesContainersAndSubTrees()
    {
        QCOMPARE(mapIn("c.yaml", "services:\n  a: {image: x}\n  b:\n    environment: [A=1, B, 'C=${C:-3}']\n", {"b"}),
                 "A=1 B=* C=*");
        const std::string objects =
            "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata: {K: dg==}\n---\n"
            "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  containers:\n  - name: c\n"
            "    envFrom: [{prefix: A_, secretRef: {name: s}}]\n"
            "    env: [{name: B, value: b}, {name: C, valueFrom: {secretKeyRef: {name: gone, key: K}}}]\n";
        QCOMPARE(mapIn("k.yaml", objects), "K=v");
        QCOMPARE(mapIn("k.yaml", objects, {.asEnvironment = true}), "A_K=v B=b C=*");
        QCOMPARE(mapIn("k.yaml", objects, {"c"}), "A_K=v B=b C=*");
        QCOMPARE(mapIn("v.yaml", "job:\n  env:\n  - {name: A, value: a}\n", {"job.env"}), "A=a");
        QCOMPARE(mapIn("v.json", "{\"a.b\": {\"c\": {\"k\": \"v\"}}, \"d\": [1]}", {"a.b.c"}), "k=v");
        TW_CONTAINS(mapIn("v.toml", "[prod]\nk = 'v'\n", {"stage"}), "has nothing at stage");
    }

    void printsEachFindingOnceWithItsLineAndNoSecret()
    {
        const Scratch folder;
        folder.write("job.py",
                     "import os, lance\nTOKEN = os.getenv('T', 'hunter1')\n"
                     "o = {'colour': 'x', 'secret_access_key': 'hunter2', 'token': TOKEN}  # password=hunter3\n"
                     "lance.dataset('s3://u:hunter4@a/t', storage_options=o)\nlance.dataset(u, storage_options=o)\n");
        QVERIFY(QFile::link(".", QString::fromStdString(folder.path("loop"))));
        const auto run = [&](std::vector<std::string> more) {
            more.insert(more.begin(), {"scan", "."});
            return runTablewright(more, {.folder = folder.path()});
        };
        TW_CONTAINS(run({}).out, "job.py:3:6: warning: ");
        TW_CONTAINS(run({}).out, "     3 | o = {'colour': 'x', 'secret_access_key': 'secret ");
        TW_CONTAINS(run({}).out, "1 warning in 2 jobs, from 1 file.");
        TW_CONTAINS(run({"--report", "sarif"}).out, "\"startColumn\": 6");
        for (const Finished& each :
             {run({}), run({"--json"}), run({"--report", "sarif"}), run({"--report", "junit"})}) {
            QCOMPARE(each.status, 0);
            QVERIFY2(!contains(each.out, "hunter"), each.out.c_str());
        }
        QCOMPARE(run({"--strict"}).status, 1);
        QCOMPARE(run({"--strict", "--waive", "unknown-key:colour"}).status, 0);
        QCOMPARE(run({"nowhere"}).status, 2);
    }

    void fixesOnlyWhatNoOtherLibraryReads()
    {
        const Scratch folder;
        const std::string job = "import pandas, deltalake\no = {'region_name': 'eu'}\ndeltalake.DeltaTable('s3://a/t', "
                                "storage_options=o)\n";
        const auto fixed = [&](const std::string& text) {
            runTablewright({"fix", "--new", "delta", "-f", folder.write("job.py", text), "--write"});
            return contentOf(folder.path("job.py"));
        };
        QCOMPARE(fixed(job), replaceAll(job, "region_name", "aws_region"));
        const std::string shared = job + "pandas.read_csv('s3://a/b', storage_options=o)\n";
        QCOMPARE(fixed(shared), shared);
    }

    void aFixNamesTheFilesThatItChanges()
    {
        const Scratch folder;
        const std::string flags = folder.write("flags.py", "\n\nPLAIN = True\n");
        const std::string settings =
            folder.write("settings.py", "from flags import PLAIN\no = {'timeuot': '5s', 'allow_http': PLAIN}\n");
        const std::string job = folder.write(
            "job.py",
            "import deltalake\nfrom settings import o\ndeltalake.DeltaTable('s3://a/t', storage_options=o)\n");
        const Finished run = runTablewright({"fix", "--new", "delta", "-f", job, "--write"});
        TW_CONTAINS(run.out, "--- " + flags + "\n-    3  allow_http");
        TW_CONTAINS(run.out, "--- " + settings + "\n-    2  timeuot");
        QVERIFY(!contains(run.out, "--- " + job));
        TW_CONTAINS(run.out, "Wrote 2 files.");
    }

    void takesTheVersionFromEachKindOfPin()
    {
        const std::pair<const char*, const char*> pins[] = {
            {"requirements.txt", "# deltalake==0.1.0\nDeltalake[pandas] == 0.18.2 ; python_version > '3'\n"},
            {"pyproject.toml", "dependencies = [\"polars>=1\", \"deltalake==0.18.2\"]\n"},
            {"pyproject.toml", "deltalake = {version = \"0.18.2\", extras = []}\n"},
            {"poetry.lock", "[[package]]\nname = \"deltalake\"\nversion = \"0.18.2\"\n"},
            {"requirements.txt", "deltalake>=0.18.2\ndagster-deltalake==0.18.2\n"},
        };
        for (const auto& [name, text] : pins) {
            const Scratch folder;
            folder.write("etl/job.py", "import deltalake\ndeltalake.DeltaTable('s3://a/t')\n");
            folder.write(name, text);
            QCOMPARE(scanOf(folder).jobs.at(0).engine.text(),
                     contains(text, "dagster") ? "delta-rs" : "delta-rs@0.18.2");
        }
    }

    /// Many tests of a few values, each leaving early, once made formulas that grew without bound.
    void followsCodeWithManyRelatedConditions()
    {
        std::string text = "import lance\ndef f(x):\n";
        for (int index = 0; index < 150; ++index) {
            text += "    if x.a" + std::to_string(index * 7 % 50) + " and x.a" + std::to_string(index * 13 % 47) +
                    ": raise E\n";
        }
        QCOMPARE(jobsIn(text + "    lance.dataset('s3://a/t', storage_options={'region': 'r'})\n"),
                 "s3://a/t {region=r}");
    }
};

TW_TEST(JobInputsTest)
#include "tst_inputs.moc"
