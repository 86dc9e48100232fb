// SPDX-License-Identifier: MIT
#include "scenario/Comparison.h"

#include "common/Text.h"
#include "scenario/VisibleState.h"

#include <QBuffer>

#include <algorithm>

namespace tablewright {
namespace {

bool isWithin(QRgb a, QRgb b, int channel)
{
    return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))}) <=
           channel;
}

/// Changes that are closer than the letters of two words share a box.
void addToAreas(QRect area, std::vector<QRect>& areas)
{
    constexpr QMargins reach(12, 6, 12, 6);
    const auto isNear = [&area, reach](const QRect& other) { return other.intersects(area + reach); };
    for (auto near = areas.begin(); (near = std::ranges::find_if(areas, isNear)) != areas.end(); areas.erase(near)) {
        area |= *near;
    }
    areas.push_back(area);
}

/// A pixel that only one of the two has differs.
void comparePixels(const Shot& shot, Comparison& result)
{
    constexpr QRgb changed = 0xffe00020;
    constexpr QRgb masked = 0xffc4d4f0;
    const QImage& baseline = result.baseline;
    QImage marked(shot.image.size().expandedTo(baseline.size()), QImage::Format_RGB32);
    std::vector<QRect> areas;
    for (int y = 0; y < marked.height(); ++y) {
        for (int x = 0; x < marked.width(); ++x) {
            if (std::ranges::any_of(shot.masks, [&](const QRect& mask) { return mask.contains(x, y); })) {
                marked.setPixel(x, y, masked);
            } else if (shot.image.valid(x, y) && baseline.valid(x, y) &&
                       isWithin(shot.image.pixel(x, y), baseline.pixel(x, y), shot.tolerance.channel)) {
                const int faded = 192 + qGray(shot.image.pixel(x, y)) / 4;
                marked.setPixel(x, y, qRgb(faded, faded, faded));
            } else {
                marked.setPixel(x, y, changed);
                ++result.pixels;
                if (areas.empty() || !areas.back().contains(x, y)) {
                    addToAreas({x, y, 1, 1}, areas);
                }
            }
        }
    }
    result.resized = baseline.size() != shot.image.size();
    if (result.pixels > shot.tolerance.pixels || result.resized) {
        result.outcome = Comparison::Outcome::Differs;
        result.difference = marked;
        result.areas = std::move(areas);
    }
}

QStringList linesNotIn(QStringList lines, const QStringList& others)
{
    for (const QString& other : others) {
        lines.removeOne(other);
    }
    return lines;
}

/// What stands under a mask may change, and the baseline does not say which of its lines stood there.
void compareText(const Shot& shot, const std::string& baselineState, Comparison& result)
{
    const QStringList before = visibleLines(baselineState);
    const QStringList after = visibleLines(shot.state);
    result.goneLines = linesNotIn(before, after);
    result.newLines = linesNotIn(after, before);
    const bool differs = shot.maskedLines.isEmpty() ? before != after
                                                    : !linesNotIn(result.newLines, shot.maskedLines).isEmpty() ||
                                                          result.goneLines.size() > shot.maskedLines.size();
    result.outcome = differs ? Comparison::Outcome::Differs : result.outcome;
}

} // namespace

std::string Comparison::summary() const
{
    if (outcome != Outcome::Differs) {
        return outcome == Outcome::Same ? "same" : "no baseline";
    }
    if (difference.isNull()) {
        return "the text differs";
    }
    return resized ? "the size differs" : counted(pixels, "pixel") + (pixels == 1 ? " differs" : " differ");
}

Comparison compareShot(const Shot& shot, const QImage& baseline, const std::string& baselineState)
{
    if (shot.onlyText ? baselineState.empty() : baseline.isNull()) {
        return {.outcome = Comparison::Outcome::NoBaseline};
    }
    Comparison result{.baseline = shot.onlyText ? QImage() : baseline.convertToFormat(QImage::Format_RGB32)};
    if (!shot.onlyText && result.baseline != shot.image) {
        comparePixels(shot, result);
    }
    if (!baselineState.empty()) {
        compareText(shot, baselineState, result);
    }
    return result.outcome == Comparison::Outcome::Same ? Comparison{.pixels = result.pixels} : result;
}

std::string encodePng(const QImage& image)
{
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

} // namespace tablewright
