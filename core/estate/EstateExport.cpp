// SPDX-License-Identifier: MIT
#include "estate/EstateExport.h"

#include "clients/Outcome.h"
#include "common/Text.h"
#include "export/PropertyExport.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

EstateExport exportSharedOptions(const Estate& estate, const Inputs& shared, const ExportRequest& request, Millis now,
                                 Progress& progress)
{
    if (request.store || request.format == "bindings") {
        throw Error("each table has stores of its own, so one store's options and bindings are exported for one table");
    }
    Estate readable = estate;
    std::erase_if(readable.tables, [](const auto& table) { return !table->table; });
    if (readable.tables.empty()) {
        throw Error({estate.location}, "none of its tables can be read");
    }
    if (readable.tables.front()->workspace) {
        throw Error("each workspace has options of its own, so they are exported for one workspace");
    }
    Inputs inputs = inputsOf(*readable.tables.front(), shared);
    inputs.layers = shared.layers;
    return {renderExport(Resolution(std::move(inputs)), request), 0, checkEstate(readable, {}, shared, now, progress)};
}

} // namespace

EstateExport exportEstate(const Estate& estate, const Inputs& shared, const ExportRequest& request, Millis now,
                          Progress& progress)
{
    if (!exportFormatNamed(request.format).forProperties) {
        return exportSharedOptions(estate, shared, request, now, progress);
    }
    const Format format = request.format == "pylance" ? Format::Lance : Format::Delta;
    EstateTables changing;
    std::ranges::copy_if(estate.tables, std::back_inserter(changing), [&](const auto& table) {
        return table->table && !changingEdits(inputsOf(*table, shared)).empty();
    });
    const std::size_t others =
        std::erase_if(changing, [&](const auto& table) { return table->table->format != format; });

    std::vector<std::pair<Export, CheckedRow>> parts(changing.size());
    Tasks tasks(Tasks::Bound::Processor, progress);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        tasks.add([&, index](Progress& /*own*/) {
            const Inputs inputs = inputsOf(*changing[index], shared);
            // Imports and options are written once, unless each table has its own, from a namespace or a workspace.
            const bool withPreamble = index == 0 || changing[index]->vended || changing[index]->workspace;
            parts[index] = {withPreamble ? renderExport(Resolution(inputs), request)
                                         : Export{renderTableEdits(inputs, request.format, request.reverse)},
                            {{.table = changing[index]}, scriptFindings(inputs, request.format, request.reverse)}};
        });
    }
    tasks.finish();

    EstateExport all{.changed = changing.size()};
    for (auto& [part, checked] : parts) {
        if (all.result.text.empty()) {
            all.result = std::move(part);
        } else {
            all.result.text += '\n' + part.text;
            all.result.holdsSecret = all.result.holdsSecret || part.holdsSecret;
        }
        all.findings.add(std::move(checked));
    }
    if (changing.empty()) {
        all.result.text = fmt::format("{} No table would change.\n", request.format == "sql" ? "--" : "#");
    }
    if (others > 0) {
        all.result.warnings.push_back(
            format == Format::Delta
                ? fmt::format("{} would change too, for which the code is pylance.", counted(others, "Lance table"))
                : fmt::format("{} would change too, for which the code is sql or delta-rs.",
                              counted(others, "Delta table")));
    }
    return all;
}

} // namespace tablewright
