// SPDX-License-Identifier: MIT
#pragma once

#include "clients/Outcome.h"
#include "engines/Access.h"
#include "tables/TableSource.h"

// Who can read a table and append to it, now and after the pending edits.
namespace tablewright {

/// One right of one client.
struct RightChange {
    Permission before;
    Permission after;
    std::optional<std::string> worksFrom; ///< Where the answer afterwards is no: the first later version that has it.

    bool isLost() const { return before.ability == Ability::Yes && after.ability == Ability::No; }
    bool isInDoubt() const { return before.ability != after.ability && after.ability != Ability::Yes && !isLost(); }
};

struct ClientRow {
    Client client;
    RightChange read;
    RightChange write;

    /// A client that is said only to read has no use for the right to append.
    bool losesWrite() const { return client.use != Client::Use::Read && write.isLost(); }
    bool loses() const { return read.isLost() || losesWrite(); }
    bool isInDoubt() const { return read.isInDoubt() || (client.use != Client::Use::Read && write.isInDoubt()); }
    /// It cannot read, or cannot do what its role says.
    bool isShutOut() const;
    /// What stands in its way afterwards, in reading or in appending.
    std::vector<std::string> blockedBy() const;
    /// Whole sentences, or empty: another call that works, or why an answer is unknown.
    std::string note() const;
    /// "Version 1.7.0 reads it.", or empty where no later version would help.
    std::string upgradeHint() const;
    /// Nothing where the client was neither run nor documented.
    std::optional<Basis> basis() const { return read.after.basis; }
};

/// Leaves out the clients of the other table format.
std::vector<ClientRow> clientRows(const std::vector<Client>& clients, const EditOutcome& outcome);
/// Every client in every version that was run or is documented.
std::vector<Client> knownClients(Format format);
/// The clients that are named or, while none is, the table's own writers.
const std::vector<Client>& clientsThatCount(const Inputs& inputs);
/// Whether a row of clientsThatCount() makes `clients` and `check` fail. Of a writer that nobody named, only a loss
/// does.
bool failsClient(const Inputs& inputs, const ClientRow& row);

/// Whether any version of any known client loses a right.
bool locksAnyoneOut(const EditOutcome& outcome);

/// Neighbouring versions of one client that have the same answers.
struct ClientSpan {
    std::string title; ///< "delta-rs 0.19.0 to 1.3.3".
    ClientRow row;     ///< Of the newest.
};

std::vector<ClientSpan> foldVersions(const std::vector<ClientRow>& rows);

/// "2 of your 4 clients lose read access.", or empty where nobody loses anything. Unless the rows are the user's own,
/// it counts libraries, of which some version loses it.
std::string describeLosses(const std::vector<ClientRow>& rows, bool yours);
/// "This cannot be undone.", or empty where taking the edits back is enough.
std::string describeUndo(const EditOutcome& outcome);

/// The clients that made the table's recent commits, each in the version of its newest one. Reads those commits.
std::vector<Client> recentWriters(const TableSource& source, Progress& progress);

} // namespace tablewright
