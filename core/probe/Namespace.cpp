// SPDX-License-Identifier: MIT
#include "probe/Namespace.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/Log.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "probe/RequestFailure.h"
#include "probe/Routing.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

namespace tablewright {
namespace {

using nlohmann::json;

constexpr char idDelimiter = '$';
constexpr int maxReplyDepth = 64;
constexpr std::size_t maxListingRequests = 10'000;

/// The file's keys may carry the prefix that Lance's own configuration gives them.
std::vector<Entry> headersOf(const NamespaceAddress& address)
{
    if (address.headerFile.empty()) {
        return {};
    }
    std::vector<Entry> headers = Document::load(address.headerFile)->entries();
    for (Entry& header : headers) {
        if (header.key.starts_with("header.") || header.key.starts_with("headers.")) {
            header.key.erase(0, header.key.find('.') + 1);
        }
        if (!isValidHeader(header.key, header.value.reveal())) {
            throw Error({address.headerFile, header.line}, "this is not a valid HTTP header");
        }
    }
    return headers;
}

/// A null where the text is not JSON, or is nested beyond the limit.
json parseReply(const std::string& text)
{
    bool tooDeep = false;
    const auto watchDepth = [&](int depth, json::parse_event_t /*event*/, json& /*value*/) {
        tooDeep = tooDeep || depth > maxReplyDepth;
        return !tooDeep;
    };
    json reply = json::parse(text, watchDepth, false);
    return reply.is_object() && !tooDeep ? reply : json();
}

std::string textField(const json& object, const char* name)
{
    const auto field = object.find(name);
    return field != object.end() && field->is_string() ? field->get<std::string>() : "";
}

/// The statuses with which a server says that it has no such listing, rather than that it failed.
using Refusals = std::set<std::uint32_t>;
const Refusals unknownOperation{404, 405, 406, 501};
/// Gravitino keeps tables at one level only, and answers so for the others.
const Refusals wrongLevel{400};

class NamespaceClient {
public:
    NamespaceClient(const NamespaceAddress& address, const ConnectPolicy& policy, Progress& progress)
        : m_origin{redact(address.url)}, m_progress(progress)
    {
        const Uri uri = Uri::parse(address.url);
        if ((uri.scheme != "http" && uri.scheme != "https") || uri.host.empty() || contains(uri.path, "?")) {
            throw Error(m_origin, "a namespace's address starts with http:// or https://, and has no query");
        }
        m_target = {.service = wire::Service::Http,
                    .endpoint = normalisedUrl(address.url),
                    .timeoutMillis = static_cast<std::uint64_t>(policy.timeout)};
        for (const Entry& header : headersOf(address)) {
            m_target.headers.emplace_back(header.key, header.value.reveal());
        }
    }

    /// `purpose` completes "cannot …". One of the `tolerated` statuses gives a null.
    json call(const std::string& path, std::string body, std::string_view purpose, const Refusals& tolerated = {})
    {
        logStep(fmt::format("asking {} to {}", m_origin.file, purpose));
        wire::Reply reply =
            m_worker.ask({.verb = wire::Verb::Call, .target = m_target, .path = path, .body = std::move(body)},
                         m_origin, m_progress);
        json answer = parseReply(reply.bytes);
        wire::Failure& failure = reply.failure;
        if (tolerated.contains(failure.status)) {
            return {};
        }
        if (failure.fault == wire::Fault::Answer) {
            answer = parseReply(failure.message);
            failure.message.clear();
            for (const char* field : {"title", "message", "detail", "error"}) {
                const std::string text = textField(answer, field);
                failure.message = text.empty() ? failure.message : text;
            }
        }
        if (failure.fault != wire::Fault::None) {
            const RequestFailure explained = explainFailure(failure);
            throw Error(m_origin,
                        fmt::format("cannot {}: {}: {}", purpose,
                                    explained.status == ProbeStatus::NotFound ? "it is not there" : explained.meaning,
                                    describeAnswer(failure, m_target)));
        }
        if (answer.is_null()) {
            throw Error(m_origin, fmt::format("cannot {}: the reply is not a JSON object", purpose));
        }
        return answer;
    }

    /// The names in `field` of every page.
    std::optional<std::vector<std::string>> list(const std::string& path, const char* field, const Refusals& tolerated)
    {
        std::vector<std::string> names;
        std::set<std::string> tokens;
        std::string token;
        do {
            if (++m_pages > maxListingRequests || !tokens.insert(token).second) {
                throw Error(m_origin, "cannot list its tables: the listing does not end");
            }
            const std::string query = token.empty() ? "" : "&page_token=" + percentEncode(token, isReservedInUri);
            const json page =
                call(path + "?delimiter=%24" + query, "", "list its tables", token.empty() ? tolerated : Refusals{});
            if (page.is_null()) {
                return std::nullopt;
            }
            for (const json& name : page.value(field, json::array())) {
                if (name.is_string()) {
                    names.push_back(name);
                }
            }
            token = textField(page, "page_token");
        } while (!token.empty());
        return names;
    }

    const Origin& origin() const { return m_origin; }

private:
    Origin m_origin;
    Progress& m_progress;
    wire::Target m_target;
    Worker m_worker;
    std::size_t m_pages = 0;
};

/// For a server that cannot list all its tables at once.
std::vector<std::string> walkNamespaces(NamespaceClient& client)
{
    std::vector<std::string> tables;
    bool anyListed = false;
    for (std::vector<std::string> pending{""}; !pending.empty();) {
        const std::string id = std::move(pending.back());
        pending.pop_back();
        const std::string prefix = id.empty() ? "" : id + idDelimiter;
        // Servers give either a name or a full identifier.
        const auto addTo = [&prefix](std::vector<std::string>& ids,
                                     const std::optional<std::vector<std::string>>& names) {
            for (const std::string& name : names.value_or(std::vector<std::string>{})) {
                ids.push_back(name.starts_with(prefix) ? name : prefix + name);
            }
        };
        const std::string path = "v1/namespace/" + percentEncode(id.empty() ? "$" : id, isReservedInUri);
        const auto own = client.list(path + "/table/list", "tables", wrongLevel);
        addTo(tables, own);
        const auto children = client.list(path + "/list", "namespaces", unknownOperation);
        addTo(pending, children);
        anyListed = anyListed || own;
    }
    if (!anyListed) {
        throw Error(client.origin(), "cannot list its tables: it refuses to list them at every level, with status 400");
    }
    return tables;
}

Layer vendedLayer(const json& options)
{
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const auto& [key, value] : options.items()) {
        if (options.is_object() && value.is_primitive() && !value.is_null()) {
            pairs.emplace_back(key, value.is_string() ? value.get<std::string>() : value.dump());
        }
    }
    const DocumentPtr document = pairs.empty() ? nullptr : Document::fromPairs("namespace", pairs);
    return {.document = document, .saved = document, .vended = true};
}

} // namespace

std::vector<std::string> listNamespaceTables(const NamespaceAddress& address, const ConnectPolicy& policy,
                                             Progress& progress)
{
    NamespaceClient client(address, policy, progress);
    auto all = client.list("v1/table", "tables", unknownOperation);
    std::vector<std::string> tables = all ? std::move(*all) : walkNamespaces(client);
    std::ranges::sort(tables);
    return tables;
}

TableDescription describeTable(const NamespaceAddress& address, const ConnectPolicy& policy, Progress& progress)
{
    NamespaceClient client(address, policy, progress);
    // Unless it is asked to, a server may vend or not as it likes.
    const json request{{"id", split(address.tableId, idDelimiter)}, {"vend_credentials", true}};
    const std::string purpose = "describe the table " + address.tableId;
    const json reply =
        client.call(fmt::format("v1/table/{}/describe?delimiter=%24", percentEncode(address.tableId, isReservedInUri)),
                    request.dump(-1, ' ', false, json::error_handler_t::replace), purpose);

    TableDescription description{textField(reply, "location"), vendedLayer(reply.value("storage_options", json())),
                                 reply.value("managed_versioning", json()) == true};
    if (description.location.empty()) {
        description.location = textField(reply, "table_uri");
    }
    if (description.location.empty()) {
        throw Error(client.origin(), fmt::format("cannot {}: the reply names no location", purpose));
    }
    return description;
}

Contact namespaceContact(const NamespaceAddress& address)
{
    const Value url = classifyValue("uri", address.url);
    Contact contact{.host = hostOf(url), .role = "namespace", .credential = url.isSecret() ? "password" : "none"};
    if (url.isSecret()) {
        contact.secrets.push_back(url);
    }
    for (const Entry& header : headersOf(address)) {
        contact.credential = "headers";
        contact.secrets.push_back(Value::secret(header.value.reveal()));
        contact.sources.push_back(header.key + " in " + address.headerFile);
    }
    return contact;
}

} // namespace tablewright
