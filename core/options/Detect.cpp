// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "options/Quoting.h"

#include <algorithm>

// The shape of the lines decides the form. The extension only settles what several forms could mean, since a wrong
// guess would give a wrong map in silence: quotes are syntax in a .env file and data in Java properties.
namespace tablewright {
namespace {

enum class Hint { None, Json, Yaml, Toml, Dotenv, Properties, Ini, Python };

Hint hintOf(std::string_view path)
{
    const std::string name = toLower(fileName(path));
    for (const auto& [extension, hint] : {std::pair{".json", Hint::Json},
                                          {".jsonc", Hint::Json},
                                          {".yaml", Hint::Yaml},
                                          {".yml", Hint::Yaml},
                                          {".toml", Hint::Toml},
                                          {".env", Hint::Dotenv},
                                          {".sh", Hint::Dotenv},
                                          {".properties", Hint::Properties},
                                          {".ini", Hint::Ini},
                                          {".py", Hint::Python}}) {
        if (name.ends_with(extension)) {
            return hint;
        }
    }
    return name.starts_with(".env") ? Hint::Dotenv : Hint::None;
}

/// A line that is neither blank nor a comment, split at its first separator.
struct Statement {
    enum class Shape { Equals, ColonAndSpace, Colon, Space, Section, Word };

    explicit Statement(std::string_view whole) : line(trimmed(whole)), indented(whole.front() != line.front())
    {
        exported = line.starts_with("export ") || line.starts_with("export\t");
        const std::string_view text = exported ? trimmed(line.substr(line.find_first_of(" \t"))) : line;
        const bool quoted = text.front() == '"' || text.front() == '\'';
        const std::size_t closingQuote = quoted ? std::min(text.find(text.front(), 1), text.size()) : 0;
        const auto endsKey = [](char c) { return c == ' ' || c == '\t' || c == '=' || c == ':'; };
        key = {text.begin(), std::find_if(text.begin() + closingQuote, text.end(), endsKey)};
        const std::string_view after = text.substr(key.size());
        const std::string_view rest = trimmed(after);
        spaced = after.size() != rest.size();
        value = rest.starts_with('=') || rest.starts_with(':') ? trimmed(rest.substr(1)) : rest;
        if (line.starts_with('[') && contains(line, "]") && !contains(line.substr(0, line.find(']')), ",")) {
            shape = Shape::Section;
        } else if (rest.starts_with(':')) {
            shape = rest.size() == 1 || rest[1] == ' ' || rest[1] == '\t' ? Shape::ColonAndSpace : Shape::Colon;
        } else {
            shape = rest.starts_with('=') ? Shape::Equals : rest.empty() ? Shape::Word : Shape::Space;
        }
    }

    bool hasTomlText() const { return value.find_first_of("\"'[{") == 0; }

    bool hasTomlValue() const
    {
        const std::string_view word = trimmed(value.substr(0, value.find('#')));
        return hasTomlText() || word == "true" || word == "false" ||
               (!word.empty() && word.find_first_not_of("0123456789_.+-:eTZ") == std::string_view::npos);
    }

    /// "x = {'a': 1}" or "storage_options=dict(", and not TOML's "x = {a = 1}".
    bool assignsDictionary(Hint hint) const
    {
        if (!contains(line, "{") && !contains(line, "(")) {
            return false;
        }
        const std::size_t named = std::min(line.find("storage_options"), line.find("STORAGE_OPTIONS"));
        const std::size_t equals = line.find('=', named);
        const bool ofOptions =
            equals != std::string_view::npos && isWordOf(line.substr(named, equals - named), "_ :[],");
        if (!ofOptions && !(hint == Hint::None && shape == Shape::Equals && spaced)) {
            return false;
        }
        const std::string_view assigned = ofOptions ? trimmed(line.substr(equals + 1)) : value;
        const std::size_t separator = assigned.find_first_of("=:");
        return assigned.starts_with("dict(") ||
               (assigned.starts_with('{') &&
                (separator == std::string_view::npos ? hint != Hint::Toml : assigned[separator] == ':'));
    }

    bool hasJavaEscape() const
    {
        std::string decoded;
        std::size_t digits = std::min(value.find("\\u"), value.size()) + 2;
        return line.starts_with('!') ||
               (!hasTomlText() && (line.ends_with('\\') || contains(value, "\\:") || contains(value, "\\=") ||
                                   appendEscapedCodePoint(decoded, value, digits, 4)));
    }

    std::string_view line;
    bool indented = false;
    bool exported = false;
    bool spaced = false; ///< White space follows the key.
    Shape shape = Shape::Word;
    std::string_view key;
    std::string_view value;
};

/// What the statements of a text look like, in numbers.
struct Survey {
    Survey(const SourceText& source, Hint hint)
    {
        for (std::size_t start = 0; start < source.text().size(); start = source.lineEnd(start) + 1) {
            const std::string_view whole = source.slice({start, source.lineEnd(start)});
            if (trimmed(whole).find_first_of("#;") == 0 || trimmed(whole).empty()) {
                continue;
            }
            const Statement statement(whole);
            count(statement, hint);
            start = endOfValue(source, statement);
        }
    }

    /// An offset on the last line of a value that may be continued or quoted over several.
    static std::size_t endOfValue(const SourceText& source, const Statement& statement)
    {
        const std::string_view text = source.text();
        const std::string_view value = statement.value;
        std::size_t offset = statement.line.data() - text.data();
        if (statement.shape == Statement::Shape::Equals && value.find_first_of("\"'") == 0) {
            const std::string_view quote = value.substr(0, value.starts_with(std::string(3, value[0])) ? 3 : 1);
            const std::size_t close = text.find(quote, value.data() - text.data() + quote.size());
            return close == std::string_view::npos ? offset : close;
        }
        while (source.at(source.lineEnd(offset) - 1) == '\\' && source.lineEnd(offset) < text.size()) {
            offset = source.lineEnd(offset) + 1;
        }
        return offset;
    }

    void count(const Statement& statement, Hint hint)
    {
        using Shape = Statement::Shape;
        const bool comment = statement.line.starts_with('!');
        const bool assigns = statement.shape == Shape::Equals && !comment;
        if (!first && !comment) {
            first = statement;
        }
        statements += comment ? 0 : 1;
        assignments += assigns ? 1 : 0;
        tomlValues += assigns && statement.hasTomlValue() ? 1 : 0;
        tomlTexts = tomlTexts || (assigns && statement.hasTomlText());
        spaced = spaced || (assigns && statement.spaced);
        exports = exports || statement.exported;
        sections = sections || (statement.shape == Shape::Section && !statement.indented);
        profiles = profiles || statement.line.starts_with("[default]") || statement.line.starts_with("[profile ");
        java = java || statement.hasJavaEscape();
        otherSeparators = otherSeparators || (!comment && !assigns && statement.shape != Shape::Word);
        topAssignments = topAssignments || (assigns && !statement.indented);
        python = python || statement.assignsDictionary(hint);
        sparkKeys += statement.key.starts_with("spark.") ? 1 : 0;
        sparkStorage = sparkStorage || (!statement.indented && (statement.key.starts_with("spark.sql.catalog.") ||
                                                                statement.key.starts_with("spark.hadoop.")));
    }

    std::optional<Statement> first;
    std::size_t statements = 0;
    std::size_t assignments = 0;
    std::size_t tomlValues = 0;
    std::size_t sparkKeys = 0;
    bool tomlTexts = false;
    bool spaced = false;
    bool exports = false;
    bool sections = false;
    bool profiles = false;
    bool java = false;
    bool otherSeparators = false;
    bool topAssignments = false;
    bool python = false;
    bool sparkStorage = false;
};

/// The text from its first character that is neither white space nor in a # comment.
std::string_view significantText(const SourceText& source)
{
    std::size_t offset = source.skipBlanks(0);
    while (source.at(offset) == '\n' || source.at(offset) == '#') {
        offset = source.skipBlanks(source.lineEnd(offset) + 1);
    }
    return source.text().substr(std::min(offset, source.text().size()));
}

/// JSON, a Python dictionary and a YAML flow map all start with a brace.
Reading readBraces(const SourceText& source, const Selection& selection, Hint hint)
{
    try {
        return readJson(source, selection);
    } catch (const ChoiceNeeded&) {
        throw;
    } catch (const Error&) {
        const std::string_view text = source.text();
        const std::string_view firstKey = trimmed(significantText(source).substr(1));
        if (hint == Hint::Yaml || (hint != Hint::Json && isWordOf(firstKey.substr(0, 1), "_"))) {
            return readYaml(source, selection);
        }
        const auto hasPythonWord = [&](std::string_view word) { return contains(text, word); };
        const std::initializer_list<std::string_view> words = {": True", ": False", ": None", ": '", "  # ", "os."};
        if (hint == Hint::Python || firstKey.find_first_of("'#") == 0 || trimmed(text).starts_with('#') ||
            (hint != Hint::Json && std::ranges::any_of(words, hasPythonWord))) {
            return readPython(source, selection);
        }
        throw;
    }
}

Reader readerOfEmptyText(const SourceText& source, Hint hint)
{
    if (hint == Hint::Json) {
        throw Error({source.name()}, "is empty; a JSON file without options holds {}");
    }
    return hint == Hint::Yaml         ? readYaml
           : hint == Hint::Toml       ? readToml
           : hint == Hint::Properties ? readJavaProperties
                                      : readDotenv;
}

/// TOML, .env and Java properties all have lines of the form key=value.
Reader readerOfAssignments(const Survey& survey, Hint hint)
{
    const bool allToml = survey.tomlValues == survey.assignments && !survey.exports;
    if (survey.sections) {
        const bool toml = hint == Hint::Toml ? survey.tomlTexts || allToml || !survey.profiles
                                             : hint != Hint::Ini && !survey.profiles && allToml && survey.tomlTexts;
        return toml ? readToml : readAwsProfiles;
    }
    if (survey.exports || hint == Hint::Dotenv) {
        return readDotenv;
    }
    if (hint == Hint::Properties) {
        return readJavaProperties;
    }
    if (hint == Hint::Toml ? survey.spaced || survey.tomlValues > 0 : allToml && survey.spaced && survey.tomlTexts) {
        return readToml;
    }
    return survey.java || survey.otherSeparators ? readJavaProperties : readDotenv;
}

Reader readerOfLines(const SourceText& source, Hint hint)
{
    using Shape = Statement::Shape;
    const Survey survey(source, hint);
    if (!survey.first) {
        return survey.java ? readJavaProperties : readerOfEmptyText(source, hint);
    }
    const Statement& first = *survey.first;
    const bool yamlMarker = first.line.starts_with("---") || first.line.starts_with("%YAML") || first.key == "-";
    if (first.line.starts_with("-----BEGIN") || first.line.starts_with('<')) {
        throw Error({source.name()}, first.line.starts_with('<') ? "is XML or HTML, which is not a form of option file"
                                                                 : "is a key or a certificate, not an option file");
    }
    if (yamlMarker || (first.shape == Shape::ColonAndSpace && hint == Hint::Yaml)) {
        return readYaml;
    }
    if (isConnectionString(first.line)) {
        return readConnectionString;
    }
    if (first.line.starts_with('[') &&
        (first.shape != Shape::Section || (hint == Hint::Json && survey.statements == 1))) {
        return readJson;
    }
    if (survey.python || hint == Hint::Python || first.line.starts_with("dict(")) {
        return readPython;
    }
    if (hint != Hint::Toml && (survey.sparkStorage || survey.sparkKeys == survey.statements)) {
        return readSparkDefaults;
    }
    if (first.shape == Shape::ColonAndSpace && hint != Hint::Properties && !survey.topAssignments) {
        return readYaml;
    }
    // Java would take any words for keys and values, and so show a pasted secret as a key.
    const bool prose = survey.assignments == 0 && !survey.sections && !survey.exports && hint != Hint::Properties &&
                       (first.shape == Shape::Word || !isWordOf(first.key, "._-") ||
                        first.key.find_first_of("._") == std::string_view::npos);
    if (prose) {
        source.fail(first.line.data() - source.text().data(),
                    "this is not an option file in a known form: JSON, YAML, TOML, .env, Java properties, Spark "
                    "defaults, an AWS profile, an Azure connection string or a Python dictionary");
    }
    return readerOfAssignments(survey, hint);
}

} // namespace

std::optional<std::string> blankTextFor(std::string_view name)
{
    const Hint hint = hintOf(name);
    if (hint == Hint::None || hint == Hint::Ini || hint == Hint::Python) {
        return std::nullopt;
    }
    return hint == Hint::Json ? "{}\n" : "";
}

Reading readAnyForm(const SourceText& source, const Selection& selection)
{
    const Hint hint = hintOf(source.name());
    const std::string_view text = significantText(source);
    if (text.starts_with('{') || text.starts_with("//") || text.starts_with("/*")) {
        return readBraces(source, selection, hint);
    }
    return readerOfLines(source, hint)(source, selection);
}

} // namespace tablewright
