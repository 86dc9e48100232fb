// SPDX-License-Identifier: MIT
#include "jobs/readers/Readers.h"

#include "common/Text.h"
#include "options/Reading.h"

#include <QRegularExpression>

namespace tablewright::readers {

std::string withoutTemplates(std::string_view text)
{
    std::string result(text);
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
        const std::string_view start = text.substr(open, 2);
        const std::size_t close = start == "{{" || start == "{%"
                                      ? text.substr(open, 2000).find(start == "{{" ? "}}" : "%}", 2)
                                      : std::string_view::npos;
        if (close == std::string_view::npos) {
            continue;
        }
        const std::size_t end = open + close + 2;
        const std::size_t before = open == 0 ? std::string::npos : result.find_last_not_of(" \t", open - 1);
        const std::string_view after = text.substr(std::min(text.find_first_not_of(" \t", end), text.size()));
        const bool alone = (before == std::string::npos || text[before] == '\n') &&
                           (after.empty() || after.starts_with('\n') || after.starts_with('{'));
        // The first line of a YAML block may not have more blanks than those after it.
        const std::size_t near = std::min<std::size_t>(open, 400);
        const std::string_view above = trimmed(std::string_view(result).substr(open - near, near));
        const char blank = above.ends_with('|') || above.ends_with("|-") ? '\n' : ' ';
        result.replace(open, end - open, end - open, alone ? blank : '_');
        result[open] = alone ? blank : '$';
        open = end - 1;
    }
    return result;
}

void noteRunTimeParts(JobOption& option)
{
    static const QRegularExpression part(R"(\$\{[^}]*\}+|\$\([^)]*\)|\{\{.*?\}\}|\$___+|^\$[A-Z_][A-Z0-9_]*$)");
    QString text = QString::fromStdString(option.text);
    if (option.kind != JobOption::Kind::Text || !text.contains(part)) {
        return;
    }
    const bool masked = contains(option.text, "$___") && !option.sites.empty();
    option.expression = masked ? SourcePlace{option.place().file, option.sites.front().value}.text() : option.text;
    option.text = text.replace(part, QString::fromUtf8(unknownPart)).toStdString();
    option.kind = JobOption::Kind::RunTime;
    option.literal = {};
}

JobOption writtenOption(std::string key, std::string text, OptionSite site)
{
    JobOption option{
        .key = std::move(key), .text = std::move(text), .sites = {site}, .literal = {site.key.file, site.value}};
    noteRunTimeParts(option);
    return option;
}

Job sparkJob(SourcePlace place)
{
    return {.place = place, .client = "spark"};
}

void putSparkOption(Job& job, JobOption option)
{
    if (!option.key.starts_with("spark.") && !option.key.starts_with("fs.")) {
        return;
    }
    if (option.key.find_first_of("${") != std::string::npos) {
        job.openEnded = true;
    } else {
        job.put(std::move(option));
    }
}

DataFile::DataFile(const SourceFile& file)
    : m_file(file), m_notation(file.name().ends_with(".toml") ? Notation::Toml : Notation::Yaml),
      m_source(file.name(), m_notation == Notation::Yaml ? withoutTemplates(file.text()) : file.text()),
      m_tree(m_source), m_budget(m_source),
      m_documents(m_notation == Notation::Yaml ? parseYamlTree(m_source, m_tree)
                                               : std::vector{&parseTomlTree(m_source, m_tree)})
{
}

std::vector<const Node*> DataFile::membersOf(const Node* node, int depth) const
{
    std::vector<const Node*> members;
    for (const Member& member : node != nullptr ? m_budget.membersOf(node->resolved(), depth) : std::vector<Member>()) {
        members.push_back(member.node);
    }
    return members;
}

const Node* DataFile::at(const Node* node, std::initializer_list<std::string_view> path) const
{
    for (const std::string_view name : path) {
        const std::vector<const Node*> members = membersOf(node);
        const auto found =
            std::find_if(members.rbegin(), members.rend(), [name](const Node* member) { return member->key == name; });
        node = found != members.rend() ? &(*found)->resolved() : nullptr;
    }
    return node;
}

JobOption DataFile::optionOf(const Node& member) const
{
    const Node& value = member.resolved();
    const bool commas = member.parent != nullptr && member.parent->braced;
    JobOption option = writtenOption(
        member.key, value.text,
        {{&m_file, member.keySpan}, member.valueSpan, {member.begin, member.valueSpan.end}, m_notation, commas});
    option.literalShared = !member.aliases.empty();
    if (value.kind != Node::Kind::String && value.kind != Node::Kind::Literal) {
        option.kind = value.kind == Node::Kind::Null   ? JobOption::Kind::None
                      : value.kind == Node::Kind::Code ? JobOption::Kind::RunTime
                                                       : JobOption::Kind::Collection;
        option.text.clear();
        option.expression = member.valueSpan.empty() ? "null" : m_file.source().slice(member.valueSpan);
        option.literal = {};
    }
    return option;
}

std::vector<JobOption> DataFile::optionsOf(const Node* map, const std::string& prefix, int depth) const
{
    std::vector<JobOption> options;
    for (const Node* member : membersOf(map != nullptr && map->resolved().isMap() ? map : nullptr, depth)) {
        if (member->resolved().isMap()) {
            std::ranges::move(optionsOf(member, prefix + member->key + '.', depth + 1), std::back_inserter(options));
        } else {
            options.emplace_back(optionOf(*member)).key.insert(0, prefix);
        }
    }
    return options;
}

bool DataFile::isTemplated(const Node& member) const
{
    // The lines that were blanked, from its key to the next line that holds something.
    const std::string_view text = m_source.text();
    const std::size_t end = std::min(text.find_first_not_of(" \n", member.valueSpan.end), text.size());
    for (std::size_t line = m_source.lineEnd(member.begin) + 1; line < end; line = m_source.lineEnd(line) + 1) {
        if (trimmed(m_source.slice({line, m_source.lineEnd(line)})).empty() &&
            m_file.source().at(m_file.source().skipBlanks(line)) == '{') {
            return true;
        }
    }
    return contains(member.text, "$");
}

} // namespace tablewright::readers
