// SPDX-License-Identifier: MIT
#pragma once

#include "common/Progress.h"

#include <string>
#include <thread>

namespace tablewright::cli {

/// Shows the progress of long work on standard error, where that is a terminal, and clears the line at its end.
class Waiting {
public:
    enum class Interrupt {
        EndsProgram,
        Cancels ///< The first Ctrl+C cancels the work, so that what it has found can be printed.
    };

    /// `activity` starts the line: "Reading tables".
    explicit Waiting(std::string activity, Interrupt interrupt = Interrupt::EndsProgram);
    ~Waiting();

    Progress& progress() { return m_progress; }

private:
    Progress m_progress;
    Interrupt m_interrupt;
    std::jthread m_painter;
};

} // namespace tablewright::cli
