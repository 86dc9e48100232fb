// SPDX-License-Identifier: MIT
#include "common/Encoding.h"
#include "common/Text.h"
#include "engines/delta_rs/DeltaRs.h"
#include "engines/writing/DeltaWriter.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>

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

/// The first feature that deltalake 1.5.0 answers with "Unsupported table features required".
std::optional<std::string> featureBeyondOldDeltaRs(const Protocol& protocol)
{
    constexpr std::array<std::string_view, 7> supported{"appendOnly",     "invariants",       "checkConstraints",
                                                        "changeDataFeed", "generatedColumns", "timestampNtz",
                                                        "deletionVectors"};
    if (protocol.minReaderVersion == 2 || protocol.minWriterVersion == 5 || protocol.minWriterVersion == 6) {
        return "columnMapping";
    }
    const auto found = std::ranges::find_if(protocol.writerFeatures, [&](const std::string& feature) {
        return std::ranges::find(supported, feature) == supported.end();
    });
    return found == protocol.writerFeatures.end() ? std::nullopt : std::optional(*found);
}

class DeltaRsWriter final : public DeltaWriter {
public:
    explicit DeltaRsWriter(Engine id) : m_id(std::move(id)) {}

    Placement place(const DeltaState& state, FileKind kind) const override
    {
        Placement placement;
        placement.mapped = state.asksForMapping(Dialect::Rust) && state.protocolAllowsMapping();
        if (std::optional<std::string> why = refusal(state, placement.mapped)) {
            return Placement::failure(std::move(*why));
        }
        if (kind == FileKind::DeletionVector) {
            return Placement::noFile("delta-rs is not known to write deletion vectors; it rewrites the data files.");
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
            return spellDeltaRsDecimal(value.text);
        case Type::Float:
        case Type::Double:
            return {value.rustNumber(), value.rustNumber()};
        case Type::Timestamp:
            return {value.time.padded(), value.time.padded()};
        default:
            return usualSpelling(value);
        }
    }

    std::string folderName(std::string_view column, std::string_view text) const override
    {
        return std::string(column) + '=' + percentEncode(text, isReservedInUri);
    }

    std::string loggedPath(std::string_view path) const override
    {
        const std::string logged =
            percentEncode(path, [](unsigned char byte) { return byte >= 0x80 || byte == '*' || isEscapedInLog(byte); });
        return m_id.isBefore({1, 6, 3}) ? replaceAll(logged, "%20", " ") : logged;
    }

    std::string fileName(FileKind /*kind*/, bool /*partitioned*/, std::size_t task, const Uuid& uuid) const override
    {
        return fmt::format("part-{:05}-{}-c000.snappy.parquet", task, uuid.text());
    }

private:
    std::optional<std::string> refusal(const DeltaState& state, bool mapped) const
    {
        std::optional<std::string> feature;
        if (mapped && m_id.isBefore({1, 6, 1})) {
            feature = "columnMapping";
        } else if (hasFeature(state.table, "catalogManaged")) {
            feature = "catalogManaged";
        } else if (m_id.isBefore({1, 6, 0})) {
            feature = featureBeyondOldDeltaRs(state.table.protocol);
        }
        return feature ? fmt::format("{} refuses to write a table with the {} feature.", m_id.writerTitle(), *feature)
                       : refusalByFeature(state, m_id);
    }

    Engine m_id;
};

} // namespace

std::unique_ptr<DeltaWriter> makeDeltaRsWriter(const Engine& id)
{
    return std::make_unique<DeltaRsWriter>(id);
}

} // namespace tablewright
