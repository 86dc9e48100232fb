// SPDX-License-Identifier: MIT
#include "scenario/Baselines.h"

#include "common/Files.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "widgets/Strings.h"

#include <QDirIterator>
#include <QRegularExpression>

#include <algorithm>

namespace tablewright {
namespace {

/// A scenario that cannot be read still names its shots in its text.
bool mayTake(const SuiteMember& unreadable, const std::string& baseline)
{
    static const QRegularExpression decoration("^.*[/.]|-(light|dark)$");
    return baseline.starts_with(unreadable.name + '/') || baseline.starts_with(unreadable.name + '.') ||
           contains(unreadable.text, '"' + qt(baseline).remove(decoration).toStdString() + '"');
}

} // namespace

ShotNames::ShotNames(const std::vector<SuiteMember>& suite, ShotLayout layout) : m_layout(layout)
{
    std::set<std::string> taken;
    for (const SuiteMember& member : suite) {
        for (const std::string& shot : member.isInSubfolder() ? std::vector<std::string>() : member.shotNames()) {
            m_clash = !taken.insert(shot).second || m_clash;
        }
    }
}

std::string ShotNames::of(const SuiteMember& member, const std::string& shot) const
{
    if (m_layout == ShotLayout::Folders || member.isInSubfolder()) {
        return member.name + '/' + shot;
    }
    return m_clash ? member.name + '.' + shot : shot;
}

bool isShotState(const std::string& file)
{
    QFile state(qt(file));
    return state.open(QIODevice::ReadOnly) && state.readLine(64).contains("\"widgets\"");
}

Baselines::Baselines(std::string folder, const std::vector<SuiteMember>& suite) : m_folder(std::move(folder))
{
    const QDir root(qt(m_folder));
    for (QDirIterator files(root.absolutePath(), {"*.json", "*.png"}, QDir::Files, QDirIterator::Subdirectories);
         !m_folder.empty() && files.hasNext();) {
        const QFileInfo file = files.nextFileInfo();
        if (file.suffix() == "png" || isShotState(file.filePath().toStdString())) {
            m_unassigned.insert(root.relativeFilePath(file.dir().filePath(file.completeBaseName())).toStdString());
        }
    }
    const auto forEachShot = [&suite](const auto& visit) {
        for (const SuiteMember& member : suite) {
            std::ranges::for_each(member.shotNames(), [&](const std::string& shot) { visit(member, shot); });
        }
    };
    forEachShot([this](const SuiteMember& member, const std::string& shot) {
        assign(member, shot, member.name + '/' + shot);
        m_layout = member.isInSubfolder() || find(member, shot).empty() ? m_layout : ShotLayout::Folders;
        assign(member, shot, member.name + '.' + shot);
    });
    // Where two scenarios have come to share a name, the baseline is of the one that still shows its text.
    for (const bool anyText : {false, true}) {
        forEachShot([&](const SuiteMember& member, const std::string& shot) {
            if (!member.isInSubfolder() && m_unassigned.contains(shot) && (anyText || showsTheSameText(member, shot))) {
                assign(member, shot, shot);
            }
        });
    }
    for (const SuiteMember& member : suite) {
        std::erase_if(m_unassigned, [&](const std::string& name) { return !member.scenario && mayTake(member, name); });
    }
}

void Baselines::assign(const SuiteMember& member, const std::string& shot, const std::string& name)
{
    if (m_unassigned.contains(name) && m_assigned.try_emplace({member.name, shot}, name).second) {
        m_unassigned.erase(name);
    }
}

bool Baselines::showsTheSameText(const SuiteMember& member, const std::string& shot) const
{
    const std::string file = joinPath(m_folder, shot + ".json");
    const auto taken = std::ranges::find(member.playback.shots, shot, &Shot::name);
    return taken != member.playback.shots.end() && isShotState(file) && readFile(file, largestScenario) == taken->state;
}

std::string Baselines::find(const SuiteMember& member, const std::string& shot) const
{
    const auto found = m_assigned.find({member.name, shot});
    return found != m_assigned.end() ? found->second : "";
}

std::vector<std::string> Baselines::orphans() const
{
    // A picture without its text is not ours to report or to delete.
    std::vector<std::string> names;
    std::ranges::copy_if(m_unassigned, std::back_inserter(names),
                         [this](const std::string& name) { return isShotState(joinPath(m_folder, name + ".json")); });
    return names;
}

} // namespace tablewright
