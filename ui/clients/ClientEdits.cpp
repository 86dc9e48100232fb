// SPDX-License-Identifier: MIT
#include "clients/ClientEdits.h"

#include "engines/Access.h"
#include "session/Jobs.h"
#include "session/Session.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"
#include "workspace/PinnedClients.h"

#include <QComboBox>
#include <QLineEdit>

namespace tablewright {
namespace {

void listClientVersions(QComboBox* versions, const Engine& library, Format format)
{
    versions->clear();
    for (const Engine& release : knownReleases(library, format)) {
        if (release.version()) {
            versions->insertItem(0, qt(release.text()).section('@', 1));
        }
    }
    versions->setCurrentIndex(0);
}

} // namespace

void nameClients(Session* session, const std::vector<Client>& clients)
{
    Inputs inputs = session->inputs();
    for (const Client& client : clients) {
        addClient(inputs.clients, client);
    }
    session->replaceInputs(clients.size() == 1 ? QObject::tr("Add %1").arg(shown(clients[0].engine.writerTitle()))
                                               : QObject::tr("Add %n client(s)", nullptr, asCount(clients.size())),
                           std::move(inputs));
}

void removeClient(Session* session, const Client& client)
{
    const QString title = QObject::tr("Remove %1").arg(shown(client.engine.writerTitle()));
    Inputs inputs = session->inputs();
    std::erase(inputs.clients, client);
    session->replaceInputs(title, std::move(inputs));
}

void askForClient(QWidget* parent, Session* session, const Client* suggestion)
{
    const Format format = session->inputs().table->format;
    const std::vector<Engine> libraries = Engine::all(Engine::Role::Client, format);
    auto* form = new Form(parent, "addClientForm", QObject::tr("Add a client"),
                          QObject::tr("An edit that locks one of your clients out is an error. The list is saved with "
                                      "the workspace."));
    auto* library = form->addField("client", QObject::tr("Client"), new QComboBox);
    auto* version = form->addField("version", QObject::tr("Version"), new QComboBox);
    auto* use = form->addField("use", QObject::tr("It needs to"), new QComboBox);
    version->setEditable(true);
    version->lineEdit()->setPlaceholderText(QObject::tr("The newest"));
    use->addItem(QObject::tr("Keep the access that it has"), "");
    use->addItem(QObject::tr("Read"), ":read");
    use->addItem(QObject::tr("Read and write"), ":write");
    QObject::connect(library, &QComboBox::currentIndexChanged, form,
                     [=](int index) { listClientVersions(version, libraries.at(index), format); });
    for (const Engine& each : libraries) {
        library->addItem(qt(each.name()), qt(each.id()));
    }
    if (suggestion) {
        library->setCurrentIndex(library->findData(qt(suggestion->engine.id())));
        version->setEditText(qt(suggestion->engine.text()).section('@', 1));
    }
    form->onAccept(QObject::tr("Add"), [=] {
        const QString typed = version->currentText().trimmed();
        const QString text =
            library->currentData().toString() + (typed.isEmpty() ? "" : '@' + typed) + use->currentData().toString();
        nameClients(session, {Client::parse(text.toStdString())});
    });
    form->present(440);
}

void askForPinnedClients(QWidget* parent, Session* session, Jobs* jobs)
{
    pickFolder(parent, session, QObject::tr("A repository whose jobs use this table"), [=](const std::string& folder) {
        jobs->run(
            "pins", QObject::tr("Reading the pinned versions"),
            [folder](Progress& progress) { return pinnedClients(folder, progress); },
            [session](std::vector<Client> clients) {
                const Format format = session->inputs().table->format;
                std::erase_if(clients, [&](const Client& client) { return !client.engine.takes(format); });
                if (clients.empty()) {
                    emit session->failed(QObject::tr("That repository pins no client of this table format."));
                } else {
                    nameClients(session, clients);
                }
            });
    });
}

} // namespace tablewright
