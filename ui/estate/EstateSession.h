// SPDX-License-Identifier: MIT
#pragma once

#include "estate/EstateModel.h"
#include "session/Session.h"

#include <QTimer>

namespace tablewright {

class Jobs;

/// Many tables in the window. Their options and the undo history are the Session's, which is turned to one table after
/// another; this reads the tables, and checks them all again whenever those options change. GUI thread only.
class EstateSession : public QObject {
    Q_OBJECT

public:
    /// Makes a workspace the Session's, or returns false if that would lose the user's work.
    using Show = std::function<bool(Workspace)>;
    using Failed = std::function<void(const std::exception&)>;

    EstateSession(Session* session, Jobs* jobs, QObject* parent = nullptr);

    /// What is open stays so until the first table has been found. Without `show`, the same tables are read again.
    void open(const OpenPlan& plan, Show show, Failed failed);
    /// Reads the tables and scans the jobs again.
    void reload();
    void addJobs(const std::string& path);

    bool isOpen() const { return m_open; }
    bool isReading() const { return m_arrivals != nullptr; }
    /// Whether the tables are those of a folder of workspaces, and so share no options.
    bool inWorkspaces() const { return m_open && m_plan.workspace.all->inWorkspaces; }
    EstateModel& model() { return m_model; }
    const Estate& estate() const { return m_estate; }
    /// What counts for all tables. Only while it is open.
    Inputs sharedInputs() const;
    /// The engine that was named for all tables; nothing while each has an assumed one. Only while it is open.
    std::optional<Engine> namedEngine() const;
    /// What the edits to the options and the last change of engine do to the tables; empty if there is nothing to say.
    QString describeImpact() const;
    /// Makes the options and the engine as they are now those that changes are compared with.
    void forgetImpact();

    /// Turns the Session to a table that could be read, in the background. Pending edits to the last one are dropped.
    void turnTo(const std::shared_ptr<const EstateTable>& table, std::function<void()> done);
    /// The name of the table that the Session has been turned to.
    const std::string& current() const { return m_current; }
    /// Gives the Session to a job, which has options of its own, until comeBack(). Of what is not saved, the
    /// engine and the requirements stay, and the rest is dropped.
    void stepAside(Workspace job);
    /// The same for a table's own workspace, which is read again in the background.
    void stepAsideFor(const std::shared_ptr<const EstateTable>& table, std::function<void()> done);
    /// By stepping aside, or by coming back.
    bool leavingDropsNothing() const;
    void comeBack();
    bool isAside() const { return m_aside.has_value(); }

signals:
    /// The Session has another estate, or none.
    void opened();
    /// The reading has begun or ended.
    void readingChanged();

private:
    struct Arrivals;

    void takeArrivals();
    bool takeOver(Arrivals& arrivals);
    void finishReading(const Estate& estate);
    void scanJobs();
    Inputs inputsKeptAside() const;
    /// Their options are read with their tables, so it is left to the user where that needs the network.
    void rereadWorkspaces();
    void close();
    void follow(Session::Parts parts);
    void checkAgain();

    Session* m_session;
    Jobs* m_jobs;
    EstateModel m_model;
    OpenPlan m_plan;
    std::shared_ptr<Arrivals> m_arrivals; ///< Null unless tables are being read.
    QTimer m_pace;
    Estate m_estate;
    EstateJobs m_scanned;
    Inputs m_baseline;
    std::optional<Engine> m_engine;       ///< The one that was named at the last check.
    std::optional<Engine> m_formerEngine; ///< The one that it is compared with.
    std::string m_current;
    std::optional<Workspace> m_aside;
    Inputs m_savedInputs;      ///< Those of the workspace that is aside.
    Inputs m_given;            ///< What the Session was given in its place.
    bool m_wroteAside = false; ///< A file has changed since the Session stepped aside.
    bool m_open = false;
    bool m_turning = false; ///< The Session's signals are of this object's own making.
};

} // namespace tablewright
