// SPDX-License-Identifier: MIT
#include "tables/lance/ManifestHistory.h"

#include "common/Uri.h"
#include "tables/lance/Manifest.h"
#include "tables/lance/ManifestFields.h"
#include "tables/lance/Versions.h"

#include <array>

namespace tablewright::lance {
namespace {

/// The operations of transaction.proto, from field 100 on.
constexpr std::uint32_t firstOperation = 100;
constexpr auto operationNames = std::to_array<std::string_view>(
    {"Append", "Delete", "Overwrite", "CreateIndex", "Rewrite", "Merge", "Restore", "ReserveFragments", "Update",
     "Project", "UpdateConfig", "DataReplacement", "UpdateMemWalState", "Clone", "UpdateBases", "DataOverlay"});

/// Empty where it is unknown or the transaction is damaged, which does a reader no harm.
std::string operationOf(std::string_view transaction)
{
    try {
        for (pbf_reader reader(transaction.data(), transaction.size()); reader.next(); reader.skip()) {
            if (const std::size_t index = reader.tag() - firstOperation; index < operationNames.size()) {
                return std::string(operationNames.at(index));
            }
        }
    } catch (const protozero::exception&) {
        return {};
    }
    return {};
}

/// Newer manifests hold their transaction, and older ones name its file.
struct TransactionPlace {
    std::string_view inlined;
    std::string file;
};

TransactionPlace findTransaction(std::string_view manifest, const Origin& origin)
{
    TransactionPlace place;
    forEachField(manifest, origin, [&](pbf_reader& reader) {
        if (reader.tag_and_type() == TransactionFile) {
            place.file = fileName(viewOf(reader));
        } else if (reader.tag_and_type() == TransactionSection) {
            const std::uint64_t start =
                std::min<std::uint64_t>(reader.get_uint64(), manifest.size() - sectionLengthSize);
            place.inlined =
                manifest.substr(start + sectionLengthSize, littleEndian(manifest.substr(start, sectionLengthSize)));
        } else {
            reader.skip();
        }
    });
    return place;
}

std::vector<std::string> manifestsThrough(Store& store, const std::string& root, std::uint64_t last, Progress& progress)
{
    std::map<std::uint64_t, std::string> byVersion;
    const auto collect = [&](std::string_view file, std::uint64_t /*size*/) {
        if (const auto name = ManifestName::parse(file); name && name->version <= last) {
            byVersion[name->version] = joinPath(root, name->path());
        }
        return true;
    };
    store.list({joinPath(root, "_versions")}, collect, progress);
    std::vector<std::string> paths;
    paths.reserve(byVersion.size());
    for (auto& [version, path] : byVersion) {
        paths.push_back(std::move(path));
    }
    return paths;
}

void recordVersion(const Table& table, ChangeRecorder& recorder)
{
    Properties bases;
    for (const Base& base : table.bases) {
        bases[std::to_string(base.id)] = base.path;
    }
    recorder.record(table.commit, TableChange::Kind::Protocol, {{"protocol", protocolInWords(table)}});
    recorder.record(table.commit, TableChange::Kind::Property, table.properties);
    recorder.record(table.commit, TableChange::Kind::Base, std::move(bases));
}

} // namespace

std::vector<TableChange> readHistory(Store& store, const std::string& root, const Table& last, Warnings& warnings,
                                     Progress& progress)
{
    const std::vector<std::string> paths = manifestsThrough(store, root, last.version, progress);
    ChangeRecorder recorder;
    std::map<std::uint64_t, std::string> operations;
    std::vector<std::uint64_t> versionsWithFile;
    Expected transactions;
    const auto visit = [&](std::size_t index, std::string_view manifest) {
        const Origin origin = store.origin(paths[index]);
        try {
            Warnings ofOldVersions;
            const Table table = readManifest(manifest, origin, ofOldVersions);
            const std::size_t known = recorder.changes.size();
            recordVersion(table, recorder);
            const auto place = recorder.changes.size() > known ? findTransaction(manifest, origin) : TransactionPlace{};
            if (!place.inlined.empty()) {
                operations[table.version] = operationOf(place.inlined);
            } else if (!place.file.empty()) {
                versionsWithFile.push_back(table.version);
                transactions.files.push_back(joinPath(joinPath(root, "_transactions"), place.file));
            }
        } catch (const Damaged& damage) {
            warnings.add(fmt::format("A damaged manifest is left out of the history. {}", damage.what()));
        }
        return true;
    };
    store.readEach(paths, maxManifestBytes, visit, progress);
    // A detached version, or a manifest that was opened as a file, is in no listing.
    recordVersion(last, recorder);

    const auto ahead = store.expect(transactions, progress);
    for (std::size_t index = 0; index < versionsWithFile.size(); ++index) {
        if (const auto transaction = store.read(transactions.files[index], maxManifestBytes, progress)) {
            operations[versionsWithFile[index]] = operationOf(transaction->view);
        }
    }
    for (TableChange& change : recorder.changes) {
        change.commit.operation = operations[change.commit.version];
    }
    return std::move(recorder.changes);
}

} // namespace tablewright::lance
