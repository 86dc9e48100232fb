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
#include <set>

namespace tablewright {
namespace {

/// The files that can pin, those that say what is really installed first.
const QStringList& pinningFiles()
{
    static const QStringList patterns{"uv.lock",           "poetry.lock",        "pdm.lock",         "Pipfile.lock",
                                      "pylock.toml",       "package-lock.json",  "pnpm-lock.yaml",   "yarn.lock",
                                      "requirements.txt",  "*requirements*.txt", "requirements*.in", "constraints*.txt",
                                      "pyproject.toml",    "setup.py",           "setup.cfg",        "Pipfile",
                                      "environment*.y*ml", "package.json",       "build.sbt",        "pom.xml",
                                      "build.gradle*",     "Dockerfile*"};
    return patterns;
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
    const QDir directory(QString::fromStdString(folder));
    const QStringList present = directory.entryList(pinningFiles(), QDir::Files);
    QStringList names;
    for (const QString& pattern : present.empty() ? QStringList() : pinningFiles()) {
        names += present.filter(QRegularExpression::fromWildcard(pattern));
    }
    for (const QString& name : QDir(directory.filePath("requirements")).entryList({"*.txt"}, QDir::Files)) {
        names += "requirements/" + name;
    }
    names.removeDuplicates();
    std::vector<Pin> pins;
    for (const QString& each : names) {
        try {
            const std::string name = joinPath(shownAs == "." ? "" : shownAs, each.toStdString());
            const SourceText text(name, readFile(joinPath(folder, each.toStdString()), maxSourceFileBytes));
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
