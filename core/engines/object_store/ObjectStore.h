// SPDX-License-Identifier: MIT
#pragma once

#include "engines/Library.h"

namespace tablewright {

/// A library that reaches S3, Azure and GCS through the object_store crate. Each brings its own S3 credentials.
class ObjectStoreLibrary : public Library {
public:
    void chooseSpelling(const Engine& engine, Setting& setting) const override;
    bool readsVariable(Provider provider, const Assignment& variable, const KeySpec& spec) const override;
    bool models(const ResolvedStore& store) const override;
    void connect(const Connecting& connecting) const override;

protected:
    virtual std::optional<std::string> s3Region(const Connecting& connecting, bool hasEndpoint) const = 0;
    virtual void signForS3(const Connecting& connecting) const = 0;

private:
    void connectS3(const Connecting& connecting) const;
};

inline constexpr std::string_view s3KeyId = "aws_access_key_id";
inline constexpr std::string_view s3Secret = "aws_secret_access_key";
inline constexpr std::string_view s3Token = "aws_session_token";

const Connecting::Names& s3KeyNames();
void signWithKeyPair(const Connecting& connecting, const Connecting::Names& parts);

/// Why object_store cannot open this URI, in sentences; empty if it can.
std::string refusalOfUri(const Engine& engine, const ResolvedStore& store);
/// Whether it is the host of a Fabric workspace's private link, which is its own endpoint.
bool isFabricPrivateLink(std::string_view host);

void connectAzure(const Connecting& connecting);
void connectGcs(const Connecting& connecting);

} // namespace tablewright
