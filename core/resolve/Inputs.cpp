// SPDX-License-Identifier: MIT
#include "resolve/Inputs.h"

#include <algorithm>

namespace tablewright {

std::vector<Base> Inputs::bases() const
{
    std::vector<Base> all = table->bases;
    all.insert(all.end(), plannedBases.begin(), plannedBases.end());
    std::stable_sort(all.begin(), all.end(), [](const Base& a, const Base& b) { return a.id < b.id; });
    return all;
}

Properties Inputs::properties() const
{
    Properties edited = table->properties;
    storeEdits(propertyEdits, edited);
    return edited;
}

BaseId Inputs::nextBaseId() const
{
    const std::vector<Base> all = bases();
    return all.empty() ? 1 : all.back().id + 1;
}

} // namespace tablewright
