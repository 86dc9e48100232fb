// SPDX-License-Identifier: MIT
#include "tables/delta/ParquetActions.h"

#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <array>

namespace tablewright::delta {
namespace {

enum CheckpointColumn : std::uint32_t {
    MinReaderVersion,
    MinWriterVersion,
    ReaderFeatures,
    WriterFeatures,
    MetadataId,
    SchemaString,
    PartitionColumns,
    MetadataConfiguration,
    AddPath,
    VectorStorageType,
    VectorPath,
    VectorOffset,
    AddPartitionValues,
    SidecarPath,
    SidecarSize,
    ColumnCount
};

constexpr std::array<std::string_view, ColumnCount> checkpointColumns{
    "protocol.minReaderVersion",
    "protocol.minWriterVersion",
    "protocol.readerFeatures",
    "protocol.writerFeatures",
    "metaData.id",
    "metaData.schemaString",
    "metaData.partitionColumns",
    "metaData.configuration",
    "add.path",
    "add.deletionVector.storageType",
    "add.deletionVector.pathOrInlineDv",
    "add.deletionVector.offset",
    "add.partitionValues",
    "sidecar.path",
    "sidecar.sizeInBytes",
};

/// Steps through one leaf of a batch, row by row. A column that the file lacks has no cells.
class Cells {
public:
    Cells(const std::vector<wire::Leaf>& leaves, CheckpointColumn column, int nth = 0)
    {
        for (const wire::Leaf& leaf : leaves) {
            if (leaf.column == column && nth-- == 0) {
                m_next = leaf.cells.data();
                m_end = m_next + leaf.cells.size();
                m_text = leaf.text;
            }
        }
    }

    bool atEnd() const { return m_next == m_end; }
    std::uint32_t row() const { return m_next->row; }

    std::optional<std::string_view> take()
    {
        const std::int32_t size = (m_next++)->size;
        if (size < 0) {
            return std::nullopt;
        }
        const std::string_view value = m_text.substr(0, size);
        m_text.remove_prefix(value.size());
        return value;
    }

    /// Moves on to a row, and says whether it has a cell left.
    bool seek(std::uint32_t wanted)
    {
        while (!atEnd() && row() < wanted) {
            take();
        }
        return !atEnd() && row() == wanted;
    }

    std::optional<std::string_view> at(std::uint32_t wanted) { return seek(wanted) ? take() : std::nullopt; }

private:
    const wire::Leaf::Cell* m_next = nullptr;
    const wire::Leaf::Cell* m_end = nullptr;
    std::string_view m_text;
};

class BatchReader {
public:
    BatchReader(const std::vector<wire::Leaf>& leaves, const Origin& origin) : m_leaves(leaves), m_origin(origin) {}

    void readProtocol(Configuration& configuration) const
    {
        if (const Cells reader = cells(MinReaderVersion); !reader.atEnd()) {
            const std::uint32_t row = reader.row();
            Protocol protocol{version(MinReaderVersion, row), version(MinWriterVersion, row), list(ReaderFeatures, row),
                              list(WriterFeatures, row)};
            // Here an empty list looks like a missing one.
            protocol.listsMismatch =
                (protocol.minReaderVersion < featureReaderVersion && !protocol.readerFeatures.empty()) ||
                (protocol.minWriterVersion < featureWriterVersion && !protocol.writerFeatures.empty());
            configuration.protocol = std::move(protocol);
        }
    }

    void readMetadata(Configuration& configuration) const
    {
        Cells schema = cells(SchemaString);
        const Cells any = schema.atEnd() ? cells(MetadataId) : schema;
        if (any.atEnd()) {
            return;
        }
        const std::uint32_t row = any.row();
        Metadata metadata{m_origin, checked(schema.at(row)), list(PartitionColumns, row)};
        Cells keys = cells(MetadataConfiguration);
        Cells values = cells(MetadataConfiguration, 1);
        for (auto& [key, value] : map(keys, values, row)) {
            if (value) {
                metadata.configuration.emplace(key, std::move(*value));
            }
        }
        configuration.metadata = std::move(metadata);
    }

    void readAdds(const Wanted& wanted) const
    {
        Cells storageTypes = cells(VectorStorageType);
        Cells vectorPaths = cells(VectorPath);
        Cells offsets = cells(VectorOffset);
        Cells keys = cells(AddPartitionValues);
        Cells values = cells(AddPartitionValues, 1);
        std::string vectorId;
        PartitionValues partition;
        for (Cells paths = cells(AddPath); !paths.atEnd();) {
            const std::uint32_t row = paths.row();
            vectorId.clear();
            if (const auto storageType = storageTypes.at(row); storageType && !storageType->empty()) {
                vectorId =
                    deletionVectorId(*storageType, vectorPaths.at(row).value_or(""), offsets.at(row).value_or(""));
            }
            if (wanted.partitions) {
                partition = map(keys, values, row);
            }
            wanted.file({true, paths.take().value_or(""), vectorId, wanted.partitions ? &partition : nullptr});
        }
    }

    void readSidecars(std::vector<StoredFile>& sidecars) const
    {
        Cells sizes = cells(SidecarSize);
        for (Cells paths = cells(SidecarPath); !paths.atEnd();) {
            const auto size = parseInteger<std::uint64_t>(sizes.at(paths.row()).value_or("0"));
            sidecars.push_back(sidecarFile(paths.take().value_or(""), size.value_or(0)));
        }
    }

private:
    Cells cells(CheckpointColumn column, int nth = 0) const { return {m_leaves, column, nth}; }

    std::optional<std::string> checked(std::optional<std::string_view> text) const
    {
        if (text && validUtf8Length(*text) != text->size()) {
            throw Damaged(m_origin, "holds text that is not UTF-8");
        }
        return std::optional<std::string>(text);
    }

    int version(CheckpointColumn column, std::uint32_t row) const
    {
        const auto number = parseInteger<int>(cells(column).at(row).value_or("none"));
        if (!number) {
            throw Damaged(m_origin, "has no " + std::string(checkpointColumns.at(column)));
        }
        return *number;
    }

    std::vector<std::string> list(CheckpointColumn column, std::uint32_t row) const
    {
        std::vector<std::string> items;
        for (Cells elements = cells(column); elements.seek(row);) {
            items.push_back(checked(elements.take()).value_or(""));
        }
        return items;
    }

    PartitionValues map(Cells& keys, Cells& values, std::uint32_t row) const
    {
        PartitionValues entries;
        while (keys.seek(row)) {
            entries[checked(keys.take()).value_or("")] = checked(values.at(row));
        }
        return entries;
    }

    const std::vector<wire::Leaf>& m_leaves;
    const Origin& m_origin;
};

/// Every column keeps its index; one that is not wanted has no name.
std::vector<std::string> columnsFor(const Wanted& wanted)
{
    std::vector<std::string> columns(ColumnCount);
    const auto add = [&](bool needed, CheckpointColumn first, CheckpointColumn last) {
        for (std::uint32_t column = first; needed && column <= last; ++column) {
            columns[column] = checkpointColumns.at(column);
        }
    };
    add(wanted.configuration != nullptr, MinReaderVersion, MetadataConfiguration);
    add(wanted.file != nullptr, AddPath, VectorOffset);
    add(wanted.partitions, AddPartitionValues, AddPartitionValues);
    add(wanted.sidecars != nullptr, SidecarPath, SidecarSize);
    return columns;
}

} // namespace

StoredFile sidecarFile(std::string_view path, std::uint64_t size)
{
    return {joinPath("_delta_log/_sidecars", fileName(percentDecode(path))), size};
}

ParquetQuery checkpointQuery(const StoredFile& file, const Wanted& wanted)
{
    return {file, columnsFor(wanted), wanted.partitions};
}

void readParquetActions(Store& store, const StoredFile& file, const Wanted& wanted, Progress& progress)
{
    const Origin origin = store.origin(file.path);
    const auto readBatch = [&](const std::vector<wire::Leaf>& leaves) {
        const BatchReader batch(leaves, origin);
        if (wanted.configuration != nullptr) {
            batch.readProtocol(*wanted.configuration);
            batch.readMetadata(*wanted.configuration);
        }
        if (wanted.file) {
            batch.readAdds(wanted);
        }
        if (wanted.sidecars != nullptr) {
            batch.readSidecars(*wanted.sidecars);
        }
    };
    store.readParquet(checkpointQuery(file, wanted), readBatch, progress);
}

} // namespace tablewright::delta
