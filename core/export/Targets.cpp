// SPDX-License-Identifier: MIT
#include "export/Targets.h"

#include "common/Text.h"
#include "options/Quoting.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

using Quoter = std::string (*)(std::string_view);

/// How one format writes a map. The patterns are fmt's.
struct MapTarget {
    std::string_view format;
    Quoter key;
    Quoter value;
    std::string_view lookUp; ///< Of a variable's name.
    std::string_view entry;  ///< Of the key and the value.
    std::string_view head;
    std::string_view tail;
    std::string_view between = "\n";
    std::string_view empty; ///< The whole text for a map without keys, if head and tail will not do.
};

std::string variableKey(std::string_view key)
{
    if (!isVariableName(key)) {
        throw Error(splitScope(key).base
                        ? fmt::format("a shell cannot export {}, and Lance reads no base_<id>. key from the "
                                      "environment; export one store's options instead (--store)",
                                      key)
                        : fmt::format("{} is not a valid name for a variable, so a shell cannot export it", key));
    }
    return std::string(key);
}

std::string sparkKey(std::string_view key)
{
    const char* prefix = key.starts_with("fs.")      ? "spark.hadoop."
                         : key.starts_with("spark.") ? ""
                                                     : "spark.sql.catalog.lance.storage.";
    return prefix + propertiesKey(key);
}

/// In an object literal, "__proto__" would set the prototype.
std::string scriptKey(std::string_view key)
{
    return key == "__proto__" ? "[\"__proto__\"]" : doubleQuoted(key);
}

constexpr MapTarget jsonTarget{"json", doubleQuoted, doubleQuoted, "\"${{{}}}\"", "  {}: {}",
                               "{\n",  "\n}\n",      ",\n",        "{}\n"};

constexpr MapTarget mapTargets[] = {
    jsonTarget,
    {"yaml", yamlKey, doubleQuoted, "\"${{{}}}\"", "{}: {}", "", "\n", "\n", "{}\n"},
    {"toml", tomlKey, doubleQuoted, "\"${{{}}}\"", "{} = {}", "[storage_options]\n", "\n"},
    {"env", variableKey, shellQuoted, "\"${{{}:?}}\"", "export {}={}", "", "\n"},
    {"properties", propertiesKey, propertiesValue, "${{{}}}", "{}={}", "", "\n"},
    {"spark", sparkKey, propertiesValue, "${{env:{}}}", "{} {}", "", "\n"},
    {"python", doubleQuoted, doubleQuoted, "os.environ[\"{}\"]", "    {}: {},", "storage_options = {\n", "\n}\n", "\n",
     "storage_options = {}\n"},
    {"java", javaQuoted, javaQuoted, R"(java.util.Objects.requireNonNull(System.getenv("{0}"), "{0}"))",
     "storageOptions.put({}, {});", "java.util.Map<String, String> storageOptions = new java.util.HashMap<>();\n",
     "\n"},
    {"rust", [](std::string_view key) { return rustQuoted(key) + ".to_owned()"; },
     [](std::string_view text) { return rustQuoted(text) + ".to_owned()"; }, R"(std::env::var("{0}").expect("{0}"))",
     "    ({}, {}),", "let storage_options = std::collections::HashMap::<String, String>::from([\n", "\n]);\n"},
    {"typescript", scriptKey, doubleQuoted, "process.env.{}!", "  {}: {},",
     "const storageOptions: Record<string, string> = {\n", "\n};\n"},
};

std::string render(const MapTarget& target, const ExportEntries& entries)
{
    if (entries.empty()) {
        return target.empty.empty() ? std::string(target.head).append(target.tail.substr(1))
                                    : std::string(target.empty);
    }
    std::vector<std::string> lines;
    lines.reserve(entries.size());
    for (const ExportEntry& entry : entries) {
        // Hadoop expands its own settings, in its own form, and leaves Spark's as it is.
        const bool hadoop = target.format == "spark" && entry.key.starts_with("fs.");
        const std::string value = entry.lookedUp
                                      ? fmt::format(fmt::runtime(hadoop ? "${{env.{}}}" : target.lookUp), entry.text)
                                      : target.value(entry.text);
        lines.push_back(fmt::format(fmt::runtime(target.entry), target.key(entry.key), value));
    }
    return fmt::format("{}{}{}", target.head, join(lines, target.between), target.tail);
}

} // namespace

std::string renderMap(std::string_view format, const ExportEntries& entries)
{
    for (const ExportEntry& entry : entries) {
        if (format == "env" && entry.text.find('\0') != std::string::npos) {
            throw Error(entry.key + " holds a NUL character, which no variable can");
        }
    }
    const std::string text = render(*std::ranges::find(mapTargets, format, &MapTarget::format), entries);
    if (format == "python" && std::ranges::any_of(entries, &ExportEntry::lookedUp)) {
        return "import os\n\n" + text;
    }
    if (format == "spark" && (entries.empty() || contains(text, "spark.sql.catalog.lance.storage."))) {
        return "# \"lance\" stands for the name of your catalog.\n" + text;
    }
    // Without its extension, the text would read as a .env file, in which these mean something else.
    const bool likeDotenv = format == "properties" && text.find_first_of("\\\"'#{") != std::string::npos;
    return (likeDotenv ? "! Java properties\n" : "") + text;
}

std::string renderBindings(const std::vector<std::pair<std::string, ExportEntries>>& bases)
{
    std::vector<std::string> members;
    members.reserve(bases.size());
    for (const auto& [uri, entries] : bases) {
        const std::string map = replaceAll(trimmed(render(jsonTarget, entries)), "\n", "\n  ");
        members.push_back(fmt::format("  {}: {}", doubleQuoted(uri), map));
    }
    return members.empty() ? "{}\n" : "{\n" + join(members, ",\n") + "\n}\n";
}

} // namespace tablewright
