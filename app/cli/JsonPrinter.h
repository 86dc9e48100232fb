// SPDX-License-Identifier: MIT
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <string>
#include <vector>

namespace tablewright::cli {

using Json = nlohmann::ordered_json;
using JsonSink = std::function<void(const Json&)>;

/// Prints a document whose long lists are never in memory whole, since a tree takes several times the size of its text.
class JsonPrinter {
public:
    /// Gives the items of a list to the sink, one by one.
    using Items = std::function<void(const JsonSink&)>;

    /// What stands for the list in a document, until print() asks for its items.
    Json list(Items items);
    /// Appends the text to `output`, and calls `itemDone` whenever that may be emptied.
    void print(const Json& document, std::string& output, const std::function<void()>& itemDone) const;

private:
    std::vector<Items> m_lists;
};

} // namespace tablewright::cli
