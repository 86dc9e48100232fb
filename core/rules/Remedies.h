// SPDX-License-Identifier: MIT
#pragma once

#include "engines/ForeignKeys.h"
#include "resolve/Resolution.h"
#include "rules/Finding.h"

// The edits that fixes are made of. Each spells a setting so that it starts no race. Private to this subject.
namespace tablewright {

/// Whether a key is in the flat map, which fixes edit; bindings and variables are not.
bool isInFlatMap(const Assignment& assignment);
/// Whether it makes no difference which of these the library takes.
bool agree(const KeySpec& spec, const Assignments& assignments);

/// A fix that says exactly what these edits do, without showing a secret. Nothing where there are none.
std::optional<Fix> fixOfEdits(std::vector<KeyEdit> edits);
std::optional<Fix> replaceValue(const Assignment& key, std::string value);
std::optional<Fix> removeKey(const Assignment& key);

/// The edits that give a setting a value in one scope, which is a base or, without one, the shared keys. They are
/// empty where the scope has that value, and absent where it has another.
std::optional<std::vector<KeyEdit>> editsToSet(const Resolution& resolution, std::optional<BaseId> scope,
                                               const KeyTarget& target, const std::string& value);
/// editsToSet() as a fix, for the scope of `beside` and a setting of `store` by its canonical name.
std::optional<Fix> addSetting(const Resolution& resolution, const ResolvedStore& store, const Assignment& beside,
                              std::string_view name, const std::string& value);
/// Turns a key that is not read into the setting that was meant, unless the scope already has another value for it.
std::optional<Fix> moveKey(const Resolution& resolution, const Assignment& key, std::optional<BaseId> scope,
                           const KeyTarget& target, const std::string& value);

/// The edits that make a base's own value of a setting override each inherited spelling.
std::vector<KeyEdit> editsToOverride(const Resolution& resolution, const ResolvedStore& store, const Setting& setting);
enum class OtherProviders { KeepReading, StopReading };
/// The edits that spell a setting canonically in every scope that reaches stores of this one's provider.
std::vector<KeyEdit> editsToRespell(const Resolution& resolution, const ResolvedStore& store, const KeySpec& spec,
                                    OtherProviders others = OtherProviders::KeepReading);

} // namespace tablewright
