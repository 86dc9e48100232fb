// SPDX-License-Identifier: MIT
#include "scenario/Recording.h"

#include "common/Uri.h"
#include "common/Writing.h"
#include "options/OptionsPane.h"
#include "properties/PropertiesPane.h"
#include "scenario/Scenario.h"
#include "theme/Theme.h"
#include "widgets/FilePicker.h"
#include "widgets/Strings.h"
#include "window/MainWindow.h"
#include "window/Workbench.h"

#include <QComboBox>
#include <QDir>
#include <QFileInfo>
#include <QLineEdit>

namespace tablewright {
namespace {

void replaceLooseSecrets(Layer& layer, Session& session)
{
    std::vector<KeyEdit> edits;
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const Entry& entry : layer.document->entries()) {
        const Entry* onDisk = layer.saved && !layer.path.empty() ? layer.saved->find(entry.key) : nullptr;
        pairs.emplace_back(entry.key, entry.value.reveal());
        if (entry.value.isSecret() && !entry.value.empty() && !(onDisk && onDisk->value == entry.value)) {
            pairs.back().second = placeholderFor(entry.value, session);
            edits.push_back(KeyEdit::set(entry.key, pairs.back().second));
        }
    }
    if (!edits.empty()) {
        layer.document =
            layer.path.empty() ? Document::fromPairs(layer.document->name(), pairs) : layer.document->edited(edits);
    }
}

Workspace replayable(Session& session)
{
    Workspace workspace = session.workspace();
    for (Layer& layer : workspace.inputs.layers) {
        replaceLooseSecrets(layer, session);
    }
    if (workspace.inputs.environment) {
        replaceLooseSecrets(*workspace.inputs.environment, session);
    }
    if (isRemote(workspace.address)) {
        workspace.address = {};
        workspace.all.reset();
    }
    return workspace;
}

nlohmann::ordered_json stepsToHere(MainWindow& window)
{
    nlohmann::ordered_json steps = nlohmann::ordered_json::array();
    const OptionsPane& options = *window.workbench().options();
    if (const QString text = options.findChild<QLineEdit*>("filter")->text(); !text.isEmpty()) {
        steps.push_back({{"filter", text.toStdString()}});
    }
    if (const auto* only = options.findChild<QComboBox*>("only"); only->currentIndex() > 0) {
        steps.push_back({{"choose", {{"name", "only"}, {"item", only->currentText().toStdString()}}}});
    }
    if (nlohmann::ordered_json step = stepToCurrentCell(window); !step.is_null()) {
        steps.push_back(std::move(step));
    }
    const std::string view = window.workbench().currentView().toStdString();
    if (const std::string& key = window.findChild<PropertiesPane*>()->selectedProperty();
        view == "properties" && !key.empty()) {
        steps.push_back({{"select", {{"property", key}}}});
    }
    steps.push_back({{"view", view}});
    return steps;
}

} // namespace

Recording Recording::startingAt(MainWindow& window)
{
    Session& session = window.session();
    return {replayable(session),
            {{"format", scenarioFormat},
             {"open", nullptr},
             {"size", {window.width(), window.height()}},
             {"theme", Theme::instance().isDark() ? "dark" : "light"},
             {"now", session.now()},
             {"seed", session.settings().seed},
             {"steps", stepsToHere(window)}}};
}

std::string Recording::save(const std::string& path) const
{
    const QFileInfo file(qt(path));
    // The user chose only the scenario's name, so the workspace takes one that no file has.
    const std::string stem = file.completeBaseName().toStdString();
    std::string name = stem + ".tablewright.json";
    for (int number = 2; file.dir().exists(qt(name)); ++number) {
        name = stem + '-' + std::to_string(number) + ".tablewright.json";
    }
    nlohmann::ordered_json whole = scenario;
    whole["open"] = nlohmann::ordered_json::array({name});
    whole["steps"].push_back({{"shot", "window"}});
    saveWorkspace(workspace, joinPath(file.path().toStdString(), name));
    writeFiles({{path, whole.dump(2) + '\n'}}, inputFilesOf(workspace));
    return name;
}

std::string placeholderFor(const Value& secret, Session& session)
{
    return "${" + qt(session.masker().label(secret)).toUpper().replace(' ', '_').toStdString() + '}';
}

nlohmann::ordered_json stepToCurrentCell(MainWindow& window)
{
    const std::optional<CellRef> cell = window.workbench().options()->currentCell();
    if (!cell) {
        return nullptr;
    }
    const std::string key = cell->row.isSummary() ? rowTitle(cell->row).toStdString() : cell->row.name;
    return {{"select", {{"store", cell->column.store ? cell->column.store->id.text() : "shared"}, {"key", key}}}};
}

void askToSaveScenario(MainWindow& window, Recording recording)
{
    Session& session = window.session();
    pickFileToSave(&window, &session, QObject::tr("Save as scenario"), "report.scenario.json",
                   [&session, recording = std::move(recording)](const std::string& path) {
                       const std::string workspace = recording.save(path);
                       emit session.noticed(
                           QObject::tr("Saved %1 and %2.").arg(shown(fileName(path)), shown(workspace)));
                   });
}

} // namespace tablewright
