// SPDX-License-Identifier: MIT
#include "Scanning.h"

#include "workspace/Workspace.h"

#include <QFile>

using namespace tablewright;
using namespace tablewright::test;

/// Runs the cases in tests/data/jobs-cases, each of which begins by saying how it is written.
class CasesTest : public QObject {
    Q_OBJECT

    static void addCases(const char* name)
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("variables");
        QTest::addColumn<QString>("expected");
        const QString text = QString::fromStdString(contentOf(dataPath("jobs-cases/") + name));
        for (const QString& each : text.split("\n=== ").sliced(1)) {
            const QString given = each.section("\n>>>", 0, 0).section('\n', 1);
            QTest::newRow(qPrintable(each.section('\n', 0, 0)))
                << given.section("\nenv: ", 0, 0) << given.section("\nenv: ", 1) << each.section("\n>>>", 1).trimmed();
        }
    }

private slots:
    void reads_data() { addCases("reading.txt"); }
    void reads()
    {
        QFETCH(QString, files);
        QFETCH(QString, variables);
        QFETCH(QString, expected);
        QCOMPARE(jobsIn(files.toStdString(), variables.toStdString()), expected.toStdString());
    }

    void judges_data() { addCases("alarms.txt"); }
    void judges()
    {
        QFETCH(QString, files);
        QFETCH(QString, variables);
        QFETCH(QString, expected);
        QCOMPARE(alarmsIn(files.toStdString(), variables.toStdString()), expected.toStdString());
    }

    void edits_data() { addCases("edits.txt"); }
    void edits()
    {
        QFETCH(QString, files);
        QFETCH(QString, expected);
        const Scratch folder;
        const Scratch wanted;
        writeTree(folder, files.toStdString());
        writeTree(wanted, files.toStdString());
        const QString command = expected.section('\n', 0, 0);
        const std::string outcome = expected.section('\n', 1).toStdString();
        const KeyEdit edit{command.startsWith("set")     ? KeyEdit::Kind::Set
                           : command.startsWith("unset") ? KeyEdit::Kind::Unset
                                                         : KeyEdit::Kind::Rename,
                           command.section(' ', 1, 1).toStdString(), command.section(' ', 2).toStdString()};
        const std::string name =
            files.startsWith("--- ") ? files.section('\n', 0, 0).sliced(4).toStdString() : "job.py";

        const std::string error = errorOf([&] {
            Layer layer = loadLayer(folder.path(name));
            layer.document = layer.document->edited({edit});
            saveLayer(layer);
        });
        if (outcome.starts_with("refused: ")) {
            TW_CONTAINS(error, outcome.substr(9));
        } else {
            QCOMPARE(error, "");
            writeTree(wanted, outcome);
        }
        for (const std::string& file : {name, std::string("settings.py")}) {
            if (QFile::exists(QString::fromStdString(wanted.path(file)))) {
                QCOMPARE(contentOf(folder.path(file)), contentOf(wanted.path(file)));
            }
        }
    }
};

TW_TEST(CasesTest)
#include "tst_cases.moc"
