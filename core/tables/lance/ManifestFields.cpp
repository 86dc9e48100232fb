// SPDX-License-Identifier: MIT
#include "tables/lance/ManifestFields.h"

namespace tablewright::lance {

std::uint64_t littleEndian(std::string_view bytes)
{
    std::uint64_t value = 0;
    for (std::size_t index = bytes.size(); index-- > 0;) {
        value = value << 8U | static_cast<unsigned char>(bytes[index]);
    }
    return value;
}

std::string_view messageOf(std::string_view file, const Origin& origin)
{
    constexpr std::size_t footerSize = 16;
    if (file.size() < footerSize + sectionLengthSize) {
        throw Damaged(origin, file.empty() ? "the manifest is empty"
                                           : "the manifest is cut short: it has only " + counted(file.size(), "byte"));
    }
    if (!file.ends_with("LANC")) {
        throw Damaged(origin, "the manifest does not end in LANC: it is cut short, overwritten or not a manifest");
    }
    const std::size_t end = file.size() - footerSize;
    const std::uint64_t position = littleEndian(file.substr(end, sizeof(std::uint64_t)));
    if (position > end - sectionLengthSize) {
        throw Damaged(origin, fmt::format("the manifest's footer points to byte {}, but the file has {}",
                                          groupDigits(position), counted(file.size(), "byte")));
    }
    const std::string_view message = file.substr(position + sectionLengthSize, end - position - sectionLengthSize);
    if (const std::uint64_t length = littleEndian(file.substr(position, sectionLengthSize)); length != message.size()) {
        throw Damaged(origin, fmt::format("the manifest declares a message of {}, but holds {}",
                                          counted(length, "byte"), groupDigits(message.size())));
    }
    return message;
}

} // namespace tablewright::lance
