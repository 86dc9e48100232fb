// SPDX-License-Identifier: MIT
#pragma once

#include "tables/Features.h"

// What a table asks of every client, in the terms of resources/engines/*/features.json.
namespace tablewright {

/// How a client meets a requirement, the worst first.
enum class Grade {
    Refuses,
    Wrong,     ///< It raises no error, and yet gives other rows or damages the table.
    Otherwise, ///< Only with a call that is not its default one.
    Unknown,
    Works
};

struct Requirement {
    std::string key;  ///< In the data.
    std::string name; ///< For people: a feature, or in words a version.
    bool ofReaders = true;
    Grade unlisted = Grade::Unknown;  ///< For a client whose data does not mention it.
    std::vector<std::string> implies; ///< The features that a version stands for.
};

std::vector<Requirement> requirementsOf(const Table& table);

/// One way in which a Delta protocol breaks the specification.
struct ProtocolFault {
    std::string key; ///< In the data.
    std::string text;
    bool ofLists = true; ///< The versions and lists contradict each other, whatever the features are.
};

std::vector<ProtocolFault> protocolFaults(const Table& table);

/// The features that a Delta table's properties and columns use, each with the property that does; "" for a column.
std::map<std::string, std::string> featuresInUse(const Table& table);

} // namespace tablewright
