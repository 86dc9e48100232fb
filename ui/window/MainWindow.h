// SPDX-License-Identifier: MIT
#pragma once

#include "session/Jobs.h"
#include "session/Preferences.h"
#include "session/Prober.h"
#include "session/Session.h"
#include "theme/Icons.h"

#include <QMainWindow>
#include <QTimer>

class QStackedWidget;

namespace tablewright {

class Banner;
class HeaderBar;
class LayerActions;
class Opener;
class Saver;
class StartPage;
class Workbench;

/// The window. It owns the session and wires its parts together; Menus.cpp holds its menus.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Circumstances circumstances = {}, Preferences preferences = Preferences());
    ~MainWindow() override;

    /// Opens what these command-line words name, in the background, once unsaved edits are dealt with.
    void open(const std::vector<std::string>& words);
    /// Takes a table, a workspace or option files, as a drop does.
    void takePaths(const std::vector<std::string>& paths);

    Session& session() { return m_session; }
    Jobs& jobs() { return m_jobs; }
    Workbench& workbench() { return *m_workbench; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// An action that is enabled only while a table is open, unless it is `always` there.
    QAction* addCommand(const char* name, const QString& text, Icon icon, const QKeySequence& shortcut,
                        const std::function<void()>& run, bool always = false);
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addToolsMenu();
    QAction* command(const char* name) const { return findChild<QAction*>(name); }
    QWidget* makeContent();
    void showPage();
    void showState();
    void showTableWarnings();
    void restoreLayout();
    void rememberLayout();

    Preferences m_preferences;
    Session m_session;
    Jobs m_jobs;
    Prober m_prober;
    QTimer m_clock;
    Opener* m_opener;
    Saver* m_saver;
    LayerActions* m_layers;
    QList<QAction*> m_needTable;
    Workbench* m_workbench = nullptr;
    QWidget* m_tablePage = nullptr;
    QWidget* m_loadingPage = nullptr;
    StartPage* m_startPage = nullptr;
    QStackedWidget* m_pages = nullptr;
    Banner* m_banner = nullptr;
    bool m_mayClose = false;
};

} // namespace tablewright
