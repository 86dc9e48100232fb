// SPDX-License-Identifier: MIT
#pragma once

#include "export/Export.h"
#include "probe/Namespace.h"
#include "resolve/Inputs.h"
#include "tables/TableSource.h"
#include "workspace/Arguments.h"
#include "workspace/OpenRequest.h"

namespace tablewright {

/// Whether reading the table needs the network.
bool isRemote(const TableAddress& address);

/// What a workspace of many tables has for all of them, whichever one it is turned to.
struct AllTables {
    TableAddress root;    ///< A folder, a prefix, or a namespace without a table.
    std::string location; ///< Where the root really lives; empty if that is where it is read from.
    PropertyEdits propertyEdits;
    std::vector<std::string> jobs; ///< Files and folders to scan.
    bool inWorkspaces = false;     ///< The tables are those of the workspaces under the root.
};

/// Where the root lives, or the namespace's address.
std::string rootLocation(const AllTables& all);
/// One table's inputs without what is its own.
Inputs sharedInputsOf(const AllTables& all, Inputs inputs);

/// A table with everything that was opened beside it.
struct Workspace {
    std::string path; ///< Its *.tablewright.json; empty until it is saved.
    TableAddress address;
    Inputs inputs;
    std::shared_ptr<const TableSource> source; ///< Null for a new table.
    std::vector<std::string> notices;          ///< Warnings about how it was opened, such as a secret in --set.
    std::vector<std::string> otherFiles;       ///< Files that were read and that `inputs` does not name.
    std::optional<AllTables> all;              ///< Where it stands for every table under a root.
};

/// TABLE and the flags that say what to open.
const std::vector<Flag>& inputFlags();
/// The built-in workspaces that --demo NAME opens, each with a line that describes it.
std::vector<std::pair<std::string, std::string>> demos();

/// The first half of opening: the option files have been read, but not the table, and nothing has been sent.
struct OpenPlan {
    Workspace workspace;           ///< Its table is a stand-in unless it is new, and its location may be unknown.
    std::vector<Contact> contacts; ///< What reading the table will send where; empty for a local one.
    bool consented = false;        ///< The user typed the address or gave --connect.
    std::optional<Engine> engine;  ///< Where one was named; otherwise the table's format decides.
    ConnectPolicy policy;
};

/// A workspace names a file that is not there.
class MissingFile : public Error {
public:
    MissingFile(Origin origin, const std::string& path)
        : Error(std::move(origin), path + " does not exist"), m_path(path)
    {
    }
    const std::string& path() const { return m_path; }

private:
    std::string m_path;
};

/// Throws Error, ChoiceNeeded or MissingFile.
OpenPlan planOpen(const OpenRequest& request);
OpenPlan planOpen(const Arguments& arguments, const std::string& folder = {});
/// Reads the table. Throws Error, also where there are contacts and no consent, or the plan is for many tables.
Workspace openWorkspace(const OpenPlan& plan, Progress& progress);

/// Reads an option file into a layer. Throws Error, or ChoiceNeeded.
Layer loadLayer(const std::string& path, std::optional<std::string> selection = {});
/// The layers that each use of a flag such as --file names, each with the --select that follows it.
std::vector<Layer> loadLayers(const Arguments& arguments, std::string_view flag, const std::string& folder = {});
/// Whether it holds what --set and --set-env gave.
bool isFlagLayer(const Layer& layer);
/// Every file that it was opened from, none of which an export or a "save as" may replace.
std::vector<std::string> inputFilesOf(const Workspace& workspace);
/// Writes the modified layers to their files, all or none, and returns every layer as saved. Layers of one file are
/// written as one text. Throws Error, or ChangedOnDisk if a file is no longer as it was read.
std::vector<Layer> saveLayers(std::vector<Layer> layers);
Layer saveLayer(const Layer& layer);
/// Gives a layer a file of its own; one with a secret is readable by its owner alone.
Layer saveLayerAs(const Layer& layer, const std::string& path, const std::vector<std::string>& inputFiles = {});

/// Writes format 1, with paths relative to the file. Layers without a file and unsaved edits are stored in it, unless
/// they hold a secret: then it throws an Error that names the layer and the key.
void saveWorkspace(const Workspace& workspace, const std::string& path);
bool isWorkspacePath(std::string_view path);

/// Writes an export, readable by its owner alone if it holds a secret, and with it, if `variablesPath` is given, the
/// file that sets the variables which it looks up. Throws an Error where either is one of the workspace's own files.
void saveExport(const Workspace& workspace, const Export& exported, const std::string& path,
                const std::string& variablesPath = {});

} // namespace tablewright
