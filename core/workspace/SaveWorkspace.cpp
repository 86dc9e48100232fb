// SPDX-License-Identifier: MIT
#include "workspace/WorkspaceFile.h"

#include "catalog/Secrecy.h"
#include "common/Paths.h"
#include "common/Writing.h"
#include "resolve/EngineChoice.h"
#include "workspace/Layers.h"
#include "workspace/Open.h"
#include "workspace/Paths.h"
#include "workspace/TableSnapshot.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright {
namespace {

class WorkspaceWriter {
public:
    using Json = nlohmann::ordered_json;

    WorkspaceWriter(const Workspace& workspace, const std::string& path)
        : m_workspace(workspace), m_address(workspace.all ? workspace.all->root : workspace.address),
          m_inputs(workspace.all ? sharedInputsOf(*workspace.all, workspace.inputs) : workspace.inputs), m_path(path),
          m_folder(folderOf(path))
    {
    }

    std::string text() const
    {
        Json file = {{"format", workspaceFormat}};
        writeAddress(file);
        if (m_workspace.all) {
            writeAllTables(file);
        }
        if (m_inputs.engine != assumeEngine(m_inputs.table->format, m_inputs.layers).engine) {
            file["engine"] = m_inputs.engine.text();
        }
        for (const Base& base : m_inputs.plannedBases) {
            file["planned_bases"].push_back({{"id", base.id},
                                             {"name", base.name ? Json(*base.name) : Json()},
                                             {"path", withoutSecret(base.path, "a planned base's path")},
                                             {"dataset_root", base.datasetRoot}});
        }
        for (const auto& [key, value] : m_inputs.propertyEdits) {
            if (value && classifyProperty(key, *value).isSecret()) {
                refuseSecretIn("the property " + key);
            }
            file["property_edits"][key] = value ? Json(*value) : Json();
        }
        file["layers"] = Json::array();
        for (const Layer& layer : m_inputs.layers) {
            // A namespace is asked again when the workspace is opened.
            if (!(m_workspace.address.inNamespace && layer.vended && layer.path.empty())) {
                file["layers"].push_back(describe(layer));
            }
        }
        if (m_inputs.environment && !isProcessEnvironment(*m_inputs.environment)) {
            file["environment"] = describe(*m_inputs.environment);
        }
        if (m_inputs.bindings) {
            file["bindings"] = relative(m_inputs.bindings->path);
        }
        for (const Client& client : m_inputs.clients) {
            file["clients"].push_back(client.text());
        }
        for (const auto& [key, value] : m_inputs.requirements) {
            if (classifyProperty(key, value).isSecret()) {
                refuseSecretIn("the required property " + key);
            }
            file["require"][key] = value;
        }
        for (const Waiver& waiver : m_inputs.waivers) {
            file["waivers"].push_back({{"rule", waiver.rule},
                                       {"key", waiver.key.empty() ? Json() : Json(waiver.key)},
                                       {"reason", withoutSecret(waiver.reason, "the reason for ignoring a problem")}});
        }
        return file.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
    }

private:
    std::string relative(const std::string& path) const
    {
        if (path == "-") {
            throw Error({m_path}, "a workspace cannot name standard input; put that input in a file");
        }
        return pathRelativeTo(m_folder, path);
    }

    [[noreturn]] void refuseSecretIn(const std::string& what) const
    {
        throw Error({m_path}, what + " holds a secret, which a workspace never stores");
    }

    std::string withoutSecret(const std::string& text, const std::string& what) const
    {
        if (redact(text) != text) {
            refuseSecretIn(what);
        }
        return text;
    }

    std::string withoutSecret(const Layer& layer, const Entry& entry) const
    {
        if (entry.value.isSecret()) {
            throw Error({m_path}, fmt::format("{} from {} is a secret, which a workspace never stores; save it in an "
                                              "option file, or leave it out",
                                              entry.key, layer.document->name()));
        }
        return entry.value.reveal();
    }

    void writeAddress(Json& file) const
    {
        const TableAddress& address = m_address;
        if (address.inNamespace) {
            file["namespace"] = {{"url", withoutSecret(address.inNamespace->url, "the namespace's URL")},
                                 {"table_id", address.inNamespace->tableId}};
            if (!address.inNamespace->headerFile.empty()) {
                file["namespace"]["header_file"] = relative(address.inNamespace->headerFile);
            }
        } else if (m_inputs.table->isNew) {
            file["new"] = formatAndColumnsOf(*m_inputs.table);
        } else if (address.table.empty()) {
            addSnapshot(m_inputs, file["snapshot"] = formatAndColumnsOf(*m_inputs.table));
        } else {
            file["table"] = withoutSecret(relative(address.table), "the table's address");
        }
        if (address.revision.version) {
            file["version"] = *address.revision.version;
        }
        if (address.revision.tag) {
            file["tag"] = *address.revision.tag;
        }
        if (address.revision.branch) {
            file["branch"] = *address.revision.branch;
        }
        if (!m_inputs.location.empty() && (m_workspace.all || (address.table.empty() && !address.inNamespace) ||
                                           m_inputs.location != m_inputs.table->location)) {
            file["location"] = withoutSecret(m_inputs.location, "the table's location");
        }
    }

    void writeAllTables(Json& file) const
    {
        const Inputs& own = m_workspace.inputs;
        if (!own.plannedBases.empty() || !std::ranges::includes(m_inputs.propertyEdits, own.propertyEdits)) {
            throw Error({m_path}, "a workspace of many tables cannot keep the pending changes of one; run or discard "
                                  "them first");
        }
        file["all"] = true;
        if (m_workspace.all->inWorkspaces) {
            file["workspaces"] = true;
        }
        if (m_address.inNamespace) {
            file["namespace"].erase("table_id");
        }
        for (const std::string& jobs : m_workspace.all->jobs) {
            file["jobs"].push_back(relative(jobs));
        }
    }

    static Json formatAndColumnsOf(const Table& table)
    {
        Json described = {{"format", formatName(table.format)}};
        for (const Column& column : table.columns) {
            described["columns"].push_back({{"name", column.name}, {"type", column.type}});
            if (!column.physicalName.empty()) {
                described["columns"].back()["physical_name"] = column.physicalName;
            }
        }
        if (!table.partitionColumns.empty()) {
            described["partition_columns"] = table.partitionColumns;
        }
        return described;
    }

    /// The entries that `saved`, which may be null, lacks or has otherwise, and a null for each that only it has.
    Json differences(const Layer& layer, const Document* saved) const
    {
        Json::object_t members;
        for (const KeyEdit& edit :
             editsBetween(saved != nullptr ? *saved : *Document::fromPairs("", {}), *layer.document)) {
            const Entry* entry = layer.document->find(edit.key);
            members.emplace_back(edit.key, entry != nullptr ? Json(withoutSecret(layer, *entry)) : Json());
        }
        return members;
    }

    Json describe(const Layer& layer) const
    {
        Json described;
        if (layer.path.empty()) {
            described = {{"name", layer.document->name()}, {"options", differences(layer, nullptr)}};
        } else {
            described["file"] = relative(layer.path);
            if (layer.document->selection()) {
                described["select"] = *layer.document->selection();
            }
            if (Json edits = differences(layer, layer.saved.get()); !edits.empty()) {
                described["edits"] = std::move(edits);
            }
        }
        if (layer.base) {
            described["base"] = *layer.base;
        }
        if (layer.vended) {
            described["vended"] = true;
        }
        if (!layer.enabled) {
            described["enabled"] = false;
        }
        return described;
    }

    const Workspace& m_workspace;
    const TableAddress& m_address;
    Inputs m_inputs;
    const std::string& m_path;
    std::string m_folder;
};

} // namespace

void saveWorkspace(const Workspace& workspace, const std::string& path)
{
    if (!isWorkspacePath(path)) {
        throw Error({path}, "a workspace's name must end in .tablewright.json, by which it is recognised");
    }
    std::vector<std::string> inputFiles = inputFilesOf(workspace);
    std::erase(inputFiles, workspace.path);
    writeFiles({{path, WorkspaceWriter(workspace, path).text()}}, inputFiles);
}

} // namespace tablewright
