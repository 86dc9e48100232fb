// SPDX-License-Identifier: MIT
#pragma once

#include "export/LookUps.h"
#include "resolve/Resolution.h"
#include "rules/Finding.h"

namespace tablewright {

struct ExportFormat {
    std::string_view name;      ///< For --as: "json".
    std::string_view title;     ///< For people: "JSON".
    std::string_view extension; ///< Without the dot.
    bool forProperties = false; ///< It carries the pending property edits, not the options.
};

const std::vector<ExportFormat>& exportFormats();
/// Throws an Error that lists the formats.
const ExportFormat& exportFormatNamed(std::string_view name);

struct ExportRequest {
    std::string format = "json";
    std::optional<StoreId> store; ///< One store's effective map instead of the flat map.
    bool secretsFromEnvironment = false;
    bool reverse = false;    ///< The code that undoes the property edits.
    VariableNames variables; ///< For look-ups, in place of the usual names.
};

struct Export {
    std::string text;
    bool holdsSecret = false;
    std::vector<std::string> warnings;
    VariableNames variables;   ///< Those that it looks up.
    std::string variablesFile; ///< Shell lines that set them to the secrets.
};

/// Whether findings block the export is the caller's concern. With a masker, the text is a preview in which labels
/// stand for the secrets. Throws an Error that says what to do instead where the format cannot carry the map.
Export renderExport(const Resolution& resolution, const ExportRequest& request, Masker* masker = nullptr);
/// The errors, not waived, that stop an export unless it is forced. Property edits go not by `findings` but by
/// scriptFindings(), so errors in the options do not stop them.
std::vector<Finding> blockingFindings(const Inputs& inputs, const std::vector<Finding>& findings,
                                      const ExportRequest& request);

} // namespace tablewright
