// SPDX-License-Identifier: MIT
#include "common/Paths.h"

#include <QDir>
#include <QFileInfo>

namespace tablewright {
namespace {

QFileInfo infoOfPath(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path));
}

} // namespace

std::string absolutePathOf(const std::string& path)
{
    return QDir::cleanPath(QDir().absoluteFilePath(QString::fromStdString(path))).toStdString();
}

std::string folderOf(std::string_view path)
{
    const std::size_t slash = path.rfind('/');
    if (slash == std::string_view::npos) {
        return ".";
    }
    const bool isTop = slash == 0 || path.substr(0, slash) == ":";
    return std::string(path.substr(0, isTop ? slash + 1 : slash));
}

bool pathExists(const std::string& path)
{
    return infoOfPath(path).exists();
}

bool isRegularFile(const std::string& path)
{
    return infoOfPath(path).isFile();
}

bool isFolderAt(const std::string& path)
{
    return infoOfPath(path).isDir();
}

bool isSameFile(const std::string& a, const std::string& b)
{
    return pathExists(a) && infoOfPath(a).canonicalFilePath() == infoOfPath(b).canonicalFilePath();
}

} // namespace tablewright
