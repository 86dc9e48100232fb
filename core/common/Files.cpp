// SPDX-License-Identifier: MIT
#include "common/Files.h"

#include "common/Error.h"
#include "common/Text.h"

#include <QFile>

#include <cstdio>
#include <filesystem>

namespace tablewright {

std::string readFile(const std::string& path, std::uint64_t limit)
{
    const bool piped = path == "-";
    const Origin origin{piped ? "standard input" : path};
    QFile file(QString::fromStdString(path));
    const QIODevice::OpenMode mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (!(piped ? file.open(stdin, mode) : file.open(mode))) {
        throw Error(origin, "cannot be read: " + file.errorString().toStdString());
    }
    const auto refuseBeyondLimit = [&](std::uint64_t size) {
        if (size > limit) {
            throw Error(origin, "is larger than the limit of " + describeBytes(limit));
        }
    };
    const qint64 expected = file.size();
    refuseBeyondLimit(expected);

    // Pipes and devices report no size, so the limit is checked again while reading.
    const qint64 chunk = expected > 0 ? expected + 1 : 1 << 16;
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

} // namespace tablewright
