// SPDX-License-Identifier: MIT
#include "common/Encoding.h"
#include "common/Text.h"
#include "engines/delta_rs/DeltaRs.h"
#include "engines/writing/DeltaWriter.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

/// delta-rs prints the quotient and the remainder of the unscaled value, and both carry the sign.
SpelledValue spellDeltaRsDecimal(const std::string& text)
{
    const std::size_t point = text.find('.');
    const std::size_t remainder = text.find_first_not_of(".0", point);
    if (!text.starts_with('-') || remainder == std::string::npos) {
        return {text, text};
    }
    const std::string whole = text.starts_with("-0.") ? "0" : text.substr(0, point);
    const std::string broken = fmt::format("{}.{:0>{}}", whole, '-' + text.substr(remainder), text.size() - point - 1);
    return {broken, broken,
            fmt::format("delta-rs commits the malformed decimal {}, after which it cannot load the table.", broken)};
}

SpelledValue spellDeltaRsBinary(const std::string& bytes)
{
    std::string text;
    for (const char byte : bytes) {
        text += fmt::format("\\u{:04X}", static_cast<unsigned char>(byte));
    }
    return {text, text, "delta-rs writes binary values as backslash escapes, which read back as that text."};
}

/// What object_store escapes in one part of a path.
std::string asObjectStorePart(std::string_view text)
{
    if (text == "." || text == "..") {
        return replaceAll(text, ".", "%2E");
    }
    return percentEncode(text, [](unsigned char byte) {
        return byte < 0x20 || byte >= 0x7f || contains(R"(\{^}%`]">[~<#|*?)", std::string(1, static_cast<char>(byte)));
    });
}

class DeltaRsWriter final : public DeltaWriter {
public:
    explicit DeltaRsWriter(Engine id) : m_id(std::move(id)) {}

    Placement place(const DeltaState& state, FileKind kind) const override
    {
        Placement placement;
        placement.mapped = state.asksForMapping(Dialect::Rust) && state.protocolAllowsMapping();
        if (!placement.mapped && state.asksForMapping(Dialect::Spark) && state.protocolAllowsMapping() &&
            m_id.isBefore({1, 6, 6})) {
            return Placement::failure(
                fmt::format("{} takes {} for no column mapping, and then refuses the mapped schema.",
                            m_id.writerTitle(), state.quoted(columnMappingKey)));
        }
        if (m_id.isBefore({0, 19, 0})) {
            placement.warnings.emplace_back("Before 0.19, deltalake writes through pyarrow by default, with other file "
                                            "names and spellings. The preview is that of engine=\"rust\".");
        }
        if (kind == FileKind::DeletionVector) {
            return Placement::noFile("delta-rs writes no deletion vectors; it rewrites the data files.");
        }

        placement.parent = kind == FileKind::ChangeData ? "_change_data/" : "";
        if (placement.mapped) {
            placement.usePrefix("0123456789abcdef", 2, "Column mapping is on and delta-rs ignores the length", state);
            return placement;
        }
        if (state.asksForMapping(Dialect::Rust)) {
            placement.warnings.push_back(halfMappedWarning());
        }
        if (state.isPartitioned() && contains(state.table.partitionColumns[0], ":") && placement.parent.empty()) {
            placement.warnings.emplace_back(
                "delta-rs does not escape the colon in the column's name, so the logged path "
                "looks like a URI and queries of the table fail.");
        }
        placement.useHive(state.isOn(randomizePrefixesKey, Dialect::Spark)
                              ? fmt::format("delta-rs ignores {}", randomizePrefixesKey)
                              : "Column mapping is off",
                          state);
        return placement;
    }

    SpelledValue spell(const PartitionValue& value, const std::string& /*timeZone*/) const override
    {
        using Type = PartitionValue::Type;
        if ((value.type == Type::String || value.type == Type::Binary) && value.text.empty()) {
            return {"", "", "delta-rs records an empty value, which reads back as null."};
        }
        switch (value.type) {
        case Type::Binary:
            return spellDeltaRsBinary(value.text);
        case Type::Decimal:
            return m_id.isBefore({1, 7, 0}) ? spellDeltaRsDecimal(value.text) : usualSpelling(value);
        case Type::Float:
        case Type::Double:
            return {value.rustNumber(), value.rustNumber()};
        case Type::Timestamp:
            return m_id.isBefore({1, 7, 0}) ? SpelledValue{value.time.padded(), value.time.padded()}
                                            : usualSpelling(value);
        default:
            return usualSpelling(value);
        }
    }

    std::string folderName(std::string_view column, std::string_view text) const override
    {
        const std::string once = m_id.isBefore({1, 1, 4}) ? asObjectStorePart(text) : std::string(text);
        return std::string(column) + '=' + percentEncode(once, isReservedInUri);
    }

    std::string loggedPath(std::string_view path) const override
    {
        const std::string logged =
            percentEncode(path, [](unsigned char byte) { return byte >= 0x80 || byte == '*' || isEscapedInLog(byte); });
        return m_id.isBefore({1, 6, 3}) ? replaceAll(logged, "%20", " ") : logged;
    }

    std::string fileName(FileKind kind, bool /*partitioned*/, std::size_t task, const Uuid& uuid) const override
    {
        // Change data comes from a delete, an update or a merge, which for a time had another default.
        const bool usesZstd = kind == FileKind::ChangeData && m_id.within({Version{1, 4, 0}, Version{1, 7, 0}});
        return fmt::format("part-{:05}-{}-c000.{}.parquet", task, uuid.text(), usesZstd ? "zstd" : "snappy");
    }

private:
    Engine m_id;
};

} // namespace

std::unique_ptr<DeltaWriter> makeDeltaRsWriter(const Engine& id)
{
    return std::make_unique<DeltaRsWriter>(id);
}

} // namespace tablewright
