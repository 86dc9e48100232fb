// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Text.h"
#include "jobs/Documents.h"
#include "options/Maps.h"
#include "workspace/Workspace.h"

#include <QStandardPaths>

using namespace tablewright;
using namespace tablewright::test;

namespace {

Inputs inputsWith(const Map& options)
{
    Inputs inputs = planOpen(Arguments{{{"--new", "lance"}, {"--location", "s3://b/t"}, {"--base", "1=s3://c/t"}}})
                        .workspace.inputs;
    inputs.layers = {{Document::fromPairs("test", {options.begin(), options.end()})}};
    return inputs;
}

std::string exported(const Map& options, const std::string& format, bool lookUps = false)
{
    return renderExport(Resolution(inputsWith(options)), {format, {}, lookUps}).text;
}

/// A real tool that reads an export. `program` has EXPORT in its place, and prints the values of a, b and password.
struct RealReader {
    const char* format;
    const char* tool;
    const char* file;
    const char* program;
    const char* command;
};

constexpr RealReader realReaders[] = {
    {"env", "bash", "m.sh", R"(EXPORT printf '%s|%s|%s' "$a" "$b" "$password")", "bash m.sh"},
    {"python", "python3", "m.py", "EXPORTprint(*storage_options.values(), sep='|', end='')", "python3 m.py"},
    {"typescript", "node", "m.js", "EXPORT process.stdout.write(Object.values(storageOptions).join('|'))",
     R"(sed -i -e '1s/: Record<string, string>//' -e 's/!,$/,/' m.js && node m.js)"},
    {"java", "javac", "M.java",
     "class M { public static void main(String[] x) throws Exception { EXPORT System.out.write(String.join(\"|\", "
     "new java.util.TreeMap<>(storageOptions).values()).getBytes(\"UTF-8\")); System.out.flush(); } }",
     "javac M.java && java -cp . M"},
    {"rust", "rustc", "m.rs",
     R"(fn main() { EXPORT let m = storage_options; print!("{}|{}|{}", m["a"], m["b"], m["password"]); })",
     "rustc m.rs && ./m"},
};

} // namespace

class ExportsTest : public QObject {
    Q_OBJECT

private slots:
    void anExportLoadsBackAsTheSameMap()
    {
        QVERIFY(rc::check([] {
            const Map options = {{"aws_region", awkwardText()},
                                 {"base_1.k" + awkwardText(), awkwardText()},
                                 {"fs.s3a.x", awkwardText()}};
            for (const char* format : {"json", "yaml", "toml", "properties", "spark", "python"}) {
                const std::string text = exported(options, format);
                const std::string name = "out." + std::string(exportFormatNamed(format).extension);
                RC_LOG() << text;
                RC_ASSERT(listed(mapOf(*parseDocument(name, text))) == listed(options));
            }
        }));
    }

    void anyTextStaysTextForRealTools_data()
    {
        QTest::addColumn<int>("index");
        for (const RealReader& reader : realReaders) {
            QTest::newRow(reader.format) << static_cast<int>(&reader - realReaders);
        }
    }

    void anyTextStaysTextForRealTools()
    {
        QFETCH(int, index);
        const RealReader& reader = realReaders[index];
        TW_NEEDS(!QStandardPaths::findExecutable(reader.tool).isEmpty(), "this language's tool");
        const std::string a = "\"'\\ \\u0022 $(echo x) `y` ${z} {0} */ // # %s \\";
        const std::string b = "\n\r\t\x01\x7F é 日本 😀 \xE2\x80\xA8";
        const Scratch folder;
        const std::string text = exported({{"a", a}, {"b", b}, {"password", "inline"}}, reader.format, true);
        folder.write(reader.file, replaceAll(reader.program, "EXPORT", text));
        const Finished run =
            runProgram("bash", {"-c", reader.command},
                       {folder.path(), "", {{"TW_PASSWORD", "looked up"}, {"HOME", qgetenv("HOME").toStdString()}}});
        QCOMPARE(run.out + (run.status == 0 ? "" : run.err), a + '|' + b + "|looked up");
    }

    void givesEachSecretAVariableOfItsOwn()
    {
        const std::string text = exported({{"base_1.token", "x"}, {"base_1_token", "y"}}, "python", true);
        TW_CONTAINS(text, R"("base_1.token": os.environ["TW_BASE_1_TOKEN"])");
        TW_CONTAINS(text, R"("base_1_token": os.environ["TW_BASE_1_TOKEN_2"])");
    }

    void masksAPreviewAndWarnsOfAVendedCredential()
    {
        Inputs inputs = inputsWith({{"aws_session_token", "hunter2"}});
        inputs.layers.front().vended = true;
        Masker masker;
        const Export preview = renderExport(Resolution(inputs), {"yaml"}, &masker);
        QCOMPARE(preview.text, std::string("aws_session_token: \"secret A\"\n"));
        QVERIFY(preview.holdsSecret);
        TW_CONTAINS(join(preview.warnings, ""), "will not be refreshed");
    }

    void errorsBlockAnExportUnlessItIsForced()
    {
        const Scratch folder;
        const std::string out = folder.path("out.json");
        QCOMPARE(runTablewright({"export", "--demo", "conflicts", "--out", out}).status, 1);
        QVERIFY(!QFile::exists(out.c_str()));
        QCOMPARE(runTablewright({"export", "--demo", "conflicts", "--out", out, "--force"}).status, 0);
        QVERIFY(!QFile::permissions(out.c_str()).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        TW_CONTAINS(runTablewright({"export", "--demo", "clean", "-f", out, "--out", out, "--force"}).err,
                    "one of the inputs");
        TW_CONTAINS(runTablewright({"export", "--demo", "clean", "--as", "env"}).err, "--store");
    }

    void diffShowsARotatedSecretWithoutShowingIt()
    {
        const Scratch folder;
        const std::string old = folder.write("old.env", "token=hunter1\nregion=a\nbase_1.region=b\n");
        const std::string next =
            folder.write("new.env", "token=hunter1\nregion=c\nbase_1.region=b\nbase_1.token=hunter2");
        std::vector<std::string> words = {"diff",       "--new", "lance", "--location", "s3://b/t", "--base",
                                          "1=s3://c/t", "-f",    old,     "--to",       next};
        const Finished run = runTablewright(words);
        QCOMPARE(run.status, 1);
        TW_CONTAINS(run.out, "a -> c");
        TW_CONTAINS(run.out, "For base 1:\n  ~  token  secret A -> secret B\n\n");
        QVERIFY(!contains(run.out, "hunter"));
        words.back() = old;
        QCOMPARE(runTablewright(words).status, 0);
    }

    void diffCallsAProblemNeitherNewNorFixedWhenItsKeyIsRenamed()
    {
        const Scratch folder;
        const std::string old = folder.write("old.env", "endpoint=http://minio:9000\n");
        const auto diffTo = [&](std::string_view text) {
            return runTablewright({"diff", "--new", "lance", "--location", "s3://b/t", "-f", old, "--to",
                                   folder.write("new.env", text)})
                .out;
        };
        const std::string renamed = diffTo("aws_endpoint=http://minio:9000\n");
        TW_CONTAINS(renamed, "+  aws_endpoint");
        QVERIFY2(!contains(renamed, "http-not-allowed"), renamed.c_str());
        TW_CONTAINS(diffTo("aws_endpoint=https://minio:9000\n"), "Fixed problems:\n  error  http-not-allowed");
    }
};

TW_TEST(ExportsTest)
#include "tst_exports.moc"
