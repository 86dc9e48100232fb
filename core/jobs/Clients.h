// SPDX-License-Identifier: MIT
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

// What the calls of each library look like, from resources/catalog/job-clients.json.
namespace tablewright {

struct CallArgument {
    std::string keyword;
    std::optional<std::size_t> position;
};

struct ClientCall {
    enum class Receiver {
        Package,
        Frame,     ///< A data frame, which can come from anywhere.
        Connection ///< What another of the client's calls gave; its options lie under this call's.
    };

    std::vector<std::string> names; ///< "write_deltalake", or with what stands before it: "DeltaTable.create".
    Receiver receiver = Receiver::Package;
    std::string format;
    bool writes = false;
    CallArgument uri;
    CallArgument options;
    std::optional<CallArgument> section; ///< Holds the client's section of that name, which lies under the options.
};

/// What a client makes of one of its own fields.
struct FieldTranslation {
    std::string name;
    bool negated = false;
    std::string unit;
};

struct ClientSection {
    std::vector<std::string> schemes; ///< It is passed on for these; for all if there are none.
    std::map<std::string, FieldTranslation, std::less<>> keys; ///< The client keeps any other field to itself.
};

/// A library that jobs call.
struct JobClient {
    std::string name;
    bool script = false; ///< For JavaScript, not Python.
    bool typed = false;  ///< It takes booleans and numbers.
    std::vector<std::string> imports;
    std::string frontEnd; ///< Its name among the engines, where it renames or keeps keys.
    std::map<std::string, std::string>
        pinnedBy; ///< By format, the package that holds its engine, if not the usual one.
    std::vector<ClientCall> calls;
    std::vector<std::string> records; ///< Classes that only hold their keyword arguments.
    std::string defaultCall;          ///< Sets the options of the calls that name none.
    std::string defaultArgument;
    std::map<std::string, ClientSection, std::less<>> sections;
    std::vector<std::string> keepsOnRead; ///< Keys that it passes on only when it writes.
    std::string allowsHttpFor;            ///< It allows plain HTTP by itself where this field asks for it.
};

const std::vector<JobClient>& jobClients();
/// Null for a package that is no client.
const JobClient* clientImportedAs(std::string_view package);
/// The client of that name, which must exist.
const JobClient& clientNamed(std::string_view name, bool script);
/// Whether some client has a function or a method of this name.
bool isClientCallName(std::string_view name);
/// What the name must follow to be one: "DeltaTable" for "create". One that is empty stands for anything.
const std::vector<std::string_view>& ownersOfClientCall(std::string_view name);
/// Whether it is among those for any name.
bool ownsClientCall(std::string_view name);

} // namespace tablewright
