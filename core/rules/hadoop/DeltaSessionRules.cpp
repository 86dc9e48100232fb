// SPDX-License-Identifier: MIT
// The session settings that Delta-Spark reads itself: log stores, and the defaults of table properties.
#include "catalog/PropertyCatalog.h"
#include "common/Text.h"
#include "engines/hadoop/HadoopKeys.h"
#include "rules/Remedies.h"
#include "rules/hadoop/HadoopRules.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::string_view logStorePrefix = "spark.delta.logStore.";
constexpr std::string_view logStoreForAll = "spark.delta.logStore.class";
constexpr std::string_view propertyDefaultsPrefix = "spark.databricks.delta.properties.defaults.";

/// How a key that looks like a log store's is spelled when it is read; nothing for any other key.
std::optional<std::string> logStoreSpelling(std::string_view name)
{
    const std::string lower = toLower(name);
    const std::vector<std::string_view> labels = split(lower, '.');
    const auto word =
        std::ranges::find_if(labels, [](std::string_view label) { return editDistance(label, "logstore") < 2; });
    const auto following = labels.end() - word - 1;
    if (!lower.starts_with("spark.") || word == labels.end() || *(word - 1) != "delta" || following > 2) {
        return std::nullopt;
    }
    if (following == 0 || word[1] == "class" || word[1] == "impl") {
        return std::string(logStoreForAll);
    }
    const bool namesScheme = following == 1 ? providerOf(std::string(word[1]) + "://") != Provider::Unknown
                                            : word[2] == "impl" || word[2] == "class";
    return namesScheme ? std::optional(fmt::format("{}{}.impl", logStorePrefix, word[1])) : std::nullopt;
}

void checkLogStores(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    const std::string own = fmt::format("{}{}.impl", logStorePrefix, settings.uri.scheme);
    const std::string_view consequence =
        settings.store.provider == Provider::S3
            ? "The table will use the single-driver log store, which loses commits when several clusters write."
            : "The table will use the default log store.";
    const Assignment* forAll = settings.key(logStoreForAll);
    const bool isChosen = forAll || settings.key(own);
    Assignments byScheme;
    for (const Assignment* key : context.resolution.flatMap()) {
        const std::optional<std::string> spelling = logStoreSpelling(key->name);
        if (spelling && *spelling != key->name && !isChosen) {
            reportOnStore(context, findings, {key},
                          {Severity::Warning, fmt::format("{} is not read; did you mean {}?", key->key, *spelling),
                           fmt::format("Delta-Spark reads only {}, in that letter case. {}", *spelling, consequence)});
        } else if (spelling == key->name && key != forAll) {
            byScheme.push_back(key);
        }
    }
    const auto isForSameCloud = [&settings](const Assignment* key) {
        const std::string_view rest = key->name.substr(logStorePrefix.size());
        return providerOf(std::string(rest.substr(0, rest.find('.'))) + "://") == settings.store.provider;
    };
    if (forAll && !byScheme.empty()) {
        reportOnStore(context, findings, {forAll, byScheme.front()},
                      {Severity::Error, "A log store is set both for all schemes and for one",
                       fmt::format("Delta-Spark refuses to open any table while {} and {} are both set. Remove one.",
                                   forAll->key, byScheme.front()->key)});
    } else if (const auto other = std::ranges::find_if(byScheme, isForSameCloud);
               other != byScheme.end() && !isChosen) {
        reportOnStore(context, findings, {*other},
                      {Severity::Warning,
                       fmt::format("{} does not apply to {}://", (*other)->key, settings.uri.scheme),
                       fmt::format("A log store is chosen by the scheme of the table's URI. {} Set {} as well.",
                                   consequence, own),
                       {own}});
    }
}

/// The property that a name without "delta." stands for, give or take its letter case and one slip.
const PropertySpec* propertyMeantBy(std::string_view name)
{
    const std::string whole = toLower(name.starts_with("delta.") ? std::string(name) : "delta." + std::string(name));
    const auto found = std::ranges::min_element(
        deltaProperties(), {}, [&whole](const PropertySpec& spec) { return editDistance(whole, toLower(spec.name)); });
    return editDistance(whole, toLower(found->name)) < 2 ? &*found : nullptr;
}

void checkPropertiesInSession(const RuleContext& context, std::vector<Finding>& findings)
{
    for (const Assignment* key : context.resolution.flatMap()) {
        std::string_view name;
        for (const std::string_view prefix :
             {std::string_view("spark.delta."), std::string_view("spark.databricks.delta."), propertyDefaultsPrefix}) {
            name = key->name.starts_with(prefix) ? key->name.substr(prefix.size()) : name;
        }
        const PropertySpec* property = name.empty() || name.size() > 80 ? nullptr : propertyMeantBy(name);
        const std::string asDefault =
            property ? std::string(propertyDefaultsPrefix) + property->name.substr(property->name.find('.') + 1) : "";
        if (property && asDefault != key->name) {
            reportOnStore(
                context, findings, {key},
                {Severity::Warning, key->key + " is not a session setting",
                 fmt::format("It does nothing. Set the property {} on the table, or set {} for the tables that "
                             "this session creates.",
                             property->name, asDefault)});
        }
    }
}

} // namespace

std::vector<Rule> deltaSessionRules()
{
    return {
        {"spark-log-store", "warning or error",
         "A log store that does not apply, because its key is misspelt or names another scheme than the table's. It is "
         "an error to set one for all schemes and another for one.",
         checkLogStores, "hadoop"},
        {"spark-property-as-setting", "warning",
         "A table property that is written as a session setting, or misspelt under "
         "`spark.databricks.delta.properties.defaults.`.",
         checkPropertiesInSession, "hadoop"},
    };
}

} // namespace tablewright
