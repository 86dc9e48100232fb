// SPDX-License-Identifier: MIT
#include "session/Session.h"

#include "common/Files.h"
#include "rules/Check.h"
#include "session/Pending.h"
#include "widgets/Strings.h"
#include "workspace/Reread.h"

#include <QRegularExpression>
#include <QThreadPool>

#include <algorithm>

namespace tablewright {
namespace {

Session::Parts partsThatDiffer(const Inputs& a, Inputs b)
{
    Session::Parts parts;
    const auto compare = [&](auto Inputs::*member, Session::Part part) {
        if (a.*member != b.*member) {
            parts |= part;
            b.*member = a.*member;
        }
    };
    compare(&Inputs::layers, Session::Options);
    compare(&Inputs::bindings, Session::Options);
    compare(&Inputs::environment, Session::Options);
    compare(&Inputs::plannedBases, Session::Options);
    compare(&Inputs::location, Session::Options);
    compare(&Inputs::propertyEdits, Session::Properties);
    compare(&Inputs::table, Session::Table);
    return a == b ? parts : parts | Session::Setup;
}

} // namespace

class Session::Step : public QUndoCommand {
public:
    Step(Session& session, const QString& title, Inputs next)
        : QUndoCommand(title), other(std::move(next)), m_session(session)
    {
    }

    void undo() override { m_session.adopt(std::exchange(other, m_session.inputs())); }
    void redo() override { undo(); }

    /// The state on the far side of the step, as seen from the current one.
    mutable Inputs other;

private:
    Session& m_session;
};

Session::Session(RunSettings settings, QObject* parent) : QObject(parent), m_settings(settings) {}

Session::~Session()
{
    m_history.disconnect();
}

void Session::reset(Workspace workspace, const std::vector<Layer>& unsaved)
{
    m_workspace = std::move(workspace);
    m_saved = m_workspace.inputs;
    std::erase_if(m_saved.layers, [&](const Layer& layer) { return std::ranges::count(unsaved, layer) > 0; });
    m_fileForNewKeys.clear();
    m_masker = Masker();
    m_copied.clear();
    m_resolution = std::make_shared<const Resolution>(inputs());
    m_history.clear();
    emit opened();
    derive();
    emit changed(All);
}

void Session::turnTo(Workspace workspace, const std::function<void(Inputs&)>& update)
{
    m_workspace = std::move(workspace);
    std::vector<Inputs*> states = pastAndFuture();
    states.insert(states.end(), {&m_saved, &m_workspace.inputs});
    for (Inputs* state : states) {
        update(*state);
    }
    m_resolution = std::make_shared<const Resolution>(inputs());
    emit opened();
    derive();
    emit changed(All);
}

bool Session::workspaceHasFile() const
{
    return !m_workspace.path.empty() && !isBuiltIn(m_workspace.path);
}

void Session::replaceInputs(const QString& title, Inputs inputs)
{
    if (inputs != m_workspace.inputs) {
        m_history.push(new Step(*this, withoutMnemonic(title), std::move(inputs)));
    }
}

bool Session::apply(const QString& title, const Change& change)
{
    return attempt([&] { replaceInputs(title, inputsAfter(change)); });
}

Inputs Session::inputsAfter(Change change) const
{
    if (change.into.empty()) {
        change.into = m_fileForNewKeys;
    }
    return applyChange(inputs(), change);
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

void Session::report(const std::exception& error, const std::vector<Remedy>& remedies)
{
    if (!dynamic_cast<const Cancelled*>(&error)) {
        emit failed(shown(error.what()));
        emit remediesOffered(remedies);
    }
}

std::vector<Inputs*> Session::pastAndFuture()
{
    std::vector<Inputs*> states;
    states.reserve(m_history.count());
    for (int index = 0; index < m_history.count(); ++index) {
        states.push_back(&static_cast<const Step*>(m_history.command(index))->other);
    }
    return states;
}

void Session::noteSaved(const std::vector<Layer>& before, const std::vector<Layer>& after)
{
    Inputs current = inputs();
    std::vector<Inputs*> states = pastAndFuture();
    states.push_back(&current);
    for (std::size_t index = 0; index < before.size(); ++index) {
        const Layer& was = before[index];
        const Layer& is = after[index];
        for (Inputs* state : states) {
            for (Layer& layer : state->layers) {
                if (haveOneOrigin(layer, was)) {
                    layer.document = layer.document == was.document ? is.document
                                     : was.path == is.path          ? layer.document
                                                                    : layer.document->renamed(is.path);
                    layer.saved = is.saved;
                    layer.path = is.path;
                }
            }
        }
        // Under a new name, it is saved only once the workspace names that file.
        for (Layer& layer : m_saved.layers) {
            if (haveOneOrigin(layer, is)) {
                layer.document = layer.saved = is.saved;
            }
        }
    }
    adopt(std::move(current), Saved);
}

void Session::noteWorkspaceSaved(const std::string& path)
{
    m_workspace.path = path;
    m_saved = inputs();
    emit changed(Saved);
}

void Session::noteTableRead(std::shared_ptr<const TableSource> source, const std::vector<Client>& writers)
{
    m_workspace.source = std::move(source);
    noteOutsideChange([&](Inputs& inputs) {
        replaceTable(inputs, m_workspace.source->table());
        inputs.writers = writers;
    });
}

void Session::noteOutsideChange(const std::function<void(Inputs&)>& update)
{
    Inputs current = inputs();
    std::vector<Inputs*> states = pastAndFuture();
    states.insert(states.end(), {&m_saved, &current});
    std::vector<Inputs> updated;
    updated.reserve(states.size());
    for (const Inputs* state : states) {
        update(updated.emplace_back(*state));
    }
    for (std::size_t index = 0; index < states.size(); ++index) {
        *states[index] = std::move(updated[index]);
    }
    adopt(std::move(current), Saved);
}

Millis Session::now() const
{
    return m_settings.fixedNow.value_or(currentMillis());
}

void Session::setNow(Millis now)
{
    m_settings.fixedNow = now;
    recheck();
}

bool Session::permits(const QString& deed)
{
    if (m_settings.sealed) {
        emit failed(tr("A scenario never %1.").arg(deed));
    }
    return !m_settings.sealed;
}

QString Session::show(const Value& value)
{
    return shown(m_masker.show(value));
}

QString Session::copy(const Value& value)
{
    QString text = qt(m_masker.show(value));
    if (value.isSecret() && !m_masker.reveals()) {
        m_copied[text] = value;
    }
    return text;
}

std::string Session::typed(const QString& text) const
{
    if (const auto copied = m_copied.find(text.trimmed()); copied != m_copied.end()) {
        return copied->second.reveal();
    }
    refuseLabel(text);
    return text.toStdString();
}

void Session::refuseLabel(const QString& text)
{
    static const QRegularExpression label("^secret [A-Z]{1,3}$");
    if (label.match(text.trimmed()).hasMatch()) {
        throw Error(
            tr("“%1” is only the label of a secret. Copy the secret's cell in this window, or paste the secret itself.")
                .arg(text.trimmed())
                .toStdString());
    }
}

void Session::setReveal(bool reveal)
{
    m_masker.setReveal(reveal && permits(tr("reveals a secret")));
    emit changed(Masking);
}

void Session::recheck()
{
    if (isOpen()) {
        const SharedFindings before = m_findings;
        if (findAgain()) {
            emit changed(Findings);
        } else {
            m_findings = before;
        }
        emit timePassed();
    }
}

void Session::adopt(Inputs inputs, Parts parts)
{
    parts |= partsThatDiffer(m_workspace.inputs, inputs);
    m_workspace.inputs = std::move(inputs);
    std::shared_ptr<const Resolution> outdated =
        std::exchange(m_resolution, std::make_shared<const Resolution>(m_workspace.inputs));
    derive();
    emit changed(parts | Findings);
    // With many bases, freeing it takes a good part of a frame.
    QThreadPool::globalInstance()->start([outdated = std::move(outdated)]() mutable { outdated.reset(); });
}

void Session::derive()
{
    findAgain();
    // Labels follow the order of the map, not the order in which panes happen to ask for them.
    for (const Assignment* assignment : m_resolution->flatMap()) {
        if (assignment->value.isSecret()) {
            m_masker.enrol(assignment->value);
        }
    }
}

/// Returns whether they read differently now.
bool Session::findAgain()
{
    std::vector<Finding> found = check(*m_resolution, now());
    for (const FindingSource& source : m_findingSources) {
        for (const Finding& extra : source()) {
            const auto isMilder = [&](const Finding& other) { return other.waived || other.severity < extra.severity; };
            found.insert(std::ranges::find_if(found, isMilder), extra);
        }
    }
    const bool same = std::ranges::equal(found, *m_findings, [](const Finding& a, const Finding& b) {
        return a.severity == b.severity && a.title == b.title && a.message == b.message;
    });
    m_findings = std::make_shared<const std::vector<Finding>>(std::move(found));
    return !same;
}

} // namespace tablewright
