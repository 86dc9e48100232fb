// SPDX-License-Identifier: MIT
#include "workspace/WorkspaceFile.h"

#include "common/Paths.h"
#include "common/Text.h"
#include "workspace/JsonFile.h"
#include "workspace/Layers.h"
#include "workspace/Paths.h"
#include "workspace/TableSnapshot.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

class WorkspaceReader {
public:
    WorkspaceReader(const std::string& path, const std::map<std::string, std::string>& substitutes, OpenPlan& plan)
        : m_file(path), m_root(m_file.root()), m_folder(folderOf(path)), m_substitutes(substitutes), m_plan(plan)
    {
    }

    void read(Table& table)
    {
        checkFormat();
        readAddress(table);
        Inputs& inputs = m_plan.workspace.inputs;
        inputs.location = m_file.text(m_root, "location").value_or("");
        if (const auto engine = m_file.text(m_root, "engine")) {
            m_plan.engine = at("engine", [&] { return Engine::parse(*engine); });
        }
        inputs.plannedBases = basesIn(m_file, m_file.list(m_root, "planned_bases"));
        for (const Node* property : membersOf(m_root, "property_edits")) {
            inputs.propertyEdits[property->key] = m_file.text(*property);
        }
        for (const Node* layer : m_file.list(m_root, "layers")) {
            if (auto read = readLayer(*layer)) {
                inputs.layers.push_back(std::move(*read));
            }
        }
        if (const Node* environment = m_file.map(m_root, "environment")) {
            inputs.environment = readLayer(*environment, true);
        }
        if (const auto bindings = fileNamed(m_root, "bindings")) {
            inputs.bindings = loadBindings(*bindings);
        }
        for (const Node* client : m_file.list(m_root, "clients")) {
            addClient(inputs.clients, at("clients", [&] { return Client::parse(m_file.text(*client).value_or("")); }));
        }
        for (const Node* property : membersOf(m_root, "require")) {
            inputs.requirements[property->key] = m_file.text(*property).value_or("");
        }
        for (const Node* waiver : m_file.list(m_root, "waivers")) {
            inputs.waivers.push_back({m_file.requiredText(*waiver, "rule"), m_file.text(*waiver, "key").value_or(""),
                                      m_file.text(*waiver, "reason").value_or("")});
        }
        std::ranges::move(m_file.unknownFields(), std::back_inserter(m_plan.workspace.notices));
    }

private:
    /// Gives an Error from `work` the place of a top-level field.
    template <typename Work>
    std::invoke_result_t<Work> at(std::string_view field, Work work) const
    {
        try {
            return work();
        } catch (const Error& error) {
            throw Error(m_file.originOf(*m_root.member(field)), error.what());
        }
    }

    std::vector<const Node*> membersOf(const Node& object, std::string_view name) const
    {
        const Node* map = m_file.map(object, name);
        return map != nullptr ? map->children : std::vector<const Node*>();
    }

    void checkFormat() const
    {
        const auto format = m_file.number(m_root, "format", UINT32_MAX).value_or(0);
        if (format == 0) {
            throw Error(m_file.originOf(m_root), "this is not a workspace: it lacks \"format\": 1");
        }
        if (format > workspaceFormat) {
            throw Error(m_file.originOf(*m_root.member("format")),
                        fmt::format("this workspace has format {}, and this release reads format {}; it needs a "
                                    "newer tablewright",
                                    format, workspaceFormat));
        }
    }

    /// A workspace may come from a stranger, so it cannot name a pipe or a device, which could be read for ever.
    std::optional<std::string> fileNamed(const Node& object, std::string_view field) const
    {
        const auto name = m_file.text(object, field);
        if (!name) {
            return std::nullopt;
        }
        std::string path = pathFrom(m_folder, *name == "-" ? "./-" : *name);
        if (const auto substitute = m_substitutes.find(path); substitute != m_substitutes.end()) {
            return substitute->second.empty() ? std::nullopt : std::optional(substitute->second);
        }
        if (!pathExists(path)) {
            throw MissingFile(m_file.originOf(*object.member(field)), path);
        }
        if (!isRegularFile(path)) {
            throw Error(m_file.originOf(*object.member(field)), path + " is not a regular file");
        }
        return path;
    }

    void readAddress(Table& table)
    {
        TableAddress& address = m_plan.workspace.address;
        const Node* snapshot = m_file.map(m_root, "snapshot");
        const Node* described = snapshot != nullptr ? snapshot : m_file.map(m_root, "new");
        const Node* inNamespace = m_file.map(m_root, "namespace");
        const auto path = m_file.text(m_root, "table");
        if ((path ? 1 : 0) + (described != nullptr ? 1 : 0) + (inNamespace != nullptr ? 1 : 0) != 1) {
            throw Error(m_file.originOf(m_root),
                        R"(a workspace has exactly one of "table", "new", "snapshot" and "namespace")");
        }
        if (m_file.boolean(m_root, "all", false)) {
            AllTables& all = m_plan.workspace.all.emplace();
            all.inWorkspaces = m_file.boolean(m_root, "workspaces", false);
            for (const Node* jobs : m_file.list(m_root, "jobs")) {
                all.jobs.push_back(pathFrom(m_folder, m_file.text(*jobs).value_or("")));
            }
        }
        if (path) {
            address.table = pathFrom(m_folder, m_file.requiredText(m_root, "table"));
        } else if (inNamespace != nullptr) {
            address.inNamespace = {m_file.requiredText(*inNamespace, "url"),
                                   m_plan.workspace.all ? m_file.text(*inNamespace, "table_id").value_or("")
                                                        : m_file.requiredText(*inNamespace, "table_id"),
                                   fileNamed(*inNamespace, "header_file").value_or("")};
        } else {
            readFormatAndColumns(*described, table);
            table.isNew = snapshot == nullptr;
        }
        if (snapshot != nullptr) {
            readSnapshot(m_file, *snapshot, table, m_plan.workspace.inputs);
        }
        address.revision = {m_file.number(m_root, "version", UINT64_MAX), m_file.text(m_root, "tag"),
                            m_file.text(m_root, "branch")};
    }

    void readFormatAndColumns(const Node& described, Table& table) const
    {
        table.format = formatNamed(m_file.requiredText(described, "format"), m_file.originOf(described));
        for (const Node* column : m_file.list(described, "columns")) {
            table.columns.push_back({m_file.requiredText(*column, "name"), m_file.requiredText(*column, "type"),
                                     m_file.text(*column, "physical_name").value_or("")});
        }
        for (const Node* name : m_file.list(described, "partition_columns")) {
            table.partitionColumns.push_back(m_file.text(*name).value_or(""));
        }
    }

    std::vector<KeyEdit> editsIn(const Node& object, std::string_view name) const
    {
        std::vector<KeyEdit> edits;
        for (const Node* member : membersOf(object, name)) {
            const auto value = m_file.text(*member);
            edits.push_back(value ? KeyEdit::set(member->key, *value) : KeyEdit::unset(member->key));
        }
        return edits;
    }

    /// Nothing for a file that is to be left out.
    std::optional<Layer> readLayer(const Node& object, bool asEnvironment = false) const
    {
        Layer layer;
        if (const auto path = fileNamed(object, "file")) {
            layer = loadLayerFor(*path, {m_file.text(object, "select"), asEnvironment});
        } else if (m_file.text(object, "file")) {
            return std::nullopt;
        } else if (m_file.map(object, "options") != nullptr) {
            const DocumentPtr empty = Document::fromPairs(m_file.text(object, "name").value_or("workspace"), {});
            layer.saved = layer.document = empty->edited(editsIn(object, "options"));
        } else {
            throw Error(m_file.originOf(object), R"(a layer needs "file" or "options")");
        }
        if (const std::vector<KeyEdit> edits = editsIn(object, "edits"); !edits.empty()) {
            layer.document = layer.document->edited(edits);
        }
        if (const auto base = m_file.number(object, "base", UINT32_MAX)) {
            layer.base = static_cast<BaseId>(*base);
        }
        layer.vended = m_file.boolean(object, "vended", false);
        layer.enabled = m_file.boolean(object, "enabled", true);
        return layer;
    }

    JsonFile m_file;
    const Node& m_root;
    std::string m_folder;
    const std::map<std::string, std::string>& m_substitutes;
    OpenPlan& m_plan;
};

} // namespace

bool isWorkspacePath(std::string_view path)
{
    return (path.ends_with(".tablewright.json") || path.ends_with("/tablewright.json") || path == "tablewright.json") &&
           !contains(path, "://");
}

Format formatNamed(std::string_view name, const Origin& origin)
{
    for (const Format format : {Format::Lance, Format::Delta}) {
        if (equalsIgnoringCase(name, formatName(format))) {
            return format;
        }
    }
    throw Error(origin, fmt::format("a table is lance or delta, not \"{}\"", name));
}

void readWorkspaceFile(const std::string& path, OpenPlan& plan, Table& table,
                       const std::map<std::string, std::string>& substitutes)
{
    WorkspaceReader(path, substitutes, plan).read(table);
}

std::vector<Base> basesIn(const JsonFile& file, const std::vector<const Node*>& items)
{
    std::vector<Base> bases;
    for (const Node* item : items) {
        const auto id = file.number(*item, "id", UINT32_MAX);
        if (!id) {
            throw Error(file.originOf(*item), "a base needs an \"id\"");
        }
        bases.push_back({static_cast<BaseId>(*id), file.text(*item, "name"), file.requiredText(*item, "path"),
                         file.boolean(*item, "dataset_root", false), true});
    }
    return bases;
}

std::vector<Base> readBasesFile(const std::string& path)
{
    const JsonFile file(path);
    const Node& root = file.root();
    if (root.kind != Node::Kind::List && root.member("bases") == nullptr) {
        throw Error(file.originOf(root), R"(bases have the form [{"id": 1, "path": "s3://bucket/path"}])");
    }
    return basesIn(file, root.isMap() ? file.list(root, "bases") : root.children);
}

} // namespace tablewright
