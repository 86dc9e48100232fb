// SPDX-License-Identifier: MIT
#include "Network.h"

#include <aws/core/Aws.h>
#include <aws/core/Globals.h>
#include <aws/core/auth/AWSCredentialsProviderChain.h>
#include <aws/core/client/DefaultRetryStrategy.h>
#include <aws/core/utils/HashingUtils.h>
#include <aws/s3/S3Client.h>
#include <aws/s3/model/GetObjectRequest.h>
#include <aws/s3/model/HeadBucketRequest.h>
#include <aws/s3/model/ListObjectsV2Request.h>

#include <sstream>

namespace tablewright::io {
namespace {

using Aws::S3::S3Client;
namespace model = Aws::S3::Model;

/// The table libraries join an endpoint and a bucket as text, where the SDK would apply rules of its own.
class ExactEndpoint : public Aws::S3::Endpoint::S3EndpointProvider {
public:
    explicit ExactEndpoint(std::string url) : m_url(std::move(url)) {}

    Aws::Endpoint::ResolveEndpointOutcome
    ResolveEndpoint(const Aws::Endpoint::EndpointParameters& parameters) const override
    {
        auto outcome = Aws::S3::Endpoint::S3EndpointProvider::ResolveEndpoint(parameters);
        if (outcome.IsSuccess()) {
            outcome.GetResult().SetURL(m_url);
        }
        return outcome;
    }

private:
    std::string m_url;
};

/// Requests go through libcurl. The SDK's other TLS library serves only the host's identity, and reading the system's
/// certificates for it would take half of the time to start.
bool startSdk()
{
    Aws::SDKOptions options;
    options.ioOptions.tlsConnectionOptions_create_fn = [] { return nullptr; };
    Aws::InitAPI(options);
    return true;
}

bool startTlsForHostIdentity()
{
    auto options = Aws::Crt::Io::TlsContextOptions::InitDefaultClient();
    const Aws::Crt::Io::TlsContext context(options, Aws::Crt::Io::TlsMode::CLIENT);
    Aws::SetDefaultTlsConnectionOptions(
        std::make_shared<Aws::Crt::Io::TlsConnectionOptions>(context.NewConnectionOptions()));
    return true;
}

Aws::S3::S3ClientConfiguration s3Configuration(const wire::Target& target)
{
    [[maybe_unused]] static const bool started = startSdk();
    Aws::S3::S3ClientConfiguration configuration(Aws::Client::ClientConfigurationInitValues{.shouldDisableIMDS = true});
    configuration.region = target.region;
    configuration.useVirtualAddressing = target.bucketInHost || target.bucket.ends_with("--x-s3");
    configuration.useUSEast1RegionalEndPointOption = Aws::S3::US_EAST_1_REGIONAL_ENDPOINT_OPTION::REGIONAL;
    configuration.followRedirects = Aws::Client::FollowRedirectsPolicy::NEVER;
    configuration.retryStrategy = std::make_shared<Aws::Client::DefaultRetryStrategy>(0);
    configuration.maxConnections = wire::parallelRequests;
    configuration.connectTimeoutMs = configuration.requestTimeoutMs = static_cast<long>(target.timeoutMillis);
    configuration.checksumConfig.responseChecksumValidation = Aws::Client::ResponseChecksumValidation::WHEN_REQUIRED;
    configuration.verifySSL = target.verifiesTls;
    configuration.caFile = configuration.proxyCaFile = certificateFile(target);
    if (!target.proxy.empty()) {
        const Proxy proxy = parseProxy(target.proxy);
        configuration.proxyScheme = Aws::Http::SchemeMapper::FromString(proxy.scheme.c_str());
        configuration.proxyHost = proxy.host;
        configuration.proxyPort = proxy.port;
        configuration.proxyUserName = proxy.user;
        configuration.proxyPassword = proxy.password;
    }
    return configuration;
}

wire::Failure s3Failure(const Aws::S3::S3Error& error)
{
    const auto status = static_cast<int>(error.GetResponseCode());
    if (status < 300 || error.GetErrorType() == Aws::S3::S3Errors::NETWORK_CONNECTION) {
        return transportFailure(error.GetMessage());
    }
    const auto region = error.GetResponseHeaders().find("x-amz-bucket-region");
    // To a code that it does not know, the SDK adds words of its own.
    constexpr std::string_view mark = " Message: ";
    const std::size_t start = error.GetMessage().find(mark);
    return {wire::Fault::Answer, static_cast<std::uint32_t>(status), error.GetExceptionName(),
            error.GetMessage().substr(start == std::string::npos ? 0 : start + mark.size()),
            region == error.GetResponseHeaders().end() ? "" : region->second};
}

/// Asked without a credential, as Lance asks.
std::string regionOfBucket(const wire::Target& target)
{
    auto configuration = s3Configuration(target);
    configuration.useVirtualAddressing = false;
    configuration.region = "us-east-1";
    const S3Client client(Aws::Auth::AWSCredentials(),
                          std::make_shared<ExactEndpoint>("https://s3.amazonaws.com/" + target.bucket), configuration);
    const auto outcome = client.HeadBucket(model::HeadBucketRequest().WithBucket(target.bucket));
    if (outcome.IsSuccess()) {
        return outcome.GetResult().GetBucketRegion();
    }
    wire::Failure failure = s3Failure(outcome.GetError());
    if (failure.region.empty()) {
        failure.code = failure.status == 404 ? "NoSuchBucket" : failure.code;
        throw Failed(failure);
    }
    return failure.region;
}

std::shared_ptr<Aws::Auth::AWSCredentialsProvider> s3Credentials(const wire::Target& target)
{
    if (target.signIn == wire::SignIn::KeyPair) {
        return std::make_shared<Aws::Auth::SimpleAWSCredentialsProvider>(target.identity, target.secret, target.token);
    }
    if (target.signIn != wire::SignIn::Host) {
        return std::make_shared<Aws::Auth::AnonymousAWSCredentialsProvider>();
    }
    [[maybe_unused]] static const bool started = startTlsForHostIdentity();
    auto chain = std::make_shared<Aws::Auth::DefaultAWSCredentialsProviderChain>();
    if (chain->GetAWSCredentials().IsEmpty()) {
        throw Failed({.fault = wire::Fault::Credential, .message = "this host has no AWS identity"});
    }
    return chain;
}

class S3Backend : public Backend {
public:
    explicit S3Backend(wire::Target target) : m_target(std::move(target))
    {
        if (m_target.region.empty()) {
            m_target.region = regionOfBucket(m_target);
        }
        const auto configuration = s3Configuration(m_target);
        const std::string url = m_target.bucketInHost ? m_target.endpoint : m_target.endpoint + '/' + m_target.bucket;
        m_client = std::make_unique<S3Client>(
            s3Credentials(m_target), m_target.endpoint.empty() ? nullptr : std::make_shared<ExactEndpoint>(url),
            configuration);
    }

    wire::Reply list(const wire::Request& request) override
    {
        auto listing = prepared<model::ListObjectsV2Request>();
        listing.WithPrefix(request.path).WithMaxKeys(static_cast<int>(request.length));
        if (!request.deep) {
            listing.SetDelimiter("/");
        }
        if (!request.pageToken.empty()) {
            listing.SetContinuationToken(request.pageToken);
        } else if (!request.startAfter.empty()) {
            listing.SetStartAfter(request.startAfter);
        }
        const auto outcome = m_client->ListObjectsV2(listing);
        if (!outcome.IsSuccess()) {
            throw Failed(s3Failure(outcome.GetError()));
        }
        if (outcome.GetResult().GetName().empty()) {
            throw Failed({.fault = wire::Fault::Answer, .status = 200, .message = "the reply is not an S3 listing"});
        }
        wire::Reply reply{.pageToken = outcome.GetResult().GetNextContinuationToken()};
        for (const model::Object& object : outcome.GetResult().GetContents()) {
            reply.objects.push_back({object.GetKey(), static_cast<std::uint64_t>(object.GetSize())});
        }
        for (const model::CommonPrefix& folder : outcome.GetResult().GetCommonPrefixes()) {
            reply.folders.push_back(folder.GetPrefix());
        }
        return reply;
    }

    wire::Reply read(const std::string& key, std::uint64_t offset, std::uint64_t length) override
    {
        auto reading = prepared<model::GetObjectRequest>();
        reading.WithKey(key).WithRange("bytes=" + std::to_string(offset) + '-' + std::to_string(offset + length - 1));
        if (!m_target.customerKey.empty()) {
            using Aws::Utils::HashingUtils;
            const Aws::Utils::ByteBuffer raw = HashingUtils::Base64Decode(m_target.customerKey);
            const std::string text(reinterpret_cast<const char*>(raw.GetUnderlyingData()), raw.GetLength());
            reading.WithSSECustomerAlgorithm("AES256").WithSSECustomerKey(m_target.customerKey);
            reading.SetSSECustomerKeyMD5(HashingUtils::Base64Encode(HashingUtils::CalculateMD5(text)));
        }
        const auto outcome = m_client->GetObject(reading);
        if (!outcome.IsSuccess()) {
            throw Failed(s3Failure(outcome.GetError()));
        }
        std::ostringstream body;
        body << outcome.GetResult().GetBody().rdbuf();
        wire::Reply reply{.bytes = std::move(body).str()};
        const std::string& range = outcome.GetResult().GetContentRange();
        reply.size = range.empty() ? reply.bytes.size() : std::stoull(range.substr(range.rfind('/') + 1));
        if (range.empty()) { // The server ignored the range.
            reply.bytes = reply.bytes.substr(std::min(offset, reply.size), length);
        }
        return reply;
    }

private:
    template <typename S3Request>
    S3Request prepared() const
    {
        S3Request request;
        request.SetBucket(m_target.bucket);
        if (m_target.requesterPays) {
            request.SetRequestPayer(model::RequestPayer::requester);
        }
        for (const auto& [name, value] : m_target.headers) {
            request.SetAdditionalCustomHeaderValue(name, value);
        }
        return request;
    }

    wire::Target m_target;
    std::unique_ptr<S3Client> m_client;
};

} // namespace

Backend* connectBackend(const wire::Target& target)
{
    return new S3Backend(target);
}

} // namespace tablewright::io
