// SPDX-License-Identifier: MIT
#pragma once

#include "mock/MockServer.h"

namespace tablewright::test {

using Options = std::map<std::string, std::string>;

/// Buckets in memory, served by as much of S3's and of Google's interface as reading takes. Signatures go unchecked.
struct MockStorage {
    std::map<std::string, std::string> objects; ///< By "bucket/key".
    std::size_t pageSize = 1000;

    /// Adds every file under a local folder.
    MockStorage& put(const std::string& prefix, const std::string& folder);

    /// Each handler has a copy of the objects.
    MockServer::Handler s3() const;
    MockServer::Handler gcs() const;
};

MockReply s3Error(int status, const std::string& code, const std::string& message = {});
/// A key pair, a region and the server as the endpoint, each key after `scope`, such as "base_1.".
Options s3Options(const LoopbackPort& server, const std::string& scope = {});
/// An option file's text.
std::string toJson(const Options& options);

/// A namespace's answer to "describe table".
MockReply describeReply(const std::string& location, const Options& vended);

} // namespace tablewright::test
