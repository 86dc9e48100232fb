// SPDX-License-Identifier: MIT
#include "paths/DeltaPreview.h"

#include "catalog/Secrecy.h"
#include "clients/Outcome.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "engines/writing/DeltaWriter.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::size_t longestSegment = 255;
constexpr std::size_t longestObjectKey = 1'024;
constexpr std::size_t mostPrefixCharacters = 8'000'000;

struct PartitionCell {
    Column column;
    PartitionValue value;

    const std::string& nameIn(const Placement& placement) const
    {
        return placement.mapped && !column.physicalName.empty() ? column.physicalName : column.name;
    }
};

using PartitionRow = std::vector<PartitionCell>;

PartitionRow partitionRowOf(const Table& table, const WriteRequest& request)
{
    const std::vector<std::string>& names = table.partitionColumns;
    for (const auto& [name, value] : request.values) {
        if (std::ranges::find(names, name) == names.end()) {
            throw Error(fmt::format("\"{}\" is no partition column; the table has {}", printable(name),
                                    names.empty() ? "none" : printable(listInWords(names, 8))));
        }
    }
    PartitionRow row;
    for (const Column& column : partitionColumnsOf(table)) {
        const auto typed = request.values.find(column.name);
        const auto text = typed == request.values.end() ? sampleValue(column, request.sample) : typed->second;
        row.push_back({column, PartitionValue::parse(column, text)});
    }
    return row;
}

std::string hiveFolders(const DeltaWriter& writer, const Placement& placement, const PartitionRow& row,
                        const std::string& timeZone)
{
    std::string folders;
    for (const PartitionCell& cell : row) {
        folders += writer.folderName(cell.nameIn(placement), writer.spell(cell.value, timeZone).folderText) + '/';
    }
    return folders;
}

void recordPartition(WritePreview& preview, const DeltaWriter& writer, const Placement& placement,
                     const PartitionRow& row, const std::string& timeZone)
{
    for (const PartitionCell& cell : row) {
        SpelledValue spelled = writer.spell(cell.value, timeZone);
        if (!spelled.warning.empty()) {
            preview.warnings.push_back(cell.column.name + ": " + spelled.warning);
        }
        if (!spelled.error.empty()) {
            preview.error = cell.column.name + ": " + spelled.error;
        }
        preview.partitionValues.emplace_back(cell.nameIn(placement), std::move(spelled.recorded));
    }
}

void warnOfSplit(WritePreview& preview, const DeltaState& state, const PartitionRow& row, const WriteRequest& request,
                 const std::string& folders)
{
    std::vector<std::string> others;
    for (const Engine& id : Engine::all(Engine::Role::Writer, Format::Delta)) {
        const std::unique_ptr<DeltaWriter> other = makeDeltaWriter(id);
        const Placement placement = placementOf(id, state, request.kind);
        if (id.id() != preview.writer.id() && placement.layout == Placement::Layout::Hive &&
            hiveFolders(*other, placement, row, request.timeZone) != folders) {
            others.push_back(id.writerTitle());
        }
    }
    if (!others.empty()) {
        preview.warnings.push_back(fmt::format("{} {} this folder differently, so the partition splits over several "
                                               "folders when they share the table.",
                                               listInWords(others), others.size() == 1 ? "spells" : "spell"));
    }
}

void warnOfUnusedKind(WritePreview& preview, const DeltaState& state, FileKind kind)
{
    const Dialect dialect = preview.writer.dialect();
    const std::string_view key =
        kind == FileKind::ChangeData ? "delta.enableChangeDataFeed" : "delta.enableDeletionVectors";
    const bool byOldName = kind == FileKind::ChangeData && dialect == Dialect::Spark &&
                           !state.properties.contains(key) && state.isOn("delta.enableChangeDataCapture", dialect);
    if (kind != FileKind::Data && !state.isOn(key, dialect) && !byOldName) {
        preview.warnings.push_back(fmt::format("No such file is written while {} is {}.", key, state.quoted(key)));
    }
}

void refuseLongFolders(WritePreview& preview, const Placement& placement, const Uri& root)
{
    std::size_t longest = placement.prefixLength;
    for (const std::string_view segment : split(preview.directory, '/')) {
        longest = std::max(longest, segment.size());
    }
    if (longest <= longestSegment || preview.error) {
        return;
    }
    std::string problem = fmt::format("A folder name of {} is too long for a file system, which allows {}.",
                                      counted(longest, "byte"), longestSegment);
    if (root.isLocal()) {
        preview.error = std::move(problem);
        preview.directory.clear();
    } else {
        preview.warnings.push_back(std::move(problem));
    }
}

void warnOfLength(WritePreview& preview, const Uri& root)
{
    const std::size_t key = root.path.size() + preview.directory.size() + preview.file.size();
    if (!root.isLocal() && key > longestObjectKey) {
        preview.warnings.push_back(fmt::format("An object key of {} is too long for S3, Azure and GCS, which allow {}.",
                                               counted(key, "byte"), groupDigits(longestObjectKey)));
    }
}

/// What all the files of the write have in common; `directory` lacks the prefix.
WritePreview commonPreview(const DeltaState& state, const Engine& id, const DeltaWriter& writer,
                           const Placement& placement, const WriteRequest& request)
{
    const PartitionRow row = partitionRowOf(state.table, request);
    WritePreview preview{
        .writer = id, .reason = placement.reason, .warnings = placement.warnings, .error = placement.error};
    if (placement.layout == Placement::Layout::NoFile) {
        return preview;
    }
    if (placement.prefixLength > longestObjectKey) {
        preview.error = fmt::format("{} tries to build a prefix of {}, which no store accepts.", id.writerTitle(),
                                    counted(placement.prefixLength, "character"));
    }
    recordPartition(preview, writer, placement, row, request.timeZone);
    warnOfUnusedKind(preview, state, request.kind);
    if (placement.layout == Placement::Layout::Hive) {
        const std::string folders = hiveFolders(writer, placement, row, request.timeZone);
        warnOfSplit(preview, state, row, request, folders);
        preview.directory = folders;
    }
    preview.directory = preview.error ? "" : placement.parent + preview.directory;
    return preview;
}

/// "Delta-Spark and delta-rs keep", "delta-rs keeps".
std::string subjectAndVerb(const std::vector<std::string>& writers, std::string_view verb)
{
    return fmt::format("{} {}{}", listInWords(writers), verb, writers.size() == 1 ? "s" : "");
}

} // namespace

std::vector<WritePreview> previewDeltaWrite(const Inputs& inputs, const Engine& id, const WriteRequest& request)
{
    if (request.allBases != WriteRequest::AllBases::No ||
        std::ranges::any_of(request.targets, [](const std::string& target) { return target != "primary"; })) {
        throw Error("a Delta table has no bases to target");
    }
    Timestamp().in(request.timeZone); // Refuses an unknown zone even where no column needs it.

    const std::shared_ptr<const Table> table = editedTable(inputs);
    const DeltaState state{*table};
    const std::unique_ptr<DeltaWriter> writer = makeDeltaWriter(id);
    const Placement placement = placementOf(id, state, request.kind);
    WritePreview common = commonPreview(state, id, *writer, placement, request);
    refuseLongFolders(common, placement, Uri::parse(inputs.location));
    if (common.error || placement.layout == Placement::Layout::NoFile) {
        return {common};
    }
    if ((placement.prefixLength + common.directory.size()) * request.count > mostPrefixCharacters) {
        throw Error("these paths are too long to preview so many of them; ask for fewer files");
    }

    const std::string root = redact(inputs.location);
    const Uri rootUri = Uri::parse(root);
    SeededRandom prefixes = randomPrefixesOf(id, request.seed);
    SeededRandom names(request.seed, id.id() + " names");
    std::vector<WritePreview> previews(request.count, common);
    for (std::size_t task = 0; task < previews.size(); ++task) {
        WritePreview& preview = previews[task];
        const std::string prefix = prefixes.text(placement.alphabet, placement.prefixLength);
        const Uuid uuid = names.uuid();
        preview.directory += prefix.empty() ? "" : prefix + '/';
        if (request.kind == FileKind::DeletionVector) {
            preview.file = "deletion_vector_" + uuid.text() + ".bin";
            preview.descriptor = prefix + uuid.z85();
        } else {
            preview.file = writer->fileName(request.kind, state.isPartitioned(), task, uuid);
        }
        preview.uri = joinPath(root, preview.directory + preview.file);
        preview.addPath = writer->loggedPath(preview.directory) + preview.file;
        warnOfLength(preview, rootUri);
    }
    return previews;
}

std::vector<Column> partitionColumnsOf(const Table& table)
{
    std::vector<Column> columns;
    for (const std::string& name : table.partitionColumns) {
        const auto found = std::ranges::find_if(
            table.columns, [&](const Column& column) { return equalsIgnoringCase(column.name, name); });
        // A damaged schema leaves the type unknown, and text is the one type that takes any value.
        columns.push_back(found == table.columns.end() ? Column{name, "string", {}}
                                                       : Column{name, found->type, found->physicalName});
    }
    return columns;
}

std::string sampleValue(const Column& column, const PartitionValues& sample)
{
    auto recorded = sample.find(column.physicalName);
    recorded = recorded == sample.end() ? sample.find(column.name) : recorded;
    if (recorded == sample.end() || recorded->second.value_or("").empty()) {
        return exampleValue(column);
    }
    try {
        PartitionValue::parse(column, recorded->second);
        return *recorded->second;
    } catch (const Error&) {
        return exampleValue(column); // delta-rs has recorded malformed values.
    }
}

std::string describeRecorded(const WritePreview& preview)
{
    std::vector<std::string> parts;
    parts.reserve(preview.partitionValues.size());
    for (const auto& [column, value] : preview.partitionValues) {
        parts.push_back(column + " = " + (value ? '"' + *value + '"' : "null"));
    }
    return join(parts, ", ");
}

std::vector<std::string> describeLayoutChange(const Inputs& inputs, const std::vector<Engine>& writers)
{
    const Table& table = *inputs.table;
    const auto isEdited = [&](std::string_view key) { return inputs.propertyEdits.contains(key); };
    if (table.format != Format::Delta || table.isNew ||
        std::ranges::none_of(std::array{randomizePrefixesKey, prefixLengthKey, columnMappingKey}, isEdited)) {
        return {};
    }

    const EditOutcome edited = outcomeOf(inputs);
    if (edited.result == EditResult::Refused) {
        return {edited.engine.writerTitle() + " refuses this edit, so every writer keeps the present layout."};
    }

    enum Outcome { Gains, Loses, Resizes, Fails, Keeps, OutcomeCount };
    std::array<std::vector<std::string>, OutcomeCount> groups;
    for (const Engine& id : writers) {
        const Placement before = placementOf(id, {table}, FileKind::Data);
        const Placement after = placementOf(id, {*edited.after}, FileKind::Data);
        Outcome outcome = before.prefixLength == after.prefixLength ? Keeps : Resizes;
        if (after.error) {
            outcome = Fails;
        } else if (before.layout != after.layout) {
            outcome = after.layout == Placement::Layout::Prefix ? Gains : Loses;
        }
        groups[outcome].push_back(id.writerTitle());
    }

    const std::string rules =
        table.partitionColumns.empty()
            ? ""
            : fmt::format(" New files lose their Hive folders, so lifecycle rules or crawlers keyed "
                          "on {}=… miss them.",
                          table.partitionColumns[0]);
    const std::array<std::pair<std::string_view, std::string>, OutcomeCount> phrases{{
        {"move", " to random prefixes." + rules},
        {"write", " without a prefix from then on."},
        {"draw", " prefixes of another length."},
        {"fail", " to write."},
        {"keep", " the present layout."},
    }};
    std::vector<std::string> sentences;
    for (std::size_t outcome = 0; outcome < groups.size(); ++outcome) {
        if (!groups[outcome].empty()) {
            sentences.push_back(subjectAndVerb(groups[outcome], phrases[outcome].first) + phrases[outcome].second);
        }
    }
    sentences.emplace_back("Existing files stay where they are.");
    return sentences;
}

} // namespace tablewright
