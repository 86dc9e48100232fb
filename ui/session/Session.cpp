// SPDX-License-Identifier: MIT
#include "session/Session.h"

#include "common/Files.h"
#include "rules/Check.h"
#include "widgets/Strings.h"

#include <QThreadPool>

namespace tablewright {

class Session::Step : public QUndoCommand {
public:
    Step(Session& session, const QString& title, Inputs after)
        : QUndoCommand(title), m_session(session), m_before(session.inputs()), m_after(std::move(after))
    {
    }

    void undo() override { m_session.adopt(m_before); }
    void redo() override { m_session.adopt(m_after); }

private:
    Session& m_session;
    Inputs m_before;
    Inputs m_after;
};

Session::Session(Circumstances circumstances, QObject* parent) : QObject(parent), m_circumstances(circumstances) {}

Session::~Session()
{
    m_history.disconnect();
}

void Session::reset(Workspace workspace)
{
    m_workspace = std::move(workspace);
    m_baseline = m_workspace.inputs;
    for (Layer& layer : m_baseline.layers) {
        layer.document = layer.saved ? layer.saved : layer.document;
    }
    m_stored = m_workspace.inputs;
    m_saves.clear();
    m_refreshed.reset();
    m_masker = Masker();
    derive();
    m_history.clear();
    emit opened();
    emit changed();
}

void Session::replaceInputs(const QString& title, Inputs inputs)
{
    if (inputs != m_workspace.inputs) {
        m_history.push(new Step(*this, withoutMnemonic(title), std::move(inputs)));
    }
}

bool Session::apply(const QString& title, const Change& change)
{
    return attempt([&] { replaceInputs(title, applyChange(inputs(), change)); });
}

bool Session::attempt(const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const Error& error) {
        report(error);
        return false;
    }
}

void Session::report(const std::exception& error)
{
    if (!dynamic_cast<const Cancelled*>(&error)) {
        emit failed(shown(error.what()));
    }
}

void Session::noteSaved(const Layer& before, const Layer& after)
{
    m_saves.emplace_back(before, after);
    adopt(inputs());
}

void Session::noteAllSaved()
{
    m_baseline = m_stored = inputs();
    emit changed();
}

void Session::noteWorkspaceSaved(const std::string& path)
{
    m_workspace.path = path;
    m_stored = inputs();
    emit changed();
}

void Session::noteRefreshed(const Layer& vended)
{
    m_refreshed = vended;
    m_baseline = applyRefresh(m_baseline, vended).inputs;
    m_stored = applyRefresh(m_stored, vended).inputs;
    adopt(inputs());
}

bool Session::hasUnsavedWork() const
{
    if (!isOpen()) {
        return false;
    }
    const Inputs& now = inputs();
    if (workspaceHasFile()) {
        return now != m_stored;
    }
    return std::any_of(now.layers.begin(), now.layers.end(), std::mem_fn(&Layer::isModified)) ||
           now.plannedBases != m_stored.plannedBases || now.propertyEdits != m_stored.propertyEdits ||
           now.waivers != m_stored.waivers;
}

bool Session::workspaceHasFile() const
{
    return !m_workspace.path.empty() && !isBuiltIn(m_workspace.path);
}

Millis Session::now() const
{
    return m_circumstances.fixedNow.value_or(currentMillis());
}

void Session::setNow(Millis now)
{
    m_circumstances.fixedNow = now;
    recheck();
}

bool Session::permits(const QString& deed)
{
    if (m_circumstances.sealed) {
        emit failed("A scenario never " + deed + '.');
    }
    return !m_circumstances.sealed;
}

QString Session::show(const Value& value)
{
    return shown(m_masker.show(value));
}

void Session::setReveal(bool reveal)
{
    m_masker.setReveal(reveal && permits("reveals a secret"));
    emit changed();
}

void Session::recheck()
{
    if (isOpen()) {
        std::vector<Finding> findings = check(*m_resolution, now());
        const auto same = [](const Finding& a, const Finding& b) {
            return a.severity == b.severity && a.message == b.message;
        };
        if (!std::equal(findings.begin(), findings.end(), m_findings.begin(), m_findings.end(), same)) {
            m_findings = std::move(findings);
            emit changed();
        }
        emit timePassed();
    }
}

/// Undo brings back old inputs, but not what was on disk or what the namespace vended in those days.
void Session::adopt(Inputs inputs)
{
    for (Layer& layer : inputs.layers) {
        for (const auto& [before, after] : m_saves) {
            if (layer.saved == before.saved && layer.path == before.path &&
                (layer.saved || layer.document->name() == before.document->name())) {
                layer.document = layer.document == before.document ? after.document : layer.document;
                layer.saved = after.saved;
                layer.path = after.path;
            }
        }
    }
    m_workspace.inputs = m_refreshed ? applyRefresh(inputs, *m_refreshed).inputs : std::move(inputs);
    std::shared_ptr<const Resolution> outdated = m_resolution;
    derive();
    emit changed();
    // With many bases, freeing it takes a good part of a frame.
    QThreadPool::globalInstance()->start([outdated = std::move(outdated)]() mutable { outdated.reset(); });
}

void Session::derive()
{
    m_resolution = std::make_shared<const Resolution>(inputs());
    m_findings = check(*m_resolution, now());
    // Labels follow the order of the map, not the order in which panes happen to ask for them.
    for (const Assignment* assignment : m_resolution->flatMap()) {
        if (assignment->value.isSecret()) {
            m_masker.enrol(assignment->value);
        }
    }
}

} // namespace tablewright
