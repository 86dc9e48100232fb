// SPDX-License-Identifier: MIT
#pragma once

#include "probe/Probe.h"
#include "storage/RemoteStore.h"

namespace tablewright {

/// How the engine would reach a store in S3, Azure or GCS. Reads key and certificate files. Throws Unreached.
Route routeTo(const ResolvedStore& store, const ConnectPolicy& policy);
/// Fills in what signs the requests. Throws Unreached.
void addCredential(const ResolvedStore& store, const ConnectPolicy& policy, wire::Target& target);

/// The text of a setting that is in force; empty otherwise.
std::string settingText(const ResolvedStore& store, std::string_view name);
/// The content of the file that a setting names. Throws Unreached.
std::string settingFile(const ResolvedStore& store, std::string_view name);
/// The headers.* settings that are in force.
std::vector<const Setting*> headerSettings(const ResolvedStore& store);
/// Whether a request can carry this header without its becoming two.
bool isValidHeader(std::string_view name, std::string_view value);
/// The proxy that requests to the store go through, unless proxy_excludes names its host.
const Assignment* proxyOf(const ResolvedStore& store);
/// Where an Azure client secret or federated token is exchanged for a token.
std::string authorityOf(const ResolvedStore& store);
/// "the key pair key-b", "no credential".
std::string describeCredential(const Connection& connection);
Worker::Identity workerIdentity(const ConnectPolicy& policy);
/// Throws Unreached if there are any.
void refuseUndetermined(const std::vector<std::string>& settings);

} // namespace tablewright
