// SPDX-License-Identifier: MIT
// The .config(KEY, VALUE) chains of Scala and Java, for which tokens are enough.
#include "jobs/readers/Readers.h"

#include "common/Text.h"

#include <span>

namespace tablewright::readers {
namespace {

struct JvmToken {
    Span span;
    std::string_view text;
    std::optional<std::string> value; ///< Of a string; unknown parts of an interpolated one are marked.
};

/// What Scala's s"…" makes of a text.
std::string withInterpolations(std::string_view text)
{
    const std::size_t dollar = text.find('$');
    return std::string(text.substr(0, dollar)).append(dollar != std::string_view::npos ? unknownPart : "");
}

void addJvmTokens(const SourceFile& file, Span span, std::vector<JvmToken>& tokens)
{
    const std::string_view text = file.text().substr(0, span.end);
    const auto past = [text](std::string_view end, std::size_t from) {
        return std::min(text.find(end, from), text.size()) + end.size();
    };
    for (std::size_t at = span.begin; at < text.size();) {
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*") || static_cast<unsigned char>(rest.front()) <= ' ') {
            at = rest.starts_with("//") ? past("\n", at) : rest.starts_with("/*") ? past("*/", at + 2) : at + 1;
            continue;
        }
        std::size_t end = at;
        while (end < text.size() && (isAsciiAlphanumeric(text[end]) || text[end] == '_' ||
                                     (text[end] == '.' && isWordOf(rest.substr(0, 1), "") && rest.front() <= '9'))) {
            ++end;
        }
        JvmToken token;
        if (end < text.size() && text[end] == '"') {
            const bool interpolated = end > at;
            const std::size_t quotes = text.substr(end).starts_with(R"(""")") ? 3 : 1;
            const std::size_t begin = end + quotes;
            for (end = begin; end < text.size() && !text.substr(end).starts_with(std::string(quotes, '"')) &&
                              (quotes == 3 || text[end] != '\n');) {
                end = interpolated && text.substr(end).starts_with("${")
                          ? past("}", end)
                          : end + (text[end] == '\\' && quotes == 1 ? 2 : 1);
            }
            const std::string_view body = text.substr(std::min(begin, text.size()), end - begin);
            token.value = quotes == 3 ? std::string(body)
                                      : code::unescaped(body, Language::Jvm).value_or(std::string(unknownPart));
            token.value = interpolated ? withInterpolations(*token.value) : *token.value;
            end += quotes;
        } else if (end == at) {
            const bool character = rest.starts_with("'\"'") || rest.starts_with("'('") || rest.starts_with("')'");
            end += character ? 3 : rest.starts_with("'\\") ? 4 : 1;
        }
        token.span = {at, std::min(end, text.size())};
        token.text = text.substr(at, end - at);
        tokens.push_back(std::move(token));
        at = end;
    }
}

/// Of the whole file, or of a notebook's cells in Scala or Java.
std::vector<JvmToken> jvmTokens(const SourceFile& file)
{
    std::vector<JvmToken> tokens;
    for (const SourceFile::Cell& cell : file.cells().empty() ? std::vector{file.cellAt(0)} : file.cells()) {
        if (cell.language == Language::Jvm) {
            addJvmTokens(file, cell.span, tokens);
        }
    }
    return tokens;
}

using JvmTokens = std::span<const JvmToken>;

/// The arguments after an opening parenthesis. `at` ends on the closing one.
std::vector<JvmTokens> jvmArguments(JvmTokens tokens, std::size_t& at)
{
    std::vector<JvmTokens> arguments;
    std::size_t begin = at + 1;
    for (int depth = 0; at < tokens.size(); ++at) {
        const std::string_view text = tokens[at].text;
        depth += contains("([{", text) ? 1 : contains(")]}", text) ? -1 : 0;
        if ((depth == 0 || (depth == 1 && text == ",")) && at > begin) {
            arguments.push_back(tokens.subspan(begin, at - begin));
            begin = at + 1;
        }
        if (depth == 0) {
            break;
        }
    }
    return arguments;
}

/// Strings joined by +, as far as they go.
std::string jvmText(JvmTokens tokens)
{
    const std::string_view only = tokens.front().text;
    if (tokens.size() == 1 && (only == "true" || only == "false" || (only.front() >= '0' && only.front() <= '9'))) {
        return std::string(only.substr(0, only.size() - (only.ends_with('L') ? 1 : 0)));
    }
    std::string text;
    for (std::size_t index = 0; index < tokens.size(); index += 2) {
        if (!tokens[index].value || (index + 1 < tokens.size() && tokens[index + 1].text != "+")) {
            return text.append(unknownPart);
        }
        text += *tokens[index].value;
    }
    return text;
}

void addJvmSetting(const SourceFile& file, const std::vector<JvmTokens>& arguments, Span entry, bool chained, Job& job)
{
    if (arguments.size() != 2 || contains(jvmText(arguments[0]), unknownPart)) {
        job.openEnded = true;
        return;
    }
    const auto spanOf = [](JvmTokens tokens) { return Span{tokens.front().span.begin, tokens.back().span.end}; };
    JobOption option = writtenOption(jvmText(arguments[0]), jvmText(arguments[1]),
                                     {{&file, spanOf(arguments[0])}, spanOf(arguments[1]), entry, Notation::Jvm});
    if (!option.isKnown()) {
        option.expression = file.source().slice(spanOf(arguments[1]));
    }
    // A setting that stands apart from the chain may be under any condition.
    const JobOption* earlier = job.find(option.key);
    option.conditional = !chained && (earlier == nullptr || earlier->conditional);
    if (!chained && earlier != nullptr) {
        mergeOption(option, *earlier);
    }
    putSparkOption(job, std::move(option));
}

} // namespace

std::vector<Job> jvmBuilders(const SourceFile& file)
{
    const std::vector<JvmToken> tokens = jvmTokens(file);
    std::vector<Job> jobs;
    std::size_t chainEnd = 0; // Where the builder's own chain would go on.
    for (std::size_t at = 1; at + 2 < tokens.size(); ++at) {
        if (tokens[at].text != ".") {
            continue;
        }
        const std::size_t dot = at;
        const std::string_view name = tokens[at + 1].text;
        // Almond's notebooks have a NotebookSparkSession.
        if (name == "builder" && tokens[at - 1].text.ends_with("SparkSession")) {
            jobs.push_back(sparkJob({&file, tokens[at - 1].span}));
            chainEnd = dot;
        }
        const bool chained = !jobs.empty() && dot == chainEnd;
        if (jobs.empty() || (!chained && name != "config")) {
            continue;
        }
        const bool called = tokens[at + 2].text == "(";
        at += called ? 2 : 1;
        const std::vector<JvmTokens> arguments = called ? jvmArguments(tokens, at) : std::vector<JvmTokens>();
        chainEnd = chained ? at + 1 : chainEnd;
        if (name == "config" && called && at < tokens.size()) {
            addJvmSetting(file, arguments, {tokens[dot].span.begin, tokens[at].span.end}, chained, jobs.back());
        }
    }
    return jobs;
}

} // namespace tablewright::readers
