// SPDX-License-Identifier: MIT
#include "common/Writing.h"

#include "common/Files.h"
#include "common/StagedFile.h"

#include <QLockFile>

#include <algorithm>
#include <filesystem>
#include <list>
#include <map>
#include <utility>

namespace tablewright {
namespace {

namespace fs = std::filesystem;

constexpr int lockWaitMillis = 20'000;

/// With every symbolic link followed, also one whose target does not exist yet.
fs::path realPathOf(const std::string& path)
{
    std::error_code failure;
    fs::path real = fs::weakly_canonical(fs::absolute(path, failure), failure);
    for (std::error_code absent; !failure && fs::is_symlink(real, absent);) {
        real = fs::weakly_canonical(real.parent_path() / fs::read_symlink(real, failure), failure);
    }
    if (failure) {
        throw Error({path}, "cannot be written: " + failure.message());
    }
    return real;
}

bool isTableRoot(const fs::path& folder)
{
    std::error_code absent;
    const auto isManifest = [](const fs::directory_entry& entry) { return entry.path().extension() == ".manifest"; };
    return fs::is_directory(folder / "_delta_log", absent) ||
           std::any_of(fs::directory_iterator(folder / "_versions", absent), {}, isManifest);
}

/// A table keeps its own files in folders such as _delta_log and _refs. Nothing new goes anywhere under it either,
/// since a vacuum deletes what the table does not know; an option file that is already kept there can be edited.
void refuseTable(const std::string& path, const fs::path& real, bool isEdit)
{
    const fs::path extension = real.extension();
    if (extension == ".manifest" || extension == ".lance" || extension == ".parquet") {
        throw Error({path}, "is named as a table's file, and tablewright never writes to a table; choose another name");
    }
    bool tablesOwn = false;
    for (fs::path inner = real; inner.has_relative_path(); inner = inner.parent_path()) {
        tablesOwn = tablesOwn || inner.filename().string().starts_with('_');
        if (inner.filename() == "_delta_log" || ((tablesOwn || !isEdit) && isTableRoot(inner.parent_path()))) {
            throw Error({path}, "is inside the table " + inner.parent_path().string() +
                                    ", and tablewright never writes to a table; choose another folder");
        }
    }
}

void refuseUnwritable(const FileWrite& write, const fs::path& real, const std::vector<std::string>& inputs)
{
    refuseTable(write.path, real, write.basedOn.has_value());
    std::error_code absent;
    const fs::file_status status = fs::status(real, absent);
    if (!fs::exists(status)) {
        return;
    }
    if (!fs::is_regular_file(status)) {
        throw Error({write.path}, "cannot be written: it is not a regular file");
    }
    const auto isThisFile = [&](const std::string& input) { return fs::equivalent(input, real, absent); };
    if (!write.basedOn && std::ranges::any_of(inputs, isThisFile)) {
        throw Error({write.path}, "is one of the inputs, which are never overwritten; choose another name");
    }
    // Asked of the mode bits, since for root every file is writable.
    if ((status.permissions() & (fs::perms::owner_write | fs::perms::group_write)) == fs::perms::none) {
        throw Error({write.path}, "cannot be written: the file is read-only");
    }
}

/// The lock is a file of its own, since a rename would take a lock on the file itself away with it.
void lockBeside(const std::string& path, const fs::path& real, std::list<QLockFile>& locks)
{
    const std::string lockName = '.' + real.filename().string() + ".tablewright-lock";
    QLockFile& lock = locks.emplace_back(QString::fromStdString(real.parent_path() / lockName));
    // Any other failure is the folder's, and staging names it.
    if (!lock.tryLock(lockWaitMillis) && lock.error() == QLockFile::LockFailedError) {
        throw Error({path}, "cannot be written: another tablewright has had it locked for 20 seconds");
    }
}

/// What a file holds now, where an edit must be checked against that or a failure may have to restore it.
std::optional<std::string> presentBytes(const FileWrite& write, const fs::path& real, bool restorable)
{
    std::error_code absent;
    std::optional<std::string> bytes;
    if ((write.basedOn || restorable) && fs::exists(real, absent)) {
        bytes = readFile(write.path, UINT32_MAX);
    }
    if (write.basedOn && bytes != write.basedOn) {
        throw ChangedOnDisk(write.path);
    }
    return bytes;
}

struct PendingWrite {
    const FileWrite* write = nullptr;
    std::optional<std::string> before;
    std::optional<StagedFile> staged;
};

/// By real path, so that all writers lock in one order and none waits for another in a ring.
using PendingWrites = std::map<fs::path, PendingWrite>;

void commitOrRestore(PendingWrites& pending)
{
    for (auto next = pending.begin(); next != pending.end(); ++next) {
        try {
            next->second.staged->commit();
        } catch (const Error&) {
            for (auto done = pending.begin(); done != next; ++done) {
                if (const PendingWrite& undone = done->second; undone.before) {
                    StagedFile(undone.write->path, done->first, *undone.before, Access::Keep).commit();
                } else {
                    fs::remove(done->first);
                }
            }
            throw;
        }
    }
}

} // namespace

ChangedOnDisk::ChangedOnDisk(const std::string& path)
    : Error({path}, "has changed on disk since it was read, so it was not overwritten; reload it, or save the edits "
                    "under another name")
{
}

void writeFiles(const std::vector<FileWrite>& writes, const std::vector<std::string>& inputs)
{
    std::list<QLockFile> locks;
    PendingWrites pending;
    for (const FileWrite& write : writes) {
        if (isBuiltIn(write.path)) {
            throw Error({write.path}, "cannot be written: the file is read-only");
        }
        const fs::path real = realPathOf(write.path);
        refuseUnwritable(write, real, inputs);
        if (std::exchange(pending[real].write, &write) != nullptr) {
            throw Error({write.path}, "would be written twice; give each file a name of its own");
        }
    }
    for (auto& [real, each] : pending) {
        lockBeside(each.write->path, real, locks);
        each.before = presentBytes(*each.write, real, writes.size() > 1);
        each.staged.emplace(each.write->path, real, each.write->bytes, each.write->access);
    }
    commitOrRestore(pending);
}

void writeFile(const std::string& path, std::string_view bytes, Access access)
{
    writeFiles({{path, bytes, access}});
}

void refuseTableFolder(const std::string& path)
{
    refuseTable(path, realPathOf(path) / "file", false);
}

} // namespace tablewright
