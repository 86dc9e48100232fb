// SPDX-License-Identifier: MIT
#pragma once

#include "common/Secret.h"

#include <optional>
#include <string>
#include <string_view>

namespace tablewright {

/// Marks `text` as a secret if its key (scoped or not; also misspelt or another library's) or its content says so.
/// Every option value is made here.
Value classifyValue(std::string_view key, std::string text);

/// The same for a table's property. The test is stricter, since primary_key or tokenizer is an ordinary name there.
Value classifyProperty(std::string_view key, std::string text);

/// Whether a name that no catalogue knows, such as a header's, sounds as if it held a credential.
bool soundsSecret(std::string_view name);

/// Whether some engine reads this key, as something other than a secret.
bool isKnownPlainKey(std::string_view key);

/// For text that is not an option's value, such as a URI or a server's message: hides passwords in URLs, SAS
/// signatures and the like, and keeps the rest.
std::string redact(std::string_view text);

/// NAME, where the whole text is ${NAME}, which can hide nothing.
std::optional<std::string_view> referencedVariable(std::string_view text);

/// Whether the text only stands for a value that is filled in later, as ${LAKE_SECRET} does.
bool isPlaceholder(std::string_view text);

} // namespace tablewright
