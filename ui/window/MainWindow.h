// SPDX-License-Identifier: MIT
#pragma once

#include "session/Jobs.h"
#include "session/Preferences.h"
#include "session/Prober.h"
#include "session/Session.h"
#include "theme/Icons.h"
#include "window/WindowActions.h"

#include <QMainWindow>
#include <QTimer>

class QBoxLayout;
class QMenu;
class QStackedWidget;

namespace tablewright {

class FileWatcher;
class Opener;
class StartPage;
class Workbench;

/// The window's size until the user has given it one, on a screen with this much room.
QSize firstWindowSize(const QSize& available);

/// The window. It owns the session and wires its parts together; Menus.cpp holds its menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(RunSettings settings = {}, Preferences preferences = Preferences());
    ~MainWindow() override;

    // Each first asks about unsaved work.
    /// Opens what these command-line words name, in the background.
    void open(const std::vector<std::string>& words);
    void openRequest(const OpenRequest& request);
    /// Shows a table that has been read already.
    void showWorkspace(const Workspace& workspace);
    /// Takes a table, a workspace or option files, as a drop does.
    void takePaths(const std::vector<std::string>& paths);
    /// Takes pasted or dropped text as options.
    void takeText(const QString& text);

    /// The rail shows while any of its sections is not hidden.
    void addRailSection(QWidget* section);
    /// A page that can take the table's place.
    void addPage(QWidget* page);
    /// Such a page, and what the window's commands do while it shows. Those for one table are then disabled.
    struct Page {
        QWidget* widget = nullptr;
        std::function<void(const QString& view)> showView;
        std::function<void()> find;
        std::function<void()> reload;
    };
    void showPage(Page page);
    /// Shows the open table, or the start page.
    void showTable();
    /// Gives the table's header a button that leads back; without `goBack` it has none.
    void setBack(const QString& title, std::function<void()> goBack);
    /// Another way to open something, for the File menu and the start page.
    void addOpenAction(QAction* action);
    /// It sees command-line words and dropped folders first, and returns true if it has taken them.
    using WordsOpener = std::function<bool(const std::vector<std::string>& words)>;
    void addOpener(WordsOpener opener) { m_otherOpeners.push_back(std::move(opener)); }

    Session& session() { return m_session; }
    Jobs& jobs() { return m_jobs; }
    Preferences& preferences() { return m_preferences; }
    Workbench& workbench() { return *m_workbench; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// An action that is enabled only while a table is open, unless it is `always` there.
    QAction* addCommand(const char* name, const QString& text, Icon icon, const QKeySequence& shortcut,
                        const std::function<void()>& run, bool always = false);
    void makeActions();
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addToolsMenu();
    void addHelpMenu();
    QAction* command(const char* name) const { return findChild<QAction*>(name); }

    QWidget* makeContent();
    bool offerToOtherOpeners(const std::vector<std::string>& words);
    void showWorkbenchView(const QString& name);
    void choosePage();
    void enableCommands();
    void showState();
    void restoreLayout();
    void rememberLayout();

    Preferences m_preferences;
    Session m_session;
    Jobs m_jobs;
    Prober m_prober;
    QTimer m_clock;
    FileWatcher* m_watcher;
    Opener* m_opener;
    WindowActions m_actions;
    QList<QAction*> m_needTable;
    QList<QAction*> m_forOneTable;
    std::vector<WordsOpener> m_otherOpeners;
    QAction* m_reveal = nullptr;
    QMenu* m_fileMenu = nullptr;
    Workbench* m_workbench = nullptr;
    QWidget* m_rail = nullptr;
    QBoxLayout* m_railSections = nullptr;
    QWidget* m_tablePage = nullptr;
    QWidget* m_loadingPage = nullptr;
    StartPage* m_startPage = nullptr;
    Page m_otherPage; ///< Empty while the table or the start page shows.
    std::function<void()> m_goBack;
    QStackedWidget* m_pages = nullptr;
    bool m_mayClose = false;
};

} // namespace tablewright
