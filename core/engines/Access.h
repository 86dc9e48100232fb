// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Engine.h"

// Which tables a client can use, from the data in its folder of resources/engines.
namespace tablewright {

enum class Ability { No, Unknown, Yes };

/// In JSON: "no", "unknown", "yes".
std::string_view abilityName(Ability ability);

enum class Right {
    Read,
    Append,
    Alter ///< To commit a change of properties.
};

/// Whether a client's default call does one thing with a table.
struct Permission {
    Ability ability = Ability::Unknown;
    std::vector<std::string> blockedBy; ///< Features, or in words a protocol or file version. Only for No.
    std::string note;                   ///< Whole sentences: another call that works, or why the answer is unknown.
    std::string remark;                 ///< Whole sentences on how far the answer can be trusted.
    std::optional<Basis> basis;         ///< Nothing where nothing is known of the client.
    std::string source;                 ///< Of a documented answer: the link and its date.
};

Permission permissionOf(const Engine& client, const Table& table, Right right);
/// The first known version after the client's own that has the right, as its makers spell it.
std::optional<std::string> firstVersionWith(const Engine& client, const Table& table, Right right);
/// The client in each version that was run or is documented, the oldest first.
std::vector<Engine> knownReleases(const Engine& client, Format format);
/// The file version of a dataset that this Lance creates by default; empty where that is not known.
std::string defaultFileVersion(const Engine& client);
/// The client that signs its commits with this text, in the version that the text gives.
std::optional<Engine> clientSigning(const std::string& signature, Format format);

} // namespace tablewright
