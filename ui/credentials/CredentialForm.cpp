// SPDX-License-Identifier: MIT
#include "credentials/CredentialForm.h"

#include "common/Text.h"
#include "export/Diff.h"
#include "jobs/Documents.h"
#include "session/Jobs.h"
#include "session/Pending.h"
#include "session/Prober.h"
#include "widgets/Banner.h"
#include "widgets/Controls.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>
#include <QTreeWidget>

#include <algorithm>

namespace tablewright {
namespace {

constexpr int mostCredentialFields = 6;
constexpr const char* sessionTokenRole = "aws_session_token";
constexpr const char* credentialTestJob = "credential test";

enum UserColumn { UserName, UserHost, UserPlace, UserAccess };

QString credentialFieldTitle(const KeySpec& spec)
{
    static const std::map<std::string, QString> titles = {{"aws_access_key_id", QObject::tr("Access key id")},
                                                          {"aws_secret_access_key", QObject::tr("Secret access key")},
                                                          {sessionTokenRole, QObject::tr("Session token")},
                                                          {"azure_storage_account_name", QObject::tr("Account")},
                                                          {"azure_storage_account_key", QObject::tr("Account key")},
                                                          {"azure_storage_sas_key", QObject::tr("SAS token")},
                                                          {"google_service_account", QObject::tr("Key file")},
                                                          {"google_service_account_key", QObject::tr("Key, as JSON")}};
    return titles.contains(spec.role) ? titles.at(spec.role) : qt(spec.name);
}

QString whatToPaste(Provider provider)
{
    return provider == Provider::S3 ? QObject::tr("The reply of aws iam create-access-key, a profile or export lines")
           : provider == Provider::Azure ? QObject::tr("A connection string, options or export lines")
                                         : QObject::tr("Options or export lines");
}

/// A store that would be sent a secret which was meant for another host is left out, as in any test of all stores.
std::vector<ProbeResult> probeEach(const Resolution& resolution, const TableSource* source, std::vector<StoreId> stores,
                                   Millis now, Progress& progress)
{
    std::vector<ProbeResult> results;
    for (const ProbeResult& unsent : rehearseProbe(resolution, {.now = now}).unsent) {
        if (std::erase(stores, unsent.store) > 0) {
            results.push_back(unsent);
        }
    }
    for (const StoreId store : stores) {
        results.push_back(probe(resolution, source, {.store = store, .now = now}, progress).front());
    }
    return results;
}

} // namespace

CredentialForm::CredentialForm(QWidget* parent, Session* session, Jobs* jobs, Prober* prober, StoreId store)
    : Form(parent, "credentialForm", tr("Replace a credential"),
           tr("A field that you leave empty keeps its value. Nothing is sent until you test, and nothing is written "
              "until you save.")),
      m_session(session), m_jobs(jobs), m_resolution(session->resolution()),
      m_store(addField("store", tr("Store"), new QComboBox)), m_pasted(addText("pasted", tr("Paste"), {})),
      m_dropToken(new QCheckBox(tr("Remove the old session token, which does not fit a new key"))),
      m_users(named(new QTreeWidget, "users", tr("The stores that use it"))),
      m_outcome(named(new Banner, "outcome", {}))
{
    m_store->addItem(storeLabel(m_resolution->stores().front()));
    addBaseItems(m_store, *m_resolution);
    chooseBase(m_store, store.base);
    m_pasted->setEchoMode(QLineEdit::Password);
    m_pasted->setMaxLength(std::numeric_limits<int>::max());
    for (int number = 1; number <= mostCredentialFields; ++number) {
        QLineEdit* field = m_values.emplace_back("", addText("", " ", {})).second;
        field->setMaxLength(std::numeric_limits<int>::max());
        connect(field, &QLineEdit::textChanged, this, &CredentialForm::showOutcome);
    }
    addField("dropToken", {}, m_dropToken)->setChecked(true);
    styleAsTable(m_users);
    m_users->setFrameShape(QFrame::StyledPanel);
    m_users->setHeaderLabels({tr("Replace it for"), tr("Requests go to"), tr("Written in"), tr("Access")});
    addBody(m_users, 1);
    addBody(m_outcome);

    connect(addButton("testCredential", tr("&Test access")), &QPushButton::clicked, this, &CredentialForm::test);
    onAccept(tr("Replace"), [this, prober] {
        m_session->replaceInputs(tr("Replace a credential"), inputsAfter());
        prober->record(m_tested, m_results);
        emit m_session->noticed(tr("Replaced the credential of %1.").arg(storeList(*m_resolution, rotation().stores)));
    });
    connect(m_store, &QComboBox::currentIndexChanged, this, &CredentialForm::showStore);
    connect(m_pasted, &QLineEdit::textChanged, this, &CredentialForm::takePasted);
    connect(m_dropToken, &QCheckBox::toggled, this, &CredentialForm::showOutcome);
    connect(m_users, &QTreeWidget::itemChanged, this, &CredentialForm::showOutcome);
    connect(this, &QDialog::finished, jobs, [jobs] { jobs->cancel(credentialTestJob); });
    showStore();
    setFirstField(m_pasted);
}

const ResolvedStore& CredentialForm::store() const
{
    return *m_resolution->store({chosenBase(m_store)});
}

void CredentialForm::showStore()
{
    m_pasted->setPlaceholderText(whatToPaste(store().provider));
    std::vector<std::string> names = credentialSettings(*m_resolution, store());
    names.resize(m_values.size());
    for (std::size_t index = 0; index < names.size(); ++index) {
        auto& [name, field] = m_values[index];
        const KeySpec* spec = findKey(m_resolution->reader(), store().provider, names[index]);
        const QSignalBlocker quiet(field);
        name = spec ? names[index] : "";
        field->clear();
        field->setObjectName({});
        if (spec) {
            const Setting* now = store().setting(name);
            field->setObjectName(qt(spec->role));
            field->setEchoMode(spec->secret && !m_session->masker().reveals() ? QLineEdit::Password
                                                                              : QLineEdit::Normal);
            field->setPlaceholderText(now ? tr("Now %1").arg(m_session->show(now->closest().value)) : tr("Not set"));
            setFieldLabel(field, credentialFieldTitle(*spec));
        }
        setFieldVisible(field, spec != nullptr);
    }
    listUsers();
    showOutcome();
}

void CredentialForm::listUsers()
{
    const QSignalBlocker quiet(m_users);
    m_users->clear();
    for (const StoreId id : storesSharingCredential(*m_resolution, store())) {
        const ResolvedStore& user = *m_resolution->store(id);
        const Assignment* secret = secretOf(user);
        auto* item = new QTreeWidgetItem(m_users, {storeLabel(user), shown(user.connection.host),
                                                   secret ? originLabel(secret->origin()) : QString()});
        item->setData(UserName, Qt::UserRole, qt(id.text()));
        item->setCheckState(UserName, Qt::Checked);
    }
    for (const auto& [column, width] : {std::pair(UserName, 180), {UserHost, 240}, {UserPlace, 170}}) {
        m_users->setColumnWidth(column, width);
    }
    m_users->setFixedHeight((std::clamp(m_users->topLevelItemCount(), 2, 5) + 1) * rowHeight + 6);
}

void CredentialForm::takePasted()
{
    bool found = false;
    try {
        const DocumentPtr pasted = parseDocument("pasted", m_pasted->text().toStdString());
        for (const Entry& entry : pasted->entries()) {
            // Whichever library's names the text uses, Lance's cover them.
            const KeySpec* spec = findKey(Engine(), store().provider, splitScope(entry.key).name);
            if (auto* field = spec && !entry.value.empty() ? findChild<QLineEdit*>(qt(spec->role)) : nullptr;
                field && field->isVisible()) {
                field->setText(qt(entry.value.reveal()));
                found = true;
            }
        }
    } catch (const Error&) {
        // Its message could quote the text, and the one below says enough.
    }
    if (found) {
        m_pasted->clear();
    }
    showError(m_pasted->text().isEmpty() ? QString()
                                         : tr("This text holds no credential for %1. Use the fields below.")
                                               .arg(qt(providerTitle(store().provider))));
}

Rotation CredentialForm::rotation() const
{
    Rotation rotation;
    for (int row = 0; row < m_users->topLevelItemCount(); ++row) {
        if (const QTreeWidgetItem* item = m_users->topLevelItem(row); item->checkState(UserName) == Qt::Checked) {
            rotation.stores.push_back(*StoreId::parse(item->data(UserName, Qt::UserRole).toString().toStdString()));
        }
    }
    for (const auto& [name, field] : m_values) {
        if (!name.empty() && !field->text().trimmed().isEmpty()) {
            rotation.values[name] = m_session->typed(field->text().trimmed());
        } else if (!name.empty() && field->objectName() == sessionTokenRole && m_dropToken->isChecked()) {
            rotation.removed.push_back(name);
        }
    }
    return rotation;
}

Inputs CredentialForm::inputsAfter() const
{
    const Rotation wanted = rotation();
    if (store().bound) {
        refuse(tr("This base takes its options from base_store_params. Edit that file instead."));
    }
    if (wanted.values.empty() || wanted.stores.empty()) {
        refuse(wanted.values.empty() ? tr("Paste or type the new credential.") : tr("Choose at least one store."));
    }
    Change change = changeOf(*m_resolution, wanted);
    change.into = secretOf(store()) && secretOf(store())->value.isSecret() ? secretOf(store())->file : "";
    return m_session->inputsAfter(change);
}

void CredentialForm::showOutcome()
{
    const auto* token = findChild<QLineEdit*>(sessionTokenRole);
    setFieldVisible(m_dropToken, token && token->text().isEmpty() && store().setting(sessionTokenRole));
    m_jobs->cancel(credentialTestJob);
    m_results.clear();
    showResults();
    try {
        const Inputs after = inputsAfter();
        const std::vector<std::string> files = filesThatDiffer(m_session->inputs(), after);
        const std::vector<Finding> appeared = compare(*m_resolution, Resolution(after), m_session->now()).appeared;
        if (!appeared.empty() && appeared.front().severity != Severity::Note) {
            m_outcome->say(appeared.front().severity,
                           shown(appeared.front().title) + ". " + shown(appeared.front().message));
        } else {
            m_outcome->say(Icon::Tick, Tone::Plain,
                           tr("This changes %1, and makes no new problem.")
                               .arg(files.empty() ? tr("nothing") : shown(listInWords(files))));
        }
    } catch (const Error& error) {
        m_outcome->say(Severity::Note, shown(error.what()));
    }
    fitHeight();
}

void CredentialForm::test()
{
    try {
        m_tested = std::make_shared<const Resolution>(inputsAfter());
    } catch (const Error& error) {
        return showError(shown(error.what()));
    }
    if (!m_session->permits(tr("connects"))) {
        return;
    }
    m_outcome->say(Icon::Clock, Tone::Note, tr("Testing the new credential…"));
    m_jobs->run(
        credentialTestJob, tr("Testing access"),
        [tested = m_tested, source = m_session->workspace().source, stores = rotation().stores, now = m_session->now()](
            Progress& progress) { return probeEach(*tested, source.get(), stores, now, progress); },
        [this, alive = QPointer(this)](const std::vector<ProbeResult>& results) {
            if (!alive) {
                return;
            }
            m_results = results;
            showResults();
            const auto failed = std::ranges::find_if(
                results, [](const ProbeResult& result) { return result.status != ProbeStatus::Ok; });
            if (failed == results.end()) {
                m_outcome->say(Icon::Good, Tone::Good,
                               tr("The new credential works for %1.").arg(storeList(*m_resolution, rotation().stores)));
            } else {
                m_outcome->say(Severity::Error, storeLabel(*m_resolution->store(failed->store)) + ": " +
                                                    withoutFlags(shown(failed->detail)));
            }
            fitHeight();
        });
}

void CredentialForm::showResults()
{
    const QSignalBlocker quiet(m_users);
    for (int row = 0; row < m_users->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_users->topLevelItem(row);
        const auto result =
            std::ranges::find(m_results, StoreId::parse(item->data(UserName, Qt::UserRole).toString().toStdString()),
                              &ProbeResult::store);
        const Badge badge = result == m_results.end() ? Badge{Icon::Unknown, Tone::Muted, tr("not tested")}
                                                      : probeBadge(*result, false);
        item->setText(UserAccess, badge.text);
        item->setIcon(UserAccess, makeIcon(badge.icon, badge.tone));
    }
}

} // namespace tablewright
