// SPDX-License-Identifier: MIT
#include "Fuzz.h"
#include "storage/Store.h"
#include "tables/lance/Manifest.h"

using namespace tablewright;

namespace {

void readAsManifest(std::string_view file)
{
    Warnings warnings;
    Progress progress;
    try {
        const Table table = lance::readManifest(file, {"fuzz"}, warnings);
        fuzzRequire(std::ranges::adjacent_find(table.bases, std::greater_equal(), &Base::id) == table.bases.end());
        lance::countDataFiles(file, {"fuzz"}, progress);
    } catch (const Damaged&) {
        return;
    }
}

} // namespace

/// The input is a file, and then the message in a sound frame, which few mutations of a file would leave intact.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const std::string_view input = fuzzText(data, size);
    readAsManifest(input);
    constexpr std::size_t framing = 20;
    const std::string message(size < framing ? input : input.substr(4, size - framing));
    const auto length = static_cast<std::uint32_t>(message.size());
    readAsManifest(std::string(reinterpret_cast<const char*>(&length), sizeof length) + message +
                   std::string(12, '\0') + "LANC");
    return 0;
}
