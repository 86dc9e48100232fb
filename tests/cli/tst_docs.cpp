// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Text.h"

#include <QDir>

using namespace tablewright;
using namespace tablewright::test;

namespace {

struct Example {
    std::string command;
    std::vector<std::string> shown;
};

/// The "$ " lines of a page's console blocks, each with the lines below it.
std::vector<Example> examplesIn(std::string_view page)
{
    std::vector<Example> examples;
    bool inBlock = false;
    bool continued = false;
    for (const std::string_view whole : split(page, '\n')) {
        const std::string_view line = trimmed(whole);
        if (line.starts_with("```")) {
            inBlock = line == "```console";
        } else if (inBlock && continued) {
            examples.back().command += '\n' + std::string(line);
            continued = line.ends_with('\\');
        } else if (inBlock && line.starts_with("$ ")) {
            examples.push_back({std::string(line.substr(2)), {}});
            continued = line.ends_with('\\');
        } else if (inBlock && !examples.empty()) {
            examples.back().shown.emplace_back(line);
        }
    }
    return examples;
}

} // namespace

class DocsTest : public QObject {
    Q_OBJECT

private slots:
    void examplesPrintWhatTheyShow_data()
    {
        QTest::addColumn<QString>("page");
        QTest::newRow("README.md") << "README.md";
        for (const QString& name : QDir(QString::fromStdString(sourcePath("docs"))).entryList({"*.md"})) {
            QTest::newRow(qPrintable(name)) << "docs/" + name;
        }
    }

    /// A page's examples share a folder that looks like the project's root, so that what they write is left there.
    void examplesPrintWhatTheyShow()
    {
        QFETCH(QString, page);
        const Scratch folder;
        for (const char* name : {"resources", "tests"}) {
            QVERIFY(QFile::link(QString::fromStdString(sourcePath(name)), QString::fromStdString(folder.path(name))));
        }
        const Launch launch{folder.path(), "", {{"PATH", binaryPath("bin") + ':' + qgetenv("PATH").toStdString()}}};
        for (const Example& example : examplesIn(contentOf(sourcePath(page.toStdString())))) {
            const Finished run = runProgram("bash", {"-c", "exec 2>&1\n" + example.command}, launch);
            const std::string report = "$ " + example.command + '\n' + run.out;
            QVERIFY2(run.status == 0 || run.status == 1 || (run.status == 2 && !example.shown.empty()), report.c_str());
            for (const std::string& line : example.shown) {
                const std::string parts = replaceAll(line, "…", "\n");
                for (const std::string_view part : split(parts, '\n')) {
                    QVERIFY2(contains(run.out, trimmed(part)), ("not printed: " + line + '\n' + report).c_str());
                }
            }
        }
    }
};

TW_TEST(DocsTest)
#include "tst_docs.moc"
