// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Inputs.h"

// One table's edits in each engine's language. Private to this folder.
namespace tablewright {

struct Statement {
    const Inputs& inputs;
    PropertyEdits edits;
    std::vector<Base> bases;                ///< To register.
    std::vector<std::string> dropFeatures;  ///< In this order, after the edits.
    std::optional<std::uint64_t> atVersion; ///< The code stops unless the table is still at it.
};

std::string sparkSqlStatements(const Statement& statement);
std::string deltalakeStatements(const Statement& statement);
std::string pylanceStatements(const Statement& statement);

} // namespace tablewright
