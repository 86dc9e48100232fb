// SPDX-License-Identifier: MIT
#include "paths/FolderChart.h"

#include "common/Text.h"
#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QPainter>

#include <algorithm>

namespace tablewright {
namespace {

constexpr int folderPlotHeight = 34;
constexpr int folderAxisHeight = 22;

} // namespace

FolderChart::FolderChart(QWidget* parent)
    : QWidget(parent), m_summary(Label::paragraph({}, Tone::Plain, TextStyle::Small))
{
    setLayout(column({m_summary}, 0, {0, 0, 0, gap::tight + folderPlotHeight + folderAxisHeight}));
}

void FolderChart::present(const QString& title, FolderDistribution distribution)
{
    m_distribution = std::move(distribution);
    m_summary->setText(m_distribution.files == 0
                           ? title + ": " + qt(m_distribution.summary())
                           : tr("%1: %n new file(s) (goes|go) to %2", nullptr, asCount(m_distribution.files))
                                 .arg(title, tr("%n folder(s)", nullptr, asCount(m_distribution.foldersUsed))));
    setAccessibleDescription(m_summary->text());
    update();
}

void FolderChart::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    const QRect axis(0, height() - folderAxisHeight, width(), folderAxisHeight);
    painter.fillRect(axis.left(), axis.top(), axis.width(), 1, colours().outline);
    const std::vector<FolderCount>& buckets = m_distribution.buckets;
    if (buckets.empty()) {
        return;
    }

    // One folder takes the width of one of 62 prefixes, so that the two charts can be compared.
    const bool prefixed = !m_distribution.possible.empty();
    const double pitch = width() / (prefixed ? static_cast<double>(buckets.size()) : 62.0);
    const std::uint64_t tallest = std::ranges::max(buckets, {}, &FolderCount::files).files;
    double left = 0;
    for (const FolderCount& bucket : buckets) {
        const int bar = qRound(static_cast<double>(bucket.files) / static_cast<double>(tallest) * folderPlotHeight);
        painter.fillRect(qRound(left), axis.top() - bar, qRound(left + pitch) - qRound(left) - 1, bar,
                         colours().ink(Tone::Accent));
        left += pitch;
    }

    const QString scale = tr("tallest bar: %1").arg(qt(groupDigits(tallest)));
    const int taken = drawText(painter, axis, scale, TextStyle::Small, Tone::Muted, Qt::AlignRight);
    const QString first = buckets.front().folder.empty() ? tr("the root") : shown(buckets.front().folder);
    drawText(painter, axis.adjusted(0, 0, -taken - gap::normal, 0),
             prefixed ? tr("by first character, %1 to %2").arg(first, qt(buckets.back().folder)) : first,
             TextStyle::Small, Tone::Muted, Qt::AlignLeft, Qt::ElideMiddle);
}

} // namespace tablewright
