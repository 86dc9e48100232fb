// SPDX-License-Identifier: MIT
#include "Network.h"

#include "Home.h"

#include <curl/curl.h>

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <mutex>
#include <sstream>

namespace tablewright::io {
namespace {

constexpr std::size_t maxResponseBytes = 16U << 20U;

std::string systemCertificateFile()
{
    if (const char* chosen = std::getenv("TABLEWRIGHT_SSL_CERT_FILE"); chosen != nullptr && *chosen != '\0') {
        return chosen;
    }
    for (const char* path : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                             "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (::access(path, R_OK) == 0) {
            return path;
        }
    }
    return besideTheWorker("cacert.pem");
}

/// A file that exists only in this process's memory.
std::string memoryFile(const std::string& content)
{
    const int file = ::memfd_create("certificates", MFD_CLOEXEC);
    if (file < 0 || ::write(file, content.data(), content.size()) != static_cast<ssize_t>(content.size())) {
        throw Failed({.fault = wire::Fault::Tls, .message = "the certificates cannot be put together"});
    }
    return "/proc/self/fd/" + std::to_string(file);
}

std::size_t collectBody(char* data, std::size_t /*one*/, std::size_t size, void* response)
{
    std::string& body = static_cast<HttpResponse*>(response)->body;
    body.append(data, size);
    return body.size() > maxResponseBytes ? 0 : size;
}

std::size_t collectHeader(char* data, std::size_t /*one*/, std::size_t size, void* response)
{
    const std::string line(data, size);
    if (const std::size_t colon = line.find(':'); colon != std::string::npos && !line.starts_with("HTTP/")) {
        std::string value = line.substr(colon + 1);
        value.erase(value.find_last_not_of(" \t\r\n") + 1).erase(0, value.find_first_not_of(" \t"));
        static_cast<HttpResponse*>(response)->headers.emplace_back(line.substr(0, colon), std::move(value));
    }
    return size;
}

/// One for each thread, so that its connections are used again.
CURL* freshHandle()
{
    [[maybe_unused]] static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    thread_local const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
    curl_easy_reset(handle.get());
    return handle.get();
}

void applyTarget(CURL* curl, const wire::Target& target)
{
    const std::string roots = certificateFile(target);
    const auto millis = static_cast<long>(target.timeoutMillis);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "tablewright");
    curl_easy_setopt(curl, CURLOPT_PROXY, target.proxy.c_str());
    curl_easy_setopt(curl, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(curl, CURLOPT_CAINFO, roots.c_str());
    curl_easy_setopt(curl, CURLOPT_CAPATH, nullptr);
    curl_easy_setopt(curl, CURLOPT_PROXY_CAINFO, roots.c_str());
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, target.verifiesTls ? 1L : 0L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, target.verifiesTls ? 2L : 0L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT_MS, millis);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (millis + 999) / 1000);
}

} // namespace

std::string certificateFile(const wire::Target& target)
{
    if (target.certificates.empty() && target.systemCertificates) {
        return systemCertificateFile();
    }
    static std::mutex mutex;
    static std::map<std::pair<std::string, bool>, std::string> files;
    const std::lock_guard lock(mutex);
    std::string& path = files[{target.certificates, target.systemCertificates}];
    if (path.empty()) {
        std::ostringstream roots;
        roots << target.certificates << '\n';
        if (target.systemCertificates) {
            roots << std::ifstream(systemCertificateFile()).rdbuf();
        }
        path = memoryFile(roots.str());
    }
    return path;
}

Proxy parseProxy(const std::string& url)
{
    const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
    if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) {
        throw Failed({.fault = wire::Fault::Connection, .message = "the proxy's address is not an HTTP URL"});
    }
    const auto part = [&](CURLUPart which, unsigned flags) {
        char* text = nullptr;
        curl_url_get(parsed.get(), which, &text, flags);
        const std::unique_ptr<char, void (*)(void*)> owner(text, curl_free);
        return std::string(text != nullptr ? text : "");
    };
    return {part(CURLUPART_SCHEME, 0), part(CURLUPART_HOST, 0),
            static_cast<unsigned>(std::stoul("0" + part(CURLUPART_PORT, CURLU_DEFAULT_PORT))),
            part(CURLUPART_USER, CURLU_URLDECODE), part(CURLUPART_PASSWORD, CURLU_URLDECODE)};
}

wire::Failure transportFailure(std::string message)
{
    const auto says = [&](std::initializer_list<CURLcode> codes) {
        return std::ranges::any_of(
            codes, [&](CURLcode code) { return message.find(curl_easy_strerror(code)) != std::string::npos; });
    };
    const wire::Fault fault =
        says({CURLE_OPERATION_TIMEDOUT}) ? wire::Fault::Timeout
        : says({CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CONNECT_ERROR, CURLE_SSL_CACERT_BADFILE})
            ? wire::Fault::Tls
            : wire::Fault::Connection;
    return {.fault = fault, .message = std::move(message)};
}

HttpResponse sendHttp(const HttpRequest& request, const wire::Target& target)
{
    CURL* curl = freshHandle();
    applyTarget(curl, target);
    curl_slist* lines = curl_slist_append(nullptr, "Expect:");
    for (const auto& [name, value] : request.headers) {
        lines = curl_slist_append(lines, (value.empty() ? name + ";" : name + ": " + value).c_str());
    }
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> owner(lines, curl_slist_free_all);

    HttpResponse response;
    curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, lines);
    if (!request.body.empty()) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.c_str());
    }
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collectBody);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, collectHeader);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &response);
    if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK) {
        throw Failed(transportFailure(code == CURLE_WRITE_ERROR ? "the reply is larger than the limit of 16 MiB"
                                                                : curl_easy_strerror(code)));
    }
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    response.status = static_cast<std::uint32_t>(status);
    return response;
}

} // namespace tablewright::io
