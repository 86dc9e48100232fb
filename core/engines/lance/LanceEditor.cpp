// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "engines/Access.h"
#include "engines/Edits.h"
#include "engines/lance/Lance.h"
#include "tables/Features.h"

#include <fmt/core.h>

namespace tablewright {
namespace {

/// Lance works out its flags afresh for each manifest, so the one for the config goes with the last key.
class LanceEditor final : public TableEditor {
public:
    explicit LanceEditor(Engine engine) : m_engine(std::move(engine)) {}

    std::optional<Refusal> apply(const PropertyEdits& statement, Table& table) const override
    {
        storeEdits(statement, table.properties);
        LanceProtocol& protocol = table.lanceProtocol;
        protocol.writerFlags &= ~lanceConfigFlag;
        protocol.writerFlags |= table.properties.empty() ? 0 : lanceConfigFlag;
        if (!table.bases.empty()) {
            protocol.readerFlags |= lanceBasesFlag;
            protocol.writerFlags |= lanceBasesFlag;
        }
        const Permission permission = permissionOf(m_engine, table, Right::Alter);
        if (permission.ability != Ability::No || table.isNew) {
            return std::nullopt;
        }
        return Refusal{.reason = fmt::format("It has no {}.", listInWords(permission.blockedBy)), .ofValue = true};
    }

private:
    Engine m_engine;
};

} // namespace

std::unique_ptr<TableEditor> makeLanceEditor(const Engine& engine)
{
    return std::make_unique<LanceEditor>(engine);
}

} // namespace tablewright
