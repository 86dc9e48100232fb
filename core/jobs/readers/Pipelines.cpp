// SPDX-License-Identifier: MIT
// Kedro and dlt, which keep a job's options in files of their own.
#include "jobs/readers/Readers.h"

#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "options/Reading.h"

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

void putDltOptions(const DataFile& data, const Node* destination, Job& job, std::vector<JobOption>& extra)
{
    for (const Node* member : data.membersOf(destination)) {
        if (member->key == "bucket_url") {
            JobOption root = data.optionOf(*member);
            job.uriPattern = joinPath(root.text, unknownPart);
        } else if (member->key == "credentials") {
            for (JobOption& option : data.optionsOf(member)) {
                option.section = "credentials";
                job.put(std::move(option));
            }
        } else if (member->key == "deltalake_storage_options" && member->isMap()) {
            std::ranges::move(data.optionsOf(member), std::back_inserter(extra));
        } else if (member->key == "deltalake_storage_options") {
            const SourceText json(data.file().name(), member->text);
            Tree tree(json);
            for (const Node* pair : parseJsonTree(json, tree).children) {
                extra
                    .emplace_back(
                        writtenOption(pair->key, pair->text, {{&data.file(), member->keySpan}, member->valueSpan}))
                    .literal = {};
            }
        }
    }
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

std::vector<Job> dltPipelines(Repository& repository, const SourceFile& file)
{
    using code::Term;
    const std::shared_ptr<const code::Program> parsed = repository.programOf(file);
    const Term& program = parsed->body;
    Span place;
    const bool imports = program.any(
        [](const Term& term) { return term.kind == Term::Kind::Import && split(term.text, '.').front() == "dlt"; });
    const bool writesDelta = imports && program.any([&place](const Term& term) {
        place = term.span;
        return term.kind == Term::Kind::Pair && term[0].text == "table_format" && term[1].text == "delta";
    });
    if (!writesDelta) {
        return {};
    }
    Job job{.place = {&file, place}, .client = "dlt", .format = "delta", .writes = true, .openEnded = true};
    std::vector<JobOption> extra;
    for (const std::string& folder : repository.foldersAround(file)) {
        for (const char* name : {"/.dlt/config.toml", "/.dlt/secrets.toml"}) {
            const SourceFile* settings = repository.find(folder + name);
            if (settings == nullptr) {
                continue;
            }
            const DataFile data(*settings);
            const Node* root = data.documents().front();
            putDltOptions(data, data.at(root, {"destination"}), job, extra);
            putDltOptions(data, data.at(root, {"destination", "filesystem"}), job, extra);
            for (const Node* pipeline : data.membersOf(root)) {
                if (contains(file.text(), '"' + pipeline->key + '"') ||
                    contains(file.text(), '\'' + pipeline->key + '\'')) {
                    putDltOptions(data, data.at(pipeline, {"destination", "filesystem"}), job, extra);
                }
            }
            job.openEnded = job.options.empty();
        }
        if (isFolderAt(folder + "/.dlt")) {
            break;
        }
    }
    for (JobOption& option : extra) {
        job.put(std::move(option));
    }
    return {std::move(job)};
}

} // namespace tablewright::readers
