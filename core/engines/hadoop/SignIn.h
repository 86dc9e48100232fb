// SPDX-License-Identifier: MIT
#pragma once

#include "engines/hadoop/HadoopSettings.h"

// Which credential a Hadoop file system signs with, and why.
namespace tablewright {

inline constexpr std::string_view s3aAccessKey = "fs.s3a.access.key";
inline constexpr std::string_view s3aSecretKey = "fs.s3a.secret.key";
inline constexpr std::string_view s3aSessionToken = "fs.s3a.session.token";
inline constexpr std::string_view s3aProviderList = "fs.s3a.aws.credentials.provider";
inline constexpr std::string_view s3aRoleProviderList = "fs.s3a.assumed.role.credentials.provider";
inline constexpr std::string_view abfsAuthType = "fs.azure.account.auth.type";
inline constexpr std::string_view abfsTokenProvider = "fs.azure.account.oauth.provider.type";
inline constexpr std::string_view gcsAuthType = "fs.gs.auth.type";

struct HadoopSignIn {
    std::optional<Credential> credential;  ///< Nothing where the file system fails.
    std::vector<std::string_view> parts;   ///< The settings that it is made of, or would be.
    std::vector<std::string_view> missing; ///< Those for want of which it fails.
    std::string_view chooser;              ///< The setting that picks the kind of credential, set or not.
    std::string choice;                    ///< What that comes to: "SharedKey", "SimpleAWSCredentialsProvider".
    bool fromVariables = false;            ///< The parts are read from the environment, whatever the keys say.
    bool isOpen = false; ///< A value known only at run time decides, or a class that may read any setting.
};

HadoopSignIn signInToS3a(const HadoopSettings& settings);
HadoopSignIn signInToAbfs(const HadoopSettings& settings);
HadoopSignIn signInToGcs(const HadoopSettings& settings);
/// By the store's provider.
HadoopSignIn hadoopSignIn(const HadoopSettings& settings);

/// The settings that each stand for a credential, or a part of one that is of no use by itself.
const std::vector<std::string_view>& hadoopCredentialNames();

} // namespace tablewright
