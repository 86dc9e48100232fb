// SPDX-License-Identifier: MIT
#include "common/Encoding.h"
#include "tables/lance/Manifest.h"
#include "tables/lance/ManifestFields.h"

#include <unordered_map>

namespace tablewright::lance {
namespace {

enum FragmentField : std::uint32_t { Files = nested(2), DeletionFile = nested(3), PhysicalRows = number(4) };
enum DataFileField : std::uint32_t { FilePath = nested(1), FileSizeBytes = number(6), FileBaseId = number(7) };
enum DeletionField : std::uint32_t { NumDeletedRows = number(4) };

class Tally {
public:
    void addFragment(pbf_reader reader)
    {
        FileTotals* first = nullptr;
        std::uint64_t rows = 0;
        std::uint64_t deleted = 0;
        while (reader.next()) {
            switch (reader.tag_and_type()) {
            case Files:
                if (FileTotals& totals = addFile(reader.get_message()); first == nullptr) {
                    first = &totals;
                }
                break;
            case DeletionFile:
                deleted = deletedRows(reader.get_message());
                break;
            case PhysicalRows:
                rows = reader.get_uint64();
                break;
            default:
                reader.skip();
            }
        }
        if (first != nullptr) {
            first->rows += rows - std::min(rows, deleted);
        }
    }

    FileCensus census() const
    {
        FileCensus census;
        if (m_primary.files > 0) {
            census.emplace(StoreId{}, m_primary);
        }
        for (const auto& [id, totals] : m_bases) {
            census.emplace(StoreId{id}, totals);
        }
        return census;
    }

private:
    static std::uint64_t deletedRows(pbf_reader reader)
    {
        std::uint64_t rows = 0;
        while (reader.next()) {
            if (reader.tag_and_type() == NumDeletedRows) {
                rows = reader.get_uint64();
            } else {
                reader.skip();
            }
        }
        return rows;
    }

    FileTotals& addFile(pbf_reader reader)
    {
        FileTotals* totals = &m_primary;
        std::string_view path;
        std::uint64_t bytes = 0;
        while (reader.next()) {
            switch (reader.tag_and_type()) {
            case FilePath:
                path = viewOf(reader);
                break;
            case FileSizeBytes:
                bytes = reader.get_uint64();
                break;
            case FileBaseId:
                totals = &m_bases[reader.get_uint32()];
                break;
            default:
                reader.skip();
            }
        }
        totals->bytes += bytes;
        if (totals->files++ == 0) {
            totals->sample = path.substr(0, validUtf8Length(path));
        }
        return *totals;
    }

    FileTotals m_primary;
    std::unordered_map<BaseId, FileTotals> m_bases;
};

} // namespace

FileCensus countDataFiles(std::string_view file, const Origin& origin, Progress& progress)
{
    constexpr std::size_t reportEvery = 4096;
    Tally tally;
    std::size_t fragments = 0;
    forEachField(file, origin, [&](pbf_reader& reader) {
        if (reader.tag_and_type() != Fragments) {
            reader.skip();
            return;
        }
        if (fragments++ % reportEvery == 0) {
            progress.report(file.size() - reader.length(), file.size());
        }
        tally.addFragment(reader.get_message());
    });
    return tally.census();
}

} // namespace tablewright::lance
