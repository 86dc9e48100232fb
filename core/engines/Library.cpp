// SPDX-License-Identifier: MIT
#include "engines/Library.h"

#include "engines/Edits.h"
#include "engines/writing/DeltaWriter.h"

#include <algorithm>

namespace tablewright {

const KeySpec* Library::specOf(const Engine& engine, const ResolvedStore& store, const Assignment& key) const
{
    return findKey(engine, store.provider, key.name);
}

void Library::chooseSpelling(const Engine& /*engine*/, Setting& setting) const
{
    chooseAmong(setting, setting.closest().name);
}

bool Library::readsVariable(Provider /*provider*/, const Assignment& /*variable*/, const KeySpec& /*spec*/) const
{
    return false;
}

Library::Names Library::withheldVariables(Provider /*provider*/, const std::vector<Setting>& /*settings*/,
                                          const Offers& /*offers*/) const
{
    return {};
}

bool Library::models(const ResolvedStore& /*store*/) const
{
    return false;
}

void Library::connect(const Connecting& connecting) const
{
    connecting.connection.host = connecting.uri.host;
    connecting.signWith(Credential::Ambient, {});
}

std::unique_ptr<DeltaWriter> Library::deltaWriter(const Engine& /*engine*/) const
{
    return nullptr;
}

std::unique_ptr<TableEditor> Library::tableEditor(const Engine& /*engine*/) const
{
    return nullptr;
}

bool hasSetting(const std::vector<Setting>& settings, std::string_view name)
{
    return std::ranges::find(settings, name, &Setting::name) != settings.end();
}

} // namespace tablewright
