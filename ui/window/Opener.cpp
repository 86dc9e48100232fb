// SPDX-License-Identifier: MIT
#include "window/Opener.h"

#include "access/Consent.h"
#include "clients/Matrix.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "estate/EstateSession.h"
#include "jobs/JobList.h"
#include "options/Code.h"
#include "probe/Probe.h"
#include "problems/Verdict.h"
#include "session/Jobs.h"
#include "session/Pending.h"
#include "session/Preferences.h"
#include "widgets/ChoiceForm.h"
#include "widgets/Controls.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/OpenInEditor.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"
#include "workspace/Reread.h"

#include <algorithm>

#include <QAction>

namespace tablewright {
namespace {

/// The request with another file in this one's place, or without it for an empty name.
OpenRequest withSubstitute(OpenRequest request, const std::string& path, const std::string& substitute)
{
    request.substitutes[path] = substitute;
    for (auto* files : {&request.files, &request.environmentFiles}) {
        for (FileRequest& file : *files) {
            file.path = file.path == path ? substitute : file.path;
        }
        std::erase_if(*files, [](const FileRequest& file) { return file.path.empty(); });
    }
    request.bindings = request.bindings == path ? substitute : request.bindings;
    if (substitute.empty()) {
        request.notices.push_back(QObject::tr("Opened without %1").arg(qt(path)).toStdString());
    }
    return request;
}

/// The first mention of the file that has no selection yet; null without one.
FileRequest* fileAwaitingChoice(OpenRequest& request, const std::string& path)
{
    for (auto* files : {&request.files, &request.environmentFiles}) {
        for (FileRequest& file : *files) {
            if (file.path == path && !file.selection) {
                return &file;
            }
        }
    }
    return nullptr;
}

} // namespace

Opener::Opener(QWidget* window, Session* session, Jobs* jobs, Preferences* preferences)
    : QObject(window), m_window(window), m_session(session), m_jobs(jobs), m_preferences(preferences)
{
    connect(session, &Session::opened, this, [this] {
        m_jobs->cancel("table");
        m_draft = {};
        m_mayConnect = m_ambient = false;
        m_unreadBecause.clear();
    });
    session->addFindingSource([this]() -> std::vector<Finding> {
        if (m_unreadBecause.empty() || !isUnread(*m_session)) {
            return {};
        }
        return {{.rule = "table-not-read",
                 .severity = Severity::Error,
                 .stores = {StoreId()},
                 .title = tr("The table could not be read").toStdString(),
                 .message = tr("%1. Correct the primary store's options, then reload (F5).")
                                .arg(capitalised(withoutFlags(qt(m_unreadBecause))))
                                .toStdString()}};
    });
}

void Opener::open(const OpenRequest& request)
{
    m_jobs->run(
        "open", tr("Opening"), [request](Progress&) { return planOpen(request); },
        [this, request](const OpenPlan& plan) {
            connectIfAgreed(plan.consented ? std::vector<Contact>() : plan.contacts, [=, this](bool ambient) {
                OpenPlan agreed = plan;
                agreed.consented = true;
                agreed.policy.ambient = plan.policy.ambient || ambient;
                read(request, agreed);
            });
        },
        [this, request](const std::exception& error) { explainFailure(request, error); });
}

void Opener::explainFailure(const OpenRequest& request, const std::exception& error)
{
    OpenRequest asked = request;
    if (const auto* question = dynamic_cast<const ChoiceNeeded*>(&error);
        question && fileAwaitingChoice(asked, question->origin().file)) {
        return askForChoice(m_window, *question,
                            [this, asked, path = question->origin().file](const std::string& choice) mutable {
                                fileAwaitingChoice(asked, path)->selection = choice;
                                open(asked);
                            });
    }
    const auto* known = dynamic_cast<const Error*>(&error);
    const auto* missing = dynamic_cast<const MissingFile*>(&error);
    const Origin origin = known ? known->origin() : Origin();
    m_session->report(error,
                      remediesForFile(request, missing ? missing->path() : origin.file, missing ? Origin() : origin));
}

void Opener::explainEmptyFolder(OpenRequest request, const std::exception& error)
{
    if (dynamic_cast<const OnlyWorkspaces*>(&error)) {
        request.allWorkspaces = true;
        return open(request);
    }
    std::vector<Remedy> remedies;
    if (const std::string folder = request.address.table; dynamic_cast<const NoTable*>(&error) && isFolderAt(folder)) {
        remedies.push_back({"lookForJobs", tr("Look for jobs in it"),
                            [this, folder] { m_window->findChild<JobList*>()->scanAndOpen(folder); }});
    }
    m_session->report(error, remedies);
}

std::vector<Remedy> Opener::remediesForFile(const OpenRequest& request, const std::string& path, const Origin& origin)
{
    std::vector<Remedy> remedies;
    // The user may have gone on working since the failure.
    const auto again = [this](const OpenRequest& changed) {
        if (pendingIn(*m_session).closingLosesWork) {
            emit m_session->failed(tr("Save or discard your changes first."));
        } else {
            open(changed);
        }
    };
    if (canOpenInEditor(origin)) {
        remedies.push_back({"editFile", tr("Open in the editor"), [=, this] { openInEditor(*m_session, origin); }});
        remedies.push_back({"tryAgain", tr("Try again"), [=] { again(request); }});
    }
    if (!path.empty() && path != request.workspace && std::ranges::count(request.basesFiles, path) == 0) {
        remedies.push_back({"locateFile", tr("Choose another file…"), [=, this] {
                                pickFiles(
                                    m_window, m_session, tr("In place of %1").arg(shown(path)),
                                    [=](const auto& paths) { again(withSubstitute(request, path, paths.front())); });
                            }});
        remedies.push_back({"skipFile", tr("Open without it"), [=] { again(withSubstitute(request, path, {})); }});
    }
    return remedies;
}

void Opener::connectIfAgreed(const std::vector<Contact>& contacts, const std::function<void(bool)>& connect)
{
    contacts.empty() ? connect(false) : askToConnect(m_window, m_session, m_preferences, contacts, connect);
}

void Opener::read(const OpenRequest& request, const OpenPlan& plan)
{
    if (!plan.contacts.empty() && !m_session->permits(tr("connects"))) {
        return;
    }
    const auto wouldLoseEdits = [this, before = m_session->inputs()] {
        return pendingIn(*m_session).closingLosesWork && m_session->inputs() != before;
    };
    const auto showUnlessEditsAreLost = [=, this](Workspace workspace) {
        if (wouldLoseEdits()) {
            emit m_session->failed(
                tr("The other table was not opened, since that would lose the edits that you made meanwhile."));
            return false;
        }
        show(request, std::move(workspace));
        m_ambient = plan.policy.ambient;
        return true;
    };
    if (plan.workspace.all) {
        return m_estate->open(plan, showUnlessEditsAreLost,
                              [this, request](const std::exception& error) { explainEmptyFolder(request, error); });
    }
    m_jobs->run(
        "open", tr("Reading the table"),
        [plan](Progress& progress) {
            Workspace workspace = openWorkspace(plan, progress);
            // Any edit may need to know who writes the table.
            if (workspace.source && workspace.inputs.writers.empty()) {
                workspace.inputs.writers = recentWriters(*workspace.source, progress);
            }
            return workspace;
        },
        showUnlessEditsAreLost,
        [=, this](const std::exception& error) {
            const TableAddress& address = plan.workspace.address;
            if (dynamic_cast<const NoTable*>(&error) && !request.address.table.empty() &&
                address.revision == Revision()) {
                OpenRequest many = request;
                many.all = true;
                return open(many);
            }
            if (dynamic_cast<const Unreached*>(&error) && !address.inNamespace && !wouldLoseEdits()) {
                Workspace unread = plan.workspace;
                unread.inputs.location = unread.inputs.location.empty() ? address.table : unread.inputs.location;
                show(request, std::move(unread));
                m_ambient = plan.policy.ambient;
                return showUnread(error);
            }
            if (!request.workspace.empty()) {
                return m_session->report(error, remediesForFile(request, request.workspace, {request.workspace}));
            }
            m_draft = request;
            auto* ask = m_window->findChild<QAction*>(address.inNamespace ? "openNamespace" : "open");
            m_session->report(error, {{"changeRequest", tr("Change…"), [ask] { ask->trigger(); }}});
        });
}

void Opener::show(const OpenRequest& request, Workspace workspace)
{
    std::vector<Layer> unsaved;
    for (const Layer& layer : workspace.inputs.layers) {
        const bool pasted = layer.path.empty() && !isFlagLayer(layer) && std::ranges::count(request.layers, layer) > 0;
        if (pasted || std::ranges::any_of(request.substitutes, [&](const auto& entry) {
                return !layer.path.empty() && entry.second == layer.path;
            })) {
            unsaved.push_back(layer);
        }
    }
    m_session->reset(std::move(workspace), unsaved);
    m_mayConnect = request.connect || !request.address.table.empty();
    if (m_session->workspaceHasFile()) {
        m_preferences->noteWorkspace(m_session->workspace().path);
    }
}

void Opener::showUnread(const std::exception& error)
{
    m_unreadBecause = error.what();
    m_session->recheck();
    m_session->report(error, {{"tryAgain", tr("Try again"), [this] { readTableAgain(); }}});
}

void Opener::readTableAgain()
{
    const Workspace workspace = m_session->workspace();
    if (workspace.inputs.table->isNew) {
        emit m_session->noticed(
            tr("The option files are up to date. This table is only described, so there is none to read."));
        return;
    }
    const std::vector<Contact> contacts = contactsToReread(workspace);
    if (!contacts.empty() && !m_session->permits(tr("connects"))) {
        return;
    }
    connectIfAgreed(m_mayConnect ? std::vector<Contact>() : contacts, [this, workspace](bool ambient) {
        m_jobs->run(
            "table", tr("Reading the table"),
            [workspace, policy = ConnectPolicy{.ambient = ambient || m_ambient}](Progress& progress) {
                const auto source = rereadTable(workspace, policy, progress);
                return std::pair(source, recentWriters(*source, progress));
            },
            [this](const auto& read) { takeTable(read.first, read.second); },
            [this](const std::exception& error) {
                isUnread(*m_session) && !dynamic_cast<const Cancelled*>(&error) ? showUnread(error)
                                                                                : m_session->report(error);
            });
    });
}

void Opener::takeTable(const std::shared_ptr<const TableSource>& source, const std::vector<Client>& writers)
{
    const Inputs before = m_session->inputs();
    const std::size_t wanted = pendingIn(*m_session).tableChanges;
    const bool wasUnread = isUnread(*m_session);
    m_session->noteTableRead(source, writers);

    const std::uint64_t version = source->table()->version;
    QStringList news = {(wasUnread || version != before.table->version ? tr("The table is now at version %1.")
                                                                       : tr("The table is still at version %1."))
                            .arg(version)};
    if (const std::size_t left = pendingIn(*m_session).tableChanges; wanted > 0) {
        news << (left == 0 ? tr("It has all your changes.")
                           : tr("It has %1 of your %n change(s).", nullptr, asCount(wanted)).arg(wanted - left));
    }
    for (const Base& base : m_session->inputs().bases()) {
        if (const auto planned = std::ranges::find(before.plannedBases, base.path, &Base::path);
            planned != before.plannedBases.end() && planned->id != base.id) {
            news << tr("Planned base %1 is now base %2, and its options have moved with it.")
                        .arg(planned->id)
                        .arg(base.id);
        }
    }
    emit m_session->noticed(news.join(' '));
}

void Opener::askForTable()
{
    showOpenForm(m_window, m_session, m_draft, [this](const OpenRequest& request) {
        m_draft = request;
        open(request);
    });
    m_draft.all = m_draft.allWorkspaces = false;
}

QAction* Opener::makeOpenManyAction()
{
    QAction* action = makeAction(m_window, "openMany", tr("Open &many tables…"), Icon::Layers);
    action->setWhatsThis(tr("Every table under a folder or a bucket prefix"));
    connect(action, &QAction::triggered, this, [this] {
        m_draft.all = true;
        askForTable();
    });
    return action;
}

void Opener::askForTableOf(const Layer& layer)
{
    if (auto* shownForm = m_window->findChild<Form*>("openForm"); shownForm && shownForm->isVisible()) {
        shownForm->reject();
    }
    // A job names a table that exists, and the dialog is where the user agrees to reach it.
    const Code* code = layer.document->code();
    if (code != nullptr && !code->engine.empty() && !code->location.empty()) {
        m_draft = requestToOpen(code->location);
    }
    m_draft.layers.push_back(layer);
    m_draft.layers.back().vended = layer.document->isNamespaceReply();
    if (m_draft.address.table != layer.document->suggestedLocation() && !layer.document->suggestedLocation().empty()) {
        m_draft.newTable = Format::Lance;
        m_draft.location = layer.document->suggestedLocation();
    }
    askForTable();
}

void Opener::askForNamespace()
{
    showNamespaceForm(m_window, m_session, m_jobs, m_draft.address.inNamespace.value_or(NamespaceAddress()),
                      [this](const NamespaceAddress& address) {
                          open({.address = {.inNamespace = address}, .all = address.tableId.empty()});
                      });
}

} // namespace tablewright
