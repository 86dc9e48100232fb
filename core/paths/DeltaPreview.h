// SPDX-License-Identifier: MIT
#pragma once

#include "paths/Preview.h"

namespace tablewright {

/// previewWrite() for a Delta table.
std::vector<WritePreview> previewDeltaWrite(const Inputs& inputs, const Engine& id, const WriteRequest& request);

/// The partition columns, in the order of their folders.
std::vector<Column> partitionColumnsOf(const Table& table);
/// What a preview uses for a column that was given no value: that of one of the table's own files, or an example.
std::string sampleValue(const Column& column, const PartitionValues& sample);

/// The recorded partition values in one line: day = "2026-01-31", region = null.
std::string describeRecorded(const WritePreview& preview);

/// What the pending property edits mean for the layout of data files under these writers, a sentence each. Empty
/// where they have nothing to do with it.
std::vector<std::string> describeLayoutChange(const Inputs& inputs, const std::vector<Engine>& writers);

} // namespace tablewright
