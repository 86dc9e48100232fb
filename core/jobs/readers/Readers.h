// SPDX-License-Identifier: MIT
#pragma once

#include "jobs/Repository.h"
#include "options/Tree.h"

// The jobs that need no evaluator: each reader takes a file as it stands. All throw Error.
namespace tablewright::readers {

std::vector<Job> sparkDefaults(const SourceFile& file);
std::vector<Job> hadoopXml(const SourceFile& file);
/// Either of those where it is written out in a here-document or a ConfigMap, if the `heading` names it.
std::vector<Job> embeddedFile(const SourceFile& file, Span heading, Span content);
std::vector<Job> jvmBuilders(const SourceFile& file);
std::vector<Job> shellScript(const SourceFile& file);
/// The spark-submits in a command line that stands, perhaps folded or quoted, within a stretch of the file.
std::vector<Job> commandLine(const SourceFile& file, std::string_view text, Span within);
/// SparkApplications, Helm values, containers' commands and Kedro catalogs.
std::vector<Job> yamlJobs(Repository& repository, const SourceFile& file);
/// A Python file that has dlt write Delta tables, with the configuration in its .dlt folder.
std::vector<Job> dltPipelines(Repository& repository, const SourceFile& file);
/// Makes one job of a dlt destination among the evaluator's `calls` and its file's pipeline among the `written` jobs.
void joinDltJobs(std::vector<Job>& calls, std::vector<Job>& written);
/// The variables of each Compose service and Kubernetes container, by its name, and of the list at a dotted path.
std::vector<Job> environments(Repository& repository, const SourceFile& file, std::string_view path);

// What the readers share.

/// The text with each {{ template }} turned into a variable of the same length, and lines of nothing else blanked.
std::string withoutTemplates(std::string_view text);
/// Makes the value a run-time one if something fills in a part of it: ${NAME}, $(command) or {{ template }}.
void noteRunTimeParts(JobOption& option);
JobOption writtenOption(std::string key, std::string text, OptionSite site);
Job sparkJob(SourcePlace place);
/// Adds a key if it is Spark's or Hadoop's. One whose name is filled in at run time leaves the job open-ended.
void putSparkOption(Job& job, JobOption option);

/// The documents of a YAML file, which may be a template, or the one of a TOML file.
class DataFile {
public:
    explicit DataFile(const SourceFile& file);
    DataFile(const DataFile&) = delete;
    DataFile& operator=(const DataFile&) = delete;

    const SourceFile& file() const { return m_file; }
    const std::vector<const Node*>& documents() const { return m_documents; }
    /// A map's members, with those that it merges in; the items of a list; nothing for anything else.
    std::vector<const Node*> membersOf(const Node* node, int depth = 0) const;
    /// What stands at the end of the path, or null.
    const Node* at(const Node* node, std::initializer_list<std::string_view> path) const;
    JobOption optionOf(const Node& member) const;
    /// The keys of nested maps are joined with dots.
    std::vector<JobOption> optionsOf(const Node* map, const std::string& prefix = {}, int depth = 0) const;
    /// Whether a template makes some or all of the map's members.
    bool isTemplated(const Node& member) const;

private:
    const SourceFile& m_file;
    Notation m_notation;
    SourceText m_source;
    Tree m_tree;
    mutable ExpansionBudget m_budget;
    std::vector<const Node*> m_documents;
};

/// The Delta data sets of a Kedro catalog.
std::vector<Job> kedroDatasets(Repository& repository, const DataFile& catalog);

} // namespace tablewright::readers
