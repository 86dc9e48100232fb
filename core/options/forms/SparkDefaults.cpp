// SPDX-License-Identifier: MIT
#include "options/Reading.h"

#include "common/Text.h"
#include "options/Quoting.h"
#include "options/forms/JavaProperties.h"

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
    options.lead = propertiesKey(storagePrefix);
    hadoop.lead = hadoopPrefix;
    hadoop.key = "fs";
    hadoop.spread = true;
    options.open = hadoop.open = source.afterLastLine();
    for (Node& pair : pairs) {
        if (pair.key.starts_with(storagePrefix)) {
            adoptProperty(reading.tree, options, std::move(pair), storagePrefix);
        } else if (pair.key.starts_with(hadoopPrefix)) {
            adoptProperty(reading.tree, hadoop, std::move(pair), hadoopPrefix);
        } else if (pair.key == catalog + ".root") {
            reading.location = pair.text;
        } else if (!pair.key.starts_with("spark.")) {
            // Any other word may be the rest of a secret.
            const bool isName = isWordOf(pair.key, "._-") && pair.key.find_first_of("._") != std::string::npos;
            reading.problems.push_back(
                {Problem::Kind::PassedOver, isName ? pair.key : "", source.lineAt(pair.begin),
                 (isName ? pair.key : "this line") + " does not start with \"spark.\", so Spark ignores it"});
        }
    }
    if (options.children.size() == 1 && hadoop.children.empty()) {
        reading.problems.push_back({Problem::Kind::NoOptions, "", 1,
                                    "no key starts with " + storagePrefix + " or " + std::string(hadoopPrefix)});
    }
    reading.options = &options;
    reading.quotesAreData = true;
    return reading;
}

} // namespace tablewright
