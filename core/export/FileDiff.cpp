// SPDX-License-Identifier: MIT
#include "export/FileDiff.h"

#include "options/Code.h"

#include <algorithm>
#include <map>
#include <set>

namespace tablewright {
namespace {

/// By the name of the file; the empty name is the document's own.
using LinesByFile = std::map<std::string, std::vector<DiffLine>>;

/// A new value is written where the old one was, which in code need not be beside its key.
void addLine(const Document& document, DiffLine line, bool keyStays, LinesByFile& lines)
{
    std::string file;
    if (const Code* code = document.code()) {
        const auto& places = keyStays && code->literals.contains(line.key) ? code->literals : code->origins;
        if (const auto place = places.find(line.key); place != places.end()) {
            file = place->second.file == document.name() ? "" : place->second.file;
            line.line = place->second.line;
        }
    }
    lines[file].push_back(std::move(line));
}

/// The entries of `document` that `other` does not have in the same form.
void addEntriesOnlyIn(const Document& document, const Document& other, char sign, LinesByFile& lines)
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
            addLine(document, {sign, entry.line, entry.key, entry.value, !bare.contains(entry.key)}, twin != nullptr,
                    lines);
        }
    }
    const auto otherNulls = keysWith(other, Problem::Kind::Null);
    for (const Problem& problem : document.problems()) {
        if (problem.kind == Problem::Kind::Null && !otherNulls.contains(problem.key)) {
            addLine(document, {sign, problem.line, problem.key}, false, lines);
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

std::vector<FileDiff> diffsOf(const Layer& layer)
{
    const DocumentPtr before = layer.saved && !layer.path.empty() ? layer.saved : Document::fromPairs("", {});
    LinesByFile lines;
    addEntriesOnlyIn(*before, *layer.document, '-', lines);
    addEntriesOnlyIn(*layer.document, *before, '+', lines);
    if (lines.empty()) {
        lines[""];
    }
    std::vector<FileDiff> diffs;
    for (auto& [file, some] : lines) {
        std::ranges::stable_sort(some, {}, &DiffLine::line);
        diffs.push_back(
            {file.empty() ? layer.document->name() : file, file.empty() ? layer.path : file, std::move(some)});
    }
    return diffs;
}

std::vector<std::string> editedFilesOf(const Layer& layer)
{
    if (layer.document->code() == nullptr) {
        return {layer.document->name()};
    }
    std::vector<std::string> names;
    std::ranges::transform(diffsOf(layer), std::back_inserter(names), &FileDiff::name);
    return names;
}

} // namespace tablewright
