// SPDX-License-Identifier: MIT
#pragma once

#include "catalog/KeyCatalog.h"
#include "common/Uri.h"

// The names of Hadoop's settings, as they are written for Spark.
namespace tablewright {

inline constexpr std::string_view sparkHadoopPrefix = "spark.hadoop.";

/// The name that Hadoop gets: without spark.hadoop.
std::string_view hadoopName(std::string_view written);

/// A key of S3A, ABFS or the GCS connector, taken apart.
struct HadoopKey {
    std::string name;      ///< As it is spelled for all stores: fs.s3a.endpoint, also for fs.s3a.bucket.lake.endpoint.
    std::string qualifier; ///< The one bucket or account host that it is for, if any.
    std::string container; ///< The one container of that account.
    Provider provider = Provider::Unknown; ///< Unknown for a key of anything else.
    bool isKnown = false;                  ///< Some release of the file system has a setting of this name.

    /// A bucket's name can hold dots, so `store` helps to tell where it ends.
    static HadoopKey parse(std::string_view written, const Uri& store);

    /// Whether it is for all stores, or names this one.
    bool isFor(const Uri& store) const;
    /// The key for the same bucket or account with another name, without spark.hadoop.
    std::string spelledAs(std::string_view otherName) const;
};

struct MeantKey {
    std::string name;
    bool certain = false; ///< A slip of the finger, not a guess at the words.
};

/// The real setting that an unknown name was probably meant to be. `mainNames` are those worth guessing at.
std::optional<MeantKey> meantHadoopKey(std::string_view name, const std::vector<std::string_view>& mainNames);

} // namespace tablewright
