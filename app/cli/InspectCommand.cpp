// SPDX-License-Identifier: MIT
#include "Command.h"
#include "Describe.h"
#include "ManyTables.h"
#include "Waiting.h"
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "engines/Access.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {
namespace {

/// What has to be asked while a table is open.
struct TableReading {
    std::optional<FileCensus> census;
    std::vector<std::string> warnings;

    TableReading(const TableSource* source, const Engine& engine, bool files, Progress& progress)
    {
        if (files) {
            census = source != nullptr ? source->countFiles(progress) : FileCensus{};
        }
        if (source != nullptr) {
            warnings = source->warnings();
            warnOfRefusedFlags(*source->table(), engine.reader(source->table()->format));
        }
    }

    void warnOfRefusedFlags(const Table& table, const Engine& reader)
    {
        const Permission reading =
            table.lanceProtocol.readerFlags == 0 ? Permission{} : permissionOf(reader, table, Right::Read);
        if (reading.ability == Ability::No) {
            warnings.push_back(fmt::format("{} refuses to open this dataset, because of {}.", reader.title(),
                                           listInWords(reading.blockedBy)));
        }
    }
};

/// A table as the inputs leave it: with planned bases and pending edits, and with its secrets masked.
class Inspection {
public:
    Inspection(Invocation& invocation, const Inputs& inputs, const TableReading& reading)
        : m_invocation(invocation), m_inputs(inputs), m_table(*inputs.table), m_census(reading.census),
          m_warnings(reading.warnings)
    {
    }

    Json json() const
    {
        Json document{{"format", formatName(m_table.format)},
                      {"location", shownUri(m_inputs.location)},
                      {"version", m_table.version}};
        // An object that grows copies its members, long lists too.
        document.get_ref<Json::object_t&>().reserve(16);
        Json columns = Json::array();
        Json types = Json::array();
        for (const Column& column : m_table.columns) {
            columns.push_back(column.name);
            types.push_back(column.type);
        }
        document["columns"] = std::move(columns);
        document["column_types"] = std::move(types);
        // The keys are distinct, so they can be appended without the object's linear search.
        Json::object_t properties;
        for (const auto& [key, value] : m_inputs.properties()) {
            properties.emplace_back(key, shownProperty(key, value));
        }
        document["properties"] = std::move(properties);
        document["bases"] = basesJson();
        if (m_table.format == Format::Lance) {
            addLanceFields(document);
        } else {
            addDeltaFields(document);
        }
        document["warnings"] = m_warnings;
        return document;
    }

    void print() const
    {
        m_invocation.table(summaryRows());
        m_invocation.section("Stores", m_table.format == Format::Lance ? storeRows() : Rows{});
        Rows properties;
        for (const auto& [key, value] : m_inputs.properties()) {
            properties.push_back({key, shownProperty(key, value)});
        }
        m_invocation.section("Properties", properties);
        m_invocation.section("Columns", columnRows());
        Rows warnings;
        warnings.reserve(m_warnings.size());
        for (const std::string& warning : m_warnings) {
            warnings.push_back({warning});
        }
        m_invocation.section("Warnings", warnings);
    }

private:
    std::string shownUri(const std::string& uri) const { return m_invocation.masker().reveals() ? uri : redact(uri); }

    std::string shownProperty(const std::string& key, const std::string& value) const
    {
        return m_invocation.show(classifyProperty(key, value));
    }

    std::uint64_t filesIn(StoreId store) const
    {
        const auto found = m_census->find(store);
        return found == m_census->end() ? 0 : found->second.files;
    }

    Json basesJson() const
    {
        Json bases = Json::array();
        for (const Base& base : m_inputs.bases()) {
            Json& entry = bases.emplace_back(Json::object());
            entry.get_ref<Json::object_t&>().reserve(6);
            entry["id"] = base.id;
            entry["name"] = jsonOrNull(base.name);
            entry["path"] = shownUri(base.path);
            entry["dataset_root"] = base.datasetRoot;
            if (base.planned) {
                entry["planned"] = true;
            }
            if (m_census) {
                entry["data_files"] = filesIn({base.id});
            }
        }
        return bases;
    }

    void addLanceFields(Json& document) const
    {
        if (m_census) {
            document["primary_data_files"] = filesIn({});
        }
        document["branch"] = jsonOrNull(m_table.branch);
        document["branches"] = m_table.branches;
        document["tags"] = Json::array();
        for (const Tag& tag : m_table.tags) {
            document["tags"].push_back(
                {{"name", tag.name}, {"version", tag.version}, {"branch", jsonOrNull(tag.branch)}});
        }
    }

    void addDeltaFields(Json& document) const
    {
        const Protocol& protocol = m_table.protocol;
        document["partition_columns"] = m_table.partitionColumns;
        document["protocol"] = {{"min_reader_version", protocol.minReaderVersion},
                                {"min_writer_version", protocol.minWriterVersion},
                                {"reader_features", protocol.readerFeatures},
                                {"writer_features", protocol.writerFeatures}};
        if (m_census) {
            document["live_files"] = filesIn({});
        }
    }

    Rows summaryRows() const
    {
        const bool isLance = m_table.format == Format::Lance;
        Rows rows{{isLance ? "Lance dataset" : "Delta table", shownUri(m_inputs.location)},
                  {"Version", m_table.isNew ? "new" : std::to_string(m_table.version)}};
        const auto add = [&rows](const char* name, const std::string& value) {
            if (!value.empty()) {
                rows.push_back({name, value});
            }
        };
        std::vector<std::string> tags;
        tags.reserve(m_table.tags.size());
        for (const Tag& tag : m_table.tags) {
            tags.push_back(fmt::format("{} ({}{})", tag.name, tag.branch ? *tag.branch + ' ' : "", tag.version));
        }
        add("Branch", m_table.branch.value_or(""));
        add("Branches", join(m_table.branches, ", "));
        add("Tags", join(tags, ", "));
        if (!isLance && !m_table.isNew) {
            const Protocol& protocol = m_table.protocol;
            add("Protocol", fmt::format("reader {}, writer {}", protocol.minReaderVersion, protocol.minWriterVersion));
            add("Reader features", join(protocol.readerFeatures, ", "));
            add("Writer features", join(protocol.writerFeatures, ", "));
        }
        add("Partitioned by", join(m_table.partitionColumns, ", "));
        add("Live files", !isLance && m_census ? groupDigits(filesIn({})) : "");
        return rows;
    }

    Rows storeRows() const
    {
        Rows rows{{"store", "name", "files", "location"},
                  {"primary", "", m_census ? groupDigits(filesIn({})) : "", shownUri(m_inputs.location)}};
        for (const Base& base : m_inputs.bases()) {
            rows.push_back({std::to_string(base.id), base.name.value_or(""),
                            m_census ? groupDigits(filesIn({base.id})) : "",
                            shownUri(base.path) + (base.datasetRoot ? " (dataset root)" : "") +
                                (base.planned ? " (planned)" : "")});
        }
        if (!m_census) {
            for (auto& row : rows) {
                row.erase(row.begin() + 2);
            }
        }
        return rows;
    }

    Rows columnRows() const
    {
        Rows rows;
        for (const Column& column : m_table.columns) {
            rows.push_back({column.name, column.type});
            if (!column.physicalName.empty() && column.physicalName != column.name) {
                rows.back().push_back("stored as " + column.physicalName);
            }
        }
        return rows;
    }

    Invocation& m_invocation;
    const Inputs& m_inputs;
    const Table& m_table;
    const std::optional<FileCensus>& m_census;
    const std::vector<std::string>& m_warnings;
};

std::vector<std::string> listedRow(const EstateTable& table, const TableReading& reading)
{
    std::uint64_t files = 0;
    for (const auto& [store, totals] : reading.census.value_or(FileCensus{})) {
        files += totals.files;
    }
    const auto some = [](std::size_t count) { return count == 0 ? "" : groupDigits(count); };
    const Table& read = *table.table;
    return {table.name,
            std::string(formatName(read.format)),
            read.isNew ? "new" : std::to_string(read.version),
            some(read.properties.size()),
            some(read.bases.size()),
            some(reading.warnings.size()),
            reading.census ? groupDigits(files) : ""};
}

Answer inspectAll(Invocation& invocation, const OpenPlan& plan)
{
    const bool files = invocation.arguments().has("--files");
    ByTable<TableReading> readings;
    const auto study = [&](const EstateTable& table, const TableSource& source, Progress& progress) {
        readings.put(table, {&source, plan.engine.value_or(usualEngine(source.table()->format)), files, progress});
    };
    const Estate estate = readAll(invocation, plan, {study});
    if (invocation.wantsJson()) {
        const auto members = [&](const EstateTable& table) {
            return Inspection(invocation, inputsOf(table, plan.workspace.inputs), readings.of(table)).json();
        };
        printEstateJson(invocation, estate, eachTableJson(estate, members), Json::object());
    } else {
        Rows rows{{"table", "format", "version", "properties", "bases", "warnings", files ? "files" : ""}};
        for (const auto& table : estate.tables) {
            if (table->table) {
                rows.push_back(listedRow(*table, readings.of(*table)));
            }
        }
        invocation.table(rows);
        printUnreadable(invocation, estate);
    }
    return answerOfReading(estate);
}

Answer runInspect(Invocation& invocation)
{
    const OpenPlan plan = invocation.plan();
    if (plan.workspace.all) {
        return inspectAll(invocation, plan);
    }
    const Workspace workspace = invocation.open(plan);
    const TableReading reading(workspace.source.get(), workspace.inputs.engine, invocation.arguments().has("--files"),
                               Waiting("Reading the list of files").progress());
    const Inspection inspection(invocation, workspace.inputs, reading);
    if (invocation.wantsJson()) {
        invocation.json(inspection.json());
    } else {
        inspection.print();
    }
    return Answer::Yes;
}

const Registration inspectRegistration([] {
    return Command{
        .name = "inspect",
        .summary = "Show a table's version, bases, properties and columns",
        .details = "Reads a Lance manifest or a Delta log, never the data. Damage and unknown features that it could "
                   "go past are listed as warnings. It exits 0 if the table opens, and 2 if it does not. With "
                   "--all it lists every table under a root, and exits 1 if one of them cannot be read.",
        .examples = {"tablewright inspect --demo clean --files", "tablewright inspect ./orders --at 12 --json",
                     "tablewright inspect s3://lake/events.lance -f prod.json --tag production"},
        .takesTable = true,
        .flags = {{"--files", "", "Also count each store's data files, or the live files"}},
        .run = runInspect};
});

} // namespace
} // namespace tablewright::cli
