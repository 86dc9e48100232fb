// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Player.h"

#include <QStringList>

namespace tablewright {

/// A shot held against its baseline.
struct Comparison {
    enum class Outcome { Same, Differs, NoBaseline };

    Outcome outcome = Outcome::Same;
    QImage baseline;          ///< Only where it differs.
    QImage difference;        ///< The shot, faded, with the pixels that differ in red; null unless too many do.
    std::vector<QRect> areas; ///< A box round each group of those.
    int pixels = 0;           ///< How many differ, outside the masks and beyond the tolerance.
    bool resized = false;
    QStringList goneLines;
    QStringList newLines;

    /// "same", "1,204 pixels differ", "the text differs", "no baseline".
    std::string summary() const;
};

/// `baseline` is null, and `baselineState` empty, where there is none. A shot that is only text needs no picture.
Comparison compareShot(const Shot& shot, const QImage& baseline, const std::string& baselineState);

std::string encodePng(const QImage& image);

} // namespace tablewright
