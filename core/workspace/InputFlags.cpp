// SPDX-License-Identifier: MIT
#include "workspace/Workspace.h"

namespace tablewright {

const std::vector<Flag>& inputFlags()
{
    constexpr bool many = true;
    static const std::vector<Flag> flags = [] {
        std::vector<Flag> all;
        const auto addGroup = [&](const char* heading, std::initializer_list<Flag> members) {
            for (const Flag& member : members) {
                all.emplace_back(member).group = heading;
            }
        };
        addGroup("The table",
                 {
                     {"TABLE", "", "A table's folder, a .manifest file, a _delta_log folder, a URI or a workspace"},
                     {"--demo", "NAME", "Open a built-in example instead: conflicts, clean, delta or estate"},
                     {"--new", "lance|delta", "Describe a table with these flags instead of reading one"},
                     {"--namespace", "URL", "Ask a Lance REST namespace for the location and options instead"},
                     {"--table-id", "ID", "The table in that namespace, with $ between its parts"},
                     {"--header-file", "FILE", "An option file of HTTP headers for the namespace"},
                     {"--at", "VERSION", "Read this version, not the newest"},
                     {"--tag", "NAME", "Read the version with this tag"},
                     {"--branch", "NAME", "Read this branch"},
                     {"--location", "URI", "The real location of a copied or new table; it is not contacted"},
                     {"--engine", "NAME[@VERSION]", "What will read the options: lance, delta-rs or spark"},
                 });
        addGroup("Many tables",
                 {
                     {"--all", "", "Every table under the folder or prefix given as TABLE, or in the namespace"},
                     {"--workspaces", "", "Every workspace under the folder given as TABLE, each with its own options"},
                     {"--jobs", "PATH", "A file or folder whose jobs are listed beside those tables", many},
                     {"--require", "KEY=VALUE", "A property that each table must have; also for one table", many},
                 });
        addGroup("Planned changes",
                 {
                     {"--base", "ID=URI", "A base that is not registered yet", many},
                     {"--bases", "FILE", "Such bases from a JSON list, as inspect --json prints it", many},
                     {"--property", "KEY=VALUE", "A table property to set", many},
                     {"--unset-property", "KEY", "A table property to remove", many},
                     {"--column", "NAME=TYPE", "A new table's column, with a Delta type", many},
                     {"--physical", "NAME=PHYSICAL", "A new table's mapped name for a column", many},
                     {"--partition-by", "NAME", "A new table's partition column, in order", many},
                 });
        addGroup("Options; later ones override earlier ones",
                 {
                     {"-f,--file", "FILE", "An option file in any form; - is standard input", many},
                     {"--base-file", "ID=FILE", "An option file whose keys all go to one base", many},
                     {"--vended", "FILE", "Vended credentials, such as a namespace's saved reply", many},
                     {"--set", "KEY=VALUE", "One option; arguments are public, so not for secrets", many},
                     {"--set-env", "KEY=VARIABLE", "One option, from an environment variable", many},
                 });
        addGroup(
            "Other inputs",
            {
                {"--select", "NAME", "The profile, catalog, document or section of the file before it", many},
                {"--bindings", "FILE", "Lance's base_store_params: options by base URI, as JSON"},
                {"--env-file", "FILE", "The job's environment, which is otherwise taken as empty", many},
                {"--use-env", "", "Take this process's environment as the job's"},
                {"--client", "NAME[@VERSION][:read|:write]", "Someone who uses the table: deltalake@1.5.0, trino",
                 many},
                {"--clients-from", "FOLDER", "The clients whose versions a repository pins", many},
                {"--waive", "RULE[:KEY]", "Ignore the problems that a rule finds, or those with one key", many},
                {"--reason", "TEXT", "Why the problem that the --waive before it ignores is acceptable", many},
                {"--connect", "", "Let a workspace reach the hosts that it names"},
                {"--ambient", "", "Let a connection use this machine's own identity, such as its default credentials"},
                {"--now", "MILLIS", "A fixed clock, in milliseconds since the epoch"},
            });
        return all;
    }();
    return flags;
}

std::vector<std::pair<std::string, std::string>> demos()
{
    return {
        {"conflicts", "Five bases in three clouds, with options that conflict"},
        {"clean", "The same dataset with options that are right"},
        {"delta", "A partitioned Delta table with options for delta-rs"},
        {"estate", "36 tables and their jobs, with one property that all must have"},
    };
}

} // namespace tablewright
