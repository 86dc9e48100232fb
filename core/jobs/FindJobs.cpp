// SPDX-License-Identifier: MIT
#include "jobs/FindJobs.h"

#include "common/Files.h"
#include "common/Log.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "jobs/JobEngine.h"
#include "jobs/Markers.h"
#include "jobs/Walk.h"
#include "jobs/code/Evaluate.h"
#include "jobs/readers/Readers.h"

#include <fmt/core.h>

#include <future>
#include <thread>

namespace tablewright {
namespace {

constexpr std::size_t maxCodeBytes = std::size_t{4} << 20;
/// A parameter is followed through this many files, each calling the one before.
constexpr int mostCallerRounds = 4;
/// A function with more callers than this is taken to get anything.
constexpr std::size_t mostCallerFiles = 500;

bool isProgram(Language language)
{
    return language == Language::Python || language == Language::TypeScript || language == Language::JavaScript;
}

template <typename Work>
void forEachInParallel(std::size_t count, const Work& work)
{
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            work(index);
        }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t thread = 1; thread < std::min<std::size_t>({count, std::thread::hardware_concurrency(), 8});
         ++thread) {
        helpers.push_back(std::async(std::launch::async, drain));
    }
    drain();
    std::ranges::for_each(helpers, &std::future<void>::get);
}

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
            state.leads.emplace();
        }
    }

    void run()
    {
        std::vector<Files::value_type*> wanted;
        for (auto& file : m_files) {
            wanted.push_back(&file);
        }
        std::atomic<std::size_t> done = 0;
        forEachInParallel(wanted.size(), [&](std::size_t index) {
            m_progress.report(done++, wanted.size());
            attempt(*wanted[index], false);
        });
        for (int round = 0; round < mostCallerRounds && evaluateCallers(); ++round) {
        }
    }

    void throwFailure() const
    {
        for (const auto& [path, state] : m_files) {
            if (state.wanted && state.failure) {
                throw Error(*state.failure);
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
        for (auto& [path, state] : m_files) {
            if (!state.wanted) {
                continue;
            }
            ++found.files;
            std::ranges::move(state.jobs, std::back_inserter(jobs));
            std::ranges::move(state.skipped, std::back_inserter(found.skipped));
            if (state.failure) {
                found.skipped.push_back({m_repository->nameOf(path), reasonOf(*state.failure)});
            }
        }
        completeJobs(jobs, m_repository);
        std::ranges::move(jobs, std::back_inserter(found.jobs));
    }

private:
    struct FileState {
        bool wanted = false;
        bool named = false;
        code::Leads leads;
        std::optional<std::string> importLines;
        std::vector<Job> jobs; ///< Those that need no evaluator.
        code::Evaluation evaluation;
        std::vector<SkippedFile> skipped;
        std::optional<Error> failure;
    };
    using Files = std::map<std::string, FileState>;
    struct Seen {
        const code::Run* run;
        const std::string* entry;
    };
    using Calls = std::map<std::tuple<std::string, std::size_t, std::size_t>, std::vector<Seen>>;

    void attempt(Files::value_type& file, bool regardless)
    {
        auto& [path, state] = file;
        try {
            if (!regardless && !state.named) {
                const std::string bytes = readFile(path, maxSourceFileBytes);
                state.importLines = isProgram(languageOf(path)) ? importLinesOf(bytes) : "";
                if (!mayHoldJob(languageOf(path), bytes)) {
                    return;
                }
            }
            read(m_repository->open(path), state);
        } catch (const Error& error) {
            state.failure = error;
        }
    }

    void read(const SourceFile& file, FileState& state)
    {
        const Language language = file.language();
        if (file.text().size() > maxCodeBytes && !state.named) {
            throw Error({file.name()}, "is larger than the limit of " + describeBytes(maxCodeBytes));
        }
        if (isProgram(language)) {
            state.skipped = m_repository->programOf(file).skipped;
            state.evaluation = code::evaluateFile(*m_repository, file, m_environment, state.leads);
        }
        state.jobs = language == Language::Python       ? readers::dltPipelines(*m_repository, file)
                     : language == Language::Jvm        ? readers::jvmBuilders(file)
                     : language == Language::Shell      ? readers::shellScript(file)
                     : language == Language::Yaml       ? readers::yamlJobs(*m_repository, file)
                     : language == Language::Xml        ? readers::hadoopXml(file)
                     : language == Language::Properties ? readers::sparkDefaults(file)
                                                        : std::vector<Job>();
    }

    /// For each call, the runs that suppose least.
    Calls bestRuns() const
    {
        std::set<const code::Term*> called;
        Calls calls;
        for (const auto& [path, state] : m_files) {
            called.insert(state.evaluation.called.begin(), state.evaluation.called.end());
            for (const code::Run& run : state.evaluation.runs) {
                const SourcePlace& place = run.job.place;
                calls[{m_repository->pathOf(*place.file), place.span.begin, place.span.end}].push_back({&run, &path});
            }
        }
        const auto doubtOf = [&called](const Seen& seen) {
            const bool superseded = std::ranges::any_of(
                seen.run->assumed, [&called](const code::Term* term) { return called.contains(term); });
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

    /// The functions and classes whose arguments might settle more of some job, by the module to import them from.
    std::map<std::string, std::set<std::string>> wantedCallees() const
    {
        std::map<std::string, std::set<std::string>> callees;
        for (const auto& [place, runs] : bestRuns()) {
            for (const Seen& seen : runs) {
                const Job& job = seen.run->job;
                const bool settled = job.uri && !job.openEnded && std::ranges::all_of(job.options, &JobOption::isKnown);
                for (const code::Term* term : settled ? std::vector<const code::Term*>() : seen.run->assumed) {
                    if (term->kind == code::Term::Kind::Function && (*term)[0].parts.empty()) {
                        continue;
                    }
                    callees[moduleNameOf(*seen.entry)].insert(term->text);
                    if (isRegularFile(folderOf(*seen.entry) + "/__init__.py") ||
                        isRegularFile(folderOf(*seen.entry) + "/index.ts")) {
                        callees[std::string(fileName(folderOf(*seen.entry)))].insert(term->text);
                    }
                }
            }
        }
        return callees;
    }

    /// Whether any file was evaluated.
    bool evaluateCallers()
    {
        auto callees = wantedCallees();
        for (auto& [module, names] : callees) {
            std::erase_if(names, [this, &from = module](const std::string& name) {
                return !m_sought.emplace(from, name).second;
            });
        }
        std::erase_if(callees, [](const auto& each) { return each.second.empty(); });
        std::vector<Files::value_type*> others;
        for (const std::string& path : callees.empty() ? std::vector<std::string>() : m_repository->listing()) {
            if (auto* file = isProgram(languageOf(path)) ? &*m_files.try_emplace(path).first : nullptr;
                file != nullptr && !file->second.leads.contains("")) {
                others.push_back(file);
            }
        }
        std::vector<Files::value_type*> callers(others.size());
        forEachInParallel(others.size(), [&](std::size_t index) {
            m_progress.throwIfCancelled();
            callers[index] = mayCall(*others[index], callees) ? others[index] : nullptr;
        });
        std::erase(callers, nullptr);
        callers.resize(callers.size() > mostCallerFiles ? 0 : callers.size());
        forEachInParallel(callers.size(), [&](std::size_t index) {
            m_progress.throwIfCancelled();
            attempt(*callers[index], true);
        });
        return !callers.empty();
    }

    /// Whether the file has gained a lead.
    static bool mayCall(Files::value_type& file, const std::map<std::string, std::set<std::string>>& callees)
    {
        code::Leads& leads = file.second.leads;
        const std::size_t known = leads.size();
        std::optional<std::string> bytes;
        const auto text = [&]() -> const std::string& {
            return bytes ? *bytes : bytes.emplace(readFile(file.first, maxCodeBytes));
        };
        try {
            const std::string& lines = file.second.importLines ? *file.second.importLines
                                                               : file.second.importLines.emplace(importLinesOf(text()));
            for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end + 1) {
                for (end = begin; isAsciiAlphanumeric(lines[end]) || lines[end] == '_' || lines[end] == '-';) {
                    ++end;
                }
                const auto found = end > begin ? callees.find(lines.substr(begin, end - begin)) : callees.end();
                if (found != callees.end()) {
                    std::ranges::copy_if(
                        found->second, std::inserter(leads, leads.end()),
                        [&](const std::string& name) { return name.empty() || holdsWord(text(), name); });
                }
            }
        } catch (const Error& error) {
            logDetail(error.what());
        }
        return leads.size() > known;
    }

    std::shared_ptr<Repository> m_repository;
    const Document* m_environment;
    Progress& m_progress;
    Files m_files;
    std::set<std::pair<std::string, std::string>> m_sought;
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
