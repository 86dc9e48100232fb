// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "session/Pending.h"
#include "ui/Desk.h"
#include "widgets/Strings.h"

#include <algorithm>
#include <random>

using namespace tablewright;
using namespace tablewright::test;

using FlatOptions = std::map<std::string, std::string>;

FlatOptions flatOptionsOf(const Inputs& inputs)
{
    FlatOptions options;
    const Resolution resolution(inputs);
    for (const Assignment* assignment : resolution.flatMap()) {
        options[assignment->key] = assignment->value.reveal();
    }
    return options;
}

/// Works the real window at random, beside a colleague who edits the same files.
class RandomUser : public Desk {
public:
    explicit RandomUser(unsigned seed) : m_random(seed)
    {
        m_words = {
            "--new",
            "lance",
            "--location",
            "s3://a/t",
            "--base",
            "1=s3://b/t",
            "--base",
            "2=s3://c/t",
            "-f",
            write("secrets.yaml", "aws_access_key_id: id-0\naws_secret_access_key: fake-secret-0\n"),
            "-f",
            write("git.yaml",
                  "# Shared\naws_region: r0\ntimeout: 1s\nbase_1.timeout: 2s\nbase_2.timeout: 3s\nuser_agent: u0\n")};
        open(m_words);
        driver.click("fold");
        if (seed % 2 == 0) {
            driver.click("saveWorkspaceAs");
            answerDialogs();
        }
    }

    void act()
    {
        static const std::vector<std::pair<const char*, void (*)(RandomUser&)>> deeds = {
            {"type", [](RandomUser& u) { u.typeAValue(); }},
            {"type", [](RandomUser& u) { u.typeAValue(); }},
            {"delete", [](RandomUser& u) { u.onAnyCell([&] { u.driver.press(Qt::Key_Delete); }); }},
            {"paste a value", [](RandomUser& u) { u.onAnyCell([&] { u.paste(u.fresh("v")); }); }},
            {"paste a pair", [](RandomUser& u) { u.pasteAPair(); }},
            {"copy a secret", [](RandomUser& u) { u.copyASecret(); }},
            {"undo", [](RandomUser& u) { u.driver.press({"Ctrl+Z"}); }},
            {"redo", [](RandomUser& u) { u.driver.press({"Ctrl+Y"}); }},
            {"discard", [](RandomUser& u) { u.discard(); }},
            {"switch a file", [](RandomUser& u) { u.switchAFile(); }},
            {"edit outside", [](RandomUser& u) { u.editOutside(); }},
            {"save", [](RandomUser& u) { u.save(); }},
            {"save", [](RandomUser& u) { u.save(); }}};
        const auto& [name, deed] = deeds[m_random() % deeds.size()];
        log += std::string(name) + "; ";
        driver.click("view-options");
        deed(*this);
        answerDialogs();
    }

    /// Empty if all is well.
    std::string complaint()
    {
        Progress progress;
        const Session& session = window.session();
        const std::vector<std::string> words =
            session.workspaceHasFile() ? std::vector{session.workspace().path} : m_words;
        const Inputs reopened = openWorkspace(planOpen(parseArguments(inputFlags(), words)), progress).inputs;
        const std::string reported = driver.tryFind("pendingBar") ? text("pendingSummary") : "";
        if (!contains(reported, "Not saved") && flatOptionsOf(reopened) != flatOptionsOf(session.inputs())) {
            return "nothing is reported as unsaved, and reopening gives other options";
        }
        for (const Layer& layer : session.inputs().layers) {
            const std::string name = layerName(layer).toStdString();
            const auto holdsIt = [&](const Layer& other) {
                return editsBetween(*other.document, *layer.document).empty();
            };
            const bool kept =
                layer.path.empty() ? std::ranges::any_of(reopened.layers, holdsIt) : holdsIt(loadLayer(layer.path));
            if (!kept && !contains(reported, name) && !contains(reported, " more")) {
                return name + " is neither kept nor reported";
            }
            if (contains(layer.document->bytes(), "secret A") || contains(layer.document->bytes(), "secret B")) {
                return name + " holds a label";
            }
        }
        return Document::load(path("git.yaml"))->find("user_agent")->value.reveal() == m_colleaguesValue
                   ? ""
                   : "the colleague's edit is lost";
    }

    std::string log;

private:
    template <typename Item>
    Item anyOf(std::initializer_list<Item> items)
    {
        return items.begin()[m_random() % items.size()];
    }

    QString fresh(const QString& stem) { return stem + QString::number(++m_count); }
    bool shows(const std::string& key) { return contains(text("grid"), key + " |"); }

    void onAnyCell(const std::function<void()>& deed)
    {
        if (const std::string key = anyOf({"aws_region", "timeout", "aws_secret_access_key"}); shows(key)) {
            clickCell(anyOf({"shared", "primary", "1", "2"}), key);
            deed();
        }
    }

    void typeAValue()
    {
        onAnyCell([this] {
            driver.press(Qt::Key_F2);
            enter("cellEditor", fresh("t"));
        });
    }

    void pasteAPair()
    {
        paste("aws_access_key_id=" + fresh("id-") + "\naws_secret_access_key=" + fresh("fake-secret-") + '\n');
        driver.choose("use", anyOf({"as written", "Base 1", "Base 2"}));
        if (driver.tryFind("file") && m_random() % 3 == 0) {
            driver.choose("file", "In ");
        }
    }

    void copyASecret()
    {
        if (shows("aws_secret_access_key")) {
            clickCell("primary", "aws_secret_access_key");
            driver.press({"Ctrl+C"});
            clickCell(anyOf({"1", "2"}), "aws_secret_access_key");
            driver.press(anyOf({QKeySequence("Ctrl+V"), QKeySequence("F2, Ctrl+V, Return")}));
        }
    }

    void discard()
    {
        if (const QWidget* button = driver.tryFind("discardChanges"); button && button->isEnabled()) {
            driver.click("discardChanges");
        }
    }

    void switchAFile()
    {
        driver.choose("layers", "secrets.yaml");
        driver.press(Qt::Key_Space);
    }

    void editOutside()
    {
        m_colleaguesValue = fresh("u").toStdString();
        const std::vector<KeyEdit> edits = {
            KeyEdit::set("user_agent", m_colleaguesValue),
            KeyEdit::set(anyOf({"timeout", "base_1.timeout"}), fresh("o").toStdString())};
        write("git.yaml", Document::load(path("git.yaml"))->edited(edits)->bytes());
        anyOf({true, false}) ? driver.press(Qt::Key_F5) : save();
    }

    void save()
    {
        driver.press({"Ctrl+S"});
        driver.find("accept")->isEnabled() ? driver.click("accept") : driver.press(Qt::Key_F5);
    }

    void answerDialogs()
    {
        while (driver.front() != &window) {
            if (driver.front()->objectName() == "filePicker") {
                const bool workspace = driver.front()->windowTitle().contains("workspace");
                m_random() % 5 == 0 && !log.empty()
                    ? driver.press(Qt::Key_Escape)
                    : pick(path(fresh("new-").toStdString() + (workspace ? ".tablewright.json" : ".json")));
                continue;
            }
            if (driver.tryFind("conflict-1")) {
                driver.choose("conflict-1", anyOf({"Mine", "The file's"}));
            }
            driver.click("accept");
            if (driver.tryFind("formError")) {
                throw Error(text("formError"));
            }
        }
    }

    std::mt19937 m_random;
    std::vector<std::string> m_words;
    std::string m_colleaguesValue = "u0";
    int m_count = 0;
};

class TestNothingLost : public QObject {
    Q_OBJECT

private slots:
    void whatIsNotReportedAsUnsavedIsFoundAgain()
    {
        const int seeds = std::max(8, qEnvironmentVariableIntValue("TW_WINDOW_SEEDS"));
        for (int seed = 1; seed <= seeds; ++seed) {
            RandomUser user(seed);
            for (int step = 0; step < 20; ++step) {
                std::string complaint = errorOf([&] { user.act(); });
                complaint = complaint.empty() ? user.complaint() : complaint;
                QVERIFY2(complaint.empty(),
                         ("seed " + std::to_string(seed) + ", after " + user.log + complaint).c_str());
            }
        }
    }
};

TW_TEST(TestNothingLost)
#include "tst_nothing_lost.moc"
