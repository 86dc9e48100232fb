// SPDX-License-Identifier: MIT
// Spark's settings in YAML: sparkConf and hadoopConf maps, dbt's profiles, ConfigMaps and containers' commands.
#include "jobs/readers/Readers.h"

#include "common/Text.h"
#include "options/Quoting.h"

namespace tablewright::readers {
namespace {

void readSparkMaps(const DataFile& data, const Node& holder, const std::vector<const Node*>& members,
                   std::vector<Job>& jobs)
{
    std::optional<Job> job;
    for (const Node* member : members) {
        const bool hadoop = member->key == "hadoopConf";
        // dbt sets these in a running session, where Hadoop's keys need no prefix.
        const bool ofSession = member->key == "server_side_parameters";
        if (!hadoop && !ofSession && member->key != "sparkConf") {
            continue;
        }
        job = job ? job : sparkJob({&data.file(), member->keySpan});
        job->openEnded = job->openEnded || ofSession || data.isTemplated(*member);
        for (JobOption& option : data.optionsOf(member)) {
            option.sites.front().unread = !ofSession && option.key.starts_with(hadoop ? "spark.hadoop." : "fs.");
            if (contains(option.key, "$___")) {
                job->openEnded = true;
            } else if (option.kind != JobOption::Kind::None) {
                putSparkOption(*job, std::move(option));
            }
        }
    }
    if (job) {
        for (const Node* package : data.membersOf(data.at(&holder, {"deps", "packages"}))) {
            job->engine += package->text + ',';
        }
        job->openEnded =
            job->openEnded || holder.member("sparkConfigMap") != nullptr || holder.member("hadoopConfigMap") != nullptr;
        jobs.push_back(std::move(*job));
    }
}

/// A container runs its entry point, command and arguments as one line, each a list of words or a text to be split.
void readContainerCommand(const DataFile& data, const Node& container, std::vector<Job>& jobs)
{
    std::string line;
    Span within{SIZE_MAX, 0};
    for (const std::string_view name : {"entrypoint", "command", "args"}) {
        const Node* part = data.at(&container, {name});
        if (part == nullptr) {
            continue;
        }
        within = {std::min(within.begin, part->valueSpan.begin), std::max(within.end, part->valueSpan.end)};
        for (const Node* word : part->children) {
            line += shellQuoted(word->resolved().text) + ' ';
        }
        // Outside quotes a line end only parts two words, since no shell is there to end the command.
        const bool forShell =
            contains(part->text, "-c ") || contains(part->text, "-c\n") || contains(part->text, "\\\n");
        line += (forShell ? part->text : replaceAll(part->text, "\n", " ")) + ' ';
    }
    if (contains(line, "spark")) {
        std::ranges::move(commandLine(data.file(), line, within), std::back_inserter(jobs));
    }
}

void visitDeployment(const DataFile& data, const Node& node, int depth, std::vector<Job>& jobs)
{
    const std::vector<const Node*> members = data.membersOf(&node, depth);
    if (node.isMap()) {
        readSparkMaps(data, node, members, jobs);
        if (std::ranges::any_of(members, [](const Node* each) {
                return each->key == "command" || each->key == "entrypoint" || each->key == "args";
            })) {
            readContainerCommand(data, node, jobs);
        }
    }
    // What an alias stands for is read where it is written.
    for (const Node* child : node.children) {
        if (!child->children.empty()) {
            visitDeployment(data, *child, depth + 1, jobs);
        } else if (const SourceText& source = data.file().source(); source.at(child->valueSpan.begin) == '|') {
            const Span content{std::min(source.lineEnd(child->valueSpan.begin), child->valueSpan.end),
                               child->valueSpan.end};
            std::ranges::move(embeddedFile(data.file(), child->keySpan, content), std::back_inserter(jobs));
        }
    }
}

} // namespace

std::vector<Job> yamlJobs(Repository& repository, const SourceFile& file)
{
    const DataFile data(file);
    std::vector<Job> jobs = kedroDatasets(repository, data);
    for (const Node* document : data.documents()) {
        visitDeployment(data, *document, 0, jobs);
    }
    return jobs;
}

} // namespace tablewright::readers
