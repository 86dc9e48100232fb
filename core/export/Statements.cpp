// SPDX-License-Identifier: MIT
#include "export/Statements.h"

#include "common/Error.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "options/Quoting.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

/// The code runs elsewhere, and Spark takes delta.`x` for a path only where x is absolute.
std::string absoluteLocation(const std::string& location)
{
    const bool relative = Uri::parse(location).scheme.empty() && !location.starts_with(":/");
    return relative ? absolutePathOf(location) : location;
}

/// Spark substitutes ${...} before it parses, so the brace is escaped too.
std::string sparkSqlString(std::string_view text)
{
    std::string escaped = replaceAll(text, "\\", "\\\\");
    for (const auto& [from, to] : {std::pair{"'", "\\'"}, {"\n", "\\n"}, {"\r", "\\r"}, {"${", "$\\{"}}) {
        escaped = replaceAll(escaped, from, to);
    }
    return '\'' + replaceAll(escaped, std::string_view("\0", 1), "\\u0000") + '\'';
}

std::string pythonDictionary(const PropertyEdits& edits)
{
    std::string entries;
    for (const auto& [key, value] : edits) {
        entries += fmt::format("        {}: {},\n", doubleQuoted(key), value ? doubleQuoted(*value) : "None");
    }
    return "    {\n" + entries + "    },\n";
}

std::string versionGuard(const Statement& statement, std::string_view current)
{
    if (!statement.atVersion) {
        return {};
    }
    return fmt::format("if {0} != {1}:\n    raise SystemExit(f\"The table is at version {{{0}}}, but these edits were "
                       "reviewed at version {1}.\")\n",
                       current, *statement.atVersion);
}

} // namespace

std::string sparkSqlStatements(const Statement& statement)
{
    const std::string location = absoluteLocation(statement.inputs.location);
    if (contains(location, "${")) {
        throw Error("Spark would substitute the ${...} in the table's location; export as delta-rs instead");
    }
    std::vector<std::string> set;
    std::vector<std::string> unset;
    for (const auto& [key, value] : statement.edits) {
        if (value && (key == "owner" || key == "location" || key == "provider" || key == "comment")) {
            throw Error(fmt::format("Spark reserves the property \"{}\"; export as delta-rs instead", key));
        }
        if (value) {
            set.push_back(sparkSqlString(key) + " = " + sparkSqlString(*value));
        } else {
            unset.push_back(sparkSqlString(key));
        }
    }
    const std::string alter = fmt::format("ALTER TABLE delta.`{}`", replaceAll(location, "`", "``"));
    const auto list = [&](std::string_view action, const std::vector<std::string>& items) {
        return items.empty() ? "" : fmt::format("{} {} (\n  {}\n);\n", alter, action, join(items, ",\n  "));
    };
    // Removals go first: Spark corrects the case of a key, so a later one could take a renamed key with it.
    std::string text = list("UNSET TBLPROPERTIES IF EXISTS", unset) + list("SET TBLPROPERTIES", set);
    for (const std::string& feature : statement.dropFeatures) {
        text += fmt::format("{} DROP FEATURE {};\n", alter, sparkSqlString(feature));
    }
    return text;
}

std::string deltalakeStatements(const Statement& statement)
{
    if (statement.edits.empty()) {
        return {};
    }
    return fmt::format("table = DeltaTable({}, storage_options=storage_options)\n{}"
                       "table.alter.set_table_properties(\n{}    raise_if_not_exists=False,\n)\n",
                       doubleQuoted(absoluteLocation(statement.inputs.location)),
                       versionGuard(statement, "table.version()"), pythonDictionary(statement.edits));
}

std::string pylanceStatements(const Statement& statement)
{
    std::string text = fmt::format("dataset = lance.dataset({}, storage_options=storage_options)\n",
                                   doubleQuoted(absoluteLocation(statement.inputs.location)));
    if (const std::optional<std::string>& branch = statement.inputs.table->branch) {
        text += fmt::format("dataset = dataset.checkout_version(({}, None))\n", doubleQuoted(*branch));
    }
    text += versionGuard(statement, "dataset.version");
    if (!statement.edits.empty()) {
        text += fmt::format("dataset.update_config(\n{})\n", pythonDictionary(statement.edits));
    }
    std::string bases;
    for (const Base& base : statement.bases) {
        bases += fmt::format("        lance.DatasetBasePath({}, name={}, is_dataset_root={}, id={}),\n",
                             doubleQuoted(base.path), doubleQuoted(base.name.value_or(fmt::format("base-{}", base.id))),
                             base.datasetRoot ? "True" : "False", base.id);
    }
    return bases.empty() ? text : text + "dataset.add_bases(\n    [\n" + bases + "    ],\n)\n";
}

} // namespace tablewright
