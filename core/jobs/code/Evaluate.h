// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Repository.h"
#include "jobs/code/Leads.h"
#include "options/Document.h"

#include <compare>
#include <set>

// Follows a program as far as its literals allow. None of it is ever run.
namespace tablewright::code {

/// A function or a class, told apart without its program, which need not be kept.
struct Definition {
    const SourceFile* file = nullptr;
    std::size_t offset = 0;
    std::string name;
    bool takesArguments = false;

    auto operator<=>(const Definition&) const = default;
};

/// What one call of a client is given, on one way of reaching it.
struct Run {
    Job job;
    /// The functions and classes whose arguments were taken as unknown to get there. If the repository calls one of
    /// them, other runs know better.
    std::vector<Definition> assumed;
    bool unreachable = false; ///< It lies on a branch that literals rule out.
    bool borrowed = false;    ///< Settings for a Spark session that was made elsewhere.
};

struct Evaluation {
    std::vector<Run> runs;
    std::set<Definition> called;
};

/// Runs through a file, and then through each of its functions that names a client's call or one of the leads within
/// it. `environment` settles look-ups, and may be null. Throws Error.
Evaluation evaluateFile(Repository& repository, const SourceFile& file, const Document* environment,
                        const Leads& leads);

/// A map or a text that a piece of code names, whether or not a client ever gets it.
struct NamedValue {
    std::string name; ///< Empty for a map that stands alone.
    SourcePlace place;
    std::optional<std::string> text;
    Job map;
};

/// In the order of the text, each as it stands in the end. Throws Error.
std::vector<NamedValue> evaluateNames(Repository& repository, const SourceFile& file, const Document* environment);

} // namespace tablewright::code
