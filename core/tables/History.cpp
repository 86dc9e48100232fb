// SPDX-License-Identifier: MIT
#include "tables/History.h"

#include "common/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tablewright {

std::string_view changeKindName(TableChange::Kind kind)
{
    constexpr std::array<std::string_view, 3> names{"property", "protocol", "base"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string protocolInWords(const Protocol& protocol)
{
    std::set<std::string> features(protocol.writerFeatures.begin(), protocol.writerFeatures.end());
    features.insert(protocol.readerFeatures.begin(), protocol.readerFeatures.end());
    return fmt::format("reader {}, writer {}{}", protocol.minReaderVersion, protocol.minWriterVersion,
                       features.empty() ? "" : " (" + join({features.begin(), features.end()}, ", ") + ')');
}

std::string protocolInWords(const LanceProtocol& protocol)
{
    return fmt::format("reader flags {}, writer flags {}{}", protocol.readerFlags, protocol.writerFlags,
                       protocol.fileVersion.empty() ? "" : ", file version " + protocol.fileVersion);
}

std::string protocolInWords(const Table& table)
{
    return table.format == Format::Lance ? protocolInWords(table.lanceProtocol) : protocolInWords(table.protocol);
}

void ChangeRecorder::record(const CommitInfo& commit, TableChange::Kind kind, Properties now)
{
    Properties& before = state[kind];
    if (before == now) {
        return;
    }
    Properties keys = before;
    keys.insert(now.begin(), now.end());
    for (const auto& [key, either] : keys) {
        if (valueAmong(before, key) != valueAmong(now, key)) {
            changes.push_back({commit, kind, key, valueAmong(before, key), valueAmong(now, key)});
        }
    }
    before = std::move(now);
}

} // namespace tablewright
