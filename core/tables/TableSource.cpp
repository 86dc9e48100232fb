// SPDX-License-Identifier: MIT
#include "tables/TableSource.h"

#include "common/Files.h"
#include "common/Uri.h"
#include "storage/Store.h"
#include "tables/delta/DeltaTable.h"
#include "tables/lance/LanceTable.h"

#include <sys/stat.h>

#include <system_error>

namespace tablewright {
namespace {

std::string parentFolder(std::string_view path)
{
    const std::string_view before = path.substr(0, fileName(path).data() - path.data());
    const std::size_t end = before.find_last_not_of('/');
    if (end == std::string_view::npos) {
        return before.empty() ? "." : "/";
    }
    return std::string(before.substr(0, end + 1));
}

bool isFolder(const std::string& path)
{
    if (isBuiltIn(path)) {
        return !path.ends_with(".manifest");
    }
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) {
        const std::string cause = std::generic_category().message(errno);
        throw Error({path}, "cannot be opened: " + cause);
    }
    return S_ISDIR(status.st_mode);
}

std::shared_ptr<const TableSource> openManifestFile(const std::string& path, const Revision& revision,
                                                    Progress& progress)
{
    if (!path.ends_with(".manifest")) {
        throw Error({path}, "is not a table: give a table's folder, a .manifest file or a _delta_log folder");
    }
    if (revision != Revision{}) {
        throw Error({path}, "is a single version; give the dataset's folder to choose a version, a tag or a branch");
    }
    const std::string folder = parentFolder(path);
    if (fileName(folder) == "_versions") {
        return lance::openManifest(localStore(parentFolder(folder)), joinPath("_versions", fileName(path)), progress);
    }
    return lance::openManifest(localStore(folder), std::string(fileName(path)), progress);
}

[[noreturn]] void throwNoTable(const Store& store)
{
    throw NoTable(store.origin(""), "holds no table: there is no Lance manifest in _versions and no Delta commit or "
                                    "checkpoint in _delta_log");
}

} // namespace

std::shared_ptr<const TableSource> findTable(const std::shared_ptr<Store>& store, const Revision& revision,
                                             Progress& progress)
{
    auto source = lance::open(store, revision, progress);
    return source ? source : delta::open(store, revision, progress);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the source keeps the store
std::shared_ptr<const TableSource> openTable(std::shared_ptr<Store> store, const Revision& revision, Progress& progress)
{
    Expected expected;
    lance::addFirstRequests(expected);
    delta::addFirstRequests(expected);
    const auto ahead = store->expect(expected, progress);
    if (auto source = findTable(store, revision, progress)) {
        return source;
    }
    throwNoTable(*store);
}

std::shared_ptr<const TableSource> openLocalTable(const std::string& path, const Revision& revision, Progress& progress)
{
    std::string plain = localPath(path);
    while (plain.size() > 1 && plain.ends_with('/')) {
        plain.pop_back();
    }
    if (!isFolder(plain)) {
        return openManifestFile(plain, revision, progress);
    }
    const std::string_view name = fileName(plain);
    if (name != "_delta_log") {
        return openTable(localStore(name == "_versions" ? parentFolder(plain) : plain), revision, progress);
    }
    const std::shared_ptr<Store> store = localStore(parentFolder(plain));
    if (auto source = delta::open(store, revision, progress)) {
        return source;
    }
    throwNoTable(*store);
}

} // namespace tablewright
