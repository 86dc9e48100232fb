// SPDX-License-Identifier: MIT
#include "window/Sharing.h"

#include "catalog/Secrecy.h"
#include "common/Files.h"
#include "common/Uri.h"
#include "options/OptionsPane.h"
#include "problems/Verdict.h"
#include "scenario/Scenario.h"
#include "widgets/FilePicker.h"
#include "widgets/Strings.h"
#include "window/MainWindow.h"
#include "window/Workbench.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QFileInfo>
#include <QLineEdit>

#include <nlohmann/json.hpp>

namespace tablewright {
namespace {

QString reportLine(const ResolvedStore& store, Millis now)
{
    QStringList facts = {shown(redact(store.uri)), shown(describeSigner(store.connection))};
    if (const auto expiry = store.credentialExpiresAt) {
        facts << "expires " + qt(describeInstant(*expiry) + ", " + describeRelative(*expiry, now));
    }
    return "- " + storeLabel(store) + ": " + facts.join("; ");
}

/// Secrets that are in no file become placeholders, equal where the secrets are, so that the workspace can be saved.
void replaceLooseSecrets(Layer& layer, Session& session)
{
    std::vector<KeyEdit> edits;
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const Entry& entry : layer.document->entries()) {
        const Entry* onDisk = layer.saved && !layer.path.empty() ? layer.saved->find(entry.key) : nullptr;
        pairs.emplace_back(entry.key, entry.value.reveal());
        if (entry.value.isSecret() && !entry.value.empty() && !(onDisk && onDisk->value == entry.value)) {
            pairs.back().second =
                "${" + qt(session.masker().label(entry.value)).toUpper().replace(' ', '_').toStdString() + '}';
            edits.push_back(KeyEdit::set(entry.key, pairs.back().second));
        }
    }
    if (!edits.empty()) {
        layer.document =
            layer.path.empty() ? Document::fromPairs(layer.document->name(), pairs) : layer.document->edited(edits);
    }
}

/// A scenario never connects, so a remote table is described in place of being read.
Workspace replayable(Session& session)
{
    Workspace workspace = session.workspace();
    Inputs& inputs = workspace.inputs;
    for (Layer& layer : inputs.layers) {
        replaceLooseSecrets(layer, session);
    }
    if (inputs.environment) {
        replaceLooseSecrets(*inputs.environment, session);
    }
    if (workspace.address.inNamespace || !Uri::parse(workspace.address.table).isLocal()) {
        inputs.plannedBases = inputs.bases();
        Table described = *inputs.table;
        described.isNew = true;
        described.bases.clear();
        for (const auto& [key, value] : std::exchange(described.properties, {})) {
            inputs.propertyEdits.try_emplace(key, value);
        }
        inputs.table = std::make_shared<const Table>(std::move(described));
        workspace.address = {};
    }
    return workspace;
}

nlohmann::ordered_json stepsToHere(MainWindow& window)
{
    using Json = nlohmann::ordered_json;
    const OptionsPane& options = *window.workbench().options();
    Json steps = Json::array();
    if (const QString text = options.findChild<QLineEdit*>("filter")->text(); !text.isEmpty()) {
        steps.push_back({{"filter", text.toStdString()}});
    }
    if (const auto* only = options.findChild<QComboBox*>("only"); only->currentIndex() > 0) {
        steps.push_back({{"choose", {{"name", "only"}, {"item", only->currentText().toStdString()}}}});
    }
    if (const std::optional<CellRef> cell = options.currentCell()) {
        const std::string key = cell->row.isSummary() ? rowTitle(cell->row).toStdString() : cell->row.name;
        steps.push_back(
            {{"select", {{"store", cell->column.store ? cell->column.store->id.text() : "shared"}, {"key", key}}}});
    }
    steps.push_back({{"view", window.workbench().currentView().toStdString()}});
    steps.push_back({{"shot", "window"}});
    return steps;
}

} // namespace

void copyReport(Session& session, const Prober& prober)
{
    QStringList lines = {QObject::tr("Checked against %1 at %2. %3.")
                             .arg(qt(session.inputs().engine.title()), qt(describeInstant(session.now())),
                                  accessBadge(session, prober).text),
                         {}};
    for (const ResolvedStore& store : session.resolution()->stores()) {
        lines << reportLine(store, session.now());
    }
    for (const Finding& finding : session.findings()) {
        const QString place = finding.origin.file.empty() ? "" : ", " + originLabel(finding.origin);
        lines << QString()
              << (finding.waived ? QObject::tr("ignored") : qt(severityName(finding.severity))) + ": " +
                     shown(finding.title) + " (" + qt(finding.rule) + place + ')'
              << shown(finding.message);
    }
    QGuiApplication::clipboard()->setText(lines.join('\n') + '\n');
    emit session.noticed(QObject::tr("Copied a report without secrets."));
}

void copyScreenshot(MainWindow& window)
{
    Session& session = window.session();
    const bool revealed = session.masker().reveals();
    // An open editor may hold a secret that nothing has recognised yet.
    if (auto* editor = window.findChild<QWidget*>("cellEditor")) {
        editor->clearFocus();
    }
    session.setReveal(false);
    // The edit is applied, and the columns and scroll bars find their places, through posted events.
    constexpr int rounds = 6;
    for (int round = 0; round < rounds; ++round) {
        QApplication::sendPostedEvents();
    }
    QGuiApplication::clipboard()->setImage(window.grab().toImage());
    session.setReveal(revealed);
    emit session.noticed(QObject::tr("Copied a screenshot, with secrets masked."));
}

void askToSaveScenario(MainWindow& window)
{
    Session& session = window.session();
    pickFileToSave(
        &window, &session, QObject::tr("Save as scenario"), "report.scenario.json", [&](const std::string& path) {
            const QFileInfo file(qt(path));
            // The user chose only the scenario's name, so the workspace takes one that no file has.
            std::string workspace = file.completeBaseName().toStdString() + ".tablewright.json";
            for (int number = 2; file.dir().exists(qt(workspace)); ++number) {
                workspace = file.completeBaseName().toStdString() + '-' + std::to_string(number) + ".tablewright.json";
            }
            saveWorkspace(replayable(session), joinPath(file.path().toStdString(), workspace));
            const nlohmann::ordered_json scenario = {{"format", scenarioFormat},
                                                     {"open", {workspace}},
                                                     {"size", {window.width(), window.height()}},
                                                     {"theme", Theme::instance().isDark() ? "dark" : "light"},
                                                     {"now", session.now()},
                                                     {"seed", session.settings().seed},
                                                     {"steps", stepsToHere(window)}};
            writeFile(path, scenario.dump(2) + '\n');
            emit session.noticed(QObject::tr("Saved %1 and %2.").arg(file.fileName(), shown(workspace)));
        });
}

} // namespace tablewright
