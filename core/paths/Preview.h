// SPDX-License-Identifier: MIT
#pragma once

namespace tablewright {

enum class FileKind { Data, ChangeData, DeletionVector };

} // namespace tablewright
