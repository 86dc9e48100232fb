// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"

#include "catalog/KeyCatalog.h"
#include "catalog/SecretNames.h"
#include "common/Encoding.h"
#include "common/StoreId.h"
#include "common/Text.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace tablewright {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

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

/// A secret's name with something after it, as in YAML, Spark's defaults, Hadoop's XML or a command's arguments.
bool namesSecretInText(std::string_view text)
{
    const auto isInName = [](char c) { return isAsciiAlphanumeric(c) || contains("_.-/", {&c, 1}); };
    for (const auto* at = text.begin(); at != text.end();) {
        const auto* const end = std::find_if_not(at, text.end(), isInName);
        const std::string_view name(at, end);
        const std::string_view rest(end, text.end());
        const bool colon = rest.starts_with(": ");
        const bool spelledAsKey = name.find_first_of("_.") != nowhere || name.starts_with("--");
        const std::string_view value = trimmed(rest.substr(colon ? 1 : 0));
        if ((colon || (spelledAsKey && rest.find_first_of(" \t<") == 0)) && !contains(name, "/") && !value.empty() &&
            !contains("$}{)|=", value.substr(0, 1)) && isSecretField(name)) {
            return true;
        }
        at = std::find_if(end, text.end(), isInName);
    }
    return false;
}

bool hasSecretContent(std::string_view text)
{
    constexpr std::array<std::string_view, 4> markers{"PRIVATE KEY", "private_key", "client_secret", "refresh_token"};
    const bool isWebToken = text.starts_with("eyJ") && text.size() > 30;
    if (isWebToken || text.starts_with("ya29.") || looksLikeKeyMaterial(text)) {
        return true;
    }
    // A whole file is often put into one variable as base64.
    if (const auto decoded = text.size() >= 24 ? base64Decode(text) : std::nullopt) {
        return validUtf8Length(*decoded) == decoded->size() && hasSecretContent(*decoded);
    }
    if (text.find_first_of("=:@% \t\n\"'<") == nowhere) {
        return false;
    }
    return containsAny(text, markers) || redact(text) != text || namesSecretInText(text);
}

/// The words of a name, in lower case, with a space before and after each.
std::string wordsOf(std::string_view name)
{
    std::string words = " ";
    for (char previous = ' '; const char c : name) {
        const bool upper = c >= 'A' && c <= 'Z';
        const bool letter = upper || (c >= 'a' && c <= 'z');
        if ((!letter || (upper && previous >= 'a' && previous <= 'z')) && words.back() != ' ') {
            words += ' ';
        }
        if (letter) {
            words += static_cast<char>(c | 0x20);
        }
        previous = c;
    }
    return words.back() == ' ' ? words : words + ' ';
}

/// Its last word says where a secret is kept or how it is used, as in token_file or tokenfile.
bool endsHarmlessly(std::string_view words)
{
    constexpr std::array<std::string_view, 14> endings{"file ",   "path ",     "url ",        "uri ",      "endpoint ",
                                                       "type ",   "provider ", "version ",    "enabled ",  "ms ",
                                                       "millis ", "id ",       "expiration ", "algorithm "};
    return std::ranges::any_of(endings, [words](std::string_view ending) {
        const std::string_view before = words.substr(0, words.size() - std::min(ending.size(), words.size()));
        const bool ofKey = before.ends_with("key") || before.ends_with("key ");
        // Vault's secret_id is a secret.
        return words.ends_with(ending) &&
               (ofKey || (ending != "id " && (before.ends_with(' ') || before.ends_with("token"))));
    });
}

/// The name has a word for a secret. `anyKey` lets "key" count by itself, and not only as in storage_key.
bool namesSecret(std::string_view name, bool anyKey)
{
    constexpr std::array<std::string_view, 22> hints{
        "secret",        "token",      "password",      "passwd",          "passphrase", "privatekey",
        "accountkey",    "apikey",     "masterkey",     "sharedkey",       "storagekey", "sharedaccesskey",
        "secretkey",     "gatewaykey", "encryptionkey", "customerkey",     "cookie",     "signature",
        "authorization", "connstr",    "functionskey",  "connectionstring"};
    // Short words count only where they stand alone.
    constexpr std::array<std::string_view, 7> shortHints{" sas ", " pwd ", " pass ",      " auth ",
                                                         " sig ", " pat ", " credential "};
    const std::string words = wordsOf(name);
    if (endsHarmlessly(words) || contains(words, " auth type ")) {
        return false;
    }
    const std::string letters = replaceAll(replaceAll(words, " ", ""), "tokeniz", "");
    if (containsAny(letters, hints) || containsAny(words, shortHints)) {
        return true;
    }
    // Hadoop's access.key is the public half.
    const bool accessKey = contains(letters, "accesskey") && !contains(letters, "accesskeyid");
    return (accessKey || (anyKey && letters.ends_with("key"))) && !toLower(name).ends_with(".access.key");
}

const KnownSpellings& knownSpellings()
{
    static const KnownSpellings known;
    return known;
}

} // namespace

bool soundsSecret(std::string_view name)
{
    return namesSecret(name, true);
}

bool isSecretKey(std::string_view key)
{
    const KnownSpellings& known = knownSpellings();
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
    return soundsSecret(unscoped) || isMisspeltSecretKey(last, known.secret);
}

bool isSecretField(std::string_view name)
{
    const std::string lower = toLower(splitScope(name).name);
    const auto found = knownSpellings().secrecy.find(lower);
    return found != knownSpellings().secrecy.end() ? found->second : namesSecret(name, false);
}

bool isKnownPlainKey(std::string_view key)
{
    const auto found = knownSpellings().secrecy.find(toLower(splitScope(key).name));
    return found != knownSpellings().secrecy.end() && !found->second;
}

Value classifyValue(std::string_view key, std::string text)
{
    const bool secret = !text.empty() && !referencedVariable(text) && (isSecretKey(key) || hasSecretContent(text));
    return secret ? Value::secret(std::move(text)) : Value::plain(std::move(text));
}

Value classifyProperty(std::string_view key, std::string text)
{
    constexpr std::array<std::string_view, 7> words{"secret",  "password", "access_key", "account_key",
                                                    "api_key", "sas_key",  "sas_token"};
    const std::string name = replaceAll(replaceAll(toLower(key), ".", "_"), "-", "_");
    return classifyValue(name.ends_with("token") || containsAny(name, words) ? key : "property", std::move(text));
}

std::optional<std::string_view> referencedVariable(std::string_view text)
{
    if (!text.starts_with("${") || !text.ends_with('}')) {
        return std::nullopt;
    }
    std::string_view name = text.substr(2, text.size() - 3);
    name.remove_prefix(name.starts_with("env.") || name.starts_with("env:") ? 4 : 0); // Hadoop's and Spark's forms.
    return isVariableName(name) ? std::optional(name) : std::nullopt;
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
