// SPDX-License-Identifier: MIT
// Keys and bindings that do not reach the base that they were written for.
#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "rules/OptionRules.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace tablewright {
namespace {

std::string describeBases(const Resolution& resolution)
{
    constexpr std::size_t mostListed = 6;
    const std::size_t count = resolution.stores().size() - 1;
    if (count > mostListed) {
        return fmt::format("Its ids run from {} to {}.", resolution.stores()[1].id.text(),
                           resolution.stores().back().id.text());
    }
    std::vector<std::string> bases;
    for (const ResolvedStore& store : resolution.stores()) {
        if (!store.id.isPrimary()) {
            bases.push_back(store.id.text() + (store.name ? " (" + *store.name + ')' : ""));
        }
    }
    return count == 0 ? "It has no bases."
                      : fmt::format("It has {} {}.", count == 1 ? "base" : "bases", listInWords(bases, mostListed));
}

void checkScopesAreRead(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    if (resolution.reader().has("scoped-keys")) {
        return;
    }
    Causes causes(context);
    for (const Assignment* key : resolution.flatMap()) {
        if (key->base) {
            causes.addUnder(nullptr, resolution.store({key->base}), {key});
        }
    }
    causes.report(findings, [&resolution](const Cause& cause) -> Wording {
        const std::string engine = resolution.reader().title();
        if (resolution.inputs().table->format == Format::Delta) {
            return {Severity::Warning, "Keys for bases will be ignored: a Delta table has no bases",
                    fmt::format("Only Lance reads base_<id>. keys, so {} ignores {}. Remove the prefix from those that "
                                "are meant for this table, and delete the others.",
                                engine, named(cause.keys))};
        }
        return {Severity::Error,
                fmt::format("Every base will get the shared options: {} ignores base_<id>. keys", engine),
                fmt::format("{} does not read base_<id>. keys, so it drops {} and gives every base the shared options. "
                            "Upgrade to Lance 9.0.0 or later, or pass each base's options as base_store_params.",
                            engine, named(cause.keys))};
    });
}

void checkRegisteredIds(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    if (!resolution.reader().has("scoped-keys")) {
        return;
    }
    Causes causes(context);
    for (const Assignment* key : resolution.ignored()) {
        causes.addUnder(resolution.scopedTo(*key->base).front(), nullptr, {key});
    }
    causes.report(findings, [&resolution](const Cause& cause) -> Wording {
        const BaseId id = *cause.key().base;
        return {Severity::Warning, fmt::format("The keys for base {} will be ignored: the table has no such base", id),
                fmt::format("Lance ignores {}, because this version of the table has no base {}. {} {}",
                            named(cause.keys), id, describeBases(resolution),
                            id == 0 ? "Id 0 never means the primary store, which takes the keys without a prefix."
                                    : "Correct the id, or plan the base if it is still to be added.")};
    });
}

const ResolvedStore* attemptedStore(const Resolution& resolution, std::string_view base)
{
    if (const auto id = parseInteger<BaseId>(base)) {
        return resolution.store({id});
    }
    const auto found = std::ranges::find(resolution.stores(), std::optional<std::string>(base), &ResolvedStore::name);
    return found == resolution.stores().end() ? nullptr : &*found;
}

std::optional<Fix> mendScope(const Resolution& resolution, const Assignment& key)
{
    const AttemptedScope attempt = *attemptedScope(key.name);
    const ResolvedStore* store = attemptedStore(resolution, attempt.base);
    if (!store || !resolution.reader().has("scoped-keys") || (key.base && key.base != store->id.base)) {
        return std::nullopt;
    }
    const KeySpec* spec = findKey(resolution.reader(), store->provider, attempt.name);
    if (!spec || spec->isFamily()) {
        const std::string meant = scopedKey(store->id.base, attempt.name);
        const bool isFree = spec && isInFlatMap(key) && !resolution.find(meant);
        return isFree ? fixOfEdits({KeyEdit::rename(key.key, meant)}) : std::nullopt;
    }
    return moveKey(resolution, key, store->id.base, {spec, store->provider, toLower(attempt.name)}, key.value.reveal());
}

void checkLookalikeScopes(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const UnreadKey& unread : context.unreadKeys()) {
        if (unread.reason->kind == UnreadReason::Kind::LooksScoped) {
            const ResolvedStore* meant = attemptedStore(resolution, attemptedScope(unread.key->name)->base);
            causes.add(unread.store ? unread.store : meant, {unread.key});
        }
    }
    causes.report(
        findings,
        [&resolution](const Cause& cause) -> Wording {
            const Assignment& key = cause.key();
            std::string why = "The prefix is base_ in lower case, a base's id in digits, a dot, and then the key.";
            if (key.source != Source::Shared) {
                why = key.base ? "A key has one prefix; all that follows its first dot is taken as the name."
                               : "Keys in base_store_params take no prefix.";
            } else if (!cause.stores.empty() && !attemptedScope(key.name)->name.empty()) {
                why += fmt::format(" Write {}.", scopedKey(cause.store().id.base, attemptedScope(key.name)->name));
            }
            return {Severity::Warning, capitalised(named(key)) + " will be ignored: its prefix names no base",
                    fmt::format("{} takes {} for an unknown key and drops it. {}", resolution.reader().name(),
                                named(key), why)};
        },
        [&resolution](const Cause& cause) { return mendScope(resolution, cause.key()); });
}

void checkScopedVariables(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const Assignment* variable : resolution.variables()) {
        const std::optional<AttemptedScope> attempt = attemptedScope(variable->name);
        const ResolvedStore* store = attempt ? attemptedStore(resolution, attempt->base) : nullptr;
        if (store && findKey(resolution.reader(), store->provider, attempt->name)) {
            causes.addUnder(nullptr, store, {variable});
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {Severity::Warning, "Variables with a base's prefix will be ignored",
                fmt::format("Lance reads base_<id>. keys only from the options, so nothing reads {}. Move them there.",
                            named(cause.keys))};
    });
}

/// Those of `keys` that the store would have read and that its binding does not repeat.
Assignments hiddenByBinding(const Resolution& resolution, const ResolvedStore& store, Assignments keys)
{
    std::erase_if(keys, [&](const Assignment* key) {
        const KeySpec* spec = resolution.specOf(store, *key);
        const Setting* bound = spec ? store.setting(settingName(*spec, *key)) : nullptr;
        return !spec || (bound && (!key->base || agree(*spec, {key, &bound->closest()})));
    });
    return keys;
}

void checkHiddenByBindings(const RuleContext& context, std::vector<Finding>& findings)
{
    enum Variant { Scoped, SharedCredential, Shared };
    const Resolution& resolution = context.resolution;
    Causes causes(context);
    for (const ResolvedStore& store : resolution.stores()) {
        if (!store.bound) {
            continue;
        }
        const Assignments scoped = resolution.reader().has("scoped-keys")
                                       ? hiddenByBinding(resolution, store, resolution.scopedTo(*store.id.base))
                                       : Assignments{};
        const Assignments shared = hiddenByBinding(resolution, store, resolution.shared());
        if (!scoped.empty()) {
            causes.add(&store, scoped, Scoped);
        }
        if (!shared.empty()) {
            const bool losesCredential = store.connection.credential == Credential::Ambient &&
                                         std::ranges::any_of(shared, [&](const Assignment* key) {
                                             return resolution.specOf(store, *key)->secret;
                                         });
            causes.add(&store, shared, losesCredential ? SharedCredential : Shared);
        }
    }
    causes.report(findings, [](const Cause& cause) -> Wording {
        return {cause.variant == Shared ? Severity::Note : Severity::Warning,
                fmt::format("{} will not get {}: base_store_params replaces all its options", cause.eachSubject(),
                            counted(cause.keys.size(), cause.variant == Scoped ? "key" : "shared key")),
                fmt::format("An entry in base_store_params replaces all options of its base, so {} will not get {}.{} "
                            "Repeat in that entry what is needed, or remove the entry.",
                            cause.who(), named(cause.keys),
                            cause.variant == SharedCredential ? " That leaves only the host's identity to sign with."
                                                              : "")};
    });
}

void checkBindingsMatch(const RuleContext& context, std::vector<Finding>& findings)
{
    const Resolution& resolution = context.resolution;
    if (!resolution.inputs().bindings) {
        return;
    }
    const auto loosely = [](std::string_view uri) { return toLower(trimmed(withoutTrailingSlashes(uri))); };
    std::unordered_set<std::string_view> bound;
    std::map<std::string, const ResolvedStore*> nearly;
    for (const ResolvedStore& store : resolution.stores()) {
        nearly.emplace(loosely(store.uri), &store);
        if (store.bound) {
            bound.insert(store.uri);
        }
    }
    for (const Binding& binding : resolution.inputs().bindings->items) {
        if (bound.contains(binding.uri)) {
            continue;
        }
        const std::string uri = redact(binding.uri);
        Finding finding{.severity = Severity::Warning,
                        .keys = {uri},
                        .title =
                            fmt::format("The base_store_params entry for {} will be ignored: it matches no base", uri),
                        .message = fmt::format("An entry counts only where its URI is a Lance base's registered path, "
                                               "byte for byte, so the one for {} is ignored. ",
                                               uri),
                        .origin = binding.origin};
        if (const auto near = nearly.find(loosely(binding.uri)); near == nearly.end()) {
            finding.message += "Copy the path from the list of bases, or remove the entry.";
        } else if (near->second->id.isPrimary()) {
            finding.message +=
                "base_store_params does not apply to the primary store; give it the keys without a prefix.";
        } else {
            finding.stores = {near->second->id};
            finding.message +=
                fmt::format("Write {}, the path of {}.", redact(near->second->uri), near->second->phrase());
        }
        findings.push_back(std::move(finding));
    }
}

} // namespace

std::vector<Rule> scopeRules()
{
    return {
        {"scopes-not-read", "warning or error",
         "`base_<id>.` keys for an engine that does not read them: an error with Lance before 9.0.0, where "
         "every base gets the shared options, and a warning on a Delta table.",
         checkScopesAreRead},
        {"unregistered-id", "warning", "Keys for a base id that this version of the table does not have.",
         checkRegisteredIds},
        {"not-a-scope", "warning",
         "A key that only looks like a base's own, such as `base_hot.region` or `BASE_1.region`. It is an unknown "
         "shared key.",
         checkLookalikeScopes},
        {"scoped-variable", "warning", "A variable with a `base_<id>.` prefix, which Lance reads only in the options.",
         checkScopedVariables},
        {"binding-hides-keys", "note or warning",
         "An entry in `base_store_params` replaces all options of its base. Losing one of the base's own keys, or the "
         "only credential, is a "
         "warning.",
         checkHiddenByBindings},
        {"binding-unmatched", "warning",
         "An entry in `base_store_params` whose URI is not, byte for byte, the path of a base.", checkBindingsMatch},
    };
}

} // namespace tablewright
