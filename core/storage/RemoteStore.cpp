// SPDX-License-Identifier: MIT
#include "storage/RemoteStore.h"

#include "common/Log.h"
#include "common/Text.h"
#include "common/Uri.h"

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

void RemoteStore::list(const Listing& listing, const NameVisitor& visit, Progress& progress)
{
    const std::string prefix = joinPath(m_route.prefix, listing.folder) + '/';
    wire::Request request{.verb = wire::Verb::List,
                          .target = m_route.target,
                          .path = prefix,
                          .length = listing.mayStopSoon && listsInOrder() ? smallPage : fullPage,
                          .startAfter = listing.startAfter.empty() ? "" : prefix + listing.startAfter};
    std::unordered_set<std::string> tokens;
    do {
        logDetail("listing " + origin(listing.folder).file);
        const wire::Reply page = m_worker.ask(request, origin(listing.folder), progress);
        check(page.failure, listing.folder);
        for (const wire::Object& object : page.objects) {
            const std::string_view name = object.name;
            if (name.starts_with(prefix) && !visit(name.substr(prefix.size()), object.size)) {
                return;
            }
        }
        if (!tokens.insert(page.pageToken).second) {
            throw Error(origin(listing.folder), "the server's listing never ends: it repeats a page");
        }
        request.pageToken = page.pageToken;
        request.length = fullPage;
    } while (!request.pageToken.empty());
}

std::optional<Bytes> RemoteStore::read(const std::string& path, std::uint64_t limit, Progress& progress)
{
    return complete(path, m_worker.ask(rangeRequest(path, 0), origin(path), progress), limit, progress);
}

void RemoteStore::readEach(const std::vector<std::string>& paths, std::uint64_t limit, const FileVisitor& visit,
                           Progress& progress)
{
    // The visitor may stop soon, so the rounds start small.
    constexpr std::size_t growth = 4;
    std::size_t round = growth;
    for (std::size_t first = 0; first < paths.size();) {
        progress.report(first, paths.size());
        std::vector<wire::Reply> replies(std::min(round, paths.size() - first));
        std::vector<wire::Request> requests;
        requests.reserve(replies.size());
        for (std::size_t index = 0; index < replies.size(); ++index) {
            requests.push_back(rangeRequest(paths[first + index], 0));
        }
        const auto receive = [&](wire::Reply& reply) {
            if (!isMissingObject(reply.failure)) {
                check(reply.failure, paths[first + reply.id]);
            }
            replies[reply.id] = std::move(reply);
        };
        m_worker.exchange(std::move(requests), receive, origin(paths[first]), progress);
        for (wire::Reply& reply : replies) {
            const std::optional<Bytes> content = complete(paths[first], std::move(reply), limit, progress);
            if (!content) {
                throwMissing(paths[first]);
            }
            if (!visit(first++, content->view)) {
                return;
            }
        }
        round = std::min(round * growth, 2 * wire::parallelRequests);
    }
}

void RemoteStore::readParquet(const ParquetQuery& query, const BatchVisitor& visit, Progress& progress)
{
    const std::string& path = query.file.path;
    const wire::Failure failure =
        m_worker.readParquet(m_route.target, joinPath(m_route.prefix, path), query, visit, origin(path), progress);
    if (isMissingObject(failure)) {
        throwMissing(path);
    }
    check(failure, path);
}

wire::Request RemoteStore::rangeRequest(std::string_view path, std::uint64_t offset) const
{
    logDetail("fetching " + origin(path).file);
    return {.target = m_route.target, .path = joinPath(m_route.prefix, path), .offset = offset, .length = rangeBytes};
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
        requests.push_back(rangeRequest(path, offset));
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
    m_worker.exchange(std::move(requests), receive, origin(path), progress);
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
