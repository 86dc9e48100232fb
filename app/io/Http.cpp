// SPDX-License-Identifier: MIT
#include "Network.h"

namespace tablewright::io {

void callHttp(const wire::Request& request, wire::Reply& reply)
{
    const std::string& root = request.target.endpoint;
    HttpRequest call{root + (root.ends_with('/') ? "" : "/") + request.path, request.target.headers, request.body};
    call.headers.emplace_back("Content-Type", "application/json");
    HttpResponse response = sendHttp(call, request.target);
    if (response.status / 100 != 2) {
        throw Failed({.fault = wire::Fault::Answer, .status = response.status, .message = std::move(response.body)});
    }
    reply.bytes = std::move(response.body);
}

} // namespace tablewright::io
