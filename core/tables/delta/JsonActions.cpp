// SPDX-License-Identifier: MIT
#include "tables/delta/JsonActions.h"

#include "common/Text.h"
#include "tables/Json.h"

#include <fmt/core.h>

namespace tablewright::delta {
namespace {

namespace dom = simdjson::dom;

/// What is wrong with one action; whoever knows the file and the line makes an Error of it.
struct BadAction : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::vector<std::string> textList(const JsonValue& value)
{
    std::vector<std::string> texts;
    if (const auto items = jsonAs<dom::array>(value)) {
        for (dom::element item : *items) {
            texts.emplace_back(jsonText(dom::element(item)).value_or(""));
        }
    }
    return texts;
}

/// Values should be strings; a number or a boolean is taken as it is written.
PartitionValues textMap(const JsonValue& value)
{
    PartitionValues map;
    if (const auto entries = jsonAs<dom::object>(value)) {
        for (const auto [key, entry] : *entries) {
            auto& text = map[std::string(key)];
            if (!entry.is_null()) {
                text = entry.is_string() ? std::string(*jsonText(dom::element(entry))) : simdjson::minify(entry);
            }
        }
    }
    return map;
}

Protocol protocolOf(dom::object action)
{
    const auto version = [&](const char* name) {
        const auto number = jsonAs<std::int64_t>(action[name]);
        if (!number || !std::in_range<int>(*number)) {
            throw BadAction(fmt::format("the protocol action has no {}", name));
        }
        return static_cast<int>(*number);
    };
    Protocol protocol{version("minReaderVersion"), version("minWriterVersion"), textList(action["readerFeatures"]),
                      textList(action["writerFeatures"])};
    protocol.listsMismatch =
        action["readerFeatures"].is_array() != (protocol.minReaderVersion == featureReaderVersion) ||
        action["writerFeatures"].is_array() != (protocol.minWriterVersion == featureWriterVersion);
    return protocol;
}

Metadata metadataOf(dom::object action, Origin origin)
{
    Metadata metadata{std::move(origin), std::optional<std::string>(jsonText(action["schemaString"])),
                      textList(action["partitionColumns"])};
    for (auto& [key, value] : textMap(action["configuration"])) {
        if (value) {
            metadata.configuration.emplace(key, std::move(*value));
        }
    }
    return metadata;
}

std::string_view pathOf(dom::object action, std::string_view kind)
{
    const auto path = jsonText(action["path"]);
    if (!path) {
        throw BadAction(fmt::format("the {} action has no path", kind));
    }
    return *path;
}

void readFileAction(dom::object action, std::string_view kind, const Wanted& wanted)
{
    std::string vectorId;
    if (const auto vector = jsonAs<dom::object>(action["deletionVector"])) {
        const auto offset = jsonAs<std::int64_t>((*vector)["offset"]);
        vectorId =
            deletionVectorId(jsonText((*vector)["storageType"]).value_or(""),
                             jsonText((*vector)["pathOrInlineDv"]).value_or(""), offset ? std::to_string(*offset) : "");
    }
    FileAction file{kind == "add", pathOf(action, kind), vectorId};
    PartitionValues partition;
    if (wanted.partitions && file.adds) {
        partition = textMap(action["partitionValues"]);
        file.partition = &partition;
    }
    wanted.file(file);
}

void readLine(dom::object line, const Wanted& wanted, const std::function<Origin()>& place)
{
    for (const auto [kind, value] : line) {
        const auto action = jsonAs<dom::object>(dom::element(value));
        if (!action) {
            continue;
        }
        if (wanted.file && (kind == "add" || kind == "remove")) {
            readFileAction(*action, kind, wanted);
        } else if (wanted.configuration != nullptr && kind == "protocol") {
            wanted.configuration->protocol = protocolOf(*action);
        } else if (wanted.configuration != nullptr && kind == "metaData") {
            wanted.configuration->metadata = metadataOf(*action, place());
        } else if (wanted.sidecars != nullptr && kind == "sidecar") {
            wanted.sidecars->push_back(
                sidecarFile(pathOf(*action, kind), jsonAs<std::uint64_t>((*action)["sizeInBytes"]).value_or(0)));
        }
    }
}

/// Later releases of simdjson have a code of their own for a large integer.
template <typename Code>
bool isAboutNumber(Code error)
{
    if constexpr (requires { Code::BIGINT_ERROR; }) {
        return error == Code::NUMBER_ERROR || error == Code::BIGINT_ERROR;
    }
    return error == Code::NUMBER_ERROR;
}

bool isCommitInfo(std::string_view line)
{
    return line.starts_with(R"({"commitInfo":{)");
}

bool isPlainlyUnwanted(std::string_view line, const Wanted& wanted)
{
    const bool isFile = line.starts_with(R"({"add":{)") || line.starts_with(R"({"remove":{)");
    return (isFile ? !wanted.file : isCommitInfo(line)) && line.ends_with("}}");
}

std::string typeText(const JsonValue& type)
{
    const std::string_view name = jsonText(type).value_or(jsonText(type["type"]).value_or("unknown"));
    if (name == "array") {
        return type.is_object() ? "array<" + typeText(type["elementType"]) + ">" : "array";
    }
    if (name == "map") {
        return type.is_object() ? "map<" + typeText(type["keyType"]) + "," + typeText(type["valueType"]) + ">" : "map";
    }
    return std::string(name);
}

void collectColumnFeatures(const JsonValue& type, Table& table)
{
    if (const auto name = jsonText(type)) {
        if (name == "timestamp_ntz" || name == "variant") {
            table.columnFeatures.emplace(name == "variant" ? "variantType" : "timestampNtz");
        }
        return;
    }
    if (!type.is_object()) {
        return;
    }
    for (const char* part : {"elementType", "keyType", "valueType"}) {
        collectColumnFeatures(type[part], table);
    }
    const auto fields = jsonAs<dom::array>(type["fields"]);
    if (!fields) {
        return;
    }
    for (const dom::element field : *fields) {
        for (const auto& [key, feature] : {std::pair{"delta.generationExpression", "generatedColumns"},
                                           {"delta.identity.start", "identityColumns"},
                                           {"delta.invariants", "invariants"},
                                           {"CURRENT_DEFAULT", "allowColumnDefaults"}}) {
            if (field["metadata"][key].error() == simdjson::SUCCESS) {
                table.columnFeatures.emplace(feature);
            }
        }
        collectColumnFeatures(field["type"], table);
    }
}

} // namespace

struct JsonReader::Parser : dom::parser {};

JsonReader::JsonReader(Warnings& warnings) : m_parser(std::make_unique<Parser>()), m_warnings(warnings) {}

JsonReader::~JsonReader() = default;

void JsonReader::readActions(std::string_view text, const Store& store, std::string_view path, const Wanted& wanted,
                             Check check)
{
    int number = 0;
    const std::function<Origin()> place = [&] { return Origin{store.origin(path).file, number}; };
    if (const std::string_view rest = withoutByteOrderMark(text); rest.size() < text.size()) {
        m_warnings.add(fmt::format("{} starts with a byte order mark, which deltalake refuses.", path));
        text = rest;
    }
    bool empty = true;
    while (!text.empty()) {
        ++number;
        const std::size_t end = text.find('\n');
        const bool ended = end != std::string_view::npos;
        const std::string_view line = trimmed(text.substr(0, end));
        text.remove_prefix(ended ? end + 1 : text.size());
        empty = empty && line.empty();
        if (line.empty() || (check == Check::WantedLines && ended && isPlainlyUnwanted(line, wanted))) {
            continue;
        }
        if (line.size() > maxLogLineBytes) {
            throw Damaged(place(), "the line is longer than the limit of " + describeBytes(maxLogLineBytes));
        }
        const JsonValue parsed = parseJson(*m_parser, line);
        // A writer may record anything about a commit, such as a number beyond 64 bits.
        if (isAboutNumber(parsed.error()) && isCommitInfo(line)) {
            continue;
        }
        const auto object = jsonAs<dom::object>(parsed);
        if (!object) {
            throw Damaged(place(), parsed.error() == simdjson::DEPTH_ERROR ? "the line is nested too deeply"
                                   : ended                                 ? "the line is not a JSON object"
                                           : "the file ends in a line that is not complete JSON; it is half written");
        }
        try {
            readLine(*object, wanted, place);
        } catch (const BadAction& bad) {
            throw Damaged(place(), bad.what());
        }
    }
    if (empty) {
        m_warnings.add(fmt::format("{} is empty; its writer may have been interrupted.", path));
    }
}

Configuration JsonReader::readChecksum(std::string_view text, const Origin& origin)
{
    const auto checksum = jsonAs<dom::object>(parseJson(*m_parser, text));
    if (!checksum) {
        throw Damaged(origin, "is not a JSON object");
    }
    const auto protocol = jsonAs<dom::object>((*checksum)["protocol"]);
    const auto metadata = jsonAs<dom::object>((*checksum)["metadata"]);
    if (!protocol || !metadata || !jsonText((*metadata)["schemaString"])) {
        return {};
    }
    try {
        return {protocolOf(*protocol), metadataOf(*metadata, origin)};
    } catch (const BadAction& bad) {
        throw Damaged(origin, bad.what());
    }
}

std::optional<std::uint64_t> JsonReader::readCheckpointHint(std::string_view text)
{
    // Some writers put more lines after the hint, and others spread it over several.
    const auto whole = jsonAs<std::uint64_t>(parseJson(*m_parser, text)["version"]);
    return whole ? whole : jsonAs<std::uint64_t>(parseJson(*m_parser, text.substr(0, text.find('\n')))["version"]);
}

CommitInfo JsonReader::readCommitInfo(std::string_view text)
{
    const std::size_t name = text.find(R"("commitInfo")");
    if (name == std::string_view::npos) {
        return {};
    }
    text.remove_prefix(text.rfind('\n', name) + 1);
    const JsonValue info =
        parseJson(*m_parser, text.substr(0, std::min(text.find('\n'), maxLogLineBytes)))["commitInfo"];
    const auto inCommit = jsonAs<std::int64_t>(info["inCommitTimestamp"]);
    return {.timestamp = inCommit ? inCommit : jsonAs<std::int64_t>(info["timestamp"]),
            .operation = std::string(jsonText(info["operation"]).value_or("")),
            .engine = std::string(jsonText(info["engineInfo"]).value_or(jsonText(info["clientVersion"]).value_or("")))};
}

bool JsonReader::readSchema(std::string_view text, Table& table)
{
    const JsonValue schema = parseJson(*m_parser, text);
    const auto fields = jsonAs<dom::array>(schema["fields"]);
    if (!fields) {
        return false;
    }
    std::vector<Column> columns;
    columns.reserve(fields->size());
    for (const dom::element field : *fields) {
        const auto name = jsonText(field["name"]);
        if (!name) {
            return false;
        }
        columns.push_back({std::string(*name), typeText(field["type"]),
                           std::string(jsonText(field["metadata"]["delta.columnMapping.physicalName"]).value_or(""))});
    }
    table.columns = std::move(columns);
    collectColumnFeatures(schema, table);
    return true;
}

} // namespace tablewright::delta
