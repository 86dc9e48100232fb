// SPDX-License-Identifier: MIT
#include "scenario/Screenshots.h"

#include "common/Files.h"
#include "common/Paths.h"
#include "common/Uri.h"
#include "common/Writing.h"
#include "scenario/SuiteReports.h"
#include "widgets/Strings.h"

#include <QDir>

#include <algorithm>

namespace tablewright {
namespace {

void writeInFolder(const std::string& path, std::string_view bytes)
{
    refuseTableFolder(folderOf(path));
    if (!QDir().mkpath(qt(folderOf(path)))) {
        throw Error({folderOf(path)}, "the folder cannot be made");
    }
    writeFile(path, bytes);
}

/// A shot's state file has a name that an input could have too.
void writeShot(const std::string& stem, const std::string& state, const std::string& png)
{
    if (pathExists(stem + ".json") && !isShotState(stem + ".json")) {
        throw Error({stem + ".json"}, "is not a shot's state, and would be replaced by one; use another folder");
    }
    writeInFolder(stem + ".json", state);
    if (!png.empty()) {
        writeFile(stem + ".png", png);
    }
}

void refuseContradictions(const ScreenshotRequest& request)
{
    if ((request.update || request.prune) && request.baseline.empty()) {
        throw Error(std::string(request.update ? "--update" : "--prune") + " needs --baseline");
    }
    if (request.prune && !QFileInfo(qt(request.scenarios)).isDir()) {
        throw Error("--prune needs the folder of all the scenarios, to know which baselines none of them takes");
    }
    if (!request.baseline.empty() && !request.update &&
        QFileInfo(qt(request.out)).absoluteFilePath() == QFileInfo(qt(request.baseline)).absoluteFilePath()) {
        throw Error("--out and --baseline must be two folders");
    }
}

/// Writes and judges the shots of a suite that has been played.
class ShotFiling {
public:
    ShotFiling(const ScreenshotRequest& request, const std::vector<SuiteMember>& suite)
        : m_request(request), m_baselines(request.baseline, suite),
          m_names(suite, request.layout.value_or(m_baselines.layout())),
          // A run that did not show what it should is no baseline.
          m_updates(request.update && std::ranges::all_of(suite, [](const SuiteMember& member) {
                        return !member.chosen || (member.playback.error.empty() && member.playback.failures.empty());
                    }))
    {
    }

    ScenarioResult file(const SuiteMember& member) const
    {
        const Playback& playback = member.playback;
        ScenarioResult result{member.name, playback.error, playback.failures};
        const std::string picture = joinPath(m_request.out, member.name + ".failure.png");
        QFile::remove(qt(picture));
        if (!playback.failureImage.isNull()) {
            result.failurePng = encodePng(playback.failureImage);
            writeInFolder(picture, result.failurePng);
        }
        for (const Shot& shot : playback.shots) {
            result.shots.push_back(file(member, shot));
        }
        return result;
    }

    void settleOrphans(SuiteResult& result) const
    {
        result.orphans = m_baselines.orphans();
        result.pruned = m_request.prune && !result.hasError();
        for (const std::string& orphan : result.pruned ? result.orphans : std::vector<std::string>()) {
            removeBaseline(orphan);
        }
    }

private:
    ShotResult file(const SuiteMember& member, const Shot& shot) const
    {
        ShotResult result{.name = m_names.of(member, shot.name), .png = encodePng(shot.image), .updated = m_updates};
        const std::string stem = joinPath(m_request.out, result.name);
        writeShot(stem, shot.state, result.png);
        QFile::remove(qt(stem + ".diff.png"));

        const std::string kept = m_baselines.find(member, shot.name);
        if (m_updates) {
            // A baseline keeps its name, unless a layout was asked for.
            const std::string name = kept.empty() || m_request.layout ? result.name : kept;
            writeShot(joinPath(m_request.baseline, name), shot.state, shot.onlyText ? "" : result.png);
            if (!kept.empty() && kept != name) {
                removeBaseline(kept);
            }
        } else if (!m_request.baseline.empty()) {
            const std::string old = joinPath(m_request.baseline, kept);
            const bool hasState = !kept.empty() && pathExists(old + ".json");
            result.comparison = compareShot(shot, kept.empty() ? QImage() : QImage(qt(old + ".png")),
                                            hasState ? readFile(old + ".json", largestScenario) : "");
            if (!result.comparison->difference.isNull()) {
                writeFile(stem + ".diff.png", encodePng(result.comparison->difference));
            }
        }
        return result;
    }

    void removeBaseline(const std::string& name) const
    {
        const std::string stem = joinPath(m_request.baseline, name);
        QFile::remove(qt(stem + ".json"));
        QFile::remove(qt(stem + ".png"));
        if (name.find('/') != std::string::npos) {
            QDir().rmdir(qt(folderOf(stem))); // Only if that was its last.
        }
    }

    const ScreenshotRequest& m_request;
    Baselines m_baselines;
    ShotNames m_names;
    bool m_updates;
};

} // namespace

SuiteResult takeScreenshots(const ScreenshotRequest& request)
{
    refuseContradictions(request);
    refuseTableFolder(request.out);
    // Whatever stops this run, the last one's report must not pass for its own.
    const std::string report = joinPath(request.out, "report.html");
    QFile::remove(qt(report));

    std::vector<SuiteMember> suite = loadSuite(request.scenarios, request.filter, {request.out, request.baseline});
    for (SuiteMember& member : suite) {
        if (member.chosen && member.scenario) {
            member.scenario->onlyText = member.scenario->onlyText || request.onlyText;
            member.playback = play(*member.scenario);
        }
    }
    const ShotFiling filing(request, suite);
    SuiteResult result;
    for (const SuiteMember& member : suite) {
        if (member.chosen) {
            result.scenarios.push_back(filing.file(member));
        }
    }
    // One scenario may share its baseline folder with others.
    if (QFileInfo(qt(request.scenarios)).isDir()) {
        filing.settleOrphans(result);
    }
    if (!request.baseline.empty() || !result.passed()) {
        writeInFolder(report, suiteAsHtml(result));
    }
    if (!request.junit.empty()) {
        writeInFolder(request.junit, suiteAsJunit(result));
    }
    return result;
}

} // namespace tablewright
