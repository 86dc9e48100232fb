// SPDX-License-Identifier: MIT
#include "options/SourceText.h"

#include "common/Encoding.h"
#include "common/Text.h"

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
/// Bytes 0x80 to 0x9F of Windows-1252; the others are their own code points.
constexpr std::u16string_view windowsBlock = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

std::optional<std::string> fromUtf16(std::string_view bytes, bool little)
{
    const auto unitAt = [&](std::size_t at) -> char32_t {
        const auto low = static_cast<unsigned char>(bytes[at + (little ? 0 : 1)]);
        const auto high = static_cast<unsigned char>(bytes[at + (little ? 1 : 0)]);
        return high << 8 | low;
    };
    if (bytes.size() % 2 != 0) {
        return std::nullopt;
    }
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        char32_t point = unitAt(at);
        if (point >> 11 == 0x1B) {
            at += 2;
            if (point >= 0xDC00 || at == bytes.size() || unitAt(at) >> 10 != 0x37) {
                return std::nullopt;
            }
            point = 0x10000 + ((point - 0xD800) << 10) + (unitAt(at) - 0xDC00);
        }
        appendUtf8(text, point);
    }
    return text;
}

void appendUtf16(std::string& out, char32_t point, bool little)
{
    if (point > 0xFFFF) {
        appendUtf16(out, 0xD800 + ((point - 0x10000) >> 10), little);
        appendUtf16(out, 0xDC00 + (point & 0x3FF), little);
    } else {
        out += static_cast<char>(little ? point : point >> 8);
        out += static_cast<char>(little ? point >> 8 : point);
    }
}

/// Without a mark, UTF-16 shows in the zero byte that each ASCII character has on one side.
bool hasZerosOnOneSide(std::string_view bytes, std::size_t side)
{
    const std::string_view sample = bytes.substr(0, 4096);
    std::size_t zeros[2] = {0, 0};
    for (std::size_t at = 0; at < sample.size(); ++at) {
        zeros[at % 2] += sample[at] == '\0' ? 1 : 0;
    }
    return zeros[side] * 8 > sample.size() && zeros[side] > 8 * zeros[1 - side];
}

bool isBinaryByte(unsigned char byte)
{
    return byte < '\t' || (byte > '\r' && byte < ' ');
}

} // namespace

SourceText::SourceText(std::string name, std::string_view bytes) : m_name(std::move(name))
{
    const std::string text = decode(bytes);
    if (text.find('\0') != std::string::npos) {
        throw Error({m_name}, "holds binary data, not text");
    }
    splitLines(unwrap(text));
    if (const std::size_t colour = m_text.find("\x1B[0"); colour != std::string::npos) {
        fail(colour, "the text holds a terminal's colour codes; write it again with colours switched off");
    }
}

std::string_view SourceText::unwrap(std::string_view text)
{
    constexpr std::string_view fence = "```";
    std::size_t begin = 0;
    std::size_t end = text.size();
    while (text.substr(begin).starts_with(byteOrderMark)) {
        begin += byteOrderMark.size();
    }
    const std::size_t firstLineEnd = text.find_first_of("\r\n");
    if (text.substr(begin).starts_with(fence) && trimmed(text).ends_with(fence) && firstLineEnd < text.rfind(fence)) {
        begin = firstLineEnd;
        end = text.rfind(fence);
    }
    m_prefix = text.substr(0, begin);
    m_suffix = text.substr(end);
    return text.substr(begin, end - begin);
}

std::string SourceText::decode(std::string_view bytes)
{
    const bool little = bytes.starts_with("\xFF\xFE") || hasZerosOnOneSide(bytes, 1);
    if (little || bytes.starts_with("\xFE\xFF") || hasZerosOnOneSide(bytes, 0)) {
        m_encoding = little ? Encoding::Utf16Little : Encoding::Utf16Big;
        auto text = fromUtf16(bytes, little);
        if (!text) {
            throw Error({m_name}, "starts as UTF-16 but is cut off or damaged");
        }
        return std::move(*text);
    }
    const std::string_view valid = bytes.substr(0, validUtf8Length(bytes));
    if (valid.size() == bytes.size()) {
        return std::string(bytes);
    }
    if (std::ranges::any_of(bytes, isBinaryByte)) {
        throw Error({m_name}, "holds binary data, not text");
    }
    if (std::ranges::any_of(valid, [](unsigned char byte) { return byte >= 0x80; })) {
        throw Error({m_name, 1 + static_cast<int>(std::ranges::count(valid, '\n'))},
                    "the text is UTF-8 up to here and then is not; save the whole file as UTF-8");
    }
    m_encoding = Encoding::Windows1252;
    std::string text;
    for (const unsigned char byte : bytes) {
        appendUtf8(text, byte >> 5 == 4 ? windowsBlock[byte - 0x80] : byte);
    }
    return text;
}

std::string SourceText::encode(std::string text) const
{
    if (m_encoding == Encoding::Utf8) {
        return text;
    }
    std::string bytes;
    std::string_view rest = text;
    while (const auto point = firstCodePoint(rest)) {
        rest.remove_prefix(point->size);
        const std::size_t special = windowsBlock.find(static_cast<char16_t>(std::min<char32_t>(point->value, 0xFFFF)));
        if (m_encoding != Encoding::Windows1252) {
            appendUtf16(bytes, point->value, m_encoding == Encoding::Utf16Little);
        } else if (special != std::u16string_view::npos) {
            bytes += static_cast<char>(0x80 + special);
        } else if (point->value <= 0xFF) {
            bytes += static_cast<char>(point->value);
        } else {
            throw Error({m_name}, "is in Windows-1252, which cannot hold the new text; save the file as UTF-8 first");
        }
    }
    return bytes;
}

void SourceText::splitLines(std::string_view text)
{
    m_text.reserve(text.size());
    m_lineStarts.push_back(0);
    std::size_t feed = text.find('\n');
    std::size_t carriage = text.find('\r');
    std::size_t start = 0;
    while (std::min(feed, carriage) != std::string_view::npos) {
        const std::size_t end = std::min(feed, carriage);
        const std::string_view lineEnd = end == feed ? "\n" : end + 1 == feed ? "\r\n" : "\r";
        m_text.append(text.substr(start, end - start)) += '\n';
        m_lineStarts.push_back(m_text.size());
        m_lineEnds.push_back(lineEnd);
        start = end + lineEnd.size();
        feed = feed < start ? text.find('\n', start) : feed;
        carriage = carriage < start ? text.find('\r', start) : carriage;
    }
    m_text += text.substr(start);
}

int SourceText::lineAt(std::size_t offset) const
{
    return static_cast<int>(std::ranges::upper_bound(m_lineStarts, offset) - m_lineStarts.begin());
}

std::size_t SourceText::skipBlanks(std::size_t offset) const
{
    while (at(offset) == ' ' || at(offset) == '\t') {
        ++offset;
    }
    return offset;
}

std::size_t SourceText::skipBlanksBack(std::size_t offset) const
{
    while (offset > 0 && (at(offset - 1) == ' ' || at(offset - 1) == '\t')) {
        --offset;
    }
    return offset;
}

void SourceText::fail(std::size_t offset, const std::string& cause) const
{
    offset = std::min(offset, m_text.size());
    const std::string_view line = slice({lineStart(offset), lineEnd(offset)});
    const char* lookalike = contains(line, "“") || contains(line, "‘") ? " (the line has typographic quotes)"
                            : contains(line, "\xC2\xA0")               ? " (the line has a no-break space)"
                                                                       : "";
    throw Error({m_name, lineAt(offset)}, cause + lookalike);
}

std::string SourceText::spliced(std::vector<Splice> splices) const
{
    std::ranges::stable_sort(splices, {}, [](const Splice& s) { return std::pair(s.span.begin, s.span.end); });
    const std::string_view usualEnd = m_lineEnds.empty() ? "\n" : m_lineEnds.front();
    const std::size_t size = afterLastLine();

    std::string out = m_prefix;
    out.reserve(m_text.size() + m_lineEnds.size() + 256);
    std::size_t done = 0;
    const auto keepUpTo = [&](std::size_t end) {
        for (std::size_t line = lineAt(done) - 1; done < end; ++line) {
            const std::size_t stop = line < m_lineEnds.size() ? m_lineStarts[line + 1] - 1 : m_text.size();
            out += slice({done, std::min(stop, end)});
            if (stop < end) {
                out += line < m_lineEnds.size() ? m_lineEnds[line] : usualEnd;
            }
            done = std::min(stop + 1, end);
        }
    };
    for (const Splice& splice : splices) {
        keepUpTo(std::min(splice.span.begin, size));
        out += replaceAll(splice.text, "\n", usualEnd);
        done = std::max(done, splice.span.end);
    }
    keepUpTo(size);
    if (size > m_text.size() && out.ends_with(usualEnd)) {
        out.resize(out.size() - usualEnd.size());
    }
    return encode(std::move(out) + m_suffix);
}

CharacterIndex::CharacterIndex(std::string_view text) : m_size(text.size())
{
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        if ((text[offset] & 0xC0) == 0x80) {
            m_charactersUpTo.push_back(offset - m_tailOffsets.size());
            m_tailOffsets.push_back(offset);
        }
    }
}

std::size_t CharacterIndex::advance(std::size_t offset, std::size_t characters) const
{
    const std::size_t tailsBefore = std::ranges::lower_bound(m_tailOffsets, offset) - m_tailOffsets.begin();
    const std::size_t character = offset - tailsBefore + characters;
    const std::size_t tails = std::ranges::upper_bound(m_charactersUpTo, character) - m_charactersUpTo.begin();
    return std::min(character + tails, m_size);
}

} // namespace tablewright
