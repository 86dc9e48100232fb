// SPDX-License-Identifier: MIT
#include "options/Rewrite.h"

#include "common/StoreId.h"
#include "common/Text.h"

#include <algorithm>
#include <map>
#include <span>
#include <unordered_set>
#include <utility>

namespace tablewright {
namespace {

using Additions = std::vector<const MapChange::Addition*>;

class MemberSplicer {
public:
    MemberSplicer(const SourceText& source, const Syntax& syntax, const Node& map, std::vector<Splice>& splices)
        : m_source(source), m_syntax(syntax), m_map(map), m_splices(splices)
    {
        std::ranges::copy_if(map.children, std::back_inserter(m_members), [](const Node* m) { return !m->spread; });
    }

    void apply(const MapChange& change)
    {
        if (m_members.empty()) {
            fillEmptyMap(change.added);
            return;
        }
        const std::unordered_set<const Node*> removed(change.removed.begin(), change.removed.end());
        const std::unordered_map<const Node*, Additions> added = placeAdditions(change.added);
        m_trailingComma = m_members.back()->comma.has_value();
        m_remaining = m_members.size() - removed.size() + change.added.size();
        if (m_remaining == 0 && !m_map.braced && m_map.parent != nullptr && !m_syntax.emptyMap.empty()) {
            insert(m_map.open, std::string(m_syntax.emptyMap));
        }
        for (auto next = m_members.begin(); next != m_members.end();) {
            const auto lineEnd = std::find_if(next + 1, m_members.end(), [](const Node* m) { return !m->sharesLine; });
            const std::span<const Node* const> line(std::exchange(next, lineEnd), lineEnd);
            if (line.size() > 1) {
                changeSharedLine(line, removed, added);
                continue;
            }
            const Node* member = line.front();
            const auto after = added.find(member);
            const bool goes = removed.contains(member);
            const bool gains = after != added.end();
            if (!goes) {
                keep(*member);
            }
            if (goes || gains) {
                changeAt(*member, goes, gains ? after->second : Additions());
            }
        }
    }

private:
    void insert(std::size_t offset, std::string text) { m_splices.push_back({{offset, offset}, std::move(text)}); }

    /// Each goes after the last member of its scope, or else after the last of all.
    std::unordered_map<const Node*, Additions> placeAdditions(const std::vector<MapChange::Addition>& additions) const
    {
        std::map<std::optional<BaseId>, const Node*> lastOfScope;
        for (const MapChange::Addition& addition : additions) {
            lastOfScope[splitScope(addition.name).base] = m_members.back();
        }
        for (const Node* member : additions.empty() ? std::vector<const Node*>() : m_members) {
            const auto scope = lastOfScope.find(splitScope(member->key).base);
            if (scope != lastOfScope.end() && member->children.empty()) {
                scope->second = member;
            }
        }
        std::unordered_map<const Node*, Additions> placed;
        for (const MapChange::Addition& addition : additions) {
            placed[lastOfScope[splitScope(addition.name).base]].push_back(&addition);
        }
        return placed;
    }

    /// Counts one member of the result, and says whether a comma follows it.
    bool nextNeedsComma()
    {
        m_written = true;
        return (--m_remaining > 0 || m_trailingComma) && m_map.braced;
    }

    void keep(const Node& member)
    {
        const bool needed = nextNeedsComma();
        if (needed && !member.comma) {
            insert(member.valueSpan.end, ",");
        } else if (!needed && member.comma) {
            m_splices.push_back({{*member.comma, *member.comma + 1}, ""});
        }
    }

    /// The start of the next line, if only a comment stands between.
    std::optional<std::size_t> nextLineAfter(std::size_t offset) const
    {
        offset = m_source.skipBlanks(offset);
        const std::string_view rest = m_source.text().substr(std::min(offset, m_source.text().size()));
        if (m_syntax.comment == "//" && rest.starts_with("/*")) {
            return nextLineAfter(offset + rest.find("*/", 2) + 2);
        }
        if (!m_map.braced || rest.starts_with('\n') || rest.starts_with(m_syntax.comment)) {
            return m_source.lineEnd(offset) + 1;
        }
        return std::nullopt;
    }

    void changeAt(const Node& member, bool goes, const Additions& additions)
    {
        const std::size_t end = member.comma ? *member.comma + 1 : member.valueSpan.end;
        const std::size_t lineStart = m_source.lineStart(member.begin);
        const std::size_t blanksStart = m_source.skipBlanksBack(member.begin);
        const bool startsLine = blanksStart == lineStart;
        const auto nextLine = startsLine || !m_map.braced ? nextLineAfter(end) : std::nullopt;

        Splice splice;
        if (nextLine) {
            splice.span = {goes && startsLine ? lineStart : *nextLine, *nextLine};
            if (goes && !startsLine) {
                m_splices.push_back({{member.begin, end}, ""});
            }
            splice.text = goes && startsLine && member.isMap() ? commentsIn(member) : "";
            const std::string indent = startsLine ? std::string(m_source.slice({lineStart, member.begin}))
                                                  : std::string(member.begin - lineStart, ' ');
            for (const MapChange::Addition* addition : additions) {
                splice.text += indent + written(*addition, &member) + (nextNeedsComma() ? ",\n" : "\n");
            }
        } else {
            // The blanks between two members go with the later one, and with the earlier if it is the first.
            const bool first = goes && !m_written;
            const bool joinsNext = first && additions.empty() && member.comma;
            splice.span = {first ? member.begin : goes ? blanksStart : end, joinsNext ? m_source.skipBlanks(end) : end};
            for (const MapChange::Addition* addition : additions) {
                splice.text += (m_written ? " " : "") + written(*addition, &member);
                splice.text += nextNeedsComma() ? "," : "";
            }
        }
        m_splices.push_back(std::move(splice));
    }

    /// In a shell's line of several assignments, those that stay keep their "export", and new ones get a line each.
    void changeSharedLine(std::span<const Node* const> line, const std::unordered_set<const Node*>& removed,
                          const std::unordered_map<const Node*, Additions>& added)
    {
        const std::size_t nextLine = m_source.lineEnd(line.back()->valueSpan.end) + 1;
        const std::size_t start = line.front()->begin;
        const Node* kept = nullptr;
        std::string newLines;
        for (bool skipped = false; const Node* member : line) {
            const bool goes = removed.contains(member);
            if (!goes && skipped) {
                m_splices.push_back({{kept != nullptr ? kept->valueSpan.end : start, member->keySpan.begin},
                                     (kept != nullptr ? "; " : "") + member->lead});
            }
            kept = goes ? kept : member;
            skipped = goes;
            const auto after = added.find(member);
            for (const MapChange::Addition* addition : after != added.end() ? after->second : Additions()) {
                newLines += written(*addition, member) + '\n';
            }
        }
        if (kept != nullptr && kept != line.back()) {
            m_splices.push_back({{kept->valueSpan.end, line.back()->valueSpan.end}, ""});
        }
        m_splices.push_back({{kept != nullptr ? nextLine : m_source.lineStart(start), nextLine}, std::move(newLines)});
    }

    /// The lines of a nested map that hold only a comment, and the comment beside its key.
    std::string commentsIn(const Node& map) const
    {
        std::string comments;
        std::size_t from = std::max(map.keySpan.end, map.open);
        const auto keepUpTo = [&](std::size_t end) {
            const std::string_view rest =
                trimmed(m_source.slice({from, std::max(from, std::min(end, m_source.lineEnd(from)))}));
            if (from <= std::max(map.keySpan.end, map.open) && !rest.empty()) {
                comments.append(m_source.slice({m_source.skipBlanksBack(map.begin), map.begin})).append(rest) += '\n';
            }
            for (from = m_source.lineEnd(from) + 1; from < m_source.lineStart(end); from = m_source.lineEnd(from) + 1) {
                const std::string_view line = m_source.slice({from, m_source.lineEnd(from) + 1});
                comments += trimmed(line).empty() ? "" : line;
            }
        };
        for (const Node* child : map.children) {
            keepUpTo(child->begin);
            comments += child->isMap() ? commentsIn(*child) : "";
            from = child->valueSpan.end;
        }
        if (map.braced) {
            keepUpTo(map.valueSpan.end - 1);
        }
        return comments;
    }

    /// A new member, spaced and led as its neighbour is.
    std::string written(const MapChange::Addition& addition, const Node* neighbour) const
    {
        std::string text = writtenKey(m_syntax, m_map, addition.name);
        std::string separator(m_syntax.separator);
        std::string like;
        if (neighbour != nullptr && neighbour->children.empty()) {
            like = wholeMember(m_source, *neighbour);
            text.insert(0, like.substr(0, like.size() - (neighbour->valueSpan.end - neighbour->keySpan.begin)));
            const std::string_view gap = m_source.slice({neighbour->keySpan.end, neighbour->valueSpan.begin});
            const std::size_t column = neighbour->valueSpan.begin - neighbour->begin;
            if (gap.size() > 1 && gap.find_first_not_of(' ') == std::string_view::npos) {
                separator.assign(column > text.size() ? column - text.size() : 1, ' ');
            } else if (!neighbour->valueSpan.empty() && gap.find_first_not_of(" \t:=") == std::string_view::npos) {
                separator = gap;
            }
        }
        return text + separator + m_syntax.value(addition.value, like);
    }

    void fillEmptyMap(const std::vector<MapChange::Addition>& additions)
    {
        std::vector<std::string> members;
        members.reserve(additions.size());
        for (const MapChange::Addition& addition : additions) {
            members.push_back(written(addition, nullptr));
        }
        if (m_map.text == "null") {
            m_splices.push_back({m_map.valueSpan, '{' + join(members, ", ") + '}'});
        } else if (!m_map.braced) {
            insert(m_map.open, (m_map.hasHeader() ? m_map.lead : "") + join(members, "\n") + '\n');
        } else if (m_syntax.breaksBraces) {
            const std::size_t lineStart = m_source.lineStart(m_map.open);
            const std::string newLine = '\n' + std::string(m_source.slice({lineStart, m_source.skipBlanks(lineStart)}));
            const bool closedOnSameLine = m_map.valueSpan.end <= m_source.lineEnd(m_map.open);
            insert(m_map.open,
                   newLine + "  " + join(members, ',' + newLine + "  ") + (closedOnSameLine ? newLine : ""));
        } else {
            insert(m_map.open, join(members, ", "));
        }
    }

    const SourceText& m_source;
    const Syntax& m_syntax;
    const Node& m_map;
    std::vector<Splice>& m_splices;
    std::vector<const Node*> m_members;
    std::size_t m_remaining = 0;
    bool m_trailingComma = false;
    bool m_written = false;
};

} // namespace

std::string wholeMember(const SourceText& source, const Node& member)
{
    return (member.sharesLine ? member.lead : "") + std::string(source.slice({member.begin, member.valueSpan.end}));
}

std::string writtenKey(const Syntax& syntax, const Node& map, std::string_view name)
{
    return (map.hasHeader() ? "" : map.lead) + syntax.key(name);
}

void spliceMembers(const SourceText& source, const Syntax& syntax, const Node& map, const MapChange& change,
                   std::vector<Splice>& splices)
{
    MemberSplicer(source, syntax, map, splices).apply(change);
}

} // namespace tablewright
