// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Namespace.h"
#include "resolve/Inputs.h"
#include "tables/TableSource.h"
#include "workspace/Arguments.h"

#include <map>

namespace tablewright {

/// How to find a table again.
struct TableAddress {
    std::string table; ///< A path or a URI; empty for a new table or one that a namespace names.
    std::optional<NamespaceAddress> inNamespace;
    Revision revision;

    bool operator==(const TableAddress&) const = default;
};

struct FileRequest {
    std::string path;
    std::optional<std::string> selection;
    std::optional<BaseId> base;
    bool vended = false;
};

/// What to open. The command line fills it from flags and the window from its forms; no file has been read for it.
struct OpenRequest {
    // One of these four names the table. The address's revision also goes with a demo or a workspace.
    std::string demo;
    std::string workspace;
    TableAddress address;
    std::optional<Format> newTable;
    bool all = false;              ///< Every table under the address is meant.
    bool allWorkspaces = false;    ///< Every workspace under it is.
    std::vector<std::string> jobs; ///< Files and folders whose jobs are listed beside those tables.

    // The rest is added to what a workspace has, or replaces it.
    std::optional<std::string> location;
    std::optional<Engine> engine;
    std::vector<Column> columns;
    std::vector<std::pair<std::string, std::string>> physicalNames; ///< By column.
    std::vector<std::string> partitionColumns;
    std::vector<Base> plannedBases;
    std::vector<std::string> basesFiles;
    PropertyEdits propertyEdits;
    Properties requirements;
    std::vector<Waiver> waivers;
    std::vector<Client> clients;

    std::vector<FileRequest> files;
    std::vector<Layer> layers; ///< Given as flags, or pasted. They lie above the files.
    std::vector<FileRequest> environmentFiles;
    bool usesProcessEnvironment = false;
    std::string bindings;
    /// Files to read in place of those that the workspace names; an empty name leaves one out.
    std::map<std::string, std::string> substitutes;

    bool connect = false; ///< A workspace may reach the hosts that it names.
    bool ambient = false;
    std::vector<std::string> notices;
    std::vector<std::string> otherFiles; ///< That the command reads by itself.
};

/// For a table's path or URI, or a workspace's path.
OpenRequest requestToOpen(const std::string& path);

/// Relative paths start at `folder`, or at the current one. Throws an Error that names the flag.
OpenRequest openRequestOf(const Arguments& arguments, const std::string& folder = {});

/// Reads "ID=URI". Throws an Error that starts with `field`.
Base parsePlannedBase(std::string_view text, std::string_view field);
/// Reads "NAME=TYPE". Throws an Error that starts with `field`.
Column parseColumn(std::string_view text, std::string_view field);

} // namespace tablewright
