// SPDX-License-Identifier: MIT
#include "export/PropertyExport.h"

#include "common/Text.h"
#include "options/Quoting.h"
#include "tables/PropertyFacts.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

/// The edits that change something, or those that undo them.
PropertyEdits editsToRender(const Inputs& inputs, bool reverse)
{
    PropertyEdits edits;
    for (const auto& [key, value] : inputs.propertyEdits) {
        if (const auto stored = valueAmong(inputs.table->properties, key); stored != value) {
            edits[key] = reverse ? stored : value;
        }
    }
    return edits;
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

/// Delta-Spark compares the two retentions within one statement, and takes the default for one that is missing.
void pairRetentions(PropertyEdits& edits, const Properties& outcome)
{
    for (const auto& [edited, partner] :
         {std::pair{logRetentionKey, fileRetentionKey}, {fileRetentionKey, logRetentionKey}}) {
        const auto edit = edits.find(edited);
        const auto kept = outcome.find(partner);
        if (edit != edits.end() && edit->second && kept != outcome.end()) {
            edits.emplace(partner, kept->second);
        }
    }
}

std::string renderSparkSql(const std::string& location, const PropertyEdits& edits)
{
    if (contains(location, "${")) {
        throw Error("Spark would substitute the ${...} in the table's location; export as delta-rs instead");
    }
    std::vector<std::string> set;
    std::vector<std::string> unset;
    for (const auto& [key, value] : edits) {
        if (value && (key == "owner" || key == "location" || key == "provider" || key == "comment")) {
            throw Error(fmt::format("Spark reserves the property \"{}\"; export as delta-rs instead", key));
        }
        if (value) {
            set.push_back(sparkSqlString(key) + " = " + sparkSqlString(*value));
        } else {
            unset.push_back(sparkSqlString(key));
        }
    }
    const auto statement = [&](std::string_view action, const std::vector<std::string>& items) {
        return items.empty() ? ""
                             : fmt::format("ALTER TABLE delta.`{}` {} (\n  {}\n);\n", replaceAll(location, "`", "``"),
                                           action, join(items, ",\n  "));
    };
    // Removals go first: Spark corrects the case of a key, so a later one could take a renamed key with it.
    return statement("UNSET TBLPROPERTIES IF EXISTS", unset) + statement("SET TBLPROPERTIES", set);
}

constexpr std::string_view storageOptionsLine = "storage_options = {}  # the map that opens this table\n";

std::string renderDeltaRs(const std::string& location, const PropertyEdits& edits)
{
    std::string remarks;
    std::string entries;
    for (const auto& [key, value] : edits) {
        const PropertySpec* spec = specOfProperty(Format::Delta, key);
        // The catalogue's default is Delta-Spark's, and delta-rs has its own for the checkpoint interval.
        const auto fallback = key == "delta.checkpointInterval" ? "100" : spec ? spec->defaultValue : std::nullopt;
        if (!value) {
            remarks += fmt::format("# deltalake cannot remove a property, so {} {}.\n", printable(key),
                                   fallback ? "is set to its default" : "stays; remove it with Spark SQL");
        }
        if (const auto text = value ? value : fallback) {
            entries += fmt::format("        {}: {},\n", doubleQuoted(key), doubleQuoted(*text));
        }
    }
    if (entries.empty()) {
        return remarks;
    }
    return fmt::format("from deltalake import DeltaTable\n\n{}table = DeltaTable({}, storage_options=storage_options)\n"
                       "{}table.alter.set_table_properties(\n    {{\n{}    }},\n    raise_if_not_exists=False,\n)\n",
                       storageOptionsLine, doubleQuoted(location), remarks, entries);
}

std::string renderPylance(const Inputs& inputs, const PropertyEdits& edits)
{
    std::string entries;
    for (const auto& [key, value] : edits) {
        entries += fmt::format("        {}: {},\n", doubleQuoted(key), value ? doubleQuoted(*value) : "None");
    }
    const std::optional<std::string>& branch = inputs.table->branch;
    return fmt::format("import lance\n\n{}dataset = lance.dataset({}, storage_options=storage_options)\n"
                       "{}dataset.update_config(\n    {{\n{}    }}\n)\n",
                       storageOptionsLine, doubleQuoted(inputs.location),
                       branch ? fmt::format("dataset = dataset.checkout_version(({}, {}))\n", doubleQuoted(*branch),
                                            inputs.table->version)
                              : "",
                       entries);
}

} // namespace

std::string renderPropertyEdits(const Inputs& inputs, std::string_view format, bool reverse)
{
    const bool delta = inputs.table->format == Format::Delta;
    if (delta ? format != "sql" && format != "delta-rs" : format != "pylance") {
        throw Error(delta ? "a Delta table's property edits are exported as sql or delta-rs"
                          : "a Lance dataset's config edits are exported as pylance");
    }
    PropertyEdits edits = editsToRender(inputs, reverse);
    if (edits.empty()) {
        return fmt::format("{} There are no pending property edits.\n", format == "sql" ? "--" : "#");
    }
    if (format == "sql") {
        pairRetentions(edits, reverse ? inputs.table->properties : inputs.properties());
        return renderSparkSql(inputs.location, edits);
    }
    return delta ? renderDeltaRs(inputs.location, edits) : renderPylance(inputs, edits);
}

} // namespace tablewright
