// SPDX-License-Identifier: MIT
#include "export/Export.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "export/PropertyExport.h"
#include "export/Targets.h"
#include "options/Quoting.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace tablewright {
namespace {

/// Code has its own way to look a variable up; in a data file, whatever loads it may fill in a ${NAME}.
bool takesReferencesAsText(std::string_view format)
{
    return format == "python" || format == "java" || format == "rust" || format == "typescript" || format == "env";
}

/// Turns assignments into an export's entries, and remembers what the user should know about them.
class Exporter {
public:
    Exporter(const Resolution& resolution, const ExportRequest& request, Masker* masker)
        : m_resolution(resolution), m_request(request), m_masker(masker), m_lookUps(request.variables)
    {
    }

    Export run()
    {
        refuseKeysThatSparkLacks();
        m_export.text = m_request.format == "bindings" ? renderBindings(entriesByBase())
                                                       : renderMap(m_request.format, entriesOfMap());
        addWarnings();
        m_export.variables = m_lookUps.names();
        m_export.variablesFile = m_lookUps.shellLines(m_masker);
        return std::move(m_export);
    }

private:
    enum class Scopes { Keep, Drop };

    /// Any other key would go to a Lance catalog, which Delta-Spark does not read.
    void refuseKeysThatSparkLacks() const
    {
        if (m_request.format != "spark" || m_resolution.inputs().table->format != Format::Delta) {
            return;
        }
        for (const Assignment* assignment : m_resolution.flatMap()) {
            if (!assignment->key.starts_with("fs.") && !assignment->key.starts_with("spark.")) {
                throw Error(
                    fmt::format("Spark reaches a Delta table through Hadoop's fs.* settings, and {} is not one; "
                                "check the options with Spark as the engine to see Hadoop's name for each",
                                assignment->key));
            }
        }
    }

    const ResolvedStore& requestedStore() const
    {
        const ResolvedStore* store = m_resolution.store(*m_request.store);
        if (store == nullptr) {
            throw Error("the table has no " + m_request.store->phrase());
        }
        return *store;
    }

    ExportEntries entriesOfMap()
    {
        return m_request.store ? entriesOf(m_resolution.overlay(requestedStore()), Scopes::Drop)
                               : entriesOf(m_resolution.flatMap(), Scopes::Keep);
    }

    std::vector<std::pair<std::string, ExportEntries>> entriesByBase()
    {
        if (m_request.store && requestedStore().id.isPrimary()) {
            throw Error("base_store_params is for bases; export the primary store's options in another format");
        }
        std::vector<std::pair<std::string, ExportEntries>> bases;
        std::map<std::string_view, const ResolvedStore*> byUri;
        for (const ResolvedStore& store : m_resolution.stores()) {
            if (store.id.isPrimary() || m_request.store.value_or(store.id) != store.id) {
                continue;
            }
            const Assignments overlay = m_resolution.overlay(store);
            const auto [first, isNew] = byUri.emplace(store.uri, &store);
            if (isNew) {
                const Value uri = classifyValue("uri", store.uri);
                if (uri.isSecret() && m_request.secretsFromEnvironment) {
                    throw Error(fmt::format(
                        "the path of {} holds a secret, and a path in base_store_params cannot come from a variable; "
                        "move the secret from the path into the options",
                        store.id.phrase()));
                }
                m_export.holdsSecret = m_export.holdsSecret || uri.isSecret();
                bases.emplace_back(shown(uri), entriesOf(overlay, Scopes::Drop));
            } else if (mapOf(overlay) != mapOf(m_resolution.overlay(*first->second))) {
                throw Error(
                    fmt::format("{} and {} have one path and different options, which base_store_params cannot express",
                                first->second->id.phrase(), store.id.phrase()));
            }
        }
        return bases;
    }

    static std::map<std::string_view, Value> mapOf(const Assignments& assignments)
    {
        std::map<std::string_view, Value> map;
        for (const Assignment* assignment : assignments) {
            map.emplace(assignment->name, assignment->value);
        }
        return map;
    }

    std::string shown(const Value& value) const { return m_masker != nullptr ? m_masker->show(value) : value.reveal(); }

    ExportEntries entriesOf(const Assignments& assignments, Scopes scopes)
    {
        ExportEntries entries;
        entries.reserve(assignments.size());
        for (const Assignment* assignment : assignments) {
            const Value& value = assignment->value;
            const bool lookedUp = m_request.secretsFromEnvironment && m_lookUps.takes(assignment->key, value);
            if (!lookedUp && !value.isKnown()) {
                throw Error(assignment->origin(),
                            fmt::format("{} is known only at run time, so it has no value to export; take secrets from "
                                        "variables (--secrets env), or give it a value (--set)",
                                        assignment->key));
            }
            entries.push_back({std::string(scopes == Scopes::Keep ? assignment->key : assignment->name),
                               lookedUp ? m_lookUps.variableFor(assignment->key, value) : shown(value), lookedUp});
            m_export.holdsSecret = m_export.holdsSecret || (value.isSecret() && !lookedUp);
            m_vended = m_vended || (assignment->vended && value.isSecret());
            if (!lookedUp && holdsReference(value.reveal()) && takesReferencesAsText(m_request.format)) {
                m_unexpanded.push_back(assignment->key);
            }
            if (m_request.format == "spark" && (value.reveal().starts_with(' ') || value.reveal().ends_with(' '))) {
                m_export.warnings.push_back("Spark drops the spaces at either end of " + assignment->key + '.');
            }
        }
        return entries;
    }

    void addWarnings()
    {
        std::vector<std::string>& warnings = m_export.warnings;
        const std::string& format = m_request.format;
        if (m_vended) {
            const auto expiry = m_resolution.expiresAt();
            warnings.push_back(fmt::format("This holds a vended credential, which will not be refreshed once "
                                           "exported{}.",
                                           expiry ? "; it expires at " + describeInstant(*expiry) : ""));
        }
        const bool bound = std::ranges::any_of(m_resolution.stores(), &ResolvedStore::bound);
        if (bound && !m_request.store && format != "bindings") {
            warnings.emplace_back("This file leaves out base_store_params, which has an export format of its own.");
        }
        if (!m_lookUps.variables().empty()) {
            warnings.push_back(
                fmt::format("Set {} in the job's environment.{}", listInWords(m_lookUps.variables(), 12),
                            takesReferencesAsText(format) || format == "spark"
                                ? ""
                                : " The file holds placeholders, which whatever loads it must fill in."));
        }
        if (!m_unexpanded.empty()) {
            warnings.push_back(fmt::format("The job will get the ${{...}} in {} as plain text. A value that is only "
                                           "${{NAME}} is looked up when secrets are taken from variables.",
                                           listInWords(m_unexpanded)));
        }
        if (format == "env") {
            warnings.emplace_back("An engine reads only some settings from its environment, most under upper-case "
                                  "names; check this file as the job's environment (--env-file) before relying on it.");
        }
    }

    const Resolution& m_resolution;
    const ExportRequest& m_request;
    Masker* m_masker;
    Export m_export;
    bool m_vended = false;
    LookUps m_lookUps;
    std::vector<std::string> m_unexpanded;
};

/// A script is shown and passed round, so its secrets are always look-ups.
Export storageOptionsOfScript(const Resolution& resolution, const ExportRequest& request, Masker* masker)
{
    const bool ownOptions = scriptEngine(resolution.inputs(), request.format).id() == resolution.reader().id();
    if (request.format == "sql" || !ownOptions || resolution.flatMap().empty()) {
        return {};
    }
    return Exporter(resolution, {.format = "python", .secretsFromEnvironment = true, .variables = request.variables},
                    masker)
        .run();
}

Export exportPropertyEdits(const Resolution& resolution, const ExportRequest& request, Masker* masker)
{
    if (request.store) {
        throw Error(request.format + " carries the table's property edits, which belong to no store");
    }
    Export result = storageOptionsOfScript(resolution, request, masker);
    Inputs inputs = resolution.inputs();
    Table table = *inputs.table;
    const auto mask = [&](const std::string& key, std::string& text) {
        const Value value = classifyProperty(key, text);
        result.holdsSecret = result.holdsSecret || value.isSecret();
        text = masker != nullptr ? masker->show(value) : text;
    };
    for (auto& [key, value] : inputs.propertyEdits) {
        if (value) {
            mask(key, *value);
        }
        if (const auto stored = table.properties.find(key); stored != table.properties.end()) {
            mask(key, stored->second);
        }
    }
    mask("uri", inputs.location);
    for (Base& base : inputs.plannedBases) {
        mask("uri", base.path);
    }
    if (result.holdsSecret && request.secretsFromEnvironment) {
        throw Error("a property or the table's location holds a secret, which cannot be looked up there; a table's "
                    "properties are readable by all who can read the table");
    }
    inputs.table = std::make_shared<const Table>(std::move(table));
    result.text = renderPropertyEdits(inputs, request.format, request.reverse, result.text);
    return result;
}

} // namespace

const std::vector<ExportFormat>& exportFormats()
{
    static const std::vector<ExportFormat> formats = {
        {"json", "JSON", "json"},
        {"yaml", "YAML", "yaml"},
        {"toml", "TOML", "toml"},
        {"env", "Shell variables", "env"},
        {"properties", "Java properties", "properties"},
        {"spark", "Spark defaults", "conf"},
        {"python", "Python", "py"},
        {"java", "Java", "java"},
        {"rust", "Rust", "rs"},
        {"typescript", "TypeScript", "ts"},
        {"bindings", "base_store_params", "json"},
        {"sql", "Spark SQL", "sql", true},
        {"delta-rs", "delta-rs calls", "py", true},
        {"pylance", "pylance calls", "py", true},
    };
    return formats;
}

const ExportFormat& exportFormatNamed(std::string_view name)
{
    std::vector<std::string> names;
    for (const ExportFormat& format : exportFormats()) {
        if (format.name == name) {
            return format;
        }
        names.emplace_back(format.name);
    }
    throw Error(fmt::format("there is no export format \"{}\"; the formats are {}", name, join(names, ", ")));
}

Export renderExport(const Resolution& resolution, const ExportRequest& request, Masker* masker)
{
    if (exportFormatNamed(request.format).forProperties) {
        return exportPropertyEdits(resolution, request, masker);
    }
    if (request.reverse) {
        throw Error("only property edits have a reverse, and " + request.format + " carries options");
    }
    return Exporter(resolution, request, masker).run();
}

std::vector<Finding> blockingFindings(const Inputs& inputs, const std::vector<Finding>& findings,
                                      const ExportRequest& request)
{
    std::vector<Finding> blocking = exportFormatNamed(request.format).forProperties
                                        ? scriptFindings(inputs, request.format, request.reverse)
                                        : findings;
    std::erase_if(blocking, [](const Finding& each) { return each.severity != Severity::Error || each.waived; });
    return blocking;
}

} // namespace tablewright
