// SPDX-License-Identifier: MIT
#include "cli/JsonPrinter.h"

#include "common/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace tablewright::cli {
namespace {

bool holdsList(const Json& value)
{
    return value.is_binary() || (value.is_structured() && std::any_of(value.begin(), value.end(), holdsList));
}

struct JsonWriter {
    const std::vector<JsonPrinter::Items>& lists;
    std::string& output;
    const std::function<void()>& itemDone;

    void write(const Json& value, const std::string& lineStart) const
    {
        if (!holdsList(value)) {
            output += replaceAll(value.dump(2, ' ', false, Json::error_handler_t::replace), "\n", lineStart);
            return;
        }
        const std::string inner = lineStart + "  ";
        bool empty = true;
        const auto member = [&](const std::string& label, const Json& item) {
            output.append(std::exchange(empty, false) ? "" : ",").append(inner).append(label);
            write(item, inner);
            itemDone();
        };
        output += value.is_object() ? '{' : '[';
        if (value.is_binary()) {
            lists.at(value.get_binary().subtype())([&](const Json& item) { member("", item); });
        } else {
            for (const auto& each : value.items()) {
                member(value.is_object() ? Json(each.key()).dump() + ": " : "", each.value());
            }
        }
        output.append(empty ? "" : lineStart) += value.is_object() ? '}' : ']';
    }
};

} // namespace

Json JsonPrinter::list(Items items)
{
    m_lists.push_back(std::move(items));
    // JSON has no binary values, so no document holds one of its own.
    return Json::binary({}, m_lists.size() - 1);
}

void JsonPrinter::print(const Json& document, std::string& output, const std::function<void()>& itemDone) const
{
    JsonWriter{m_lists, output, itemDone}.write(document, "\n");
    output += '\n';
}

} // namespace tablewright::cli
