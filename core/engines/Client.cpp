// SPDX-License-Identifier: MIT
#include "engines/Client.h"

#include "common/Error.h"
#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {

Client Client::parse(std::string_view text)
{
    const std::size_t colon = std::min(text.rfind(':'), text.size());
    const std::string_view name = trimmed(text.substr(0, colon));
    const std::string use = toLower(trimmed(text.substr(colon)));
    if (!use.empty() && use != ":read" && use != ":write") {
        throw Error(fmt::format("the client \"{}\" can end only in :read or :write", printable(text)));
    }
    return {Engine::parse(name, Engine::Role::Client), std::string(name),
            use.empty()      ? Use::Unstated
            : use == ":read" ? Use::Read
                             : Use::Write};
}

Client Client::of(const Engine& engine, std::string origin)
{
    return {.engine = engine, .name = engine.text(), .origin = std::move(origin)};
}

std::string Client::text() const
{
    return name + (use == Use::Unstated ? "" : use == Use::Read ? ":read" : ":write");
}

void addClient(std::vector<Client>& clients, Client client)
{
    const auto same = std::ranges::find(clients, client.engine, &Client::engine);
    (same == clients.end() ? clients.emplace_back() : *same) = std::move(client);
}

} // namespace tablewright
