// SPDX-License-Identifier: MIT
#include "Network.h"

#include <azure/core/base64.hpp>
#include <azure/core/http/transport.hpp>
#include <azure/core/internal/cryptography/sha_hash.hpp>
#include <azure/identity/azure_cli_credential.hpp>
#include <azure/identity/client_assertion_credential.hpp>
#include <azure/identity/client_secret_credential.hpp>
#include <azure/identity/managed_identity_credential.hpp>
#include <azure/storage/blobs/blob_container_client.hpp>
#include <azure/storage/common/storage_exception.hpp>

#include <optional>

namespace tablewright::io {
namespace {

namespace blobs = Azure::Storage::Blobs;
namespace http = Azure::Core::Http;
namespace identity = Azure::Identity;
using Azure::Core::Context;
using Azure::Core::Credentials::TokenCredential;

/// Why this thread's last sign-in got no answer. The SDK's own exception keeps only the text.
thread_local std::optional<wire::Failure> unansweredSignIn;

class OwnedBody : public Azure::Core::IO::BodyStream {
public:
    explicit OwnedBody(std::string bytes) : m_bytes(std::move(bytes)) {}

    std::int64_t Length() const override { return static_cast<std::int64_t>(m_bytes.size()); }

private:
    std::size_t OnRead(std::uint8_t* buffer, std::size_t count, const Context& /*context*/) override
    {
        const std::size_t copied = m_bytes.copy(reinterpret_cast<char*>(buffer), count, m_offset);
        m_offset += copied;
        return copied;
    }

    std::string m_bytes;
    std::size_t m_offset = 0;
};

/// The SDK's transport can limit only a request's whole time, so it cannot tell a slow link from a silent server.
/// A token is added here because the SDK refuses to send one over plain HTTP, where the table libraries do.
class AzureTransport : public http::HttpTransport {
public:
    AzureTransport(wire::Target target, std::function<std::string()> token)
        : m_target(std::move(target)), m_token(std::move(token))
    {
    }

    std::unique_ptr<http::RawResponse> Send(http::Request& request, const Context& context) override
    {
        const auto headers = request.GetHeaders();
        const std::vector<std::uint8_t> body = request.GetBodyStream()->ReadToEnd(context);
        HttpRequest plain{
            request.GetUrl().GetAbsoluteUrl(), {headers.begin(), headers.end()}, {body.begin(), body.end()}};
        if (m_token) {
            plain.headers.emplace_back("Authorization", "Bearer " + m_token());
        }
        HttpResponse answer;
        try {
            answer = sendHttp(plain, m_target);
        } catch (const Failed& failed) {
            unansweredSignIn = failed.failure();
            throw;
        }
        auto response = std::make_unique<http::RawResponse>(1, 1, http::HttpStatusCode(answer.status), "");
        for (const auto& [name, value] : answer.headers) {
            response->SetHeader(name, value);
        }
        response->SetBodyStream(std::make_unique<OwnedBody>(std::move(answer.body)));
        return response;
    }

private:
    wire::Target m_target;
    std::function<std::string()> m_token;
};

/// Runs before a request is signed.
class ExtraHeaders : public http::Policies::HttpPolicy {
public:
    explicit ExtraHeaders(wire::Headers headers) : m_headers(std::move(headers)) {}

    std::unique_ptr<HttpPolicy> Clone() const override { return std::make_unique<ExtraHeaders>(*this); }
    std::unique_ptr<http::RawResponse> Send(http::Request& request, http::Policies::NextHttpPolicy next,
                                            const Context& context) const override
    {
        for (const auto& [name, value] : m_headers) {
            request.SetHeader(name, value);
        }
        return next.Send(request, context);
    }

private:
    wire::Headers m_headers;
};

template <typename Options>
Options azureOptions(const wire::Target& target, std::function<std::string()> token = {})
{
    Options options;
    options.Retry.MaxRetries = 0;
    options.Transport.Transport = std::make_shared<AzureTransport>(target, std::move(token));
    return options;
}

std::shared_ptr<TokenCredential> tokenIssuer(const wire::Target& target)
{
    switch (target.signIn) {
    case wire::SignIn::ClientSecret: {
        auto options = azureOptions<identity::ClientSecretCredentialOptions>(target);
        options.AuthorityHost = target.authority;
        return std::make_shared<identity::ClientSecretCredential>(target.tenant, target.identity, target.secret,
                                                                  options);
    }
    case wire::SignIn::WorkloadIdentity: {
        auto options = azureOptions<identity::ClientAssertionCredentialOptions>(target);
        options.AuthorityHost = target.authority;
        return std::make_shared<identity::ClientAssertionCredential>(
            target.tenant, target.identity, [token = target.token](const Context& /*context*/) { return token; },
            options);
    }
    case wire::SignIn::CommandLine:
        return std::make_shared<identity::AzureCliCredential>();
    case wire::SignIn::Host:
        // The metadata service is never behind the store's proxy.
        return std::make_shared<identity::ManagedIdentityCredential>(
            target.identity,
            azureOptions<Azure::Core::Credentials::TokenCredentialOptions>({.timeoutMillis = target.timeoutMillis}));
    default:
        return nullptr;
    }
}

/// Empty where requests carry no token.
std::function<std::string()> tokenSource(const wire::Target& target)
{
    if (target.signIn == wire::SignIn::BearerToken) {
        return [token = target.token] { return token; };
    }
    const std::shared_ptr<TokenCredential> issuer = tokenIssuer(target);
    if (!issuer) {
        return {};
    }
    return [issuer] {
        Azure::Core::Credentials::TokenRequestContext request;
        request.Scopes = {"https://storage.azure.com/.default"};
        unansweredSignIn.reset();
        try {
            return issuer->GetToken(request, Context()).Token;
        } catch (const std::exception& error) {
            throw Failed(
                unansweredSignIn.value_or(wire::Failure{.fault = wire::Fault::Credential, .message = error.what()}));
        }
    };
}

/// As object_store does, the SAS is decoded once and encoded again, so that it works in either form.
void addSas(Azure::Core::Url& url, std::string_view sas)
{
    const auto decoded = [](std::string_view text) {
        std::string plain;
        for (const char letter : text) {
            plain += letter == '+' ? "%2B" : std::string(1, letter);
        }
        return Azure::Core::Url::Decode(plain);
    };
    const std::string query = decoded(sas.substr(sas.starts_with('?') ? 1 : 0));
    for (std::size_t start = 0; start < query.size();) {
        const std::string pair = query.substr(start, query.find('&', start) - start);
        if (const std::size_t equals = pair.find('='); equals != std::string::npos) {
            url.AppendQueryParameter(pair.substr(0, equals), Azure::Core::Url::Encode(pair.substr(equals + 1)));
        }
        start += pair.size() + 1;
    }
}

blobs::BlobContainerClient containerClient(const wire::Target& target)
{
    auto options = azureOptions<blobs::BlobClientOptions>(target, tokenSource(target));
    options.PerOperationPolicies.push_back(std::make_unique<ExtraHeaders>(target.headers));
    if (!target.customerKey.empty()) {
        const std::vector<std::uint8_t> key = Azure::Core::Convert::Base64Decode(target.customerKey);
        options.CustomerProvidedKey = blobs::EncryptionKey{
            target.customerKey, Azure::Core::Cryptography::_internal::Sha256Hash().Final(key.data(), key.size()),
            blobs::Models::EncryptionAlgorithmType::Aes256};
    }
    Azure::Core::Url url(target.endpoint);
    url.AppendPath(Azure::Core::Url::Encode(target.bucket));
    if (target.signIn == wire::SignIn::Sas) {
        addSas(url, target.token);
    }
    if (target.signIn != wire::SignIn::AccountKey) {
        return blobs::BlobContainerClient(url.GetAbsoluteUrl(), options);
    }
    return blobs::BlobContainerClient(
        url.GetAbsoluteUrl(),
        std::make_shared<Azure::Storage::StorageSharedKeyCredential>(target.identity, target.secret), options);
}

[[noreturn]] void throwAnswer(const Azure::Storage::StorageException& error)
{
    // Only the detail tells an expired SAS from a wrong key. The rest of it repeats what was signed.
    std::string message = error.Message.substr(0, error.Message.find('\n'));
    if (const auto detail = error.AdditionalInformation.find("AuthenticationErrorDetail");
        detail != error.AdditionalInformation.end() && detail->second.find("time") != std::string::npos) {
        message = detail->second;
    }
    throw Failed({wire::Fault::Answer, static_cast<std::uint32_t>(error.StatusCode), error.ErrorCode, message});
}

class AzureBackend : public Backend {
public:
    explicit AzureBackend(const wire::Target& target) : m_client(containerClient(target)) {}

    wire::Reply list(const wire::Request& request) override
    {
        blobs::ListBlobsOptions options;
        options.Prefix = request.path;
        options.PageSizeHint = static_cast<std::int32_t>(request.length);
        if (!request.pageToken.empty()) {
            options.ContinuationToken = request.pageToken;
        }
        const auto replyOf = [](const auto& page) {
            wire::Reply reply{.pageToken = page.NextPageToken.ValueOr("")};
            for (const auto& blob : page.Blobs) {
                reply.objects.push_back({blob.Name, static_cast<std::uint64_t>(blob.BlobSize)});
            }
            return reply;
        };
        try {
            if (request.deep) {
                return replyOf(m_client.ListBlobs(options));
            }
            auto page = m_client.ListBlobsByHierarchy("/", options);
            wire::Reply reply = replyOf(page);
            reply.folders = std::move(page.BlobPrefixes);
            return reply;
        } catch (const Azure::Storage::StorageException& error) {
            throwAnswer(error);
        }
    }

    wire::Reply read(const std::string& key, std::uint64_t offset, std::uint64_t length) override
    {
        blobs::DownloadBlobOptions options;
        options.Range = http::HttpRange{static_cast<std::int64_t>(offset), static_cast<std::int64_t>(length)};
        try {
            const auto download = m_client.GetBlobClient(key).Download(options);
            const std::vector<std::uint8_t> bytes = download.Value.BodyStream->ReadToEnd();
            return {.bytes = {bytes.begin(), bytes.end()}, .size = static_cast<std::uint64_t>(download.Value.BlobSize)};
        } catch (const Azure::Storage::StorageException& error) {
            throwAnswer(error);
        }
    }

private:
    blobs::BlobContainerClient m_client;
};

} // namespace

Backend* connectBackend(const wire::Target& target)
{
    return new AzureBackend(target);
}

} // namespace tablewright::io
