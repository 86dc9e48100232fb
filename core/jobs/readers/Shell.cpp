// SPDX-License-Identifier: MIT
// spark-submit in a shell script or in a container's command, and the settings that a script writes out.
#include "jobs/readers/Readers.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "jobs/code/Parser.h"

namespace tablewright::readers {
namespace {

using code::SyntaxNode;

struct ShellWord {
    std::string text; ///< With its unknown parts marked.
    Span span;        ///< In the text that was parsed.
    bool conditional = false;
};

using ShellWords = std::vector<ShellWord>;

bool startsSpark(std::string_view word)
{
    constexpr std::string_view programs[] = {
        "spark-submit",          "spark3-submit",          "spark-shell", "spark-sql", "pyspark",
        "start-thriftserver.sh", "start-connect-server.sh"};
    return std::ranges::count(programs, fileName(word)) > 0;
}

/// Removes the backslashes before any of `escapable`, or before anything if that is empty.
std::string withoutBackslashes(std::string_view text, std::string_view escapable)
{
    std::string out;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool escapes = text[at] == '\\' && at + 1 < text.size() &&
                             (escapable.empty() || contains(escapable, text.substr(at + 1, 1)));
        at += escapes ? 1 : 0;
        out += escapes && text[at] == '\n' ? "" : text.substr(at, 1);
    }
    return out;
}

class ShellReader {
public:
    /// Without `within`, the text is the file's own.
    ShellReader(const SourceFile& file, std::string_view text, std::optional<Span> within, int depth = 0)
        : m_file(file), m_text(withoutTemplates(text)), m_within(within), m_cursor(within ? within->begin : 0),
          m_depth(depth)
    {
    }

    std::vector<Job> read()
    {
        const code::ParsedText parsed(code::Grammar::Bash, m_text, m_file.source());
        visit(parsed.root());
        // The grammar stumbles over some valid scripts, so an error counts only if it may have hidden a job.
        if (const auto error = parsed.root().firstError(); error && m_jobs.empty() && !m_within) {
            m_file.source().fail(*error, "not a shell script that can be read");
        }
        return std::move(m_jobs);
    }

private:
    void visit(SyntaxNode node)
    {
        const code::DepthGuard guard(m_depth, m_file.source(), m_within ? m_within->begin : node.span().begin);
        const std::string_view type = node.type();
        if (type == "variable_assignment") {
            assign(node);
        } else if (type == "command" && !node.firstError()) {
            ShellWords words;
            for (const SyntaxNode& child : node.children()) {
                if (child.type() != "variable_assignment" && !child.type().ends_with("redirect")) {
                    expand(child.type() == "command_name" ? child.first() : child, words);
                }
            }
            runCommand(words);
        } else if (type == "redirected_statement" && !m_within) {
            readHereDocument(node);
        } else if (type == "for_statement") {
            m_variables.erase(std::string(node.field("variable").text()));
        }
        const bool optional = type == "if_statement" || type == "elif_clause" || type == "else_clause" ||
                              type == "case_item" || type == "do_group" || type == "function_definition" ||
                              type == "list";
        const auto before = optional ? m_variables : Variables();
        for (const SyntaxNode& child : node.children()) {
            if (child.type() == "elif_clause" || child.type() == "else_clause") {
                doubtChangesSince(before);
            }
            if (type != "command" || child.type() != "variable_assignment") {
                visit(child);
            }
        }
        if (optional) {
            doubtChangesSince(before);
        }
    }

    void readHereDocument(SyntaxNode statement)
    {
        for (const SyntaxNode& redirect : statement.children()) {
            for (const SyntaxNode& part : redirect.children()) {
                if (part.type() == "heredoc_body") {
                    // In "a && cat <<END" the statement begins with a, perhaps lines before.
                    const SourceText& source = m_file.source();
                    const Span heading{source.skipBlanks(source.lineStart(redirect.span().begin)),
                                       source.lineEnd(redirect.span().begin)};
                    std::ranges::move(embeddedFile(m_file, heading, part.span()), std::back_inserter(m_jobs));
                }
            }
        }
    }

    using Variables = std::map<std::string, ShellWords>;

    /// Words that were appended may be there; any other change leaves the value unknown.
    void doubtChangesSince(const Variables& before)
    {
        for (auto& [name, words] : m_variables) {
            const auto earlier = before.find(name);
            const ShellWords old = earlier != before.end() ? earlier->second : ShellWords();
            const auto differs = std::ranges::mismatch(old, words, {}, &ShellWord::text, &ShellWord::text);
            if (differs.in1 == old.end() && words.size() > 1) {
                std::for_each(differs.in2, words.end(), [](ShellWord& word) { word.conditional = true; });
            } else if (differs.in1 != old.end() || differs.in2 != words.end()) {
                words = {{std::string(unknownPart)}};
            }
        }
    }

    void assign(SyntaxNode node)
    {
        const SyntaxNode value = node.field("value");
        const std::string name(node.field("name").text());
        ShellWords words = node.has("+=") ? m_variables[name] : ShellWords();
        if (value.type() == "array") {
            for (const SyntaxNode& item : value.children()) {
                expand(item, words);
            }
        } else if (words.empty()) {
            words.push_back({value ? textOf(value) : "", value ? value.span() : node.span()});
        } else {
            words.front().text += textOf(value);
        }
        constexpr std::size_t mostWords = 2000;
        m_variables[name] = words.size() <= mostWords ? words : ShellWords{{std::string(unknownPart)}};
    }

    /// The words of the variable that a plain expansion names; null for any other node.
    const ShellWords* variableOf(SyntaxNode node) const
    {
        std::string_view name = node.text();
        if (node.type() != "simple_expansion" && node.type() != "expansion") {
            return nullptr;
        }
        name = name.starts_with("${") ? name.substr(2, name.size() - 3) : name.substr(1);
        const auto found = m_variables.find(std::string(name.substr(0, name.size() - (name.ends_with("[@]") ? 3 : 0))));
        return found == m_variables.end() ? nullptr : &found->second;
    }

    std::string textOf(SyntaxNode node) const
    {
        const std::string_view type = node.type();
        const std::string_view text = node.text();
        if (type == "word" || type == "number") {
            return withoutBackslashes(text, "");
        }
        if (type == "raw_string" && text.size() > 1) {
            return std::string(text.substr(1, text.size() - 2));
        }
        if (type != "string" && type != "concatenation") {
            const ShellWords* words = variableOf(node);
            constexpr std::size_t longest = 1 << 16;
            return words != nullptr && words->size() == 1 && words->front().text.size() < longest
                       ? words->front().text
                       : std::string(unknownPart);
        }
        std::string out;
        const std::size_t quote = type == "string" ? 1 : 0;
        std::size_t done = node.span().begin + quote;
        const auto takeUpTo = [&](std::size_t end) {
            out += withoutBackslashes(std::string_view(m_text).substr(done, std::max(done, end) - done), "$`\"\\\n");
        };
        for (const SyntaxNode& child : node.children()) {
            if (child.type() != "string_content") {
                // The grammar counts the blanks before an expansion in a string as a part of it.
                const std::size_t blanks =
                    child.text().size() - std::min(trimmed(child.text()).size(), child.text().size());
                takeUpTo(child.span().begin + (quote > 0 ? blanks : 0));
                out += textOf(child);
                done = child.span().end;
            }
        }
        takeUpTo(node.span().end - quote);
        return out;
    }

    void expand(SyntaxNode node, ShellWords& words) const
    {
        const bool quoted = node.type() == "string";
        const ShellWords* variable = variableOf(quoted && node.children().size() == 1 ? node.first() : node);
        if (variable != nullptr && contains(node.text(), "[@]")) {
            words.insert(words.end(), variable->begin(), variable->end());
        } else if (variable != nullptr && !quoted && variable->size() == 1) {
            const std::string flat = replaceAll(replaceAll(variable->front().text, "\n", " "), "\t", " ");
            for (const std::string_view part : split(flat, ' ')) {
                if (!part.empty()) {
                    words.push_back(
                        {std::string(part), variable->front().span.empty() ? node.span() : variable->front().span});
                }
            }
        } else if (node) {
            words.push_back({textOf(node), node.span()});
        }
    }

    std::string_view sourceOf(const ShellWord& word) const
    {
        return std::string_view(m_text).substr(word.span.begin, word.span.end - word.span.begin);
    }

    /// Where a piece of a word stands in the file; the word's own place if it is not written out.
    Span locate(std::string_view piece, const ShellWord& word)
    {
        const Span range = m_within ? Span{m_cursor, m_within->end} : word.span;
        const std::size_t found = m_file.source().slice(range).find(piece);
        if (found == std::string_view::npos) {
            return {range.begin, range.begin};
        }
        m_cursor = range.begin + found + piece.size();
        return {range.begin + found, m_cursor};
    }

    void runCommand(const ShellWords& words)
    {
        const auto program = std::ranges::find_if(words, [this](const ShellWord& word) {
            return word.text == unknownPart ? contains(toLower(sourceOf(word)), "spark_submit")
                                            : startsSpark(word.text);
        });
        if (words.empty() || words.front().text == "echo" || words.front().text == "printf") {
            return;
        }
        if (program != words.end()) {
            readSubmit(words, program);
        }
        for (auto word = words.begin() + 1; word < program; ++word) {
            const std::string& flag = std::prev(word)->text;
            if (flag.starts_with('-') && flag.ends_with('c') && contains(word->text, "spark")) {
                const std::string inner = replaceAll(word->text, unknownPart, "$____");
                const Span range = m_within ? Span{m_cursor, m_within->end} : word->span;
                std::ranges::move(ShellReader(m_file, inner, range, m_depth + 100).read(), std::back_inserter(m_jobs));
            }
        }
    }

    void readSubmit(const ShellWords& words, ShellWords::const_iterator word)
    {
        Job job = sparkJob({&m_file, locate(fileName(word->text), *word)});
        bool afterUnknown = false;
        while (++word != words.end()) {
            job.openEnded = job.openEnded || (afterUnknown && word->text != unknownPart &&
                                              (word->text.starts_with("--conf") || !word->text.starts_with('-')));
            if (word->text == unknownPart) {
                afterUnknown = true;
                continue;
            }
            if (!word->text.starts_with('-')) {
                break; // The rest is for the application.
            }
            const ShellWord& flag = *word;
            const std::string name = flag.text.substr(0, flag.text.find('='));
            const bool joined = name.size() < flag.text.size();
            if (name == "--verbose" || name == "-v" || name == "--supervise" || name == "--load-spark-defaults" ||
                (!joined && ++word == words.end())) {
                word -= word == words.end() ? 1 : 0;
                continue;
            }
            const std::string value = word->text.substr(joined ? name.size() + 1 : 0);
            if (name == "--conf" || name == "-c") {
                addSetting(job, flag, *word, value);
            } else if (name == "--packages") {
                job.engine = value;
            }
            job.openEnded = job.openEnded || name == "--properties-file";
        }
        m_jobs.push_back(std::move(job));
    }

    void addSetting(Job& job, const ShellWord& flag, const ShellWord& word, const std::string& setting)
    {
        const std::size_t equals = setting.find('=');
        const std::string key = setting.substr(0, equals);
        if (equals == std::string::npos || contains(key, unknownPart)) {
            job.openEnded = true;
            return;
        }
        const SourceText& source = m_file.source();
        const std::string value = setting.substr(equals + 1);
        const std::size_t begin =
            m_within ? locate(flag.text.substr(0, flag.text.find('=')), flag).begin : flag.span.begin;
        const Span keySpan = locate(key, word);
        const std::size_t first =
            keySpan.end + (source.at(keySpan.end + 1) == '"' || source.at(keySpan.end + 1) == '\'' ? 2 : 1);
        const bool written = !keySpan.empty() && !value.empty() &&
                             source.text().substr(std::min(first, source.text().size())).starts_with(value);
        const bool wholeWord = !m_within && !contains(sourceOf(word), "--conf ");
        const std::size_t end = wholeWord
                                    ? word.span.end
                                    : std::min(source.text().find_first_of(" \n", first + (written ? value.size() : 0)),
                                               source.text().size());
        const Span valueSpan = written ? Span{first, first + value.size()} : Span{std::min(keySpan.end + 1, end), end};
        JobOption option = writtenOption(key, value,
                                         {.key = {&m_file, keySpan},
                                          .value = valueSpan,
                                          .entry = {wholeWord || m_within ? begin : keySpan.begin, end},
                                          .notation = keySpan.empty() ? Notation::Fixed : Notation::Shell,
                                          .unread = key.starts_with("fs.")});
        if (!option.isKnown()) {
            std::string_view text = source.slice(valueSpan);
            const bool closesOuterQuote =
                (text.ends_with('"') || text.ends_with('\'')) && std::ranges::count(text, text.back()) % 2 == 1;
            option.expression = text.substr(0, text.size() - (closesOuterQuote ? 1 : 0));
        }
        option.literal = written ? option.literal : SourcePlace{};
        const JobOption* earlier = job.find(key);
        option.conditional = word.conditional && (earlier == nullptr || earlier->conditional);
        if (word.conditional && earlier != nullptr) {
            mergeOption(option, *earlier);
        }
        putSparkOption(job, std::move(option));
    }

    const SourceFile& m_file;
    const std::string m_text;
    const std::optional<Span> m_within;
    std::size_t m_cursor; ///< How far the words of an embedded command have been found.
    int m_depth;
    Variables m_variables;
    std::vector<Job> m_jobs;
};

} // namespace

std::vector<Job> shellScript(const SourceFile& file)
{
    return ShellReader(file, file.text(), std::nullopt).read();
}

std::vector<Job> commandLine(const SourceFile& file, std::string_view text, Span within)
{
    return ShellReader(file, text, within).read();
}

} // namespace tablewright::readers
