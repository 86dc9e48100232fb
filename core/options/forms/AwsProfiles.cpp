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
    /// By a profile's name, or by any other section's whole header; null without one.
    Node* section(const std::string& name) const
    {
        const auto found = m_sections.find(name);
        return found != m_sections.end() ? found->second : nullptr;
    }

private:
    void readHeader(std::size_t begin, std::string_view line)
    {
        if (!contains(line, "]")) {
            m_source.fail(begin, "a section's name lacks its closing ]");
        }
        const std::string_view header = trimmed(line.substr(1, line.find(']') - 1));
        const auto name = profileNamed(header);
        Node*& section = m_sections[name.value_or(std::string(header))];
        if (section == nullptr) {
            section = &m_tree.add(nullptr, begin, Node::Kind::Map);
            if (name) {
                m_names.push_back(*name);
            }
        }
        m_section = section;
        m_last = nullptr;
    }

    /// Whether the line goes on with the value above, as configparser and the SDKs take an indented one to. One that
    /// reads "name = value" was more likely indented by mistake.
    bool continuesValue(std::size_t indent, std::string_view line) const
    {
        const std::size_t separator = std::min(line.find_first_of("=:"), line.size());
        const bool setting = isWordOf(trimmed(line.substr(0, separator)), "_.-") &&
                             line.find_first_not_of('=', separator) != std::string_view::npos;
        return m_last != nullptr && !m_last->text.empty() && indent > m_lastIndent && !setting;
    }

    void readSetting(std::size_t begin, std::size_t indent, std::string_view line)
    {
        if (continuesValue(indent, line)) {
            m_last->text.append("\n").append(line);
            return;
        }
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
    std::map<std::string, Node*> m_sections;
    Node* m_section = nullptr;
    Node* m_last = nullptr;
    std::size_t m_lastIndent = 0;
};

/// configparser hands what [DEFAULT] has down to every other section.
void inheritDefaults(Tree& tree, const Node& defaults, Node& section)
{
    for (const Node* setting : defaults.children) {
        if (section.member(setting->key) == nullptr) {
            tree.addPair(section, setting->begin, setting->key, setting->text).expands = setting->expands;
        }
    }
}

/// "services = NAME" takes S3's endpoint from [services NAME], over the profile's own.
void followServices(const ProfileParser& parser, Tree& tree, Node& profile)
{
    const Node* services = parser.section("services " + std::string(profile.textOf("services")));
    const Node* s3 = services != nullptr ? services->member("s3") : nullptr;
    if (const Node* endpoint = s3 != nullptr ? s3->member("endpoint_url") : nullptr) {
        std::erase_if(profile.children,
                      [](const Node* each) { return each->key == "services" || each->key == "endpoint_url"; });
        tree.addPair(profile, endpoint->begin, endpoint->key, endpoint->text);
    }
}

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
    const Node* defaults = parser.section("DEFAULT");
    if (defaults != nullptr && names.size() > 1 && selection != "DEFAULT") {
        std::erase(names, "DEFAULT");
    }
    Node& profile = *parser.section(names[choose(source, selection, "profile", names)]);
    if (defaults != nullptr) {
        inheritDefaults(reading.tree, *defaults, profile);
    }
    followServices(parser, reading.tree, profile);
    reading.options = &profile;
    reading.quotesAreData = true;
    return reading;
}

} // namespace tablewright
