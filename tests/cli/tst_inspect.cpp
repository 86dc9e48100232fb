// SPDX-License-Identifier: MIT
#include "support/Test.h"

using namespace tablewright::test;

class InspectTest : public QObject {
    Q_OBJECT

private slots:
    void countsFilesOnlyWhenAsked()
    {
        const std::string table = dataPath("lance/shallow-clone");
        QVERIFY(runTablewright({"inspect", table, "--json"}).out.find("data_files") == std::string::npos);
        const Finished counted = runTablewright({"inspect", table, "--files", "--json"});
        TW_CONTAINS(counted.out, "\"name\": null");
        TW_CONTAINS(counted.out, "\"primary_data_files\": 1");
        TW_CONTAINS(runTablewright({"inspect", "--demo", "delta", "--files"}).out, "366");
    }

    void warnsOfAFeatureFlagThatTheEngineRefuses()
    {
        using namespace std::string_literals;
        const Scratch scratch;
        const auto inspect = [&scratch](const std::string& flags) {
            const std::string footer = std::string(8, '\0') + "\0\0\2\0LANC"s;
            const std::string file = scratch.write("1.manifest", "\5\0\0\0\x18\1\x48"s + flags + footer);
            return runTablewright({"inspect", file, "--engine", "lance@13.0.0"}).out;
        };
        TW_CONTAINS(inspect("\x80\4"), "Lance 13.0.0 refuses");          // Bit 9.
        QVERIFY(inspect("\x80\1").find("refuses") == std::string::npos); // Bit 7.
    }

    void masksOnlyThePropertiesThatAreSecrets()
    {
        const Finished run = runTablewright({"inspect", "--new", "delta", "--location", "s3://lake/t", "--property",
                                             "primary_key=order_id", "--property", "fs.s3a.secret.key=hunter2"});
        TW_CONTAINS(run.out, "order_id");
        TW_CONTAINS(run.out, "secret A");
        QVERIFY(run.out.find("hunter2") == std::string::npos);
    }
};

TW_TEST(InspectTest)
#include "tst_inspect.moc"
