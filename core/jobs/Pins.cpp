// SPDX-License-Identifier: MIT
#include "jobs/Pins.h"

#include "common/Files.h"
#include "common/Log.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "jobs/SourceFile.h"
#include "jobs/Walk.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <set>

#include <fnmatch.h>

namespace tablewright {
namespace {

/// The files that can pin, those that say what is really installed first.
constexpr std::array pinningFiles{"uv.lock",           "poetry.lock",        "pdm.lock",         "Pipfile.lock",
                                  "pylock.toml",       "package-lock.json",  "pnpm-lock.yaml",   "yarn.lock",
                                  "requirements.txt",  "*requirements*.txt", "requirements*.in", "constraints*.txt",
                                  "pyproject.toml",    "setup.py",           "setup.cfg",        "Pipfile",
                                  "environment*.y*ml", "package.json",       "build.sbt",        "pom.xml",
                                  "build.gradle*",     "Dockerfile*"};

/// Those that a folder holds, in that order. QDir's own filters would compile each pattern again for each folder.
std::vector<std::string> pinningFilesIn(const std::string& folder)
{
    std::vector<std::pair<std::ptrdiff_t, std::string>> ranked;
    for (FolderEntry& entry : entriesOfFolder(folder)) {
        std::string& name = entry.name;
        // A source tree is mostly Python, of which only one file can pin.
        if (entry.isFolder || name.starts_with('.') || (name.ends_with(".py") && name != "setup.py")) {
            continue;
        }
        const auto* const pattern = std::ranges::find_if(
            pinningFiles, [&name](const char* each) { return fnmatch(each, name.c_str(), FNM_CASEFOLD) == 0; });
        if (pattern != pinningFiles.end()) {
            ranked.emplace_back(pattern - pinningFiles.begin(), std::move(name));
        }
    }
    std::ranges::sort(ranked);
    std::vector<std::string> names;
    names.reserve(ranked.size());
    for (auto& [rank, name] : ranked) {
        names.push_back(std::move(name));
    }
    if (const std::string more = joinPath(folder, "requirements"); isFolderAt(more)) {
        for (const QString& name : QDir(QString::fromStdString(more)).entryList({"*.txt"}, QDir::Files)) {
            names.push_back("requirements/" + name.toStdString());
        }
    }
    return names;
}

/// Ten formats are searched for a dozen names, and several are not worth a parser; each form is a name and a version.
const QRegularExpression& pinExpression()
{
    static const QRegularExpression expression = [] {
        const QString name =
            R"((?<![\w.@-])(deltalake|pylance|@lancedb/lancedb|(?<!@lancedb/)lancedb|polars|daft|getdaft|duckdb|pyspark|delta[-_](?:spark|core))(?:_2\.\d+)?)";
        const QStringList forms{
            R"((?:\[[^\]\n]*\])?\s*\(?===?\s*)",                                  // deltalake[pandas]==1.0.2
            R"(=)",                                                               // conda
            R"(:)",                                                               // Maven coordinates
            R"(@(?=[\d.]+['(:]))",                                                // pnpm
            R"("\nversion = ")",                                                  // uv, Poetry and PDM locks
            R"("?\s*[=:]\s*(?:\{[^{}]*?version"?\s*[=:]\s*)?"={0,2}(?=[\w.]+"))", // Poetry, Pipfile, package.json and
                                                                                  // its lock
            R"(@[^\n]*:\n\s+version:? "?)",                                       // Yarn
            R"("\s*%\s*")",                                                       // sbt
            R"(</artifactId>\s*<version>)",
        };
        return QRegularExpression(name + "(?:" + forms.join('|') +
                                      R"()(\d+\.\d+(?:\.\d+)?(?:[a-z]+\d+|-beta\.\d+)?)(?![\w*]|\.[\d*x]))",
                                  QRegularExpression::CaseInsensitiveOption);
    }();
    return expression;
}

} // namespace

std::vector<Pin> pinsInText(const std::string& name, std::string_view text)
{
    std::vector<Pin> pins;
    const QString all = QString::fromUtf8(text);
    for (const QRegularExpressionMatch& match : pinExpression().globalMatch(all)) {
        const QStringView before = QStringView(all).first(match.capturedStart());
        const QStringView line = before.sliced(before.lastIndexOf('\n') + 1);
        if (!line.contains('#') && !line.trimmed().startsWith(u"//")) {
            std::string package = replaceAll(toLower(match.captured(1).toStdString()), "_", "-");
            package = package == "delta-core" ? "delta-spark" : package == "getdaft" ? "daft" : package;
            pins.push_back(
                {package, match.captured(2).toStdString(), {name, static_cast<int>(before.count('\n')) + 1}});
        }
    }
    return pins;
}

std::vector<Pin> pinsInFolder(const std::string& folder, const std::string& shownAs)
{
    std::vector<Pin> pins;
    for (const std::string& each : pinningFilesIn(folder)) {
        try {
            const std::string name = joinPath(shownAs == "." ? "" : shownAs, each);
            const SourceText text(name, readFile(joinPath(folder, each), maxSourceFileBytes));
            std::ranges::move(pinsInText(name, text.text()), std::back_inserter(pins));
        } catch (const Error& error) {
            logDetail(error.what());
        }
    }
    return pins;
}

std::vector<Pin> pinsUnder(const std::string& folder, Progress& progress)
{
    const std::string top = absolutePathOf(folder);
    if (!isFolderAt(top)) {
        throw Error({folder}, "is not a folder");
    }
    std::set<std::string> folders{top};
    for (const std::string& path : listSourceTree(top, progress)) {
        folders.insert(folderOf(path));
    }
    std::vector<Pin> pins;
    std::set<std::pair<std::string, std::string>> seen;
    for (const std::string& each : folders) {
        progress.throwIfCancelled();
        for (Pin& pin : pinsInFolder(
                 each, QDir::cleanPath(QString::fromStdString(folder + '/' + each.substr(top.size()))).toStdString())) {
            if (seen.emplace(pin.package, pin.version).second) {
                pins.push_back(std::move(pin));
            }
        }
    }
    return pins;
}

} // namespace tablewright
