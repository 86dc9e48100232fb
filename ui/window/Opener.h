// SPDX-License-Identifier: MIT
#pragma once

#include "session/Session.h"
#include "window/OpenForm.h"

#include <QObject>

class QAction;

namespace tablewright {

class EstateSession;
class Jobs;
class Preferences;

/// Opens a table in the background, with the questions on the way: a choice within a file, and consent to connect.
/// What was open stays open until the new one has been read, and each failure comes with a way to correct it.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(QWidget* window, Session* session, Jobs* jobs, Preferences* preferences);

    /// What opens many tables: those that were asked for, and those under a folder that turns out to be no table.
    void setEstate(EstateSession* estate) { m_estate = estate; }
    QAction* makeOpenManyAction();

    void open(const OpenRequest& request);
    /// Reads the open table again, and tells which pending changes it now has.
    void readTableAgain();

    /// The dialog starts with what was asked for last, so a failed attempt loses nothing.
    void askForTable();
    /// The same for options that came before any table.
    void askForTableOf(const Layer& layer);
    void askForNamespace();

private:
    void explainFailure(const OpenRequest& request, const std::exception& error);
    /// One without tables may hold workspaces or jobs.
    void explainEmptyFolder(OpenRequest request, const std::exception& error);
    std::vector<Remedy> remediesForFile(const OpenRequest& request, const std::string& path, const Origin& origin);
    void connectIfAgreed(const std::vector<Contact>& contacts, const std::function<void(bool ambient)>& connect);
    void read(const OpenRequest& request, const OpenPlan& plan);
    void show(const OpenRequest& request, Workspace workspace);
    void showUnread(const std::exception& error);
    void takeTable(const std::shared_ptr<const TableSource>& source, const std::vector<Client>& writers);

    QWidget* m_window;
    Session* m_session;
    Jobs* m_jobs;
    Preferences* m_preferences;
    EstateSession* m_estate = nullptr;
    OpenRequest m_draft;
    bool m_mayConnect = false; ///< The user typed the open table's address.
    bool m_ambient = false;
    std::string m_unreadBecause;
};

} // namespace tablewright
