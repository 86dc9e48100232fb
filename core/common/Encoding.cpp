// SPDX-License-Identifier: MIT
#include "common/Encoding.h"

#include "common/Text.h"

#include <QByteArray>
#include <QRegularExpression>

#include <utf8.h>

#include <iterator>

namespace tablewright {
namespace {

QByteArray borrowedBytes(std::string_view text)
{
    return QByteArray::fromRawData(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace

std::optional<CodePoint> firstCodePoint(std::string_view text)
{
    if (validUtf8Length(text.substr(0, 4)) == 0) {
        return std::nullopt;
    }
    const char* end = text.data();
    const char32_t value = utf8::unchecked::next(end);
    return CodePoint{value, static_cast<std::size_t>(end - text.data())};
}

std::size_t validUtf8Length(std::string_view text)
{
    // Qt answers for whole texts many bytes at a time, but does not say where one goes wrong.
    return QByteArrayView(text.data(), std::ssize(text)).isValidUtf8()
               ? text.size()
               : utf8::find_invalid(text.begin(), text.end()) - text.begin();
}

void appendUtf8(std::string& out, char32_t codePoint)
{
    utf8::unchecked::append(codePoint, std::back_inserter(out));
}

std::string percentDecode(std::string_view text)
{
    if (!contains(text, "%")) {
        return std::string(text);
    }
    // Qt would make a byte of any two characters, where the table libraries keep a malformed escape.
    static const QRegularExpression malformed("%(?![0-9A-Fa-f]{2})");
    const QString escaped = QString::fromLatin1(borrowedBytes(text)).replace(malformed, "%25");
    return QByteArray::fromPercentEncoding(escaped.toLatin1()).toStdString();
}

std::string percentEncode(std::string_view text, bool (*escapes)(unsigned char))
{
    QByteArray kept;
    QByteArray escaped;
    for (const char byte : text) {
        QByteArray& list = escapes(byte) ? escaped : kept;
        if (!list.contains(byte)) {
            list += byte;
        }
    }
    const std::string encoded = borrowedBytes(text).toPercentEncoding(kept, escaped).toStdString();
    return kept.contains('%') ? replaceAll(encoded, "%25", "%") : encoded;
}

bool isReservedInUri(unsigned char byte)
{
    return !isAsciiAlphanumeric(static_cast<char>(byte)) && byte != '-' && byte != '.' && byte != '_' && byte != '~';
}

std::optional<std::string> base64Decode(std::string_view text)
{
    const auto result = QByteArray::fromBase64Encoding(borrowedBytes(text), QByteArray::AbortOnBase64DecodingErrors);
    return result && text.size() % 4 == 0 ? std::optional(result.decoded.toStdString()) : std::nullopt;
}

std::string base64Encode(std::string_view bytes)
{
    return borrowedBytes(bytes).toBase64().toStdString();
}

} // namespace tablewright
