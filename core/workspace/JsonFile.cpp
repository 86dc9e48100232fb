// SPDX-License-Identifier: MIT
#include "workspace/JsonFile.h"

#include "common/Files.h"
#include "common/Text.h"
#include "options/Reading.h"
#include "workspace/Arguments.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {

JsonFile::JsonFile(const std::string& path)
    : m_source(path, readFile(path, maxOptionFileBytes)), m_tree(m_source), m_root(parseJsonTree(m_source, m_tree))
{
}

void JsonFile::refuse(const Node& node, std::string_view expected) const
{
    throw Error(originOf(node), fmt::format("{} must be {}", node.key.empty() ? "this entry" : node.key, expected));
}

const Node* JsonFile::field(const Node& object, std::string_view name) const
{
    if (!object.isMap()) {
        refuse(object, "an object");
    }
    m_asked[&object].emplace_back(name);
    const Node* found = object.member(name);
    return found != nullptr && found->kind != Node::Kind::Null ? found : nullptr;
}

std::vector<std::string> JsonFile::unknownFields() const
{
    std::map<std::size_t, std::string> byPlace;
    for (const auto& [object, names] : m_asked) {
        for (const Node* member : object->children) {
            if (member->key != "$schema" && std::ranges::find(names, member->key) == names.end()) {
                byPlace[member->begin] =
                    fmt::format("{}: there is no field {} here, so it is ignored{}", originOf(*member).text(),
                                member->key, suggestion(member->key, names));
            }
        }
    }
    std::vector<std::string> warnings;
    std::ranges::transform(byPlace, std::back_inserter(warnings), [](const auto& entry) { return entry.second; });
    return warnings;
}

std::optional<std::string> JsonFile::text(const Node& node) const
{
    if (node.kind != Node::Kind::String && node.kind != Node::Kind::Null) {
        refuse(node, "a string");
    }
    return node.kind == Node::Kind::Null ? std::nullopt : std::optional(node.text);
}

std::optional<std::string> JsonFile::text(const Node& object, std::string_view name) const
{
    const Node* found = field(object, name);
    return found != nullptr ? text(*found) : std::nullopt;
}

std::string JsonFile::requiredText(const Node& object, std::string_view name) const
{
    std::string found = text(object, name).value_or("");
    if (found.empty()) {
        refuse(object, fmt::format("an object with \"{}\"", name));
    }
    return found;
}

std::optional<std::uint64_t> JsonFile::number(const Node& object, std::string_view name, std::uint64_t most) const
{
    const Node* found = field(object, name);
    const auto parsed = found != nullptr ? parseInteger<std::uint64_t>(found->text) : std::nullopt;
    if (found != nullptr && (!parsed || *parsed > most)) {
        refuse(*found, fmt::format("a whole number from 0 to {}", most));
    }
    return parsed;
}

bool JsonFile::boolean(const Node& object, std::string_view name, bool fallback) const
{
    const Node* found = field(object, name);
    if (found != nullptr && found->text != "true" && found->text != "false") {
        refuse(*found, "true or false");
    }
    return found != nullptr ? found->text == "true" : fallback;
}

const Node* JsonFile::map(const Node& object, std::string_view name) const
{
    const Node* found = field(object, name);
    if (found != nullptr && !found->isMap()) {
        refuse(*found, "an object");
    }
    return found;
}

std::vector<const Node*> JsonFile::list(const Node& object, std::string_view name) const
{
    const Node* found = field(object, name);
    if (found != nullptr && found->kind != Node::Kind::List) {
        refuse(*found, "a list");
    }
    return found != nullptr ? found->children : std::vector<const Node*>();
}

} // namespace tablewright
