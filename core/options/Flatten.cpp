// SPDX-License-Identifier: MIT
#include "options/Flatten.h"

#include "common/StoreId.h"
#include "common/Text.h"
#include "options/Pasting.h"
#include "options/SecretFragments.h"

#include <fmt/core.h>

#include <optional>
#include <unordered_map>

namespace tablewright {
namespace {

class Flattener {
public:
    Flattener(const SourceText& source, const Node& options) : m_source(source), m_budget(source)
    {
        m_flat.options = &options;
        m_flat.leaves.reserve(options.children.size());
        visit(options, "", {}, 0);
    }

    FlatTree take() { return std::move(m_flat); }

private:
    /// How a map was reached.
    struct Route {
        const Node* through = nullptr; ///< The first alias or merge key on the way.
        bool shared = false;
    };

    /// Parsers keep only the last of two members with one name, even where the first is a map.
    std::vector<Member> survivingMembers(const Node& map, const std::string& prefix, int depth)
    {
        std::vector<Member> members = m_budget.membersOf(map, depth);
        std::unordered_map<std::string_view, Member*> maps;
        for (Member& member : members) {
            const Node& node = *member.node;
            if (const auto earlier = maps.empty() ? maps.end() : maps.find(node.key); earlier != maps.end()) {
                m_flat.problems.push_back({Problem::Kind::Duplicate, prefix + node.key, m_source.lineAt(node.begin),
                                           fmt::format("{}{} repeats line {}, whose keys are all lost", prefix,
                                                       node.key, m_source.lineAt(earlier->second->node->begin))});
                earlier->second->node = nullptr;
                maps.erase(earlier);
            }
            if (node.resolved().isMap() && !node.spread) {
                maps[node.key] = &member;
            }
        }
        std::erase_if(members, [](const Member& member) { return member.node == nullptr; });
        return members;
    }

    void visit(const Node& map, const std::string& prefix, Route route, int depth)
    {
        if (route.through == nullptr) {
            m_flat.branches.push_back({prefix, &map});
        }
        for (const Member& member : survivingMembers(map, prefix, depth)) {
            const Node& node = *member.node;
            const Node& value = node.resolved();
            Route onward{route.through != nullptr ? route.through : member.merge, route.shared || member.shared};
            const std::string& key = prefix.empty() ? node.key : m_flat.joinedKeys.emplace_front(prefix + node.key);
            m_budget.spend(node, depth, key.size() + value.text.size());
            if (value.isMap()) {
                if (node.target != nullptr) {
                    onward = {onward.through != nullptr ? onward.through : &node,
                              onward.shared || value.aliases.size() > 1};
                }
                visit(value, key + '.', onward, depth + 1);
                continue;
            }
            if (value.kind == Node::Kind::List) {
                m_source.fail(node.begin, key + " is a list, which has no agreed form as text; write it as one "
                                                "comma-separated value");
            }
            if (value.kind == Node::Kind::Code) {
                m_source.fail(node.begin, (node.key.empty() ? "this entry" : "the value of " + key) +
                                              " is code, which is never evaluated; write it out as text");
            }
            const bool borrowed = onward.through != nullptr && (onward.shared || m_flat.isInsideOptions(node));
            m_flat.leaves.push_back({key, &node, borrowed ? onward.through : nullptr});
        }
    }

    const SourceText& m_source;
    ExpansionBudget m_budget;
    FlatTree m_flat;
};

struct Leftover {
    Problem::Kind kind;
    std::string_view what;
};

/// What is probably not meant to be a part of the value.
std::optional<Leftover> strayPart(std::string_view text, bool quotesAreData)
{
    using enum Problem::Kind;
    if (text.empty()) {
        return {};
    }
    if (text.back() == '\n' && text.find('\n') == text.size() - 1) {
        return Leftover{StrayText, "ends with a line end, which the job receives too"};
    }
    if (quotesAreData && text.size() > 1 && text.front() == text.back() && contains("\"'", text.substr(0, 1))) {
        return Leftover{StrayText, "is in quotes, which in this form are a part of the value"};
    }
    if (text.starts_with("\xC2\xA0") || text.ends_with("\xC2\xA0")) {
        return Leftover{StrayText, "starts or ends with a no-break space, as text copied from a web page can"};
    }
    if (const std::string_view pasted = pastingDamage(text); !pasted.empty()) {
        return Leftover{StrayText, pasted};
    }
    if (quotesAreData && (contains(text, " #") || contains(text, "\t#"))) {
        return Leftover{Comment, "seems to end with a comment, which in this form is a part of the value"};
    }
    if (quotesAreData && (text.back() == ' ' || text.back() == '\t')) {
        return Leftover{StrayText, "ends with white space, which in this form is a part of the value"};
    }
    return {};
}

} // namespace

bool FlatTree::isInsideOptions(const Node& node) const
{
    const Node* above = &node;
    while (above != nullptr && above != options && !isOptionsMember(above->key)) {
        above = above->parent;
    }
    return above != nullptr;
}

FlatTree flatten(const SourceText& source, const Node& options)
{
    FlatTree flat = Flattener(source, options).take();
    dropSecretFragments(source, flat);
    return flat;
}

void noteProblems(const std::string& key, const Node& value, int line, bool quotesAreData,
                  std::vector<Problem>& problems)
{
    const auto note = [&](Problem::Kind kind, std::string_view what) {
        problems.push_back({kind, key, line, fmt::format("{} {}", key, what)});
    };
    if (value.kind == Node::Kind::Null) {
        note(Problem::Kind::Null, "is null, which is not a value; it is left out");
        return;
    }
    if (value.kind == Node::Kind::Literal) {
        note(Problem::Kind::NotAString, "is not a string; the engines take only strings, so put it in quotes");
    }
    if (value.expands) {
        note(Problem::Kind::Reference, contains(value.text, "$(") || !contains(value.text, "$")
                                           ? "holds a command, which is kept as text and never run"
                                           : "holds a reference, which is kept as text and not expanded");
    }
    if (const std::optional<Leftover> stray = strayPart(value.text, quotesAreData)) {
        note(stray->kind, stray->what);
    }
    if (splitScope(key).name.starts_with("fs.")) {
        note(Problem::Kind::ForeignName, "is a Hadoop name, which Spark reads and Lance and delta-rs do not");
    }
}

} // namespace tablewright
