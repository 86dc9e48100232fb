// SPDX-License-Identifier: MIT
#include "jobs/Job.h"

#include "common/Text.h"
#include "options/Quoting.h"

#include <algorithm>

namespace tablewright {
namespace {

std::vector<CodeBranch> branchesOrWhole(const Job& job)
{
    if (!job.branches.empty()) {
        return job.branches;
    }
    CodeBranch whole;
    for (const JobOption& option : job.options) {
        whole.certain.insert(option.key);
    }
    whole.possible = whole.certain;
    return {whole};
}

template <typename Item>
void addMissing(std::vector<Item>& items, const std::vector<Item>& more)
{
    for (const Item& item : more) {
        if (std::ranges::find(items, item) == items.end()) {
            items.push_back(item);
        }
    }
}

} // namespace

const JobOption* Job::find(std::string_view key) const
{
    const auto found = std::ranges::find(options, key, &JobOption::key);
    return found == options.end() ? nullptr : &*found;
}

void Job::put(JobOption option)
{
    const auto found = std::ranges::find(options, option.key, &JobOption::key);
    if (found == options.end()) {
        options.push_back(std::move(option));
    } else {
        *found = std::move(option);
    }
}

std::string commonPattern(std::string_view a, std::string_view b)
{
    const std::size_t scheme = a.find("://");
    if (scheme == std::string_view::npos || !b.starts_with(a.substr(0, scheme + 3))) {
        return {};
    }
    return std::string(a.substr(0, scheme + 3)).append(unknownPart);
}

void mergeOption(JobOption& option, const JobOption& other)
{
    addMissing(option.sites, other.sites);
    option.conditional = option.conditional || other.conditional;
    option.secret = option.secret || other.secret;
    option.literalShared = option.literalShared || other.literalShared;
    if (option.literal != other.literal) {
        option.literal = {};
    }
    if (option.kind == other.kind && option.text == other.text) {
        return;
    }
    const auto written = [](const JobOption& each) {
        return each.kind == JobOption::Kind::Text ? doubleQuoted(each.text)
               : each.isKnown()                   ? each.text
                                                  : each.expression;
    };
    option.expression = written(option);
    if (!contains(option.expression, written(other))) {
        option.expression += " or " + written(other);
    }
    option.kind = JobOption::Kind::RunTime;
    option.text = commonPattern(option.text, other.text);
}

bool isWorthListing(const Job& job)
{
    if (job.client != "spark") {
        const std::string uri = job.uri.value_or(job.uriPattern);
        return !job.options.empty() || job.openEnded ||
               (contains(uri, "://") && !uri.starts_with("file:") && !uri.starts_with("memory:"));
    }
    return std::ranges::any_of(job.options, [](const JobOption& option) {
        const std::string_view key =
            std::string_view(option.key).substr(option.key.starts_with("spark.hadoop.") ? 13 : 0);
        const std::string all = option.key + ' ' + option.text;
        return (key.starts_with("fs.") && split(key, '.').size() > 2 && !key.starts_with("fs.trash") &&
                !key.starts_with("fs.default")) ||
               contains(all, ".delta") || contains(all, "lance.") || contains(all, "lance-");
    });
}

void mergeRun(Job& job, Job other)
{
    std::vector<CodeBranch> branches = branchesOrWhole(job);
    addMissing(branches, branchesOrWhole(other));
    if (job.uri != other.uri || job.uriPattern != other.uriPattern) {
        job.uriPattern = commonPattern(job.uri.value_or(job.uriPattern), other.uri.value_or(other.uriPattern));
        job.uri.reset();
    }
    job.openEnded = job.openEnded || other.openEnded;
    addMissing(job.sources, other.sources);
    for (JobOption& option : job.options) {
        if (const JobOption* same = other.find(option.key)) {
            mergeOption(option, *same);
        } else {
            option.conditional = true;
        }
    }
    for (JobOption& option : other.options) {
        if (job.find(option.key) == nullptr) {
            job.options.emplace_back(std::move(option)).conditional = true;
        }
    }
    for (JobOption& variable : other.variables) {
        if (std::ranges::find(job.variables, variable.key, &JobOption::key) == job.variables.end()) {
            job.variables.push_back(std::move(variable));
        }
    }
    job.branches = std::ranges::any_of(job.options, &JobOption::conditional) ? branches : std::vector<CodeBranch>();
}

} // namespace tablewright
