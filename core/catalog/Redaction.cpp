// SPDX-License-Identifier: MIT
// Finds the secrets inside a text.
#include "catalog/Secrecy.h"

#include "catalog/SecretNames.h"
#include "common/Text.h"

#include <algorithm>
#include <vector>

namespace tablewright {
namespace {

/// Marks the stretches of a text that are secret.
class Redaction {
public:
    explicit Redaction(std::string_view text) : m_text(text), m_lower(toLower(text)), m_hidden(text.size()) {}

    /// Hides what follows each `marker` up to one of the `stops`, if it is at least `shortest` bytes long.
    void hideAfter(std::string_view marker, std::string_view stops, std::size_t shortest = 1)
    {
        for (std::size_t at = m_lower.find(marker); at != none;) {
            const std::size_t begin = at + marker.size();
            const std::size_t end = endAt(stops, begin);
            if (end - begin >= shortest) {
                hide(begin, end);
            }
            at = m_lower.find(marker, end);
        }
    }

    /// name=value, as in a query, a connection string or an argument, and "name": "value", as in JSON.
    void hideFields()
    {
        for (std::size_t at = endAt("=:", 0); at < m_text.size(); at = endAt("=:", at + 1)) {
            const std::string_view name = nameBefore(at);
            const std::size_t after = name.data() + name.size() - m_text.data();
            const bool quoted = m_text.substr(after, at - after).find_first_of("\"'") != none;
            if ((m_text[at] == '=' || quoted || joinsKeyAndValue(name, at)) && isSecretField(name)) {
                at = hideValue(at + 1) - 1;
            }
        }
    }

    void hidePasswords()
    {
        for (std::size_t at = m_text.find("://"); at != none;) {
            const std::size_t end = endAt(" \n\"", at);
            const std::string_view rest = m_text.substr(at + 3, end - at - 3);
            const std::size_t colon = rest.find_first_of(":/"); // The user may be a mail address.
            const std::size_t sign = rest.rfind('@');
            if (sign != none && colon < sign && rest[colon] == ':') {
                hide(at + 4 + colon, at + 3 + sign);
            }
            at = m_text.find("://", end);
        }
    }

    /// user:password@host, which a proxy may be given without a scheme.
    void hideBarePassword()
    {
        const std::size_t colon = m_text.find(':');
        const std::size_t sign = m_text.rfind('@');
        if (sign != none && colon < sign && m_text.find_first_of(" /") == none) {
            hide(colon + 1, sign);
        }
    }

    void hidePrivateKey()
    {
        constexpr std::string_view marker = "PRIVATE KEY-----";
        if (const std::size_t begin = m_text.find(marker); begin != none) {
            const std::size_t end = m_text.rfind("-----END");
            hide(begin + marker.size(), end != none && end > begin ? end : m_text.size());
        }
    }

    std::string result() const
    {
        std::string out;
        for (std::size_t at = 0; at < m_text.size(); ++at) {
            if (!m_hidden[at]) {
                out += m_text[at];
            } else if (at == 0 || !m_hidden[at - 1]) {
                out += "***";
            }
        }
        return out;
    }

private:
    static constexpr std::size_t none = std::string_view::npos;

    std::size_t endAt(std::string_view stops, std::size_t from) const
    {
        return std::min(m_text.find_first_of(stops, from), m_text.size());
    }

    /// The name that ends before a separator, past any quotes and blanks.
    std::string_view nameBefore(std::size_t separator) const
    {
        std::string_view before = m_text.substr(0, separator);
        before = before.substr(0, before.find_last_not_of(" \t\"'\\") + 1);
        const auto start = std::find_if(before.rbegin(), before.rend(), [](char c) {
            return !isAsciiAlphanumeric(c) && c != '_' && c != '.' && c != '-';
        });
        return {start.base(), before.end()};
    }

    /// Whether a colon stands as in a_key:value, and not after a file's name or a word of a sentence.
    bool joinsKeyAndValue(std::string_view name, std::size_t colon) const
    {
        const std::string_view value = m_text.substr(colon + 1, endAt(": ", colon + 1) - colon - 1);
        return contains(name, "_") && !contains(name, ".") && !value.empty() && !parseInteger<int>(value);
    }

    /// Returns where the value ends.
    std::size_t hideValue(std::size_t begin)
    {
        const bool spaced = m_text[begin - 1] == ':' || m_text.substr(0, begin).ends_with(" =");
        begin = std::min(m_text.find_first_not_of(spaced ? " \t\\" : "\\", begin), m_text.size());
        const std::string_view first = m_text.substr(begin, 1);
        const bool quoted = first == "\"" || first == "'";
        const std::size_t end = quoted ? endAt(first, begin + 1) : endAt("&; \t\r\n\"'<", begin);
        hide(quoted ? begin + 1 : begin, end);
        return end;
    }

    void hide(std::size_t begin, std::size_t end)
    {
        if (begin < end && !referencedVariable(m_text.substr(begin, end - begin))) {
            std::fill(m_hidden.begin() + std::ptrdiff_t(begin), m_hidden.begin() + std::ptrdiff_t(end), true);
        }
    }

    std::string_view m_text;
    std::string m_lower;
    std::vector<bool> m_hidden;
};

} // namespace

std::string redact(std::string_view text)
{
    Redaction redaction(text);
    redaction.hideFields();
    // Long enough to spare prose such as "bearer token".
    redaction.hideAfter("bearer ", " \r\n\"'<", 16);
    redaction.hideAfter("authorization: ", "\r\n\"");
    redaction.hideAfter("sig%3d", "&; \t\r\n\"'<");
    redaction.hidePasswords();
    redaction.hideBarePassword();
    redaction.hidePrivateKey();
    return redaction.result();
}

} // namespace tablewright
