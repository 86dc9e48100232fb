// SPDX-License-Identifier: MIT
#include "engines/Edits.h"

#include "catalog/EngineFiles.h"
#include "engines/Library.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace tablewright {

void storeEdits(const PropertyEdits& edits, Properties& properties)
{
    for (const auto& [key, value] : edits) {
        if (value) {
            properties[key] = *value;
        } else {
            properties.erase(key);
        }
    }
}

Engine editingEngine(const Engine& engine, Format format)
{
    Engine reader = engine.reader(format);
    return reader.takes(format) && reader.library().tableEditor(reader) ? reader : usualEngine(format);
}

const FeatureDrop* findFeatureDrop(std::string_view feature)
{
    static const std::vector<FeatureDrop> drops = [] {
        std::vector<FeatureDrop> all;
        for (const Engine& engine : Engine::all(Engine::Role::Writer, Format::Delta)) {
            const nlohmann::json file = readEngineFile(engine.id(), "drops.json");
            for (const auto& [name, drop] : file.items()) {
                all.push_back({name, engine.at(readVersion(drop, "since")), drop.value("protects_history", false),
                               drop.value("cost", "")});
            }
        }
        return all;
    }();
    const auto found = std::ranges::find(drops, feature, &FeatureDrop::feature);
    return found == drops.end() ? nullptr : &*found;
}

} // namespace tablewright
