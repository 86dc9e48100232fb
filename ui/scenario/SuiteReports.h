// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/SuiteResult.h"

namespace tablewright {

/// A line for each shot, failure and orphaned baseline, and for a suite its headline.
std::string suiteAsText(const SuiteResult& suite);
std::string suiteAsJson(const SuiteResult& suite);
/// A test case for each scenario.
std::string suiteAsJunit(const SuiteResult& suite);
/// One page that needs no other file: what failed comes first, with its pictures and the text that changed.
std::string suiteAsHtml(const SuiteResult& suite);

} // namespace tablewright
