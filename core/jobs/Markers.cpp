// SPDX-License-Identifier: MIT
#include "jobs/Markers.h"

#include "common/Text.h"

#include <algorithm>
#include <cstring>

namespace tablewright {
namespace {

/// memmem skips ahead where string_view::find stops at every first letter.
std::size_t quickFind(std::string_view text, std::string_view part, std::size_t from = 0)
{
    const void* found =
        from < text.size() ? memmem(text.data() + from, text.size() - from, part.data(), part.size()) : nullptr;
    return found != nullptr ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
}

bool holdsAny(std::string_view text, std::initializer_list<std::string_view> parts)
{
    return std::ranges::any_of(
        parts, [text](std::string_view part) { return quickFind(text, part) != std::string_view::npos; });
}

} // namespace

bool holdsWord(std::string_view text, std::string_view word)
{
    for (std::size_t at = quickFind(text, word); at != std::string_view::npos; at = quickFind(text, word, at + 1)) {
        if ((at == 0 || !isWordOf(text.substr(at - 1, 1), "_")) && !isWordOf(text.substr(at + word.size(), 1), "_")) {
            return true;
        }
    }
    return false;
}

bool mayHoldJob(Language language, std::string_view bytes)
{
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return true;
    }
    switch (language) {
    case Language::Python:
        return holdsAny(bytes, {"storage_options", "DeltaTable", "open_table", "SparkSession", "SparkConf",
                                "spark.hadoop.", "hadoopConfiguration", ".conf.set("}) ||
               (holdsAny(bytes, {"delta"}) && holdsAny(bytes, {"deltalake", "read_delta", "scan_delta", "write_delta",
                                                               "sink_delta", "table_format"})) ||
               (holdsAny(bytes, {"lance"}) &&
                (holdsWord(bytes, "lance") || holdsAny(bytes, {"lancedb", "_lance", "lance_ray"})));
    case Language::TypeScript:
    case Language::JavaScript:
        return holdsAny(bytes, {"lancedb", "vectordb", "openTable("});
    case Language::Jvm:
        return holdsAny(bytes, {"SparkSession"}) && holdsAny(bytes, {".config"});
    case Language::Shell:
        return holdsAny(bytes, {"spark."}) && holdsAny(bytes, {"--conf", " -c "});
    case Language::Yaml:
        return holdsAny(bytes, {"sparkConf", "hadoopConf", "DeltaTableData"}) ||
               (holdsAny(bytes, {"--conf"}) && holdsAny(bytes, {"spark"}));
    case Language::Xml:
        return holdsAny(bytes, {"<configuration"}) && holdsAny(bytes, {"fs."});
    case Language::Properties:
        return holdsAny(bytes, {"spark."});
    default:
        return false;
    }
}

std::string importLinesOf(std::string_view bytes)
{
    constexpr std::size_t reach = 200;
    std::string lines;
    for (const std::string_view word : {"import", "require(", "} from"}) {
        for (std::size_t at = quickFind(bytes, word); at != std::string_view::npos;) {
            const std::size_t from = at - std::min(at, reach);
            const std::size_t begin = from + bytes.substr(from, at - from).rfind('\n') + 1;
            const std::size_t end = at + std::min(bytes.substr(at, reach).find('\n'), bytes.substr(at, reach).size());
            lines.append(bytes.substr(begin, end - begin)) += '\n';
            at = quickFind(bytes, word, end);
        }
    }
    return lines;
}

} // namespace tablewright
