// SPDX-License-Identifier: MIT
#include "workspace/TableSnapshot.h"

#include "catalog/Secrecy.h"
#include "workspace/WorkspaceFile.h"

#include <nlohmann/json.hpp>

namespace tablewright {
namespace {

std::vector<std::string> textsIn(const JsonFile& file, const Node& object, std::string_view name)
{
    std::vector<std::string> texts;
    for (const Node* item : file.list(object, name)) {
        texts.push_back(file.text(*item).value_or(""));
    }
    return texts;
}

} // namespace

void addSnapshot(const Inputs& inputs, nlohmann::ordered_json& described)
{
    const Table& table = *inputs.table;
    described["version"] = table.version;
    for (const auto& [key, value] : table.properties) {
        described["properties"][key] = classifyProperty(key, value).isSecret() ? "${SECRET}" : value;
    }
    described["warnings"] = table.warnings;
    for (const Client& writer : inputs.writers) {
        described["writers"].push_back({{"client", writer.text()}, {"origin", writer.origin}});
    }
    if (table.format == Format::Delta) {
        described["min_reader_version"] = table.protocol.minReaderVersion;
        described["min_writer_version"] = table.protocol.minWriterVersion;
        described["reader_features"] = table.protocol.readerFeatures;
        described["writer_features"] = table.protocol.writerFeatures;
        described["feature_lists_mismatch"] = table.protocol.listsMismatch;
        described["column_features"] = table.columnFeatures;
        return;
    }
    described["reader_feature_flags"] = table.lanceProtocol.readerFlags;
    described["writer_feature_flags"] = table.lanceProtocol.writerFlags;
    described["file_version"] = table.lanceProtocol.fileVersion;
    described["v2_manifest_names"] = table.invertedManifestNames;
    if (table.branch) {
        described["branch"] = *table.branch;
    }
    for (const Base& base : table.bases) {
        nlohmann::ordered_json entry = {
            {"id", base.id}, {"path", redact(base.path)}, {"dataset_root", base.datasetRoot}};
        if (base.name) {
            entry["name"] = *base.name;
        }
        described["bases"].push_back(std::move(entry));
    }
}

void readSnapshot(const JsonFile& file, const Node& described, Table& table, Inputs& inputs)
{
    table.version = file.number(described, "version", UINT64_MAX).value_or(0);
    const Node* properties = file.map(described, "properties");
    for (const Node* property : properties != nullptr ? properties->children : std::vector<const Node*>()) {
        table.properties[property->key] = file.text(*property).value_or("");
    }
    table.warnings = textsIn(file, described, "warnings");
    for (const Node* writer : file.list(described, "writers")) {
        inputs.writers.push_back(Client::parse(file.requiredText(*writer, "client")));
        inputs.writers.back().origin = file.text(*writer, "origin").value_or("");
    }
    table.protocol = {static_cast<int>(file.number(described, "min_reader_version", INT32_MAX).value_or(1)),
                      static_cast<int>(file.number(described, "min_writer_version", INT32_MAX).value_or(2)),
                      textsIn(file, described, "reader_features"), textsIn(file, described, "writer_features"),
                      file.boolean(described, "feature_lists_mismatch", false)};
    const std::vector<std::string> columnFeatures = textsIn(file, described, "column_features");
    table.columnFeatures.insert(columnFeatures.begin(), columnFeatures.end());
    table.lanceProtocol = {file.number(described, "reader_feature_flags", UINT64_MAX).value_or(0),
                           file.number(described, "writer_feature_flags", UINT64_MAX).value_or(0),
                           file.text(described, "file_version").value_or("")};
    table.invertedManifestNames = file.boolean(described, "v2_manifest_names", true);
    table.branch = file.text(described, "branch");
    table.bases = basesIn(file, file.list(described, "bases"));
    for (Base& base : table.bases) {
        base.planned = false;
    }
}

} // namespace tablewright
