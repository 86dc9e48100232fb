// SPDX-License-Identifier: MIT
#include "storage/RemoteStore.h"

#include "common/Text.h"
#include "common/Uri.h"

#include <algorithm>
#include <unordered_set>

namespace tablewright {
namespace {

constexpr std::uint64_t rangeBytes = 4U << 20U;
constexpr std::uint64_t smallPage = 32;
constexpr std::uint64_t fullPage = 1000;
constexpr int httpNotFound = 404;

} // namespace

bool isMissingObject(const wire::Failure& failure)
{
    return failure.status == httpNotFound && failure.code != "NoSuchBucket" && failure.code != "ContainerNotFound";
}

bool RemoteStore::listsInOrder() const
{
    return !m_route.target.bucket.ends_with("--x-s3"); // S3 Express alone does not.
}

void RemoteStore::forEachPage(const Listing& listing,
                              const std::function<bool(const wire::Reply&, std::string_view)>& visit,
                              Progress& progress)
{
    Errand errand = listErrand(listing);
    wire::Request& request = errand.first;
    std::unordered_set<std::string> tokens;
    do {
        const wire::Reply page = call(errand, progress)->receive();
        check(page.failure, listing.folder);
        if (!visit(page, request.path)) {
            return;
        }
        if (!tokens.insert(page.pageToken).second) {
            throw Error(origin(listing.folder), "the server's listing never ends: it repeats a page");
        }
        request.pageToken = page.pageToken;
        request.length = fullPage;
    } while (!request.pageToken.empty());
}

void RemoteStore::list(const Listing& listing, const NameVisitor& visit, Progress& progress)
{
    const auto visitObjects = [&](const wire::Reply& page, std::string_view prefix) {
        return std::ranges::all_of(page.objects, [&](const wire::Object& object) {
            const std::string_view name = object.name;
            return !name.starts_with(prefix) || visit(name.substr(prefix.size()), object.size);
        });
    };
    forEachPage(listing, visitObjects, progress);
}

std::vector<Subfolder> RemoteStore::subfolders(Progress& progress)
{
    std::vector<Subfolder> folders;
    const auto collect = [&](const wire::Reply& page, std::string_view prefix) {
        for (const std::string_view folder : page.folders) {
            // No table library can name a folder that is empty or only dots.
            const std::string_view name = folder.starts_with(prefix) ? folder.substr(prefix.size()) : "/";
            if (name != "/" && name != "./" && name != "../" && name.ends_with('/')) {
                folders.push_back({std::string(withoutTrailingSlashes(name))});
            }
        }
        return true;
    };
    forEachPage({}, collect, progress);
    return folders;
}

std::shared_ptr<Store> RemoteStore::within(const std::string& folder) const
{
    Route route = m_route;
    route.location = locationWithin(route.location, folder);
    route.prefix = joinPath(route.prefix, folder);
    return std::make_shared<RemoteStore>(std::move(route), worker());
}

std::shared_ptr<void> RemoteStore::expect(const Expected& expected, Progress& progress)
{
    std::vector<Errand> errands;
    errands.reserve(expected.parquet.size() + expected.listings.size() + expected.files.size());
    for (const ParquetQuery& query : expected.parquet) {
        errands.push_back(parquetErrand(m_route.target, m_route.prefix, query));
    }
    for (const Listing& listing : expected.listings) {
        errands.push_back(listErrand(listing));
    }
    for (const std::string& path : expected.files) {
        errands.push_back(rangeErrand(path));
    }
    return sendAhead(errands, progress);
}

std::optional<Bytes> RemoteStore::read(const std::string& path, std::uint64_t limit, Progress& progress)
{
    return complete(path, call(rangeErrand(path), progress)->receive(), limit, progress);
}

void RemoteStore::readEach(const std::vector<std::string>& paths, std::uint64_t limit, const FileVisitor& visit,
                           Progress& progress)
{
    std::deque<std::unique_ptr<Worker::Call>> underWay;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        progress.report(index, paths.size());
        while (underWay.size() < std::min(wire::parallelRequests, paths.size() - index)) {
            underWay.push_back(call(rangeErrand(paths[index + underWay.size()]), progress));
        }
        const std::optional<Bytes> content = complete(paths[index], underWay.front()->receive(), limit, progress);
        underWay.pop_front();
        if (!content) {
            throwMissing(paths[index]);
        }
        if (!visit(index, content->view)) {
            return;
        }
    }
}

void RemoteStore::readParquet(const ParquetQuery& query, const BatchVisitor& visit, Progress& progress)
{
    const wire::Failure failure = receiveParquet(parquetErrand(m_route.target, m_route.prefix, query), visit, progress);
    if (isMissingObject(failure)) {
        throwMissing(query.file.path);
    }
    check(failure, query.file.path);
}

WorkerStore::Errand RemoteStore::listErrand(const Listing& listing) const
{
    std::string prefix(withoutTrailingSlashes(joinPath(m_route.prefix, listing.folder)));
    prefix += prefix.empty() ? "" : "/";
    return {{.verb = wire::Verb::List,
             .target = m_route.target,
             .path = prefix,
             .length = listing.mayStopSoon && listsInOrder() ? smallPage : fullPage,
             .startAfter = listing.startAfter.empty() ? "" : prefix + listing.startAfter},
            listing.folder};
}

WorkerStore::Errand RemoteStore::rangeErrand(const std::string& path, std::uint64_t offset) const
{
    return {{.target = m_route.target, .path = joinPath(m_route.prefix, path), .offset = offset, .length = rangeBytes},
            path};
}

std::optional<Bytes> RemoteStore::complete(const std::string& path, wire::Reply first, std::uint64_t limit,
                                           Progress& progress)
{
    if (isMissingObject(first.failure)) {
        return std::nullopt;
    }
    check(first.failure, path);
    checkSize(path, first.size, limit);

    std::string content = std::move(first.bytes);
    const std::uint64_t start = content.size();
    std::vector<wire::Request> requests;
    for (std::uint64_t offset = start; offset < first.size; offset += rangeBytes) {
        requests.push_back(rangeErrand(path, offset).first);
    }
    content.resize(std::max(start, first.size));
    std::uint64_t done = start;
    const auto receive = [&](const wire::Reply& reply) {
        check(reply.failure, path);
        const std::uint64_t offset = start + reply.id * rangeBytes;
        if (reply.size != first.size || reply.bytes.size() != std::min(rangeBytes, first.size - offset)) {
            throw Error(origin(path), "changed while it was being read");
        }
        content.replace(offset, reply.bytes.size(), reply.bytes);
        progress.report(done += reply.bytes.size(), first.size);
    };
    worker().exchange(std::move(requests), receive, origin(path), progress);
    return Bytes::of(std::move(content));
}

void RemoteStore::check(const wire::Failure& failure, std::string_view path) const
{
    if (failure.fault == wire::Fault::NotBuilt) {
        throw NotInstalled(origin(path), failure.message);
    }
    if (failure.fault != wire::Fault::None) {
        m_route.raise(origin(path), failure);
    }
}

} // namespace tablewright
