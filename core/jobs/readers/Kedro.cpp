// SPDX-License-Identifier: MIT
// Kedro, which keeps a job's options in a catalog and its credentials.
#include "jobs/readers/Readers.h"

#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <QDir>

namespace tablewright::readers {
namespace {

void setLocation(Job& job, const JobOption& location)
{
    job.uri = location.isKnown() ? std::optional(location.text) : std::nullopt;
    job.uriPattern = location.isKnown() ? "" : location.text;
}

/// As Kedro hands them to deltalake: YAML's booleans and numbers are not made strings.
void putKedroOptions(const DataFile& data, const Node* map, Job& job)
{
    for (const Node* member : data.membersOf(map)) {
        JobOption option = data.optionOf(*member);
        if (option.isKnown() && option.literal.text() == option.text) {
            const std::string word = toLower(option.text);
            option.kind = word == "true" || word == "false"              ? JobOption::Kind::Boolean
                          : parseInteger<std::int64_t>(word).has_value() ? JobOption::Kind::Number
                                                                         : option.kind;
        }
        job.put(std::move(option));
    }
}

/// Kedro lays conf/local over conf/base, entry by entry.
bool putKedroCredentials(Repository& repository, const SourceFile& catalog, const std::string& name, Job& job)
{
    for (const std::string& folder : repository.foldersAround(catalog)) {
        if (fileName(folderOf(folder)) != "conf") {
            continue;
        }
        for (const std::string& stage : {folderOf(folder) + "/local", folder, folderOf(folder) + "/base"}) {
            for (const QString& each : QDir(QString::fromStdString(stage))
                                           .entryList({"credentials*.yml", "credentials*.yaml"}, QDir::Files)) {
                const DataFile data(repository.open(joinPath(stage, each.toStdString())));
                if (const Node* entry = data.at(data.documents().front(), {name}); entry != nullptr && entry->isMap()) {
                    putKedroOptions(data, entry, job);
                    return true;
                }
            }
        }
    }
    return false;
}

} // namespace

std::vector<Job> kedroDatasets(Repository& repository, const DataFile& catalog)
{
    std::vector<Job> jobs;
    for (const Node* entry : catalog.membersOf(catalog.documents().front())) {
        const Node* type = catalog.at(entry, {"type"});
        if (type == nullptr || !toLower(type->text).ends_with("deltatabledataset") ||
            !contains(type->text, "pandas.") || entry->key.starts_with('_')) {
            continue;
        }
        Job& job =
            jobs.emplace_back(Job{.place = {&catalog.file(), entry->keySpan}, .client = "kedro", .format = "delta"});
        if (const Node* path = catalog.at(entry, {"filepath"})) {
            // A data set factory's {name} is filled in for each data set that matches it.
            setLocation(job,
                        writtenOption("", contains(entry->key, "{") ? replaceAll(path->text, "{", "${") : path->text,
                                      {{&catalog.file()}, path->valueSpan}));
        }
        const Node* arguments = catalog.at(entry, {"fs_args"});
        putKedroOptions(catalog, arguments, job);
        job.openEnded = arguments != nullptr && !arguments->text.empty();
        const Node* credentials = catalog.at(entry, {"credentials"});
        if (credentials != nullptr && credentials->isMap()) {
            putKedroOptions(catalog, credentials, job);
        } else if (credentials != nullptr && !putKedroCredentials(repository, catalog.file(), credentials->text, job)) {
            job.openEnded = true;
        }
    }
    return jobs;
}

} // namespace tablewright::readers
