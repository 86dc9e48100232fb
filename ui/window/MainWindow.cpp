// SPDX-License-Identifier: MIT
#include "window/MainWindow.h"

#include "access/Consent.h"
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "estate/EstateWindow.h"
#include "files/FileWatcher.h"
#include "files/LayerActions.h"
#include "files/Saver.h"
#include "jobs/JobList.h"
#include "session/Pending.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/OpenInEditor.h"
#include "widgets/Strings.h"
#include "window/HeaderBar.h"
#include "window/MessageBar.h"
#include "window/Opener.h"
#include "window/StartPage.h"
#include "window/StatusBar.h"
#include "window/Workbench.h"

#include <QCloseEvent>
#include <QDialog>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

namespace tablewright {

QSize firstWindowSize(const QSize& available)
{
    // The frame's size is not known until the window has been shown.
    constexpr QMargins frame(8, 40, 8, 8);
    return QSize(1360, 860).boundedTo(available.shrunkBy(frame));
}

MainWindow::MainWindow(RunSettings settings, Preferences preferences)
    : m_preferences(preferences), m_session(settings), m_prober(&m_session, &m_jobs),
      m_watcher(new FileWatcher(this, &m_session, &m_jobs)),
      m_opener(new Opener(this, &m_session, &m_jobs, &m_preferences))
{
    named(this, "window", "tablewright");
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    const QSize size = firstWindowSize(screen()->availableSize());
    setMinimumSize(QSize(1000, 640).boundedTo(size));
    resize(size);

    // A dialog that is still open asks about the table before.
    connect(&m_session, &Session::opened, this,
            [this] { std::ranges::for_each(findChildren<QDialog*>(), &QDialog::reject); });
    makeActions();
    m_workbench = new Workbench(&m_session, &m_jobs, m_actions, this);
    m_needTable += m_workbench->viewActions();
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addToolsMenu();
    addHelpMenu();
    setCentralWidget(makeContent());
    setStatusBar(new StatusBar(&m_session, &m_jobs, &m_prober));

    connect(&m_jobs, &Jobs::failed, &m_session, &Session::failed);
    connect(&m_jobs, &Jobs::changed, this, &MainWindow::choosePage);
    connect(&m_session, &Session::changed, this, [this](Session::Parts parts) {
        showState();
        if (parts == Session::All) {
            showTable();
            m_workbench->focusView();
        }
    });
    connect(&m_session, &Session::editorRequested, this,
            [this](const Origin& origin) { startEditor(this, &m_session, &m_preferences, origin); });
    connect(m_actions.layers, &LayerActions::needsTable, this, [this, list = installScan(*this)](const Layer& layer) {
        if (!list->openLayer(layer)) {
            m_opener->askForTableOf(layer);
        }
    });
    connect(m_actions.saver, &Saver::reviewRequested, m_actions.review, &QAction::trigger);

    if (!settings.fixedNow) {
        connect(&m_clock, &QTimer::timeout, &m_session, &Session::recheck);
        m_clock.start(std::chrono::seconds(5));
    }
    m_opener->setEstate(&(new EstateWindow(*this, m_actions))->session());
    addOpenAction(m_opener->makeOpenManyAction());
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
    auto* messages = new MessageBar(&m_session, makeAction(this, "dismiss", tr("Dismiss"), Icon::Close));

    m_startPage = new StartPage(
        {command("open"), command("openWorkspace"), command("openNamespace"), m_actions.layers->paste}, &m_preferences);
    connect(m_startPage, &StartPage::openRequested, this, &MainWindow::openRequest);
    auto* loading =
        new EmptyState(Icon::Clock, tr("Opening the table…"), tr("Only its configuration is read, not its data."));
    QPushButton* cancel = makeButton("cancelOpening", tr("Cancel"));
    connect(cancel, &QPushButton::clicked, &m_jobs, &Jobs::cancelAll);
    loading->addButton(cancel);
    m_loadingPage = loading;
    auto* header =
        new HeaderBar(&m_session, &m_prober, command("back"),
                      {command("undo"), command("redo"), m_actions.reload, m_actions.testAccess, command("exportMap")});
    m_tablePage = wrap(column({header, makeDivider(), {m_workbench, 1}}, 0));

    m_pages = new QStackedWidget;
    for (QWidget* page : std::initializer_list<QWidget*>{m_startPage, m_loadingPage, m_tablePage}) {
        addPage(page);
    }
    m_railSections = column({}, 0);
    m_rail = named(wrap(row({{m_railSections, 1}, makeDivider(Qt::Vertical)}, 0)), "rail", tr("Tables and jobs"));
    m_rail->setFixedWidth(220);
    m_rail->hide();
    return wrap(column({messages, {row({m_rail, {m_pages, 1}}, 0), 1}, makeDivider()}, 0));
}

void MainWindow::open(const std::vector<std::string>& words)
{
    if (!offerToOtherOpeners(words)) {
        m_session.attempt([&] { openRequest(openRequestOf(parseArguments(inputFlags(), words))); });
    }
}

void MainWindow::openRequest(const OpenRequest& request)
{
    m_actions.saver->guard([this, request] { m_opener->open(request); });
}

void MainWindow::showWorkspace(const Workspace& workspace)
{
    m_actions.saver->guard([this, workspace] {
        m_jobs.cancel("open");
        m_session.reset(workspace);
    });
}

bool MainWindow::offerToOtherOpeners(const std::vector<std::string>& words)
{
    bool taken = false;
    const bool worked = m_session.attempt(
        [&] { taken = std::ranges::any_of(m_otherOpeners, [&](const WordsOpener& opener) { return opener(words); }); });
    return taken || !worked;
}

void MainWindow::takePaths(const std::vector<std::string>& paths)
{
    const auto table = std::ranges::find_if(paths, [](const std::string& path) {
        return isWorkspacePath(path) || path.ends_with(".manifest") || QFileInfo(qt(path)).isDir();
    });
    if (table == paths.end()) {
        // Source code is a job of its own, unless there is a table for it to give options to.
        const bool hasTable = m_session.isOpen() && !m_session.inputs().unknown.surroundings;
        if (hasTable || paths.size() != 1 || !offerToOtherOpeners(paths)) {
            m_actions.layers->addFiles(paths);
        }
        return;
    }
    OpenRequest request = requestToOpen(*table);
    for (const std::string& path : paths) {
        if (path != *table) {
            request.files.push_back({path});
        }
    }
    if (!request.files.empty() || !offerToOtherOpeners({*table})) {
        openRequest(request);
    }
}

void MainWindow::takeText(const QString& text)
{
    m_actions.layers->addText(text);
}

void MainWindow::addRailSection(QWidget* section)
{
    const bool hidden = section->testAttribute(Qt::WA_WState_ExplicitShowHide) && section->isHidden();
    m_railSections->addWidget(section);
    section->installEventFilter(this);
    section->setVisible(!hidden);
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) {
        m_rail->setVisible(!m_railSections->isEmpty());
    }
    return QMainWindow::eventFilter(watched, event);
}

void MainWindow::addPage(QWidget* page)
{
    m_pages->addWidget(page);
}

void MainWindow::showPage(Page page)
{
    m_otherPage = std::move(page);
    choosePage();
    enableCommands();
}

void MainWindow::showTable()
{
    showPage({});
}

void MainWindow::setBack(const QString& title, std::function<void()> goBack)
{
    m_goBack = std::move(goBack);
    command("back")->setText(m_goBack ? withoutMnemonic(title) : tr("Back"));
    command("back")->setEnabled(m_goBack != nullptr);
}

void MainWindow::addOpenAction(QAction* action)
{
    m_fileMenu->insertAction(command("openWorkspace"), action);
    m_startPage->addWay(action);
}

void MainWindow::showWorkbenchView(const QString& name)
{
    if (const Page page = m_otherPage; page.widget) {
        return page.showView(name);
    }
    m_workbench->showView(name);
    m_workbench->focusView();
}

void MainWindow::choosePage()
{
    m_pages->setCurrentWidget(m_otherPage.widget         ? m_otherPage.widget
                              : m_session.isOpen()       ? m_tablePage
                              : m_jobs.isRunning("open") ? m_loadingPage
                                                         : m_startPage);
}

void MainWindow::enableCommands()
{
    for (QAction* action : std::as_const(m_needTable)) {
        action->setEnabled(m_session.isOpen() && !(m_otherPage.widget && m_forOneTable.contains(action)));
    }
    m_actions.refreshCredentials->setEnabled(m_prober.canRefresh() && !m_otherPage.widget);
}

void MainWindow::showState()
{
    const bool open = m_session.isOpen();
    enableCommands();
    m_reveal->setChecked(m_session.masker().reveals());
    const std::string name =
        m_session.workspaceHasFile() ? m_session.workspace().path : redact(m_session.inputs().location);
    setWindowTitle(open ? shown(fileName(name)) + "[*] – tablewright" : "tablewright[*]");
    setWindowModified(pendingIn(m_session).hasUnsaved());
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
    if (m_mayClose || !pendingIn(m_session).closingLosesWork) {
        rememberLayout();
        return event->accept();
    }
    event->ignore();
    m_actions.saver->guard([this] {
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
        takeText(event->mimeData()->text());
    } else {
        takePaths(paths);
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace tablewright
