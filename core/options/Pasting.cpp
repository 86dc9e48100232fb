// SPDX-License-Identifier: MIT
#include "options/Pasting.h"

#include "common/Text.h"

#include <QString>

#include <algorithm>

namespace tablewright {
namespace {

bool isPlainAscii(std::string_view value)
{
    return std::ranges::all_of(value, [](char c) { return c >= ' ' && c <= '~'; });
}

bool isUnseen(QChar character)
{
    const QChar::Category category = character.category();
    return category == QChar::Other_Format || (category == QChar::Other_Control && !character.isSpace());
}

bool isTypographicQuote(QChar character)
{
    return character.category() == QChar::Punctuation_InitialQuote ||
           character.category() == QChar::Punctuation_FinalQuote || character == u'„' || character == u'‚';
}

/// A certificate or a key file has lines too, but with words on them.
bool isWrapped(std::string_view value)
{
    value = trimmed(value);
    return value.find_first_of("\r\n") != std::string_view::npos && value.find_first_of(" {") == std::string_view::npos;
}

} // namespace

std::string_view pastingDamage(std::string_view value)
{
    if (isPlainAscii(value)) {
        return {};
    }
    const QString text = QString::fromUtf8(value.data(), std::ssize(value));
    if (value.starts_with("\xEF\xBB\xBF") ||
        std::ranges::any_of(text, isUnseen)) { // Qt drops a leading byte order mark.
        return "holds an invisible character, as text copied from a web page can";
    }
    if (isTypographicQuote(text.front()) || (isTypographicQuote(text.back()) && !text.contains(u' '))) {
        return "is in typographic quotes, which are a part of the value";
    }
    if (isWrapped(value)) {
        return "has a line end inside it, as a long token that was wrapped does";
    }
    return {};
}

std::string withoutPastingDamage(std::string_view value)
{
    if (isPlainAscii(value) && value.find(' ') == std::string_view::npos && !value.starts_with('"') &&
        !value.starts_with('\'')) {
        return std::string(value);
    }
    QString text = QString::fromUtf8(value.data(), std::ssize(value));
    text = text.removeIf(isUnseen).trimmed();
    if (isWrapped(value)) {
        text.removeIf([](QChar character) { return character.isSpace(); });
    }
    if (text.size() > 1 && ((isTypographicQuote(text.front()) && isTypographicQuote(text.back())) ||
                            (text.front() == text.back() && (text.front() == u'"' || text.front() == u'\'')))) {
        text = text.sliced(1, text.size() - 2);
    }
    return text.toStdString();
}

} // namespace tablewright
