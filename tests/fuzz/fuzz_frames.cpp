// SPDX-License-Identifier: MIT
#include "Fuzz.h"
#include "wire/Messages.h"

using namespace tablewright;

namespace {

/// A message has one encoding, so whatever decodes must encode to the same bytes.
void decodeAndEncode(std::string_view frame, auto decode)
{
    try {
        fuzzRequire(wire::encode(decode(frame)) == frame);
    } catch (const wire::Broken&) {
        return;
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    decodeAndEncode(fuzzText(data, size), wire::decodeRequest);
    decodeAndEncode(fuzzText(data, size), wire::decodeReply);
    return 0;
}
