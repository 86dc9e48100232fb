// SPDX-License-Identifier: MIT
#pragma once

#include "options/Code.h"
#include "resolve/Inputs.h"

// Inputs without unknowns, made from inputs that have them.
namespace tablewright {

/// The kinds of place that a job's keys are meant for, as the starts of URIs: "s3://", "s3a://bucket/". Never empty.
std::vector<std::string> homesOfKeys(const Engine& reader, const std::vector<PassedKey>& keys);
/// Whether more of the keys are for another provider, and none bears this one's name. A map for S3 may have a stray
/// `access_key`, which Azure alone reads, and is no map for Azure because of it.
bool isOutnumbered(std::string_view home, const Engine& reader, const std::vector<PassedKey>& keys);

struct Completion {
    /// The second differs from the first in all that is unknown: where one has true, a bucket or unlike values for
    /// two spellings, the other has false, another bucket or equal values.
    enum class Variant { First, Second };

    Variant variant = Variant::First;
    std::string home;           ///< Takes the place of an unknown location.
    const Code* code = nullptr; ///< Of this, only `keys` are set.
    const std::set<std::string>* keys = nullptr;
    bool withBases = false; ///< Each scope in the map gets a base.
};

Inputs completed(const Inputs& inputs, const Completion& completion);

} // namespace tablewright
