// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Remote.h"

namespace tablewright {

/// A Lance REST namespace, and a table in it.
struct NamespaceAddress {
    std::string url;
    std::string tableId;    ///< Its parts joined by "$".
    std::string headerFile; ///< An option file of HTTP headers; empty for none.

    bool operator==(const NamespaceAddress&) const = default;
};

/// The ids of the namespace's tables. Throws Error.
std::vector<std::string> listNamespaceTables(const NamespaceAddress& address, const ConnectPolicy& policy,
                                             Progress& progress);

struct TableDescription {
    std::string location;
    Layer layer;                    ///< The vended map; empty where nothing was vended.
    bool managedVersioning = false; ///< The namespace records commits, so a listing may not show the newest.
};

/// Asks the namespace for the table's location and options, also to refresh them. Throws Error.
TableDescription describeTable(const NamespaceAddress& address, const ConnectPolicy& policy, Progress& progress);

/// What asking the namespace would send where. Nothing is sent.
Contact namespaceContact(const NamespaceAddress& address);

/// What a refresh did.
struct Refresh {
    Inputs inputs;                        ///< With the new map in place of the last vended one.
    std::vector<std::string> changed;     ///< The keys that came, went or have another value.
    std::vector<std::string> needsReopen; ///< Those of them that Lance ignores until it reopens the dataset.
};

/// A refresh that vends nothing leaves the last map in force.
Refresh applyRefresh(const Inputs& inputs, const Layer& vended);
/// Whether Lance would ask the namespace again by now.
bool isRefreshDue(const Resolution& resolution, Millis now);

} // namespace tablewright
