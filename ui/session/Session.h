// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Editing.h"
#include "rules/Finding.h"
#include "workspace/Workspace.h"

#include <QObject>
#include <QUndoStack>

#include <functional>
#include <map>

namespace tablewright {

/// What makes the window repeatable. With `sealed`, it never connects, reveals a secret or writes a file.
struct RunSettings {
    std::optional<Millis> fixedNow;
    std::uint64_t seed = 0;
    bool sealed = false;
};

/// A button beside an error's message.
struct Remedy {
    const char* name;
    QString text;
    std::function<void()> run;
};

using SharedFindings = std::shared_ptr<const std::vector<Finding>>;

/// The window's state: the inputs as they are saved and as they are now, what is derived from the latter, and the undo
/// history. GUI thread only.
class Session : public QObject {
    Q_OBJECT

public:
    enum Part {
        Options = 1,    ///< Option files, bindings, the environment, planned bases and the location.
        Properties = 2, ///< The pending property edits.
        Table = 4,
        Setup = 8, ///< The engine, the waivers and the rest of the inputs.
        Findings = 16,
        Masking = 32,
        Saved = 64,
        All = 127
    };
    Q_DECLARE_FLAGS(Parts, Part)

    explicit Session(RunSettings settings = {}, QObject* parent = nullptr);
    ~Session() override;

    /// Starts over with this workspace and an empty history. Opening it again would not bring back the `unsaved` ones
    /// among its layers.
    void reset(Workspace workspace, const std::vector<Layer>& unsaved = {});
    /// Among many tables, goes on to the one that `workspace` addresses. `update` makes each state's inputs that
    /// table's, so that unsaved edits to the shared options and their history stay.
    void turnTo(Workspace workspace, const std::function<void(Inputs&)>& update);
    void setAllTables(AllTables all) { m_workspace.all = std::move(all); }
    bool isOpen() const { return m_resolution != nullptr; }

    // These need an open workspace.
    const Workspace& workspace() const { return m_workspace; }
    const Inputs& inputs() const { return m_workspace.inputs; }
    /// What opening the same again would give.
    const Inputs& saved() const { return m_saved; }
    const std::shared_ptr<const Resolution>& resolution() const { return m_resolution; }
    const std::vector<Finding>& findings() const { return *m_findings; }
    const SharedFindings& sharedFindings() const { return m_findings; }
    bool workspaceHasFile() const;

    /// One undo step. Nothing happens if the inputs are the same.
    void replaceInputs(const QString& title, Inputs inputs);
    /// One undo step. If the change cannot be made, it emits failed() and returns false.
    bool apply(const QString& title, const Change& change);
    /// The inputs that apply() would make. Throws Error.
    Inputs inputsAfter(Change change) const;
    /// The name of the option file that new keys go to; empty to let each go where its neighbours are.
    void setFileForNewKeys(std::string name) { m_fileForNewKeys = std::move(name); }
    const std::string& fileForNewKeys() const { return m_fileForNewKeys; }
    QUndoStack* history() { return &m_history; }

    /// Runs `work`. If it throws an Error, it emits failed() and returns false.
    bool attempt(const std::function<void()>& work);
    /// Emits failed(), unless the work was only cancelled.
    void report(const std::exception& error, const std::vector<Remedy>& remedies = {});

    // What happened outside. None of it is an undo step, and undo takes none of it back.
    void noteSaved(const std::vector<Layer>& before, const std::vector<Layer>& after);
    void noteWorkspaceSaved(const std::string& path);
    void noteTableRead(std::shared_ptr<const TableSource> source, const std::vector<Client>& writers);
    /// Makes `update` in the saved state, the current one and each of the history. If it throws, nothing changes.
    void noteOutsideChange(const std::function<void(Inputs&)>& update);

    /// Adds what only the window knows, such as a denied test of access, to the findings of the rules.
    using FindingSource = std::function<std::vector<Finding>()>;
    void addFindingSource(FindingSource source) { m_findingSources.push_back(std::move(source)); }
    /// Checks again, for when time has passed or a source has news.
    void recheck();

    Millis now() const;
    /// Stops the clock at this time.
    void setNow(Millis now);
    const RunSettings& settings() const { return m_settings; }
    /// False, with failed(), where the session is sealed. `deed` completes "A scenario never …".
    bool permits(const QString& deed);

    /// The value, or its label while secrets are masked.
    QString show(const Value& value);
    /// The same for the clipboard. typed() turns a label that was copied so back into its secret.
    QString copy(const Value& value);
    /// What typed or pasted text stands for. Throws an Error for a secret's label that was not copied here.
    std::string typed(const QString& text) const;
    static void refuseLabel(const QString& text);
    Masker& masker() { return m_masker; }
    void setReveal(bool reveal);

signals:
    /// Another workspace is open. changed() follows.
    void opened();
    void changed(tablewright::Session::Parts parts);
    /// Countdowns are out of date.
    void timePassed();
    void failed(const QString& message);
    /// Follows failed() where something can be done about it.
    void remediesOffered(const std::vector<tablewright::Remedy>& remedies);
    /// What last failed works now.
    void recovered();
    /// A sentence for the status bar, about something that went well.
    void noticed(const QString& message);
    void editorRequested(const tablewright::Origin& origin);

private:
    class Step;

    void adopt(Inputs inputs, Parts parts = {});
    void derive();
    bool findAgain();
    std::vector<Inputs*> pastAndFuture();

    RunSettings m_settings;
    Workspace m_workspace;
    Inputs m_saved;
    std::shared_ptr<const Resolution> m_resolution;
    SharedFindings m_findings = std::make_shared<const std::vector<Finding>>();
    std::vector<FindingSource> m_findingSources;
    std::string m_fileForNewKeys;
    Masker m_masker;
    std::map<QString, Value> m_copied; ///< By label.
    QUndoStack m_history;
};

Q_DECLARE_OPERATORS_FOR_FLAGS(Session::Parts)

} // namespace tablewright
