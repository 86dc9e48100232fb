// SPDX-License-Identifier: MIT
#include "window/Opener.h"

#include "access/Consent.h"
#include "common/Uri.h"
#include "session/Jobs.h"
#include "session/Preferences.h"
#include "session/Session.h"
#include "widgets/ChoiceForm.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"

namespace tablewright {

Opener::Opener(QWidget* window, Session* session, Jobs* jobs, Preferences* preferences)
    : QObject(window), m_window(window), m_session(session), m_jobs(jobs), m_preferences(preferences)
{
}

void Opener::open(const std::vector<std::string>& words, const std::vector<Layer>& layers)
{
    m_jobs->run(
        "open", "Opening",
        [words, layers](Progress&) {
            OpenPlan plan = planOpen(parseArguments(inputFlags(), words));
            std::ranges::copy(layers, std::back_inserter(plan.workspace.inputs.layers));
            return plan;
        },
        [this](const OpenPlan& plan) { connectIfAgreed(plan); },
        [this, words, layers](const std::exception& error) {
            if (const auto* question = dynamic_cast<const ChoiceNeeded*>(&error)) {
                askForChoiceIn(words, layers, *question);
            } else {
                m_session->report(error);
            }
        });
}

void Opener::askForChoiceIn(std::vector<std::string> words, const std::vector<Layer>& layers,
                            const ChoiceNeeded& question)
{
    // --select belongs right after the first mention of that file that has none yet.
    auto file = words.begin();
    while (file != words.end() &&
           !(file->ends_with(question.origin().file) && (file + 1 == words.end() || file[1] != "--select"))) {
        ++file;
    }
    if (file == words.end()) {
        return m_session->report(question);
    }
    const auto place = file - words.begin() + 1;
    askForChoice(m_window, question, [=, this](const std::string& choice) mutable {
        words.insert(words.begin() + place, {"--select", choice});
        open(words, layers);
    });
}

void Opener::connectIfAgreed(const OpenPlan& plan)
{
    if (plan.contacts.empty() || plan.consented) {
        return read(plan);
    }
    askToConnect(m_window, m_session, m_preferences, plan.contacts, [this, agreed = plan](bool ambient) mutable {
        agreed.consented = true;
        agreed.policy.ambient = agreed.policy.ambient || ambient;
        read(agreed);
    });
}

void Opener::read(const OpenPlan& plan)
{
    if (!plan.contacts.empty() && !m_session->permits("connects")) {
        return;
    }
    m_jobs->run(
        "open", "Reading the table", [plan](Progress& progress) { return openWorkspace(plan, progress); },
        [this, before = m_session->inputs()](Workspace workspace) {
            if (m_session->hasUnsavedWork() && m_session->inputs() != before) {
                throw Error("the other table was not opened, since that would lose the edits that you made meanwhile");
            }
            m_draft = {};
            m_session->reset(std::move(workspace));
            if (m_session->workspaceHasFile()) {
                m_preferences->noteWorkspace(m_session->workspace().path);
            }
        });
}

void Opener::askForTable()
{
    showOpenForm(m_window, m_session, m_draft, [this](const OpenDraft& draft) {
        const std::vector<std::string> words = draft.words();
        m_draft = draft;
        open(words, draft.layers);
    });
}

void Opener::askForTableOf(const Layer& layer)
{
    if (auto* shownForm = m_window->findChild<Form*>("openForm"); shownForm && shownForm->isVisible()) {
        shownForm->reject();
    }
    m_draft.layers.push_back(layer);
    m_draft.layers.back().vended = layer.document->isNamespaceReply();
    if (!layer.document->suggestedLocation().empty()) {
        m_draft.source = OpenDraft::Source::DescribeLance;
        m_draft.location = layer.document->suggestedLocation();
    }
    askForTable();
}

void Opener::askForNamespace()
{
    showNamespaceForm(m_window, m_session, m_jobs, [this](const std::vector<std::string>& words) { open(words); });
}

} // namespace tablewright
