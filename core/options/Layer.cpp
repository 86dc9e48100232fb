// SPDX-License-Identifier: MIT
#include "options/Layer.h"

#include "catalog/Secrecy.h"
#include "common/Files.h"
#include "options/Flatten.h"

#include <unordered_map>

namespace tablewright {
namespace {

/// Appends an item, or replaces the earlier one with the same name, as a JSON parser does.
template <typename Item>
void putLast(std::vector<Item>& items, std::unordered_map<std::string, std::size_t>& places, const std::string& name,
             Item item)
{
    const auto [place, isNew] = places.emplace(name, items.size());
    if (isNew) {
        items.push_back(std::move(item));
    } else {
        items[place->second] = std::move(item);
    }
}

} // namespace

std::shared_ptr<const Bindings> loadBindings(const std::string& path)
{
    const SourceText source(path == "-" ? "standard input" : path, readFile(path, maxOptionFileBytes));
    Tree tree(source);
    const Node& root = parseJsonTree(source, tree);
    const std::string expected = R"(bindings have the form {"<base path>": {"<key>": "<value>"}})";
    if (!root.isMap()) {
        source.fail(root.begin, expected);
    }
    const Node* wrapped = root.member("base_store_params");

    auto bindings = std::make_shared<Bindings>();
    bindings->path = path;
    std::unordered_map<std::string, std::size_t> uris;
    for (const Node* map : (wrapped != nullptr ? *wrapped : root).children) {
        if (!map->isMap()) {
            source.fail(map->begin, expected);
        }
        Binding binding{map->key, {source.name(), source.lineAt(map->begin)}, {}};
        std::unordered_map<std::string, std::size_t> keys;
        FlatTree flat = flatten(source, *map);
        binding.problems = std::move(flat.problems);
        for (const Leaf& leaf : flat.leaves) {
            const std::string key(leaf.key);
            if (leaf.node->kind == Node::Kind::Null) {
                source.fail(leaf.node->begin, key + " is null, which is not a value; remove it or give it one");
            }
            const int line = source.lineAt(leaf.node->begin);
            noteProblems(key, *leaf.node, line, false, binding.problems);
            if (keys.contains(key)) {
                binding.problems.push_back({Problem::Kind::Duplicate, key, line, key + " is repeated"});
            }
            putLast(binding.entries, keys, key, Entry{key, classifyValue(key, leaf.node->text), line});
        }
        putLast(bindings->items, uris, map->key, std::move(binding));
    }
    return bindings;
}

} // namespace tablewright
