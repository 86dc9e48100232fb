// SPDX-License-Identifier: MIT
#include "problems/ProblemActions.h"

#include "common/Text.h"
#include "review/ChangesList.h"
#include "rules/Check.h"
#include "rules/Rule.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Form.h"
#include "widgets/Label.h"
#include "widgets/OpenInEditor.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <algorithm>
#include <set>

#include <QCheckBox>
#include <QPushButton>

namespace tablewright {
namespace {

bool hasCaution(const Finding& finding)
{
    return finding.fix && !finding.waived && !finding.hasSafeFix();
}

/// Goes on from the safe fixes with each one that has a caution. The first step with each caution says it.
Repair withCautiousFixes(Repair repaired, Millis now)
{
    std::set<std::string> tried;
    std::set<std::string> cautions;
    while (true) {
        const std::vector<Finding> findings = check(Resolution(repaired.inputs), now);
        const auto next = std::ranges::find_if(findings, [&](const Finding& finding) {
            return hasCaution(finding) && tried.insert(finding.fix->description).second;
        });
        if (next == findings.end()) {
            return repaired;
        }
        const Fix& fix = *next->fix;
        repaired.steps.push_back(fix.description + (cautions.insert(fix.caution).second ? ". " + fix.caution : ""));
        repaired.inputs = applyChange(repaired.inputs, fix.change);
    }
}

QString describeRest(const std::vector<Finding>& findings)
{
    const std::size_t left = countFindings(findings, Severity::Error) + countFindings(findings, Severity::Warning);
    return left == 0
               ? QObject::tr("No error or warning is left.")
               : QObject::tr("%n problem(s) (needs|need) a choice that only you can make.", nullptr, asCount(left));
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
      explain(makeAction(this, "explainRule", tr("A&bout this rule"), Icon::Unknown)),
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
    const auto fixable = static_cast<std::size_t>(
        std::ranges::count_if(m_session->findings(), [](const Finding& f) { return f.fix && !f.waived; }));
    fix->setEnabled(m_current && m_current->fix && !m_current->waived);
    fix->setText(m_current && hasCaution(*m_current) ? tr("&Fix…") : tr("&Fix"));
    ignore->setEnabled(isRule);
    ignore->setText(m_current && m_current->waived ? tr("Stop &ignoring") : tr("&Ignore…"));
    openFile->setEnabled(m_current && canOpenInEditor(m_current->origin));
    explain->setEnabled(isRule);
    fixAll->setEnabled(m_session->isOpen());
    fixAll->setText(fixable > 0 ? tr("Fi&x %n problem(s)…", nullptr, asCount(fixable))
                                : tr("Use canonical ke&y names…"));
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
    const Millis now = m_session->now();
    const Repair safe = repair(m_session->inputs(), now, Spelling::Canonical);
    const Repair all = withCautiousFixes(safe, now);
    if (all.steps.empty()) {
        emit m_session->noticed(tr("There is nothing to fix. %1").arg(describeRest(m_session->findings())));
        return;
    }
    auto* form = new Form(m_window, "repairForm", tr("Fix the problems"),
                          tr("This is one undo step, and nothing is saved yet."));
    const std::size_t cautious = all.steps.size() - safe.steps.size();
    auto* withCautions =
        new QCheckBox(tr("Also make %n change(s) that could affect a working job", nullptr, asCount(cautious)));
    withCautions->setObjectName("withCautions");
    withCautions->setAccessibleName(withCautions->text());
    ChangesList* list = addChangesList(form, m_session, 13);
    Label* rest = Label::paragraph();
    form->addBody(withCautions);
    form->addBody(rest);
    withCautions->setVisible(cautious > 0);

    QPushButton* accept = form->onAccept(tr("Apply"), [=, this, before = m_session->inputs()] {
        if (before != m_session->inputs()) {
            refuse(tr("The options have changed since this list was made. Close it and ask again."));
        }
        m_session->replaceInputs(tr("Fix the problems"), (withCautions->isChecked() ? all : safe).inputs);
    });
    const auto preview = [=, this] {
        const Repair& chosen = withCautions->isChecked() ? all : safe;
        const Resolution after(chosen.inputs);
        list->present(*m_session->resolution(), after);
        for (std::size_t index = 0; index < all.steps.size(); ++index) {
            const bool isSafe = index < safe.steps.size();
            if (index == 0 || index == safe.steps.size()) {
                list->addHeading(
                    plainCell(isSafe ? tr("Safe edits") : tr("Edits that are made only if you tick the box")));
            }
            list->addLine({isSafe ? Icon::Fix : Icon::Warning, index < chosen.steps.size() ? Tone::Plain : Tone::Muted,
                           shown(all.steps[index])});
        }
        rest->setText(describeRest(check(after, now)));
        accept->setEnabled(!chosen.steps.empty());
    };
    preview();
    connect(withCautions, &QCheckBox::toggled, form, preview);
    form->present(820);
}

} // namespace tablewright
