// SPDX-License-Identifier: MIT
// Values that the library cannot parse.
#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "options/Pasting.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace tablewright {
namespace {

/// What a value should have been: "true or false". Nothing for a valid one.
using Expectation = std::optional<std::string>;

Expectation unless(bool valid, std::string_view expected)
{
    return valid ? Expectation() : std::string(expected);
}

bool isAllowedChoice(const KeySpec& spec, std::string_view text)
{
    return std::ranges::any_of(spec.allowed, [&](const std::string& choice) {
        return spec.anyCaseValue ? equalsIgnoringCase(choice, text) : choice == text;
    });
}

std::string describeChoices(const KeySpec& spec)
{
    std::vector<std::string> choices = spec.allowed;
    std::erase(choices, "");
    return (choices.size() > 1 ? "one of " : "") + join(choices, ", ");
}

Expectation expectUrl(const KeySpec& spec, std::string_view text)
{
    const Uri uri = Uri::parse(text);
    const bool isClean = !text.empty() && text.find_first_of(" \t\r\n\"") == std::string_view::npos;
    // The HTTP client completes a proxy's address, and OpenDAL an endpoint's.
    if (spec.client || spec.exactCase) {
        return unless(isClean, "an address");
    }
    return unless(isClean && (uri.scheme == "http" || uri.scheme == "https") && !uri.host.empty(),
                  "an address that starts with https:// or http://");
}

Expectation expectServiceAccount(std::string_view text)
{
    const ServiceAccountFacts facts = readServiceAccount(text);
    if (!facts.isJsonObject) {
        return "the JSON text of a service account key; a file goes in google_service_account";
    }
    return unless(facts.missingField.empty(), "a service account key with the field " + facts.missingField);
}

bool isCopyMethod(const KeySpec& spec, std::string_view text)
{
    const std::vector<std::string_view> parts = split(text, ':');
    const std::string_view method = trimmed(parts.front());
    return isAllowedChoice(spec, trimmed(text)) || (method == "header" && parts.size() >= 3) ||
           (method == "header-with-status" && parts.size() == 4 && parseInteger<std::uint16_t>(trimmed(parts[3])));
}

Expectation expectText(const KeySpec& spec, const Value& value)
{
    const std::string text = withoutPastingDamage(value.reveal());
    if (spec.name == "azure_storage_sas_key") {
        return unless(readSas(text).wellFormed,
                      "the query of a shared access signature, with its sig= field and no address");
    }
    if (spec.name == "aws_copy_if_not_exists") {
        return unless(isCopyMethod(spec, text), "multipart, header:NAME:VALUE or header-with-status:NAME:VALUE:CODE");
    }
    if (spec.name == "azure_storage_account_name") {
        return unless(!text.empty() && !value.isSecret() && text.find_first_of("/:= ") == std::string_view::npos,
                      "the bare name of a storage account, not its key or its address");
    }
    if (spec.name == "aws_region") {
        return unless(text.find_first_of("/ ") == std::string_view::npos, "a region's code, such as eu-west-1");
    }
    return std::nullopt;
}

Expectation expect(const KeySpec& spec, const Value& value)
{
    const std::string& text = value.reveal();
    switch (spec.type) {
    case ValueType::Boolean:
        return unless(parseOptionBoolean(text) || isAllowedChoice(spec, toLower(text)), "true or false");
    case ValueType::Unsigned:
        return unless(parseOptionNumber(text).has_value(), "a whole number without a unit");
    case ValueType::Float:
        return unless(parseInteger<double>(text).has_value(), "a number");
    case ValueType::Duration:
        return unless(parseOptionDuration(text).has_value(), "a duration with a unit, such as 30s");
    case ValueType::Choice:
        return isAllowedChoice(spec, text) ? Expectation() : describeChoices(spec);
    case ValueType::Url:
        return expectUrl(spec, text);
    case ValueType::Base64:
        return unless(base64Decode(text).has_value(), "base64 text");
    case ValueType::Json:
        return expectServiceAccount(text);
    case ValueType::Path:
        return unless(!text.empty() && !trimmed(text).starts_with('{'), "the path of a file");
    case ValueType::Text:
        return expectText(spec, value);
    }
    return std::nullopt;
}

Expectation expectationFor(const Engine& engine, const Setting& setting, const Assignment& key)
{
    if (setting.signs && key.value.empty() && !setting.name.ends_with("_session_token") &&
        !setting.name.ends_with("_security_token")) {
        return "a value; an empty one does not unset the key";
    }
    Expectation expected = expect(*setting.spec, key.value);
    if (setting.spec->type == ValueType::Duration && contains(key.value.reveal(), ".") &&
        engine.has("whole-durations")) {
        expected = "a duration in whole units, such as 1500ms";
    }
    return expected && !isPlaceholder(key.value.reveal()) ? expected : std::nullopt;
}

/// The one thing that an invalid value can have meant.
std::optional<std::string> evidentValue(const KeySpec& spec, std::string_view written)
{
    const std::string text = withoutPastingDamage(written);
    const std::string lower = toLower(text);
    if (!text.empty() && !expect(spec, Value::plain(text))) {
        return text != written ? std::optional(text) : std::nullopt;
    }
    if (spec.type == ValueType::Boolean &&
        (lower == "t" || lower == "enabled" || lower == "f" || lower == "disabled")) {
        return lower == "t" || lower == "enabled" ? "true" : "false";
    }
    if (const auto choice = std::ranges::find(spec.allowed, lower, toLower); choice != spec.allowed.end()) {
        return *choice;
    }
    // A larger number may be in milliseconds.
    constexpr Millis mostEvidentSeconds = 900;
    if (const auto number = parseOptionNumber(text);
        number && spec.type == ValueType::Duration && !spec.name.ends_with("backoff")) {
        return *number <= mostEvidentSeconds ? std::optional(std::to_string(*number) + 's') : std::nullopt;
    }
    if (const auto span = parseOptionDuration(text); span && spec.name == "client_retry_timeout") {
        return std::to_string(*span / 1000);
    }
    if (const auto span = parseOptionDuration(text); span && spec.name == "refresh_offset_millis") {
        return std::to_string(*span);
    }
    if (const auto instant = spec.name == "expires_at_millis" ? parseInstant(text) : std::nullopt;
        instant && *instant > 0) {
        return std::to_string(*instant);
    }
    return std::nullopt;
}

const Setting& settingWith(const Cause& cause)
{
    return *std::ranges::find_if(cause.store().settings, [&cause](const Setting& setting) {
        return std::ranges::count(setting.candidates, &cause.key()) > 0;
    });
}

std::optional<Fix> mendValue(const Resolution& resolution, const Cause& cause)
{
    const Assignment& key = cause.key();
    const KeySpec& spec = *settingWith(cause).spec;
    const std::string& text = key.value.reveal();
    const bool isInlineKeyAsFile = spec.name == "google_service_account" && !expectServiceAccount(text);
    if (isInlineKeyAsFile || (spec.type == ValueType::Json && text.ends_with(".json"))) {
        const KeySpec* meant = findKey(resolution.reader(), Provider::Gcs,
                                       isInlineKeyAsFile ? "google_service_account_key" : "google_service_account");
        return moveKey(resolution, key, key.base, {meant, Provider::Gcs, meant->name}, text);
    }
    std::optional<std::string> value = evidentValue(spec, text);
    std::optional<Fix> fix = value ? replaceValue(key, std::move(*value)) : std::nullopt;
    if (fix && key.value.isSecret()) {
        fix->description = "Trim the value of " + key.key;
    }
    return fix;
}

Wording describeInvalidValue(const Resolution& resolution, const Cause& cause)
{
    const Setting& setting = settingWith(cause);
    const Assignment& key = cause.key();
    std::string consequence = fmt::format("{} will fail on first use.", cause.subject());
    if (setting.name == "expires_at_millis") {
        consequence = "Lance takes that as no expiry, and never refreshes the credential.";
    } else if (setting.spec->tolerant) {
        consequence = fmt::format("{} silently uses {} instead.", resolution.reader().name(),
                                  setting.spec->defaultValue.value_or("its default"));
    }
    const std::string got = key.value.empty()      ? "It is empty."
                            : key.value.isSecret() ? "Its value is something else."
                                                   : fmt::format("It cannot use {}.", quotedValue(key));
    return {setting.spec->tolerant ? Severity::Warning : Severity::Error,
            capitalised(named(key)) + " has an invalid value",
            fmt::format("{} takes {}. {} {}", capitalised(named(key)),
                        *expectationFor(resolution.reader(), setting, key), got, consequence)};
}

void checkValues(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    // A shared service account key is parsed once, not once for each base.
    std::unordered_map<const Assignment*, bool> invalidJson;
    const auto isInvalid = [&](const Setting& setting, const Assignment& key) {
        if (setting.spec->type != ValueType::Json) {
            return expectationFor(resolution.reader(), setting, key).has_value();
        }
        const auto [verdict, isNew] = invalidJson.try_emplace(&key);
        verdict->second = isNew ? expectationFor(resolution.reader(), setting, key).has_value() : verdict->second;
        return verdict->second;
    };
    for (const ResolvedStore& store : resolution.stores()) {
        for (const Setting& setting : store.settings) {
            // delta-rs parses its own keys even where it then does nothing with them.
            const bool isParsed = setting.state != Setting::State::Outranked || !setting.spec->provider;
            for (const Assignment* key : setting.candidates) {
                const bool counts = !setting.chosen || setting.chosen == key;
                if (store.modelled && isParsed && counts && isInvalid(setting, *key)) {
                    causes.add(&store, {key});
                }
            }
        }
    }
    causes.report(
        findings, [&resolution](const Cause& cause) { return describeInvalidValue(resolution, cause); },
        [&resolution](const Cause& cause) { return mendValue(resolution, cause); });
}

} // namespace

std::vector<Rule> valueRules()
{
    return {
        {"invalid-value", "warning or error",
         "A value that the library cannot parse: an error where the store then fails, and a warning where a default "
         "silently takes its place. Placeholders such as `${SECRET}` are not judged.",
         checkValues},
    };
}

} // namespace tablewright
