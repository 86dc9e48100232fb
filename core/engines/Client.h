// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Engine.h"

namespace tablewright {

/// Someone who uses a table.
struct Client {
    enum class Use { Unstated, Read, Write };

    Engine engine;
    std::string name; ///< As it was spelled, with its version: "deltalake@1.5.0".
    Use use = Use::Unstated;
    std::string origin; ///< Where it was found, if nobody typed it: "wrote version 12", "requirements.txt:3".

    /// Reads "NAME[@VERSION][:read|:write]". Throws an Error that lists the names.
    static Client parse(std::string_view text);
    static Client of(const Engine& engine, std::string origin = {});

    /// As parse() reads it.
    std::string text() const;
    bool operator==(const Client&) const = default;
};

/// Adds a client, in the place of one with the same library and version.
void addClient(std::vector<Client>& clients, Client client);

} // namespace tablewright
