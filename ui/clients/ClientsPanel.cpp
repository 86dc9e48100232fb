// SPDX-License-Identifier: MIT
#include "clients/ClientsPanel.h"

#include "clients/ClientEdits.h"
#include "common/Text.h"
#include "tables/PropertyFacts.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QAction>
#include <QCheckBox>
#include <QPushButton>

#include <algorithm>

namespace tablewright {
namespace {

bool touchesProtocol(const EditOutcome& outcome)
{
    return outcome.result && (outcome.result != EditResult::Applies || !outcome.adds.empty() || !outcome.drops.empty());
}

std::vector<ClientSpan> spanForEach(const std::vector<ClientRow>& rows)
{
    std::vector<ClientSpan> spans;
    spans.reserve(rows.size());
    for (const ClientRow& row : rows) {
        spans.push_back({row.client.engine.writerTitle(), row});
    }
    return spans;
}

QString asParagraph(const std::vector<std::string>& sentences)
{
    return shown(join(sentences, " ")).simplified();
}

} // namespace

ClientsPanel::ClientsPanel(Session* session, Jobs* jobs, Place place, QWidget* parent)
    : Pane(session, parent), m_place(place), m_headline(named(new Banner, "clientsHeadline", {})),
      m_protocol(named(Label::paragraph(), "clientsProtocol", {})),
      m_matrix(named(new ClientMatrix, "clientMatrix", tr("Who can read the table and append to it"))),
      m_detail(named(Label::paragraph(), "clientDetail", {})),
      m_remove(makeButton("removeClient", tr("Remove"), Icon::Remove)),
      m_showKnown(named(new QCheckBox(tr("All known clients")), "showKnownClients", tr("Show all known clients"))),
      m_trials(makeTrials())
{
    named(this,
          place == Place::Overview ? "clients"
          : place == Place::Review ? "reviewClients"
                                   : "propertyClients",
          tr("Clients"));
    QPushButton* add = makeButton("addClient", tr("Add a client…"), Icon::Add);
    QPushButton* pinned = makeButton("addPinnedClients", tr("From a repository…"), Icon::Folder);
    pinned->setToolTip(tr("Add the client versions that a repository pins."));
    QWidget* content = wrap(column({m_trials, m_headline, m_protocol, m_matrix, m_detail,
                                    row({add, pinned, m_remove, Slot::spring(), m_showKnown})},
                                   gap::normal, place == Place::Properties ? barMargins : QMargins()));
    m_body = place == Place::Review       ? makeSection(tr("Who can use the table afterwards"), content)
             : place == Place::Properties ? wrap(column({makeDivider(), content}, 0))
                                          : content;
    setLayout(column({m_body}, 0));

    auto* removeByKey = new QAction(tr("Remove the client"), m_matrix);
    removeByKey->setShortcut(QKeySequence::Delete);
    removeByKey->setShortcutContext(Qt::WidgetShortcut);
    m_matrix->addAction(removeByKey);
    const auto askForCurrent = [this, session] {
        askForClient(this, session, m_matrix->current() ? &m_matrix->current()->client : nullptr);
    };
    connect(removeByKey, &QAction::triggered, m_remove, &QPushButton::click);
    connect(m_remove, &QPushButton::clicked, this,
            [this, session] { removeClient(session, m_matrix->current()->client); });
    connect(add, &QPushButton::clicked, this, askForCurrent);
    connect(m_matrix, &QTreeWidget::itemActivated, this, askForCurrent);
    connect(pinned, &QPushButton::clicked, this, [this, session, jobs] { askForPinnedClients(this, session, jobs); });
    connect(m_matrix, &QTreeWidget::currentItemChanged, this, &ClientsPanel::presentCurrent);
    connect(m_showKnown, &QCheckBox::clicked, this, &ClientsPanel::invalidate);
}

/// Each button makes its upgrade a pending edit, or takes it back.
QWidget* ClientsPanel::makeTrials()
{
    QBoxLayout* buttons = row({new Label(tr("What if you switch on"), TextStyle::Body, Tone::Muted)});
    for (const auto& [name, title, key, value] :
         {std::tuple{"tryDeletionVectors", tr("Deletion vectors"), deletionVectorsKey, "true"},
          {"tryColumnMapping", tr("Column mapping"), columnMappingKey, "name"},
          {"tryChangeFeed", tr("Change data feed"), changeFeedKey, "true"}}) {
        QPushButton* button = makeButton(name, title);
        button->setCheckable(true);
        button->setProperty("key", qt(key));
        button->setToolTip(tr("Makes %1=%2 a pending edit. Nothing is written to the table.").arg(qt(key), value));
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, button, key = std::string(key), value = value](bool on) {
            const auto wanted =
                on ? std::optional<std::string>(value) : valueAmong(session().inputs().table->properties, key);
            session().apply(button->text(), {.properties = {{key, wanted}}});
        });
    }
    buttons->addStretch();
    return wrap(buttons);
}

void ClientsPanel::refresh()
{
    const Inputs& inputs = session().inputs();
    const EditOutcome outcome = outcomeOf(inputs);
    m_body->setVisible(m_place == Place::Overview || touchesProtocol(outcome));
    if (m_body->isHidden()) {
        return;
    }
    const std::vector<ClientRow> yours = clientRows(clientsThatCount(inputs), outcome);
    std::vector<Client> writers = inputs.clients.empty() ? std::vector<Client>() : inputs.writers;
    std::erase_if(writers, [&](const Client& writer) {
        return std::ranges::count(inputs.clients, writer.engine, &Client::engine) > 0;
    });
    const bool showsKnown = yours.empty() || m_showKnown->isChecked();
    const std::vector<ClientRow> known =
        showsKnown ? clientRows(knownClients(inputs.table->format), outcome) : std::vector<ClientRow>();
    const QString writersTitle = tr("Recent writers of this table");
    m_matrix->present({{inputs.clients.empty() ? writersTitle : QString(), spanForEach(yours)},
                       {writersTitle, spanForEach(clientRows(writers, outcome))},
                       {yours.empty() ? QString() : tr("All known clients"), foldVersions(known)}},
                      m_place == Place::Properties ? 5 : 14);
    m_showKnown->setVisible(!yours.empty());
    presentHeadline(outcome, yours, known);
    presentProtocol(outcome);
    presentTrials(outcome);
    presentCurrent();
}

void ClientsPanel::presentHeadline(const EditOutcome& outcome, const std::vector<ClientRow>& yours,
                                   const std::vector<ClientRow>& known)
{
    const std::string losses = yours.empty() ? describeLosses(known, false) : describeLosses(yours, true);
    const auto doubted = std::ranges::count_if(yours, &ClientRow::isInDoubt);
    if (!touchesProtocol(outcome)) {
        m_headline->clear();
    } else if (outcome.failure) {
        m_headline->say(Severity::Error,
                        asParagraph({describeProblems(session().inputs(), outcome, true).front(), losses}));
    } else if (!losses.empty()) {
        m_headline->say(yours.empty() ? Severity::Warning : Severity::Error,
                        asParagraph({losses, describeUndo(outcome)}));
    } else if (doubted > 0) {
        m_headline->say(Severity::Warning,
                        tr("It is not known whether %n of your clients will keep access. %1", nullptr, asCount(doubted))
                            .arg(qt(describeUndo(outcome))));
    } else {
        m_headline->say(
            Icon::Good, Tone::Good,
            (yours.empty() ? tr("No known client loses access.") : tr("None of your clients loses access.")) + ' ' +
                qt(describeUndo(outcome)));
    }
}

void ClientsPanel::presentProtocol(const EditOutcome& outcome)
{
    QStringList sentences;
    if (touchesProtocol(outcome) && outcome.result != EditResult::Refused) {
        if (!outcome.adds.empty()) {
            sentences << tr("%1 leaves the table at %2.")
                             .arg(shown(outcome.engine.title()), shown(protocolInWords(*outcome.after)));
        }
        for (const AddedFeature& added : m_place == Place::Review ? outcome.adds : std::vector<AddedFeature>()) {
            sentences << tr("%1 adds %2. %3").arg(shown(added.because), shown(added.feature), qt(added.howToUndo));
        }
        if (!outcome.failure) {
            sentences << asParagraph(describeProblems(session().inputs(), outcome, true));
        }
    }
    sentences.removeAll(QString());
    m_protocol->setText(sentences.join(' '));
    m_protocol->setVisible(!sentences.isEmpty());
}

void ClientsPanel::presentTrials(const EditOutcome& outcome)
{
    const Inputs& inputs = session().inputs();
    bool any = false;
    for (QPushButton* button : m_trials->findChildren<QPushButton*>()) {
        const std::string key = button->property("key").toString().toStdString();
        button->setVisible(!isSwitchedOn(inputs.table->properties, key));
        button->setChecked(isSwitchedOn(inputs.properties(), key));
        any = any || !button->isHidden();
    }
    m_trials->setVisible(any && m_place == Place::Overview && outcome.after->format == Format::Delta);
}

void ClientsPanel::presentCurrent()
{
    const ClientRow* row = m_matrix->current();
    const std::vector<Client>& own = session().inputs().clients;
    m_remove->setVisible(!own.empty());
    m_remove->setEnabled(row && std::ranges::count(own, row->client) > 0);
    QString text;
    if (row) {
        const std::string& source = row->read.after.source;
        const std::string& origin = row->client.origin;
        text = asParagraph({origin.empty() ? "" : tr("It uses this table (%1).").arg(qt(origin)).toStdString(),
                            row->note(), row->upgradeHint(),
                            source.empty() ? "" : tr("See %1.").arg(qt(source)).toStdString()});
    }
    m_detail->setText(text);
    m_detail->setVisible(!text.isEmpty());
}

QString noteOnClients(const Session& session)
{
    const EditOutcome outcome = outcomeOf(session.inputs());
    const auto losers =
        std::ranges::count_if(clientRows(clientsThatCount(session.inputs()), outcome), &ClientRow::loses);
    QStringList parts;
    if (outcome.failure) {
        parts << (outcome.result == EditResult::Refused ? QObject::tr("%1 will refuse this")
                                                        : QObject::tr("%1 will break the table"))
                     .arg(shown(outcome.engine.title()));
    } else if (outcome.result && outcome.undo() != Undo::Unset) {
        parts << (outcome.undo() == Undo::Never ? QObject::tr("cannot be undone")
                                                : QObject::tr("only Spark can undo it"));
    }
    if (losers > 0) {
        parts << QObject::tr("%n client(s) (loses|lose) access", nullptr, asCount(losers));
    }
    return parts.join(" · ");
}

} // namespace tablewright
