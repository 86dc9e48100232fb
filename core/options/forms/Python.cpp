// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "options/Code.h"

namespace tablewright {

Reading readPython(const SourceText& source, const Selection&)
{
    throw HoldsCode(source.name());
}

} // namespace tablewright
