// SPDX-License-Identifier: MIT
#include "jobs/Patch.h"

#include "common/Text.h"
#include "jobs/Clients.h"
#include "jobs/JobEngine.h"
#include "options/Quoting.h"

#include <QString>

#include <fmt/core.h>

namespace tablewright {
namespace {

using FileSplices = std::map<const SourceFile*, std::vector<Splice>>;

Patch patchOf(const Job& job, const FileSplices& splices)
{
    Patch patch;
    for (const auto& [file, each] : splices) {
        patch.emplace(job.files->pathOf(*file), file->spliced(each));
    }
    return patch;
}

/// In the quotes that `like` has, where the language has a choice.
std::string stringLiteral(std::string_view text, std::string_view like, Notation notation)
{
    std::string quoted = notation == Notation::Jvm ? javaQuoted(text) : doubleQuoted(text);
    const bool plain = quoted.size() == text.size() + 2 && !contains(text, "'");
    if (plain && like.ends_with('\'') && notation != Notation::Jvm) {
        quoted.front() = quoted.back() = '\'';
    }
    return quoted;
}

std::vector<std::string> spellingsOfValue(const std::string& text, std::string_view like, Notation notation)
{
    switch (notation) {
    case Notation::Properties:
        return {propertiesValue(text)};
    case Notation::Xml:
        return {QString::fromStdString(text).toHtmlEscaped().toStdString()};
    case Notation::Bare:
        return {text};
    case Notation::Shell: {
        const std::string quoted = shellQuoted(text);
        return {text, quoted, '"' + quoted + '"', '\'' + quoted + '\''};
    }
    default:
        return {stringLiteral(text, like, notation)};
    }
}

/// Written as the key at `site` is: bare if that is and this can be.
std::string spellingOfKey(const std::string& key, const OptionSite& site)
{
    const std::string_view like = site.key.text();
    const bool quoted = like.ends_with('"') || like.ends_with('\'') || like.ends_with('`');
    switch (site.notation) {
    case Notation::Properties:
        return propertiesKey(key);
    case Notation::Xml:
        return escapeMarkup(key);
    case Notation::Shell:
    case Notation::Bare:
        return key;
    case Notation::Yaml:
        return quoted ? stringLiteral(key, like, site.notation) : yamlKey(key);
    case Notation::Toml:
        return tomlKey(key);
    default:
        return !quoted && isWordOf(key, "_") && key.front() > '9' ? key : stringLiteral(key, like, site.notation);
    }
}

/// JavaScript's { region }, where one word is the key and the value.
bool isShorthand(const OptionSite& site)
{
    return site.notation == Notation::Script && site.key.span.begin == site.value.begin;
}

/// Where the line ends, if only blanks, a comment or a continuation follow the offset.
std::optional<std::size_t> endOfQuietLine(const SourceText& source, std::size_t offset)
{
    const std::string_view rest = trimmed(source.slice({offset, source.lineEnd(offset)}));
    const bool quiet = rest.empty() || rest == "\\" || rest.starts_with('#') || rest.starts_with("//");
    return quiet ? std::optional(source.lineEnd(offset)) : std::nullopt;
}

bool continuesLineBefore(const SourceText& source, std::size_t lineStart)
{
    return lineStart > 1 && source.at(lineStart - 2) == '\\';
}

Splice removalOf(const OptionSite& site)
{
    const SourceText& source = site.key.file->source();
    const bool comma = site.commas && source.at(source.skipBlanks(site.entry.end)) == ',';
    const std::size_t end = comma ? source.skipBlanks(site.entry.end) + 1 : site.entry.end;
    const std::size_t lineStart = source.lineStart(site.entry.begin);
    const std::size_t blanks = source.skipBlanksBack(site.entry.begin);
    const auto lineEnd = blanks == lineStart ? endOfQuietLine(source, end) : std::nullopt;
    const bool continued = blanks == lineStart && continuesLineBefore(source, lineStart);
    if (lineEnd && (!continued || source.at(*lineEnd - 1) == '\\')) {
        return {{lineStart, *lineEnd + 1}, ""};
    }
    if (continued) {
        return {{source.skipBlanksBack(lineStart - 2), end}, ""};
    }
    if (comma) {
        return {endOfQuietLine(source, end) ? Span{blanks, end} : Span{site.entry.begin, source.skipBlanks(end)}, ""};
    }
    const bool afterComma = site.commas && blanks > 0 && source.at(blanks - 1) == ',';
    return {{blanks == lineStart ? site.entry.begin : blanks - (afterComma ? 1 : 0), end}, ""};
}

/// A copy of the entry at `site` with another key and value, after it and laid out as it is.
std::vector<Splice> additionAfter(const OptionSite& site, const std::string& key, const std::string& value)
{
    const SourceText& source = site.key.file->source();
    const Splice keyPart{site.key.span, spellingOfKey(key, site)};
    const Splice valuePart{site.value, value};
    const auto& [first, second] =
        site.key.span.begin < site.value.begin ? std::tie(keyPart, valuePart) : std::tie(valuePart, keyPart);
    const std::string entry =
        isShorthand(site) ? keyPart.text + ": " + value
        : site.notation == Notation::Xml
            ? fmt::format("<property><name>{}</name><value>{}</value></property>", keyPart.text, value)
            : fmt::format("{}{}{}{}{}", source.slice({site.entry.begin, first.span.begin}), first.text,
                          source.slice({first.span.end, second.span.begin}), second.text,
                          source.slice({second.span.end, site.entry.end}));

    const std::size_t end = site.entry.end;
    const std::size_t lineStart = source.lineStart(site.entry.begin);
    const bool startsLine = source.skipBlanks(lineStart) == site.entry.begin;
    const std::string indent(source.slice({lineStart, source.skipBlanks(lineStart)}));
    const bool comma = site.commas && source.at(source.skipBlanks(end)) == ',';
    const auto lineEnd = startsLine ? endOfQuietLine(source, comma ? source.skipBlanks(end) + 1 : end) : std::nullopt;
    if (startsLine && continuesLineBefore(source, lineStart) && !site.commas) {
        return {{{end, end}, " \\\n" + indent + entry}};
    }
    if (lineEnd && source.at(*lineEnd - 1) != '\\') {
        return {{{end, end}, site.commas && !comma ? "," : ""},
                {{*lineEnd, *lineEnd}, '\n' + indent + entry + (comma ? "," : "")}};
    }
    const std::string between = startsLine ? '\n' + indent : entry.starts_with('.') ? "" : " ";
    return {{{end, end}, (site.commas ? "," : "") + between + entry}};
}

bool canBeImitated(const OptionSite& site)
{
    const auto within = [&site](Span part) { return site.entry.begin <= part.begin && part.end <= site.entry.end; };
    const bool apart = site.key.span.end <= site.value.begin || site.value.end <= site.key.span.begin;
    return site.notation != Notation::Fixed && !site.unread && within(site.key.span) && within(site.value) &&
           (apart || isShorthand(site));
}

[[noreturn]] void failByHand(const Job& job, const JobOption& option, std::string_view what)
{
    throw Error((option.place() ? option.place() : job.place).origin(), fmt::format("{}; nothing was changed", what));
}

/// dlt keeps its credentials' fields apart from the options that it hands to deltalake as they are.
bool mayStandBeside(const Job& job, const JobOption& neighbour, const std::string& key)
{
    return job.client != "dlt" ||
           clientNamed("dlt", false).sections.at("credentials").keys.contains(key) != neighbour.section.empty();
}

} // namespace

std::vector<Patch> patchesToSet(const Job& job, const JobOption& option, const std::string& value)
{
    if (!option.literal) {
        failByHand(job, option,
                   fmt::format("{} is {}, so there is no literal to change; change the expression here by hand",
                               option.key,
                               option.isKnown()          ? "put together or kept elsewhere"
                               : option.sites.size() > 1 ? "set in several places"
                                                         : "known only at run time"));
    }
    if (option.literalShared) {
        throw Error(option.literal.origin(),
                    fmt::format("{} takes its value from here, and other code does too; change it here by hand "
                                "if that is meant for all of them; nothing was changed",
                                option.key));
    }
    const Language language = option.literal.file->cellAt(option.literal.span.begin).language;
    const Notation notation = language == Language::Python                                           ? Notation::Python
                              : language == Language::TypeScript || language == Language::JavaScript ? Notation::Script
                              : language == Language::Yaml && option.sites.front().notation == Notation::Fixed
                                  ? Notation::Yaml
                                  : option.sites.front().notation;
    std::vector<std::string> spellings = spellingsOfValue(value, option.literal.text(), notation);
    // A client that takes booleans and numbers goes on getting them.
    if (!takesOnlyStrings(job) && !job.client.empty() && option.kind != JobOption::Kind::Text &&
        (notation == Notation::Python)) {
        const std::string word = toLower(value);
        spellings.front() = word == "true"                      ? "True"
                            : word == "false"                   ? "False"
                            : parseInteger<std::int64_t>(value) ? value
                                                                : spellings.front();
    }
    std::vector<Patch> patches;
    patches.reserve(spellings.size());
    for (const std::string& spelling : spellings) {
        patches.push_back(patchOf(job, {{option.literal.file, {{option.literal.span, spelling}}}}));
    }
    return patches;
}

std::vector<Patch> patchesToAdd(const Job& job, const std::string& key, const std::string& value)
{
    // The last entry of the job's own file is the least likely to be overridden, or shared with other jobs.
    std::vector<const JobOption*> models;
    for (const JobOption& option : job.options) {
        if (!option.conditional && !option.sites.empty() && canBeImitated(option.sites.front()) &&
            mayStandBeside(job, option, key)) {
            models.push_back(&option);
        }
    }
    const auto isFileSystemKey = [&job](std::string_view each) { return flatKeyOf(job, each).starts_with("fs."); };
    std::ranges::stable_sort(models, std::greater(), [&](const JobOption* model) {
        return std::tuple(isFileSystemKey(model->key) == isFileSystemKey(key), model->place().file == job.place.file,
                          model->place().span.begin);
    });
    models.resize(std::min<std::size_t>(models.size(), 4));

    std::vector<Patch> patches;
    for (const JobOption* model : models) {
        const OptionSite& site = model->sites.front();
        std::string written = key;
        if (job.client == "spark" && !key.starts_with("spark.")) {
            const bool samePrefix = isFileSystemKey(model->key) == isFileSystemKey(key);
            written.insert(0, samePrefix ? model->key.substr(0, model->key.size() - flatKeyOf(job, model->key).size())
                                         : "spark.hadoop.");
        }
        for (const std::string& spelling :
             spellingsOfValue(value, site.key.file->source().slice(site.value), site.notation)) {
            patches.push_back(patchOf(job, {{site.key.file, additionAfter(site, written, spelling)}}));
        }
    }
    if (job.emptyMap && job.options.empty()) {
        const std::size_t inside = job.emptyMap.span.begin + 1;
        patches.push_back(
            patchOf(job, {{job.emptyMap.file, {{{inside, inside}, doubleQuoted(key) + ": " + doubleQuoted(value)}}}}));
    }
    if (patches.empty()) {
        failByHand(
            job, {},
            fmt::format(
                "no part of this job's map is written out on every branch, so {} has nowhere to go; add it by hand "
                "to what this call is given",
                key));
    }
    return patches;
}

Patch patchToRemove(const Job& job, const JobOption& option)
{
    if (option.sites.empty() || option.sites.front().notation == Notation::Fixed) {
        failByHand(job, option,
                   fmt::format("{} has no entry of its own to remove; take it out here by hand", option.key));
    }
    return patchOf(job, {{option.place().file, {removalOf(option.sites.front())}}});
}

Patch patchToRename(const Job& job, const JobOption& option, const std::string& key)
{
    FileSplices splices;
    for (const OptionSite& site : option.sites) {
        if (site.notation != Notation::Fixed) {
            const std::string prefix = option.key.substr(0, option.key.size() - flatKeyOf(job, option.key).size());
            const std::string text = spellingOfKey(key.starts_with("spark.") ? key : prefix + key, site);
            splices[site.key.file].push_back(
                {site.key.span, isShorthand(site) ? fmt::format("{}: {}", text, site.key.text()) : text});
        }
    }
    if (splices.empty()) {
        failByHand(job, option,
                   fmt::format("{} is not written out as a key; rename it to {} here by hand", option.key, key));
    }
    return patchOf(job, splices);
}

} // namespace tablewright
