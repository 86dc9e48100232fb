// SPDX-License-Identifier: MIT
#include "Fuzz.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "storage/Store.h"
#include "tables/delta/DeltaTable.h"

using namespace tablewright;

namespace {

/// A log in which each file is a record separator, its name on a line, and its content. A Parquet file stands for
/// whatever the worker might send: its lines are cells, as the column's letter, the row's digit and the text.
class FuzzedLog : public Store {
public:
    explicit FuzzedLog(std::string_view input)
    {
        for (const std::string_view file : split(input, '\x1e')) {
            m_files[std::string(file.substr(0, file.find('\n')))] = file.substr(file.find('\n') + 1);
        }
    }

    std::string location() const override { return "fuzz"; }

    void list(const Listing& /*listing*/, const NameVisitor& visit, Progress& /*progress*/) override
    {
        for (const auto& [name, content] : m_files) {
            visit(name, content.size());
        }
    }

    std::optional<Bytes> read(const std::string& path, std::uint64_t /*limit*/, Progress& /*progress*/) override
    {
        const auto file = m_files.find(std::string(fileName(path)));
        return file == m_files.end() ? std::nullopt : std::optional(Bytes::of(std::string(file->second)));
    }

    void readParquet(const ParquetQuery& query, const BatchVisitor& visit, Progress& progress) override
    {
        const std::optional<Bytes> file = read(query.file.path, 0, progress);
        if (!file) {
            throwMissing(query.file.path);
        }
        std::vector<wire::Leaf> leaves;
        for (const std::string_view line : split(file->view, '\n')) {
            if (line.size() >= 2) {
                const std::uint32_t column = line[0] & 15;
                wire::Leaf& leaf = leaves.empty() || leaves.back().column != column || line[0] < 'a'
                                       ? leaves.emplace_back(wire::Leaf{column})
                                       : leaves.back();
                leaf.cells.push_back({static_cast<std::uint32_t>(line[1] & 15),
                                      line.size() == 2 ? -1 : static_cast<int>(line.size() - 2)});
                leaf.text += line.substr(2);
            }
        }
        visit(leaves);
    }

private:
    std::map<std::string, std::string_view> m_files;
};

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    Progress progress;
    try {
        if (const auto source = delta::open(std::make_shared<FuzzedLog>(fuzzText(data, size)), {}, progress)) {
            std::uint64_t visited = 0;
            source->forEachLiveFile([&](std::string_view /*path*/) { ++visited; }, progress);
            fuzzRequire(source->countFiles(progress).at({}).files == visited);
            source->samplePartition(progress);
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
