// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <string_view>

// Text in and out of the quotes and escapes of the forms that are read, edited and exported.
namespace tablewright {

/// In double quotes, as JSON, YAML, TOML, Python and TypeScript all read it. Invisible characters are escaped.
std::string doubleQuoted(std::string_view text);
/// The same with nothing but ASCII, for Java, whose compiler may assume any encoding.
std::string javaQuoted(std::string_view text);
std::string rustQuoted(std::string_view text);
/// In a POSIX shell's single quotes.
std::string shellQuoted(std::string_view text);

/// Bare where that is safe, and otherwise in quotes.
std::string yamlKey(std::string_view name);
std::string tomlKey(std::string_view name);
/// As java.util.Properties reads them, in ASCII.
std::string propertiesKey(std::string_view name);
std::string propertiesValue(std::string_view text);

/// Whether the text holds ${NAME}.
bool holdsReference(std::string_view text);

/// Decodes `digits` hexadecimal digits at `offset` and moves past them; a UTF-16 surrogate takes the \uXXXX that
/// follows it too. False if they are no character.
bool appendEscapedCodePoint(std::string& out, std::string_view text, std::size_t& offset, std::size_t digits);

} // namespace tablewright
