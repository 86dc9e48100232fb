// SPDX-License-Identifier: MIT
#include "catalog/Engine.h"

#include "common/Error.h"
#include "common/Text.h"

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

struct EngineFacts {
    Engine::Kind kind;
    std::string_view flag;
    std::string_view name;
    std::string_view checkedVersion;
};

constexpr std::array<EngineFacts, 3> engineFacts{{
    {Engine::Kind::Lance, "lance", "Lance", "13.0.0"},
    {Engine::Kind::DeltaRs, "delta-rs", "delta-rs", "1.6.3"},
    {Engine::Kind::Spark, "spark", "Spark", ""},
}};

constexpr unsigned firstLanceWithScopedKeys = 9;

const EngineFacts& factsOf(Engine::Kind kind)
{
    return engineFacts.at(static_cast<std::size_t>(kind));
}

std::optional<unsigned> majorVersion(std::string_view version)
{
    return parseInteger<unsigned>(version.substr(0, version.find('.')));
}

} // namespace

Engine Engine::parse(std::string_view text)
{
    const std::size_t at = text.find('@');
    const std::string name = toLower(trimmed(text.substr(0, at)));
    const auto facts = std::ranges::find(engineFacts, name, &EngineFacts::flag);
    if (facts == engineFacts.end()) {
        throw Error("there is no engine \"" + printable(text) + "\"; choose lance, delta-rs or spark");
    }
    Engine engine{.kind = facts->kind};
    if (at != std::string_view::npos) {
        engine.version = trimmed(text.substr(at + 1));
        if (!majorVersion(engine.version)) {
            throw Error("the engine \"" + printable(text) + "\" needs a version such as lance@0.38.3 after the @");
        }
    }
    return engine;
}

std::vector<Engine> Engine::known()
{
    return {{Kind::Lance, ""}, {Kind::Lance, "0.38.3"}, {Kind::DeltaRs, ""}, {Kind::Spark, ""}};
}

std::string Engine::text() const
{
    return std::string(factsOf(kind).flag) + (version.empty() ? "" : '@' + version);
}

std::string Engine::title() const
{
    const std::string shown = version.empty() ? std::string(factsOf(kind).checkedVersion) : version;
    return std::string(name()) + (shown.empty() ? "" : ' ' + shown);
}

std::string_view Engine::name() const
{
    return factsOf(kind).name;
}

bool Engine::readsScopedKeys() const
{
    return kind == Kind::Lance && majorVersion(version).value_or(firstLanceWithScopedKeys) >= firstLanceWithScopedKeys;
}

bool Engine::isEarlyLance() const
{
    return kind == Kind::Lance && majorVersion(version) == 0U;
}

} // namespace tablewright
