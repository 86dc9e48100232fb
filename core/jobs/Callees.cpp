// SPDX-License-Identifier: MIT
#include "jobs/Callees.h"

#include "common/Text.h"
#include "jobs/Markers.h"

#include <algorithm>

namespace tablewright {
namespace {

bool isInModuleName(char character)
{
    return isAsciiAlphanumeric(character) || character == '_' || character == '-';
}

/// Whether the line shows every name that it imports, and the word that ends there is only on the way to their module:
/// `etl` in `from etl.settings import REGION`. Nothing else of that package then comes into the file.
bool onlyPassesThrough(Language language, std::string_view line, std::size_t wordEnd)
{
    const std::string_view after = line.substr(wordEnd);
    if (language != Language::Python) {
        return after.starts_with('/') && trimmed(line).starts_with("import {") && !contains(after, "index");
    }
    return after.starts_with('.') && trimmed(line).starts_with("from ") &&
           after.find_first_of("*\\;") == std::string_view::npos && contains(after, "(") == contains(after, ")");
}

} // namespace

code::Leads Callees::namedBy(Language language, std::string_view importLines,
                             const std::function<std::string_view()>& text) const
{
    code::Leads leads;
    for (const std::string_view line : split(importLines, '\n')) {
        for (std::size_t begin = 0, end = 0; begin < line.size(); begin = end + 1) {
            end = std::find_if_not(line.begin() + begin, line.end(), isInModuleName) - line.begin();
            const auto found = end > begin ? m_byModule.find(line.substr(begin, end - begin)) : m_byModule.end();
            if (found == m_byModule.end()) {
                continue;
            }
            const std::string_view within = onlyPassesThrough(language, line, end) ? line : text();
            for (const std::string_view name : found->second) {
                if (name.empty() || holdsWord(within, name)) {
                    leads.emplace(name);
                }
            }
        }
    }
    return leads;
}

} // namespace tablewright
