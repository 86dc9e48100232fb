// SPDX-License-Identifier: MIT
#include "catalog/PropertyValue.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "engines/kernel/Kernel.h"
#include "engines/writing/DeltaWriter.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

class KernelWriter final : public DeltaWriter {
public:
    explicit KernelWriter(Engine id) : m_id(std::move(id)) {}

    Placement place(const DeltaState& state, FileKind kind) const override
    {
        if (kind == FileKind::ChangeData) {
            return Placement::noFile("The kernel writes no change-data files.");
        }

        Placement placement;
        placement.mapped = state.asksForMapping(Dialect::Rust) && state.protocolAllowsMapping();
        if (state.asksForMapping(Dialect::Rust) && !placement.mapped) {
            placement.warnings.push_back(halfMappedWarning());
        }
        if (kind == FileKind::DeletionVector) {
            placement.layout = Placement::Layout::Root;
            placement.reason = "The kernel does not consult the properties for a deletion vector; it goes to the root "
                               "unless the connector supplies a prefix.";
        } else if (m_id.isBefore({0, 22, 0})) {
            placement.layout = Placement::Layout::Root;
            placement.reason = "Before 0.22, the kernel writes every file to the root, even in a partitioned table.";
        } else if (m_id.isBefore({0, 23, 0})) {
            placeIn022(placement, state);
        } else {
            placeByProperties(placement, state);
        }
        return placement;
    }

    SpelledValue spell(const PartitionValue& value, const std::string& /*timeZone*/) const override
    {
        SpelledValue spelled = usualSpelling(value);
        if (validUtf8Length(value.text) < value.text.size()) {
            spelled.error = "The kernel refuses a binary value that is not UTF-8.";
        }
        return spelled;
    }

    std::string folderName(std::string_view column, std::string_view text) const override
    {
        return hiveFolderName(column, text);
    }

    std::string loggedPath(std::string_view path) const override
    {
        return percentEncode(path, [](unsigned char byte) { return byte >= 0x80 || isEscapedInLog(byte); });
    }

    std::string fileName(FileKind /*kind*/, bool /*partitioned*/, std::size_t /*task*/, const Uuid& uuid) const override
    {
        return uuid.text() + ".parquet";
    }

private:
    static void placeIn022(Placement& placement, const DeltaState& state)
    {
        if (placement.mapped) {
            placement.usePrefix(alphanumericPrefix, 2, "Column mapping is on and kernel 0.22 ignores the length",
                                state);
        } else {
            placement.useHive("Kernel 0.22 draws a prefix only under column mapping", state);
        }
    }

    static void placeByProperties(Placement& placement, const DeltaState& state)
    {
        const auto randomized = readDeltaProperty(state.properties, randomizePrefixesKey, Dialect::Rust);
        if (randomized != "true" && !placement.mapped) {
            placement.useHive(randomized ? "Neither random prefixes nor column mapping is on"
                                         : fmt::format("The kernel reads only a lower-case true and takes {} as off",
                                                       state.quoted(randomizePrefixesKey)),
                              state);
            return;
        }
        const auto length = readDeltaProperty(state.properties, prefixLengthKey, Dialect::Rust);
        if (!length) {
            placement.warnings.push_back(fmt::format("{} is {}, which the kernel cannot use, so it falls back to 2.",
                                                     prefixLengthKey, state.quoted(prefixLengthKey)));
        }
        placement.usePrefix(
            alphanumericPrefix, parseInteger<std::uint64_t>(length.value_or("")).value_or(2),
            randomized == "true" ? fmt::format("{} is true", randomizePrefixesKey) : "Column mapping is on", state);
    }

    Engine m_id;
};

} // namespace

std::unique_ptr<DeltaWriter> makeKernelWriter(const Engine& id)
{
    return std::make_unique<KernelWriter>(id);
}

} // namespace tablewright
