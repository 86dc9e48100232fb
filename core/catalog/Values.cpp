// SPDX-License-Identifier: MIT
#include "catalog/Values.h"

#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <limits>

namespace tablewright {
namespace {

constexpr Millis largestMillis = std::numeric_limits<Millis>::max();

bool isListedWord(std::string_view words, std::string_view word)
{
    const std::vector<std::string_view> listed = split(words, ' ');
    return std::ranges::find(listed, word) != listed.end();
}

std::optional<double> millisPerUnit(std::string_view unit)
{
    struct Unit {
        std::string_view names;
        double millis;
    };
    constexpr double day = 86'400'000;
    constexpr std::array<Unit, 10> units{{
        {"s sec secs second seconds", 1000},
        {"ms msec millis", 1},
        {"m min mins minute minutes", 60'000},
        {"h hr hrs hour hours", 3'600'000},
        {"d day days", day},
        {"w wk wks week weeks", 7 * day},
        {"M month months", 30.44 * day},
        {"y yr yrs year years", 365.25 * day},
        {"us usec µs", 1e-3},
        {"ns nsec nanos", 1e-6},
    }};
    const auto found = std::ranges::find_if(units, [unit](const Unit& u) { return isListedWord(u.names, unit); });
    return found == units.end() ? std::nullopt : std::optional(found->millis);
}

/// Removes and returns the start of `text`, up to `end`.
std::string_view takeUpTo(std::string_view& text, std::size_t end)
{
    const std::string_view taken = text.substr(0, end);
    text = trimmed(text.substr(taken.size()));
    return taken;
}

std::string_view withoutQuestionMark(std::string_view query)
{
    return query.substr(std::min(query.find_first_not_of('?'), query.size()));
}

template <typename Parser>
bool parseAlike(Parser parse, std::string_view a, std::string_view b)
{
    const auto first = parse(a);
    return first && first == parse(b);
}

} // namespace

std::optional<bool> parseOptionBoolean(std::string_view text)
{
    const auto isAmong = [text](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [text](std::string_view word) { return equalsIgnoringCase(text, word); });
    };
    if (isAmong({"true", "1", "on", "yes", "y"})) {
        return true;
    }
    return isAmong({"false", "0", "off", "no", "n"}) ? std::optional(false) : std::nullopt;
}

std::optional<Millis> parseOptionNumber(std::string_view text)
{
    const auto number = parseInteger<std::uint64_t>(text.substr(text.starts_with('+') ? 1 : 0));
    return number ? std::optional(Millis(std::min<std::uint64_t>(*number, largestMillis))) : std::nullopt;
}

std::optional<Millis> parseOptionDuration(std::string_view text)
{
    if (text == "0") {
        return 0;
    }
    text = trimmed(text);
    if (text.empty()) {
        return std::nullopt;
    }
    double total = 0;
    while (!text.empty()) {
        const std::string_view digits = takeUpTo(text, text.find_first_not_of("0123456789."));
        const auto unit = millisPerUnit(takeUpTo(text, text.find_first_of("0123456789 ")));
        const auto amount = parseInteger<double>(digits);
        if (!amount || !unit || digits.starts_with('.') || digits.ends_with('.')) {
            return std::nullopt;
        }
        total += *amount * *unit;
    }
    return total < 1e18 ? Millis(total) : largestMillis;
}

bool meanTheSame(const KeySpec& spec, std::string_view a, std::string_view b)
{
    if (a == b) {
        return true;
    }
    switch (spec.type) {
    case ValueType::Boolean:
        return parseAlike(parseOptionBoolean, a, b);
    case ValueType::Unsigned:
        return parseAlike(parseOptionNumber, a, b);
    case ValueType::Duration:
        return parseAlike(parseOptionDuration, a, b);
    case ValueType::Url:
        return withoutTrailingSlashes(a) == withoutTrailingSlashes(b);
    case ValueType::Choice:
        return spec.anyCaseValue && equalsIgnoringCase(a, b);
    default:
        return spec.role == "azure_storage_sas_key" && withoutQuestionMark(a) == withoutQuestionMark(b);
    }
}

SasFacts readSas(std::string_view token)
{
    SasFacts facts;
    bool allPairs = true;
    for (const std::string_view pair : split(withoutQuestionMark(token), '&')) {
        const std::size_t equals = pair.find('=');
        if (equals == std::string_view::npos) {
            allPairs = allPairs && trimmed(pair).empty();
            continue;
        }
        const std::string_view name = trimmed(pair.substr(0, equals));
        const std::string value = percentDecode(pair.substr(equals + 1));
        if (name == "sig") {
            facts.wellFormed = true;
        } else if (name == "sp") {
            facts.permissions = value.substr(0, value.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
        } else if (name == "st") {
            facts.startsAt = parseInstant(value);
        } else if (name == "se") {
            facts.expiresAt = parseInstant(value);
        }
    }
    facts.wellFormed = facts.wellFormed && allPairs && !contains(token.substr(0, token.find('=')), "://");
    return facts;
}

ServiceAccountFacts readServiceAccount(std::string_view key)
{
    // Only the top level matters, and dropping the rest keeps hostile nesting shallow.
    const auto topLevelOnly = [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) { return depth <= 1; };
    const auto json = nlohmann::json::parse(key, topLevelOnly, false);
    ServiceAccountFacts facts{.isJsonObject = json.is_object()};
    if (!facts.isJsonObject) {
        return facts;
    }
    const auto hasText = [&json](const char* field) { return json.contains(field) && json[field].is_string(); };
    for (const char* field : {"private_key_id", "client_email", "private_key"}) {
        if (!hasText(field)) {
            facts.missingField = field;
        }
    }
    if (hasText("gcs_base_url")) {
        facts.baseUrl = json["gcs_base_url"].get<std::string>();
    }
    facts.oauthDisabled = json.contains("disable_oauth") && json["disable_oauth"] == true;
    return facts;
}

} // namespace tablewright
