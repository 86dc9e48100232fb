// SPDX-License-Identifier: MIT
#include "engines/lance/Lance.h"

#include "engines/Edits.h"
#include "engines/object_store/ObjectStore.h"

#include <algorithm>

namespace tablewright {
namespace {

/// The stores that Lance reaches through OpenDAL: an endpoint, perhaps a region, and a key pair with its token.
void connectByKeyPair(const Connecting& c, const std::string& prefix, const Connecting::Names& parts)
{
    c.useEndpoint(prefix + "endpoint");
    c.connection.region = c.plainText(prefix + "region");
    if (c.has(parts[0]) && c.has(parts[1])) {
        c.signWith(Credential::KeyPair, parts);
        c.connection.identity = c.plainText(parts[0]);
    } else {
        c.signWith(Credential::Ambient, {});
    }
}

bool signWithVendedKeys(const Connecting& c)
{
    if (!c.isVended() || !c.hasVended(s3KeyId) || !c.hasVended(s3Secret)) {
        return false;
    }
    Connecting::Names parts = s3KeyNames();
    std::erase_if(parts, [&c](std::string_view name) { return !c.hasVended(name); });
    for (const std::string_view name : parts) {
        c.chooseVended(name);
    }
    signWithKeyPair(c, parts);
    if (!c.hasVended(s3Token)) {
        c.setAside(s3Token, "A vended key pair takes its token only from the map, under a lower-case name.");
    }
    c.setAside("aws_provider_scheme", "A vended key pair comes first.");
    return true;
}

class LanceLibrary final : public ObjectStoreLibrary {
public:
    const KeySpec* specOf(const Engine& engine, const ResolvedStore& store, const Assignment& key) const override;
    bool models(const ResolvedStore& store) const override;
    void connect(const Connecting& c) const override;
    std::unique_ptr<TableEditor> tableEditor(const Engine& engine) const override { return makeLanceEditor(engine); }

private:
    std::optional<std::string> s3Region(const Connecting& c, bool hasEndpoint) const override;
    void signForS3(const Connecting& c) const override;
};

const KeySpec* LanceLibrary::specOf(const Engine& engine, const ResolvedStore& store, const Assignment& key) const
{
    const KeySpec* spec = findKey(engine, store.provider, key.name);
    if (!spec && key.vended) {
        for (const KeySpec* other : keysOf(engine, store.provider)) {
            if (std::ranges::count(other->vendedOrder, key.name) > 0) {
                return other;
            }
        }
    }
    return spec;
}

bool LanceLibrary::models(const ResolvedStore& store) const
{
    return isMajorCloud(store.provider) ? !store.isOn("use_opendal") : store.provider != Provider::Unknown;
}

void LanceLibrary::connect(const Connecting& c) const
{
    switch (c.store.provider) {
    case Provider::Oss:
        connectByKeyPair(c, "oss_", {"oss_access_key_id", "oss_secret_access_key", "oss_security_token"});
        break;
    case Provider::Cos:
        connectByKeyPair(c, "cos_", {"cos_secret_id", "cos_secret_key"});
        break;
    case Provider::Tos:
        connectByKeyPair(c, "tos_", {"tos_access_key_id", "tos_secret_access_key", "tos_security_token"});
        break;
    case Provider::HuggingFace:
        c.connection.host = "huggingface.co";
        c.signWith(c.has("hf_token") ? Credential::BearerToken : Credential::Anonymous, {"hf_token"});
        break;
    case Provider::GooseFs:
        c.connection.host = c.plainText("goosefs_master_addr").value_or(c.uri.host);
        c.signWith(Credential::Ambient, {});
        break;
    default:
        ObjectStoreLibrary::connect(c);
        break;
    }
}

std::optional<std::string> LanceLibrary::s3Region(const Connecting& c, bool hasEndpoint) const
{
    if (c.has("aws_region") || !hasEndpoint) {
        return c.plainText("aws_region"); // Without either, Lance asks AWS where the bucket is.
    }
    if (c.environment.find("AWS_PROFILE")) {
        return std::nullopt;
    }
    const Assignment* fallback = c.environment.find("AWS_DEFAULT_REGION");
    if (!fallback || fallback->value.isSecret()) {
        return "us-west-2";
    }
    // The AWS SDK reads this variable for itself.
    if (Setting* setting = c.find("aws_default_region"); setting && setting->chosen == fallback) {
        chooseAmong(*setting, fallback->name);
    }
    return fallback->value.reveal();
}

void LanceLibrary::signForS3(const Connecting& c) const
{
    if (signWithVendedKeys(c) || c.leavesCredentialOpen("aws_provider_scheme")) {
        return;
    }
    const std::string scheme = c.plainText("aws_provider_scheme").value_or("");
    if (scheme == "ecs" || scheme == "irsa") {
        c.signWith(scheme == "ecs" ? Credential::Ambient : Credential::WorkloadIdentity, {});
        c.spareTheRest(s3KeyNames(), c.store.inForce("aws_provider_scheme"));
    } else if (c.hasAll({s3KeyId, s3Secret})) {
        signWithKeyPair(c, s3KeyNames());
    } else {
        c.signWith(Credential::Ambient, {});
        c.spareTheRest(s3KeyNames(), nullptr);
    }
}

} // namespace

std::unique_ptr<Library> makeLance()
{
    return std::make_unique<LanceLibrary>();
}

} // namespace tablewright
