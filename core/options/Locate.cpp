// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/StoreId.h"
#include "common/Text.h"
#include "common/Time.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace tablewright {
namespace {

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names)
{
    return std::ranges::find(names, name) != names.end();
}

std::string addressIn(const Node& map)
{
    for (const char* name : {"uri", "location", "table_uri", "root"}) {
        if (!map.textOf(name).empty()) {
            return std::string(map.textOf(name));
        }
    }
    return {};
}

bool isKubernetesObject(const Node& document)
{
    return document.isMap() && !document.textOf("apiVersion").empty() && !document.textOf("kind").empty();
}

bool isNamespaceReply(const Node& map)
{
    const auto replyFields = std::ranges::count_if(map.children, [](const Node* child) {
        return isOneOf(child->key, {"table", "namespace", "version", "location", "table_uri", "schema", "stats",
                                    "metadata", "properties", "managed_versioning", "storage_options"});
    });
    return replyFields * 2 > std::ssize(map.children) && contains(addressIn(map), "/");
}

bool holdsAnchorInUse(const Node& node)
{
    return !node.aliases.empty() ||
           std::ranges::any_of(node.children, [](const Node* child) { return holdsAnchorInUse(*child); });
}

/// A storage_options member, and the map that holds it.
struct Section {
    const Node* member;
    const Node* holder;
};

/// Finds the options in one document.
class Locator {
public:
    Locator(const SourceText& source, Reading& reading) : m_source(source), m_reading(reading), m_budget(source) {}

    void locate(const Node& document, const Selection& selection)
    {
        if (isKubernetesObject(document)) {
            takeKubernetesData(document);
            return;
        }
        findSections(document, "", 0);
        if (const Node* part =
                selection && !m_places.contains(*selection) ? subTree(document, *selection, 0) : nullptr) {
            m_sections.clear();
            m_names.clear();
            m_places.clear();
            locateWithin(*part);
            return;
        }
        if (!m_sections.empty()) {
            takeSection(m_sections[choose(m_source, selection, "section", m_names)]);
            return;
        }
        if (selection) {
            refusePath(document, *selection);
        }
        if (!document.isMap()) {
            m_source.fail(document.begin, fmt::format("this is {}, not a map of options",
                                                      document.kind == Node::Kind::List ? "a list" : "one value"));
        }
        refuseKeyFile(document);
        if (isNamespaceReply(document)) {
            m_reading.title = namespaceReplyTitle;
            m_reading.location = addressIn(document);
            takeNothing(document, "storage_options", "the reply carries no storage_options: nothing was vended");
        } else if (!takeAwsCredentials(document)) {
            m_reading.options = &document;
        }
    }

private:
    /// What stands at a dotted path, in which a key may have dots of its own; null if nothing does.
    const Node* subTree(const Node& node, std::string_view path, int depth)
    {
        const Node* found = nullptr;
        std::size_t index = 0;
        for (const Member& member : m_budget.membersOf(node, depth)) {
            const std::string name = node.isMap() ? member.node->key : std::to_string(index++);
            const Node* inner = path == name ? member.node
                                : path.starts_with(name + '.')
                                    ? subTree(member.node->resolved(), path.substr(name.size() + 1), depth + 1)
                                    : nullptr;
            found = inner != nullptr ? inner : found;
        }
        return found;
    }

    void locateWithin(const Node& part)
    {
        const Node& map = part.resolved();
        if (!map.isMap()) {
            m_source.fail(part.begin, "what is selected is not a map of options");
        }
        locate(map, std::nullopt);
        if (m_reading.options == &map && holdsAnchorInUse(map)) {
            m_reading.title = "YAML that sections share through an anchor";
            m_reading.syntax = nullptr;
        }
    }

    void refusePath(const Node& document, const std::string& path) const
    {
        std::vector<std::string> names;
        for (const Node* child : document.children) {
            if (child->resolved().isMap() && !child->key.empty()) {
                names.push_back(child->key);
            }
        }
        if (names.empty()) {
            refuseSelection(m_source, path);
        }
        throw Error({m_source.name()},
                    fmt::format("has nothing at {}; the maps at its top are {}", path, listInWords(names, 50)));
    }

    void findSections(const Node& node, const std::string& path, int depth)
    {
        std::size_t index = 0;
        for (const Member& member : m_budget.membersOf(node, depth)) {
            const Node& child = *member.node;
            const std::string position = node.isMap() ? "" : std::to_string(index++);
            const std::string& name = node.isMap() ? child.key : position;
            if (isOptionsMember(name)) {
                addSection(path.empty() ? name : path, {&child, &node});
            } else if (!child.resolved().children.empty()) {
                m_budget.spend(child, depth, path.size() + name.size());
                findSections(child.resolved(), path.empty() ? name : path + '.' + name, depth + 1);
            }
        }
    }

    void addSection(const std::string& name, Section section)
    {
        const auto [place, isNew] = m_places.emplace(name, m_sections.size());
        if (isNew) {
            m_names.push_back(name);
            m_sections.push_back(section);
            return;
        }
        Section& earlier = m_sections[place->second];
        m_reading.problems.push_back({Problem::Kind::Duplicate, section.member->key,
                                      m_source.lineAt(section.member->begin),
                                      fmt::format("{} repeats line {}; only the last one is read", section.member->key,
                                                  m_source.lineAt(earlier.member->begin))});
        earlier = section;
    }

    void takeSection(Section section)
    {
        const Node& map = section.member->resolved();
        const std::string& key = section.member->key;
        m_reading.location = addressIn(*section.holder);
        if (isNamespaceReply(*section.holder)) {
            m_reading.title = namespaceReplyTitle;
        }
        if (map.kind == Node::Kind::Null) {
            takeEmptyMember(*section.member);
        } else if (map.isMap()) {
            m_reading.options = &map;
            protectOtherSections(map);
            reportOptionsBeside(section);
        } else {
            m_source.fail(section.member->begin, key + " is not a map written out in full; nothing is evaluated");
        }
    }

    /// An edit to one environment's options must not reach another's through a YAML anchor.
    void protectOtherSections(const Node& map)
    {
        const auto uses = std::ranges::count(m_sections, &map, [](Section other) { return &other.member->resolved(); });
        if (uses > 1 || (m_sections.size() > 1 && holdsAnchorInUse(map))) {
            m_reading.title = "YAML that sections share through an anchor";
            m_reading.syntax = nullptr;
        }
    }

    /// The options will not be a part of the text, so they cannot be written back.
    Node& startDerivedMap(std::size_t begin)
    {
        Node& map = m_reading.tree.add(nullptr, begin, Node::Kind::Map);
        m_reading.options = &map;
        m_reading.syntax = nullptr;
        return map;
    }

    Node& takeNothing(const Node& place, const std::string& key, const std::string& message)
    {
        m_reading.problems.push_back({Problem::Kind::NoOptions, key, m_source.lineAt(place.begin), message});
        return startDerivedMap(place.begin);
    }

    /// A null where the options belong, as in a template whose lines are all commented out. The first key replaces it.
    void takeEmptyMember(const Node& member)
    {
        const Syntax* syntax = m_reading.syntax;
        Node& map = takeNothing(member, member.key, member.key + " is null, so there are no options");
        if (!member.valueSpan.empty()) {
            map.text = "null";
            map.valueSpan = member.valueSpan;
        } else {
            map.open = m_source.lineEnd(member.keySpan.end) + 1;
            map.lead.assign(member.begin - m_source.lineStart(member.begin) + 2, ' ');
        }
        m_reading.syntax = syntax;
    }

    /// One level of indentation too few puts a key beside the options, where no engine gets it.
    void reportOptionsBeside(Section section)
    {
        for (const Node* other : section.holder->children) {
            const std::string name = toLower(splitScope(other->key).name);
            const bool named = name.starts_with("aws_") || name.starts_with("azure_") || name.starts_with("google_") ||
                               name == "allow_http";
            if (named && other->aliases.empty() && (isKnownPlainKey(name) || classifyValue(name, "-").isSecret())) {
                m_reading.problems.push_back({Problem::Kind::PassedOver, other->key, m_source.lineAt(other->begin),
                                              fmt::format("{} stands beside {}, not in it, so it is not read",
                                                          other->key, section.member->key)});
            }
        }
    }

    void refuseKeyFile(const Node& map) const
    {
        if (isOneOf(map.textOf("type"), {"service_account", "authorized_user", "external_account"})) {
            m_source.fail(map.begin, "this is a Google credentials file, not a map of options; set the option "
                                     "google_service_account to this file's path instead");
        }
    }

    static const Node* fieldOf(const Node& map, std::string_view name)
    {
        const auto found = std::ranges::find_if(map.children, [&](const Node* child) {
            return child->kind != Node::Kind::Null && equalsIgnoringCase(child->key, name);
        });
        return found == map.children.end() ? nullptr : &(*found)->resolved();
    }

    bool takeAwsCredentials(const Node& document)
    {
        const Node* fields = fieldOf(document, "Credentials");
        fields = fields != nullptr ? fields : fieldOf(document, "RoleCredentials");
        fields = fields != nullptr ? fields : fieldOf(document, "AccessKey");
        fields = fields != nullptr && fields->isMap() ? fields : &document;
        // Lower camel case at the top is a map for the JavaScript SDK, whose keys are kept as they were written.
        if (fieldOf(*fields, "AccessKeyId") == nullptr ||
            (fields == &document && document.member("AccessKeyId") == nullptr)) {
            return false;
        }
        m_reading.title = "AWS credentials";
        Node& map = startDerivedMap(document.begin);
        for (const auto& [field, key] : {std::pair{"AccessKeyId", "aws_access_key_id"},
                                         {"SecretAccessKey", "aws_secret_access_key"},
                                         {"SessionToken", "aws_session_token"},
                                         {"Token", "aws_session_token"}}) {
            if (const Node* found = fieldOf(*fields, field)) {
                m_reading.tree.addPair(map, found->begin, key, found->text);
            }
        }
        if (const Node* expiry = fieldOf(*fields, "Expiration")) {
            const auto instant = parseInstant(expiry->text);
            const auto millis = instant ? instant : parseInteger<Millis>(expiry->text);
            if (!millis) {
                m_source.fail(expiry->begin, "Expiration is not an ISO 8601 time such as 2026-01-31T12:00:00Z");
            }
            m_reading.tree.addPair(map, expiry->begin, "expires_at_millis", std::to_string(*millis));
        }
        return true;
    }

    void takeKubernetesData(const Node& object)
    {
        const Node* data = object.member("data");
        if (object.textOf("kind") == "ConfigMap") {
            m_reading.title = "Kubernetes ConfigMap";
            if (const Node* binary = object.member("binaryData")) {
                m_reading.problems.push_back({Problem::Kind::PassedOver, binary->key, m_source.lineAt(binary->begin),
                                              "binaryData holds files, not variables, so it is not read"});
            }
            if (data != nullptr && data->isMap()) {
                m_reading.options = data;
            } else {
                takeNothing(object, "data", "the ConfigMap has no data");
            }
            return;
        }
        m_reading.title = "Kubernetes Secret";
        m_reading.confidential = true;
        Node& map = startDerivedMap(object.begin);
        std::map<std::string_view, Node*> decoded;
        for (const Node* part : {data, object.member("stringData")}) {
            for (const Member& member : part != nullptr ? m_budget.membersOf(*part, 0) : std::vector<Member>()) {
                const Node& value = member.node->resolved();
                m_budget.spend(value, 0, value.text.size());
                const auto overridden = part == data ? decoded.end() : decoded.find(member.node->key);
                Node& entry = overridden != decoded.end() ? *overridden->second : m_reading.tree.add(&map, 0);
                entry.begin = member.node->begin;
                entry.key = member.node->key;
                entry.kind = value.kind;
                entry.children = value.children;
                entry.text = part == data ? decodeSecretData(*member.node) : value.text;
                if (part == data) {
                    decoded[member.node->key] = &entry;
                }
            }
        }
    }

    std::string decodeSecretData(const Node& member) const
    {
        const Node& value = member.resolved();
        const auto text = base64Decode(value.kind == Node::Kind::Null ? "" : replaceAll(value.text, "\n", ""));
        if (!text) {
            m_source.fail(member.begin, member.key + " is not base64, as a Secret's data must be; plain text "
                                                     "belongs under stringData");
        }
        if (validUtf8Length(*text) != text->size()) {
            m_source.fail(member.begin, member.key + " decodes to binary data, not text");
        }
        return *text;
    }

    const SourceText& m_source;
    Reading& m_reading;
    ExpansionBudget m_budget;
    std::vector<std::string> m_names;
    std::vector<Section> m_sections;
    std::map<std::string, std::size_t> m_places;
};

/// The documents that can hold options, and what to call each.
struct Candidates {
    std::vector<const Node*> documents;
    std::vector<std::string> names;
    std::set<std::string> taken;

    void add(const Node& document, std::size_t number)
    {
        const Node* items = document.member("items");
        if (!isKubernetesObject(document)) {
            documents.push_back(&document);
            names.push_back(std::to_string(number));
        } else if (document.textOf("kind").ends_with("List") && items != nullptr) {
            for (const Node* item : items->children) {
                addObject(*item);
            }
        } else {
            addObject(document);
        }
    }

    void addObject(const Node& object)
    {
        const std::string_view kind = object.textOf("kind");
        if (!isKubernetesObject(object) || (kind != "Secret" && kind != "ConfigMap")) {
            return;
        }
        const Node* metadata = object.member("metadata");
        const std::string name = fmt::format("{}/{}", kind, metadata != nullptr ? metadata->textOf("name") : "");
        documents.push_back(&object);
        names.push_back(taken.insert(name).second ? name : fmt::format("{}#{}", name, documents.size()));
    }
};

} // namespace

std::size_t choose(const SourceText& source, const Selection& selection, const std::string& noun,
                   const std::vector<std::string>& names)
{
    if (!selection) {
        if (names.size() > 1) {
            throw ChoiceNeeded(source.name(), noun, names);
        }
        return 0;
    }
    const auto found = std::ranges::find(names, *selection);
    if (found == names.end()) {
        throw Error({source.name()},
                    fmt::format("has no {} named {}; it has {}", noun, *selection, listInWords(names, 50)));
    }
    return found - names.begin();
}

void refuseSelection(const SourceText& source, const Selection& selection)
{
    if (selection) {
        throw Error({source.name()}, fmt::format("holds one map, so there is no {} to select", *selection));
    }
}

void locateOptions(const SourceText& source, const Selection& selection, const std::vector<const Node*>& documents,
                   Reading& reading)
{
    Candidates candidates;
    for (std::size_t index = 0; index < documents.size(); ++index) {
        candidates.add(*documents[index], index + 1);
    }
    if (candidates.documents.empty()) {
        source.fail(documents.front()->begin, "none of these Kubernetes objects is a Secret or a ConfigMap");
    }
    Locator locator(source, reading);
    if (candidates.documents.size() == 1 && !isKubernetesObject(*candidates.documents.front())) {
        locator.locate(*candidates.documents.front(), selection);
        return;
    }
    // A document that has sections of its own is selected as "2:production".
    const std::size_t colon = selection ? selection->find(':') : std::string::npos;
    const Selection outer = selection ? Selection(selection->substr(0, colon)) : std::nullopt;
    const std::size_t chosen = choose(source, outer, "document", candidates.names);
    try {
        locator.locate(*candidates.documents[chosen],
                       colon == std::string::npos ? std::nullopt : Selection(selection->substr(colon + 1)));
    } catch (const ChoiceNeeded& inner) {
        std::vector<std::string> names = inner.choices();
        for (std::string& name : names) {
            name.insert(0, candidates.names[chosen] + ':');
        }
        throw ChoiceNeeded(source.name(), inner.noun(), std::move(names));
    }
}

} // namespace tablewright
