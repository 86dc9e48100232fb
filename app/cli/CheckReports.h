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

/// "2 errors and 1 note (1 waived)", or "No findings".
std::string describeCounts(const std::vector<Finding>& findings);
/// Throws an Error if --waive names no rule, and warns of any other such waiver.
void examineWaivers(Invocation& invocation, const std::vector<Waiver>& waivers);

/// What --report asks for. Throws an Error unless that is sarif or junit.
std::optional<std::string> reportFormat(const Invocation& invocation);
/// SARIF 2.1.0 as GitHub takes it: waived findings are left out, and one that stands in no file is placed in
/// `otherwise`. JUnit XML has a case for each finding, and a passing one for each rule that found nothing. There is
/// no one engine where many tables or jobs were checked.
void printReport(Invocation& invocation, std::string_view format, const std::vector<Finding>& findings,
                 const std::optional<Engine>& engine = {}, const std::string& otherwise = ".");
/// The file that stands for a workspace in a report: its own, its table's newest metadata, or an option file.
std::string fileStandingFor(const Workspace& workspace);

} // namespace tablewright::cli
