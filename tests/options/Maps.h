// SPDX-License-Identifier: MIT
#pragma once

#include "common/Encoding.h"
#include "options/Document.h"

#include <rapidcheck.h>

#include <map>

namespace tablewright::test {

using Map = std::map<std::string, std::string>;

inline Map mapOf(const Document& document)
{
    Map map;
    for (const Entry& entry : document.entries()) {
        map[entry.key] = entry.value.reveal();
    }
    return map;
}

/// "a=1|b=2", which a failed comparison can show.
inline std::string listed(const Map& map)
{
    std::string text;
    for (const auto& [key, value] : map) {
        text += (text.empty() ? "" : "|") + key + '=' + value;
    }
    return text;
}

/// Within a property: text made of what some form or language treats specially.
inline std::string awkwardText()
{
    constexpr std::u32string_view alphabet = U"ab0 \t\n\"'\\#$`{}[]=:,;!&*|>-/%u\x01\x7F\x85é日\u2028\u202E😀";
    std::string text;
    for (int left = *rc::gen::inRange(0, 12); left > 0; --left) {
        appendUtf8(text, alphabet[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, alphabet.size()))]);
    }
    return text;
}

} // namespace tablewright::test
