// SPDX-License-Identifier: MIT
#include "scenario/Comparison.h"

#include "common/Encoding.h"
#include "common/Text.h"
#include "scenario/VisibleState.h"

#include <QBuffer>

#include <fmt/core.h>

namespace tablewright {
namespace {

bool isWithin(QRgb a, QRgb b, int channel)
{
    return std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))}) <=
           channel;
}

/// Returns how many pixels differ. A pixel that only one of the two has does.
int markDifferences(const Shot& shot, const QImage& baseline, QImage& marked)
{
    constexpr QRgb changed = 0xffe00020;
    constexpr QRgb masked = 0xffc4d4f0;
    marked = QImage(shot.image.size().expandedTo(baseline.size()), QImage::Format_RGB32);
    int count = 0;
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
                ++count;
            }
        }
    }
    return count;
}

QStringList linesNotIn(QStringList lines, const QStringList& others)
{
    for (const QString& other : others) {
        lines.removeOne(other);
    }
    return lines;
}

std::string figureHtml(const char* caption, const QImage& image)
{
    return image.isNull() ? ""
                          : fmt::format("<figure><figcaption>{0}</figcaption><img alt=\"{0}\" tabindex=\"0\" "
                                        "src=\"data:image/png;base64,{1}\"></figure>\n",
                                        caption, base64Encode(encodePng(image)));
}

std::string sectionHtml(const Comparison& comparison)
{
    const bool same = comparison.outcome == Comparison::Outcome::Same;
    std::string html =
        fmt::format("<details{}><summary><b>{}</b> <span class=\"{}\">{}</span></summary>\n", same ? "" : " open",
                    escapeMarkup(comparison.shot.name), same ? "good" : "bad", comparison.summary());
    for (const QString& line : comparison.goneLines) {
        html += "<del>− " + escapeMarkup(line.toStdString()) + "</del>\n";
    }
    for (const QString& line : comparison.newLines) {
        html += "<ins>+ " + escapeMarkup(line.toStdString()) + "</ins>\n";
    }
    return html + "<div>" + figureHtml("Baseline", same ? QImage() : comparison.baseline) +
           figureHtml("Actual", comparison.shot.image) + figureHtml("Difference", comparison.difference) +
           "</div></details>\n";
}

constexpr std::string_view reportHead = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>tablewright screenshots</title><style>
:root { color-scheme: light dark; --good: #17693a; --bad: #b3261e; }
@media (prefers-color-scheme: dark) { :root { --good: #74d39a; --bad: #ff9c92; } }
body { font: 14px/1.5 system-ui, sans-serif; margin: 24px; }
details { border-top: 1px solid #8884; padding: 8px 0; }
summary { cursor: pointer; }
.good, ins { color: var(--good); }
.bad, del { color: var(--bad); }
ins, del { display: block; font-family: monospace; text-decoration: none; white-space: pre-wrap; }
div { display: grid; grid-template-columns: repeat(3, 1fr); gap: 12px; }
figure { margin: 8px 0; }
figure:focus-within { grid-column: 1 / -1; }
img { max-width: 100%; outline: 1px solid #8884; cursor: zoom-in; }
</style></head><body>
)";

} // namespace

std::string Comparison::summary() const
{
    if (outcome != Outcome::Differs) {
        return outcome == Outcome::Same ? "same" : "no baseline";
    }
    return baseline.size() != shot.image.size() ? "the size differs"
                                                : counted(pixels, "pixel") + (pixels == 1 ? " differs" : " differ");
}

Comparison compareShot(Shot shot, const QImage& baseline, const std::string& baselineState)
{
    Comparison result{.shot = std::move(shot), .baseline = baseline.convertToFormat(QImage::Format_RGB32)};
    if (baseline.isNull()) {
        result.outcome = Comparison::Outcome::NoBaseline;
    } else if (result.baseline != result.shot.image) {
        QImage marked;
        result.pixels = markDifferences(result.shot, result.baseline, marked);
        if (result.pixels > result.shot.tolerance.pixels || baseline.size() != result.shot.image.size()) {
            const QStringList before = visibleLines(baselineState);
            const QStringList after = visibleLines(result.shot.state);
            result.outcome = Comparison::Outcome::Differs;
            result.difference = marked;
            result.goneLines = linesNotIn(before, after);
            result.newLines = linesNotIn(after, before);
        }
    }
    return result;
}

std::string renderReport(const std::vector<Comparison>& comparisons, const std::vector<std::string>& failures)
{
    std::string differing;
    std::string same;
    std::size_t count = 0;
    for (const Comparison& comparison : comparisons) {
        const bool differs = comparison.outcome != Comparison::Outcome::Same;
        (differs ? differing : same) += sectionHtml(comparison);
        count += differs ? 1 : 0;
    }
    std::string html =
        fmt::format("{}<h1>Differences in {} of {}</h1>\n", reportHead, count, counted(comparisons.size(), "shot"));
    for (const std::string& failure : failures) {
        html += "<p class=\"bad\">" + escapeMarkup(failure) + "</p>\n";
    }
    return html + differing + same + "</body></html>\n";
}

std::string encodePng(const QImage& image)
{
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

} // namespace tablewright
