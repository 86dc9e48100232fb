// SPDX-License-Identifier: MIT
#include "jobs/ChooseMap.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "jobs/FindJobs.h"
#include "jobs/Markers.h"
#include "jobs/code/Evaluate.h"
#include "jobs/readers/Readers.h"
#include "options/Reading.h"

#include <fmt/core.h>

#include <deque>

namespace tablewright {
namespace {

/// A job is selected by its name from any folder, or by its line alone.
bool isSelected(const Job& job, const std::string& selection)
{
    const std::string_view line = std::string_view(job.selection).substr(job.path().size());
    const std::string_view file =
        std::string_view(selection).substr(0, selection.size() - std::min(selection.size(), line.size()));
    return selection == line.substr(1) || (selection.ends_with(line) && fileName(file) == fileName(job.path()));
}

bool haveSameOptions(const Job& a, const Job& b)
{
    return std::ranges::equal(a.options, b.options, [](const JobOption& x, const JobOption& y) {
        return x.key == y.key && x.sites == y.sites && x.text == y.text;
    });
}

bool namesStorageOptions(std::string_view name)
{
    return equalsIgnoringCase(name, "storage_options") || name == "storageOptions";
}

/// The maps that code names, as the tree that an option file would be, so that the same rules find the options in it.
class NamedMaps {
public:
    NamedMaps(const SourceFile& file, std::vector<code::NamedValue> values)
        : m_file(file), m_values(std::move(values)), m_reading(file.source(), "Python dictionary", nullptr),
          m_names(m_reading.tree.add(nullptr, 0, Node::Kind::Map))
    {
        for (const code::NamedValue& value : m_values) {
            // Another name for a map that is already there.
            if (!value.text && !value.map.options.empty() &&
                std::ranges::any_of(m_names.children, [&](const Node* earlier) {
                    return earlier->isMap() && haveSameOptions(*m_maps.at(earlier), value.map) &&
                           (earlier->key == "storage_options" || !namesStorageOptions(value.name));
                })) {
                continue;
            }
            Node& node = m_reading.tree.add(&m_names, value.place.span.begin);
            node.key = namesStorageOptions(value.name) ? "storage_options" : value.name;
            node.text = value.text.value_or("");
            if (!value.text) {
                addMap(node, value.map);
            }
        }
    }

    std::size_t countOf(std::string_view name) const { return std::ranges::count(m_names.children, name, &Node::key); }

    ChosenMap choose(const Selection& selection)
    {
        std::vector<const Node*> maps;
        std::vector<std::string> labels;
        for (const Node* node : m_names.children) {
            if (node->isMap()) {
                maps.push_back(node);
                labels.push_back(node->key.empty() ? std::to_string(maps.size()) : node->key);
            }
        }
        const bool byName = selection && std::ranges::count(labels, *selection) > 0;
        const SourceText& source = m_file.source();
        if (countOf("storage_options") > 0 && !byName) {
            locateOptions(source, selection, {&m_names}, m_reading);
        } else if (maps.empty()) {
            throw Error({source.name()}, "holds no job and no dictionary of options");
        } else if (maps.size() > 1 || byName) {
            locateOptions(source, std::nullopt, {maps[tablewright::choose(source, selection, "section", labels)]},
                          m_reading);
        } else {
            locateOptions(source, selection, maps, m_reading);
        }
        const auto found = m_maps.find(m_reading.options);
        Job job = found != m_maps.end() ? *found->second : Job{};
        for (const Node* derived : found != m_maps.end() ? std::vector<const Node*>() : m_reading.options->children) {
            job.options.push_back(
                {.key = derived->key, .text = derived->text, .sites = {{{&m_file, {derived->begin, derived->begin}}}}});
        }
        job.place = {&m_file, {m_reading.options->begin, m_reading.options->begin}};
        job.uri = m_reading.location.empty() ? std::nullopt : std::optional(m_reading.location);
        job.selection = selection.value_or("");
        return {std::move(job), std::nullopt, m_reading.problems,
                m_file.language() == Language::Python ? std::string(m_reading.title) : "JavaScript object"};
    }

private:
    void addMap(Node& node, const Job& map)
    {
        node.kind = Node::Kind::Map;
        m_maps.emplace(&node, &map);
        for (const JobOption& option : map.options) {
            Node& child = m_reading.tree.addPair(
                node, option.place().file == &m_file ? option.place().span.begin : node.begin, option.key, option.text);
            child.kind = option.kind == JobOption::Kind::None ? Node::Kind::Null
                         : option.isKnown()                   ? Node::Kind::String
                                                              : Node::Kind::Code;
            if (option.kind == JobOption::Kind::Collection && !option.expression.starts_with('[')) {
                addMap(child, m_nested.emplace_back(Job{.options = option.nested}));
            }
        }
    }

    const SourceFile& m_file;
    std::vector<code::NamedValue> m_values;
    std::deque<Job> m_nested;
    std::map<const Node*, const Job*> m_maps;
    Reading m_reading;
    Node& m_names;
};

/// A container is selected by its name, by its workload's, or by both.
std::optional<ChosenMap> chooseEnvironment(Repository& repository, const SourceFile& file, const Selection& selection)
{
    std::vector<Job> all = readers::environments(repository, file, selection.value_or(""));
    std::vector<std::string> names;
    std::ranges::transform(all, std::back_inserter(names), &Job::name);
    const bool isCompose = std::ranges::none_of(names, [](const std::string& name) { return contains(name, "/"); });
    std::erase_if(all, [&](const Job& job) {
        return selection ? job.name != *selection && std::ranges::count(split(job.name, '/'), *selection) == 0
                         : job.options.empty() && !job.openEnded;
    });
    if (all.empty() && selection && !names.empty() && isWordOf(*selection, "_-")) {
        choose(file.source(), selection, isCompose ? "service" : "container", names);
    }
    if (all.size() > 1) {
        names.clear();
        std::ranges::transform(all, std::back_inserter(names), &Job::name);
        throw ChoiceNeeded(file.name(), isCompose ? "service" : "container", names);
    }
    return all.empty() ? std::nullopt
                       : std::optional(ChosenMap{.job = std::move(all.front()),
                                                 .title = isCompose ? "Compose service" : "Kubernetes container"});
}

ChosenMap chosenJob(std::vector<Job>& jobs, std::size_t index)
{
    Job& job = jobs[index];
    return {.job = job, .index = index, .title = job.client + " job"};
}

} // namespace

std::optional<ChosenMap> chooseMap(const std::shared_ptr<Repository>& repository, const SourceFile& file,
                                   const DocumentRequest& request, std::optional<std::size_t> index)
{
    const Language language = file.language();
    const bool isCode = isProgram(language);
    const Selection& selection = request.selection;
    try {
        if (isCode) {
            repository->programOf(file);
        }
    } catch (const Error&) {
        // A snippet from a bug report is seldom whole.
        if (!repository->salvage(file)) {
            throw;
        }
    }
    std::vector<Job> jobs = isCode || mayHoldJob(language, file.bytes())
                                ? jobsOfFile(repository, file, request.environment.get())
                                : std::vector<Job>();
    if (index) {
        return *index < jobs.size() ? std::optional(chosenJob(jobs, *index)) : std::nullopt;
    }
    std::vector<std::size_t> distinct;
    std::vector<std::string> names;
    for (std::size_t at = 0; at < jobs.size(); ++at) {
        if (selection && isSelected(jobs[at], *selection)) {
            return chosenJob(jobs, at);
        }
        if (jobs[at].options.empty()) {
            continue;
        }
        names.push_back(jobs[at].selection);
        if (std::ranges::none_of(distinct, [&](std::size_t other) { return haveSameOptions(jobs[at], jobs[other]); })) {
            distinct.push_back(at);
        }
    }
    const bool namesLine = selection && !names.empty() &&
                           selection->find_first_of("0123456789", selection->rfind(':')) != std::string::npos;
    if (namesLine) {
        choose(file.source(), selection, "job", names);
    }
    const bool wantsJob =
        !selection && !distinct.empty() && !(request.asEnvironment && !isCode) && language != Language::Properties;
    if (wantsJob && distinct.size() == 1) {
        return chosenJob(jobs, distinct.front());
    }
    if (isCode) {
        NamedMaps maps(file, code::evaluateNames(*repository, file, request.environment.get()));
        if (wantsJob && maps.countOf("storage_options") != 1) {
            throw ChoiceNeeded(file.name(), "job", names);
        }
        // A call whose whole map is made elsewhere.
        const auto open = std::ranges::find_if(jobs, &Job::openEnded);
        if (!selection && distinct.empty() && open != jobs.end() && maps.countOf("storage_options") == 0) {
            return chosenJob(jobs, open - jobs.begin());
        }
        return maps.choose(selection);
    }
    if (wantsJob) {
        throw ChoiceNeeded(file.name(), "job", names);
    }
    const std::string_view text = file.text();
    // Without a selection, a file that has a ConfigMap, a Secret or storage_options stands for those.
    const bool ownOptions =
        contains(text, "storage_options") || contains(text, "kind: ConfigMap") || contains(text, "kind: Secret");
    if (language != Language::Yaml || (!selection && !request.asEnvironment && ownOptions)) {
        return std::nullopt;
    }
    // A service whose command is a job stands for that job, unless its variables are wanted.
    std::optional<ChosenMap> service = chooseEnvironment(*repository, file, selection);
    if (service && selection && !request.asEnvironment && service->job.options.empty()) {
        const auto within = std::ranges::find_if(
            jobs, [&](const Job& job) { return job.place.span.begin > service->job.place.span.begin; });
        const std::vector<Job> all = readers::environments(*repository, file, "");
        if (within != jobs.end() && std::ranges::none_of(all, [&](const Job& other) {
                return other.place.span.begin > service->job.place.span.begin &&
                       other.place.span.begin < within->place.span.begin;
            })) {
            return chosenJob(jobs, within - jobs.begin());
        }
    }
    return service;
}

} // namespace tablewright
