// SPDX-License-Identifier: MIT
#pragma once

#include "cli/Command.h"
#include "resolve/Resolution.h"
#include "rules/Finding.h"

// How several commands show findings, stores and places.
namespace tablewright::cli {

/// The value, or null.
template <typename T>
Json jsonOrNull(const std::optional<T>& value);

/// {"file", "line"}, or null for no place.
Json originJson(const Origin& origin);
/// Their names: ["primary", "2"].
Json storesJson(const std::vector<StoreId>& stores);
Json findingJson(const Finding& finding);

/// "primary, 1, 2", and beyond a few, how many more.
std::string describeStores(const std::vector<StoreId>& stores);

/// The host and the region.
std::string describeServer(const ResolvedStore& store);

/// Lines for people, broken between words and indented.
void printParagraph(Invocation& invocation, std::string_view text, std::size_t indent);
/// Its message and its fix, as they stand under its title.
void printExplanation(Invocation& invocation, const Finding& finding);
void printFinding(Invocation& invocation, const Finding& finding);
/// The members that say which engine a report is for, why it was assumed and how it is known.
Json engineJson(const Inputs& inputs);

} // namespace tablewright::cli
