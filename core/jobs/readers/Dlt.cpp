// SPDX-License-Identifier: MIT
// dlt, which takes a job's options from its code and from the files in .dlt.
#include "jobs/readers/Readers.h"

#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "options/Reading.h"

#include <algorithm>

namespace tablewright::readers {
namespace {

bool isDltCredential(const JobOption& option)
{
    return !option.section.empty();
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

/// Each argument in the code takes the place of the same setting in the files.
void layUnderDestination(const Job& pipeline, Job& destination)
{
    const bool ownCredentials = std::ranges::any_of(destination.options, isDltCredential);
    const bool ownOptions = !std::ranges::all_of(destination.options, isDltCredential);
    for (const JobOption& option : pipeline.options) {
        if (!destination.openEnded && !(isDltCredential(option) ? ownCredentials : ownOptions)) {
            if (!isDltCredential(option) || destination.find(option.key) == nullptr) {
                destination.put(option);
            }
        }
    }
    if (destination.uriPattern.empty()) {
        destination.uriPattern = pipeline.uriPattern;
    }
}

/// dlt passes on no credential that is None, or whose name deltalake_storage_options has too.
void dropUnusedCredentials(Job& job)
{
    const auto& fields = clientNamed("dlt", false).sections.at("credentials").keys;
    std::vector<JobOption> used;
    std::ranges::copy_if(job.options, std::back_inserter(used), [&](const JobOption& option) {
        const auto field = fields.find(option.key);
        const JobOption* rival = field != fields.end() ? job.find(field->second.name) : nullptr;
        return !isDltCredential(option) ||
               (option.kind != JobOption::Kind::None && (rival == nullptr || isDltCredential(*rival)));
    });
    job.options = std::move(used);
}

} // namespace

std::vector<Job> dltPipelines(Repository& repository, const SourceFile& file)
{
    using code::Term;
    if (!contains(file.text(), "table_format")) {
        return {};
    }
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
    dropUnusedCredentials(job);
    return {std::move(job)};
}

void joinDltJobs(std::vector<Job>& calls, std::vector<Job>& written)
{
    std::vector<const SourceFile*> joined;
    for (auto call = calls.begin(); call != calls.end();) {
        const auto pipeline = std::ranges::find_if(
            written, [&call](const Job& job) { return job.client == "dlt" && job.place.file == call->place.file; });
        if (call->client != "dlt") {
            ++call;
            continue;
        }
        // Nothing says that it writes Delta tables, and not Parquet files.
        if (pipeline == written.end() && std::ranges::all_of(call->options, isDltCredential)) {
            call = calls.erase(call);
            continue;
        }
        // The bucket's URL is only the start of each table's.
        call->uriPattern = call->uri ? joinPath(*call->uri, unknownPart) : call->uriPattern;
        call->uri.reset();
        if (pipeline != written.end()) {
            layUnderDestination(*pipeline, *call);
            joined.push_back(call->place.file);
        }
        call->openEnded = call->openEnded || std::ranges::none_of(call->options, isDltCredential);
        dropUnusedCredentials(*call++);
    }
    std::erase_if(written, [&joined](const Job& job) {
        return job.client == "dlt" && std::ranges::count(joined, job.place.file) > 0;
    });
}

} // namespace tablewright::readers
