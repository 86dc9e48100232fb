// SPDX-License-Identifier: MIT
#include "access/Timeline.h"

#include "theme/Painting.h"
#include "widgets/Controls.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"

#include <QPainter>

#include <cmath>

namespace tablewright {
namespace {

constexpr Millis minuteMillis = 60'000;
constexpr Millis dayMillis = minuteMillis * 60 * 24;
constexpr std::size_t mostBars = 5;
constexpr int barLine = 22;

/// From 0 for now to 1 for a year or more, logarithmic so that minutes and months both show.
double placeOnScale(Millis left)
{
    const auto scaled = [](Millis span) { return std::log1p(static_cast<double>(span) / minuteMillis); };
    return std::min(1.0, scaled(std::max<Millis>(left, 0)) / scaled(365 * dayMillis));
}

} // namespace

Timeline::Timeline(QWidget* parent) : QWidget(parent)
{
    named(this, "timeline", tr("Expiry of credentials"));
}

void Timeline::present(const Resolution& resolution, Millis now, bool refreshes)
{
    std::map<Millis, std::vector<StoreId>> byExpiry;
    for (const ResolvedStore& store : resolution.stores()) {
        if (store.credentialExpiresAt) {
            byExpiry[*store.credentialExpiresAt].push_back(store.id);
        }
    }
    m_now = now;
    m_bars.clear();
    if (refreshes && resolution.refreshAt()) {
        m_bars.push_back({tr("Next refresh"), *resolution.refreshAt(), true});
    }
    for (auto group = byExpiry.begin(); group != byExpiry.end() && m_bars.size() < mostBars; ++group) {
        const std::vector<StoreId>& stores = group->second;
        m_bars.push_back({stores.size() == 1 ? storeLabel(*resolution.store(stores.front()))
                                             : capitalised(storeList(resolution, stores)),
                          group->first});
    }

    QStringList description;
    for (const Bar& bar : m_bars) {
        description << bar.label + ": " + qt(describeInstant(bar.at) + ", " + describeRelative(bar.at, now));
    }
    setAccessibleDescription(description.join("; "));
    setFixedHeight(barLine * static_cast<int>(m_bars.size() + 1) + gap::wide);
    update();
}

void Timeline::paintEvent(QPaintEvent*)
{
    constexpr int labelWidth = 250;
    constexpr int timeWidth = 290;
    QPainter painter(this);
    const QRect scale(labelWidth + gap::section, gap::tight, width() - labelWidth - timeWidth - 3 * gap::section,
                      height() - gap::wide);
    const auto xOf = [&](Millis left) { return scale.left() + qRound(placeOnScale(left) * scale.width()); };

    const std::initializer_list<std::pair<Millis, QString>> ticks = {
        {0, tr("now")},           {10 * minuteMillis, tr("10 min")}, {60 * minuteMillis, tr("1 hour")},
        {dayMillis, tr("1 day")}, {30 * dayMillis, tr("1 month")},   {365 * dayMillis, tr("1 year +")}};
    for (const auto& [span, name] : ticks) {
        drawText(painter, {xOf(span) - 30, scale.top(), 60, barLine}, name, TextStyle::Small, Tone::Muted,
                 Qt::AlignHCenter);
        painter.fillRect(xOf(span), scale.top() + barLine, 1, scale.height() - barLine, colours().line);
    }
    for (int top = scale.top() + barLine; const Bar& bar : m_bars) {
        const Badge badge = bar.isRefresh ? Badge{Icon::Reload, Tone::Muted,
                                                  bar.at <= m_now ? tr("due") : expiryBadge(bar.at, m_now).text}
                                          : expiryBadge(bar.at, m_now);
        drawText(painter, {gap::wide, top, labelWidth - gap::wide, barLine}, bar.label, TextStyle::Body,
                 bar.isRefresh ? Tone::Muted : Tone::Plain);
        const QRect length(scale.left(), top + 7, std::max(8, xOf(std::max(bar.at, m_now) - m_now) - scale.left()), 8);
        drawBox(painter, length, colours().ink(badge.tone == Tone::Plain ? Tone::Accent : badge.tone), {}, 4);
        QRect time(width() - timeWidth - gap::normal, top, timeWidth, barLine);
        drawLeadingIcon(painter, time, badge.icon, badge.tone, 14);
        drawText(painter, time, badge.text + "  ·  " + qt(describeInstant(bar.at)), TextStyle::Small, badge.tone);
        top += barLine;
    }
}

} // namespace tablewright
