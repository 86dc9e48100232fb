// SPDX-License-Identifier: MIT
#include "window/MainWindow.h"

#include "options/OptionActions.h"
#include "options/OptionsPane.h"
#include "sidebar/LayerActions.h"
#include "widgets/Controls.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"
#include "window/Opener.h"
#include "window/Saver.h"
#include "window/Sharing.h"
#include "window/StartPage.h"
#include "window/Workbench.h"

#include <QActionGroup>
#include <QMenuBar>

namespace tablewright {
namespace {

/// The groups, with a separator between each two.
void fillMenu(QMenu* menu, std::initializer_list<QList<QAction*>> groups)
{
    for (const QList<QAction*>& group : groups) {
        menu->addSeparator();
        menu->addActions(group);
    }
}

void showAbout(QWidget* parent)
{
    auto* form = new Form(parent, "aboutForm", "tablewright " TW_VERSION,
                          "Storage options and write paths of Lance and Delta Lake tables. Under the MIT licence; "
                          "built with Qt, and set in Inter and DejaVu Sans Mono.");
    form->offerOnlyClose();
    form->present(440);
}

} // namespace

QAction* MainWindow::addCommand(const char* name, const QString& text, Icon icon, const QKeySequence& shortcut,
                                const std::function<void()>& run, bool always)
{
    QAction* action = makeAction(this, name, text, icon, shortcut);
    connect(action, &QAction::triggered, this, [this, run] {
        command("dismiss")->trigger();
        run();
    });
    if (!always) {
        m_needTable << action;
    }
    return action;
}

void MainWindow::addFileMenu()
{
    const auto opening = [this](const char* name, const QString& text, Icon icon, const QKeySequence& shortcut,
                                const QString& purpose, const Saver::Next& ask) {
        QAction* action = addCommand(
            name, text, icon, shortcut, [this, ask] { m_saver->guard(ask); }, true);
        action->setWhatsThis(purpose);
        return action;
    };
    QAction* table = opening("open", "&Open a table…", Icon::Folder, QKeySequence::Open,
                             "A folder or a bucket, with its option files", [this] { m_opener->askForTable(); });
    QAction* workspace = opening("openWorkspace", "Open a &workspace…", Icon::File, {"Ctrl+Shift+O"},
                                 "A saved table with its layers, plans and waivers", [this] {
                                     pickFiles(this, &m_session, "Open a workspace",
                                               [this](const auto& paths) { m_opener->open({paths.front()}); });
                                 });
    QAction* vended = opening("openNamespace", "Open from a &namespace…", Icon::Cloud, {},
                              "A Lance REST namespace that vends credentials", [this] { m_opener->askForNamespace(); });
    m_layers->paste->setWhatsThis("A map, a connection string or a namespace's reply");

    auto* recent = new QMenu("Open &recent", this);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : m_preferences.recentWorkspaces()) {
            recent->addAction(withoutMnemonic(path), this, [this, path] { open({path.toStdString()}); });
        }
        if (recent->isEmpty()) {
            recent->addAction("No workspace yet")->setEnabled(false);
        }
    });
    auto* examples = new QMenu("Open a &demo", this);
    for (const auto& demo : demos()) {
        examples->addAction(demoTitle(demo.first), this, [this, name = demo.first] { open({"--demo", name}); });
    }
    QAction* saveAs = addCommand("saveWorkspaceAs", "Save the wor&kspace as…", Icon::None, {"Ctrl+Shift+S"},
                                 [this] { m_saver->saveWorkspaceAs(); });
    QAction* exportMap =
        addCommand("exportMap", "&Export", Icon::Export, {"Ctrl+E"}, [this] { m_workbench->showView("export"); });
    fillMenu(menuBar()->addMenu("&File"), {{table, workspace, vended, recent->menuAction(), examples->menuAction()},
                                           {m_layers->addFile, m_layers->addBindings, m_layers->reload},
                                           {command("save"), saveAs, exportMap},
                                           {addCommand(
                                               "quit", "&Quit", Icon::None, {"Ctrl+Q"}, [this] { close(); }, true)}});
}

void MainWindow::addEditMenu()
{
    const auto historic = [](QAction* action, const char* name, Icon icon, const QList<QKeySequence>& shortcuts) {
        action->setObjectName(name);
        action->setIcon(makeIcon(icon));
        action->setShortcuts(shortcuts);
        action->setPriority(QAction::LowPriority);
        connect(action, &QAction::changed, action, [action] { action->setToolTip(plainTip(action->iconText())); });
        return action;
    };
    const OptionActions& options = m_workbench->options()->optionActions();
    QAction* find = addCommand("find", "F&ilter", Icon::Search, QKeySequence::Find, [this] {
        m_workbench->showView("options");
        m_workbench->options()->focusFilter();
    });
    QAction* location = addCommand("changeLocation", "Change where the table &lives…", Icon::None, {},
                                   [this] { showLocationForm(this, &m_session); });
    fillMenu(
        menuBar()->addMenu("&Edit"),
        {{historic(m_session.history()->createUndoAction(this), "undo", Icon::Undo, {{"Ctrl+Z"}}),
          historic(m_session.history()->createRedoAction(this), "redo", Icon::Redo, {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}})},
         {m_layers->paste, find},
         options.cellActions(),
         {options.add, options.copyBase, options.planBase, location}});
}

void MainWindow::addViewMenu()
{
    QAction* fold = addCommand("fold", "Fold &identical bases", Icon::None, {},
                               [this] { m_workbench->options()->setFolding(command("fold")->isChecked()); });
    QAction* reveal = addCommand("reveal", "&Reveal secrets", Icon::None, {},
                                 [this] { m_session.setReveal(command("reveal")->isChecked()); });
    fold->setCheckable(true);
    fold->setChecked(true);
    reveal->setCheckable(true);

    auto* themes = new QActionGroup(this);
    for (const auto& [mode, name, title] : {std::tuple(Theme::Mode::System, "systemTheme", "As the &system"),
                                            std::tuple(Theme::Mode::Light, "lightTheme", "&Light"),
                                            std::tuple(Theme::Mode::Dark, "darkTheme", "&Dark")}) {
        QAction* action = addCommand(
            name, title, Icon::None, {},
            [this, mode = mode] {
                Theme::instance().setMode(mode);
                m_preferences.setValue("theme", static_cast<int>(mode));
            },
            true);
        action->setCheckable(true);
        action->setChecked(Theme::instance().mode() == mode);
        themes->addAction(action);
    }
    fillMenu(menuBar()->addMenu("&View"), {m_workbench->viewActions(), {fold, reveal}, themes->actions()});
}

void MainWindow::addToolsMenu()
{
    const OptionActions& options = m_workbench->options()->optionActions();
    fillMenu(
        menuBar()->addMenu("&Tools"),
        {{options.fix, options.waive, options.makeSafe},
         {command("probe"), command("refreshCredentials")},
         {addCommand("copyReport", "Copy a masked rep&ort", Icon::Copy, {}, [this] { copyReport(m_session); }),
          addCommand(
              "copyScreenshot", "Copy &screenshot", Icon::None, {"Ctrl+Shift+C"}, [this] { copyScreenshot(*this); },
              true),
          addCommand("saveScenario", "Save as s&cenario…", Icon::None, {}, [this] { askToSaveScenario(*this); })}});
    menuBar()->addMenu("&Help")->addAction(addCommand(
        "about", "&About tablewright", Icon::None, {}, [this] { showAbout(this); }, true));
}

} // namespace tablewright
