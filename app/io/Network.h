// SPDX-License-Identifier: MIT
#pragma once

#include "Backend.h"

// What the three SDKs have to be told, or tell, in the same way.
namespace tablewright::io {

/// A file of the roots to trust: the system's, and the target's own. The libraries' built-in path does not survive
/// moving them, so they are always given this.
std::string certificateFile(const wire::Target& target);

struct Proxy {
    std::string scheme;
    std::string host;
    unsigned port = 0;
    std::string user;
    std::string password;
};

/// Throws Failed.
Proxy parseProxy(const std::string& url);
/// A failure to get an answer, told apart by libcurl's words for it.
wire::Failure transportFailure(std::string message);

struct HttpRequest {
    std::string url;
    wire::Headers headers;
    std::string body; ///< Makes it a POST.
};

struct HttpResponse {
    std::uint32_t status = 0;
    wire::Headers headers;
    std::string body;
};

/// One request through the target's proxy, with its certificates and time-out. Throws Failed if no answer comes.
HttpResponse sendHttp(const HttpRequest& request, const wire::Target& target);

} // namespace tablewright::io
