// SPDX-License-Identifier: MIT
#include "engines/Access.h"

#include "common/Text.h"
#include "engines/FeatureData.h"

#include <QRegularExpression>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

void addOnce(std::vector<std::string>& names, const std::string& name)
{
    if (!name.empty() && std::ranges::find(names, name) == names.end()) {
        names.push_back(name);
    }
}

std::string noteOnGrade(Grade grade, const Release& release, Right right)
{
    const bool reading = right == Right::Read;
    if (grade == Grade::Wrong) {
        return reading ? "A read raises no error, but gives the wrong rows."
                       : "An append is accepted, but damages the table for other clients.";
    }
    return grade == Grade::Otherwise ? (reading ? release.source->otherRead : release.source->otherAppend) : "";
}

Permission permissionIn(const Release& release, const std::vector<Requirement>& requirements, Right right)
{
    Permission permission{
        .remark = release.source->remark, .basis = release.source->basis, .source = release.source->citation};
    std::vector<std::string> open;
    Grade worst = Grade::Works;
    for (const Requirement& requirement : requirements) {
        if (right == Right::Read && !requirement.ofReaders) {
            continue;
        }
        const Grade grade = release.grade(right, requirement.key).value_or(requirement.unlisted);
        worst = std::min(worst, grade);
        if (grade == Grade::Unknown) {
            addOnce(open, requirement.name);
        } else if (grade != Grade::Works) {
            for (const std::string& feature : requirement.implies) {
                addOnce(permission.blockedBy, release.grade(right, feature) == Grade::Works ? "" : feature);
            }
            addOnce(permission.blockedBy, requirement.name);
        }
    }
    permission.ability = worst == Grade::Works     ? Ability::Yes
                         : worst == Grade::Unknown ? Ability::Unknown
                                                   : Ability::No;
    if (worst == Grade::Unknown) {
        permission.note = fmt::format("{} {}.",
                                      permission.basis == Basis::Documented ? "Its documentation is silent on"
                                                                            : "It was not checked with",
                                      open.empty() ? "this" : listInWords(open));
    } else if (worst == Grade::Refuses && release.grade(right, "any table") == Grade::Refuses) {
        permission.blockedBy.clear();
        permission.note = "It does not write to such tables.";
    } else if (open.empty()) {
        permission.note = noteOnGrade(worst, release, right);
    }
    return permission;
}

Permission unknownBecause(const Permission& permission, std::string why)
{
    return {.remark = std::move(why), .basis = permission.basis, .source = permission.source};
}

Permission withRemark(Permission permission, const std::string& remark)
{
    permission.remark += (permission.remark.empty() ? "" : " ") + remark;
    return permission;
}

} // namespace

std::string_view abilityName(Ability ability)
{
    return std::array{"no", "unknown", "yes"}.at(static_cast<std::size_t>(ability));
}

Permission permissionOf(const Engine& client, const Table& table, Right right)
{
    const std::vector<Release>& releases = releasesOf(client, table.format);
    if (releases.empty()) {
        if (const Engine reader = client.reader(table.format); reader != client) {
            return withRemark(permissionOf(reader, table, right),
                              fmt::format("It opens tables with {}.", reader.title()));
        }
        return {.note = "It was not run, and no documentation of it was read."};
    }
    const std::vector<Requirement> requirements = requirementsOf(table);
    const auto in = [&](const Release& release) { return permissionIn(release, requirements, right); };
    const std::optional<Version>& version = client.version();
    if (!version) {
        return in(releases.back());
    }
    if (!releases.back().version) {
        return withRemark(in(releases.back()), "The documentation is of its current release.");
    }
    const auto later = std::ranges::lower_bound(releases, version, {}, &Release::version);
    if (later != releases.end() && later->version == version) {
        return in(*later);
    }
    // Beyond the known versions, clients are taken to gain features and not to lose them.
    if (later == releases.begin() || later == releases.end()) {
        const bool older = later == releases.begin();
        const Release& nearest = older ? releases.front() : releases.back();
        const std::string remark =
            fmt::format("The {} known version is {}.", older ? "oldest" : "newest", nearest.spelled);
        Permission permission = in(nearest);
        return permission.ability == (older ? Ability::No : Ability::Yes) ? withRemark(std::move(permission), remark)
                                                                          : unknownBecause(permission, remark);
    }
    const Release& earlier = *std::prev(later);
    Permission permission = in(earlier);
    if (const Permission next = in(*later); next.ability != permission.ability) {
        return unknownBecause(next,
                              fmt::format("It lies between {} and {}, which differ.", earlier.spelled, later->spelled));
    }
    return withRemark(std::move(permission),
                      fmt::format("It lies between {} and {}, which agree.", earlier.spelled, later->spelled));
}

std::optional<std::string> firstVersionWith(const Engine& client, const Table& table, Right right)
{
    const std::vector<Requirement> requirements = requirementsOf(table);
    for (const Release& release : releasesOf(client, table.format)) {
        if (client.version() && release.version > client.version() &&
            permissionIn(release, requirements, right).ability == Ability::Yes) {
            return release.spelled;
        }
    }
    return std::nullopt;
}

std::vector<Engine> knownReleases(const Engine& client, Format format)
{
    std::vector<Engine> engines;
    for (const Release& release : releasesOf(client, format)) {
        engines.push_back(release.version ? Engine::parse(client.id() + '@' + release.spelled, Engine::Role::Client)
                                          : client.at(std::nullopt));
    }
    return engines;
}

std::string defaultFileVersion(const Engine& client)
{
    const std::vector<Release>& releases = releasesOf(client, Format::Lance);
    return releases.empty() ? "" : valueIn(releases.back().source->fileVersions, client.version()).value_or("");
}

std::optional<Engine> clientSigning(const std::string& signature, Format format)
{
    for (const Engine& client : Engine::all(Engine::Role::Client, format)) {
        for (const FeatureSource& source : featureSourcesOf(client)) {
            if (source.signature.empty() || source.format != format) {
                continue;
            }
            const QRegularExpressionMatch match =
                QRegularExpression(QString::fromStdString(source.signature)).match(QString::fromStdString(signature));
            const std::string version = match.captured(match.lastCapturedIndex()).toStdString();
            if (match.hasMatch() && Version::parse(version)) {
                return Engine::parse(client.id() + '@' + version, Engine::Role::Client);
            }
        }
    }
    return std::nullopt;
}

} // namespace tablewright
