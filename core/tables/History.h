// SPDX-License-Identifier: MIT
#pragma once

#include "tables/Table.h"

namespace tablewright {

/// One property, the protocol or one base, before and after a commit; nothing stands for absent.
struct TableChange {
    enum class Kind { Property, Protocol, Base };

    CommitInfo commit;
    Kind kind = Kind::Property;
    std::string key; ///< A base's is its id, and its values are its path. The protocol's is "protocol".
    std::optional<std::string> before;
    std::optional<std::string> after;
};

/// In JSON: "property", "protocol", "base".
std::string_view changeKindName(TableChange::Kind kind);

/// "reader 3, writer 7 (appendOnly, deletionVectors)".
std::string protocolInWords(const Protocol& protocol);
/// "reader flags 16, writer flags 24, file version 2.1".
std::string protocolInWords(const LanceProtocol& protocol);
std::string protocolInWords(const Table& table);

/// Is told the state of a table at its versions, oldest first, and keeps what changed.
struct ChangeRecorder {
    /// `now` holds all keys of its kind.
    void record(const CommitInfo& commit, TableChange::Kind kind, Properties now);

    std::map<TableChange::Kind, Properties> state;
    std::vector<TableChange> changes;
};

} // namespace tablewright
