// SPDX-License-Identifier: MIT
#include "engines/kernel/Kernel.h"

#include "engines/writing/DeltaWriter.h"

namespace tablewright {
namespace {

/// The kernel is handed a store that is already built, so it reads no options.
class KernelLibrary final : public Library {
public:
    std::unique_ptr<DeltaWriter> deltaWriter(const Engine& engine) const override { return makeKernelWriter(engine); }
};

} // namespace

std::unique_ptr<Library> makeKernel()
{
    return std::make_unique<KernelLibrary>();
}

} // namespace tablewright
