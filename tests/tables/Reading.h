// SPDX-License-Identifier: MIT
#pragma once

#include "common/Text.h"
#include "mock/MockStorage.h"
#include "support/Test.h"
#include "tables/TableSource.h"

namespace tablewright::test {

inline std::shared_ptr<const TableSource> opened(const std::string& path, const Revision& revision = {})
{
    Progress progress;
    return openLocalTable(path, revision, progress);
}

inline FileCensus censusOf(const TableSource& source)
{
    Progress progress;
    return source.countFiles(progress);
}

/// Why a table cannot be opened, or its files counted; empty if both work.
inline std::string refusalOf(const std::string& path, const Revision& revision = {})
{
    return errorOf([&] { censusOf(*opened(path, revision)); });
}

inline std::string warningsOf(const std::string& path)
{
    const auto source = opened(path);
    censusOf(*source);
    return join(source->warnings(), "\n");
}

inline std::vector<std::string> columnNames(const Table& table)
{
    std::vector<std::string> names(table.columns.size());
    std::ranges::transform(table.columns, names.begin(), &Column::name);
    return names;
}

/// A copy of a table in tests/data, to damage.
class TableCopy : public Scratch {
public:
    explicit TableCopy(std::string_view table)
    {
        const MockStorage original = MockStorage().put("", dataPath(table));
        for (const auto& [name, content] : original.objects) {
            write(name, content);
        }
    }

    void remove(std::string_view name) const { QVERIFY(QFile::remove(QString::fromStdString(path(name)))); }
    void cutInHalf(std::string_view name) const
    {
        const std::string content = contentOf(path(name));
        write(name, content.substr(0, content.size() / 2));
    }
};

} // namespace tablewright::test
