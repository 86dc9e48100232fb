// SPDX-License-Identifier: MIT
#include "tables/lance/Manifest.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "tables/lance/ManifestFields.h"

#include <fmt/core.h>

namespace tablewright::lance {
namespace {

enum SchemaField : std::uint32_t { FieldName = nested(2), ParentId = number(4), LogicalType = nested(5) };
enum MapField : std::uint32_t { MapKey = nested(1), MapValue = nested(2) };
enum BaseField : std::uint32_t { Id = number(1), BaseName = nested(2), IsDatasetRoot = number(3), Path = nested(4) };

constexpr int knownFeatureBits = 19;

struct InvalidText : protozero::exception {
    const char* what() const noexcept override { return "a name is not UTF-8"; }
};

std::string textOf(pbf_reader& reader)
{
    const std::string_view text = viewOf(reader);
    if (validUtf8Length(text) != text.size()) {
        throw InvalidText();
    }
    return std::string(text);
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

/// One text field of a small message; empty where it is absent.
std::string textField(pbf_reader reader, std::uint32_t field)
{
    return reader.next(field, protozero::pbf_wire_type::length_delimited) ? textOf(reader) : "";
}

Millis readTimestamp(const pbf_reader& message)
{
    const auto part = [&](std::uint32_t field) {
        pbf_reader reader = message;
        return reader.next(field, protozero::pbf_wire_type::varint) ? reader.get_uint64() : 0;
    };
    return static_cast<Millis>(part(1) * 1000 + part(2) / 1'000'000);
}

std::string readWriterVersion(const pbf_reader& message)
{
    return textField(message, 1) + ' ' + textField(message, 2);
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
        case Timestamp:
            table.commit.timestamp = readTimestamp(reader.get_message());
            break;
        case ReaderFeatureFlags:
            table.lanceProtocol.readerFlags = reader.get_uint64();
            break;
        case WriterFeatureFlags:
            table.lanceProtocol.writerFlags = reader.get_uint64();
            break;
        case WriterVersion:
            table.commit.engine = readWriterVersion(reader.get_message());
            break;
        case DataFormat:
            table.lanceProtocol.fileVersion = textField(reader.get_message(), 2);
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
    checkReaderFlags(table.lanceProtocol.readerFlags, warnings);
    table.commit.version = table.version;
    table.bases = distinctBases(std::move(table.bases), warnings);
    return table;
}

} // namespace tablewright::lance
