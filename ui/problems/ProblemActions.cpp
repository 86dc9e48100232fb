// SPDX-License-Identifier: MIT
#include "problems/ProblemActions.h"

#include "common/Text.h"
#include "review/ChangesList.h"
#include "rules/Check.h"
#include "rules/Rule.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Form.h"
#include "widgets/OpenInEditor.h"
#include "widgets/Strings.h"

#include <algorithm>

namespace tablewright {
namespace {

QString describeRest(const std::vector<Finding>& findings)
{
    const std::size_t left = countFindings(findings, Severity::Error) + countFindings(findings, Severity::Warning);
    return left == 0   ? QObject::tr("No error or warning is left.")
           : left == 1 ? QObject::tr("One problem needs a choice that only you can make.")
                       : QObject::tr("%1 problems need a choice that only you can make.").arg(left);
}

} // namespace

const Finding* nextToFix(const std::vector<Finding>& findings)
{
    const auto found = std::ranges::find_if(findings, &Finding::hasSafeFix);
    return found != findings.end() ? &*found : findings.empty() ? nullptr : &findings.front();
}

void askToFix(QWidget* parent, Session* session, const Fix& fix, const std::function<void()>& done)
{
    // `fix` belongs to a finding, which the edit replaces.
    const auto apply = [session, fix, done] {
        if (session->apply(shown(fix.description), fix.change)) {
            emit session->noticed(QObject::tr("Fixed: %1").arg(shown(fix.description)));
            done();
        }
    };
    if (fix.caution.empty()) {
        return apply();
    }
    auto* form = new Form(parent, "cautionForm", QObject::tr("Apply this fix?"),
                          shown(fix.description) + ". " + shown(fix.caution));
    form->onAccept(QObject::tr("Apply"), apply);
    form->present();
}

ProblemActions::ProblemActions(QWidget* window, Session* session)
    : QObject(window), fix(makeAction(this, "fix", tr("&Fix"), Icon::Fix, {"Ctrl+."})),
      ignore(makeAction(this, "waive", {})),
      openFile(makeAction(this, "openProblemFile", tr("Open in the &editor"), Icon::File)),
      explain(makeAction(this, "explainRule", tr("A&bout this check"), Icon::Unknown)),
      fixAll(makeAction(this, "makeSafe", {}, Icon::Shield, {"Ctrl+Shift+."})), m_window(window), m_session(session)
{
    connect(fix, &QAction::triggered, this,
            [this] { askToFix(m_window, m_session, *m_current->fix, [this] { emit fixed(); }); });
    connect(ignore, &QAction::triggered, this, &ProblemActions::toggleIgnored);
    connect(openFile, &QAction::triggered, this, [this] { openInEditor(*m_session, m_current->origin); });
    connect(explain, &QAction::triggered, this, [this] { emit explanationRequested(qt(m_current->rule)); });
    connect(fixAll, &QAction::triggered, this, [this] { m_session->attempt([this] { reviewAllFixes(); }); });
    connect(session, &Session::changed, this, [this](Session::Parts parts) {
        if (parts.testFlag(Session::Findings)) {
            setCurrent(nullptr);
        }
    });
    update();
}

void ProblemActions::setCurrent(const Finding* finding)
{
    m_current = finding ? std::optional(*finding) : std::nullopt;
    update();
}

void ProblemActions::update()
{
    const bool isRule = m_current && findRule(m_current->rule);
    const auto fixable = static_cast<std::size_t>(std::ranges::count_if(m_session->findings(), &Finding::hasSafeFix));
    fix->setEnabled(m_current && m_current->fix && !m_current->waived);
    ignore->setEnabled(isRule);
    ignore->setText(m_current && m_current->waived ? tr("Stop &ignoring") : tr("&Ignore…"));
    openFile->setEnabled(m_current && canOpenInEditor(m_current->origin));
    explain->setEnabled(isRule);
    fixAll->setEnabled(m_session->isOpen());
    fixAll->setText(fixable > 0 ? tr("Fi&x %1…").arg(qt(counted(fixable, "problem"))) : tr("Tid&y the names…"));
}

void ProblemActions::toggleIgnored()
{
    const Finding finding = *m_current;
    if (finding.waived) {
        Inputs inputs = m_session->inputs();
        std::erase_if(inputs.waivers, [&](const Waiver& waiver) { return finding.is(waiver.rule, waiver.key); });
        return m_session->replaceInputs(tr("Stop ignoring a problem"), std::move(inputs));
    }
    auto* form = new Form(m_window, "waiveForm", tr("Ignore this problem"),
                          tr("%1. An ignored problem stays in the list, but no longer fails a check or blocks an "
                             "export. The workspace keeps your reason.")
                              .arg(shown(finding.title)));
    QLineEdit* reason = form->addText("reason", tr("Reason"), tr("Why this is acceptable"));
    // A scoped key names this finding more closely than the shared one that it collides with.
    const auto scoped =
        std::ranges::find_if(finding.keys, [](const std::string& key) { return splitScope(key).base.has_value(); });
    const std::string key = scoped != finding.keys.end() ? *scoped : finding.keys.empty() ? "" : finding.keys.front();
    form->onAccept(tr("Ignore"), [=, this] {
        if (textOf(reason).empty()) {
            refuse(tr("Give a reason, for whoever reads the workspace next."));
        }
        Inputs inputs = m_session->inputs();
        inputs.waivers.push_back({finding.rule, key, textOf(reason)});
        m_session->replaceInputs(tr("Ignore %1").arg(qt(finding.rule)), std::move(inputs));
    });
    form->present();
}

void ProblemActions::reviewAllFixes()
{
    const Repair repaired = repair(m_session->inputs(), m_session->now(), Spelling::Canonical);
    const Resolution after(repaired.inputs);
    const QString rest = describeRest(check(after, m_session->now()));
    if (repaired.steps.empty()) {
        emit m_session->noticed(tr("There is nothing to fix safely. %1").arg(rest));
        return;
    }
    auto* form = new Form(m_window, "repairForm", tr("Apply %1").arg(qt(counted(repaired.steps.size(), "safe change"))),
                          tr("This is one undo step, and nothing is saved yet. %1").arg(rest));
    ChangesList* list = addChangesList(form, m_session, 14);
    list->present(*m_session->resolution(), after);
    list->addHeading(plainCell(tr("Edits")));
    for (const std::string& step : repaired.steps) {
        list->addLine({Icon::Fix, Tone::Plain, shown(step)});
    }
    form->onAccept(tr("Apply"), [this, before = m_session->inputs(), inputs = repaired.inputs] {
        if (before != m_session->inputs()) {
            refuse(tr("The options have changed since this list was made. Close it and ask again."));
        }
        m_session->replaceInputs(tr("Fix the problems"), inputs);
    });
    form->present(820);
}

} // namespace tablewright
