// SPDX-License-Identifier: MIT
#include "resolve/EngineChoice.h"

#include "common/Text.h"
#include "options/Code.h"

#include <fmt/core.h>

namespace tablewright {

EngineChoice assumeEngine(Format format, const std::vector<Layer>& layers)
{
    for (const Layer& layer : layers) {
        const Code* code = layer.enabled ? layer.document->code() : nullptr;
        if (code != nullptr && !code->engine.empty() && Engine::parse(code->engine).takes(format)) {
            return {Engine::parse(code->engine),
                    fmt::format("{} is a {}", printable(layer.document->name()), code->title)};
        }
    }
    for (const Engine& engine : Engine::all(Engine::Role::Options, format)) {
        for (const Layer& layer : layers) {
            if (const auto because = layer.enabled ? engine.recognise(*layer.document) : std::nullopt) {
                return {engine, printable(layer.document->name()) + ' ' + *because};
            }
        }
    }
    return {usualEngine(format), format == Format::Lance ? "this is a Lance dataset" : "this is a Delta table"};
}

void chooseEngine(Inputs& inputs, const std::optional<Engine>& named)
{
    EngineChoice choice = named ? EngineChoice{*named} : assumeEngine(inputs.table->format, inputs.layers);
    inputs.engine = std::move(choice.engine);
    inputs.engineReason = std::move(choice.reason);
}

std::string describeAssumption(const Inputs& inputs)
{
    return inputs.engineReason.empty()
               ? ""
               : fmt::format("{} was assumed, because {}.", inputs.engine.name(), inputs.engineReason);
}

} // namespace tablewright
