// SPDX-License-Identifier: MIT
#include "catalog/Secrecy.h"
#include "engines/object_store/ObjectStore.h"

#include <algorithm>

namespace tablewright {
namespace {

bool findS3Endpoint(const Connecting& c)
{
    if (c.useEndpoint("aws_endpoint_url_s3")) {
        const Assignment& winner = c.find("aws_endpoint_url_s3")->closest();
        c.setAside("aws_endpoint", winner.key + " beats it, whichever scope either comes from.", &winner);
        return true;
    }
    return c.useEndpoint("aws_endpoint");
}

/// Each key of encryption counts only beside the kind of encryption that it is for.
void setAsideIdleEncryption(const Connecting& c)
{
    constexpr std::string_view kindName = "aws_server_side_encryption";
    const std::optional<std::string> kind = c.plainText(kindName);
    if (c.has(kindName) && (!kind || isPlaceholder(*kind))) {
        return;
    }
    if (!kind || kind == "sse-c") {
        for (const std::string_view name : {"aws_sse_kms_key_id", "aws_sse_bucket_key_enabled"}) {
            c.setAside(name, "Set aws_server_side_encryption to aws:kms, or files are written without the KMS key.");
        }
    }
    if (kind != "sse-c") {
        c.setAside("aws_sse_customer_key_base64",
                   "Set aws_server_side_encryption to sse-c, or files are written without this key.");
    }
}

} // namespace

const Connecting::Names& s3KeyNames()
{
    static const Connecting::Names names{s3KeyId, s3Secret, s3Token};
    return names;
}

void signWithKeyPair(const Connecting& c, const Connecting::Names& parts)
{
    c.signWith(Credential::KeyPair, parts);
    c.connection.identity = c.plainText(s3KeyId);
    // An empty token is how a base sheds an inherited one.
    const Assignment* token = c.store.inForce(s3Token);
    if (token && token->value.empty()) {
        std::erase(c.connection.credentialParts, token);
    }
}

void ObjectStoreLibrary::connectS3(const Connecting& c) const
{
    setAsideIdleEncryption(c);
    const bool hasEndpoint = findS3Endpoint(c);
    c.connection.region = s3Region(c, hasEndpoint);
    if (!hasEndpoint) {
        c.connection.host = amazonHost(c.connection.region);
    }
    if (!c.skipsSignature("aws_skip_signature", s3KeyNames())) {
        signForS3(c);
    }
}

} // namespace tablewright
