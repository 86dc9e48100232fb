// SPDX-License-Identifier: MIT
#include "jobs/FindJobs.h"

#include "common/Files.h"
#include "common/Log.h"
#include "common/Paths.h"
#include "common/Tasks.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "jobs/Callees.h"
#include "jobs/JobEngine.h"
#include "jobs/Markers.h"
#include "jobs/Walk.h"
#include "jobs/code/Evaluate.h"
#include "jobs/readers/Readers.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace tablewright {
namespace {

constexpr std::size_t maxCodeBytes = std::size_t{4} << 20;
/// A parameter is followed through this many files, each calling the one before.
constexpr int mostCallerRounds = 4;
/// A function with more callers than this is taken to get anything.
constexpr std::size_t mostCallerFiles = 500;

std::string reasonOf(const Error& error)
{
    const Origin& origin = error.origin();
    const std::string_view text = error.what();
    const std::string_view cause =
        text.substr(origin.file.empty() ? 0 : std::min(text.find(' ', origin.text().size()) + 1, text.size()));
    return origin.line > 0 ? fmt::format("line {}: {}", origin.line, cause) : std::string(cause);
}

/// The name by which other files import this one.
std::string moduleNameOf(const std::string& path)
{
    const std::string_view name = fileName(path);
    const std::string_view stem = name.substr(0, name.rfind('.'));
    return std::string(stem == "__init__" || stem == "index" ? fileName(folderOf(path)) : stem);
}

/// By the names that pytest, Jest and their like look for. The path starts at the repository's top.
bool isTestPath(std::string_view path)
{
    const std::string_view name = fileName(path);
    return name.starts_with("test_") || name.ends_with("_test.py") || name == "conftest.py" ||
           contains(name, ".test.") || contains(name, ".spec.") || contains(path, "/tests/") ||
           contains(path, "/test/") || contains(path, "/__tests__/");
}

/// The search for jobs in one repository.
class JobSearch {
public:
    JobSearch(std::shared_ptr<Repository> repository, const Document* environment, Progress& progress)
        : m_repository(std::move(repository)), m_environment(environment), m_progress(progress)
    {
    }

    /// A file that was `named` is read whatever it mentions, and the jobs that it leads to count too.
    void add(const std::string& path, bool named)
    {
        FileState& state = m_files[path];
        state.wanted = true;
        state.named = state.named || named;
        if (named) {
            readingOf(state).leads.emplace();
        }
    }

    void run()
    {
        std::vector<Files::value_type*> wanted;
        for (auto& file : m_files) {
            wanted.push_back(&file);
        }
        forEachFile(wanted, [this](Files::value_type& file) { attempt(file, false); });
        for (int round = 0; round < mostCallerRounds && evaluateCallers(); ++round) {
        }
    }

    void throwFailure() const
    {
        for (const auto& [path, state] : m_files) {
            if (state.wanted && state.reading && state.reading->failure) {
                throw Error(*state.reading->failure);
            }
        }
    }

    void collect(FoundJobs& found)
    {
        std::vector<Job> jobs;
        for (const auto& [place, runs] : bestRuns()) {
            Job& job = jobs.emplace_back(runs.front().run->job);
            std::for_each(runs.begin() + 1, runs.end(), [&job](const Seen& seen) { mergeRun(job, seen.run->job); });
        }
        std::vector<Job> written;
        for (auto& [path, state] : m_files) {
            found.files += state.wanted ? 1 : 0;
            if (!state.wanted || !state.reading) {
                continue;
            }
            std::ranges::move(state.reading->jobs, std::back_inserter(written));
            std::ranges::move(state.reading->skipped, std::back_inserter(found.skipped));
            if (state.reading->failure) {
                found.skipped.push_back({m_repository->nameOf(path), reasonOf(*state.reading->failure)});
            }
        }
        readers::joinDltJobs(jobs, written);
        std::ranges::move(written, std::back_inserter(jobs));
        completeJobs(jobs, m_repository);
        std::ranges::move(jobs, std::back_inserter(found.jobs));
    }

private:
    struct FileReading {
        code::Leads leads;
        code::Leads newLeads;               ///< Of the round under way.
        std::vector<Job> jobs;              ///< Those that need no evaluator.
        std::optional<std::size_t> leading; ///< How many of its functions led to a job when it was last evaluated.
        code::Evaluation evaluation;
        std::vector<SkippedFile> skipped;
        std::optional<Error> failure;
    };
    struct FileState {
        bool wanted = false;
        bool named = false;
        std::optional<std::string> importLines;
        std::unique_ptr<FileReading> reading; ///< Null for nearly every file.
    };
    using Files = std::map<std::string, FileState>;
    struct Seen {
        const code::Run* run;
        const std::string* entry;
    };
    using Calls = std::map<std::tuple<std::string, std::size_t, std::size_t>, std::vector<Seen>>;

    static FileReading& readingOf(FileState& state)
    {
        if (!state.reading) {
            state.reading = std::make_unique<FileReading>();
        }
        return *state.reading;
    }

    /// In batches, since most files take less time than handing one to a thread does.
    void forEachFile(const std::vector<Files::value_type*>& files, const std::function<void(Files::value_type&)>& work)
    {
        if (files.size() == 1) {
            return work(*files.front());
        }
        const std::size_t batch = std::clamp<std::size_t>(files.size() / 64, 1, 128);
        Tasks tasks(Tasks::Bound::Processor, m_progress);
        for (std::size_t first = 0; first < files.size(); first += batch) {
            tasks.add([&, first](const Progress& progress) {
                for (std::size_t index = first; index < std::min(first + batch, files.size()); ++index) {
                    progress.throwIfCancelled();
                    work(*files[index]);
                }
            });
        }
        tasks.finish();
    }

    void attempt(Files::value_type& file, bool regardless)
    {
        auto& [path, state] = file;
        try {
            if (!regardless && !state.named) {
                const Glance glance = glanceAt(languageOf(path), readFile(path, maxSourceFileBytes));
                state.importLines = glance.importLines; // A copy has no room to spare.
                if (!glance.mayHoldJob) {
                    return;
                }
            }
            read(m_repository->open(path), state.named, readingOf(state));
        } catch (const Error& error) {
            readingOf(state).failure = error;
        }
    }

    void read(const SourceFile& file, bool named, FileReading& reading)
    {
        const Language language = file.language();
        if (file.text().size() > maxCodeBytes && !named) {
            throw Error({file.name()}, "is larger than the limit of " + describeBytes(maxCodeBytes));
        }
        const auto program = isProgram(language) ? m_repository->programOf(file) : nullptr;
        if (program) {
            const code::Leads leads = code::leadsWithin(file, *program, reading.leads);
            const std::size_t leading = code::countLeading(*program, leads);
            if (std::exchange(reading.leading, leading) == leading) {
                return;
            }
            reading.skipped = program->skipped;
            reading.evaluation = code::evaluateFile(*m_repository, file, m_environment, leads);
        }
        reading.jobs = language == Language::Python       ? readers::dltPipelines(*m_repository, file)
                       : language == Language::Jvm        ? readers::jvmBuilders(file)
                       : language == Language::Shell      ? readers::shellScript(file)
                       : language == Language::Yaml       ? readers::yamlJobs(*m_repository, file)
                       : language == Language::Xml        ? readers::hadoopXml(file)
                       : language == Language::Properties ? readers::sparkDefaults(file)
                                                          : std::vector<Job>();
        if (!file.cells().empty()) {
            std::ranges::move(readers::jvmBuilders(file), std::back_inserter(reading.jobs));
        }
    }

    bool isTest(std::string_view path) const
    {
        const std::string_view root = withoutTrailingSlashes(m_repository->root());
        return isTestPath(path.substr(path.starts_with(root) ? root.size() : 0));
    }

    /// For each call, the runs that suppose least.
    Calls bestRuns() const
    {
        std::set<code::Definition> called;
        Calls calls;
        for (const auto& [path, state] : m_files) {
            if (!state.reading) {
                continue;
            }
            const code::Evaluation& evaluation = state.reading->evaluation;
            // What a test passes to the code under test is made up, and says nothing of what the job is given.
            const auto speaksFor = [this, madeUp = !state.named && isTest(path)](const SourceFile* file) {
                return !madeUp || isTest(m_repository->pathOf(*file));
            };
            std::ranges::copy_if(evaluation.called, std::inserter(called, called.end()), speaksFor,
                                 &code::Definition::file);
            for (const code::Run& run : evaluation.runs) {
                if (const SourcePlace& place = run.job.place; speaksFor(place.file)) {
                    calls[{m_repository->pathOf(*place.file), place.span.begin, place.span.end}].push_back(
                        {&run, &path});
                }
            }
        }
        const auto doubtOf = [&called](const Seen& seen) {
            const bool superseded = std::ranges::any_of(
                seen.run->assumed, [&called](const code::Definition& each) { return called.contains(each); });
            return (superseded ? 1 : 0) + (seen.run->unreachable ? 2 : 0);
        };
        for (auto call = calls.begin(); call != calls.end();) {
            std::vector<Seen>& runs = call->second;
            const auto home = m_files.find(std::get<0>(call->first));
            const bool wanted =
                (home != m_files.end() && home->second.wanted) ||
                std::ranges::any_of(runs, [this](const Seen& seen) { return m_files.at(*seen.entry).named; });
            const int least = doubtOf(std::ranges::min(runs, {}, doubtOf));
            std::erase_if(runs, [&](const Seen& seen) {
                return doubtOf(seen) > least || (seen.run->borrowed && least % 2 == 1);
            });
            call = wanted && !runs.empty() ? std::next(call) : calls.erase(call);
        }
        return calls;
    }

    /// The functions and classes whose arguments might settle more of some job, and whose callers are yet to be sought.
    void findNewCallees(Callees& callees, Callees& ofTests)
    {
        const auto seek = [&](std::string_view module, const code::Definition& callee) {
            const bool inTest = isTest(m_repository->pathOf(*callee.file));
            if (const auto [sought, isNew] = m_sought.emplace(module, callee.name, inTest); isNew) {
                (inTest ? ofTests : callees).add(std::get<0>(*sought), std::get<1>(*sought));
            }
        };
        for (const auto& [place, runs] : bestRuns()) {
            for (const Seen& seen : runs) {
                const Job& job = seen.run->job;
                const bool settled = job.uri && !job.openEnded && std::ranges::all_of(job.options, &JobOption::isKnown);
                const std::string folder = folderOf(*seen.entry);
                for (const code::Definition& assumed : seen.run->assumed) {
                    if (settled || !assumed.takesArguments) {
                        continue;
                    }
                    seek(moduleNameOf(*seen.entry), assumed);
                    if (isRegularFile(folder + "/__init__.py") || isRegularFile(folder + "/index.ts")) {
                        seek(fileName(folder), assumed);
                    }
                }
            }
        }
    }

    /// Whether any file was evaluated.
    bool evaluateCallers()
    {
        Callees callees;
        Callees ofTests;
        findNewCallees(callees, ofTests);
        if (callees.empty() && ofTests.empty()) {
            return false;
        }
        if (!std::exchange(m_knowsEveryFile, true)) {
            for (const std::string& path : m_repository->listing()) {
                if (!m_files.contains(path) && isProgram(languageOf(path))) {
                    m_files.try_emplace(path);
                }
            }
        }
        std::vector<Files::value_type*> files;
        for (auto& file : m_files) {
            if (!file.second.reading || !file.second.reading->leads.contains("")) {
                files.push_back(&file);
            }
        }
        forEachFile(files, [&](Files::value_type& file) { noteLeads(file, isTest(file.first) ? ofTests : callees); });
        keepCallers(files);
        forEachFile(files, [this](Files::value_type& file) { attempt(file, true); });
        return !files.empty();
    }

    /// Leaves the files that have gained a lead which not too many others share.
    static void keepCallers(std::vector<Files::value_type*>& files)
    {
        std::erase_if(files, [](const Files::value_type* file) { return !file->second.reading; });
        std::map<std::string, std::size_t> callers;
        for (const Files::value_type* file : files) {
            for (const std::string& lead : file->second.reading->newLeads) {
                ++callers[lead];
            }
        }
        std::vector<Files::value_type*> kept;
        for (Files::value_type* file : files) {
            FileReading& reading = *file->second.reading;
            std::erase_if(reading.newLeads, [&](const std::string& lead) { return callers[lead] > mostCallerFiles; });
            if (!reading.newLeads.empty()) {
                reading.leads.merge(reading.newLeads);
                kept.push_back(file);
            }
        }
        files = std::move(kept);
    }

    static void noteLeads(Files::value_type& file, const Callees& callees)
    {
        if (callees.empty()) {
            return;
        }
        FileState& state = file.second;
        const Language language = languageOf(file.first);
        std::optional<std::string> bytes;
        const auto text = [&]() -> std::string_view {
            return bytes ? *bytes : bytes.emplace(readFile(file.first, maxCodeBytes));
        };
        try {
            if (!state.importLines) {
                state.importLines = glanceAt(language, text()).importLines;
            }
            for (const std::string& lead : callees.namedBy(language, *state.importLines, text)) {
                if (!readingOf(state).leads.contains(lead)) {
                    state.reading->newLeads.insert(lead);
                }
            }
        } catch (const Error& error) {
            logDetail(error.what());
        }
    }

    std::shared_ptr<Repository> m_repository;
    const Document* m_environment;
    Progress& m_progress;
    Files m_files;
    bool m_knowsEveryFile = false;
    std::set<std::tuple<std::string, std::string, bool>> m_sought; ///< Module, name, and whether it is a test's.
};

} // namespace

FoundJobs findJobs(const std::vector<std::string>& paths, const Document* environment, Progress& progress)
{
    std::map<std::string, std::pair<std::shared_ptr<Repository>, std::unique_ptr<JobSearch>>> searches;
    FoundJobs found;
    for (const std::string& given : paths) {
        const std::string path = absolutePathOf(given);
        if (given.empty() || (!isFolderAt(path) && !isRegularFile(path))) {
            throw Error({given}, "there is no such file or folder");
        }
        const std::string root = repositoryRootOf(path);
        auto& [repository, search] = searches[root];
        if (!search) {
            repository = std::make_shared<Repository>(root, !given.starts_with('/') && !isBuiltIn(given));
            search = std::make_unique<JobSearch>(repository, environment, progress);
        }
        const bool isFile = !isFolderAt(path);
        std::vector<std::string> files = isFile ? std::vector{path} : listSourceTree(path, progress);
        for (const std::string& file : files) {
            if (languageOf(file) != Language::Other) {
                search->add(file, isFile);
            } else if (isFile) {
                found.skipped.push_back({given, "its name is not that of a kind of file that holds jobs"});
            }
        }
        if (path == root) {
            repository->giveListing(std::move(files));
        }
    }
    for (auto& [root, each] : searches) {
        each.second->run();
        each.second->collect(found);
    }
    std::erase_if(found.jobs, [](const Job& job) { return !isWorthListing(job); });
    return found;
}

std::vector<Job> jobsOfFile(const std::shared_ptr<Repository>& repository, const SourceFile& file,
                            const Document* environment)
{
    Progress progress;
    JobSearch search(repository, environment, progress);
    search.add(repository->pathOf(file), true);
    search.run();
    search.throwFailure();
    FoundJobs found;
    search.collect(found);
    const auto isElsewhere = [&file](const Job& job) { return job.place.file != &file; };
    if (!std::ranges::all_of(found.jobs, isElsewhere)) {
        std::erase_if(found.jobs, isElsewhere);
    }
    return std::move(found.jobs);
}

} // namespace tablewright
