// SPDX-License-Identifier: MIT
#pragma once

#include <string_view>

// Whether a name says that its value is a secret. Private to this subject.
namespace tablewright {

/// For an option's key, scoped or not; also a misspelt one or another library's.
bool isSecretKey(std::string_view key);
/// For a name inside a value or a message, where a mere "key", as in primary_key, says nothing.
bool isSecretField(std::string_view name);

} // namespace tablewright
