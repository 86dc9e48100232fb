// SPDX-License-Identifier: MIT
#include "scenario/FormerNames.h"

#include <QHash>

#include <utility>
#include <vector>

namespace tablewright {

QString currentName(const QString& name)
{
    static const QHash<QString, QString> names = {
        {"primaryButton", "exportMapButton"}, {"saveButton", "save"},
        {"saveChangesButton", "save"},        {"saveForm", "changes"},
        {"reviewList", "changeList"},         {"moveToShared", "shareValue"},
        {"pathsFormat", "scriptFormat"},      {"propertiesFormat", "scriptFormat"},
        {"pathsCopyEdits", "copyScript"},     {"propertiesCopyEdits", "copyScript"},
        {"pathsCopyReverse", "copyReverse"},  {"propertiesCopyReverse", "copyReverse"}};
    return names.value(name, name);
}

QString currentWords(QString text)
{
    static const std::vector<std::pair<QString, QString>> phrases = {
        {"Signs with", "Credential"},
        {"undetermined", "picked at random"},
        {"outranked", "not used"},
        {"Outranked", "Not used"},
        {"In force", "Used"},
        {"All settings", "All options"},
        {"Trouble", "Problems"},
        {"Findings", "Problems"},
        {"A dynamic provider's reply", "Vended credentials"},
        {"A dynamic provider", "Vended credentials"},
        {"The whole map", "All options"},
        {"Secrets inline", "Secrets in the file"},
        {"Secrets as environment look-ups", "Secrets from variables"},
        {"Secrets as environment", "Secrets from variables"},
        {"Secrets as", "Secrets from"},
        {"look-ups", "from variables"},
        {"inline", "in the file"},
        {"No conflicts", "No problems found"},
        {"Secret reach", "Where secrets are sent"},
        {"Version", "Number"},
        {"No store gets anything new", "No changes yet"},
        {"No setting passes the filter", "No option matches the filter"},
        {"Offline check; access not tested", "Access not tested"},
        {"access not tested", "Access not tested"},
        {"Probe the stores", "Test access"},
        {"delta-rs", "deltalake"},
        {"Lance", "pylance"},
        {"Spark", "delta-spark"},
        {"Waive", "Ignore"},
        {"waived", "ignored"},
        {"stale", "test again"},
        {"from a binding", "from base_store_params"},
        {"Per-URI bindings", "base_store_params"},
        {"Apart, in memory", "In memory,"},
        {"Keep the rights", "Keep the access"},
        {"Stopped by", "Blocked by"},
        {"Fold identical", "Group identical"},
        {"Copy a masked report", "Copy a report without secrets"},
        {"Tidy the names", "Use canonical key names"},
        {"About this check", "About this rule"},
        {"Show mended", "Show fixed"},
        {"Show broken", "Show new problems"},
        {"As the system", "System theme"},
        {" bases alike", " identical bases"},
        {"Gone: ", "Fixed: "},
        {"as required", "required value"},
        {"(unused)", "(not read)"}};
    for (const auto& [former, current] : phrases) {
        text.replace(former, current);
    }
    return text;
}

} // namespace tablewright
