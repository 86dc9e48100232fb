// SPDX-License-Identifier: MIT
#include "export/FileDiff.h"

#include <algorithm>
#include <set>

namespace tablewright {
namespace {

/// The entries of `document` that `other` does not have in the same form.
void addEntriesOnlyIn(const Document& document, const Document& other, char sign, std::vector<DiffLine>& lines)
{
    const auto keysWith = [](const Document& in, Problem::Kind kind) {
        std::set<std::string_view> keys;
        for (const Problem& problem : in.problems()) {
            if (problem.kind == kind) {
                keys.insert(problem.key);
            }
        }
        return keys;
    };
    const auto bare = keysWith(document, Problem::Kind::NotAString);
    const auto otherBare = keysWith(other, Problem::Kind::NotAString);
    for (const Entry& entry : document.entries()) {
        const Entry* twin = other.find(entry.key);
        if (!twin || twin->value != entry.value || bare.contains(entry.key) != otherBare.contains(entry.key)) {
            lines.push_back({sign, entry.line, entry.key, entry.value, !bare.contains(entry.key)});
        }
    }
    const auto otherNulls = keysWith(other, Problem::Kind::Null);
    for (const Problem& problem : document.problems()) {
        if (problem.kind == Problem::Kind::Null && !otherNulls.contains(problem.key)) {
            lines.push_back({sign, problem.line, problem.key});
        }
    }
}

} // namespace

std::string DiffLine::text(Masker& masker) const
{
    const std::string shownValue = value ? masker.show(*value) : "null";
    const bool inQuotes = value && quoted && (!value->isSecret() || masker.reveals());
    return key + " = " + (inQuotes ? '"' + shownValue + '"' : shownValue);
}

std::vector<DiffLine> diffOf(const Layer& layer)
{
    const DocumentPtr before = layer.saved && !layer.path.empty() ? layer.saved : Document::fromPairs("", {});
    std::vector<DiffLine> lines;
    addEntriesOnlyIn(*before, *layer.document, '-', lines);
    addEntriesOnlyIn(*layer.document, *before, '+', lines);
    std::ranges::stable_sort(lines, {}, &DiffLine::line);
    return lines;
}

} // namespace tablewright
