// SPDX-License-Identifier: MIT
#include "scenario/Player.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "options/OptionsPane.h"
#include "properties/PropertiesPane.h"
#include "rules/Check.h"
#include "scenario/Driver.h"
#include "scenario/FormerNames.h"
#include "scenario/VisibleState.h"
#include "widgets/Strings.h"
#include "window/MainWindow.h"
#include "window/Workbench.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QLineEdit>
#include <QScopeGuard>

#include <fmt/core.h>

namespace tablewright {
namespace {

CellAddress addressOf(const Step& step)
{
    CellAddress address{.name = step.get("key")};
    const std::string store = step.get("store");
    if (store != "shared") {
        address.store = StoreId::parse(store);
        if (!address.store) {
            throw Error("\"store\" must be shared, primary or a base's id");
        }
    }
    for (const auto kind :
         {GridRow::Kind::Provider, GridRow::Kind::Endpoint, GridRow::Kind::Credential, GridRow::Kind::Expiry}) {
        if (rowTitle({.kind = kind}) == currentWords(qt(address.name))) {
            address.kind = kind;
        }
    }
    return address;
}

template <typename Integer>
Integer numberIn(const Step& step, const std::string& field)
{
    const auto number = step.get(field) == "true" ? 1 : parseInteger<Integer>(step.get(field));
    if (!number) {
        throw Error('"' + field + "\" must be a whole number");
    }
    return *number;
}

/// One run of a scenario in one theme.
class ScenarioRun {
public:
    ScenarioRun(const Scenario& scenario, std::string suffix, Playback& playback)
        : m_scenario(scenario), m_suffix(std::move(suffix)), m_playback(playback),
          m_window({scenario.now, scenario.seed, true}), m_driver(m_window)
    {
        m_window.setFixedSize(scenario.width, scenario.height);
        m_window.show();
        m_driver.settle();
    }

    /// What a scenario opens at its start must open; an "open" step may fail, to picture the error.
    void openFirst()
    {
        QString failure;
        const auto listening =
            QObject::connect(&m_window.session(), &Session::failed, [&](const QString& message) { failure = message; });

        open({.words = m_scenario.open});
        m_driver.settle();
        QObject::disconnect(listening);

        if (!failure.isEmpty()) {
            throw Error({m_scenario.path}, "cannot open: " + failure.toStdString());
        }
    }

    void perform(const Step& step)
    {
        static const std::map<std::string, void (*)(ScenarioRun&, const Step&)> actions = {
            {"open", [](ScenarioRun& s, const Step& step) { s.open(step); }},
            {"drop", [](ScenarioRun& s, const Step& step) { s.m_window.takePaths(step.words); }},
            {"paste", [](ScenarioRun& s, const Step& step) { s.m_window.takeText(qt(step.get("text"))); }},
            {"view", [](ScenarioRun& s, const Step& step) { s.view(step.get("name")); }},
            {"select", [](ScenarioRun& s, const Step& step) { s.select(step); }},
            {"edit", [](ScenarioRun& s, const Step& step) { s.edit(step); }},
            {"filter", [](ScenarioRun& s, const Step& step) { s.m_driver.type("filter", qt(step.get("text"))); }},
            {"fix", [](ScenarioRun& s, const Step& step) { s.fix(step); }},
            {"undo", [](ScenarioRun& s, const Step& step) { s.repeat(step); }},
            {"redo", [](ScenarioRun& s, const Step& step) { s.repeat(step); }},
            {"click", [](ScenarioRun& s, const Step& step) { s.click(qt(step.get("name"))); }},
            {"type", [](ScenarioRun& s, const Step& step) { s.type(step); }},
            {"clipboard",
             [](ScenarioRun&, const Step& step) { QGuiApplication::clipboard()->setText(qt(step.get("text"))); }},
            {"choose",
             [](ScenarioRun& s, const Step& step) { s.m_driver.choose(qt(step.get("name")), qt(step.get("item"))); }},
            {"key", [](ScenarioRun& s, const Step& step) { s.m_driver.press(qt(step.get("keys"))); }},
            {"hold", [](ScenarioRun& s, const Step& step) { s.m_window.jobs().setHeld(step.get("on") == "true"); }},
            {"clock",
             [](ScenarioRun& s, const Step& step) { s.m_window.session().setNow(numberIn<Millis>(step, "now")); }},
            {"expect", [](ScenarioRun& s, const Step& step) { s.expect(step); }},
            {"shot", [](ScenarioRun& s, const Step& step) { s.shoot(step); }},
        };
        actions.at(step.verb)(*this, step);
        m_driver.settle();
    }

    void pictureFailure()
    {
        if (m_playback.failureImage.isNull()) {
            m_playback.failureImage = m_driver.picture();
        }
    }

private:
    /// The text is committed as by leaving the field, unless the scenario presses a key of its own next.
    void type(const Step& step)
    {
        const QString name = qt(step.get("name"));
        m_driver.type(name, qt(step.get("text")));
        if (&step == &m_scenario.steps.back() || (&step + 1)->verb != "key") {
            m_driver.commit(name);
        }
    }

    void open(const Step& step)
    {
        for (const std::string& word : step.words) {
            const std::string flag = word.substr(0, word.find('='));
            if (flag == "--use-env" || flag == "--set-env" || flag == "--connect" || flag == "--ambient" ||
                flag == "--reveal") {
                throw Error("a scenario cannot use " + flag);
            }
        }
        m_window.open(step.words);
        m_driver.settle();
        // A scenario's steps start from the grid, whichever tab a user would see first.
        if (m_window.session().isOpen() && m_window.session().history()->count() == 0) {
            m_window.workbench().showView("options");
            m_window.workbench().focusView();
        }
    }

    void click(const QString& name)
    {
        m_driver.click(name);
        // Under its former name, it asked nothing.
        if (name == "moveToShared" && m_driver.tryFind("shareForm")) {
            m_driver.click("accept");
        }
    }

    void requireTable()
    {
        if (!m_window.session().isOpen()) {
            throw Error("no table is open");
        }
    }

    void view(const std::string& name)
    {
        requireTable();
        if (!m_window.workbench().showView(qt(name))) {
            throw Error("there is no view \"" + name + "\"; the views are " +
                        m_window.workbench().viewNames().join(", ").toStdString());
        }
    }

    OptionsPane& options()
    {
        view("options");
        m_driver.settle();
        return *m_window.workbench().options();
    }

    void select(const Step& step)
    {
        if (step.has("property")) {
            view("properties");
            m_driver.settle();
            return m_window.findChild<PropertiesPane*>()->selectProperty(qt(step.get("property")));
        }
        const bool found = step.has("finding") ? options().selectFinding(step.get("finding"), step.get("key"))
                                               : options().select(addressOf(step));
        if (!found) {
            throw Error(step.has("finding")
                            ? "there is no such finding"
                            : "the grid has no cell for " + step.get("key") + " in " + step.get("store"));
        }
        m_driver.find(step.has("finding") ? "findings" : "grid")->setFocus();
    }

    void edit(const Step& step)
    {
        const std::optional<CellRef> cell = options().currentCell();
        const CellAddress address = cell ? cell->address() : CellAddress();
        m_driver.click("editValue");
        m_driver.type("cellEditor", qt(step.get("text")));
        m_driver.press(Qt::Key_Return);
        // Return moves down, and the next step means the cell that was selected.
        options().selectAsShown(address);
    }

    void fix(const Step& step)
    {
        select({.fields = {{"finding", step.get("rule")}, {"key", step.get("key")}}});
        m_driver.click("fix");
        if (m_driver.tryFind("cautionForm")) {
            m_driver.click("accept");
        }
    }

    void repeat(const Step& step)
    {
        for (int count = numberIn<int>(step, "steps"); count > 0; --count) {
            m_driver.click(qt(step.verb));
        }
    }

    /// Each field that the step names, with what the window has for it.
    std::map<std::string, std::string> observe(const Step& step)
    {
        std::map<std::string, std::string> seen;
        const Session& session = m_window.session();
        if (step.has("value") || step.has("state")) {
            requireTable();
            const std::optional<GridCell> cell = m_window.workbench().options()->contentOf(addressOf(step));
            seen["value"] = cell ? cell->text.toStdString() : "";
            seen["state"] = cell ? cell->describe().toStdString() : "not set";
            if (step.get("value") == "undetermined" && cell && cell->state == GridCell::State::Undetermined) {
                seen["value"] = "undetermined";
            }
            if (qt(seen["state"]) == currentWords(qt(step.get("state")))) {
                seen["state"] = step.get("state");
            }
        }
        if (step.has("finding")) {
            const auto count = std::ranges::count_if(session.findings(), [&](const Finding& finding) {
                return !finding.waived && finding.is(step.get("finding"), step.get("key"));
            });
            seen["count"] = std::to_string(count);
            seen["finding"] = count > 0 || step.has("count") ? step.get("finding") : "no such finding";
        }
        seen["errors"] = std::to_string(countFindings(session.findings(), Severity::Error));
        seen["warnings"] = std::to_string(countFindings(session.findings(), Severity::Warning));

        const QWidget* widget = step.has("name") ? m_driver.tryFind(qt(step.get("name"))) : &m_window;
        if (step.has("name")) {
            seen["visible"] = widget ? "true" : "false";
            seen["enabled"] = widget && widget->isEnabled() ? "true" : "false";
        }
        if (step.has("text")) {
            const QString text = widget ? visibleLines(describeVisibleState(widget)).join('\n') : QString();
            const bool shows =
                widget && (text.contains(qt(step.get("text"))) || text.contains(currentWords(qt(step.get("text")))));
            seen["text"] = shows ? step.get("text") : "no such text";
        }
        seen["clipboard"] = QGuiApplication::clipboard()->text().contains(qt(step.get("clipboard")))
                                ? step.get("clipboard")
                                : "no such text";
        std::erase_if(seen, [&](const auto& entry) { return !step.has(entry.first); });
        return seen;
    }

    void expect(const Step& step)
    {
        const std::map<std::string, std::string> seen = observe(step);
        const std::size_t naming = step.fields.count("store") + step.fields.count("key") + step.fields.count("name");
        if (seen.empty() || seen.size() + naming != step.fields.size()) {
            throw Error(
                "expect needs a cell with its value or state, a finding, errors, warnings, text, clipboard, or a name "
                "with visible or enabled");
        }
        for (const auto& [field, actual] : seen) {
            if (actual != step.get(field)) {
                const std::string wanted =
                    m_window.session().masker().label(classifyValue(step.get("key"), step.get(field)));
                pictureFailure();
                m_playback.failures.push_back(step.origin.text() + ": expected " + field + " \"" + wanted +
                                              "\", but found \"" + actual + '"');
            }
        }
    }

    void shoot(const Step& step)
    {
        const QWidget* subject = step.has("pane") ? m_driver.find(qt(step.get("pane"))) : &m_window;
        const QRect frame = m_driver.areaOf(subject);
        const int scale = m_scenario.scale;
        const auto scaled = [scale](const QRect& area) { return QRect(area.topLeft() * scale, area.size() * scale); };
        const ListedRows rows = m_scenario.onlyText ? ListedRows::All : ListedRows::InView;
        Shot shot{.name = step.get("name") + m_suffix,
                  .image = m_driver.picture(scale).copy(scaled(frame)),
                  .state = describeVisibleState(subject, rows),
                  .tolerance = step.tolerance.value_or(m_scenario.tolerance),
                  .onlyText = m_scenario.onlyText};
        QRegion masked;
        const auto addMask = [&](const QRect& area) {
            shot.masks.push_back(scaled(area));
            masked += area.translated(frame.topLeft());
        };
        for (const std::string& name : step.words) {
            addMask(m_driver.areaOf(m_driver.find(qt(name))).translated(-frame.topLeft()));
        }
        for (const PixelArea& mask : step.masks) {
            addMask({mask.x, mask.y, mask.width, mask.height});
        }
        shot.maskedLines = visibleLines(describeVisibleState(
            subject, rows, [&](const QWidget* control) { return masked.intersects(m_driver.areaOf(control)); }));
        m_playback.shots.push_back(std::move(shot));
    }

    const Scenario& m_scenario;
    std::string m_suffix;
    Playback& m_playback;
    MainWindow m_window;
    Driver m_driver;
};

void playInTheme(const Scenario& scenario, const std::string& theme, Playback& playback)
{
    Theme::instance().setMode(theme == "dark" ? Theme::Mode::Dark : Theme::Mode::Light);
    QGuiApplication::clipboard()->clear();
    ScenarioRun run(scenario, scenario.suffixFor(theme), playback);
    const Step* current = nullptr;
    try {
        if (!scenario.open.empty()) {
            run.openFirst();
        }
        for (const Step& step : scenario.steps) {
            current = &step;
            run.perform(step);
        }
    } catch (const Error& error) {
        run.pictureFailure();
        playback.error =
            redact(current == nullptr ? error.what()
                                      : fmt::format("{}: step {} ({}): {}", current->origin.text(),
                                                    current - scenario.steps.data() + 1, current->verb, error.what()));
    }
}

} // namespace

Playback play(const Scenario& scenario)
{
    // Paths then stay as the scenario wrote them, and no picture shows where the checkout is.
    const auto goBack = qScopeGuard([folder = QDir::currentPath()] { QDir::setCurrent(folder); });
    QDir::setCurrent(QFileInfo(qt(scenario.path)).absolutePath());

    Playback playback;
    for (const std::string& theme : scenario.themes) {
        if (playback.error.empty()) {
            playInTheme(scenario, theme, playback);
        }
    }
    return playback;
}

} // namespace tablewright
