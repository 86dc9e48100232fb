// SPDX-License-Identifier: MIT
#pragma once

#include <string>
#include <string_view>

namespace tablewright {

/// A folder or a file, in one spelling of the many that lead to it: s3a:// is s3://, abfss:// and wasbs:// are az://,
/// and a local path is absolute and free of symbolic links.
class Place {
public:
    /// From a URI that is not percent-encoded, or a local path.
    explicit Place(std::string_view location);

    /// Follows a relative path without looking at the disk.
    Place operator/(std::string_view relative) const;
    /// Whether `other` is this or lies under it, by whole segments. An Azure account counts only where both name one.
    bool contains(const Place& other) const;

    bool isLocal() const { return m_bucket.empty(); }
    /// "s3://lake", or "az://vault@acme" with an account; empty on local disk.
    std::string bucket() const { return m_account.empty() ? m_bucket : m_bucket + '@' + m_account; }
    /// Without an Azure account or a slash at its end. On local disk, the path.
    std::string text() const { return m_bucket + m_path; }

private:
    std::string m_bucket;
    std::string m_account;
    std::string m_path;
};

/// The same as Place(location).bucket(), without looking at the disk.
std::string bucketOfLocation(std::string_view location);

} // namespace tablewright
