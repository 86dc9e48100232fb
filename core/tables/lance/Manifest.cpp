// SPDX-License-Identifier: MIT
#include "tables/lance/Manifest.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "storage/Store.h"

#include <fmt/core.h>
#include <protozero/pbf_reader.hpp>

#include <unordered_map>

namespace tablewright::lance {
namespace {

using protozero::pbf_reader;

constexpr std::uint32_t number(std::uint32_t field)
{
    return protozero::tag_and_type(field, protozero::pbf_wire_type::varint);
}

constexpr std::uint32_t nested(std::uint32_t field)
{
    return protozero::tag_and_type(field, protozero::pbf_wire_type::length_delimited);
}

// The fields that are read, by their names in Lance's table.proto and file.proto.
enum ManifestField : std::uint32_t {
    Fields = nested(1),
    Fragments = nested(2),
    Version = number(3),
    ReaderFeatureFlags = number(9),
    Config = nested(16),
    BasePaths = nested(18),
    Branch = nested(20)
};
enum SchemaField : std::uint32_t { FieldName = nested(2), ParentId = number(4), LogicalType = nested(5) };
enum MapField : std::uint32_t { MapKey = nested(1), MapValue = nested(2) };
enum BaseField : std::uint32_t { Id = number(1), BaseName = nested(2), IsDatasetRoot = number(3), Path = nested(4) };
enum FragmentField : std::uint32_t { Files = nested(2), DeletionFile = nested(3), PhysicalRows = number(4) };
enum DataFileField : std::uint32_t { FilePath = nested(1), FileSizeBytes = number(6), FileBaseId = number(7) };
enum DeletionField : std::uint32_t { NumDeletedRows = number(4) };

constexpr int knownFeatureBits = 19;

struct InvalidText : protozero::exception {
    const char* what() const noexcept override { return "a name is not UTF-8"; }
};

std::uint64_t littleEndian(std::string_view bytes)
{
    std::uint64_t value = 0;
    for (std::size_t index = bytes.size(); index-- > 0;) {
        value = value << 8U | static_cast<unsigned char>(bytes[index]);
    }
    return value;
}

/// The file ends in the message's position, a format version and a magic; the message has its length before it.
std::string_view messageOf(std::string_view file, const Origin& origin)
{
    constexpr std::size_t footerSize = 16;
    constexpr std::size_t lengthSize = 4;
    if (file.size() < footerSize + lengthSize) {
        throw Damaged(origin, file.empty() ? "the manifest is empty"
                                           : "the manifest is cut short: it has only " + counted(file.size(), "byte"));
    }
    if (!file.ends_with("LANC")) {
        throw Damaged(origin, "the manifest does not end in LANC: it is cut short, overwritten or not a manifest");
    }
    const std::size_t end = file.size() - footerSize;
    const std::uint64_t position = littleEndian(file.substr(end, sizeof(std::uint64_t)));
    if (position > end - lengthSize) {
        throw Damaged(origin, fmt::format("the manifest's footer points to byte {}, but the file has {}",
                                          groupDigits(position), counted(file.size(), "byte")));
    }
    const std::string_view message = file.substr(position + lengthSize, end - position - lengthSize);
    if (const std::uint64_t length = littleEndian(file.substr(position, lengthSize)); length != message.size()) {
        throw Damaged(origin, fmt::format("the manifest declares a message of {}, but holds {}",
                                          counted(length, "byte"), groupDigits(message.size())));
    }
    return message;
}

std::string_view viewOf(pbf_reader& reader)
{
    const protozero::data_view view = reader.get_view();
    return {view.data(), view.size()};
}

std::string textOf(pbf_reader& reader)
{
    const std::string_view text = viewOf(reader);
    if (validUtf8Length(text) != text.size()) {
        throw InvalidText();
    }
    return std::string(text);
}

/// Calls `read` for each field of the manifest's message, and says where it broke.
template <typename Read>
void forEachField(std::string_view file, const Origin& origin, Read read)
{
    const std::string_view message = messageOf(file, origin);
    pbf_reader reader(message.data(), message.size());
    const char* field = message.data();
    try {
        for (; reader.next(); field = message.data() + (message.size() - reader.length())) {
            // Each field's place follows from the length of the last, which defeats the processor's own prefetching.
            __builtin_prefetch(field + std::min<std::size_t>(reader.length(), 2048));
            read(reader);
        }
    } catch (const protozero::exception& error) {
        const bool overrun = dynamic_cast<const protozero::end_of_buffer_exception*>(&error) != nullptr;
        throw Damaged(origin, fmt::format("the manifest's field at byte {} cannot be decoded: {}",
                                          groupDigits(field - file.data()),
                                          overrun ? "it runs past the end of its message" : error.what()));
    }
}

void readSchemaField(pbf_reader reader, std::vector<Column>& columns)
{
    Column column;
    std::int32_t parent = 0;
    while (reader.next()) {
        switch (reader.tag_and_type()) {
        case FieldName:
            column.name = textOf(reader);
            break;
        case ParentId:
            parent = reader.get_int32();
            break;
        case LogicalType:
            column.type = textOf(reader);
            break;
        default:
            reader.skip();
        }
    }
    if (parent == -1) {
        columns.push_back(std::move(column));
    }
}

void readConfigEntry(pbf_reader reader, Properties& properties)
{
    std::string key;
    std::string value;
    while (reader.next()) {
        switch (reader.tag_and_type()) {
        case MapKey:
            key = textOf(reader);
            break;
        case MapValue:
            value = textOf(reader);
            break;
        default:
            reader.skip();
        }
    }
    properties.insert_or_assign(std::move(key), std::move(value));
}

Base readBase(pbf_reader reader)
{
    Base base;
    while (reader.next()) {
        switch (reader.tag_and_type()) {
        case Id:
            base.id = reader.get_uint32();
            break;
        case BaseName:
            base.name = textOf(reader);
            break;
        case IsDatasetRoot:
            base.datasetRoot = reader.get_uint64() != 0;
            break;
        case Path:
            base.path = textOf(reader);
            break;
        default:
            reader.skip();
        }
    }
    return base;
}

/// As in Lance, the later of two bases with one id replaces the earlier.
std::vector<Base> distinctBases(std::vector<Base> listed, Warnings& warnings)
{
    if (!std::ranges::is_sorted(listed, {}, &Base::id)) {
        std::ranges::stable_sort(listed, {}, &Base::id);
    }
    std::vector<Base> bases;
    bases.reserve(listed.size());
    for (Base& base : listed) {
        if (!bases.empty() && bases.back().id == base.id) {
            warnings.add(fmt::format("Two bases have id {}. Lance keeps the later one, {}, and drops {}.", base.id,
                                     redact(base.path), redact(bases.back().path)));
            bases.pop_back();
        }
        bases.push_back(std::move(base));
    }
    return bases;
}

void checkReaderFlags(std::uint64_t flags, Warnings& warnings)
{
    const auto isSet = [flags](unsigned bit) { return (flags >> bit & 1U) != 0; };
    for (const auto& [bit, feature] : {std::pair{6, "overlay files"}, {12, "a fragment tree"}, {14, "managed blobs"}}) {
        if (isSet(bit)) {
            warnings.add(fmt::format("The dataset uses {}, so its file counts may be incomplete.", feature));
        }
    }
    for (int bit = knownFeatureBits; bit < 64; ++bit) {
        if (isSet(bit)) {
            warnings.add(fmt::format("The manifest sets the unknown reader feature bit {}. A Lance that does not know "
                                     "it refuses the dataset, and what is shown here may be incomplete.",
                                     bit));
        }
    }
}

class Tally {
public:
    void addFragment(pbf_reader reader)
    {
        FileTotals* first = nullptr;
        std::uint64_t rows = 0;
        std::uint64_t deleted = 0;
        while (reader.next()) {
            switch (reader.tag_and_type()) {
            case Files:
                if (FileTotals& totals = addFile(reader.get_message()); first == nullptr) {
                    first = &totals;
                }
                break;
            case DeletionFile:
                deleted = deletedRows(reader.get_message());
                break;
            case PhysicalRows:
                rows = reader.get_uint64();
                break;
            default:
                reader.skip();
            }
        }
        if (first != nullptr) {
            first->rows += rows - std::min(rows, deleted);
        }
    }

    FileCensus census() const
    {
        FileCensus census;
        if (m_primary.files > 0) {
            census.emplace(StoreId{}, m_primary);
        }
        for (const auto& [id, totals] : m_bases) {
            census.emplace(StoreId{id}, totals);
        }
        return census;
    }

private:
    static std::uint64_t deletedRows(pbf_reader reader)
    {
        std::uint64_t rows = 0;
        while (reader.next()) {
            if (reader.tag_and_type() == NumDeletedRows) {
                rows = reader.get_uint64();
            } else {
                reader.skip();
            }
        }
        return rows;
    }

    FileTotals& addFile(pbf_reader reader)
    {
        FileTotals* totals = &m_primary;
        std::string_view path;
        std::uint64_t bytes = 0;
        while (reader.next()) {
            switch (reader.tag_and_type()) {
            case FilePath:
                path = viewOf(reader);
                break;
            case FileSizeBytes:
                bytes = reader.get_uint64();
                break;
            case FileBaseId:
                totals = &m_bases[reader.get_uint32()];
                break;
            default:
                reader.skip();
            }
        }
        totals->bytes += bytes;
        if (totals->files++ == 0) {
            totals->sample = path.substr(0, validUtf8Length(path));
        }
        return *totals;
    }

    FileTotals m_primary;
    std::unordered_map<BaseId, FileTotals> m_bases;
};

} // namespace

Table readManifest(std::string_view file, const Origin& origin, Warnings& warnings)
{
    Table table{.format = Format::Lance};
    forEachField(file, origin, [&](pbf_reader& reader) {
        switch (reader.tag_and_type()) {
        case Fields:
            readSchemaField(reader.get_message(), table.columns);
            break;
        case Version:
            table.version = reader.get_uint64();
            break;
        case ReaderFeatureFlags:
            checkReaderFlags(reader.get_uint64(), warnings);
            break;
        case Config:
            readConfigEntry(reader.get_message(), table.properties);
            break;
        case BasePaths:
            table.bases.push_back(readBase(reader.get_message()));
            break;
        case Branch:
            table.branch = textOf(reader);
            break;
        default:
            reader.skip();
        }
    });
    if (table.version == 0 && table.columns.empty()) {
        throw Damaged(origin, "the manifest holds neither a version nor a schema");
    }
    table.bases = distinctBases(std::move(table.bases), warnings);
    return table;
}

FileCensus countDataFiles(std::string_view file, const Origin& origin, Progress& progress)
{
    constexpr std::size_t reportEvery = 4096;
    Tally tally;
    std::size_t fragments = 0;
    forEachField(file, origin, [&](pbf_reader& reader) {
        if (reader.tag_and_type() != Fragments) {
            reader.skip();
            return;
        }
        if (fragments++ % reportEvery == 0) {
            progress.report(file.size() - reader.length(), file.size());
        }
        tally.addFragment(reader.get_message());
    });
    return tally.census();
}

} // namespace tablewright::lance
