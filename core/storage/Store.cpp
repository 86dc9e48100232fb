// SPDX-License-Identifier: MIT
#include "storage/Store.h"

#include "common/Encoding.h"
#include "common/Files.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "storage/DiskStore.h"

#include <QDir>
#include <QResource>

namespace tablewright {
namespace {

/// The demo's tables. They keep all their commits, so they open without the worker.
class BuiltInStore : public Store {
public:
    explicit BuiltInStore(std::string root) : m_root(std::move(root)) {}

    std::string location() const override { return m_root; }

    void list(const Listing& listing, const NameVisitor& visit, Progress& /*progress*/) override
    {
        for (const QString& name : QDir(resourcePath(listing.folder)).entryList(QDir::Files)) {
            if (!visit(name.toStdString(), 0)) {
                return;
            }
        }
    }

    std::optional<Bytes> read(const std::string& path, std::uint64_t limit, Progress& /*progress*/) override
    {
        if (!QResource(resourcePath(path)).isValid()) {
            return std::nullopt;
        }
        return Bytes::of(readFile(joinPath(m_root, path), limit));
    }

    std::vector<Subfolder> subfolders(Progress& /*progress*/) override
    {
        std::vector<Subfolder> folders;
        for (const QString& name : QDir(resourcePath("")).entryList(QDir::Dirs)) {
            folders.push_back({name.toStdString()});
        }
        return folders;
    }

    std::shared_ptr<Store> within(const std::string& folder) const override
    {
        return std::make_shared<BuiltInStore>(joinPath(m_root, folder));
    }

private:
    QString resourcePath(std::string_view path) const { return QString::fromStdString(joinPath(m_root, path)); }

    std::string m_root;
};

} // namespace

Bytes Bytes::of(std::string content)
{
    const auto owner = std::make_shared<const std::string>(std::move(content));
    return {*owner, owner};
}

Origin Store::origin(std::string_view path) const
{
    return {joinPath(location(), path)};
}

void Store::readEach(const std::vector<std::string>& paths, std::uint64_t limit, const FileVisitor& visit,
                     Progress& progress)
{
    for (std::size_t index = 0; index < paths.size(); ++index) {
        progress.report(index, paths.size());
        const std::optional<Bytes> content = read(paths[index], limit, progress);
        if (!content) {
            throwMissing(paths[index]);
        }
        if (!visit(index, content->view)) {
            return;
        }
    }
}

void Store::readParquet(const ParquetQuery& query, const BatchVisitor& /*visit*/, Progress& /*progress*/)
{
    throw NotInstalled(origin(query.file.path), "Parquet cannot be read from this kind of store");
}

void Store::throwMissing(std::string_view path) const
{
    throw Damaged(origin(path), "is missing");
}

void Store::checkSize(std::string_view path, std::uint64_t size, std::uint64_t limit) const
{
    if (size > limit) {
        throw Damaged(origin(path), "is larger than the limit of " + describeBytes(limit));
    }
}

std::string localPath(const std::string& location)
{
    const Uri uri = Uri::parse(location);
    return uri.scheme.empty() ? location : percentDecode(uri.path);
}

std::string decodedLocation(std::string_view location)
{
    return contains(location, "://") ? percentDecode(location.substr(0, location.find('?'))) : std::string(location);
}

std::string locationWithin(std::string_view root, std::string_view folder)
{
    if (!contains(root, "://")) {
        return joinPath(root, folder);
    }
    const std::size_t query = std::min(root.find('?'), root.size());
    const auto wouldBeMisread = [](unsigned char byte) { return byte == '%' || byte == '?' || byte == '#'; };
    return joinPath(root.substr(0, query), percentEncode(folder, wouldBeMisread)).append(root.substr(query));
}

std::shared_ptr<Store> localStore(const std::string& folder)
{
    if (isBuiltIn(folder)) {
        return std::make_shared<BuiltInStore>(folder);
    }
    return std::make_shared<DiskStore>(folder);
}

} // namespace tablewright
