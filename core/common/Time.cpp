// SPDX-License-Identifier: MIT
#include "common/Time.h"

#include "common/Text.h"

#include <QDateTime>
#include <QTimeZone>

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

/// Expiries come from files and can be any number. This is the end of the year 9999.
Millis withinCalendar(Millis instant)
{
    constexpr Millis last = 253'402'300'799'999;
    return std::clamp(instant, -last, last);
}

} // namespace

Millis currentMillis()
{
    return QDateTime::currentMSecsSinceEpoch();
}

std::string describeInstant(Millis instant)
{
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(withinCalendar(instant), QTimeZone::utc());
    return time.toString(u"yyyy-MM-dd HH:mm").toStdString() + " UTC";
}

std::string describeSpan(Millis span)
{
    constexpr Millis minute = 60'000;
    constexpr Millis day = minute * 60 * 24;
    constexpr std::array<std::pair<Millis, const char*>, 4> units = {
        {{365 * day, "year"}, {day, "day"}, {60 * minute, "hour"}, {minute, "minute"}}};
    span = std::abs(withinCalendar(span));
    for (const auto& [size, name] : units) {
        if (span >= 2 * size) {
            return counted(span / size, name);
        }
    }
    return counted(span / 1000, "second");
}

std::string describeRelative(Millis instant, Millis now)
{
    const std::string span = describeSpan(withinCalendar(instant) - withinCalendar(now));
    return instant > now ? "in " + span : span + " ago";
}

std::optional<Millis> parseInstant(std::string_view text)
{
    QString iso = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    constexpr qsizetype dateLength = 10;
    if (iso.size() == dateLength) {
        iso += u"T00:00";
    }
    const QStringView time = QStringView(iso).mid(dateLength);
    if (!time.endsWith(u'Z', Qt::CaseInsensitive) && !time.contains(u'+') && !time.contains(u'-')) {
        iso += u'Z';
    }
    const QDateTime parsed = QDateTime::fromString(iso, Qt::ISODateWithMs);
    return parsed.isValid() ? std::optional(parsed.toMSecsSinceEpoch()) : std::nullopt;
}

} // namespace tablewright
