// SPDX-License-Identifier: MIT
#include "ui/Desk.h"

#include "common/Text.h"
#include "widgets/Strings.h"
#include "window/Workbench.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QMenu>
#include <QScreen>
#include <QSemaphore>
#include <QTextBrowser>

#include <cmath>

using namespace tablewright;
using namespace tablewright::test;

class TestWindow : public QObject {
    Q_OBJECT

    static double contrast(const QColor& a, const QColor& b)
    {
        const auto luminance = [](const QColor& colour) {
            const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
            return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF()) +
                   0.05;
        };
        return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
    }

    static void visitEveryView(Desk& desk, const std::function<void()>& look)
    {
        for (const QString& view : desk.window.workbench().viewNames()) {
            desk.driver.click("view-" + view);
            look();
        }
    }

private slots:
    void firstOpensWithinTheScreen()
    {
        QCOMPARE(firstWindowSize({1920, 1080}), QSize(1360, 860));
        QCOMPARE(firstWindowSize({1280, 800}), QSize(1264, 752));
        const MainWindow window;
        QCOMPARE(window.size(), firstWindowSize(window.screen()->availableSize()));
    }

    void textHasTheContrastOfWcagAa()
    {
        for (const Theme::Mode mode : {Theme::Mode::Dark, Theme::Mode::Light}) {
            Theme::instance().setMode(mode);
            const Colours& c = colours();
            for (std::size_t tone = 0; tone < c.inks.size(); ++tone) {
                for (const QColor& ground : {c.window, c.surface, c.hover, c.tint(Tone::Accent), c.tints.at(tone)}) {
                    QVERIFY2(contrast(c.inks.at(tone), ground) >= 4.5,
                             qPrintable(c.inks.at(tone).name() + " on " + ground.name()));
                }
            }
            QVERIFY(contrast(c.onAccent, c.ink(Tone::Accent)) >= 4.5);
        }
    }

    void everyControlHasAnAccessibleName()
    {
        for (const char* demo : {"conflicts", "delta"}) {
            Desk desk({"--demo", demo});
            QStringList nameless;
            int controls = 0;
            visitEveryView(desk, [&] {
                for (const QWidget* widget : desk.window.findChildren<QWidget*>()) {
                    if (widget->isVisible() && widget->focusPolicy() & Qt::TabFocus && !widget->focusProxy()) {
                        ++controls;
                        if (widget->accessibleName().isEmpty()) {
                            nameless << widget->metaObject()->className() + (' ' + widget->objectName());
                        }
                    }
                }
            });
            QVERIFY(controls > 50);
            QCOMPARE(nameless.join(", "), QString());
        }
    }

    void noTwoActionsShareAShortcut()
    {
        Desk desk({"--demo", "conflicts"});
        QStringList shortcuts;
        for (const QAction* action : desk.window.findChildren<QAction*>()) {
            if (!action->shortcut().isEmpty() && action->shortcutContext() == Qt::WindowShortcut) {
                shortcuts << action->shortcut().toString();
            }
        }
        QVERIFY(shortcuts.size() > 20);
        QCOMPARE(shortcuts.removeDuplicates(), 0);
    }

    void theKeyboardAloneReachesAndFixesAFinding()
    {
        Desk desk({"--demo", "conflicts"});
        const std::size_t errors = desk.count(Severity::Error);
        for (int presses = 0; presses < 40 && !desk.driver.find("findings")->hasFocus(); ++presses) {
            desk.driver.press(Qt::Key_Tab);
        }
        desk.driver.press({"Down, Up, Ctrl+."});
        const std::size_t left = desk.count(Severity::Error);
        QVERIFY(left < errors);
        desk.driver.press({"Ctrl+."});
        QVERIFY(desk.count(Severity::Error) < left);
    }

    void modelsKeepQtsContract()
    {
        Desk desk({"--demo", "conflicts"});
        QObject testers;
        for (const QAbstractItemView* view : desk.window.findChildren<QAbstractItemView*>()) {
            if (!view->inherits("QHeaderView") && view->model() && !view->objectName().isEmpty()) {
                new QAbstractItemModelTester(view->model(), &testers);
            }
        }
        desk.typeInCell("2", "aws_region", "eu-west-2");
        desk.driver.type("filter", "region");
        visitEveryView(desk, [] {});
        desk.driver.press({"Ctrl+Z"});
        desk.open({"--demo", "delta"});
        visitEveryView(desk, [] {});
        TW_CONTAINS(desk.text("header"), "Delta · version 14");
    }

    void noViewShowsASecretUntilAsked()
    {
        Desk desk({"--demo", "conflicts"});
        desk.clickCell("2", "aws_secret_access_key");
        std::string seen;
        visitEveryView(desk, [&] { seen += desk.text(); });
        TW_CONTAINS(seen, "secret A");
        for (const char* secret : {"fake-secret", "fake-token", "fake-signature", "ZmFrZS1r"}) {
            QVERIFY2(!contains(seen, secret), secret);
        }

        desk.driver.click("view-options");
        desk.driver.click("copyScreenshot");
        const QImage masked = QApplication::clipboard()->image().copy(desk.driver.areaOf(desk.driver.find("options")));
        desk.driver.click("reveal");
        TW_CONTAINS(desk.text("grid"), "fake-secret-lakehouse");
        desk.driver.click("copyScreenshot");
        QCOMPARE(QApplication::clipboard()->image().copy(desk.driver.areaOf(desk.driver.find("options"))), masked);
        TW_CONTAINS(desk.text("grid"), "fake-secret-lakehouse");
    }

    void markupInANameStaysTextInTooltips()
    {
        Desk desk(
            {"--new", "lance", "--location", "s3://a/t", "--base", "1=s3://<i>b/t", "--set", "<b>name=<img src=x>"});
        const QAbstractItemModel* grid = qobject_cast<QAbstractItemView*>(desk.driver.find("grid"))->model();
        const int last = grid->rowCount() - 1;
        TW_CONTAINS(grid->index(last, 0).data(Qt::ToolTipRole).toString().toStdString(), "&lt;img src=x&gt;");
        TW_CONTAINS(grid->headerData(last, Qt::Vertical, Qt::ToolTipRole).toString().toStdString(), "&lt;b&gt;name");
        const QAbstractItemModel* stores = qobject_cast<QAbstractItemView*>(desk.driver.find("stores"))->model();
        TW_CONTAINS(stores->index(1, 0).data(Qt::ToolTipRole).toString().toStdString(), "&lt;i&gt;b");
    }

    void helpIsThereWithoutANetwork()
    {
        Desk desk({"--demo", "conflicts"});
        desk.driver.press(Qt::Key_F1);
        const auto page = [&] {
            return qobject_cast<QTextBrowser*>(desk.driver.find("helpText"))->toPlainText().toStdString();
        };
        TW_CONTAINS(page(), "Replace a credential");
        desk.driver.choose("helpTopics", "Keyboard shortcuts");
        TW_CONTAINS(page(), "Ctrl+K");
        desk.driver.click("cancel");
        desk.clickCell("2", "aws_access_key_id");
        desk.driver.click("explainRule");
        QVERIFY(page().starts_with("alias-collision"));
    }

    void noTwoItemsOfAMenuShareAKey()
    {
        const Desk desk({"--demo", "conflicts"});
        QStringList clashes;
        for (const QMenu* menu : desk.window.findChildren<QMenu*>()) {
            std::map<QKeySequence, QString> taken;
            for (const QAction* action : menu->actions()) {
                const QKeySequence key = QKeySequence::mnemonic(action->text());
                if (const auto [first, isNew] = taken.emplace(key, action->text()); !isNew && !key.isEmpty()) {
                    clashes << first->second + " and " + action->text();
                }
            }
        }
        QCOMPARE(clashes.join("; "), "");
    }

    void theRailAndTheBackButtonShowOnlyWhenTheyAreNeeded()
    {
        Desk desk({"--demo", "clean"});
        QVERIFY(!desk.driver.tryFind("rail") && !desk.driver.tryFind("backButton"));
        auto* section = new QLabel("orders");
        auto* page = new QLabel("every table");
        desk.window.addRailSection(section);
        desk.window.addPage(page);
        desk.window.setBack("All tables", [&] { desk.window.showPage({page}); });
        desk.driver.settle();
        TW_CONTAINS(desk.text("rail"), "orders");
        desk.driver.click("backButton");
        QVERIFY(page->isVisible() && !desk.driver.tryFind("grid"));
        section->hide();
        desk.open({"--demo", "delta"});
        QVERIFY(!desk.driver.tryFind("rail") && desk.driver.tryFind("overview"));
    }

    void aLateResultNeverReplacesANewerOne()
    {
        Jobs jobs;
        QSemaphore gate;
        std::vector<int> results;
        const auto keep = [&](int result) { results.push_back(result); };
        jobs.run(
            "open", {}, [&](Progress&) { return gate.acquire(), 1; }, keep);
        jobs.run(
            "open", {}, [](Progress&) { return 2; }, keep);
        QTRY_COMPARE(results, std::vector{2});
        gate.release();
        QTRY_VERIFY(!jobs.isWorking());
        QCOMPARE(results, std::vector{2});
    }

    void openingCanBeCancelled()
    {
        Desk desk;
        desk.window.jobs().setHeld(true);
        desk.driver.click("demo-clean");
        TW_CONTAINS(desk.text(), "Opening the table");
        desk.driver.click("cancelOpening");
        desk.window.jobs().setHeld(false);
        desk.driver.settle();
        QVERIFY(!desk.window.session().isOpen());
        QVERIFY(desk.driver.tryFind("start") && !desk.driver.tryFind("banner"));
    }
};

TW_TEST(TestWindow)
#include "tst_window.moc"
