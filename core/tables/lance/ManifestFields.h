// SPDX-License-Identifier: MIT
#pragma once

#include "common/Text.h"
#include "storage/Store.h"

#include <fmt/core.h>
#include <protozero/pbf_reader.hpp>

// Walking the protobuf message in a manifest file. Private to this folder.
namespace tablewright::lance {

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
    Timestamp = nested(7),
    ReaderFeatureFlags = number(9),
    WriterFeatureFlags = number(10),
    TransactionFile = nested(12),
    WriterVersion = nested(13),
    DataFormat = nested(15),
    Config = nested(16),
    BasePaths = nested(18),
    Branch = nested(20),
    TransactionSection = number(21)
};

/// Each section of the file has its length before it.
constexpr std::size_t sectionLengthSize = 4;
std::uint64_t littleEndian(std::string_view bytes);

/// The file ends in the message's position, a format version and a magic; the message has its length before it.
std::string_view messageOf(std::string_view file, const Origin& origin);

inline std::string_view viewOf(pbf_reader& reader)
{
    const protozero::data_view view = reader.get_view();
    return {view.data(), view.size()};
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

} // namespace tablewright::lance
