// SPDX-License-Identifier: MIT
#include "catalog/PropertyValue.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "engines/spark/Spark.h"
#include "engines/writing/DeltaWriter.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

/// Of the characters beyond ASCII, java.net.URI escapes only controls and spaces.
bool isJavaControlOrSpace(char32_t c)
{
    return (c >= 0x80 && c <= 0xa0) || c == 0x1680 || (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 ||
           c == 0x202f || c == 0x205f || c == 0x3000;
}

/// As BigDecimal prints it, which is with an exponent below a millionth: "1.00E-8".
std::string javaDecimal(const std::string& plain)
{
    const std::size_t point = plain.find('.');
    const std::size_t first = std::min(plain.find_first_not_of("-0."), plain.size() - 1);
    if (point == std::string::npos || first <= point + 6) {
        return plain;
    }
    const std::string rest = plain.substr(first + 1);
    return fmt::format("{}{}{}{}E-{}", plain.starts_with('-') ? "-" : "", plain[first], rest.empty() ? "" : ".", rest,
                       first - point);
}

class SparkWriter final : public DeltaWriter {
public:
    explicit SparkWriter(Engine id) : m_id(std::move(id)) {}

    Placement place(const DeltaState& state, FileKind kind) const override
    {
        if (!readDeltaProperty(state.properties, columnMappingKey, Dialect::Spark)) {
            return unreadable(state, columnMappingKey);
        }
        const bool vector = kind == FileKind::DeletionVector;
        const bool mayPrefix = vector || prefixesDataFiles();
        if (mayPrefix && !readDeltaProperty(state.properties, randomizePrefixesKey, Dialect::Spark)) {
            return unreadable(state, randomizePrefixesKey);
        }

        Placement placement;
        placement.mapped = state.asksForMapping(Dialect::Spark);
        if (placement.mapped && !state.protocolAllowsMapping()) {
            return Placement::failure(
                fmt::format("{} is set, but the protocol and the schema were not prepared for it, so a write "
                            "with {} fails. Let Delta-Spark set the property.",
                            columnMappingKey, m_id.writerTitle()));
        }
        const bool randomized = state.isOn(randomizePrefixesKey, Dialect::Spark);
        const bool wanted = randomized || (placement.mapped && !vector);
        if (wanted && mayPrefix) {
            return prefixed(std::move(placement), state, kind, randomized);
        }
        if (vector) {
            placement.layout = Placement::Layout::Root;
            placement.reason = fmt::format("Deletion vectors go to the root unless {} is true.", randomizePrefixesKey);
            return placement;
        }
        placement.parent = kind == FileKind::ChangeData ? "_change_data/" : "";
        placement.useHive(wanted ? m_id.writerTitle() + " gives data files no prefix, unlike 3.3.3 and 4.1.0 onward"
                                 : "Neither random prefixes nor column mapping is on",
                          state);
        return placement;
    }

    SpelledValue spell(const PartitionValue& value, const std::string& timeZone) const override
    {
        SpelledValue spelled = usualSpelling(value);
        if (value.type == PartitionValue::Type::TimestampNtz) {
            spelled.recorded = spelled.folderText = value.time.shortest();
        } else if (value.type == PartitionValue::Type::Timestamp) {
            spelled = spellTimestamp(value.time, timeZone);
        } else if (value.type == PartitionValue::Type::Decimal && m_id.isBefore({4, 0, 0})) {
            spelled.recorded = spelled.folderText = javaDecimal(value.text); // ANSI mode is off by default.
        } else if (value.text == hiveNullFolder) {
            spelled.recorded.reset();
            spelled.warning = "This text stands for null in Spark, so the rows read back with a null.";
        } else if (value.text.find('\0') != std::string::npos) {
            spelled.error = "Spark leaves a NUL character unescaped, and the write fails.";
        } else if (validUtf8Length(value.text) < value.text.size()) {
            spelled.warning = "Spark turns binary values into text, so bytes that are not UTF-8 are lost.";
        }
        return spelled;
    }

    std::string folderName(std::string_view column, std::string_view text) const override
    {
        return hiveFolderName(column, text);
    }

    std::string loggedPath(std::string_view path) const override
    {
        std::string logged;
        while (!path.empty()) {
            const std::optional<CodePoint> point = firstCodePoint(path);
            const std::string_view character = path.substr(0, point ? point->size : 1);
            const bool whole = !point || isJavaControlOrSpace(point->value);
            logged += percentEncode(character, whole ? isReservedInUri : isEscapedInLog);
            path.remove_prefix(character.size());
        }
        return logged;
    }

    std::string fileName(FileKind kind, bool partitioned, std::size_t task, const Uuid& uuid) const override
    {
        // Spark's partitioned writer puts a dot before the counter, and change data always goes through it.
        const bool changes = kind == FileKind::ChangeData;
        return fmt::format("{}-{:05}-{}{}c000.snappy.parquet", changes ? "cdc" : "part", task, uuid.text(),
                           partitioned || changes ? '.' : '-');
    }

private:
    SpelledValue spellTimestamp(const Timestamp& time, const std::string& timeZone) const
    {
        const Timestamp local = time.in(timeZone);
        SpelledValue spelled{local.shortest(), time.iso()};
        // From 3.3 to 4.0 it parses the folder's name back: in the JVM's zone, and only with no, one or six decimals.
        const bool parsesBack = time.micros % 100'000 == 0 || time.micros % 10 != 0;
        if (m_id.isBefore({3, 3, 0}) || (m_id.isBefore({4, 1, 0}) && !parsesBack)) {
            spelled.recorded = spelled.folderText;
            if (local.seconds != time.seconds) {
                spelled.warning =
                    "It is recorded as local time without a zone, so a reader elsewhere gets another instant.";
            }
        } else if (m_id.isBefore({4, 1, 0}) && local.seconds != time.seconds) {
            spelled.recorded = local.iso();
            spelled.warning =
                "Where the JVM runs in UTC and the session does not, local time is recorded as UTC, so the "
                "rows read back with another instant.";
        }
        return spelled;
    }

    bool prefixesDataFiles() const
    {
        return !m_id.isBefore({4, 1, 0}) || (!m_id.isBefore({3, 3, 3}) && m_id.isBefore({4, 0, 0}));
    }

    Placement unreadable(const DeltaState& state, std::string_view key) const
    {
        return Placement::failure(
            fmt::format("{} is {}, but must be {}, so a write with {} fails.", key, state.quoted(key),
                        describeExpected(*findProperty(deltaProperties(), key)), m_id.writerTitle()));
    }

    Placement prefixed(Placement placement, const DeltaState& state, FileKind kind, bool randomized) const
    {
        const auto length = readDeltaProperty(state.properties, prefixLengthKey, Dialect::Spark);
        if (!length) {
            return unreadable(state, prefixLengthKey);
        }
        placement.usePrefix(alphanumericPrefix, parseInteger<std::uint64_t>(*length).value_or(2),
                            randomized ? fmt::format("{} is true", randomizePrefixesKey) : "Column mapping is on",
                            state);
        if (kind == FileKind::ChangeData) {
            placement.warnings.emplace_back(
                "With a prefix, change files land outside _change_data/, so rules keyed on that folder miss them.");
        } else if (kind == FileKind::DeletionVector) {
            placement.reason =
                fmt::format("{} is true, so deletion vectors get a random prefix.", randomizePrefixesKey);
        }
        return placement;
    }

    Engine m_id;
};

} // namespace

std::unique_ptr<DeltaWriter> makeSparkWriter(const Engine& id)
{
    return std::make_unique<SparkWriter>(id);
}

} // namespace tablewright
