// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <string_view>

// What copying from a web page, a wiki or a terminal does to a value.
namespace tablewright {

/// As the rest of a sentence about the key, such as "holds an invisible character"; empty where there is nothing.
std::string_view pastingDamage(std::string_view value);
/// Without invisible characters or the line ends of wrapping, and without white space or quotes of any kind round it.
std::string withoutPastingDamage(std::string_view value);

} // namespace tablewright
