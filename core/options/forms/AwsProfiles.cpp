// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "common/Text.h"
#include "options/Quoting.h"

#include <algorithm>
#include <map>

namespace tablewright {
namespace {

/// "[profile x]" and "[x]" are both the profile x; "[sso-session x]" and its like are none.
std::optional<std::string> profileNamed(std::string_view header)
{
    header = trimmed(header);
    if (header.starts_with("sso-session ") || header.starts_with("services ") || header == "plugins" ||
        header == "preview") {
        return std::nullopt;
    }
    std::string_view name = header.starts_with("profile ") ? trimmed(header.substr(header.find(' '))) : header;
    if (name.size() > 1 && name.front() == '"' && name.back() == '"') {
        name = name.substr(1, name.size() - 2);
    }
    return std::string(name);
}

/// It changes how the AWS command line behaves, and says nothing about storage.
bool isCommandLineSetting(std::string_view key)
{
    return key == "output" || key.starts_with("cli_");
}

class ProfileParser {
public:
    ProfileParser(const SourceText& source, Tree& tree) : m_source(source), m_tree(tree)
    {
        for (std::size_t start = 0; start < source.text().size(); start = source.lineEnd(start) + 1) {
            const std::size_t begin = source.skipBlanks(start);
            const std::string_view line = trimmed(source.slice({begin, source.lineEnd(start)}));
            if (line.starts_with('[')) {
                readHeader(begin, line);
            } else if (!line.empty() && line.front() != '#' && line.front() != ';') {
                readSetting(begin, begin - start, line);
            }
        }
    }

    const std::vector<std::string>& names() const { return m_names; }
    const Node& profile(const std::string& name) const { return *m_profiles.at(name); }

private:
    void readHeader(std::size_t begin, std::string_view line)
    {
        if (!contains(line, "]")) {
            m_source.fail(begin, "a section's name lacks its closing ]");
        }
        const auto name = profileNamed(line.substr(1, line.find(']') - 1));
        m_section = &m_tree.add(nullptr, begin, Node::Kind::Map);
        m_last = nullptr;
        if (name) {
            const auto [profile, isNew] = m_profiles.emplace(*name, m_section);
            m_section = profile->second;
            if (isNew) {
                m_names.push_back(*name);
            }
        }
    }

    void readSetting(std::size_t begin, std::size_t indent, std::string_view line)
    {
        const std::size_t separator = line.find_first_of("=:");
        if (separator == std::string_view::npos || m_section == nullptr) {
            m_source.fail(begin, m_section == nullptr ? "this stands before the first [profile]"
                                                      : "expected key = value, a [profile] or a comment");
        }
        const std::string_view key = trimmed(line.substr(0, separator));
        // "s3 =" holds the indented settings below it.
        const bool nested = m_last != nullptr && m_last->text.empty() && indent > m_lastIndent;
        if (isCommandLineSetting(key)) {
            return;
        }
        Node& node = m_tree.addPair(nested ? *m_last : *m_section, begin, key, trimmed(line.substr(separator + 1)));
        node.expands = holdsReference(node.text) || key == "credential_process";
        if (nested) {
            m_last->kind = Node::Kind::Map;
        } else {
            m_last = &node;
            m_lastIndent = indent;
        }
    }

    const SourceText& m_source;
    Tree& m_tree;
    std::vector<std::string> m_names;
    std::map<std::string, Node*> m_profiles;
    Node* m_section = nullptr;
    Node* m_last = nullptr;
    std::size_t m_lastIndent = 0;
};

} // namespace

Reading readAwsProfiles(const SourceText& source, const Selection& selection)
{
    Reading reading(source, "AWS profile", nullptr);
    const ProfileParser parser(source, reading.tree);
    std::vector<std::string> names = parser.names();
    if (names.empty()) {
        source.fail(0, "none of the sections is a profile");
    }
    if (std::ranges::find(names, "storage_options") != names.end()) {
        reading.title = "INI";
        names = {"storage_options"};
    }
    reading.options = &parser.profile(names[choose(source, selection, "profile", names)]);
    reading.quotesAreData = true;
    return reading;
}

} // namespace tablewright
