// SPDX-License-Identifier: MIT
// Which reader a text gets. A known extension's form is tried first, and gives way only where the whole text is
// plainly another. Without one, the shape of the lines decides.
#include "options/Reading.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "options/LineShapes.h"

#include <algorithm>

namespace tablewright {
namespace {

/// Null where the name promises no form.
Reader readerOfName(std::string_view path)
{
    const std::string name = toLower(fileName(path));
    for (const auto& [extension, reader] : {std::pair<const char*, Reader>{".json", readJson},
                                            {".jsonc", readJson},
                                            {".yaml", readYaml},
                                            {".yml", readYaml},
                                            {".toml", readToml},
                                            {".env", readDotenv},
                                            {".sh", readShellScript},
                                            {".bash", readShellScript},
                                            {".envrc", readShellScript},
                                            {".properties", readJavaProperties},
                                            {"spark-defaults.conf", readSparkDefaults},
                                            {".ini", readAwsProfiles},
                                            {".py", readPython}}) {
        if (name.ends_with(extension)) {
            return reader;
        }
    }
    return name.starts_with(".env") || contains(name, ".env.") ? readDotenv : nullptr;
}

/// The text from its first character that is neither white space nor in a # comment.
std::string_view significantText(const SourceText& source)
{
    std::size_t offset = source.skipBlanks(0);
    while (source.at(offset) == '\n' || source.at(offset) == '#') {
        offset = source.skipBlanks(source.lineEnd(offset) + 1);
    }
    return source.text().substr(std::min(offset, source.text().size()));
}

/// JSON, a Python dictionary and a YAML flow map all start with a brace. Null where it is meant as JSON.
Reader readerOfBraces(const SourceText& source, Reader named)
{
    const std::string_view text = source.text();
    const std::string_view firstKey = trimmed(significantText(source).substr(1));
    if (named == readYaml || (named != readJson && isWordOf(firstKey.substr(0, 1), "_"))) {
        return readYaml;
    }
    const auto hasPythonWord = [&](std::string_view word) { return contains(text, word); };
    const std::initializer_list<std::string_view> words = {": True", ": False", ": None", ": '", "  # ", "os."};
    const bool python = named == readPython || firstKey.find_first_of("'#") == 0 || trimmed(text).starts_with('#') ||
                        (named != readJson && std::ranges::any_of(words, hasPythonWord));
    return python ? readPython : nullptr;
}

/// A form that all of the lines have, and that the reader of a .env or a properties file would take for its own.
Reader readerOfUniformLines(const LineShapes& shapes)
{
    if (shapes.lines == 0) {
        return nullptr;
    }
    if (shapes.connectionStrings == shapes.lines) {
        return readConnectionString;
    }
    if (shapes.dictionaries > 0 && (shapes.imports || shapes.lines == 1)) {
        return readPython;
    }
    const bool spark = shapes.sparkKeys == shapes.lines || (shapes.sparkStorage && shapes.sparkKeys * 2 > shapes.lines);
    return spark ? readSparkDefaults : nullptr;
}

/// TOML, .env and Java properties all have lines of the form key=value.
Reader readerOfAssignments(const LineShapes& shapes)
{
    const bool toml = shapes.tomlValues == shapes.assignments && shapes.tomlTexts && !shapes.exports;
    if (shapes.sections) {
        return toml && !shapes.profiles ? readToml : readAwsProfiles;
    }
    if (shapes.exports) {
        return readDotenv;
    }
    if (toml && shapes.spaced) {
        return readToml;
    }
    return shapes.javaEscapes || shapes.otherSeparators ? readJavaProperties : readDotenv;
}

/// Null for prose, of which Java would take any words for keys and values, and so show a pasted secret as a key.
Reader guessReader(const LineShapes& shapes)
{
    using Shape = ShapedLine::Shape;
    if (!shapes.first) {
        return shapes.javaEscapes ? readJavaProperties : readDotenv;
    }
    const ShapedLine& first = *shapes.first;
    if (first.text.starts_with("---") || first.text.starts_with("%YAML") || first.key == "-") {
        return readYaml;
    }
    if (isConnectionString(first.text)) {
        return readConnectionString;
    }
    if (first.text.starts_with('[') && first.shape != Shape::Section) {
        return readJson;
    }
    if ((shapes.dictionaries > 0 && (shapes.imports || shapes.variables == 0)) || first.text.starts_with("dict(")) {
        return readPython;
    }
    if (shapes.sparkStorage || shapes.sparkKeys == shapes.lines) {
        return readSparkDefaults;
    }
    if ((first.shape == Shape::ColonAndSpace || shapes.yamlBlocks) && !shapes.topAssignments) {
        return readYaml;
    }
    const bool prose = shapes.assignments == 0 && !shapes.sections && !shapes.exports &&
                       (first.shape == Shape::Word || !isWordOf(first.key, "._-") ||
                        first.key.find_first_of("._") == std::string_view::npos);
    return prose ? nullptr : readerOfAssignments(shapes);
}

/// For a text that the reader of its extension refused; null where it is more likely a damaged file of that form.
Reader readerOfMisnamed(const SourceText& source, Reader named)
{
    const LineShapes shapes(source);
    if (const Reader uniform = readerOfUniformLines(shapes)) {
        return uniform;
    }
    const Reader guess = guessReader(shapes);
    if (named == readJson) {
        return shapes.lines == 1 && shapes.sections ? nullptr : guess;
    }
    if (named == readYaml) {
        return shapes.topColons || shapes.yamlBlocks || shapes.assignments == 0 ? nullptr : guess;
    }
    if (named == readToml && shapes.assignments > 0) {
        const bool profiles = shapes.profiles && !shapes.tomlTexts;
        const bool variables = !shapes.sections && (shapes.exports || (!shapes.spaced && shapes.tomlValues == 0));
        return profiles || variables || guess == readPython ? guess : nullptr;
    }
    if (named == readAwsProfiles) {
        return shapes.sections ? nullptr : guess;
    }
    // A script whose lines are not all a shell's may be sourced by nothing, and read by a .env library instead.
    if (named == readShellScript && guess == readDotenv) {
        return guess;
    }
    const bool plain = guess == readYaml || guess == readPython || guess == readSparkDefaults || shapes.sections;
    return plain && named != readPython ? guess : nullptr;
}

/// The first reader's error stands unless `other` names a second.
template <typename Other>
Reading readWithEither(const SourceText& source, const Selection& selection, Reader reader, Other other)
{
    try {
        return reader(source, selection);
    } catch (const ChoiceNeeded&) {
        throw;
    } catch (const Error&) {
        const Reader second = other();
        if (second == nullptr || second == reader) {
            throw;
        }
        return second(source, selection);
    }
}

Reader readerOfUnnamed(const SourceText& source)
{
    const LineShapes shapes(source);
    const Reader guess = guessReader(shapes);
    if (guess == nullptr) {
        source.fail(shapes.first->text.data() - source.text().data(),
                    "this is not an option file in a known form: JSON, YAML, TOML, .env, Java properties, Spark "
                    "defaults, an AWS profile, an Azure connection string or a Python dictionary");
    }
    return guess;
}

} // namespace

std::optional<std::string> blankTextFor(std::string_view name)
{
    const Reader named = readerOfName(name);
    if (named == nullptr || named == readAwsProfiles || named == readPython) {
        return std::nullopt;
    }
    return named == readJson ? "{}\n" : "";
}

Reading readAnyForm(const SourceText& source, const Selection& selection)
{
    Reader named = readerOfName(source.name());
    const std::string_view text = significantText(source);
    if (text.starts_with('{') || text.starts_with("//") || text.starts_with("/*")) {
        return readWithEither(source, selection, readJson, [&] { return readerOfBraces(source, named); });
    }
    if (text.starts_with("-----BEGIN") || text.starts_with('<')) {
        throw Error({source.name()}, text.starts_with('<') ? "is XML or HTML, which is not a form of option file"
                                                           : "is a key or a certificate, not an option file");
    }
    if (text.empty() && named == readJson) {
        throw Error({source.name()}, "is empty; a JSON file without options holds {}");
    }
    if (named == nullptr || (text.empty() && (named == readAwsProfiles || named == readPython))) {
        return readerOfUnnamed(source)(source, selection);
    }
    if (named == readDotenv || named == readShellScript || named == readJavaProperties) {
        const LineShapes shapes(source);
        const Reader guess = named == readJavaProperties ? guessReader(shapes) : nullptr;
        // Java refuses nothing, so a properties file has no error to give way on.
        const bool otherForm = guess != nullptr && (shapes.sections || shapes.exports || shapes.yamlBlocks);
        if (const Reader other = otherForm ? guess : readerOfUniformLines(shapes)) {
            named = other;
        }
    }
    return readWithEither(source, selection, named, [&] { return readerOfMisnamed(source, named); });
}

} // namespace tablewright
