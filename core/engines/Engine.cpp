// SPDX-License-Identifier: MIT
#include "engines/Engine.h"

#include "common/Error.h"
#include "common/Text.h"
#include "engines/Registry.h"
#include "options/Document.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace tablewright {
namespace {

/// "lance, delta-rs or spark".
std::string listEngineIds(const std::vector<Engine>& engines)
{
    std::string list;
    for (const Engine& engine : engines) {
        list += (list.empty() ? "" : &engine == &engines.back() ? " or " : ", ") + engine.id();
    }
    return list;
}

/// A star at the end of a pattern stands for any ending.
bool fitsPattern(std::string_view pattern, std::string_view name)
{
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern;
}

/// As LanceDB's TypeScript package does it, which leaves a key with an underscore or in upper case alone.
std::string snakeCased(std::string_view name)
{
    if (contains(name, "_") || name == toUpper(name)) {
        return std::string(name);
    }
    std::string snake;
    for (const char letter : name) {
        if (letter >= 'A' && letter <= 'Z' && !snake.empty()) {
            snake += '_';
        }
        snake += letter;
    }
    return toLower(snake);
}

} // namespace

std::string_view basisName(Basis basis)
{
    constexpr std::array<std::string_view, 4> names{"ran", "read", "documented", "guess"};
    return names.at(static_cast<std::size_t>(basis));
}

Engine::Engine() : Engine(usualEngine(Format::Lance)) {}

Engine::Engine(const EngineEntry& entry, std::optional<Version> version)
    : m_entry(&entry), m_version(version), m_spelledVersion(version ? version->text() : ""),
      m_keys(&entry.keysIn(version))
{
}

Engine Engine::parse(std::string_view text, Role role, std::optional<Format> format)
{
    const std::size_t at = text.find('@');
    const std::optional<Engine> newest = named(text.substr(0, at));
    const std::vector<Engine> choices = all(role, format);
    if (!newest || std::ranges::count(choices, *newest) == 0) {
        constexpr std::array<std::string_view, 3> nouns{"engine", "writer", "client"};
        throw Error(fmt::format("there is no {} \"{}\"{}; choose {}", nouns.at(static_cast<std::size_t>(role)),
                                printable(text), format ? " for this table" : "", listEngineIds(choices)));
    }
    if (at == std::string_view::npos) {
        return *newest;
    }
    const std::string_view spelled = trimmed(text.substr(at + 1));
    const std::optional<Version> version = Version::parse(spelled);
    if (!version || !isWordOf(spelled, ".-+_*")) {
        throw Error(
            fmt::format("\"{}\" has no version after the @; it needs a version such as 1.5.0", printable(text)));
    }
    Engine engine = newest->at(version);
    engine.m_spelledVersion = spelled;
    return engine;
}

Engine Engine::parseWriter(std::string_view text, Format format)
{
    const Engine writer = parse(text, Role::Writer, format);
    return writer.at(writer.version());
}

std::optional<Engine> Engine::named(std::string_view name)
{
    const std::string lower = toLower(trimmed(name));
    for (const EngineEntry& entry : engineEntries()) {
        if (entry.id == lower || std::ranges::count(entry.aliases, lower) > 0) {
            return Engine(entry, std::nullopt);
        }
    }
    return std::nullopt;
}

std::vector<Engine> Engine::all(Role role, std::optional<Format> format)
{
    std::vector<Engine> engines;
    for (const EngineEntry& entry : engineEntries()) {
        // One that hands a table on is not its writer.
        const bool fits = !format || std::ranges::count(entry.formats, *format) > 0 ||
                          (role != Role::Writer && entry.handsTo.contains(*format));
        if (entry.roles.contains(role) && fits) {
            engines.push_back(Engine(entry, std::nullopt));
        }
    }
    return engines;
}

std::vector<Engine> Engine::known()
{
    std::vector<Engine> engines;
    for (const Engine& newest : all(Role::Options)) {
        std::ranges::copy(newest.offeredVersions(Role::Options), std::back_inserter(engines));
    }
    return engines;
}

Engine Engine::at(std::optional<Version> version) const
{
    return {*m_entry, version};
}

std::vector<Engine> Engine::offeredVersions(Role role) const
{
    std::vector<Engine> engines{at(std::nullopt)};
    if (plays(role)) {
        for (const Version& version : m_entry->roles.at(role)) {
            engines.push_back(at(version));
        }
    }
    return engines;
}

const std::string& Engine::id() const
{
    return m_entry->id;
}

const std::string& Engine::package() const
{
    return m_entry->package;
}

std::string Engine::text() const
{
    return m_version ? id() + '@' + m_spelledVersion : id();
}

std::string_view Engine::name() const
{
    return m_entry->name;
}

std::string Engine::title() const
{
    if (m_version) {
        return m_entry->name + ' ' + m_spelledVersion;
    }
    return m_entry->newest ? m_entry->name + ' ' + m_entry->newest->text() : m_entry->name;
}

std::string Engine::writerTitle() const
{
    return m_version ? m_entry->writerName + ' ' + m_spelledVersion : m_entry->writerName;
}

Basis Engine::basis() const
{
    for (const auto& [span, basis] : m_entry->checked) {
        if (span.holds(m_version ? m_version : m_entry->newest)) {
            return basis;
        }
    }
    return Basis::Guess;
}

std::string Engine::describeBasis() const
{
    if (basis() != Basis::Guess) {
        constexpr std::array<std::string_view, 3> ways{"by running it", "against its source",
                                                       "against its documentation"};
        return fmt::format("The rules for {} were verified {}.", title(), ways.at(static_cast<std::size_t>(basis())));
    }
    std::string known;
    if (m_entry->newest && m_version > m_entry->newest) {
        known = fmt::format(" The newest version that tablewright knows is {}.", m_entry->newest->text());
    } else if (!m_entry->checked.empty() && isBefore(m_entry->checked.front().first.since.value_or(Version{}))) {
        known = fmt::format(" The oldest version that tablewright knows is {}.",
                            m_entry->checked.front().first.since->text());
    }
    return fmt::format("The rules for {} were not verified, so they are a guess.{}", title(), known);
}

bool Engine::plays(Role role) const
{
    return m_entry->roles.contains(role);
}

bool Engine::takes(Format format) const
{
    return std::ranges::count(m_entry->formats, format) > 0 || m_entry->handsTo.contains(format);
}

bool Engine::has(std::string_view trait) const
{
    if (const auto [first, last] = m_entry->traits.equal_range(trait); first != last) {
        return std::any_of(first, last, [this](const auto& each) {
            return within(each.second.span) || (each.second.unlessNamed && !m_version);
        });
    }
    const auto owner = std::ranges::find_if(engineEntries(),
                                            [trait](const EngineEntry& entry) { return entry.traits.contains(trait); });
    if (owner == engineEntries().end()) {
        throw std::logic_error(fmt::format("no engine has the trait {}", trait));
    }
    const std::optional<Dependency>& beneath = m_entry->buildsOn;
    return beneath && beneath->library == owner->id &&
           owner->traits.find(trait)->second.span.holds(beneath->versionIn(m_version));
}

std::string Engine::nameWith(std::string_view trait) const
{
    const auto found = m_entry->traits.find(trait);
    const std::optional<Version> until = found == m_entry->traits.end() ? std::nullopt : found->second.span.until;
    return until && !m_version ? fmt::format("{} before {}", name(), until->text()) : m_entry->name;
}

bool Engine::acceptsScheme(std::string_view scheme) const
{
    const auto isListed = [&](const auto& each) { return fitsPattern(each.first, scheme) && within(each.second); };
    return (scheme.empty() || m_entry->schemes.empty() || std::ranges::any_of(m_entry->schemes, isListed)) &&
           std::ranges::none_of(m_entry->refusedSchemes, isListed);
}

Dialect Engine::dialect() const
{
    return m_entry->dialect;
}

Engine Engine::reader(Format format) const
{
    const auto found = m_entry->handsTo.find(format);
    if (found == m_entry->handsTo.end()) {
        return *this;
    }
    const Dependency& next = found->second;
    return named(next.library).value().at(m_version ? next.versionIn(m_version) : std::nullopt).reader(format);
}

bool Engine::addsScheme(std::string_view scheme) const
{
    return !m_entry->handsTo.empty() && !m_entry->schemes.empty() && acceptsScheme(scheme);
}

bool Engine::consumes(std::string_view name) const
{
    return std::ranges::any_of(m_entry->consumes, [name](std::string_view own) { return fitsPattern(own, name); });
}

std::optional<std::string> Engine::passedOn(std::string_view name) const
{
    if (const auto found = m_entry->renames.find(name); found != m_entry->renames.end()) {
        return found->second;
    }
    if (!m_entry->snakeCase) {
        return std::nullopt;
    }
    std::string snake = snakeCased(name);
    return snake == name ? std::nullopt : std::optional(std::move(snake));
}

std::optional<std::string> Engine::recognise(const Document& document) const
{
    const std::optional<Recognition>& rule = m_entry->recognition;
    if (!rule) {
        return std::nullopt;
    }
    const auto isOwn = [this](const Entry& entry) { return consumes(entry.key); };
    const auto isRenamed = [this](const Entry& entry) { return passedOn(entry.key).has_value(); };
    const std::vector<Entry>& entries = document.entries();
    const bool fits = std::ranges::count(rule->forms, document.formTitle()) > 0 ||
                      (!entries.empty() && contains(document.bytes(), rule->text) &&
                       (std::ranges::all_of(entries, isOwn) || std::ranges::any_of(entries, isRenamed)));
    return fits ? std::optional(rule->because) : std::nullopt;
}

const Library& Engine::library() const
{
    return *m_entry->library;
}

Engine usualEngine(Format format)
{
    return Engine::named(std::ranges::find(engineEntries(), format, &EngineEntry::usualFor)->id).value();
}

const KeySpec* findKey(const Engine& engine, Provider provider, std::string_view name)
{
    return engine.keys().find(provider, name);
}

const std::vector<const KeySpec*>& keysOf(const Engine& engine, Provider provider)
{
    return engine.keys().all(provider);
}

} // namespace tablewright
