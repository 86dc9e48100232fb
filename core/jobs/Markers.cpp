// SPDX-License-Identifier: MIT
#include "jobs/Markers.h"

#include "common/Text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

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

/// Looks for several long words in one pass. A word has a run of four bytes starting at each of its first few
/// places, so only every few places of the text need be looked up among those runs.
class WordFinder {
public:
    WordFinder(std::initializer_list<std::string_view> words)
        : m_words(words), m_stride(std::ranges::min_element(words, {}, &std::string_view::size)->size() - runLength + 1)
    {
        for (const std::string_view word : m_words) {
            for (std::size_t offset = 0; offset < m_stride; ++offset) {
                m_runs.at(hashOfRun(word.data() + offset)) = true;
            }
        }
    }

    bool findsAnyIn(std::string_view text) const
    {
        for (std::size_t at = 0; at + runLength <= text.size(); at += m_stride) {
            if (m_runs.at(hashOfRun(text.data() + at)) && startsShortlyBefore(text, at)) {
                return true;
            }
        }
        return false;
    }

private:
    static constexpr std::size_t runLength = sizeof(std::uint32_t);
    static constexpr int hashBits = 15;

    static std::size_t hashOfRun(const char* bytes)
    {
        std::uint32_t run = 0;
        std::memcpy(&run, bytes, runLength);
        return (run * 0x9E3779B1U) >> (32 - hashBits);
    }

    bool startsShortlyBefore(std::string_view text, std::size_t at) const
    {
        for (std::size_t start = at - std::min(at, m_stride - 1); start <= at; ++start) {
            const auto startsHere = [rest = text.substr(start)](std::string_view word) {
                return rest.front() == word.front() && rest.starts_with(word);
            };
            if (std::ranges::any_of(m_words, startsHere)) {
                return true;
            }
        }
        return false;
    }

    std::vector<std::string_view> m_words;
    std::size_t m_stride;
    std::array<bool, std::size_t{1} << hashBits> m_runs{};
};

std::string linesHolding(std::string_view bytes, std::initializer_list<std::string_view> words)
{
    constexpr std::size_t reach = 200;
    std::string lines;
    for (const std::string_view word : words) {
        for (std::size_t at = quickFind(bytes, word); at != std::string_view::npos;) {
            const std::size_t from = at - std::min(at, reach);
            const std::size_t begin = from + bytes.substr(from, at - from).rfind('\n') + 1;
            std::size_t end = at + std::min(bytes.substr(at, reach).find('\n'), bytes.substr(at, reach).size());
            // Python's list of names may go on in brackets.
            if (const std::size_t close = bytes.substr(at).starts_with("import (")
                                              ? bytes.substr(at, 10 * reach).find(')')
                                              : std::string_view::npos;
                close != std::string_view::npos) {
                end = std::max(end, at + close + 1);
            }
            lines.append(bytes.substr(begin, end - begin));
            std::replace(lines.end() - static_cast<std::ptrdiff_t>(end - begin), lines.end(), '\n', ' ');
            lines += '\n';
            at = quickFind(bytes, word, end);
        }
    }
    return lines;
}

bool namesPythonClient(std::string_view bytes, std::string_view importLines)
{
    // The shortest of these sets the pace, so short names are looked for only where they are imported.
    static const WordFinder finder{
        "storage_options", "deltalake",  "DeltaTable",   "read_delta",         "scan_delta", "write_delta",
        "sink_delta",      "read_lance", "write_lance",  "lancedb.connect",    "open_table", "table_format",
        "SparkSession",    "SparkConf",  "SparkSubmit",  "spark.hadoop.",      ".conf.set(", "hadoopConfiguration",
        "import lance",    "from lance", "spark-submit", "PYSPARK_SUBMIT_ARGS"};
    return finder.findsAnyIn(bytes) || holdsWord(importLines, "lance") ||
           holdsAny(importLines, {"lancedb", "lance_ray"});
}

bool namesClient(Language language, std::string_view bytes, std::string_view importLines)
{
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return true;
    }
    switch (language) {
    case Language::Python:
        return namesPythonClient(bytes, importLines);
    case Language::TypeScript:
    case Language::JavaScript:
        return holdsAny(bytes, {"lancedb", "vectordb", "openTable("});
    case Language::Jvm:
        return holdsAny(bytes, {"SparkSession"}) && holdsAny(bytes, {".config"});
    case Language::Shell:
        return (holdsAny(bytes, {"spark."}) && holdsAny(bytes, {"--conf", " -c "})) ||
               (holdsAny(bytes, {"spark-defaults.conf", "core-site.xml"}) && holdsAny(bytes, {"<<"}));
    case Language::Yaml:
        return holdsAny(bytes, {"sparkConf", "hadoopConf", "server_side_parameters", "DeltaTableData",
                                "spark-defaults.conf: |", "core-site.xml: |"}) ||
               (holdsAny(bytes, {"--conf"}) && holdsAny(bytes, {"spark"}));
    case Language::Xml:
        return holdsAny(bytes, {"<configuration"}) && holdsAny(bytes, {"fs."});
    case Language::Properties:
        return holdsAny(bytes, {"spark."});
    default:
        return false;
    }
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
    return glanceAt(language, bytes).mayHoldJob;
}

Glance glanceAt(Language language, std::string_view bytes)
{
    Glance glance;
    if (isProgram(language)) {
        glance.importLines = language == Language::Python ? linesHolding(bytes, {"import"})
                                                          : linesHolding(bytes, {"import", "require(", "} from"});
    }
    glance.mayHoldJob = namesClient(language, bytes, glance.importLines);
    return glance;
}

} // namespace tablewright
