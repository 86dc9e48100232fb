// SPDX-License-Identifier: MIT
#pragma once

#include "engines/hadoop/HadoopSettings.h"

namespace tablewright {

inline constexpr std::string_view s3aEndpoint = "fs.s3a.endpoint";
inline constexpr std::string_view s3aRegion = "fs.s3a.endpoint.region";
inline constexpr std::string_view s3aPathStyle = "fs.s3a.path.style.access";

/// Where S3A sends a bucket's requests.
struct S3aAddress {
    std::optional<std::string> endpoint; ///< With its scheme; nothing for Amazon's own.
    std::optional<std::string> region;   ///< Nothing where it is looked up, or known only at run time.
    std::optional<std::string> regionInEndpoint;
    bool bucketInHost = true; ///< The bucket's name goes in front of the endpoint's host.

    static S3aAddress of(const HadoopSettings& settings);
};

/// Whether the text has the form of one, as eu-west-1 has.
bool isAmazonRegion(const std::string& text);
/// Whether the service at this host is known to answer with a bucket's name in front.
bool servesBucketHosts(std::string_view host);

} // namespace tablewright
