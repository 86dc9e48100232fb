// SPDX-License-Identifier: MIT
#include "window/MainWindow.h"

#include "access/Consent.h"
#include "estate/CompareForm.h"
#include "files/FileWatcher.h"
#include "files/LayerActions.h"
#include "files/Saver.h"
#include "help/HelpForm.h"
#include "options/OptionActions.h"
#include "options/OptionsPane.h"
#include "problems/ProblemActions.h"
#include "scenario/Recorder.h"
#include "widgets/Controls.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/OpenInEditor.h"
#include "widgets/Strings.h"
#include "window/Opener.h"
#include "window/Sharing.h"
#include "window/StartPage.h"
#include "window/Workbench.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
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
    auto* form =
        new Form(parent, "aboutForm", "tablewright " TW_VERSION,
                 QObject::tr("Storage options and write paths of Lance and Delta Lake tables. Under the MIT licence; "
                             "built with Qt, and set in Inter and DejaVu Sans Mono."));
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

void MainWindow::makeActions()
{
    m_actions.layers = new LayerActions(this, &m_session, &m_jobs);
    m_actions.problems = new ProblemActions(this, &m_session);
    m_actions.prober = &m_prober;
    m_actions.saver = new Saver(this, &m_session, m_watcher, &m_preferences);
    m_actions.review = makeAction(this, "save", tr("Review and &save…"), Icon::Save, QKeySequence::Save);
    m_actions.reload = addCommand("reload", tr("Re&load"), Icon::Reload, {"F5"}, [this] {
        m_watcher->readAgain([this](bool) { m_otherPage.widget ? m_otherPage.reload() : m_opener->readTableAgain(); });
    });
    m_actions.reload->setToolTip(tr("Reads the table and the option files again. Your edits stay."));
    m_actions.testAccess = addCommand("probe", tr("&Test access…"), Icon::Probe, {"Ctrl+R"},
                                      [this] { askToProbe(this, &m_session, &m_prober); });
    m_actions.refreshCredentials = addCommand("refreshCredentials", tr("Refres&h credentials"), Icon::Reload,
                                              {"Ctrl+Shift+R"}, [this] { m_prober.refresh(); });
    m_needTable << m_actions.review;
    connect(m_actions.review, &QAction::triggered, this, [this] { showWorkbenchView("changes"); });
    connect(m_actions.layers->paste, &QAction::triggered, this, [this] {
        if (const QString text = QGuiApplication::clipboard()->text(); !m_workbench->options()->pasteIntoCells(text)) {
            takeText(text);
        }
    });
    connect(m_actions.problems, &ProblemActions::explanationRequested, this,
            [this](const QString& rule) { showHelp(this, rule); });
}

void MainWindow::addFileMenu()
{
    const auto opening = [this](const char* name, const QString& text, Icon icon, const QKeySequence& shortcut,
                                const QString& purpose, const Saver::Next& ask) {
        QAction* action = addCommand(
            name, text, icon, shortcut, [this, ask] { m_actions.saver->guard(ask); }, true);
        action->setWhatsThis(purpose);
        return action;
    };
    QAction* table = opening("open", tr("&Open a table…"), Icon::Folder, QKeySequence::Open,
                             tr("A folder or a bucket, with its option files"), [this] { m_opener->askForTable(); });
    QAction* workspace = opening(
        "openWorkspace", tr("Open a &workspace…"), Icon::File, {"Ctrl+Shift+O"}, tr("Continue saved work"), [this] {
            pickFiles(this, &m_session, tr("Open a workspace"),
                      [this](const auto& paths) { m_opener->open(requestToOpen(paths.front())); });
        });
    QAction* vended =
        opening("openNamespace", tr("Open from a &namespace…"), Icon::Cloud, {},
                tr("A Lance REST namespace that vends credentials"), [this] { m_opener->askForNamespace(); });
    m_actions.layers->paste->setWhatsThis(tr("Storage options, a connection string or a namespace's reply"));

    auto* recent = new QMenu(tr("Open &recent"), this);
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : m_preferences.recentWorkspaces()) {
            recent->addAction(withoutMnemonic(path), this,
                              [this, path] { openRequest(requestToOpen(path.toStdString())); });
        }
        if (recent->isEmpty()) {
            recent->addAction(tr("No workspace yet"))->setEnabled(false);
        }
    });
    auto* examples = new QMenu(tr("Open a &demo"), this);
    for (const auto& demo : demos()) {
        examples->addAction(demoTitle(demo.first), this, [this, name = demo.first] { openRequest({.demo = name}); });
    }

    QAction* saveAs = addCommand("saveWorkspaceAs", tr("Save the wor&kspace as…"), Icon::None, {"Ctrl+Shift+S"},
                                 [this] { m_actions.saver->saveWorkspaceAs(); });
    QAction* exportMap =
        addCommand("exportMap", tr("&Export"), Icon::Export, {"Ctrl+E"}, [this] { showWorkbenchView("export"); });
    m_fileMenu = menuBar()->addMenu(tr("&File"));
    fillMenu(m_fileMenu, {{table, workspace, vended, recent->menuAction(), examples->menuAction()},
                          {m_actions.layers->addFile, m_actions.layers->addBindings, m_actions.reload},
                          {m_actions.review, saveAs, exportMap},
                          {addCommand(
                              "quit", tr("&Quit"), Icon::None, {"Ctrl+Q"}, [this] { close(); }, true)}});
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
    QAction* find = addCommand("find", tr("F&ilter"), Icon::Search, QKeySequence::Find, [this] {
        if (m_otherPage.widget) {
            return m_otherPage.find();
        }
        const bool properties = m_workbench->currentView() == "properties";
        showWorkbenchView(properties ? "properties" : "options");
        m_workbench->findChild<QLineEdit*>(properties ? "propertyFilter" : "filter")->setFocus(Qt::ShortcutFocusReason);
    });
    QAction* location = addCommand("changeLocation", tr("Change the table's real &location…"), Icon::None, {},
                                   [this] { showLocationForm(this, &m_session); });
    fillMenu(
        menuBar()->addMenu(tr("&Edit")),
        {{historic(m_session.history()->createUndoAction(this), "undo", Icon::Undo, {{"Ctrl+Z"}}),
          historic(m_session.history()->createRedoAction(this), "redo", Icon::Redo, {{"Ctrl+Shift+Z"}, {"Ctrl+Y"}})},
         {m_actions.layers->paste, find},
         options.cellActions(),
         {options.add, options.copyBase, options.planBase, options.editPlannedBase, location}});
}

void MainWindow::addViewMenu()
{
    QAction* fold = addCommand("fold", tr("Group &identical bases"), Icon::None, {},
                               [this] { m_workbench->options()->setFolding(command("fold")->isChecked()); });
    m_reveal = addCommand("reveal", tr("&Reveal secrets"), Icon::None, {},
                          [this] { m_session.setReveal(command("reveal")->isChecked()); });
    fold->setCheckable(true);
    fold->setChecked(true);
    m_reveal->setCheckable(true);

    auto* themes = new QActionGroup(this);
    for (const auto& [mode, name, title] : {std::tuple(Theme::Mode::System, "systemTheme", tr("&System theme")),
                                            std::tuple(Theme::Mode::Light, "lightTheme", tr("&Light")),
                                            std::tuple(Theme::Mode::Dark, "darkTheme", tr("&Dark"))}) {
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
    QAction* back = addCommand(
        "back", tr("Back"), Icon::Left, QKeySequence::Back, [this] { m_goBack(); }, true);
    back->setEnabled(false);
    for (QAction* view : m_workbench->viewActions()) {
        connect(view, &QAction::triggered, this, [this] {
            if (m_otherPage.widget) {
                showWorkbenchView(m_workbench->currentView());
            }
        });
    }
    fillMenu(menuBar()->addMenu(tr("&View")), {m_workbench->viewActions(),
                                               {back},
                                               {fold, m_workbench->options()->optionActions().sort, m_reveal},
                                               themes->actions()});
}

void MainWindow::addToolsMenu()
{
    const ProblemActions& problems = *m_actions.problems;
    fillMenu(menuBar()->addMenu(tr("&Tools")),
             {{problems.fix, problems.ignore, problems.fixAll},
              {m_actions.testAccess, m_actions.refreshCredentials},
              {addCommand("compare", tr("Co&mpare with another table…"), Icon::None, {},
                          [this] { showCompareForm(this, &m_session, &m_jobs, &m_preferences); })},
              {addCommand("copyReport", tr("Copy a rep&ort without secrets"), Icon::Copy, {},
                          [this] { copyReport(m_session, m_prober); }),
               addCommand(
                   "copyScreenshot", tr("Copy &screenshot"), Icon::None, {"Ctrl+Shift+C"},
                   [this] { copyScreenshot(*this); }, true),
               addCommand("saveScenario", tr("Save as s&cenario…"), Icon::None, {},
                          [this] { askToSaveScenario(*this, Recording::startingAt(*this)); }),
               makeRecordAction(*this)},
              {addCommand(
                  "setEditor", tr("Choose the text &editor…"), Icon::None, {},
                  [this] { askForEditor(this, &m_preferences, [] {}); }, true)}});
    m_forOneTable = {m_actions.testAccess, command("compare"), command("copyReport"), command("changeLocation")};
}

void MainWindow::addHelpMenu()
{
    const auto page = [this](const char* name, const QString& text, const QKeySequence& shortcut,
                             const QString& topic) {
        return addCommand(
            name, text, Icon::None, shortcut, [this, topic] { showHelp(this, topic); }, true);
    };
    fillMenu(menuBar()->addMenu(tr("&Help")),
             {{page("guide", tr("&Guide"), {"F1"}, "guide"),
               page("shortcuts", tr("&Keyboard shortcuts"), {"Ctrl+/"}, "shortcuts"),
               page("checks", tr("What is &checked"), {}, "rules")},
              {addCommand(
                  "about", tr("&About tablewright"), Icon::None, {}, [this] { showAbout(this); }, true)}});
}

} // namespace tablewright
