// SPDX-License-Identifier: MIT
#pragma once

#include "cli/Command.h"
#include "rules/Finding.h"

// Findings in the formats that CI systems read.
namespace tablewright::cli {

/// Whether a finding makes the check fail.
inline bool fails(const Finding& finding, bool strict)
{
    return !finding.waived && finding.severity >= (strict ? Severity::Warning : Severity::Error);
}

/// SARIF 2.1.0. A waived finding is a suppressed result.
/// As GitHub takes it: waived findings are left out, and one that stands in no file is placed in `otherwise`.
Json sarifReport(const std::vector<Finding>& findings, const Engine& engine, const std::string& otherwise = ".");
/// The file that stands for a workspace in a report: its own, its table's newest metadata, or an option file.
std::string fileStandingFor(const Workspace& workspace);
/// JUnit XML with a case for each finding, and a passing one for each rule that found nothing.
std::string junitReport(const std::vector<Finding>& findings, const Engine& engine, bool strict);

} // namespace tablewright::cli
