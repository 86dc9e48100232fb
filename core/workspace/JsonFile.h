// SPDX-License-Identifier: MIT
#pragma once

#include "options/Tree.h"

#include <map>
#include <vector>

namespace tablewright {

/// A JSON file whose fields are read by their expected type. Each refusal is an Error with the file and the line.
class JsonFile {
public:
    explicit JsonFile(const std::string& path);
    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;

    const Node& root() const { return m_root; }
    Origin originOf(const Node& node) const { return {m_source.name(), m_source.lineAt(node.begin)}; }

    // An absent field and a null are the same.
    std::optional<std::string> text(const Node& object, std::string_view name) const;
    std::string requiredText(const Node& object, std::string_view name) const;
    std::optional<std::uint64_t> number(const Node& object, std::string_view name, std::uint64_t most) const;
    bool boolean(const Node& object, std::string_view name, bool fallback) const;
    const Node* map(const Node& object, std::string_view name) const;
    std::vector<const Node*> list(const Node& object, std::string_view name) const;
    /// The node itself as text; nothing for null.
    std::optional<std::string> text(const Node& node) const;

    /// A warning for each field that nobody asked for, in the objects that were read.
    std::vector<std::string> unknownFields() const;

private:
    const Node* field(const Node& object, std::string_view name) const;
    [[noreturn]] void refuse(const Node& node, std::string_view expected) const;

    SourceText m_source;
    Tree m_tree;
    const Node& m_root;
    mutable std::map<const Node*, std::vector<std::string>> m_asked;
};

} // namespace tablewright
