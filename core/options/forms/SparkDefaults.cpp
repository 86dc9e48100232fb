// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "catalog/KeyCatalog.h"
#include "common/StoreId.h"
#include "common/Text.h"
#include "options/Quoting.h"
#include "options/forms/JavaProperties.h"

#include <algorithm>
#include <set>

namespace tablewright {
namespace {

constexpr Syntax sparkSyntax{
    .key = propertiesKey,
    .value = [](std::string_view text, std::string_view) { return propertiesValue(text); },
    .separator = " ",
};

constexpr std::string_view catalogPrefix = "spark.sql.catalog.";
constexpr std::string_view hadoopPrefix = "spark.hadoop.fs.";

/// Those that have storage options or whose class is Lance's.
std::vector<std::string> lanceCatalogs(const std::deque<Node>& pairs)
{
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const Node& pair : pairs) {
        if (!pair.key.starts_with(catalogPrefix)) {
            continue;
        }
        const std::string_view rest = std::string_view(pair.key).substr(catalogPrefix.size());
        const std::string_view name = rest.substr(0, rest.find('.'));
        const bool lance =
            name == rest ? contains(pair.text, "Lance") : rest.substr(name.size()).starts_with(".storage.");
        if (lance && seen.insert(name).second) {
            names.emplace_back(name);
        }
    }
    return names;
}

/// A catalog's other options are its own, although lance-spark hands them all to Lance.
bool namesStorageOption(std::string_view key)
{
    static const std::set<std::string, std::less<>> spellings = [] {
        std::set<std::string, std::less<>> all;
        for (const Provider provider : keyedProviders()) {
            for (const KeySpec* spec : everyKey(provider)) {
                all.insert({spec->name, providerSpelling(*spec, provider)});
                all.insert(spec->aliases.begin(), spec->aliases.end());
            }
        }
        return all;
    }();
    const std::string name = toLower(splitScope(key).name);
    return !contains(name, ".") && spellings.contains(name);
}

/// Delta's own settings, Hadoop's outside fs.*, and attempts at those inside it.
bool bearsOnStorage(std::string_view key)
{
    const auto starts = [key](std::string_view prefix) { return key.starts_with(prefix); };
    return std::ranges::any_of(std::initializer_list<std::string_view>{"spark.delta.", "spark.databricks.delta.",
                                                                       "spark.hadoop.google.cloud.",
                                                                       "spark.hadoop.s3a.",
                                                                       "spark.hadoop.hadoop.security.credential."},
                               starts) ||
           (starts("spark.") && !starts("spark.sql.") && contains(key, ".fs."));
}

/// Any other word may be the rest of a secret, and is not repeated.
Problem ignoredBySpark(const std::string& key, int line)
{
    const bool isName = isWordOf(key, "._-") && key.find_first_of("._") != std::string::npos;
    std::string message = (isName ? key : "this line") + " does not start with \"spark.\", so Spark ignores it";
    if (const std::size_t start = key.find("fs."); isName && (start == 0 || key.starts_with("hadoop.fs."))) {
        message += "; write spark.hadoop." + key.substr(start);
    }
    return {Problem::Kind::PassedOver, isName ? key : "", line, std::move(message)};
}

} // namespace

Reading readSparkDefaults(const SourceText& source, const Selection& selection)
{
    std::deque<Node> pairs = parseJavaProperties(source, TrailingBlanks::Drop);
    const std::vector<std::string> catalogs = lanceCatalogs(pairs);
    if (catalogs.empty()) {
        refuseSelection(source, selection);
    }
    const std::string catalog = std::string(catalogPrefix) +
                                (catalogs.empty() ? "lance" : catalogs[choose(source, selection, "catalog", catalogs)]);
    const std::string storagePrefix = catalog + ".storage.";

    Reading reading(source, "Spark defaults", &sparkSyntax);
    Node& options = reading.tree.add(nullptr, 0, Node::Kind::Map);
    Node& hadoop = reading.tree.add(&options, 0, Node::Kind::Map);
    Node& session = reading.tree.add(&options, 0, Node::Kind::Map);
    options.lead = propertiesKey(storagePrefix);
    hadoop.lead = hadoopPrefix;
    hadoop.key = "fs";
    session.lead = "spark.";
    session.key = "spark";
    hadoop.spread = session.spread = true;
    options.open = hadoop.open = session.open = source.afterLastLine();
    for (Node& pair : pairs) {
        if (pair.key.starts_with(storagePrefix)) {
            adoptProperty(reading.tree, options, std::move(pair), storagePrefix);
        } else if (pair.key.starts_with(hadoopPrefix)) {
            adoptProperty(reading.tree, hadoop, std::move(pair), hadoopPrefix);
        } else if (pair.key == catalog + ".root") {
            reading.location = pair.text;
        } else if (pair.key.starts_with(catalog + '.') && namesStorageOption(pair.key.substr(catalog.size() + 1))) {
            adoptProperty(reading.tree, options, std::move(pair), catalog + '.');
        } else if (bearsOnStorage(pair.key)) {
            adoptProperty(reading.tree, session, std::move(pair), session.lead);
        } else if (!pair.key.starts_with("spark.")) {
            reading.problems.push_back(ignoredBySpark(pair.key, source.lineAt(pair.begin)));
        }
    }
    if (options.children.size() == 2 && hadoop.children.empty() && session.children.empty()) {
        reading.problems.push_back({Problem::Kind::NoOptions, "", 1,
                                    "no key starts with " + storagePrefix + " or " + std::string(hadoopPrefix)});
    }
    reading.options = &options;
    reading.quotesAreData = true;
    return reading;
}

} // namespace tablewright
