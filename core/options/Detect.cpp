// SPDX-License-Identifier: MIT
#include "options/Reading.h"

namespace tablewright {

Reading readAnyForm(const SourceText& source, const Selection& selection)
{
    return readJson(source, selection);
}

} // namespace tablewright
