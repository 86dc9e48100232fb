// SPDX-License-Identifier: MIT
#include "rules/Remedies.h"

#include "catalog/Secrecy.h"
#include "catalog/Values.h"
#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

std::string describeEdit(const KeyEdit& edit)
{
    if (edit.kind == KeyEdit::Kind::Rename) {
        return fmt::format("rename {} to {}", edit.key, edit.text);
    }
    if (edit.kind == KeyEdit::Kind::Unset) {
        return "remove " + edit.key;
    }
    if (classifyValue(edit.key, edit.text).isSecret()) {
        return "set " + edit.key;
    }
    return fmt::format("set {} to \"{}\"", edit.key, printable(edit.text));
}

Assignments keysReaching(const Resolution& resolution, const ResolvedStore& store, const KeySpec& spec)
{
    Assignments keys = store.id.base ? resolution.scopedTo(*store.id.base) : Assignments{};
    std::erase_if(keys, [&](const Assignment* key) { return resolution.specOf(store, *key) != &spec; });
    return keys;
}

/// Whether a store of another provider would take this name for a setting of its own.
bool isReadElsewhere(const Resolution& resolution, const KeySpec& spec, std::string_view name)
{
    return std::ranges::any_of(resolution.providers(), [&](const ResolvedStore* store) {
        const KeySpec* read = findKey(resolution.reader(), store->provider, name);
        return read && read != &spec;
    });
}

/// A new shared key has to be spelled as the bases that override it spell it.
std::string spellingToShare(const Resolution& resolution, const KeyTarget& target)
{
    std::string name = target.spelling;
    for (const ResolvedStore& store : resolution.stores()) {
        const Setting* setting = store.setting(target.spec->name);
        if (setting && setting->closest().base) {
            name = setting->closest().name;
            break;
        }
    }
    return isReadElsewhere(resolution, *target.spec, name) ? target.spec->name : name;
}

/// Leaves one scope with the canonical spelling and those in `kept`.
void respellScope(const KeySpec& spec, const Assignments& keys, const std::vector<std::string>& kept,
                  std::vector<KeyEdit>& edits)
{
    if (keys.empty() || !agree(spec, keys)) {
        return;
    }
    const auto lacks = [&keys](const std::string& name) {
        return std::ranges::count(keys, name, &Assignment::name) == 0;
    };
    const std::optional<BaseId> scope = keys.front()->base;
    bool lacksCanonical = lacks(spec.name);
    for (const Assignment* key : keys) {
        if (key->name != spec.name && std::ranges::count(kept, key->name) == 0) {
            edits.push_back(lacksCanonical ? KeyEdit::rename(key->key, scopedKey(scope, spec.name))
                                           : KeyEdit::unset(key->key));
            lacksCanonical = false;
        }
    }
    if (lacksCanonical) {
        edits.push_back(KeyEdit::set(scopedKey(scope, spec.name), keys.front()->value.reveal()));
    }
    for (const std::string& name : kept) {
        if (lacks(name)) {
            edits.push_back(KeyEdit::set(scopedKey(scope, name), keys.front()->value.reveal()));
        }
    }
}

} // namespace

bool isInFlatMap(const Assignment& assignment)
{
    return assignment.source == Source::Shared || assignment.source == Source::Scoped;
}

bool agree(const KeySpec& spec, const Assignments& assignments)
{
    return std::ranges::all_of(assignments, [&](const Assignment* each) {
        return meanTheSame(spec, each->value.reveal(), assignments.front()->value.reveal());
    });
}

std::optional<Fix> fixOfEdits(std::vector<KeyEdit> edits)
{
    constexpr std::size_t mostDescribed = 4;
    if (edits.empty()) {
        return std::nullopt;
    }
    std::vector<std::string> steps;
    for (std::size_t index = 0; index < std::min(edits.size(), mostDescribed); ++index) {
        steps.push_back(describeEdit(edits[index]));
    }
    if (edits.size() > mostDescribed) {
        steps.push_back("make " + counted(edits.size() - mostDescribed, "more such edit"));
    }
    std::string description = listInWords(steps, steps.size());
    description.replace(0, 1, toUpper(description.substr(0, 1)));
    return Fix{std::move(description), {.keys = std::move(edits)}};
}

std::optional<Fix> replaceValue(const Assignment& key, std::string value)
{
    return isInFlatMap(key) ? fixOfEdits({KeyEdit::set(key.key, std::move(value))}) : std::nullopt;
}

std::optional<Fix> removeKey(const Assignment& key)
{
    return isInFlatMap(key) ? fixOfEdits({KeyEdit::unset(key.key)}) : std::nullopt;
}

std::optional<std::vector<KeyEdit>> editsToSet(const Resolution& resolution, std::optional<BaseId> scope,
                                               const KeyTarget& target, const std::string& value)
{
    const ResolvedStore* store = scope ? resolution.store({scope}) : resolution.firstStoreOf(target.provider);
    if (!store || (scope && store->bound)) {
        return std::nullopt;
    }
    const Assignments shared = resolution.spellingsOf(*store, *target.spec, Source::Shared);
    const Assignments present = scope ? keysReaching(resolution, *store, *target.spec) : shared;
    if (!present.empty()) {
        const bool same = agree(*target.spec, present) && meanTheSame(*target.spec, present[0]->value.reveal(), value);
        return same ? std::optional(std::vector<KeyEdit>{}) : std::nullopt;
    }
    std::vector<KeyEdit> edits;
    for (const Assignment* inherited : shared) {
        edits.push_back(KeyEdit::set(scopedKey(scope, inherited->name), value));
    }
    if (edits.empty()) {
        // In Lance, only the canonical spelling keeps a variable out.
        const bool hasVariable = !resolution.spellingsOf(*store, *target.spec, Source::Environment).empty();
        const std::string name = hasVariable ? target.spec->name
                                 : scope     ? target.spelling
                                             : spellingToShare(resolution, target);
        edits.push_back(KeyEdit::set(scopedKey(scope, name), value));
    }
    return edits;
}

std::optional<Fix> addSetting(const Resolution& resolution, const ResolvedStore& store, const Assignment& beside,
                              std::string_view name, const std::string& value)
{
    const KeySpec* spec = findKey(resolution.reader(), store.provider, name);
    if (!spec || !isInFlatMap(beside)) {
        return std::nullopt;
    }
    auto edits = editsToSet(resolution, beside.base, {spec, store.provider, spec->name}, value);
    return edits ? fixOfEdits(std::move(*edits)) : std::nullopt;
}

std::optional<Fix> moveKey(const Resolution& resolution, const Assignment& key, std::optional<BaseId> scope,
                           const KeyTarget& target, const std::string& value)
{
    auto edits = isInFlatMap(key) ? editsToSet(resolution, scope, target, value) : std::nullopt;
    if (!edits) {
        return std::nullopt;
    }
    if (edits->empty()) {
        return removeKey(key);
    }
    // A rename keeps the key's place and comments; the first edit is needed only if the value changes too.
    const KeyEdit rename = KeyEdit::rename(key.key, edits->front().key);
    if (value == key.value.reveal()) {
        edits->erase(edits->begin());
    }
    edits->insert(edits->begin(), rename);
    return fixOfEdits(std::move(*edits));
}

std::vector<KeyEdit> editsToOverride(const Resolution& resolution, const ResolvedStore& store, const Setting& setting)
{
    const Assignment& own = setting.closest();
    if (!own.base || !agree(*setting.spec, keysReaching(resolution, store, *setting.spec))) {
        return {};
    }
    // The base's key stays where its spelling does a job: overriding a shared key, keeping a variable out, or
    // naming the account in the lower case that Lance needs.
    const bool keepsVariableOut =
        own.name == setting.name && !resolution.spellingsOf(store, *setting.spec, Source::Environment).empty();
    bool mayRename = !resolution.find(own.name) && !keepsVariableOut;
    std::vector<KeyEdit> edits;
    for (const Assignment* inherited : setting.candidates) {
        if (inherited->source != Source::Shared) {
            continue;
        }
        const std::string key = scopedKey(own.base, inherited->name);
        const bool needsLowerCase = setting.name == "azure_storage_account_name" || store.connection.vended;
        if (mayRename && (!needsLowerCase || inherited->name == toLower(inherited->name))) {
            edits.push_back(KeyEdit::rename(own.key, key));
            mayRename = false;
        } else {
            edits.push_back(KeyEdit::set(key, own.value.reveal()));
        }
    }
    return edits;
}

std::vector<KeyEdit> editsToRespell(const Resolution& resolution, const ResolvedStore& store, const KeySpec& spec,
                                    OtherProviders others)
{
    const Assignments shared = resolution.spellingsOf(store, spec, Source::Shared);
    std::vector<std::string> kept;
    for (const Assignment* key : shared) {
        if (others == OtherProviders::KeepReading && isReadElsewhere(resolution, spec, key->name)) {
            kept.emplace_back(key->name);
        }
    }
    // aws_timeout is for S3 alone, but its canonical name would reach every provider.
    const bool wouldSpread =
        spec.client && std::ranges::any_of(resolution.providers(), [&](const ResolvedStore* other) {
            return findKey(resolution.reader(), other->provider, spec.name) &&
                   resolution.spellingsOf(*other, spec, Source::Shared) != shared;
        });
    if (wouldSpread || !agree(spec, shared)) {
        return {};
    }
    std::vector<KeyEdit> edits;
    respellScope(spec, shared, kept, edits);
    for (const ResolvedStore& each : resolution.stores()) {
        if (!each.bound) {
            respellScope(spec, keysReaching(resolution, each, spec), kept, edits);
        }
    }
    return edits;
}

} // namespace tablewright
