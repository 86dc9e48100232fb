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
