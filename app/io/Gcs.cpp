// SPDX-License-Identifier: MIT
#include "Network.h"

#include <google/cloud/credentials.h>
#include <google/cloud/storage/client.h>

namespace tablewright::io {
namespace {

namespace cloud = google::cloud;
namespace gcs = google::cloud::storage;

std::shared_ptr<cloud::Credentials> gcsCredentials(const wire::Target& target, const cloud::Options& options)
{
    switch (target.signIn) {
    case wire::SignIn::BearerToken:
        return cloud::MakeAccessTokenCredentials(target.token,
                                                 std::chrono::system_clock::now() + std::chrono::hours(24));
    case wire::SignIn::ServiceAccount:
        return cloud::MakeServiceAccountCredentials(target.secret, options);
    case wire::SignIn::Host:
        return cloud::MakeGoogleDefaultCredentials(options);
    default:
        return cloud::MakeInsecureCredentials();
    }
}

cloud::Options gcsOptions(const wire::Target& target)
{
    const auto timeout = std::chrono::ceil<std::chrono::seconds>(std::chrono::milliseconds(target.timeoutMillis));
    cloud::Options options;
    options.set<cloud::CARootsFilePathOption>(certificateFile(target));
    if (!target.proxy.empty()) {
        const Proxy proxy = parseProxy(target.proxy);
        options.set<cloud::ProxyOption>(cloud::ProxyConfig()
                                            .set_scheme(proxy.scheme)
                                            .set_hostname(proxy.host)
                                            .set_port(std::to_string(proxy.port))
                                            .set_username(proxy.user)
                                            .set_password(proxy.password));
    }
    options.set<cloud::UnifiedCredentialsOption>(gcsCredentials(target, options));
    options.set<cloud::CustomHeadersOption>({target.headers.begin(), target.headers.end()});
    options.set<gcs::RestEndpointOption>(target.endpoint.empty() ? "https://storage.googleapis.com" : target.endpoint);
    options.set<gcs::TransferStallTimeoutOption>(timeout);
    options.set<gcs::DownloadStallTimeoutOption>(timeout);
    options.set<gcs::RetryPolicyOption>(gcs::LimitedErrorCountRetryPolicy(0).clone());
    options.set<gcs::ConnectionPoolSizeOption>(wire::parallelRequests);
    return options;
}

/// A failed listing keeps the HTTP status among its details; a failed download keeps only the SDK's own code.
std::uint32_t httpStatusOf(const cloud::Status& status)
{
    const auto& details = status.error_info().metadata();
    if (const auto http = details.find("http_status_code"); http != details.end()) {
        return static_cast<std::uint32_t>(std::stoul(http->second));
    }
    switch (status.code()) {
    case cloud::StatusCode::kUnauthenticated:
        return 401;
    case cloud::StatusCode::kPermissionDenied:
        return 403;
    case cloud::StatusCode::kNotFound:
        return 404;
    case cloud::StatusCode::kOutOfRange:
        return 416;
    case cloud::StatusCode::kUnavailable:
        return 503;
    default:
        return 0;
    }
}

wire::Failure gcsFailure(const cloud::Status& status)
{
    const auto& details = status.error_info().metadata();
    const auto original = details.find("gcloud-cpp.retry.original-message");
    const std::string& message = original == details.end() ? status.message() : original->second;
    const auto says = [&](const char* words) { return message.find(words) != std::string::npos; };
    if (says("CURL error")) {
        return transportFailure(message);
    }
    const std::uint32_t http = httpStatusOf(status);
    return {http == 0 && (says("credentials") || says("Credentials")) ? wire::Fault::Credential : wire::Fault::Answer,
            http, says("bucket does not exist") ? "NoSuchBucket" : status.error_info().reason(), message};
}

class GcsBackend : public Backend {
public:
    explicit GcsBackend(const wire::Target& target) : m_bucket(target.bucket), m_client(gcsOptions(target)) {}

    /// The SDK keeps page tokens to itself, so the token is the least name after the page's last, and after
    /// all that lies in it if that is a folder.
    wire::Reply list(const wire::Request& request) override
    {
        const std::string& start = request.pageToken.empty() ? request.startAfter : request.pageToken;
        wire::Reply reply;
        for (const auto& entry : gcs::Client(m_client).ListObjectsAndPrefixes(
                 m_bucket, gcs::Prefix(request.path), request.deep ? gcs::Delimiter() : gcs::Delimiter("/"),
                 start.empty() ? gcs::StartOffset() : gcs::StartOffset(start),
                 gcs::MaxResults(static_cast<std::int64_t>(request.length)),
                 gcs::Fields("nextPageToken,prefixes,items(name,size)"))) {
            if (!entry) {
                throw Failed(gcsFailure(entry.status()));
            }
            std::string next;
            if (const auto* object = absl::get_if<gcs::ObjectMetadata>(&*entry)) {
                next = reply.objects.emplace_back(wire::Object{object->name(), object->size()}).name + '\x01';
            } else {
                next = reply.folders.emplace_back(absl::get<std::string>(*entry));
                ++next.back();
            }
            if (reply.objects.size() + reply.folders.size() == request.length) {
                reply.pageToken = std::move(next);
                break;
            }
        }
        return reply;
    }

    wire::Reply read(const std::string& key, std::uint64_t offset, std::uint64_t length) override
    {
        gcs::ObjectReadStream stream = gcs::Client(m_client).ReadObject(
            m_bucket, key,
            gcs::ReadRange(static_cast<std::int64_t>(offset), static_cast<std::int64_t>(offset + length)));
        wire::Reply reply{.bytes = {std::istreambuf_iterator<char>(stream), {}}};
        if (!stream.status().ok()) {
            throw Failed(gcsFailure(stream.status()));
        }
        reply.size = stream.size().value_or(offset + reply.bytes.size());
        return reply;
    }

private:
    std::string m_bucket;
    gcs::Client m_client; ///< Copies share its connections, and each may be used by one thread.
};

} // namespace

Backend* connectBackend(const wire::Target& target)
{
    return new GcsBackend(target);
}

} // namespace tablewright::io
