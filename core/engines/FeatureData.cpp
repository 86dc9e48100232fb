// SPDX-License-Identifier: MIT
#include "engines/FeatureData.h"

#include "catalog/EngineFiles.h"
#include "common/Text.h"

#include <nlohmann/json.hpp>

#include <mutex>

namespace tablewright {
namespace {

struct ClientData {
    std::vector<FeatureSource> sources;
    std::vector<Release> releases;
};

/// "yes" holds for all versions, and {"1.4.0": "yes"} from that one on.
template <typename Convert>
auto readSteps(const nlohmann::json& entry, Convert convert)
{
    Steps<decltype(convert(entry))> steps;
    for (const auto& [since, value] : entry.items()) {
        steps.emplace(Version::parse(since).value_or(Version{}), convert(value));
    }
    return steps;
}

Grade gradeInData(const std::string& word)
{
    static const std::map<std::string, Grade> grades{{"no", Grade::Refuses},
                                                     {"wrong", Grade::Wrong},
                                                     {"otherwise", Grade::Otherwise},
                                                     {"unknown", Grade::Unknown},
                                                     {"yes", Grade::Works}};
    return grades.at(word);
}

FeatureSource readFeatureSource(const nlohmann::json& file, Basis basis)
{
    FeatureSource source{.format = file.at("format") == formatName(Format::Lance) ? Format::Lance : Format::Delta,
                         .basis = basis,
                         .remark = file.value("remark", ""),
                         .signature = file.value("signature", ""),
                         .otherRead = file.value("other_read", ""),
                         .otherAppend = file.value("other_append", "")};
    if (basis == Basis::Documented) {
        source.citation = file.value("link", "") + ", as of " + file.value("date", "");
    }
    const std::string versions = file.value("versions", "");
    for (const std::string_view version : split(versions, ' ')) {
        source.versions.emplace_back(version);
    }
    const std::array names{"read", "append", file.contains("alter") ? "alter" : "append"};
    for (std::size_t right = 0; right < names.size(); ++right) {
        for (const auto& [requirement, entry] : file.at(names.at(right)).items()) {
            source.grades.at(right).emplace(requirement, readSteps(entry, gradeInData));
        }
    }
    source.fileVersions = readSteps(file.value("file_version", nlohmann::json::object()),
                                    [](const std::string& version) { return version; });
    return source;
}

const ClientData& clientDataOf(const Engine& client)
{
    static std::mutex mutex;
    static std::map<std::string, ClientData> loaded;
    const std::scoped_lock lock(mutex);
    const auto [place, isNew] = loaded.try_emplace(client.id());
    ClientData& data = place->second;
    if (!isNew) {
        return data;
    }
    for (const auto& [name, basis] : {std::pair{"documented.json", Basis::Documented},
                                      {"source.json", Basis::Read},
                                      {"features.json", Basis::Ran}}) {
        if (const nlohmann::json file = readEngineFile(client.id(), name); !file.empty()) {
            data.sources.push_back(readFeatureSource(file, basis));
        }
    }
    // Of two sources for one version, the later is the surer.
    std::map<std::optional<Version>, Release> releases;
    for (const FeatureSource& source : data.sources) {
        for (const std::string& version : source.versions) {
            releases[Version::parse(version)] = {Version::parse(version), version, &source};
        }
    }
    for (auto& [version, release] : releases) {
        data.releases.push_back(std::move(release));
    }
    return data;
}

} // namespace

std::optional<Grade> Release::grade(Right right, std::string_view requirement) const
{
    const auto& grades = source->grades.at(static_cast<std::size_t>(right));
    const auto found = grades.find(requirement);
    // What is documented from some version on is missing before it.
    return found == grades.end() ? std::nullopt
                                 : std::optional(valueIn(found->second, version).value_or(Grade::Refuses));
}

const std::vector<FeatureSource>& featureSourcesOf(const Engine& client)
{
    return clientDataOf(client).sources;
}

const std::vector<Release>& releasesOf(const Engine& client, Format format)
{
    static const std::vector<Release> none;
    const ClientData& data = clientDataOf(client);
    return !data.sources.empty() && data.sources.front().format == format ? data.releases : none;
}

} // namespace tablewright
