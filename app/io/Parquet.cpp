// SPDX-License-Identifier: MIT
#include "Backend.h"

#include <arrow/buffer.h>
#include <arrow/io/caching.h>
#include <arrow/io/file.h>
#include <arrow/io/interfaces.h>
#include <parquet/column_reader.h>
#include <parquet/exception.h>
#include <parquet/file_reader.h>
#include <parquet/statistics.h>

#include <algorithm>
#include <mutex>
#include <optional>
#include <span>

namespace tablewright::io {
namespace {

constexpr std::uint32_t batchRows = 8192;
constexpr std::int64_t levelsAtOnce = 4096;
constexpr std::size_t maxBatchBytes = 128U << 20U;
/// Holds most footers, and the whole of a small checkpoint.
constexpr std::uint64_t tailBytes = 256U << 10U;
constexpr std::uint64_t longestRange = 8U << 20U;
constexpr std::int64_t fetchAheadBytes = 32U << 20U;

/// An object in a store, as a file. Its end is fetched at once, and the rest range by range.
class RemoteFile : public arrow::io::RandomAccessFile {
public:
    RemoteFile(RangeReader read, std::uint64_t size)
        : m_read(std::move(read)), m_keptOffset(size - std::min(size, tailBytes))
    {
        wire::Reply kept = m_read(m_keptOffset, tailBytes);
        m_size = kept.size;
        m_kept = std::move(kept.bytes);
    }

    /// Arrow keeps only the text of a failure, so the first is kept here whole.
    void throwIfFailed()
    {
        const std::lock_guard lock(m_mutex);
        if (m_failure) {
            throw Failed(*m_failure);
        }
    }

    arrow::Result<std::shared_ptr<arrow::Buffer>> ReadAt(std::int64_t position, std::int64_t count) override
    {
        const std::uint64_t offset = std::min<std::uint64_t>(position, m_size);
        const std::uint64_t length = std::min<std::uint64_t>(count, m_size - offset);
        if (offset >= m_keptOffset && offset + length <= m_keptOffset + m_kept.size()) {
            return arrow::Buffer::FromString(m_kept.substr(offset - m_keptOffset, length));
        }
        try {
            std::string bytes;
            for (std::uint64_t done = 0; done < length; done += longestRange) {
                bytes += m_read(offset + done, std::min(longestRange, length - done)).bytes;
            }
            return arrow::Buffer::FromString(std::move(bytes));
        } catch (const Failed& failed) {
            const std::lock_guard lock(m_mutex);
            m_failure = m_failure.value_or(failed.failure());
            return arrow::Status::IOError(failed.what());
        }
    }

    arrow::Result<std::int64_t> GetSize() override { return static_cast<std::int64_t>(m_size); }
    arrow::Status Close() override { return arrow::Status::OK(); }
    bool closed() const override { return false; }

    // Parquet reads only by position.
    arrow::Result<std::int64_t> Tell() const override { return notAStream(); }
    arrow::Status Seek(std::int64_t /*position*/) override { return notAStream(); }
    arrow::Result<std::int64_t> Read(std::int64_t /*count*/, void* /*out*/) override { return notAStream(); }
    arrow::Result<std::shared_ptr<arrow::Buffer>> Read(std::int64_t /*count*/) override { return notAStream(); }

private:
    static arrow::Status notAStream() { return arrow::Status::NotImplemented("reading an object as a stream"); }

    RangeReader m_read;
    std::uint64_t m_keptOffset;
    std::string m_kept;
    std::uint64_t m_size = 0;
    std::mutex m_mutex;
    std::optional<wire::Failure> m_failure;
};

/// Reads one leaf column of a row group, a batch of rows at a time.
class LeafCursor {
public:
    virtual ~LeafCursor() = default;
    virtual void read(std::uint32_t rows, wire::Leaf& leaf) = 0;
};

/// The definition level at which a value's list or map has an element, null or not.
std::int16_t elementLevel(const parquet::ColumnDescriptor& column)
{
    std::int16_t level = column.max_definition_level();
    if (column.max_repetition_level() > 0) {
        for (const auto* node = column.schema_node().get(); !node->is_repeated(); node = node->parent()) {
            level = static_cast<std::int16_t>(level - (node->is_optional() ? 1 : 0));
        }
    }
    return level;
}

void appendValue(std::string& text, const parquet::ByteArray& value)
{
    text.append(reinterpret_cast<const char*>(value.ptr), value.len);
}

void appendValue(std::string& text, std::int64_t value)
{
    text += std::to_string(value);
}

template <typename Type>
class TypedCursor : public LeafCursor {
public:
    explicit TypedCursor(const std::shared_ptr<parquet::ColumnReader>& reader)
        : m_reader(std::static_pointer_cast<parquet::TypedColumnReader<Type>>(reader)),
          m_valueLevel(reader->descr()->max_definition_level()), m_elementLevel(elementLevel(*reader->descr()))
    {
    }

    void read(std::uint32_t rows, wire::Leaf& leaf) override
    {
        std::uint32_t begun = 0;
        while (m_level < m_levels || refill()) {
            // Nearly all levels of nearly all columns are nulls of other actions.
            if (m_onlyNulls && begun < rows) {
                const std::size_t skipped = std::min<std::size_t>(rows - begun, m_levels - m_level);
                begun += skipped;
                m_level += skipped;
                continue;
            }
            if (m_repetitions[m_level] == 0 && begun++ == rows) {
                return;
            }
            addCell(m_definitions[m_level++], begun - 1, leaf);
        }
        if (begun < rows) {
            throw parquet::ParquetException("a column has fewer rows than its row group");
        }
    }

private:
    bool refill()
    {
        std::int64_t values = 0;
        m_levels =
            m_reader->ReadBatch(levelsAtOnce, m_definitions.data(), m_repetitions.data(), m_values.data(), &values);
        m_level = m_value = 0;
        m_onlyNulls = values == 0 && (m_elementLevel == m_valueLevel || holdsNoElement());
        m_onlyNulls = m_onlyNulls && std::equal(m_repetitions.begin(), m_repetitions.end(), zeros.begin());
        return m_levels > 0;
    }

    bool holdsNoElement() const
    {
        std::int16_t highest = 0;
        for (const std::int16_t level : m_definitions) {
            highest = std::max(highest, level);
        }
        return highest < m_elementLevel;
    }

    void addCell(std::int16_t level, std::uint32_t row, wire::Leaf& leaf)
    {
        if (level == m_valueLevel) {
            const std::size_t before = leaf.text.size();
            appendValue(leaf.text, m_values[m_value++]);
            leaf.cells.push_back({row, static_cast<std::int32_t>(leaf.text.size() - before)});
        } else if (level >= m_elementLevel) {
            leaf.cells.push_back({row, -1});
        }
        if (leaf.text.size() + leaf.cells.size() * sizeof(wire::Leaf::Cell) > maxBatchBytes) {
            throw parquet::ParquetException("a column holds more than the limit of 128 MiB in 8,192 rows");
        }
    }

    using Levels = std::array<std::int16_t, levelsAtOnce>;
    static constexpr Levels zeros{};

    std::shared_ptr<parquet::TypedColumnReader<Type>> m_reader;
    std::int16_t m_valueLevel;
    std::int16_t m_elementLevel;
    Levels m_definitions{}; ///< Levels that a column does not have stay 0.
    Levels m_repetitions{};
    std::array<typename Type::c_type, levelsAtOnce> m_values{};
    std::size_t m_levels = 0;
    std::size_t m_level = 0;
    std::size_t m_value = 0;
    bool m_onlyNulls = false;
};

std::unique_ptr<LeafCursor> cursorFor(const std::shared_ptr<parquet::ColumnReader>& reader)
{
    switch (reader->type()) {
    case parquet::Type::BYTE_ARRAY:
        return std::make_unique<TypedCursor<parquet::ByteArrayType>>(reader);
    case parquet::Type::INT32:
        return std::make_unique<TypedCursor<parquet::Int32Type>>(reader);
    case parquet::Type::INT64:
        return std::make_unique<TypedCursor<parquet::Int64Type>>(reader);
    default:
        throw parquet::ParquetException(reader->descr()->path()->ToDotString() + " is neither text nor an integer");
    }
}

/// The leaves under the wanted paths. Writers name the groups inside a list or a map differently, so those are not
/// compared.
struct Projection {
    std::vector<int> leaves;
    std::vector<std::uint32_t> columns; ///< For each leaf, its index in the request.

    Projection(const parquet::SchemaDescriptor& schema, const std::vector<std::string>& wanted)
    {
        for (int leaf = 0; leaf < schema.num_columns(); ++leaf) {
            const std::string path = schema.Column(leaf)->path()->ToDotString() + '.';
            const auto match = std::ranges::find_if(
                wanted, [&](const std::string& name) { return !name.empty() && path.starts_with(name + '.'); });
            if (match != wanted.end()) {
                leaves.push_back(leaf);
                columns.push_back(static_cast<std::uint32_t>(match - wanted.begin()));
            }
        }
    }
};

/// The row groups of which the statistics do not say that the leaves hold only nulls. A large checkpoint has its
/// protocol and metadata in one or two of hundreds.
std::vector<int> groupsWithValues(const parquet::FileMetaData& file, const std::vector<int>& leaves)
{
    std::vector<int> groups;
    for (int index = 0; index < file.num_row_groups(); ++index) {
        const auto group = file.RowGroup(index);
        const auto mayHaveValue = [&group](int leaf) {
            const auto column = group->ColumnChunk(leaf);
            const auto counts = column->encoded_statistics();
            return !counts || !counts->has_null_count || counts->null_count != column->num_values();
        };
        if (std::ranges::any_of(leaves, mayHaveValue)) {
            groups.push_back(index);
        }
    }
    return groups;
}

/// Starts to fetch the wanted columns of as many of the first row groups as are worth holding, and returns how many.
/// Neighbouring columns share a request, and the requests run side by side.
std::size_t fetchAhead(parquet::ParquetFileReader& file, const std::vector<int>& leaves, std::span<const int> wanted,
                       std::int64_t bytes)
{
    std::vector<int> groups;
    while (groups.size() < wanted.size() && bytes > 0) {
        const auto group = file.metadata()->RowGroup(groups.emplace_back(wanted[groups.size()]));
        for (const int leaf : leaves) {
            bytes -= std::clamp<std::int64_t>(group->ColumnChunk(leaf)->total_compressed_size(), 0, fetchAheadBytes);
        }
    }
    [[maybe_unused]] static const bool widened = arrow::io::SetIOThreadPoolCapacity(wire::parallelRequests).ok();
    file.PreBuffer(groups, leaves, arrow::io::default_io_context(), arrow::io::CacheOptions::Defaults());
    return groups.size();
}

void sendBatches(parquet::ParquetFileReader& file, const wire::Request& request, bool remote, const ReplySink& send)
{
    const Projection projection(*file.metadata()->schema(), request.columns);
    wire::Reply batch{.last = false, .size = static_cast<std::uint64_t>(file.metadata()->num_rows())};
    for (const std::uint32_t column : projection.columns) {
        batch.leaves.push_back({column});
    }
    const std::vector<int> groups = groupsWithValues(*file.metadata(), projection.leaves);
    for (std::size_t index = 0, fetched = 0; index < groups.size(); ++index) {
        if (remote && index == fetched) {
            fetched += fetchAhead(file, projection.leaves, std::span(groups).subspan(index),
                                  request.firstBatchOnly ? 1 : fetchAheadBytes);
        }
        const std::shared_ptr<parquet::RowGroupReader> group = file.RowGroup(groups[index]);
        std::vector<std::unique_ptr<LeafCursor>> cursors;
        cursors.reserve(projection.leaves.size());
        for (const int leaf : projection.leaves) {
            cursors.push_back(cursorFor(group->Column(leaf)));
        }
        for (std::int64_t left = group->metadata()->num_rows(); left > 0; left -= batchRows) {
            const auto rows = static_cast<std::uint32_t>(std::min<std::int64_t>(left, batchRows));
            for (std::size_t leaf = 0; leaf < cursors.size(); ++leaf) {
                batch.leaves[leaf].cells.clear();
                batch.leaves[leaf].text.clear();
                cursors[leaf]->read(rows, batch.leaves[leaf]);
            }
            batch.offset += rows;
            if (std::ranges::any_of(batch.leaves, [](const wire::Leaf& leaf) { return !leaf.cells.empty(); })) {
                send(batch);
                if (request.firstBatchOnly) {
                    return;
                }
            }
        }
    }
}

std::shared_ptr<arrow::io::RandomAccessFile> openOnDisk(const std::string& path)
{
    auto file = arrow::io::ReadableFile::Open(path);
    if (!file.ok()) {
        throw parquet::ParquetException(file.status().detail() ? file.status().detail()->ToString()
                                                               : file.status().message());
    }
    return *file;
}

} // namespace

void readParquet(const wire::Request& request, const RangeReader& remote, const ReplySink& send)
{
    const auto object = remote ? std::make_shared<RemoteFile>(remote, request.length) : nullptr;
    try {
        // A column is read a page at a time, and not into fresh memory as a whole.
        parquet::ReaderProperties properties;
        properties.enable_buffered_stream();
        const auto file = parquet::ParquetFileReader::Open(object ? object : openOnDisk(request.path), properties);
        sendBatches(*file, request, object != nullptr, send);
    } catch (const std::exception& error) {
        if (object) {
            object->throwIfFailed();
        }
        throw Failed({.fault = wire::Fault::Damaged, .message = error.what()});
    }
}

} // namespace tablewright::io
