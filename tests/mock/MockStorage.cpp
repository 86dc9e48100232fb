// SPDX-License-Identifier: MIT
#include "mock/MockStorage.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "support/Test.h"

#include <QDirIterator>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tablewright::test {
namespace {

struct Page {
    std::vector<std::pair<std::string, std::size_t>> objects;
    std::vector<std::string> folders;
    std::string next;
};

bool hasBucket(const MockStorage& storage, const std::string& bucket)
{
    const auto first = storage.objects.lower_bound(bucket + '/');
    return first != storage.objects.end() && first->first.starts_with(bucket + '/');
}

Page pageOf(const MockStorage& storage, const std::string& bucket, const MockRequest& request, const std::string& from,
            const std::string& most)
{
    const std::string prefix = bucket + '/' + request.parameter("prefix");
    const std::size_t size = std::min(storage.pageSize, parseInteger<std::size_t>(most).value_or(storage.pageSize));
    Page page;
    for (auto object = storage.objects.lower_bound(std::max(prefix, bucket + '/' + from));
         object != storage.objects.end() && object->first.starts_with(prefix) && page.next.empty(); ++object) {
        const std::string key = object->first.substr(bucket.size() + 1);
        const std::size_t slash = request.parameter("delimiter").empty()
                                      ? std::string::npos
                                      : key.find('/', prefix.size() - bucket.size() - 1);
        if (!page.folders.empty() && key.starts_with(page.folders.back())) {
            continue;
        }
        if (page.objects.size() + page.folders.size() == size) {
            page.next = key;
        } else if (slash != std::string::npos) {
            page.folders.push_back(key.substr(0, slash + 1));
        } else {
            page.objects.emplace_back(key, object->second.size());
        }
    }
    return page;
}

MockReply rangeOf(const std::string& content, const MockRequest& request)
{
    const std::string range = request.header("range");
    const std::size_t first = std::stoul(range.substr(range.find('=') + 1));
    if (first >= content.size()) {
        return s3Error(416, "InvalidRange");
    }
    const std::string part = content.substr(first, std::stoul(range.substr(range.find('-') + 1)) - first + 1);
    return {
        206, part, {{"Content-Range", fmt::format("bytes {}-{}/{}", first, first + part.size() - 1, content.size())}}};
}

MockReply serveS3(const MockStorage& storage, const MockRequest& request)
{
    const std::string bucket(split(request.path, '/').front());
    if (!hasBucket(storage, bucket)) {
        return s3Error(404, "NoSuchBucket");
    }
    if (request.parameter("list-type").empty()) {
        const auto object = storage.objects.find(request.path);
        return object == storage.objects.end() ? s3Error(404, "NoSuchKey") : rangeOf(object->second, request);
    }
    const std::string from =
        std::max(request.parameter("continuation-token"), request.parameter("start-after") + '\x01');
    const Page page = pageOf(storage, bucket, request, from, request.parameter("max-keys"));
    std::string xml = "<ListBucketResult><Name>" + bucket + "</Name>";
    for (const auto& [key, size] : page.objects) {
        xml += fmt::format("<Contents><Key>{}</Key><Size>{}</Size></Contents>", escapeMarkup(key), size);
    }
    for (const std::string& folder : page.folders) {
        xml += fmt::format("<CommonPrefixes><Prefix>{}</Prefix></CommonPrefixes>", escapeMarkup(folder));
    }
    if (!page.next.empty()) {
        xml += fmt::format("<NextContinuationToken>{}</NextContinuationToken>", escapeMarkup(page.next));
    }
    return {200, xml + "</ListBucketResult>"};
}

MockReply gcsNotFound(const std::string& message)
{
    return {404, nlohmann::json{{"error", {{"code", 404}, {"message", message}}}}.dump()};
}

/// The paths are storage/v1/b/BUCKET/o and storage/v1/b/BUCKET/o/KEY.
MockReply serveGcs(const MockStorage& storage, const MockRequest& request)
{
    const std::string path = request.path.substr(request.path.find("/b/") + 3);
    const std::string bucket(split(path, '/').front());
    if (!hasBucket(storage, bucket)) {
        return gcsNotFound("The specified bucket does not exist.");
    }
    if (const std::string key = path.substr(bucket.size() + 2); !key.empty()) {
        const auto object = storage.objects.find(bucket + key);
        return object == storage.objects.end() ? gcsNotFound("No such object") : rangeOf(object->second, request);
    }
    const std::string from = std::max(request.parameter("pageToken"), request.parameter("startOffset"));
    const Page page = pageOf(storage, bucket, request, from, request.parameter("maxResults"));
    nlohmann::json listing{
        {"nextPageToken", page.next}, {"prefixes", page.folders}, {"items", nlohmann::json::array()}};
    for (const auto& [key, size] : page.objects) {
        listing["items"].push_back({{"name", key}, {"size", std::to_string(size)}});
    }
    return {200, listing.dump()};
}

} // namespace

MockStorage& MockStorage::put(const std::string& prefix, const std::string& folder)
{
    for (QDirIterator files(QString::fromStdString(folder), QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        const std::string path = files.next().toStdString();
        objects[joinPath(prefix, path.substr(folder.size() + 1))] = contentOf(path);
    }
    return *this;
}

MockServer::Handler MockStorage::s3() const
{
    return [storage = *this](const MockRequest& request) { return serveS3(storage, request); };
}

MockServer::Handler MockStorage::gcs() const
{
    return [storage = *this](const MockRequest& request) { return serveGcs(storage, request); };
}

MockReply s3Error(int status, const std::string& code, const std::string& message)
{
    return {status, fmt::format("<Error><Code>{}</Code><Message>{}</Message></Error>", code, escapeMarkup(message))};
}

Options s3Options(const LoopbackPort& server, const std::string& scope)
{
    return {{scope + "aws_endpoint", server.url()},
            {scope + "allow_http", "true"},
            {scope + "aws_region", "us-east-1"},
            {scope + "aws_access_key_id", scope + "key"},
            {scope + "aws_secret_access_key", scope + "made-up-secret"}};
}

std::string toJson(const Options& options)
{
    return nlohmann::json(options).dump(1);
}

MockReply describeReply(const std::string& location, const Options& vended)
{
    return {200, nlohmann::json{{"location", location}, {"storage_options", vended}}.dump()};
}

} // namespace tablewright::test
