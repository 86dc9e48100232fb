// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include "common/Text.h"
#include "mock/MockStorage.h"
#include "scenario/Player.h"
#include "scenario/VisibleState.h"
#include "storage/Worker.h"

#include <nlohmann/json.hpp>

using namespace tablewright;
using namespace tablewright::test;

class TestRecorder : public QObject {
    Q_OBJECT

    /// What the window shows at the end of a saved scenario, or why it does not get there.
    static std::string replayed(const std::string& path)
    {
        const Playback playback = play(parseScenario(path, contentOf(path)));
        return playback.error +
               (playback.shots.empty() ? "" : visibleLines(playback.shots.back().state).join('\n').toStdString());
    }

private slots:
    void clicksAndTypingBecomeStepsWithoutTheSecret()
    {
        Desk desk;
        desk.openEvents(R"({"aws_region": "eu-west-1", "aws_access_key_id": "id", "aws_secret_access_key": "old"})");
        desk.driver.click("recordScenario");
        desk.typeInCell("shared", "aws_region", "us-west-2");
        desk.typeInCell("shared", "aws_secret_access_key", "hunter2");
        desk.typeInCell("shared", "aws_access_key_id", "undone");
        desk.driver.press({"Ctrl+Z"});
        desk.driver.type("filter", "aws_");
        desk.driver.choose("views", "Overview");
        desk.driver.choose("views", "Options");
        desk.driver.click("stopRecording");
        const std::string path = desk.path("rotation.scenario.json");
        desk.pick(path);

        const std::string text = contentOf(path);
        QVERIFY2(!contains(text, "hunter2") && contains(text, "\"edit\": \"${SECRET_"), text.c_str());
        TW_CONTAINS(text, R"("edit": "us-west-2")");
        TW_CONTAINS(text, R"("click": "undo")");
        const std::string shown = replayed(path);
        TW_CONTAINS(shown, "us-west-2");
        TW_CONTAINS(shown, "${SECRET_");
        TW_CONTAINS(shown, "\naws_\n");
        QVERIFY(!contains(shown, "undone ["));
    }

    void aRemoteTableIsReplayedWithItsProtocolAndItsVerdict()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        Desk desk;
        const nlohmann::json protocol = {
            {"minReaderVersion", 1}, {"minWriterVersion", 7}, {"writerFeatures", {"rowTracking"}}};
        const nlohmann::json metadata = {{"id", "1"},
                                         {"schemaString", "{\"fields\": []}"},
                                         {"partitionColumns", nlohmann::json::array()},
                                         {"configuration", {{"team", "search"}}}};
        desk.write("bucket/t/_delta_log/00000000000000000000.json",
                   "{\"protocol\": " + protocol.dump() + "}\n{\"metaData\": " + metadata.dump() + "}\n");
        const MockServer server(MockStorage().put("lake", desk.path("bucket")).s3());
        desk.open({"s3://lake/t", "-f", desk.write("o.json", toJson(s3Options(server)))});
        desk.driver.choose("views", "Overview");
        const std::string verdict = desk.text("verdict");
        desk.driver.click("saveScenario");
        desk.pick(desk.path("a.scenario.json"));

        const std::size_t sent = server.settledCount();
        const std::string shown = replayed(desk.path("a.scenario.json"));
        TW_CONTAINS(verdict, "warning");
        TW_CONTAINS(shown, verdict);
        TW_CONTAINS(shown, "rowTracking");
        QCOMPARE(server.requests().size(), sent);
    }
};

TW_TEST(TestRecorder)
#include "tst_recorder.moc"
