// SPDX-License-Identifier: MIT
#include "common/StagedFile.h"

#include <QUuid>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <utility>

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace tablewright {
namespace {

constexpr mode_t ownerOnlyMode = S_IRUSR | S_IWUSR;

/// An ACL is one of them.
bool copyExtendedAttributes(int from, int to)
{
    fremovexattr(to, "system.posix_acl_access"); // What the folder's default ACL gave to the copy.
    std::string names(XATTR_LIST_MAX, '\0');
    names.resize(std::max<ssize_t>(flistxattr(from, names.data(), names.size()), 0));
    std::string value(XATTR_SIZE_MAX, '\0');
    for (const char* name = names.c_str(); *name != '\0'; name += std::strlen(name) + 1) {
        const ssize_t size = fgetxattr(from, name, value.data(), value.size());
        if (size < 0 || fsetxattr(to, name, value.data(), size, 0) != 0) {
            return false;
        }
    }
    return true;
}

} // namespace

StagedFile::OpenFile::~OpenFile()
{
    if (descriptor >= 0) {
        close(descriptor);
        unlink(path.c_str());
    }
}

StagedFile::StagedFile(std::string name, std::string real, std::string_view bytes, Access access)
    : m_name(std::move(name)), m_real(std::move(real)), m_bytes(bytes), m_access(access)
{
    m_original.descriptor = open(m_real.c_str(), O_WRONLY | O_CLOEXEC);
    const bool exists = m_original.descriptor >= 0;
    require(exists || errno == ENOENT);

    const std::string unique = QUuid::createUuid().toString(QUuid::Id128).toStdString();
    m_copy.path = std::filesystem::path(m_real).replace_filename(".tablewright-" + unique);
    m_copy.descriptor = open(m_copy.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                             exists || access == Access::OwnerOnly ? ownerOnlyMode : DEFFILEMODE);
    require(m_copy.descriptor >= 0);
    m_inPlace = exists && !copyMetadata();
    fill(m_copy);
}

void StagedFile::require(bool succeeded) const
{
    if (!succeeded) {
        throw Error({m_name}, std::string("cannot be written: ") + std::strerror(errno));
    }
}

void StagedFile::fill(const OpenFile& file) const
{
    require(m_access == Access::Keep || fchmod(file.descriptor, ownerOnlyMode) == 0);
    for (std::string_view rest = m_bytes; !rest.empty();) {
        const ssize_t written = write(file.descriptor, rest.data(), rest.size());
        require(written > 0);
        rest.remove_prefix(written);
    }
    require(ftruncate(file.descriptor, static_cast<off_t>(m_bytes.size())) == 0 && fsync(file.descriptor) == 0);
}

bool StagedFile::copyMetadata() const
{
    struct stat status {};
    require(fstat(m_original.descriptor, &status) == 0);
    return status.st_nlink == 1 && fchown(m_copy.descriptor, status.st_uid, status.st_gid) == 0 &&
           copyExtendedAttributes(m_original.descriptor, m_copy.descriptor) &&
           fchmod(m_copy.descriptor, status.st_mode & ALLPERMS) == 0;
}

void StagedFile::commit()
{
    if (!m_inPlace && rename(m_copy.path.c_str(), m_real.c_str()) == 0) {
        m_copy.path.clear();
        return;
    }
    require(m_inPlace || errno == EBUSY); // A file that is mounted by itself, as into a container, cannot be renamed.
    std::string copy = std::exchange(m_copy.path, {});
    fill(m_original);
    m_copy.path = std::move(copy);
}

} // namespace tablewright
