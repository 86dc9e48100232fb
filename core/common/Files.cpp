// SPDX-License-Identifier: MIT
#include "common/Files.h"

#include "common/Error.h"
#include "common/Text.h"

#include <QFile>
#include <QScopeGuard>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tablewright {
namespace {

[[noreturn]] void failToRead(const Origin& origin, const std::string& why)
{
    throw Error(origin, "cannot be read: " + why);
}

void refuseBeyondLimit(const Origin& origin, std::uint64_t size, std::uint64_t limit)
{
    if (size > limit) {
        throw Error(origin, "is larger than the limit of " + describeBytes(limit));
    }
}

/// A scan reads every file of a repository, and QFile would double the system calls.
std::string readDescriptor(int descriptor, const Origin& origin, std::uint64_t limit)
{
    struct stat status {};
    const auto expected =
        static_cast<std::size_t>(fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0);
    refuseBeyondLimit(origin, expected, limit);

    // Pipes and devices report no size, so the limit is checked again while reading.
    const std::size_t chunk = expected > 0 ? expected + 1 : std::size_t{1} << 16;
    std::string bytes;
    for (bool more = true; more;) {
        const std::size_t size = bytes.size();
        bytes.resize(size + chunk);
        const ssize_t got = TEMP_FAILURE_RETRY(::read(descriptor, bytes.data() + size, chunk));
        if (got < 0) {
            failToRead(origin, std::generic_category().message(errno));
        }
        bytes.resize(size + got);
        refuseBeyondLimit(origin, bytes.size(), limit);
        more = got > 0 && bytes.size() != expected;
    }
    return bytes;
}

} // namespace

std::string readFile(const std::string& path, std::uint64_t limit)
{
    if (path == "-") {
        return readDescriptor(STDIN_FILENO, {"standard input"}, limit);
    }
    const Origin origin{path};
    if (isBuiltIn(path)) {
        QFile file(QString::fromStdString(path));
        if (!file.open(QIODevice::ReadOnly)) {
            failToRead(origin, file.errorString().toStdString());
        }
        refuseBeyondLimit(origin, file.size(), limit);
        return file.readAll().toStdString();
    }
    if (path.find('\0') != std::string::npos) {
        failToRead(origin, "its name holds a null character");
    }
    const int descriptor = TEMP_FAILURE_RETRY(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (descriptor < 0) {
        failToRead(origin, std::generic_category().message(errno));
    }
    const auto closing = qScopeGuard([descriptor] { ::close(descriptor); });
    return readDescriptor(descriptor, origin, limit);
}

std::string programFolder()
{
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

} // namespace tablewright
