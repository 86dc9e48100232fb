// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Access.h"
#include "engines/Requirements.h"

#include <array>

// A client's features.json (from runs), source.json and documented.json. Private to this subject.
namespace tablewright {

/// Each value holds from its version until the next.
template <typename T>
using Steps = std::map<Version, T>;

/// No version stands for the newest.
template <typename T>
std::optional<T> valueIn(const Steps<T>& steps, const std::optional<Version>& version)
{
    const auto next = version ? steps.upper_bound(*version) : steps.end();
    return next == steps.begin() ? std::nullopt : std::optional(std::prev(next)->second);
}

struct FeatureSource {
    Format format = Format::Delta;
    Basis basis = Basis::Ran;
    std::string citation;
    std::string remark;
    std::string signature; ///< A regular expression over a commit's engine, whose last capture is the version.
    std::string otherRead;
    std::string otherAppend;
    std::vector<std::string> versions;
    std::array<std::map<std::string, Steps<Grade>, std::less<>>, 3> grades; ///< By Right, then by requirement.
    Steps<std::string> fileVersions;
};

struct Release {
    std::optional<Version> version; ///< Nothing for a service, or for documentation of the current release.
    std::string spelled;
    const FeatureSource* source = nullptr;

    /// Nothing where the data does not mention the requirement.
    std::optional<Grade> grade(Right right, std::string_view requirement) const;
};

const std::vector<FeatureSource>& featureSourcesOf(const Engine& client);
/// The oldest first; none where the data is of the other format.
const std::vector<Release>& releasesOf(const Engine& client, Format format);

} // namespace tablewright
