// SPDX-License-Identifier: MIT
#include "options/LineShapes.h"

#include "common/Text.h"
#include "options/Quoting.h"
#include "options/Reading.h"

#include <algorithm>

namespace tablewright {
namespace {

bool startsWithOneOf(std::string_view text, std::string_view characters)
{
    return !text.empty() && std::ranges::count(characters, text.front()) > 0;
}

bool hasTomlText(const ShapedLine& line)
{
    return startsWithOneOf(line.value, "\"'[{");
}

bool hasTomlValue(const ShapedLine& line)
{
    const std::string_view word = trimmed(line.value.substr(0, line.value.find('#')));
    return hasTomlText(line) || word == "true" || word == "false" ||
           (!word.empty() && word.find_first_not_of("0123456789_.+-:eTZ") == std::string_view::npos);
}

/// "x = {'a': 1}" or "storage_options=dict(", and not TOML's "x = {a = 1}".
bool assignsDictionary(const ShapedLine& line)
{
    if (!contains(line.text, "{") && !contains(line.text, "(")) {
        return false;
    }
    const std::string_view code = line.text.substr(0, line.text.find(" #"));
    const std::size_t named = std::min(code.find("storage_options"), code.find("STORAGE_OPTIONS"));
    const std::size_t equals = code.find('=', named);
    const bool ofOptions = equals != std::string_view::npos && isWordOf(code.substr(named, equals - named), "_ :[],");
    if (line.exported || (!ofOptions && !(line.shape == ShapedLine::Shape::Equals && line.spaced))) {
        return false;
    }
    const std::string_view assigned = ofOptions ? trimmed(code.substr(equals + 1)) : line.value;
    const std::size_t separator = assigned.find_first_of("=:");
    return assigned.starts_with("dict(") ||
           (assigned.starts_with('{') && (separator == std::string_view::npos || assigned[separator] == ':'));
}

bool hasJavaEscape(const ShapedLine& line)
{
    std::string decoded;
    std::size_t digits = std::min(line.value.find("\\u"), line.value.size()) + 2;
    return line.text.starts_with('!') ||
           (!hasTomlText(line) &&
            (line.text.ends_with('\\') || contains(line.value, "\\:") || contains(line.value, "\\=") ||
             appendEscapedCodePoint(decoded, line.value, digits, 4)));
}

/// An offset on the last line of a value that may be continued or quoted over several.
std::size_t endOfValue(const SourceText& source, const ShapedLine& line)
{
    const std::string_view text = source.text();
    const std::string_view value = line.value;
    std::size_t offset = line.text.data() - text.data();
    if (line.shape == ShapedLine::Shape::Equals && startsWithOneOf(value, "\"'")) {
        const std::string_view quote = value.substr(0, value.starts_with(std::string(3, value[0])) ? 3 : 1);
        const std::size_t close = text.find(quote, value.data() - text.data() + quote.size());
        return close == std::string_view::npos ? offset : close;
    }
    while (source.at(source.lineEnd(offset) - 1) == '\\' && source.lineEnd(offset) < text.size()) {
        offset = source.lineEnd(offset) + 1;
    }
    return offset;
}

} // namespace

ShapedLine::ShapedLine(std::string_view whole) : text(trimmed(whole)), indented(whole.front() != text.front())
{
    exported = text.starts_with("export ") || text.starts_with("export\t");
    const std::string_view pair = exported ? trimmed(text.substr(text.find_first_of(" \t"))) : text;
    const bool quoted = pair.front() == '"' || pair.front() == '\'';
    const std::size_t closingQuote = quoted ? std::min(pair.find(pair.front(), 1), pair.size()) : 0;
    const auto endsKey = [](char c) { return c == ' ' || c == '\t' || c == '=' || c == ':'; };
    key = {pair.begin(), std::find_if(pair.begin() + closingQuote, pair.end(), endsKey)};
    const std::string_view after = pair.substr(key.size());
    const std::string_view rest = trimmed(after);
    spaced = after.size() != rest.size();
    value = rest.starts_with('=') || rest.starts_with(':') ? trimmed(rest.substr(1)) : rest;
    if (text.starts_with('[') && contains(text, "]") && !contains(text.substr(0, text.find(']')), ",")) {
        shape = Shape::Section;
    } else if (rest.starts_with(':')) {
        shape = rest.size() == 1 || rest[1] == ' ' || rest[1] == '\t' ? Shape::ColonAndSpace : Shape::Colon;
    } else {
        shape = rest.starts_with('=') ? Shape::Equals : rest.empty() ? Shape::Word : Shape::Space;
    }
}

LineShapes::LineShapes(const SourceText& source)
{
    for (std::size_t start = 0; start < source.text().size(); start = source.lineEnd(start) + 1) {
        const std::string_view whole = source.slice({start, source.lineEnd(start)});
        if (startsWithOneOf(trimmed(whole), "#;") || trimmed(whole).empty()) {
            continue;
        }
        const ShapedLine line(whole);
        javaEscapes = javaEscapes || hasJavaEscape(line);
        if (!line.text.starts_with('!')) {
            count(line);
        }
        start = endOfValue(source, line);
    }
}

void LineShapes::count(const ShapedLine& line)
{
    using Shape = ShapedLine::Shape;
    const bool assigns = line.shape == Shape::Equals;
    const bool dictionary = assignsDictionary(line);
    const bool tomlValue = assigns && hasTomlValue(line);
    const bool variable = assigns && !dictionary && !line.spaced && !line.indented &&
                          ((!tomlValue && !contains(line.value, "(")) || line.key == toUpper(line.key));
    if (!first) {
        first = line;
    }
    ++lines;
    assignments += assigns ? 1 : 0;
    variables += variable ? 1 : 0;
    dictionaries += dictionary ? 1 : 0;
    tomlValues += tomlValue ? 1 : 0;
    sparkKeys += line.key.starts_with("spark.") ? 1 : 0;
    connectionStrings += isConnectionString(line.text) ? 1 : 0;
    tomlTexts = tomlTexts || (assigns && hasTomlText(line));
    spaced = spaced || (assigns && line.spaced);
    exports = exports || line.exported;
    imports = imports || (line.shape == Shape::Space && (line.key == "import" || line.key == "from"));
    sections = sections || (line.shape == Shape::Section && !line.indented);
    profiles = profiles || line.text.starts_with("[default]") || line.text.starts_with("[profile ");
    otherSeparators = otherSeparators || (!assigns && line.shape != Shape::Word);
    topAssignments = topAssignments || (assigns && !line.indented);
    topColons = topColons || (line.shape == Shape::ColonAndSpace && !line.indented);
    yamlBlocks = yamlBlocks || (m_opensBlock && line.indented && line.shape == Shape::ColonAndSpace);
    m_opensBlock = !assigns && line.text.ends_with(':');
    sparkStorage =
        sparkStorage ||
        (!line.indented && (line.key.starts_with("spark.sql.catalog.") || line.key.starts_with("spark.hadoop.")));
}

} // namespace tablewright
