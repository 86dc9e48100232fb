// SPDX-License-Identifier: MIT
#include "jobs/JobEngine.h"

#include "common/Text.h"
#include "engines/Engine.h"
#include "jobs/Pins.h"
#include "jobs/readers/Readers.h"

#include <QRegularExpression>
#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

const JobClient* clientOf(const Job& job)
{
    const Language language = job.place.file->language();
    return job.client.empty()
               ? nullptr
               : &clientNamed(job.client, language == Language::TypeScript || language == Language::JavaScript);
}

/// The length of "spark.sql.catalog.NAME.storage." at the start of a key, or 0.
std::size_t catalogPrefixOf(std::string_view key)
{
    constexpr std::string_view start = "spark.sql.catalog.";
    constexpr std::string_view storage = ".storage.";
    const std::size_t dot = key.find('.', start.size());
    return key.starts_with(start) && dot != std::string_view::npos && key.substr(dot).starts_with(storage)
               ? dot + storage.size()
               : 0;
}

/// By what the file that makes the session does with data frames. Nothing if it does neither, or may do either.
std::optional<bool> writesWithSpark(const SourceFile& file)
{
    static const QRegularExpression writing(
        R"(\.(?:write(?:\(\))?\s*\\?\s*\.|writeStream\b|writeTo\(|when(?:Not)?Matched))"
        R"(|(?i:\b(?:insert\s+(?:into|overwrite)|merge\s+into|delete\s+from|(?:create|replace|alter)\s+table)\b))");
    static const QRegularExpression reading(R"(\.(?:read(?:\(\))?\s*\\?\s*\.|readStream\b|table\())");
    if (!isProgram(file.language()) && file.language() != Language::Jvm) {
        return std::nullopt;
    }
    const QString text = QString::fromUtf8(file.text());
    if (text.contains(writing)) {
        return true;
    }
    const bool mayWrite = text.contains(u".sql(") || text.contains(u"DeltaTable");
    return !mayWrite && text.contains(reading) ? std::optional(false) : std::nullopt;
}

void completeSparkJob(Job& job)
{
    job.writes = writesWithSpark(*job.place.file);
    std::erase_if(job.options, [](const JobOption& option) {
        return !option.key.starts_with("spark.") && !option.key.starts_with("fs.");
    });
    std::ranges::for_each(job.options, readers::noteRunTimeParts);
    const bool lance =
        std::ranges::any_of(job.options, [](const JobOption& option) { return catalogPrefixOf(option.key) > 0; });
    job.format = lance ? "lance" : "delta";
    if (job.branches.empty() && std::ranges::any_of(job.options, &JobOption::conditional)) {
        CodeBranch& branch = job.branches.emplace_back();
        for (const JobOption& option : job.options) {
            branch.possible.insert(option.key);
            if (!option.conditional) {
                branch.certain.insert(option.key);
            }
        }
    }
}

class PinFinder {
public:
    explicit PinFinder(Repository& repository) : m_repository(repository) {}

    /// The job's own word comes first, then that of the nearest folder.
    std::optional<Pin> find(const Job& job, std::string_view package)
    {
        const auto among = [package](const std::vector<Pin>& pins) {
            const auto found = std::ranges::find(pins, package, &Pin::package);
            return found != pins.end() ? std::optional(*found) : std::nullopt;
        };
        const JobOption* packages = job.find("spark.jars.packages");
        if (auto pin = among(pinsInText(job.path(), job.engine + ',' + (packages != nullptr ? packages->text : "")))) {
            pin->origin = packages != nullptr && job.engine.empty() ? packages->place().origin() : job.place.origin();
            return pin;
        }
        // A notebook's %pip line, or the metadata at the top of a script.
        for (const std::string_view line : contains(job.place.file->text(), "==") ? split(job.place.file->text(), '\n')
                                                                                  : std::vector<std::string_view>()) {
            const bool installs =
                line.find_first_of("%!") == 0
                    ? contains(line, " install ")
                    : line.starts_with("#") && contains(line, "\"") &&
                          job.place.file->text().substr(0, 200).find("# /// script") != std::string_view::npos;
            if (auto pin = installs ? among(pinsInText(job.path(), line.substr(1))) : std::nullopt) {
                pin->origin = job.place.file->originAt(line.data() - job.place.file->text().data());
                return pin;
            }
        }
        for (const std::string& folder : m_repository.foldersAround(*job.place.file)) {
            const auto [known, isNew] = m_folders.try_emplace(folder);
            if (isNew) {
                known->second = pinsInFolder(folder, m_repository.nameOf(folder));
            }
            if (auto pin = among(known->second)) {
                return pin;
            }
        }
        return std::nullopt;
    }

private:
    Repository& m_repository;
    std::map<std::string, std::vector<Pin>> m_folders;
};

void settleEngine(Job& job, PinFinder& pins)
{
    const JobClient& client = *clientOf(job);
    const Format format = job.format == "lance" ? Format::Lance : Format::Delta;
    const auto pinned = client.pinnedBy.find(job.format);
    const std::string package = pinned != client.pinnedBy.end() ? pinned->second
                                : format == Format::Lance       ? "pylance"
                                                                : "deltalake";
    const std::optional<Pin> pin = pins.find(job, package);
    // A front end that brings its own engine is the one whose version tells the engine's.
    const std::optional<Engine> library = Engine::named(package);
    const bool known = library && library->plays(Engine::Role::Options);
    job.engine = (known ? library->at(pin ? Version::parse(pin->version) : std::nullopt) : usualEngine(format)).text();
    job.pin = pin ? pin->origin : Origin{};
}

} // namespace

void completeJobs(std::vector<Job>& jobs, const std::shared_ptr<Repository>& repository)
{
    std::ranges::stable_sort(jobs, {}, [](const Job& job) { return std::tie(job.path(), job.place.span.begin); });
    PinFinder pins(*repository);
    std::map<std::string, int> onLine;
    for (Job& job : jobs) {
        job.files = repository;
        job.name = job.place.label();
        const int number = ++onLine[job.name];
        job.selection = number > 1 ? fmt::format("{}#{}", job.name, number) : job.name;
        if (job.client == "spark") {
            completeSparkJob(job);
        }
        settleEngine(job, pins);
    }
}

std::string flatKeyOf(const Job& job, std::string_view key)
{
    constexpr std::string_view hadoop = "spark.hadoop.";
    return std::string(
        job.client != "spark" ? key : key.substr(key.starts_with(hadoop) ? hadoop.size() : catalogPrefixOf(key)));
}

std::string plainTextOf(const JobOption& option)
{
    return option.kind == JobOption::Kind::Boolean  ? toLower(option.text)
           : option.kind == JobOption::Kind::Number ? replaceAll(option.text, "_", "")
                                                    : option.text;
}

std::optional<PassedOption> passedOn(const Job& job, const JobOption& option)
{
    PassedOption passed{option.key, plainTextOf(option)};
    const JobClient* client = clientOf(job);
    if (client == nullptr) {
        return passed;
    }
    if (job.client == "spark") {
        // Hadoop's configuration also serves Hive, Parquet and others, whose keys are told apart by keeping the prefix.
        const bool forOthers = option.key.starts_with("spark.hadoop.") && !option.key.starts_with("spark.hadoop.fs.");
        passed.name = forOthers ? option.key : flatKeyOf(job, option.key);
        const bool unread = !option.sites.empty() && option.sites.front().unread;
        return unread || (job.format == "lance" && catalogPrefixOf(option.key) == 0) ? std::nullopt
                                                                                     : std::optional(passed);
    }
    if (const auto section = client->sections.find(option.section); section != client->sections.end()) {
        const auto field = section->second.keys.find(option.key);
        if (field == section->second.keys.end()) {
            return std::nullopt;
        }
        const FieldTranslation& to = field->second;
        return PassedOption{to.name, to.negated && option.isKnown() ? (passed.text == "true" ? "false" : "true")
                                                                    : passed.text + (option.isKnown() ? to.unit : "")};
    }
    if (const std::optional<Engine> frontEnd =
            client->frontEnd.empty() ? std::nullopt : Engine::named(client->frontEnd)) {
        passed.name = frontEnd->passedOn(option.key).value_or(option.key);
        const bool keptOnRead = job.writes == false && std::ranges::count(client->keepsOnRead, option.key) > 0;
        return keptOnRead || frontEnd->consumes(passed.name) ? std::nullopt : std::optional(passed);
    }
    return passed;
}

std::vector<std::pair<PassedOption, const JobOption*>> addedByClient(const Job& job)
{
    const JobClient* client = clientOf(job);
    const JobOption* endpoint = client != nullptr ? job.find(client->allowsHttpFor) : nullptr;
    if (endpoint == nullptr || endpoint->section.empty() || !endpoint->text.starts_with("http://") ||
        job.find("aws_allow_http") != nullptr) {
        return {};
    }
    return {{{"aws_allow_http", "true"}, endpoint}};
}

bool takesOnlyStrings(const Job& job)
{
    const JobClient* client = clientOf(job);
    return client != nullptr && !client->typed;
}

} // namespace tablewright
