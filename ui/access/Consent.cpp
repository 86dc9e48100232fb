// SPDX-License-Identifier: MIT
#include "access/Consent.h"

#include "common/Text.h"
#include "session/Preferences.h"
#include "session/Prober.h"
#include "session/Session.h"
#include "widgets/Form.h"
#include "widgets/ItemList.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QCheckBox>
#include <QComboBox>

namespace tablewright {
namespace {

constexpr int consentWidth = 880;

ItemList* addContactList(Form* form, int rows)
{
    auto* list =
        new ItemList("contacts", QObject::tr("Which secret goes to which host"),
                     {QObject::tr("Host"), QObject::tr("For"), QObject::tr("Credential"), QObject::tr("Secrets")});
    list->setFrameShape(QFrame::StyledPanel);
    list->setMinimumHeight(rowHeight * (std::clamp(rows, 2, 12) + 2));
    form->addBody(list, 1);
    return list;
}

/// Labels even while secrets are revealed: this list is about where they go, not what they are.
void listContacts(ItemList* list, Session* session, const std::vector<Contact>& contacts, bool withSources)
{
    list->begin();
    for (const Contact& contact : contacts) {
        std::vector<std::string> labels;
        for (const Value& secret : contact.secrets) {
            labels.push_back(session->masker().label(secret));
        }
        // Before a table is opened, only its primary store is known, and the session still has the table before.
        const QString store =
            withSources ? qt(contact.store.phrase()) : storeList(*session->resolution(), {contact.store});
        const QString purpose = contact.role == "namespace"
                                    ? QObject::tr("the namespace")
                                    : store + (contact.role == "storage" ? QString() : ", " + qt(contact.role));
        const QString secrets = labels.empty() ? QObject::tr("none") : qt(listInWords(labels));
        list->addRow({plainCell(shown(contact.host)), plainCell(purpose), plainCell(shown(contact.credential)),
                      contact.unintended
                          ? Badge{Icon::Warning, Tone::Warning, QObject::tr("%1, meant for another host").arg(secrets)}
                          : plainCell(secrets)});
        for (const std::string& source : withSources ? contact.sources : std::vector<std::string>()) {
            list->addLine({Icon::Key, Tone::Muted, shown(source)});
        }
    }
    list->finish();
}

void listProbePlan(ItemList* list, Session* session, const ProbeRequest& request)
{
    const Resolution& resolution = *session->resolution();
    const auto [contacts, unsent] = rehearseProbe(resolution, request);
    listContacts(list, session, contacts, false);
    if (!unsent.empty()) {
        list->addHeading(plainCell(QObject::tr("Nothing is sent to")));
    }
    for (const ProbeResult& result : unsent) {
        list->addLine({probeBadge(result, false).icon, Tone::Plain,
                       storeLabel(*resolution.store(result.store)) + ": " + withoutFlags(shown(result.detail))});
    }
}

QCheckBox* addAmbientBox(Form* form)
{
    auto* box = new QCheckBox(QObject::tr("Use this machine's own identity where the options give no credential"));
    box->setObjectName("ambient");
    form->addBody(box);
    return box;
}

} // namespace

void askToConnect(QWidget* parent, Session* session, Preferences* preferences, const std::vector<Contact>& contacts,
                  std::function<void(bool)> connect)
{
    if (preferences->hasAgreedTo(contacts)) {
        return connect(false);
    }
    auto* form =
        new Form(parent, "connectForm", QObject::tr("Connect to these hosts?"),
                 QObject::tr("A workspace names a table that is not on this machine. Nothing has been sent yet. If "
                             "you connect, you are not asked again for the same hosts and credential sources."));
    listContacts(addContactList(form, 4 * static_cast<int>(contacts.size())), session, contacts, true);
    const QCheckBox* ambient = addAmbientBox(form);
    form->onAccept(QObject::tr("Connect"), [=, connect = std::move(connect)] {
        if (session->permits(QObject::tr("connects"))) {
            // The machine's identity is asked for each time, so that yes is not remembered.
            if (!ambient->isChecked()) {
                preferences->agreeTo(contacts);
            }
            connect(ambient->isChecked());
        }
    });
    form->present(consentWidth);
}

void askToProbe(QWidget* parent, Session* session, Prober* prober)
{
    auto* form = new Form(
        parent, "probeForm", QObject::tr("Test access"),
        QObject::tr("Each store gets a few read-only requests, with exactly the credential that the engine would "
                    "pick. A store whose settings are picked at random gets none."));
    auto* scope = form->addField("probeStore", QObject::tr("Stores"), new QComboBox);
    listStoreChoices(scope, *session->resolution(), QObject::tr("All stores"));
    ItemList* list = addContactList(form, static_cast<int>(session->resolution()->stores().size()) + 3);
    const QCheckBox* ambient = addAmbientBox(form);

    const auto request = [=] {
        return ProbeRequest{chosenStore(scope), {.ambient = ambient->isChecked()}, session->now()};
    };
    const auto showPlan = [=] { listProbePlan(list, session, request()); };
    showPlan();
    QObject::connect(scope, &QComboBox::currentIndexChanged, form, showPlan);
    QObject::connect(ambient, &QCheckBox::toggled, form, showPlan);
    QObject::connect(session, &Session::changed, form, showPlan);
    form->onAccept(QObject::tr("Test"), [=] { prober->probe(request()); });
    form->present(consentWidth);
}

} // namespace tablewright
