// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/code/Term.h"

#include <set>

// Which parts of a file are worth going through, as far as the names in them tell.
namespace tablewright::code {

/// Names whose use may lead to a job. The empty name stands for all.
using Leads = std::set<std::string, std::less<>>;

bool namesClientCall(const Term& term);
/// Whether a client's call or a lead is named anywhere within the term.
bool leadsToJob(const Term& term, const Leads& leads);
/// Those of other files, with the names that this one gives to what leads to a job by defining or importing it.
Leads leadsWithin(const SourceFile& file, const Program& program, Leads leads);
/// How many functions and classes lead to a job. More leads that add none change nothing about an evaluation.
std::size_t countLeading(const Program& program, const Leads& leads);

} // namespace tablewright::code
