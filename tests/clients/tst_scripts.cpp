// SPDX-License-Identifier: MIT
#include "Records.h"
#include "export/Export.h"
#include "export/PropertyExport.h"

using namespace tablewright;
using namespace tablewright::test;

namespace {

std::string blockersOf(const Inputs& inputs, const std::string& format, bool reverse = false)
{
    std::vector<std::string> rules;
    for (const Finding& finding : blockingFindings(inputs, {}, {.format = format, .reverse = reverse})) {
        rules.push_back(finding.rule);
    }
    return join(rules, " ");
}

} // namespace

class ScriptsTest : public QObject {
    Q_OBJECT

private slots:
    void eachFormatIsJudgedByWhatRunsIt()
    {
        const Inputs policy = recordedEdit("timestampNtz-used checkpointPolicy=v2", "spark");
        QCOMPARE(blockersOf(policy, "sql"), "");
        QCOMPARE(blockersOf(policy, "delta-rs"), "edit-fails");
        const Inputs size = recordedEdit("legacy-1-2 targetFileSize=1000000", "delta-rs");
        QCOMPARE(blockersOf(size, "sql"), "edit-fails");
        QCOMPARE(blockersOf(size, "delta-rs"), "");
        QCOMPARE(blockersOf(recordedEdit("legacy-1-2 enableChangeDataFeed=true", "delta-rs@0.18.2"), "delta-rs"),
                 "edit-fails");
    }

    void warningsAreCommentsThatNoTextCanEnd()
    {
        const Inputs inputs = recordedEdit("legacy-1-2 enableDeletionVectors=true,x\nDROP+TABLE+${t}\\=1", "spark");
        for (const auto& [format, mark] : {std::pair{"sql", "--"}, {"delta-rs", "#"}}) {
            const std::string script = renderTableEdits(inputs, format, false);
            const std::string comments = script.substr(0, script.find(format[0] == 's' ? "\nALTER" : "\ntable = "));
            TW_CONTAINS(comments, "WARNING: ");
            TW_CONTAINS(comments, "DROP");
            for (const std::string_view line : split(comments, '\n')) {
                QVERIFY(line.starts_with(mark) && !line.ends_with('\\') && !contains(line, "${"));
            }
        }
    }

    void aReverseIsTrueOrIsNotOffered()
    {
        const auto reverseBlockers = [](const char* edit, const char* engine) {
            return blockersOf(recordedEdit(edit, engine), engine[0] == 's' ? "sql" : "delta-rs", true);
        };
        const char* vectors = "legacy-1-2 enableDeletionVectors=true";
        QCOMPARE(reverseBlockers(vectors, "spark"), "");
        QCOMPARE(reverseBlockers(vectors, "spark@3.3.3"), "no-reverse");
        QCOMPARE(reverseBlockers(vectors, "delta-rs"), "no-reverse");
        QCOMPARE(reverseBlockers("legacy-1-2 enableChangeDataFeed=true", "spark"), "no-reverse");
        QCOMPARE(reverseBlockers("timestampNtz-used appendOnly=true", "delta-rs@1.5.0"), "");
        QCOMPARE(reverseBlockers("legacy-1-2 targetFileSize=1000000", "delta-rs"), "no-reverse");

        const std::string script =
            renderPropertyEdits(recordedEdit("legacy-1-2 enableRowTracking=true", "spark"), "sql", true);
        TW_CONTAINS(script,
                    "DROP FEATURE 'rowTracking';\nALTER TABLE delta.`s3://lake/t` DROP FEATURE 'domainMetadata';");
    }

    void pythonOpensTheReviewedVersionWithLookedUpSecrets()
    {
        const Finished run =
            runTablewright({"export", "--demo", "delta", "--property", "delta.appendOnly=true", "--as", "delta-rs"});
        QCOMPARE(run.status, 0);
        TW_CONTAINS(run.out, R"("aws_secret_access_key": os.environ["TW_AWS_SECRET_ACCESS_KEY"])");
        TW_CONTAINS(run.out, "if table.version() != ");
        QVERIFY(!contains(run.out, "fake-secret"));
    }

    void sqlNamesALocalTableByItsAbsolutePath()
    {
        Inputs inputs = recordedEdit("legacy-1-2 appendOnly=true", "spark");
        inputs.location = "orders";
        TW_CONTAINS(renderPropertyEdits(inputs, "sql", false), "ALTER TABLE delta.`/");
    }

    void pylanceRegistersPlannedBases()
    {
        const Inputs inputs{.table = recordedTable("file-2.0", Format::Lance),
                            .location = "s3://lake/t.lance",
                            .plannedBases = {{.id = 3, .name = "hot", .path = "s3://hot/t"}}};
        TW_CONTAINS(renderPropertyEdits(inputs, "pylance", false),
                    "DatasetBasePath(\"s3://hot/t\", name=\"hot\", is_dataset_root=False, id=3");
        QCOMPARE(blockersOf(inputs, "pylance", true), "no-reverse");
    }
};

TW_TEST(ScriptsTest)
#include "tst_scripts.moc"
