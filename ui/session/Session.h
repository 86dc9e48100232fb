// SPDX-License-Identifier: MIT
#pragma once

#include "common/Secret.h"
#include "resolve/Resolution.h"
#include "rules/Finding.h"
#include "workspace/Workspace.h"

#include <QObject>
#include <QUndoStack>

#include <memory>

namespace tablewright {

/// What makes the window repeatable. With `sealed`, it never connects, reveals a secret or writes a file.
struct Circumstances {
    std::optional<Millis> fixedNow;
    std::uint64_t seed = 0;
    bool sealed = false;
};

/// The one state of the window: the open workspace, what is derived from it, and its undo history. GUI thread only.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(Circumstances circumstances = {}, QObject* parent = nullptr);
    ~Session() override;

    /// Starts over with this workspace and an empty history.
    void reset(Workspace workspace);
    bool isOpen() const { return m_resolution != nullptr; }

    // These need an open workspace.
    const Workspace& workspace() const { return m_workspace; }
    const Inputs& inputs() const { return m_workspace.inputs; }
    const std::shared_ptr<const Resolution>& resolution() const { return m_resolution; }
    const std::vector<Finding>& findings() const { return m_findings; }

    /// One undo step. Nothing happens if the inputs are the same.
    void replaceInputs(const QString& title, Inputs inputs);
    /// One undo step. If the change cannot be made, it emits failed() and returns false.
    bool apply(const QString& title, const Change& change);
    /// Runs `work`. If it throws an Error, it emits failed() and returns false.
    bool attempt(const std::function<void()>& work);
    /// Emits failed(), unless the work was only cancelled.
    void report(const std::exception& error);
    QUndoStack* history() { return &m_history; }

    // What happened outside. None of it is an undo step.
    void noteSaved(const Layer& before, const Layer& after);
    void noteWorkspaceSaved(const std::string& path);
    void noteAllSaved();
    void noteRefreshed(const Layer& vended);

    /// The inputs as they were opened or last saved, which changes are shown against.
    const Inputs& baseline() const { return m_baseline; }
    bool hasUnsavedWork() const;
    bool workspaceHasFile() const;

    Millis now() const;
    /// Stops the clock at this time.
    void setNow(Millis now);
    const Circumstances& circumstances() const { return m_circumstances; }
    /// False, with failed(), where the session is sealed. `deed` completes "A scenario never …".
    bool permits(const QString& deed);
    /// The value, or its label while secrets are masked.
    QString show(const Value& value);

    Masker& masker() { return m_masker; }
    void setReveal(bool reveal);
    /// Checks again, for when time has passed.
    void recheck();

signals:
    /// Another workspace is open. changed() follows.
    void opened();
    /// The inputs, the findings or the masking changed.
    void changed();
    /// Countdowns are out of date.
    void timePassed();
    void failed(const QString& message);
    /// A sentence for the status bar, about something that went well.
    void noticed(const QString& message);

private:
    class Step;
    void adopt(Inputs inputs);
    void derive();

    Circumstances m_circumstances;
    Workspace m_workspace;
    Inputs m_baseline;
    Inputs m_stored; ///< What closing would not lose.
    std::shared_ptr<const Resolution> m_resolution;
    std::vector<Finding> m_findings;
    std::vector<std::pair<Layer, Layer>> m_saves;
    std::optional<Layer> m_refreshed;
    Masker m_masker;
    QUndoStack m_history;
};

} // namespace tablewright
