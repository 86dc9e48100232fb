// SPDX-License-Identifier: MIT
#include "scenario/Suite.h"

#include "common/Files.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "widgets/Strings.h"

#include <QDir>

#include <algorithm>

namespace tablewright {
namespace {

SuiteMember memberAt(const std::string& path, const std::string& folder)
{
    const std::string stem = QFileInfo(qt(path)).completeBaseName().remove(".scenario").toStdString();
    SuiteMember member{.name = joinPath(folder, stem), .path = path};
    try {
        member.text = readFile(path, largestScenario);
        member.scenario = parseScenario(path, member.text);
    } catch (const Error& error) {
        member.playback.error = error.what();
    }
    return member;
}

/// A *.scenario.json file is one, and so is any other *.json file that has steps. Subfolders also hold inputs.
bool isScenario(const SuiteMember& member)
{
    return member.path.ends_with(".scenario.json") ||
           (contains(member.text, "\"steps\"") && (!member.isInSubfolder() || contains(member.text, "\"format\"")));
}

void addScenariosIn(const std::string& root, const std::string& folder, const std::vector<std::string>& skipped,
                    std::vector<SuiteMember>& members)
{
    const std::string path = joinPath(root, folder);
    const QDir listing(qt(path));
    for (const QString& name : listing.entryList({"*.json"}, QDir::Files, QDir::Name)) {
        if (SuiteMember member = memberAt(joinPath(path, name.toStdString()), folder); isScenario(member)) {
            members.push_back(std::move(member));
        }
    }
    for (const QString& name : listing.entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Name)) {
        const std::string inner = joinPath(folder, name.toStdString());
        const auto isThis = [&](const std::string& other) { return isSameFile(joinPath(root, inner), other); };
        if (!name.startsWith('_') && std::ranges::none_of(skipped, isThis)) {
            addScenariosIn(root, inner, skipped, members);
        }
    }
}

} // namespace

std::vector<std::string> SuiteMember::shotNames() const
{
    std::vector<std::string> names;
    for (const std::string& theme : scenario ? scenario->themes : std::vector<std::string>()) {
        for (const Step& step : scenario->steps) {
            if (step.verb == "shot") {
                names.push_back(step.get("name") + scenario->suffixFor(theme));
            }
        }
    }
    return names;
}

std::vector<SuiteMember> loadSuite(const std::string& path, const std::string& filter,
                                   const std::vector<std::string>& skipped)
{
    std::vector<SuiteMember> members;
    if (QFileInfo(qt(path)).isDir()) {
        addScenariosIn(path, "", skipped, members);
    } else {
        members.push_back(memberAt(path, ""));
    }
    for (auto member = members.begin(); member != members.end(); ++member) {
        member->chosen = contains(member->name, filter);
        // As tour.json and tour.scenario.json would.
        if (std::any_of(members.begin(), member,
                        [&](const SuiteMember& other) { return other.name == member->name; })) {
            member->name += ".scenario";
        }
    }
    if (std::ranges::none_of(members, &SuiteMember::chosen)) {
        throw Error({path}, members.empty() ? "holds no scenario" : "no scenario's name holds \"" + filter + '"');
    }
    return members;
}

} // namespace tablewright
