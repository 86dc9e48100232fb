// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Library.h"

namespace tablewright {

/// A library that reaches storage through Hadoop's file systems: S3A, ABFS and Google's connector.
class HadoopLibrary : public Library {
public:
    /// Also finds the keys that name this store's bucket or account.
    const KeySpec* specOf(const Engine& engine, const ResolvedStore& store, const Assignment& key) const override;
    void chooseSpelling(const Engine& engine, Setting& setting) const override;
    Names withheldVariables(Provider provider, const std::vector<Setting>& settings,
                            const Offers& offers) const override;
    bool models(const ResolvedStore& store) const override;
    void connect(const Connecting& connecting) const override;
};

} // namespace tablewright
