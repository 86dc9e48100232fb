// SPDX-License-Identifier: MIT
#pragma once

#include "common/Uri.h"
#include "engines/Engine.h"
#include "engines/Settings.h"

namespace tablewright {

/// A value with its ${env.NAME} look-ups filled in, as far as the variables allow.
struct Expansion {
    std::string text;
    bool isSecret = false;
    std::string unsetVariable; ///< The first that it looks up in vain; Hadoop then keeps the look-up as text.
};

/// A store's settings as Hadoop's Configuration hands them to a file system: expanded and trimmed. The store and the
/// variables must outlive it.
class HadoopSettings {
public:
    HadoopSettings(const ResolvedStore& target, const Engine& reader, const Assignments& jobVariables);

    /// What gives the setting a value that is not empty, whether or not it then has an effect.
    const Assignment* key(std::string_view name) const;
    /// Whether a secret can be had: from a key, or perhaps from a credential store that the settings name.
    bool offers(std::string_view name) const;
    /// Nothing where it is absent, empty or known only at run time.
    std::optional<std::string> text(std::string_view name) const;
    /// The same, and nothing for a secret.
    std::optional<std::string> plainText(std::string_view name) const;
    bool isRunTime(std::string_view name) const { return key(name) && !text(name); }
    /// Hadoop takes any text but true and false for the default.
    bool flag(std::string_view name, bool fallback) const;
    /// How closely a key is aimed at this store: a variable 0, a general key 1, and more for its bucket or account.
    int closeness(const Assignment& assignment) const;

    const Assignment* variable(std::string_view name) const;
    Expansion expand(const Assignment& assignment) const;

    const ResolvedStore& store;
    const Engine& engine;
    const Assignments& variables; ///< Empty where the job's environment was not given.
    const Uri uri;
};

} // namespace tablewright
