// SPDX-License-Identifier: MIT
#pragma once

#include "tables/delta/Actions.h"

namespace tablewright::delta {

/// Whether a path of the log leads somewhere whatever the table's own location is.
bool isAbsoluteInLog(std::string_view path);
/// Visits the data file of an add, and the file of its deletion vector if it has one.
void visitNeededFiles(const FileAction& add, const NeededFileVisitor& visit);

} // namespace tablewright::delta
