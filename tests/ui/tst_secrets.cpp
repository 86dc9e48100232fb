// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "ui/Desk.h"
#include "widgets/Strings.h"

#include <QApplication>
#include <QClipboard>

using namespace tablewright;
using namespace tablewright::test;

class TestSecretsInTheWindow : public QObject {
    Q_OBJECT

    static constexpr std::string_view pair = "aws_access_key_id: fake-id-old\naws_secret_access_key: fake-secret-old\n";

    static void openThreeBases(Desk& desk, std::string_view secrets)
    {
        desk.open({"--new", "lance", "--location", "s3://a/t", "-f", desk.write("secrets.yaml", secrets), "-f",
                   desk.write("git.yaml", "aws_region: eu-west-1\nbase_1.timeout: 1s\nbase_2.timeout: 2s\n"), "--base",
                   "1=s3://b/t", "--base", "2=s3://c/t", "--base", "3=s3://d/t"});
    }

private slots:
    void aPastedPairIsWrittenSomewhere()
    {
        Desk desk;
        openThreeBases(desk, pair);
        desk.clickCell("2", "timeout");
        desk.paste("AWS_ACCESS_KEY_ID=fake-id-new\nAWS_SECRET_ACCESS_KEY=fake-secret-new\n");
        QCOMPARE(desk.text("use"), "Options for Base 2");
        desk.driver.click("accept");
        TW_CONTAINS(desk.text("pendingBar"), "Not saved: pasted 1");
        desk.driver.press({"Ctrl+Q"});
        TW_CONTAINS(desk.text("unsavedForm"), "pasted 1 would be lost");
        desk.driver.click("accept");
        desk.pick(desk.path("base2.env"));
        TW_CONTAINS(contentOf(desk.path("base2.env")), "fake-secret-new");
    }

    void aCopiedSecretStaysTheSecret()
    {
        Desk desk;
        openThreeBases(desk, pair);
        desk.clickCell("1", "aws_secret_access_key");
        QApplication::clipboard()->setText("secret A");
        desk.driver.press({"F2, Ctrl+V, Return"});
        TW_CONTAINS(desk.text("banner"), "only the label of a secret");
        desk.paste(R"({"aws_secret_access_key": "secret A"})");
        QVERIFY(!desk.driver.tryFind("addLayerForm") && !desk.window.isWindowModified());

        desk.clickCell("shared", "aws_secret_access_key");
        desk.driver.press({"Ctrl+C"});
        QCOMPARE(QApplication::clipboard()->text(), "secret A");
        desk.clickCell("1", "aws_secret_access_key");
        desk.driver.press({"F2, Ctrl+V, Return"});
        QVERIFY(!desk.driver.tryFind("banner"));
        desk.driver.press({"Ctrl+S, Return"});
        TW_CONTAINS(contentOf(desk.path("secrets.yaml")), "base_1.aws_secret_access_key: \"fake-secret-old");
    }

    void aNewSecretGoesWhereTheSecretsAreUnlessAFileIsChosen()
    {
        Desk desk;
        openThreeBases(desk, pair);
        desk.typeInCell("1", "aws_secret_access_key", "fake-secret-one");
        TW_CONTAINS(desk.text("notice"), "The edit goes to secrets.yaml.");
        desk.driver.choose("newKeysFile", "git.yaml");
        desk.typeInCell("2", "aws_secret_access_key", "fake-secret-two");
        desk.driver.press({"Ctrl+S"});
        TW_CONTAINS(desk.text("changes"), "holds no secret today, and will contain one");

        desk.driver.press(Qt::Key_Escape);
        desk.clickCell("2", "aws_secret_access_key");
        desk.driver.click("moveToFile");
        desk.driver.click("accept");
        desk.driver.press({"Ctrl+S, Return"});
        TW_CONTAINS(contentOf(desk.path("secrets.yaml")), "fake-secret-two");
        QVERIFY(!contains(contentOf(desk.path("git.yaml")), "secret"));
    }

    void aReferenceStaysOneInTheExport()
    {
        Desk desk;
        openThreeBases(desk, pair);
        desk.clickCell("shared", "aws_secret_access_key");
        desk.driver.click("useVariable");
        desk.enter("variable", "LAKE_SECRET");
        desk.driver.press({"Ctrl+E"});
        desk.driver.choose("exportFormat", "Python");
        desk.driver.choose("exportSecrets", "from variables");
        TW_CONTAINS(desk.text("exportPreview"), "os.environ[\"LAKE_SECRET\"]");
    }

    void aSharedCredentialIsReplacedWhereItIsWritten()
    {
        Desk desk;
        openThreeBases(desk, std::string(pair) + "aws_session_token: fake-token\n");
        desk.clickCell("primary", "Credential");
        desk.driver.press({"Ctrl+K"});
        QVERIFY(!desk.driver.tryFind("azure_storage_account_key") && desk.driver.tryFind("dropToken"));
        desk.driver.type("aws_access_key_id", "fake-id-new");
        desk.driver.type("aws_secret_access_key", "fake-secret-new");
        desk.driver.click("accept");
        desk.driver.press({"Ctrl+S, Return"});
        QCOMPARE(replaceAll(contentOf(desk.path("secrets.yaml")), "\"", ""), replaceAll(pair, "old", "new"));
    }

    void aBasesNewKeyDoesNotInheritTheSharedToken()
    {
        Desk desk({"--demo", "conflicts"});
        desk.clickCell("2", "Credential");
        desk.driver.press({"Ctrl+K"});
        desk.driver.type("aws_access_key_id", "fake-id-new");
        desk.driver.type("aws_secret_access_key", "fake-secret-new");
        TW_CONTAINS(desk.text("outcome"), "makes no new problem");
        desk.driver.click("accept");
        QCOMPARE(desk.cell("2", "aws_session_token"), "(empty) [own value]");
        TW_CONTAINS(desk.cell("primary", "aws_session_token"), "secret ");
    }

    void aProblemWhoseKeysAreRenamedIsNeitherNewNorFixed()
    {
        Desk desk;
        openThreeBases(desk, "access_key_id: fake-id\nsecret_access_key: fake-secret\nsession_token: fake-token\n"
                             "base_1.access_key_id: fake-id-1\nbase_1.secret_access_key: fake-secret-1\n");
        TW_CONTAINS(desk.text("findings"), "another key pair's session token");
        desk.driver.click("makeSafe");
        TW_CONTAINS(desk.text("reviewList"), "aws_access_key_id | not set | fake-id");
        QVERIFY(!contains(desk.text("reviewList"), "New: ") && !contains(desk.text("reviewList"), "Fixed: "));
    }

    void aStoreThatIsLeftOutKeepsItsCredential()
    {
        Desk desk;
        openThreeBases(desk, pair);
        desk.driver.press({"Ctrl+K"});
        desk.driver.choose("store", "Primary");
        desk.driver.type("pasted",
                         "export AWS_ACCESS_KEY_ID=fake-id-new\nexport AWS_SECRET_ACCESS_KEY=fake-secret-new\n");
        desk.driver.choose("users", "Base 2");
        desk.driver.press(Qt::Key_Space);
        desk.driver.click("accept");
        QCOMPARE(desk.cell("1", "aws_access_key_id"), "fake-id-new [inherited]");
        QCOMPARE(desk.cell("2", "aws_access_key_id"), "fake-id-old [own value]");
        QCOMPARE(desk.cell("2", "aws_secret_access_key"), "secret A [own value]");
        QCOMPARE(desk.count(Severity::Error), 0U);
    }
};

TW_TEST(TestSecretsInTheWindow)
#include "tst_secrets.moc"
