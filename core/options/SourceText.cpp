// SPDX-License-Identifier: MIT
#include "options/SourceText.h"

#include "common/Encoding.h"
#include "common/Text.h"

#include <QStringDecoder>
#include <QStringEncoder>

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::string_view utf8Name = "UTF-8";
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Qt finds UTF-16 by its byte order mark or, without one, by the first character.
const char* encodingOf(std::string_view bytes)
{
    const char first = bytes.size() < 2 ? '\0' : bytes[bytes[0] == '\0' ? 1 : 0];
    const auto found = QStringConverter::encodingForData({bytes.data(), std::ssize(bytes)}, first);
    return QStringConverter::nameForEncoding(found.value_or(QStringConverter::Utf8));
}

/// A byte order mark is kept, as a character.
QString decoded(const char* encoding, std::string_view bytes)
{
    QStringDecoder decoder(encoding, QStringConverter::Flag::ConvertInitialBom);
    return decoder(QByteArrayView(bytes.data(), std::ssize(bytes)));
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
    m_encoding = encodingOf(bytes);
    if (m_encoding == utf8Name) {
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
        m_encoding = "Windows-1252";
    }
    std::string text = decoded(m_encoding.c_str(), bytes).toStdString();
    // So that an edit can keep every other byte.
    if (encode(text) != bytes) {
        throw Error({m_name}, "starts as " + m_encoding + " but is cut off or damaged");
    }
    return text;
}

std::string SourceText::encode(std::string text) const
{
    if (m_encoding == utf8Name) {
        return text;
    }
    QStringEncoder encoder(m_encoding.c_str());
    const QByteArray bytes = encoder(decoded(utf8Name.data(), text));
    if (encoder.hasError()) {
        throw Error({m_name}, "is in " + m_encoding + ", which cannot hold the new text; save the file as UTF-8 first");
    }
    return bytes.toStdString();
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
    const std::string_view above = slice({startOfLine(std::max(lineAt(offset) - 1, 1)), lineStart(offset)});
    const char* lookalike = contains(line, "“") || contains(line, "‘") ? " (the line has typographic quotes)"
                            : contains(line, "\xC2\xA0")               ? " (the line has a no-break space)"
                            : contains(above, "\xC2\xA0")              ? " (the line above has a no-break space)"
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
