// SPDX-License-Identifier: MIT
#include "window/MainWindow.h"

#include "access/Consent.h"
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "sidebar/LayerActions.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/Strings.h"
#include "window/HeaderBar.h"
#include "window/Opener.h"
#include "window/Saver.h"
#include "window/StartPage.h"
#include "window/StatusBar.h"
#include "window/Workbench.h"

#include <QCloseEvent>
#include <QDialog>
#include <QFileInfo>
#include <QMimeData>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

namespace tablewright {

MainWindow::MainWindow(Circumstances circumstances, Preferences preferences)
    : m_preferences(preferences), m_session(circumstances), m_prober(&m_session, &m_jobs),
      m_opener(new Opener(this, &m_session, &m_jobs, &m_preferences)),
      m_saver(new Saver(this, &m_session, &m_preferences)), m_layers(new LayerActions(this, &m_session, &m_jobs))
{
    named(this, "window", "tablewright");
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    setMinimumSize(1000, 640);
    resize(1360, 860);

    const WorkbenchActions actions{
        m_layers, addCommand("save", "&Save…", Icon::Save, QKeySequence::Save, [this] { m_saver->save(); }),
        addCommand("probe", "&Probe…", Icon::Probe, {"Ctrl+R"}, [this] { askToProbe(this, &m_session, &m_prober); }),
        addCommand("refreshCredentials", "&Refresh credentials", Icon::Reload, {"Ctrl+Shift+R"},
                   [this] { m_prober.refresh(); })};
    m_workbench = new Workbench(&m_session, &m_jobs, &m_prober, actions, this);
    m_needTable += m_workbench->viewActions();
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addToolsMenu();
    setCentralWidget(makeContent());
    setStatusBar(new StatusBar(&m_session, &m_jobs, &m_prober));

    const auto showFailure = [this](const QString& message) { m_banner->say(Severity::Error, message); };
    connect(&m_session, &Session::failed, this, showFailure);
    connect(&m_jobs, &Jobs::failed, this, showFailure);
    connect(&m_jobs, &Jobs::changed, this, &MainWindow::showPage);
    connect(&m_session, &Session::opened, this, &MainWindow::showPage);
    connect(&m_session, &Session::opened, this, &MainWindow::showTableWarnings);
    connect(&m_session, &Session::changed, this, &MainWindow::showState);
    // A dialog that is still open asks about the table before.
    connect(&m_session, &Session::opened, this,
            [this] { std::ranges::for_each(findChildren<QDialog*>(), &QDialog::reject); });
    connect(m_layers, &LayerActions::needsTable, m_opener, &Opener::askForTableOf);
    if (!circumstances.fixedNow) {
        connect(&m_clock, &QTimer::timeout, &m_session, &Session::recheck);
        m_clock.start(std::chrono::seconds(15));
    }
    restoreLayout();
    showState();
}

MainWindow::~MainWindow()
{
    // The widgets use the session and the jobs, which are members and would otherwise go first.
    while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
        delete child;
    }
}

QWidget* MainWindow::makeContent()
{
    m_banner = named(new Banner, "banner", {});
    QAction* dismiss = makeAction(this, "dismiss", "Dismiss", Icon::Close);
    connect(dismiss, &QAction::triggered, m_banner, &Banner::clear);
    m_banner->addControl(makeToolButton(dismiss));

    m_startPage = new StartPage({command("open"), command("openWorkspace"), command("openNamespace"), m_layers->paste},
                                &m_preferences);
    connect(m_startPage, &StartPage::openRequested, this, &MainWindow::open);
    auto* loading = new EmptyState(Icon::Clock, "Opening the table…", "Only its configuration is read, not its data.");
    QPushButton* cancel = makeButton("cancelOpening", "Cancel");
    connect(cancel, &QPushButton::clicked, &m_jobs, &Jobs::cancelAll);
    loading->addButton(cancel);
    m_loadingPage = loading;
    auto* header = new HeaderBar(
        &m_session, {command("undo"), command("redo"), command("save"), command("probe"), command("exportMap")});
    m_tablePage = wrap(column({header, makeDivider(), {m_workbench, 1}}, 0));

    m_pages = new QStackedWidget;
    for (QWidget* page : std::initializer_list<QWidget*>{m_startPage, m_loadingPage, m_tablePage}) {
        m_pages->addWidget(page);
    }
    return wrap(column({m_banner, {m_pages, 1}, makeDivider()}, 0));
}

void MainWindow::open(const std::vector<std::string>& words)
{
    m_saver->guard([this, words] { m_opener->open(words); });
}

void MainWindow::takePaths(const std::vector<std::string>& paths)
{
    std::vector<std::string> files = paths;
    const auto table = std::ranges::find_if(files, [](const std::string& path) {
        return isWorkspacePath(path) || path.ends_with(".manifest") || QFileInfo(qt(path)).isDir();
    });
    if (table == files.end()) {
        return m_layers->addFiles(files);
    }
    std::vector<std::string> words = {*table};
    files.erase(table);
    for (const std::string& file : files) {
        words.insert(words.end(), {"--file", file});
    }
    open(words);
}

void MainWindow::showPage()
{
    QWidget* page = m_session.isOpen() ? m_tablePage : m_jobs.isRunning("open") ? m_loadingPage : m_startPage;
    if (page != m_pages->currentWidget()) {
        m_pages->setCurrentWidget(page);
        // The first control is the engine's list, which an arrow key would change.
        if (page == m_tablePage) {
            page->findChild<QWidget*>("grid")->setFocus();
        }
    }
}

void MainWindow::showState()
{
    const bool open = m_session.isOpen();
    for (QAction* action : std::as_const(m_needTable)) {
        action->setEnabled(open);
    }
    command("refreshCredentials")->setEnabled(m_prober.canRefresh());
    command("reveal")->setChecked(m_session.masker().reveals());
    const std::string name =
        m_session.workspaceHasFile() ? m_session.workspace().path : redact(m_session.inputs().location);
    setWindowTitle(open ? shown(fileName(name)) + "[*] – tablewright" : "tablewright[*]");
    setWindowModified(m_session.hasUnsavedWork());
}

void MainWindow::showTableWarnings()
{
    std::vector<std::string> warnings = m_session.workspace().notices;
    std::ranges::copy(m_session.inputs().table->warnings, std::back_inserter(warnings));
    QStringList sentences;
    for (const std::string& warning : warnings) {
        sentences << shown(warning) + (warning.ends_with('.') ? "" : ".");
    }
    m_banner->say(Severity::Warning,
                  sentences.mid(0, 3).join(' ') + (sentences.size() > 3 ? " The inspect command lists the rest." : ""));
}

void MainWindow::restoreLayout()
{
    restoreGeometry(m_preferences.value("layout/window").toByteArray());
    for (QSplitter* splitter : findChildren<QSplitter*>()) {
        splitter->restoreState(m_preferences.value("layout/" + splitter->objectName()).toByteArray());
    }
}

void MainWindow::rememberLayout()
{
    m_preferences.setValue("layout/window", saveGeometry());
    for (const QSplitter* splitter : findChildren<QSplitter*>()) {
        if (splitter->isVisible() && !splitter->objectName().isEmpty()) {
            m_preferences.setValue("layout/" + splitter->objectName(), splitter->saveState());
        }
    }
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_mayClose || !m_session.hasUnsavedWork()) {
        rememberLayout();
        return event->accept();
    }
    event->ignore();
    m_saver->guard([this] {
        m_mayClose = true;
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->hasUrls() || event->mimeData()->hasText()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    std::vector<std::string> paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile()) {
            paths.push_back(url.toLocalFile().toStdString());
        }
    }
    if (paths.empty()) {
        m_layers->addText(event->mimeData()->text());
    } else {
        takePaths(paths);
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace tablewright
