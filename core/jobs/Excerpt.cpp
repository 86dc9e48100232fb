// SPDX-License-Identifier: MIT
#include "jobs/Excerpt.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"

#include <algorithm>

namespace tablewright {
namespace {

bool isQuoteMark(char character)
{
    return character == '"' || character == '\'' || character == '`';
}

/// The text between the quotes that open at `at`, or up to the end.
Span quotedAt(std::string_view text, std::size_t at)
{
    const std::string quote(text.substr(at).starts_with(std::string(3, text[at])) ? 3 : 1, text[at]);
    Span span{at + quote.size(), at + quote.size()};
    while (span.end < text.size() && !text.substr(span.end).starts_with(quote) &&
           (quote.size() == 3 || text[at] == '`' || text[span.end] != '\n')) {
        span.end += text[span.end] == '\\' ? 2 : 1;
    }
    return {span.begin, std::min(span.end, text.size())};
}

/// Whether a quoted text only says where to look: os.environ["NAME"], getenv("NAME").
bool namesSomething(std::string_view text, std::size_t quote, Span inner)
{
    const std::string_view word = text.substr(inner.begin, inner.end - inner.begin);
    const std::string_view before = trimmed(text.substr(0, quote));
    const bool looksUp = before.ends_with("env(") || before.ends_with(".get(") || before.ends_with("getOrElse(");
    const bool indexes =
        before.size() > 1 && before.ends_with('[') && isWordOf(before.substr(before.size() - 2, 1), "_])");
    return word.empty() || ((indexes || looksUp) && isWordOf(word, "_.-")) || word.starts_with('$');
}

bool namesSecret(std::string_view name)
{
    return isWordOf(name, "_.-") && classifyValue(name, "x").isSecret();
}

/// The values that follow the name of a secret. `quotedOnly` is for code, in which a bare word is a variable.
std::vector<Span> valuesOfSecrets(std::string_view text, bool quotedOnly)
{
    std::vector<Span> spans;
    bool armed = false;
    for (std::size_t at = 0; at < text.size();) {
        const bool quoted = quotedOnly && isQuoteMark(text[at]);
        Span token = quoted ? quotedAt(text, at) : Span{at, at};
        while (!quoted && isWordOf(text.substr(token.end, 1), "_.-")) {
            ++token.end;
        }
        const std::string_view word = text.substr(token.begin, token.end - token.begin);
        const std::size_t next = std::max(at + 1, std::min(token.end + (token.begin - at), text.size()));
        const std::string_view after = trimmed(text.substr(next, 4));
        const bool isKey = after.starts_with(':') || after.starts_with('=');
        if (quoted && ((armed && !isKey && !namesSomething(text, at, token)) || redact(word) != word ||
                       (contains(word, "=") && namesSecret(word.substr(0, word.find('=')))))) {
            spans.push_back(token);
            armed = false;
        } else if (!quotedOnly && armed && word != "value" && word != "name" &&
                   !contains(" \t\n=:\"'<>/", text.substr(at, 1))) {
            token.end = std::min(text.find_first_of("\"'<\n", at), text.size());
            spans.push_back(token);
            armed = false;
            at = token.end;
            continue;
        } else if (!word.empty()) {
            armed = namesSecret(word) || (armed && (!isKey || word == "default" || word == "value"));
        } else if (quotedOnly && (text[at] == '#' || text.substr(at).starts_with("// "))) {
            // A comment can hold an old secret without any quotes.
            const std::string_view comment = text.substr(at, text.find('\n', at) - at);
            for (const Span span :
                 contains(comment, "tablewright:") ? std::vector<Span>() : valuesOfSecrets(comment, false)) {
                spans.push_back({at + span.begin, at + span.end});
            }
            at += comment.size();
            continue;
        } else if (text[at] == '\n' && quotedOnly) {
            const std::string_view before = trimmed(text.substr(0, at));
            armed = armed && !before.empty() && contains("(=:,\\[", before.substr(before.size() - 1));
        }
        at = next;
    }
    return spans;
}

void addSecretsOf(const std::vector<JobOption>& options, const SourcePlace& window,
                  std::vector<std::pair<Span, Value>>& hidden)
{
    const std::string_view text = window.text();
    for (const JobOption& option : options) {
        addSecretsOf(option.nested, window, hidden);
        const Value value = shownValueOf(option);
        if (!value.isSecret()) {
            continue;
        }
        const std::string& secret = option.isKnown() ? option.text : option.expression;
        for (std::size_t at = text.find(secret); at != std::string_view::npos && !secret.empty();
             at = text.find(secret, at + 1)) {
            // A short password is often also a word of the key or of the code.
            if ((at == 0 || !isWordOf(text.substr(at - 1, 1), "_.")) &&
                !isWordOf(text.substr(at + secret.size(), 1), "_.")) {
                hidden.emplace_back(Span{at, at + secret.size()}, value);
            }
        }
        // Escapes, folds and encodings hide a value from the search above.
        const SourcePlace written = option.literal || option.sites.empty()
                                        ? option.literal
                                        : SourcePlace{option.place().file, option.sites.front().value};
        if (written.file == window.file && !contains(written.text(), secret) && !isWordOf(written.text(), "_.") &&
            written.span.begin < window.span.end && written.span.end > window.span.begin) {
            hidden.emplace_back(Span{std::max(written.span.begin, window.span.begin) - window.span.begin,
                                     std::min(written.span.end, window.span.end) - window.span.begin},
                                value);
        }
    }
}

} // namespace

Value shownValueOf(const JobOption& option)
{
    if (option.isKnown()) {
        return option.secret ? Value::secret(option.text) : classifyValue(option.key, option.text);
    }
    const std::string& text = option.expression;
    bool holdsLiteral = contains(text, ":-") || contains(text, ":=") ||
                        !replaceAll(option.text, unknownPart, "").empty() ||
                        (text.starts_with("${") && (contains(text, ",") || contains(text, "-")));
    bool holdsSecret = redact(option.text) != option.text || (text.starts_with('$') && redact(text) != text);
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isQuoteMark(text[at])) {
            const Span inner = quotedAt(text, at);
            const std::string literal = text.substr(inner.begin, inner.end - inner.begin);
            holdsSecret = holdsSecret || redact(literal) != literal;
            holdsLiteral = holdsLiteral || !namesSomething(text, at, inner);
            at = inner.end + (inner.begin - at) - 1;
        }
    }
    const bool secret = (holdsLiteral && classifyValue(option.key, "x").isSecret()) || holdsSecret ||
                        (option.kind == JobOption::Kind::Collection && !valuesOfSecrets(text, true).empty());
    return Value::atRunTime(text, secret);
}

std::vector<ExcerptLine> excerptOf(const Job& job, const SourcePlace& place, int around, Masker& masker)
{
    const SourceText& source = place.file->source();
    const Span cell = place.file->cellAt(place.span.begin).span;
    const int top = source.lineAt(cell.begin);
    const int chosen = source.lineAt(place.span.begin);
    const int first = std::max(top, chosen - around);
    const int last = std::max(chosen, std::min(source.lineAt(std::max<std::size_t>(cell.end, 1) - 1), chosen + around));
    // The name of a secret, or the quote that opens it, may stand well before the first line that is shown.
    constexpr int lookBack = 60;
    const SourcePlace window{
        place.file, {source.startOfLine(std::max(top, first - lookBack)), source.lineEnd(source.startOfLine(last))}};
    const std::string_view text = window.text();

    std::vector<std::pair<Span, Value>> hidden;
    addSecretsOf(job.options, window, hidden);
    const Language language = place.file->language();
    const bool isCode = language == Language::Python || language == Language::TypeScript ||
                        language == Language::JavaScript || language == Language::Jvm;
    for (const Span span : valuesOfSecrets(text, isCode)) {
        const std::string_view value = trimmed(text.substr(span.begin, span.end - span.begin));
        if (!referencedVariable(trimmed(value.substr(0, value.size() - (value.ends_with('\\') ? 1 : 0))))) {
            hidden.emplace_back(span, Value::secret(std::string(value)));
        }
    }
    std::ranges::stable_sort(hidden, {}, [](const auto& each) { return each.first.begin; });

    std::vector<ExcerptLine> lines;
    for (int number = first; number <= last; ++number) {
        const std::size_t begin = source.startOfLine(number) - window.span.begin;
        const std::size_t end = source.lineEnd(source.startOfLine(number)) - window.span.begin;
        const auto shownUpTo = [&](std::size_t stop) {
            std::string shown;
            std::size_t done = begin;
            for (const auto& [span, value] : hidden) {
                if (!masker.reveals() && span.end > done && span.begin < stop) {
                    shown.append(text.substr(done, std::max(span.begin, done) - done))
                        .append(span.begin >= done || done == begin ? masker.label(value) : "");
                    done = std::min(span.end, stop);
                }
            }
            shown.append(text.substr(done, stop - done));
            return replaceAll(masker.reveals() || isCode ? shown : redact(shown), "\t", "    ");
        };
        lines.push_back({number - top + 1, shownUpTo(end), number == chosen,
                         number == chosen ? shownUpTo(place.span.begin - window.span.begin).size() : 0});
    }
    return lines;
}

std::vector<LineWaiver> waiversAt(const SourcePlace& place)
{
    constexpr std::string_view marker = "tablewright: ignore";
    const SourceText& source = place.file->source();
    const std::size_t start = source.lineStart(place.span.begin);
    const std::string_view before = start > 0 ? trimmed(source.slice({source.lineStart(start - 1), start})) : "";
    const bool commentBefore = before.starts_with('#') || before.starts_with("//") || before.starts_with("<!--");
    std::vector<LineWaiver> waivers;
    for (const std::string_view line : {source.slice({start, source.lineEnd(start)}), commentBefore ? before : ""}) {
        const std::size_t found = line.find(marker);
        std::string_view rest = found != std::string_view::npos ? line.substr(found + marker.size()) : "";
        const std::size_t close = rest.starts_with('[') ? rest.find(']') : std::string_view::npos;
        if (found == std::string_view::npos ||
            (close == std::string_view::npos && !rest.empty() && rest.front() != ' ')) {
            continue;
        }
        const std::string_view rules = close != std::string_view::npos ? rest.substr(1, close - 1) : "";
        rest = rest.substr(close + 1);
        for (const std::string_view rule : split(rules, ',')) {
            waivers.push_back({std::string(trimmed(rule)),
                               redact(trimmed(rest.substr(0, std::min(rest.find("-->"), rest.find("*/")))))});
        }
    }
    return waivers;
}

} // namespace tablewright
