// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Engine.h"

// The classes that Hadoop's and Delta's settings name, from resources/engines/spark/classes.json.
namespace tablewright {

struct JavaClass {
    enum class Standing {
        Shipped,      ///< This version has it.
        OtherVersion, ///< Only older or newer versions have it.
        Missing,      ///< Misspelt, or put in the wrong package.
        Custom        ///< Somebody else's, of which nothing is known.
    };

    Standing standing = Standing::Custom;
    std::string kind;    ///< What it does, in the catalogue's word.
    std::string instead; ///< The class of this version that was probably meant; may be empty.

    /// `use` is a section of the catalogue: "s3a", "abfs", "file-system" or "log-store".
    static JavaClass named(std::string_view name, std::string_view use, const Engine& engine);
    /// Where no version is named, a class of any version is taken to be there.
    bool failsToLoad(const Engine& engine) const;
};

/// The names in a comma-separated list.
std::vector<std::string> classNamesIn(std::string_view list);

} // namespace tablewright
