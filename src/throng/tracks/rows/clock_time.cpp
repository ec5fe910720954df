#include "throng/tracks/rows/clock_time.h"

// GCC doubts that the library has read the seconds which it stores.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <date/date.h>
#pragma GCC diagnostic pop

#include <algorithm>
#include <cmath>
#include <sstream>

#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

constexpr double day_seconds = 86400;
constexpr std::string_view decimal_digits = "0123456789";

using DateFields = date::fields<std::chrono::nanoseconds>;

/// Empty unless `format` fits all of `text`.
std::optional<DateFields> parse_fields(const std::string& text, const std::string& format,
                                       std::chrono::minutes* offset = nullptr) {
    // The library overflows on seconds that have no digit, or very many.
    for (auto at = text.find(':'); at != std::string::npos; at = text.find(':', at + 1)) {
        const auto end = std::min(text.find_first_not_of(decimal_digits, at + 1), text.size());
        if (end == at + 1 || end > at + 9) return std::nullopt;
    }
    // Making a stream takes longer than reading one.
    thread_local std::istringstream stream;
    stream.clear();
    stream.str(text + "|");
    DateFields fields{};
    date::from_stream(stream, (format + "|").c_str(), fields, static_cast<std::string*>(nullptr),
                      offset);
    if (stream.fail() || stream.peek() != std::char_traits<char>::eof()) return std::nullopt;
    return fields;
}

std::optional<std::int64_t> day_by(const std::string& text, const std::string& format) {
    const std::optional<DateFields> fields = parse_fields(text, format);
    if (!fields || !fields->ymd.ok()) return std::nullopt;
    return date::sys_days(fields->ymd).time_since_epoch().count();
}

/// With one dash between its words and numbers.
std::string with_dashes(std::string_view text) {
    std::string plain;
    for (const char letter : text) {
        const bool is_mark = std::string_view("-/., ").find(letter) != std::string_view::npos;
        if (!is_mark || !plain.ends_with('-')) plain += is_mark ? '-' : letter;
    }
    return plain;
}

/// 10:30 as 10:30:0 or as 0:10:30; empty if nothing tells which.
std::string with_three_parts(const std::string& clock, const std::string& unit, bool is_of_a_day) {
    if (!is_of_a_day && (clock.find('.') != std::string::npos || unit.ends_with('s')))
        return "0:" + clock;
    return is_of_a_day || unit.starts_with('h') ? clock + ":0" : "";
}

}  // namespace

std::optional<std::int64_t> ClockReader::parse_day(std::string_view text) {
    const std::string plain = with_dashes(text);
    // pandas writes a duration so.
    if (plain.ends_with("-days"))
        return read_whole<std::int16_t>(plain.substr(0, plain.size() - 5));
    if (plain.find_first_not_of(decimal_digits) >= 4) {
        for (const char* format : {"%Y-%m-%d", "%Y-%b-%d", "%4Y%2m%2d"})
            if (const auto day = day_by(plain, format); day && plain.size() >= 8) return day;
        return std::nullopt;
    }
    const bool is_short = plain.size() - plain.rfind('-') == 3;
    const std::string year = is_short ? "-%y" : "-%Y";
    for (const char* format : {"%d-%b", "%b-%d", "%a-%d-%b", "%a-%b-%d"})
        if (const auto day = day_by(plain, format + year)) return day;

    // In 15-09-10 the year may as well come first. With points, the day always does.
    if (is_short && text.find('-') != std::string_view::npos) return std::nullopt;
    const auto day_first = day_by(plain, "%d-%m" + year);
    const auto month_first = day_by(plain, "%m-%d" + year);
    if (text.find('.') != std::string_view::npos) return day_first;
    return choose_day(text, day_first, month_first);
}

std::optional<std::int64_t> ClockReader::choose_day(std::string_view text,
                                                    std::optional<std::int64_t> day_first,
                                                    std::optional<std::int64_t> month_first) {
    if (order_ != DayOrder::unknown) return order_ == DayOrder::day_first ? day_first : month_first;
    if (month_first && !day_first) throw MonthComesFirst();
    if (day_first && !month_first) {
        order_ = DayOrder::day_first;
        doubt_.clear();
    } else if (day_first && first_unsure_.empty()) {
        first_unsure_ = text;
    } else if (day_first && doubt_.empty() && day_first != first_day_) {
        doubt_ = excerpt(first_unsure_) + " and " + excerpt(text);
    }
    return day_first;
}

std::optional<std::int64_t> ClockReader::day_of(std::string_view text) {
    if (text != last_date_) {
        last_date_ = text;
        last_day_ = parse_day(text);
    }
    return last_day_;
}

std::optional<double> ClockReader::time_of_day(std::string_view text, std::string_view unit,
                                               bool has_date) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789:.,"), text.size());
    std::string clock(text.substr(0, end));
    std::replace(clock.begin(), clock.end(), ',', '.');
    if (clock.empty() || clock.back() < '0' || clock.back() > '9') return std::nullopt;
    std::string rest = lowercase(trimmed(text.substr(end)));
    std::string format = "%H:%M:%S";
    const bool has_half = rest.starts_with("am") || rest.starts_with("pm");
    if (std::count(clock.begin(), clock.end(), ':') == 1)
        clock = with_three_parts(clock, lowercase(unit), has_date || has_half);
    if (has_half) {
        format = "%I:%M:%S %p";
        clock += rest[0] == 'a' ? " AM" : " PM";
        rest = std::string(trimmed(std::string_view(rest).substr(2)));
    }
    if (rest.starts_with("utc") || rest.starts_with("gmt")) rest.erase(0, 3);
    // The library overflows on a minus that no hours follow, so it is not shown the sign.
    const bool is_west = rest.starts_with('-');
    if (is_west || rest.starts_with('+')) {
        format += rest.find(':') == std::string::npos ? " %z" : " %Ez";
        clock += " +" + rest.substr(1);
        has_offsets_ = true;
    } else if (!rest.empty() && rest != "z") {
        // Times in one zone may stay in it.
        if (!zone_) zone_ = rest;
        if (zone_ != rest) return std::nullopt;
    }
    std::chrono::minutes offset{0};
    const std::optional<DateFields> fields = parse_fields(clock, format, &offset);
    // Without a date it may be the time since the start.
    if (!fields || fields->tod.minutes().count() >= 60 || fields->tod.seconds().count() > 60 ||
        (has_date && fields->tod.hours().count() >= 24))
        return std::nullopt;
    if (is_west) offset = -offset;
    return std::chrono::duration<double>(fields->tod.to_duration() - offset).count();
}

double ClockReader::past_midnights(double seconds, std::uint32_t individual) {
    double& latest = latest_.emplace(individual, first_.value_or(seconds)).first->second;
    if (seconds >= day_seconds) return seconds;
    double days = std::floor(latest / day_seconds);
    const double before = latest - days * day_seconds;
    if (before > 0.75 * day_seconds && seconds < 0.25 * day_seconds) ++days;
    if (before < 0.25 * day_seconds && seconds > 0.75 * day_seconds && days > 0) --days;
    latest = days * day_seconds + seconds;
    return latest;
}

std::optional<double> ClockReader::read(std::string_view date, std::string_view text,
                                        std::string_view unit, std::uint32_t individual) {
    const std::size_t colon = text.find(':');
    const std::size_t start = colon == std::string_view::npos
                                  ? text.size()
                                  : text.substr(0, colon).find_last_not_of(decimal_digits) + 1;
    if (start > 0) date = text.substr(0, text.substr(0, start).find_last_not_of("Tt _,") + 1);
    if (start == 0 && date.find(':') != std::string_view::npos)  // a spreadsheet's midnight
        date = date.substr(0, date.find_last_of("T "));
    if (first_ && date.empty() == first_day_.has_value()) return std::nullopt;

    std::optional<double> seconds =
        start == text.size() ? 0 : time_of_day(text.substr(start), unit, !date.empty());
    if (!seconds || (date.empty() && start > 0)) return std::nullopt;
    if (date.empty()) {
        seconds = past_midnights(*seconds, individual);
    } else {
        const std::optional<std::int64_t> day = day_of(date);
        if (!day) return std::nullopt;
        if (!first_day_) first_day_ = day;
        *seconds += static_cast<double>(*day - *first_day_) * day_seconds;
    }
    if (!first_) first_ = seconds;
    return seconds;
}

std::string ClockReader::text_of(double seconds) const {
    const date::sys_seconds moment =
        date::sys_days(date::days(first_day_.value_or(0))) +
        std::chrono::seconds(static_cast<std::int64_t>(std::floor(seconds)));
    // A date that can be read in two ways is not worth telling in one.
    const bool has_date = first_day_ > 0 && (order_ != DayOrder::unknown || first_unsure_.empty());
    return date::format(has_date ? "%F %T" : "%T", moment) + (has_offsets_ ? " UTC" : "");
}

}  // namespace throng
