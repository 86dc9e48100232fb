// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"
#include "resolve/Inputs.h"
#include "support/Test.h"
#include "tables/TableSource.h"

namespace tablewright::test {

inline Inputs inputsOf(Table table, std::string location = "s3://lake/t")
{
    const Engine engine = usualEngine(table.format);
    return {
        .table = std::make_shared<const Table>(std::move(table)), .location = std::move(location), .engine = engine};
}

/// A Delta table that is partitioned by all of `columns`, and whose protocol has every feature.
inline Table newDeltaTable(Properties properties, const std::vector<Column>& columns = {})
{
    Table table{.format = Format::Delta, .isNew = true, .columns = columns, .properties = std::move(properties)};
    for (const Column& column : columns) {
        table.partitionColumns.push_back(column.name);
    }
    return table;
}

/// The same with the oldest usual protocol.
inline Table storedDeltaTable(Properties properties, const std::vector<Column>& columns = {})
{
    Table table = newDeltaTable(std::move(properties), columns);
    table.isNew = false;
    return table;
}

inline std::shared_ptr<const TableSource> openFixture(const std::string& path)
{
    Progress progress;
    return openLocalTable(path, {}, progress);
}

} // namespace tablewright::test
