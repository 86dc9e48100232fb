// SPDX-License-Identifier: MIT
#include "catalog/PropertyValue.h"
#include "common/Text.h"
#include "engines/Edits.h"
#include "engines/Requirements.h"
#include "engines/delta_rs/DeltaRs.h"
#include "tables/Features.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

bool isTrueInAnyCase(const Properties& properties, std::string_view key)
{
    return equalsIgnoringCase(valueAmong(properties, key).value_or(""), "true");
}

std::optional<Refusal> refusalOfDeltaRsValue(const std::string& key, const std::string& value)
{
    const auto isWithin = [&](int least, int most) {
        const int number = parseInteger<int>(value).value_or(0);
        return least <= number && number <= most;
    };
    std::string_view expected;
    if (key == minReaderKey && !isWithin(1, featureReaderVersion)) {
        expected = "1, 2 or 3";
    } else if (key == minWriterKey && !isWithin(2, featureWriterVersion)) {
        expected = "2 to 7";
    } else if ((key == changeFeedKey || key == deletionVectorsKey) && toLower(value) != "true" &&
               toLower(value) != "false") {
        expected = "true or false";
    }
    return expected.empty()
               ? std::nullopt
               : std::optional(Refusal{{key}, fmt::format("It takes only {} for {}.", expected, key), true});
}

/// alter.set_table_properties, with raise_if_not_exists=False. It knows only a few properties' features, and it keeps
/// the two lists apart, so that they need not agree.
class DeltaRsEditor final : public TableEditor {
public:
    explicit DeltaRsEditor(Engine engine) : m_engine(std::move(engine)) {}

    /// It cannot remove a property, so the default takes the place of a removal where there is one.
    PropertyEdits statementOf(const Table& /*table*/, PropertyEdits edits) const override
    {
        for (auto& [key, value] : edits) {
            if (const PropertySpec* spec = specOfProperty(Format::Delta, key); spec && !value) {
                // The catalogue's default is Delta-Spark's.
                value = key == "delta.checkpointInterval" ? "100" : spec->defaultValue;
            }
        }
        std::erase_if(edits, [](const auto& edit) { return !edit.second; });
        return edits;
    }

    std::optional<Refusal> apply(const PropertyEdits& statement, Table& table) const override
    {
        Properties stated;
        storeEdits(statement, stated);
        if (auto refusal = refusalOfStatement(stated, table)) {
            return refusal;
        }
        storeEdits(statement, table.properties);
        const bool maps = m_engine.has("maps-columns") && valueAmong(stated, columnMappingKey) == "name";
        if (maps) {
            mapColumnsByName(table);
        }
        Protocol protocol = upgraded(table, stated, maps);
        if (protocol == table.protocol) {
            return std::nullopt;
        }
        protocol.listsMismatch =
            m_engine.has("writes-empty-lists") &&
            (protocol.minReaderVersion < featureReaderVersion || protocol.minWriterVersion < featureWriterVersion);
        table.protocol = std::move(protocol);
        if (const std::vector<ProtocolFault> faults = protocolFaults(table); m_engine.has("checks-new-protocol")) {
            const auto fatal = std::ranges::find_if(faults, &ProtocolFault::ofLists);
            if (fatal != faults.end()) {
                return Refusal{.reason = "It panics on the invalid protocol that it has made. " + fatal->text};
            }
        }
        return std::nullopt;
    }

private:
    std::optional<Refusal> refusalOfStatement(const Properties& stated, const Table& table) const
    {
        for (const auto& [key, value] : stated) {
            if (auto refusal = refusalOfDeltaRsValue(key, value)) {
                return refusal;
            }
        }
        if (const auto mode = valueAmong(stated, columnMappingKey)) {
            const std::string before = valueAmong(table.properties, columnMappingKey).value_or("none");
            if (m_engine.has("refuses-mapping-key")) {
                return Refusal{{std::string(columnMappingKey)}, "It does not change column mapping; Spark does."};
            }
            if (m_engine.has("maps-columns") && mode != before && (mode != "name" || before != "none")) {
                return Refusal{{std::string(columnMappingKey)}, "It changes column mapping only from none to name."};
            }
        }
        if (m_engine.has("refuses-commit-timestamps") && isTrueInAnyCase(stated, commitTimestampsKey)) {
            return Refusal{{std::string(commitTimestampsKey)},
                           "It does not switch in-commit timestamps on; Spark does."};
        }
        return std::nullopt;
    }

    Protocol upgraded(const Table& table, const Properties& stated, bool maps) const
    {
        const Protocol& old = table.protocol;
        const auto statedVersion = [&](std::string_view key) {
            return parseInteger<int>(valueAmong(stated, key).value_or("1")).value_or(1);
        };
        int reader = std::max({old.minReaderVersion, statedVersion(minReaderKey), maps ? 2 : 1});
        int writer = std::max({old.minWriterVersion, isTrueInAnyCase(stated, changeFeedKey) ? 4 : 1, maps ? 5 : 1});
        const FeatureSet implied = featuresOf({reader, std::max(writer, 2)});
        writer = std::max(writer, statedVersion(minWriterKey));
        if (isTrueInAnyCase(stated, deletionVectorsKey)) {
            reader = featureReaderVersion;
            writer = featureWriterVersion;
        }
        FeatureSet readers(old.readerFeatures.begin(), old.readerFeatures.end());
        FeatureSet writers(old.writerFeatures.begin(), old.writerFeatures.end());
        if (writer == featureWriterVersion) {
            writers.merge(featuresOfProperties(table.properties));
            if (maps) {
                writers.emplace("columnMapping");
            }
            if (m_engine.has("keeps-implied-features")) {
                writers.insert(implied.begin(), implied.end());
            }
            const bool adds = m_engine.has("lists-unused-features");
            if (adds) {
                writers.insert({"appendOnly", "invariants"});
            }
            if (adds ||
                (m_engine.has("keeps-implied-features") && statedVersion(minWriterKey) > old.minWriterVersion)) {
                reader = std::max(reader, 2);
            }
        }
        if (reader == featureReaderVersion) {
            addReaderFeatures(table, readers, writers);
        }
        return {reader, writer, {readers.begin(), readers.end()}, {writers.begin(), writers.end()}, old.listsMismatch};
    }

    static FeatureSet featuresOfProperties(const Properties& properties)
    {
        FeatureSet features;
        for (const std::string_view key : {appendOnlyKey, changeFeedKey, deletionVectorsKey, rowTrackingKey}) {
            if (isTrueInAnyCase(properties, key)) {
                features.insert(specOfProperty(Format::Delta, key)->need->features.front());
            }
        }
        if (std::ranges::any_of(properties,
                                [](const auto& each) { return each.first.starts_with(constraintsPrefix); })) {
            features.emplace("checkConstraints");
        }
        return features;
    }

    void addReaderFeatures(const Table& table, FeatureSet& readers, FeatureSet& writers) const
    {
        if (isTrueInAnyCase(table.properties, deletionVectorsKey)) {
            readers.emplace("deletionVectors");
        }
        if (m_engine.has("lists-v2-for-readers") && valueAmong(table.properties, "delta.checkpointPolicy") == "v2") {
            readers.emplace("v2Checkpoint");
        }
        if (m_engine.has("keeps-implied-features") && writers.contains("columnMapping")) {
            readers.emplace("columnMapping");
        }
        if (m_engine.has("lists-unused-features")) {
            readers.emplace("variantType");
            writers.emplace("variantType");
        }
    }

    Engine m_engine;
};

} // namespace

std::unique_ptr<TableEditor> makeDeltaRsEditor(const Engine& engine)
{
    return std::make_unique<DeltaRsEditor>(engine);
}

} // namespace tablewright
