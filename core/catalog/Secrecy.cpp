// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"

#include "catalog/KeyCatalog.h"
#include "common/Encoding.h"
#include "common/StoreId.h"
#include "common/Text.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace tablewright {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// What stands before a secret in a query, a connection string or a header, in lower case.
constexpr std::array<std::string_view, 11> secretFields{
    "sig=",      "signature=", "accountkey=", "sharedaccesskey=", "token=",    "secret=",
    "password=", "api_key=",   "apikey=",     "access_key=",      "secretkey="};

template <typename Parts>
bool containsAny(std::string_view text, const Parts& parts)
{
    return std::ranges::any_of(parts, [text](std::string_view part) { return contains(text, part); });
}

/// Whether each spelling that some engine reads, in lower case, holds a secret.
struct KnownSpellings {
    std::unordered_map<std::string_view, bool> secrecy;
    std::vector<std::string_view> secret;

    KnownSpellings()
    {
        for (const Provider provider : keyedProviders()) {
            for (const KeySpec* spec : everyKey(provider)) {
                add(spec->name, spec->secret);
                for (const std::string& alias : spec->aliases) {
                    add(alias, spec->secret);
                }
            }
        }
    }

    void add(std::string_view spelling, bool isSecret)
    {
        if (secrecy.emplace(spelling, isSecret).second && isSecret) {
            secret.push_back(spelling);
        }
    }
};

bool isMisspeltSecretKey(std::string_view name, const std::vector<std::string_view>& secretKeys)
{
    return std::ranges::any_of(secretKeys, [name](std::string_view key) {
        const std::size_t slack = key.size() < 10 ? 1 : 2;
        return name.size() <= key.size() + slack && key.size() <= name.size() + slack &&
               editDistance(name, key) <= slack;
    });
}

/// Any header may be a gateway's password, so only the well-known ones are shown.
bool isHarmlessHeader(std::string_view header)
{
    constexpr std::array<std::string_view, 12> harmless{"accept",
                                                        "accept-encoding",
                                                        "cache-control",
                                                        "content-type",
                                                        "user-agent",
                                                        "x-amz-acl",
                                                        "x-amz-request-payer",
                                                        "x-amz-storage-class",
                                                        "x-goog-user-project",
                                                        "x-ms-access-tier",
                                                        "x-ms-version",
                                                        "x-amz-expected-bucket-owner"};
    return std::ranges::find(harmless, header) != harmless.end();
}

bool isSecretKey(std::string_view key)
{
    static const KnownSpellings known;
    const std::string_view unscoped = splitScope(key).name;
    if (const auto found = known.secrecy.find(unscoped); found != known.secrecy.end()) {
        return found->second;
    }
    const std::string name = toLower(trimmed(unscoped));
    if (const std::size_t header = name.find("headers."); header != nowhere) {
        return !isHarmlessHeader(std::string_view(name).substr(header + 8));
    }
    // A scope that is misspelt, or another library's prefix, still leaves the name behind the last dot.
    const std::string_view last = std::string_view(name).substr(name.rfind('.') + 1);
    if (const auto found = known.secrecy.find(last); found != known.secrecy.end()) {
        return found->second || (last.size() < name.size() && soundsSecret(name.substr(0, name.size() - last.size())));
    }
    return soundsSecret(name) || isMisspeltSecretKey(last, known.secret);
}

/// The shapes of an Azure account key and of an AWS secret key, for when they are pasted into the wrong option.
bool looksLikeKeyMaterial(std::string_view text)
{
    if ((text.size() != 88 || !text.ends_with("==")) && text.size() != 40) {
        return false;
    }
    const auto has = [text](char first, char last) {
        return std::ranges::any_of(text, [=](char c) { return c >= first && c <= last; });
    };
    return has('a', 'z') && has('A', 'Z') && has('0', '9') && base64Decode(text).has_value();
}

bool hasSecretContent(std::string_view text)
{
    constexpr std::array<std::string_view, 4> markers{"PRIVATE KEY", "private_key", "client_secret", "refresh_token"};
    const bool isWebToken = text.starts_with("eyJ") && text.size() > 30;
    if (isWebToken || text.starts_with("ya29.") || looksLikeKeyMaterial(text)) {
        return true;
    }
    if (text.find_first_of("=@ \"'") == nowhere) {
        return false;
    }
    return containsAny(text, markers) || redact(text) != text;
}

/// Whether the whole text is ${NAME}, which can hide nothing.
bool isBareReference(std::string_view text)
{
    return text.size() > 3 && text.starts_with("${") && text.ends_with('}') &&
           isWordOf(text.substr(2, text.size() - 3), "_");
}

/// Marks the stretches of a text that are secret.
class Redaction {
public:
    explicit Redaction(std::string_view text) : m_text(text), m_lower(toLower(text)), m_hidden(text.size()) {}

    /// Hides what follows each `marker` up to one of the `stops`, if it is at least `shortest` bytes long.
    void hideAfter(std::string_view marker, std::string_view stops, std::size_t shortest = 1)
    {
        for (std::size_t at = m_lower.find(marker); at != nowhere;) {
            const std::size_t begin = at + marker.size();
            const std::size_t end = std::min(m_text.find_first_of(stops, begin), m_text.size());
            if (end - begin >= shortest) {
                hide(begin, end);
            }
            at = m_lower.find(marker, end);
        }
    }

    void hidePasswords()
    {
        for (std::size_t at = m_text.find("://"); at != nowhere;) {
            const std::size_t end = std::min(m_text.find_first_of(" \n\"", at), m_text.size());
            const std::string_view rest = m_text.substr(at + 3, end - at - 3);
            const std::size_t colon = rest.find_first_of(":/@");
            const std::size_t sign = rest.rfind('@');
            if (sign != nowhere && colon < sign && rest[colon] == ':') {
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
        if (sign != nowhere && colon < sign && m_text.find_first_of(" /") == nowhere) {
            hide(colon + 1, sign);
        }
    }

    void hidePrivateKey()
    {
        constexpr std::string_view marker = "PRIVATE KEY-----";
        if (const std::size_t begin = m_text.find(marker); begin != nowhere) {
            const std::size_t end = m_text.rfind("-----END");
            hide(begin + marker.size(), end != nowhere && end > begin ? end : m_text.size());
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
    void hide(std::size_t begin, std::size_t end)
    {
        if (begin < end && !isBareReference(m_text.substr(begin, end - begin))) {
            std::fill(m_hidden.begin() + std::ptrdiff_t(begin), m_hidden.begin() + std::ptrdiff_t(end), true);
        }
    }

    std::string_view m_text;
    std::string m_lower;
    std::vector<bool> m_hidden;
};

} // namespace

bool soundsSecret(std::string_view name)
{
    constexpr std::array<std::string_view, 20> hints{
        "secret", "token",     "password",      "passwd",           "passphrase", "privatekey",    "accountkey",
        "apikey", "masterkey", "sharedkey",     "secretkey",        "gatewaykey", "encryptionkey", "customerkey",
        "cookie", "signature", "authorization", "connectionstring", "connstr",    "functionskey"};
    // These name where a secret is kept or how it is used, not the secret.
    constexpr std::array<std::string_view, 14> harmlessEndings{
        "file",    "path",    "url",   "uri", "endpoint", "provider",   "type",
        "version", "enabled", "keyid", "ms",  "millis",   "expiration", "algorithm"};
    const std::string lower = toLower(name);
    std::string letters;
    std::ranges::copy_if(lower, std::back_inserter(letters), [](char c) { return c >= 'a' && c <= 'z'; });
    if (std::ranges::any_of(harmlessEndings, [&](std::string_view ending) { return letters.ends_with(ending); })) {
        return false;
    }
    if (contains(lower, ".auth.type")) {
        return false;
    }
    if (containsAny(letters, hints)) {
        return true;
    }
    // Short words count only where they stand alone; Hadoop's access.key is the public half.
    std::string words = ' ' + lower + ' ';
    std::ranges::replace_if(
        words, [](char c) { return c < 'a' || c > 'z'; }, ' ');
    constexpr std::array<std::string_view, 6> shortHints{" sas ", " pwd ", " pass ", " credential ", " auth ", " sig "};
    return containsAny(words, shortHints) || (letters.ends_with("key") && !lower.ends_with(".access.key"));
}

Value classifyValue(std::string_view key, std::string text)
{
    const bool secret = !text.empty() && !isBareReference(text) && (isSecretKey(key) || hasSecretContent(text));
    return secret ? Value::secret(std::move(text)) : Value::plain(std::move(text));
}

Value classifyProperty(std::string_view key, std::string text)
{
    constexpr std::array<std::string_view, 7> words{"secret",  "password", "access_key", "account_key",
                                                    "api_key", "sas_key",  "sas_token"};
    const std::string name = replaceAll(replaceAll(toLower(key), ".", "_"), "-", "_");
    return classifyValue(name.ends_with("token") || containsAny(name, words) ? key : "property", std::move(text));
}

std::string redact(std::string_view text)
{
    Redaction redaction(text);
    for (const std::string_view field : secretFields) {
        redaction.hideAfter(field, "&; \t\r\n\"'<");
    }
    // Long enough to spare prose such as "bearer token".
    redaction.hideAfter("bearer ", " \r\n\"'<", 16);
    redaction.hideAfter("authorization: ", "\r\n\"");
    redaction.hidePasswords();
    redaction.hideBarePassword();
    redaction.hidePrivateKey();
    return redaction.result();
}

bool isPlaceholder(std::string_view text)
{
    const auto encloses = [text](std::string_view open, std::string_view close) {
        const std::size_t at = text.find(open);
        return at != nowhere && text.find(close, at + open.size() + 1) != nowhere;
    };
    if (encloses("${", "}") || encloses("$(", ")") || encloses("{{", "}}")) {
        return true;
    }
    const auto isVariable = [](std::string_view name) { return isWordOf(name, "_") && name == toUpper(name); };
    return (text.starts_with('$') && isVariable(text.substr(1))) ||
           (text.size() > 2 && text.starts_with('%') && text.ends_with('%') &&
            isVariable(text.substr(1, text.size() - 2)));
}

} // namespace tablewright
