// SPDX-License-Identifier: MIT
#include "engines/writing/Timestamp.h"

#include "common/Error.h"
#include "common/Text.h"

#include <QDateTime>
#include <QTimeZone>
#include <fmt/core.h>

#include <chrono>

namespace tablewright {
namespace {

/// Reads a text from the left. After the first mismatch it stays failed.
class ClockScanner {
public:
    explicit ClockScanner(std::string_view text) : m_rest(text) {}

    bool skip(std::string_view prefix)
    {
        const bool found = m_rest.starts_with(prefix);
        m_rest.remove_prefix(found ? prefix.size() : 0);
        return found;
    }
    void expect(std::string_view prefix) { m_failed |= !skip(prefix); }
    std::string_view digits(std::size_t most)
    {
        const std::string_view run = m_rest.substr(0, std::min(most, m_rest.find_first_not_of("0123456789")));
        m_rest.remove_prefix(run.size());
        m_failed |= run.empty();
        return run;
    }
    int number(std::size_t width, int largest)
    {
        const int value = parseInteger<int>(digits(width)).value_or(0);
        m_failed |= value > largest;
        return value;
    }
    /// Seconds east of UTC; 0 where no offset follows.
    int offset()
    {
        const bool west = skip("-");
        if (!west && !skip("+")) {
            skip("Z");
            return 0;
        }
        int minutes = number(2, 18) * 60;
        if (skip(":") || !m_rest.empty()) {
            minutes += number(2, 59);
        }
        return (west ? -60 : 60) * minutes;
    }
    bool succeeded() const { return !m_failed && m_rest.empty(); }

private:
    std::string_view m_rest;
    bool m_failed = false;
};

constexpr std::int64_t secondsPerDay = 86'400;

std::chrono::sys_days dayOf(std::int64_t seconds)
{
    return std::chrono::floor<std::chrono::days>(std::chrono::sys_seconds(std::chrono::seconds(seconds)));
}

} // namespace

std::optional<Timestamp> Timestamp::parse(std::string_view text)
{
    ClockScanner scanner(text);
    const std::chrono::year year(scanner.number(4, 9999));
    scanner.expect("-");
    const int month = scanner.number(2, 12);
    scanner.expect("-");
    const std::chrono::year_month_day day = year / month / scanner.number(2, 31);
    Timestamp time{std::chrono::sys_days(day).time_since_epoch().count() * secondsPerDay};
    if (scanner.skip(" ") || scanner.skip("T")) {
        int clock = scanner.number(2, 23) * 3'600;
        scanner.expect(":");
        clock += scanner.number(2, 59) * 60;
        clock += scanner.skip(":") ? scanner.number(2, 59) : 0;
        if (scanner.skip(".")) {
            std::string fraction(scanner.digits(9));
            fraction.resize(6, '0');
            time.micros = parseInteger<int>(fraction).value_or(0);
        }
        time.seconds += clock - scanner.offset();
    }
    return scanner.succeeded() && day.ok() ? std::optional(time) : std::nullopt;
}

Timestamp Timestamp::in(const std::string& zone) const
{
    ClockScanner scanner(zone);
    if (!scanner.skip("UTC")) {
        scanner.skip("GMT");
    }
    if (const int offset = scanner.offset(); scanner.succeeded() && !zone.empty()) {
        return {seconds + offset, micros};
    }
    const QByteArray id = QByteArray::fromStdString(zone);
    if (!QTimeZone::isTimeZoneIdAvailable(id)) {
        throw Error(fmt::format("\"{}\" is no known time zone; use a name such as Europe/Berlin or an offset such as "
                                "+02:00",
                                printable(zone)));
    }
    return {seconds + QTimeZone(id).offsetFromUtc(QDateTime::fromSecsSinceEpoch(seconds, QTimeZone::utc())), micros};
}

std::string Timestamp::date() const
{
    const std::chrono::year_month_day day(dayOf(seconds));
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                       static_cast<unsigned>(day.day()));
}

std::string Timestamp::padded() const
{
    const std::int64_t clock = seconds - dayOf(seconds).time_since_epoch().count() * secondsPerDay;
    return fmt::format("{} {:02}:{:02}:{:02}.{:06}", date(), clock / 3'600, clock / 60 % 60, clock % 60, micros);
}

std::string Timestamp::shortest() const
{
    std::string text = padded();
    text.resize(micros == 0 ? text.rfind('.') : text.find_last_not_of('0') + 1);
    return text;
}

std::string Timestamp::iso() const
{
    return replaceAll(padded(), " ", "T") + 'Z';
}

} // namespace tablewright
