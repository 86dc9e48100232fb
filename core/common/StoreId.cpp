// SPDX-License-Identifier: MIT
#include "common/StoreId.h"

#include "common/Text.h"

namespace tablewright {

std::optional<StoreId> StoreId::parse(std::string_view text)
{
    if (text == "primary") {
        return StoreId{};
    }
    const auto id = parseInteger<BaseId>(text);
    return id ? std::optional(StoreId{id}) : std::nullopt;
}

ScopedKey splitScope(std::string_view key)
{
    constexpr std::string_view prefix = "base_";
    if (key.starts_with(prefix)) {
        const std::size_t dot = key.find('.');
        if (dot != std::string_view::npos && dot + 1 < key.size()) {
            if (const auto id = parseInteger<BaseId>(key.substr(prefix.size(), dot - prefix.size()))) {
                return {id, key.substr(dot + 1)};
            }
        }
    }
    return {std::nullopt, key};
}

std::string scopedKey(std::optional<BaseId> base, std::string_view name)
{
    if (!base) {
        return std::string(name);
    }
    std::string key;
    key.reserve(name.size() + std::string_view("base_4294967295.").size());
    key.append("base_").append(std::to_string(*base)).append(1, '.').append(name);
    return key;
}

} // namespace tablewright
