// SPDX-License-Identifier: MIT
#pragma once

#include "cli/Command.h"

namespace tablewright::cli {

inline constexpr std::string_view programSummary =
    "Shows what each store of a Lance or Delta Lake table really gets from its storage options, what will fail, and "
    "where files will land.";
inline constexpr std::string_view exitStatuses =
    "0 done; 1 done, and the answer is no; 2 could not do it, with the cause on standard error.";

/// "tablewright set FILE KEY [VALUE] [flags]".
std::string usageOf(const Command& command);
/// With the program's name first, whether or not the command gave it.
std::string exampleLine(const std::string& example);
std::string programHelp();
std::string commandHelp(const Command& command);

} // namespace tablewright::cli
