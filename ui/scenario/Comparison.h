// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Player.h"

#include <QStringList>

namespace tablewright {

/// A shot held against its baseline.
struct Comparison {
    enum class Outcome { Same, Differs, NoBaseline };

    Shot shot;
    Outcome outcome = Outcome::Same;
    QImage baseline;
    QImage difference; ///< The shot, faded, with the pixels that differ in red.
    int pixels = 0;    ///< How many differ, outside the masks and beyond the tolerance.
    QStringList goneLines;
    QStringList newLines;

    /// "same", "1,204 pixels differ", "no baseline".
    std::string summary() const;
};

/// `baseline` is null where there is none.
Comparison compareShot(Shot shot, const QImage& baseline, const std::string& baselineState);

/// One page that needs no other file: baseline, actual and difference of each shot, with the text that changed.
std::string renderReport(const std::vector<Comparison>& comparisons, const std::vector<std::string>& failures);

std::string encodePng(const QImage& image);

} // namespace tablewright
