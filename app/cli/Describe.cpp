// SPDX-License-Identifier: MIT
#include "cli/Describe.h"

#include "common/Text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright::cli {

template <typename T>
Json jsonOrNull(const std::optional<T>& value)
{
    return value ? Json(*value) : Json();
}

template Json jsonOrNull(const std::optional<std::string>&);
template Json jsonOrNull(const std::optional<Millis>&);

Json originJson(const Origin& origin)
{
    if (origin.file.empty()) {
        return {};
    }
    Json place{{"file", origin.file}, {"line", origin.line > 0 ? Json(origin.line) : Json()}};
    if (origin.column > 0) {
        place["column"] = origin.column;
    }
    return place;
}

Json storesJson(const std::vector<StoreId>& stores)
{
    Json names = Json::array();
    for (const StoreId& store : stores) {
        names.push_back(store.text());
    }
    return names;
}

Json findingJson(const Finding& finding)
{
    return {{"rule", finding.rule},
            {"severity", severityName(finding.severity)},
            {"stores", storesJson(finding.stores)},
            {"keys", finding.keys},
            {"title", finding.title},
            {"message", finding.message},
            {"origin", originJson(finding.origin)},
            {"fix", finding.fix && finding.fix->caution.empty() ? Json(finding.fix->description) : Json()},
            {"offer", finding.fix && !finding.fix->caution.empty()
                          ? Json({{"fix", finding.fix->description}, {"caution", finding.fix->caution}})
                          : Json()},
            {"waived", jsonOrNull(finding.waived)}};
}

std::string describeStores(const std::vector<StoreId>& stores)
{
    constexpr std::size_t mostListed = 6;
    std::vector<std::string> names;
    for (std::size_t index = 0; index < std::min(stores.size(), mostListed); ++index) {
        names.push_back(stores[index].text());
    }
    return join(names, ", ") +
           (stores.size() > mostListed ? " and " + groupDigits(stores.size() - mostListed) + " more" : "");
}

std::string describeServer(const ResolvedStore& store)
{
    const Connection& connection = store.connection;
    if (store.provider == Provider::Local) {
        return "this machine";
    }
    const std::string host = !connection.host.empty()   ? connection.host
                             : connection.endpointRaces ? "a host picked at random"
                                                        : "unknown";
    return connection.endpoint && connection.region ? fmt::format("{} ({})", host, *connection.region) : host;
}

void printParagraph(Invocation& invocation, std::string_view text, std::size_t indent)
{
    invocation.raw(std::string(indent, ' ') + wrapped(printable(text), indent));
}

void printExplanation(Invocation& invocation, const Finding& finding)
{
    printParagraph(invocation, finding.message, 4);
    if (finding.fix) {
        const Fix& fix = *finding.fix;
        printParagraph(invocation,
                       fix.caution.empty() ? "Fix: " + fix.description
                                           : "Possible fix: " + fix.description + ". " + fix.caution,
                       4);
    }
}

void printFinding(Invocation& invocation, const Finding& finding)
{
    const std::string place = finding.origin.file.empty() ? "" : finding.origin.text() + ": ";
    invocation.line(fmt::format("{}{}{}: {} [{}]", place, finding.waived ? "ignored " : "",
                                severityName(finding.severity), finding.title, finding.rule));
    if (finding.waived) {
        if (!finding.waived->empty()) {
            printParagraph(invocation, "Reason: " + *finding.waived, 4);
        }
        return;
    }
    printExplanation(invocation, finding);
}

Json engineJson(const Inputs& inputs)
{
    return {{"engine", inputs.engine.text()},
            {"engine_assumed_because", inputs.engineReason.empty() ? Json() : Json(inputs.engineReason)},
            {"engine_basis", basisName(inputs.engine.basis())}};
}

} // namespace tablewright::cli
