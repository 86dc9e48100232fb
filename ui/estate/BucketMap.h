// SPDX-License-Identifier: MIT
#pragma once

#include "estate/FocusList.h"

namespace tablewright {

/// Which tables keep data in which buckets: a row for each bucket, across which each table has its place, in the order
/// of their names. A mark is filled where the table has files there, and hollow where it has none yet.
class BucketMap : public FocusList {
    Q_OBJECT

public:
    explicit BucketMap(EstateFilter* filter);

private:
    class Strip;

    void fill(const Overview& overview) override;

    Strip* m_strip;
};

} // namespace tablewright
