// SPDX-License-Identifier: MIT
#include "estate/Clones.h"

#include "common/Uri.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>
#include <unordered_set>

namespace tablewright {
namespace {

using PathVisitor = std::function<void(const Place& folder, std::string path)>;

void forEachFileOfAnyRef(const TableSource& source, const Place& home, const PathVisitor& visit, Progress& progress)
{
    const auto visitFile = [&](const Place& folder, const NeededFile& file) {
        visit(folder, joinPath(folder.text() + '/', file.name));
    };
    const auto visitRef = [&](const std::string& /*ref*/, const TableSource& version) {
        forEachPlacedFile(version, home, visitFile, progress);
    };
    forEachRef(source, visitRef, progress);
}

/// A clone and its source, by their places in the estate's list.
struct Loan {
    std::size_t clone = 0;
    std::size_t source = 0;
    BorrowedFiles files;
    std::string trouble;
};

void countBorrowed(Loan& loan, const EstateTables& tables, const TableHomes& homes, Progress& progress)
{
    const EstateTable& clone = *tables[loan.clone];
    const EstateTable& source = *tables[loan.source];
    std::unordered_set<std::string> files;
    const auto need = [&](const Place& folder, std::string path) {
        if (homes.of(loan.source).contains(folder)) {
            files.insert(std::move(path));
        }
    };
    forEachFileOfAnyRef(*clone.open(progress), homes.of(loan.clone), need, progress);
    const std::uint64_t needed = files.size();
    const auto keep = [&](const Place& /*folder*/, const std::string& path) { files.erase(path); };
    forEachFileOfAnyRef(*source.open(progress), homes.of(loan.source), keep, progress);
    loan.files = {clone.name, source.name, needed, files.size()};
}

/// Runs work on a table's list of files, and returns why that cannot be read; empty if it can.
std::string troubleOf(const std::function<void()>& work)
{
    try {
        work();
        return {};
    } catch (const Cancelled&) {
        throw;
    } catch (const Error& error) {
        return error.what();
    }
}

void amend(std::shared_ptr<const EstateTable>& table, const std::function<void(SharedFiles&)>& change)
{
    auto copy = std::make_shared<EstateTable>(*table);
    auto files = std::make_shared<SharedFiles>(table->sharedFiles ? *table->sharedFiles : SharedFiles{});
    change(*files);
    copy->sharedFiles = std::move(files);
    table = std::move(copy);
}

} // namespace

std::shared_ptr<const SharedFiles> findMissingFiles(const TableSource& source, const std::string& location,
                                                    Progress& progress)
{
    const Place home(decodedLocation(location));
    std::set<std::string> elsewhere;
    const auto collect = [&](const Place& folder, std::string path) {
        if (folder.isLocal() && !home.contains(folder)) {
            elsewhere.insert(std::move(path));
        }
    };
    SharedFiles files{.unlisted = troubleOf([&] { forEachFileOfAnyRef(source, home, collect, progress); })};
    for (const std::string& path : elsewhere) {
        progress.throwIfCancelled();
        // A file in a folder that may not be entered is not known to be gone.
        if (std::error_code unseen; !std::filesystem::exists(path, unseen) && !unseen && files.missing++ == 0) {
            files.firstMissing = path;
        }
    }
    return std::make_shared<const SharedFiles>(std::move(files));
}

void studyFiles(EstateTable& table, const TableSource& source, bool onDisk, Progress& progress)
{
    std::string trouble = troubleOf([&] { table.footprint = footprintOf(source, table.location, progress); });
    if (!trouble.empty()) {
        table.sharedFiles = std::make_shared<const SharedFiles>(SharedFiles{.unlisted = std::move(trouble)});
    } else if (onDisk && !table.footprint.elsewhere.empty()) {
        table.sharedFiles = findMissingFiles(source, table.location, progress);
    }
}

void traceClones(Estate& estate, Progress& progress)
{
    EstateTables& tables = estate.tables;
    if (std::ranges::all_of(tables, [](const auto& table) { return table->footprint.elsewhere.empty(); })) {
        return;
    }
    const TableHomes homes(tables);
    std::deque<Loan> loans;
    Tasks tasks(estate.bound, progress);
    for (std::size_t clone = 0; clone < tables.size(); ++clone) {
        std::set<std::size_t> seen{clone};
        for (const Place& folder : tables[clone]->footprint.elsewhere) {
            const std::size_t source = homes.holding(folder).value_or(clone);
            if (tables[source]->table && seen.insert(source).second) {
                tasks.add([&, &loan = loans.emplace_back(Loan{clone, source})](Progress& own) {
                    loan.trouble = troubleOf([&] { countBorrowed(loan, tables, homes, own); });
                });
            }
        }
    }
    tasks.finish();
    for (const Loan& loan : loans) {
        if (!loan.trouble.empty()) {
            amend(tables[loan.clone], [&](SharedFiles& files) { files.unlisted = loan.trouble; });
        } else if (loan.files.needed > 0) {
            for (const std::size_t table : {loan.clone, loan.source}) {
                amend(tables[table], [&](SharedFiles& files) { files.borrowed.push_back(loan.files); });
            }
        }
    }
}

} // namespace tablewright
