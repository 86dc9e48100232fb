// SPDX-License-Identifier: MIT
#include "rules/UnreadKeys.h"

#include "common/Text.h"
#include "tables/PropertyFacts.h"

#include <algorithm>
#include <map>

namespace tablewright {
namespace {

using Readers = std::vector<const ResolvedStore*>;

/// Looking for the nearest match is the one slow step, and a map with more unknown names than this is no option file.
constexpr std::size_t mostNamesMatched = 300;

bool isConnectionString(const Assignment& key)
{
    const std::string& text = key.value.reveal();
    return contains(text, "AccountName=") || contains(text, "AccountKey=") ||
           contains(text, "SharedAccessSignature=") || contains(text, "UseDevelopmentStorage=");
}

bool isPropertyKey(std::string_view name)
{
    return name.starts_with("delta.") || name.starts_with("lance.") || specOfProperty(Format::Delta, name) != nullptr;
}

bool isPassedOn(const ResolvedStore* store)
{
    return !store->modelled || store->provider == Provider::Oss;
}

class UnreadKeyFinder {
public:
    explicit UnreadKeyFinder(const Resolution& resolution) : m_resolution(resolution) {}

    void examine(const Assignments& keys, const Readers& readers, const ResolvedStore* owner)
    {
        const Engine& engine = m_resolution.inputs().engine;
        for (const Assignment* key : keys) {
            const auto reads = [&](const ResolvedStore* store) { return m_resolution.specOf(*store, *key) != nullptr; };
            if (!engine.consumes(key->name) && std::ranges::none_of(readers, reads)) {
                m_unread.push_back({key, owner, explainKey(*key, readers, owner)});
            }
        }
    }

    std::vector<UnreadKey> take() { return std::move(m_unread); }

private:
    std::shared_ptr<const UnreadReason> explainKey(const Assignment& key, const Readers& readers,
                                                   const ResolvedStore* owner)
    {
        if (isConnectionString(key)) {
            return std::make_shared<UnreadReason>(UnreadReason{.kind = UnreadReason::Kind::ConnectionString});
        }
        const int audienceId = owner ? 2 * int(owner->provider) + int(owner->modelled) : -1;
        std::shared_ptr<const UnreadReason>& known = m_known[{key.name, audienceId}];
        if (!known) {
            known = std::make_shared<UnreadReason>(explainName(key.name, readers));
        }
        return known;
    }

    UnreadReason explainName(std::string_view name, const Readers& readers) const
    {
        using Kind = UnreadReason::Kind;
        if (attemptedScope(name)) {
            return {.kind = Kind::LooksScoped};
        }
        if (isPropertyKey(name)) {
            return {.kind = Kind::Property};
        }
        const Engine& reader = m_resolution.reader();
        std::vector<Provider> providers;
        for (const ResolvedStore* store : readers) {
            if (store->modelled) {
                providers.push_back(store->provider);
            }
        }
        UnreadReason reason{.foreign = findForeignKey(reader, providers, name),
                            .passedOn = std::ranges::any_of(readers, isPassedOn)};
        const auto other =
            std::ranges::find_if(keyedProviders(), [&](Provider each) { return findKey(reader, each, name); });
        if (other != keyedProviders().end() && !(reason.foreign && reason.foreign->target)) {
            reason.kind = Kind::OtherProvider;
            reason.provider = *other;
        } else if (reason.foreign) {
            reason.kind = Kind::Foreign;
        } else if (m_known.size() <= mostNamesMatched) {
            reason.nearest = findNearestKey(reader, providers, name);
        }
        return reason;
    }

    const Resolution& m_resolution;
    std::map<std::pair<std::string_view, int>, std::shared_ptr<const UnreadReason>> m_known;
    std::vector<UnreadKey> m_unread;
};

} // namespace

std::optional<AttemptedScope> attemptedScope(std::string_view key)
{
    key = trimmed(key);
    if (!equalsIgnoringCase(key.substr(0, 4), "base")) {
        return std::nullopt;
    }
    key.remove_prefix(4);
    const bool hasSeparator = key.starts_with('_') || key.starts_with('-') || key.starts_with('.');
    key.remove_prefix(hasSeparator ? 1 : 0);
    const std::size_t digits = std::min(key.find_first_not_of("0123456789"), key.size());
    if (digits > 0 && digits < key.size() && contains("._-:/", key.substr(digits, 1))) {
        return AttemptedScope{key.substr(0, digits), key.substr(digits + 1)};
    }
    const std::size_t dot = key.find('.');
    if (!hasSeparator || dot == std::string_view::npos) {
        return std::nullopt;
    }
    return AttemptedScope{key.substr(0, dot), key.substr(dot + 1)};
}

std::vector<UnreadKey> findUnreadKeys(const Resolution& resolution)
{
    UnreadKeyFinder finder(resolution);
    Readers everyone = resolution.providers();
    if (const auto opaque = std::ranges::find(resolution.stores(), false, &ResolvedStore::modelled);
        opaque != resolution.stores().end()) {
        everyone.push_back(&*opaque);
    }
    finder.examine(resolution.shared(), everyone, nullptr);
    for (const ResolvedStore& store : resolution.stores()) {
        finder.examine(resolution.own(store), {&store}, &store);
    }
    return finder.take();
}

} // namespace tablewright
