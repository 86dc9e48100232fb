// SPDX-License-Identifier: MIT
#pragma once

#include "engines/hadoop/HadoopSettings.h"
#include "rules/Causes.h"

// The rules about Spark's and Hadoop's settings. A Delta table has one store. Private to this subject.
namespace tablewright {

/// All of the groups below.
std::vector<Rule> hadoopRules();

std::vector<Rule> hadoopKeyRules();
std::vector<Rule> hadoopAddressRules();
std::vector<Rule> hadoopCredentialRules();
std::vector<Rule> deltaSessionRules();

/// The table's store as Hadoop reads it, whatever its file system.
HadoopSettings hadoopSettingsOf(const RuleContext& context);
/// Whether the table is reached through S3A, ABFS or the GCS connector.
bool hasModelledFileSystem(const HadoopSettings& settings);

/// Adds the finding of a cause that reaches the table's store. Null keys are left out.
void reportOnStore(const RuleContext& context, std::vector<Finding>& findings, const Assignments& keys, Wording wording,
                   std::optional<Fix> fix = {});
/// A key with this Hadoop name, behind whatever stands before the name of `like`.
std::string spelledLike(const Assignment& like, std::string_view name);

} // namespace tablewright
