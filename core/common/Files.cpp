// SPDX-License-Identifier: MIT
#include "common/Files.h"

#include "common/Error.h"
#include "common/Text.h"

#include <QFileInfo>
#include <QSaveFile>

#include <cstdio>
#include <filesystem>

namespace tablewright {

std::string readFile(const std::string& path, std::uint64_t limit)
{
    const bool piped = path == "-";
    const Origin origin{piped ? "standard input" : path};
    QFile file(QString::fromStdString(path));
    if (!(piped ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly))) {
        throw Error(origin, "cannot be read: " + file.errorString().toStdString());
    }
    const auto refuseBeyondLimit = [&](std::uint64_t size) {
        if (size > limit) {
            throw Error(origin, "is larger than the limit of " + describeBytes(limit));
        }
    };
    refuseBeyondLimit(file.size());

    // Pipes and devices report no size, so the limit is checked again while reading.
    const qint64 chunk = std::max<qint64>(file.size() + 1, 1 << 16);
    std::string bytes;
    for (qint64 got = chunk; got == chunk || (got > 0 && file.isSequential());) {
        const std::size_t size = bytes.size();
        bytes.resize(size + chunk);
        got = file.read(bytes.data() + size, chunk);
        if (got < 0) {
            throw Error(origin, "cannot be read: " + file.errorString().toStdString());
        }
        bytes.resize(size + got);
        refuseBeyondLimit(bytes.size());
    }
    return bytes;
}

std::string programFolder()
{
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

void writeFile(const std::string& path, std::string_view bytes, Access access)
{
    const QFileInfo existing(QString::fromStdString(path));
    // Asked of the mode bits, since for root every file is writable.
    if (isBuiltIn(path) ||
        (existing.exists() && !existing.permissions().testAnyFlags(QFile::WriteOwner | QFile::WriteGroup))) {
        throw Error({path}, "cannot be written: the file is read-only");
    }
    if (existing.exists() && !existing.isFile()) {
        throw Error({path}, "cannot be written: it is not a regular file");
    }
    QSaveFile file(existing.filePath());
    const auto size = static_cast<qint64>(bytes.size());
    // commit() does not notice a failure of its own last flush in Qt 6.4, so nothing is left for it to flush.
    const bool written = file.open(QIODevice::WriteOnly) &&
                         (access == Access::Keep || file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)) &&
                         file.write(bytes.data(), size) == size && file.flush() && file.commit();
    if (!written) {
        throw Error({path}, "cannot be written: " + file.errorString().toStdString());
    }
}

} // namespace tablewright
