// SPDX-License-Identifier: MIT
#include "workspace/PinnedClients.h"

#include "jobs/Pins.h"

namespace tablewright {

std::vector<Client> pinnedClients(const std::string& folder, Progress& progress)
{
    std::vector<Client> clients;
    for (const Pin& pin : pinsUnder(folder, progress)) {
        // A version of Spark itself says nothing of Delta's, by which the client goes.
        const std::optional<Engine> library = pin.package == "pyspark" ? std::nullopt : Engine::named(pin.package);
        if (const auto version = Version::parse(pin.version);
            version && library && library->plays(Engine::Role::Client)) {
            Client client = Client::of(library->at(version));
            client.origin = pin.origin.text();
            addClient(clients, std::move(client));
        }
    }
    return clients;
}

} // namespace tablewright
