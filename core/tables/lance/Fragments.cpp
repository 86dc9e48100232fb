// SPDX-License-Identifier: MIT
#include "common/Encoding.h"
#include "tables/lance/Manifest.h"
#include "tables/lance/ManifestFields.h"

#include <unordered_map>
#include <utility>

namespace tablewright::lance {
namespace {

enum FragmentField : std::uint32_t {
    FragmentId = number(1),
    Files = nested(2),
    Deletions = nested(3),
    PhysicalRows = number(4)
};
enum DataFileField : std::uint32_t { FilePath = nested(1), FileSizeBytes = number(6), FileBaseId = number(7) };
enum DeletionField : std::uint32_t {
    DeletionType = number(1),
    ReadVersion = number(2),
    DeletionId = number(3),
    NumDeletedRows = number(4),
    DeletionBaseId = number(7)
};

struct DataFile {
    StoreId store;
    std::string_view path;
    std::uint64_t bytes = 0;
};

struct DeletionFile {
    StoreId store;
    bool isBitmap = false;
    std::uint64_t readVersion = 0;
    std::uint64_t id = 0;
    std::uint64_t rows = 0;
};

struct Fragment {
    std::uint64_t id = 0;
    std::uint64_t rows = 0;
    std::vector<DataFile> files;
    std::optional<DeletionFile> deletions;
};

void readDataFile(pbf_reader reader, DataFile& file)
{
    while (reader.next()) {
        switch (reader.tag_and_type()) {
        case FilePath:
            file.path = viewOf(reader);
            break;
        case FileSizeBytes:
            file.bytes = reader.get_uint64();
            break;
        case FileBaseId:
            file.store.base = reader.get_uint32();
            break;
        default:
            reader.skip();
        }
    }
}

void readDeletionFile(pbf_reader reader, DeletionFile& file)
{
    while (reader.next()) {
        switch (reader.tag_and_type()) {
        case DeletionType:
            file.isBitmap = reader.get_uint64() != 0;
            break;
        case ReadVersion:
            file.readVersion = reader.get_uint64();
            break;
        case DeletionId:
            file.id = reader.get_uint64();
            break;
        case NumDeletedRows:
            file.rows = reader.get_uint64();
            break;
        case DeletionBaseId:
            file.store.base = reader.get_uint32();
            break;
        default:
            reader.skip();
        }
    }
}

/// `fragment` keeps its memory from one to the next. Left to itself, GCC calls out for each field's tag.
[[gnu::flatten]] void readFragment(pbf_reader reader, Fragment& fragment)
{
    fragment.id = fragment.rows = 0;
    fragment.files.clear();
    fragment.deletions.reset();
    while (reader.next()) {
        switch (reader.tag_and_type()) {
        case FragmentId:
            fragment.id = reader.get_uint64();
            break;
        case Files:
            readDataFile(reader.get_message(), fragment.files.emplace_back());
            break;
        case Deletions:
            readDeletionFile(reader.get_message(), fragment.deletions.emplace(DeletionFile{}));
            break;
        case PhysicalRows:
            fragment.rows = reader.get_uint64();
            break;
        default:
            reader.skip();
        }
    }
}

template <typename Visit>
void forEachFragment(std::string_view file, const Origin& origin, Progress& progress, Visit visit)
{
    constexpr std::size_t reportEvery = 4096;
    Fragment fragment;
    std::size_t fragments = 0;
    forEachField(file, origin, [&](pbf_reader& reader) {
        if (reader.tag_and_type() != Fragments) {
            reader.skip();
            return;
        }
        if (fragments++ % reportEvery == 0) {
            progress.report(file.size() - reader.length(), file.size());
        }
        readFragment(reader.get_message(), fragment);
        visit(fragment);
    });
}

} // namespace

FileCensus countDataFiles(std::string_view file, const Origin& origin, Progress& progress)
{
    FileTotals primary;
    std::unordered_map<BaseId, FileTotals> bases;
    forEachFragment(file, origin, progress, [&](const Fragment& fragment) {
        std::uint64_t rows = fragment.rows - std::min(fragment.rows, fragment.deletions ? fragment.deletions->rows : 0);
        for (const DataFile& data : fragment.files) {
            FileTotals& totals = data.store.base ? bases[*data.store.base] : primary;
            totals.rows += std::exchange(rows, 0);
            totals.bytes += data.bytes;
            if (totals.files++ == 0) {
                totals.sample = data.path.substr(0, validUtf8Length(data.path));
            }
        }
    });
    FileCensus census;
    if (primary.files > 0) {
        census.emplace(StoreId{}, std::move(primary));
    }
    for (auto& [id, totals] : bases) {
        census.emplace(StoreId{id}, std::move(totals));
    }
    return census;
}

void forEachFragmentFile(std::string_view file, const Origin& origin, const FragmentFileVisitor& visit,
                         Progress& progress)
{
    forEachFragment(file, origin, progress, [&](const Fragment& fragment) {
        for (const DataFile& data : fragment.files) {
            visit(data.store, data.path, true);
        }
        if (const auto& deletions = fragment.deletions) {
            visit(deletions->store,
                  fmt::format("{}-{}-{}.{}", fragment.id, deletions->readVersion, deletions->id,
                              deletions->isBitmap ? "bin" : "arrow"),
                  false);
        }
    });
}

} // namespace tablewright::lance
