// SPDX-License-Identifier: MIT
#include "engines/writing/DeltaWriter.h"
#include "engines/Access.h"

#include "catalog/PropertyValue.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "engines/Library.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

bool isControlOrOneOf(unsigned char byte, std::string_view characters)
{
    return byte < 0x20 || byte == 0x7f || characters.find(static_cast<char>(byte)) != std::string_view::npos;
}

bool isEscapedByHive(unsigned char byte)
{
    return isControlOrOneOf(byte, R"("#%'*/:=?\[]^{)");
}

} // namespace

bool DeltaState::isOn(std::string_view key, Dialect dialect) const
{
    return readDeltaProperty(properties, key, dialect) == "true";
}

bool DeltaState::asksForMapping(Dialect dialect) const
{
    return readDeltaProperty(properties, columnMappingKey, dialect).value_or("none") != "none";
}

bool DeltaState::protocolAllowsMapping() const
{
    return meetsNeed(table, *specOfProperty(Format::Delta, columnMappingKey)->need);
}

std::string DeltaState::quoted(std::string_view key) const
{
    const auto found = properties.find(key);
    return found == properties.end() ? "not set" : quoteValue(found->second);
}

Placement Placement::failure(std::string why)
{
    Placement placement{.layout = Layout::NoFile, .reason = why};
    placement.error = std::move(why);
    return placement;
}

Placement Placement::noFile(std::string why)
{
    return {.layout = Layout::NoFile, .reason = std::move(why)};
}

void Placement::usePrefix(std::string_view characters, std::uint64_t length, std::string_view cause,
                          const DeltaState& state)
{
    layout = Layout::Prefix;
    alphabet = characters;
    prefixLength = length;
    reason = fmt::format("{}, so a random prefix of {} {}.", cause,
                         counted(length, characters == alphanumericPrefix ? "character" : "hex digit"),
                         state.isPartitioned() ? "replaces the partition folders" : "holds the file");
}

void Placement::useHive(std::string_view cause, const DeltaState& state)
{
    layout = Layout::Hive;
    if (state.isPartitioned()) {
        reason = fmt::format("{}, so each partition column gets a Hive folder{}.", cause,
                             mapped ? " under its physical name" : "");
    } else {
        reason = fmt::format("{}, and the table has no partitions, so files go to {}.", cause,
                             parent.empty() ? "its root" : parent);
    }
}

Placement placementOf(const Engine& writer, const DeltaState& state, FileKind kind)
{
    const Permission permission = permissionOf(writer, state.table, Right::Append);
    if (permission.ability == Ability::No) {
        const std::string cause =
            permission.blockedBy.empty() ? "this table" : "a table with " + listInWords(permission.blockedBy);
        return Placement::failure(fmt::format("{} refuses to write {}.{}{}", writer.writerTitle(), cause,
                                              permission.note.empty() ? "" : " ", permission.note));
    }
    Placement placement = makeDeltaWriter(writer)->place(state, kind);
    if (permission.ability == Ability::Unknown && !placement.error) {
        placement.warnings.push_back(fmt::format("Whether {} can write this table is not known.{}{}",
                                                 writer.writerTitle(), permission.note.empty() ? "" : " ",
                                                 permission.note));
    }
    return placement;
}

std::unique_ptr<DeltaWriter> makeDeltaWriter(const Engine& id)
{
    return id.library().deltaWriter(id);
}

SeededRandom randomPrefixesOf(const Engine& writer, std::uint64_t seed)
{
    return {seed, writer.id() + " prefixes"};
}

std::string hiveFolderName(std::string_view column, std::string_view text)
{
    return percentEncode(column, isEscapedByHive) + '=' + percentEncode(text, isEscapedByHive);
}

bool isEscapedInLog(unsigned char byte)
{
    return isControlOrOneOf(byte, R"( "#%<>?[\]^`{|})");
}

SpelledValue usualSpelling(const PartitionValue& value)
{
    using Type = PartitionValue::Type;
    std::string text = value.text;
    if (value.type == Type::Float || value.type == Type::Double) {
        text = value.javaNumber();
    } else if (value.type == Type::Timestamp) {
        text = value.time.iso();
    } else if (value.type == Type::TimestampNtz) {
        text = value.time.padded();
    }
    return text.empty() ? SpelledValue{std::string(hiveNullFolder), std::nullopt} : SpelledValue{text, text};
}

std::string halfMappedWarning()
{
    return fmt::format("{} is set, but the protocol lacks column mapping, so writers disagree on whether it is on. "
                       "Set it with Delta-Spark, which upgrades the protocol and the schema.",
                       columnMappingKey);
}

} // namespace tablewright
