// SPDX-License-Identifier: MIT
#include "workspace/Paths.h"

#include "common/Files.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <QDir>
#include <QFileInfo>

namespace tablewright {
namespace {

bool isFixed(const std::string& path)
{
    return isBuiltIn(path) || contains(path, "://");
}

} // namespace

std::string pathFrom(const std::string& folder, const std::string& path)
{
    if (folder.empty() || path == "-" || path.starts_with('/') || isFixed(path)) {
        return path;
    }
    // ".." is dropped for a shorter name only where no symbolic link gives it another meaning.
    const std::string joined = joinPath(folder, path);
    const std::string cleaned = QDir::cleanPath(QString::fromStdString(joined)).toStdString();
    return cleaned != "-" && (isSameFile(joined, cleaned) || !pathExists(joined)) ? cleaned : joined;
}

std::string pathRelativeTo(const std::string& folder, const std::string& path)
{
    if (isFixed(path)) {
        return path;
    }
    // The file itself may be a link that is meant to be repointed, so only its folder is resolved.
    const QFileInfo file(QString::fromStdString(absolutePathOf(path)));
    const QString home = file.dir().exists() ? file.dir().canonicalPath() : file.path();
    const QDir from(QFileInfo(QString::fromStdString(folder)).canonicalFilePath());
    const std::string relative = from.relativeFilePath(QDir(home).filePath(file.fileName())).toStdString();
    return relative.empty() ? "." : relative;
}

} // namespace tablewright
