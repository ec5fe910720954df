#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace throng {

/// Of dates such as 01/02/2020.
enum class DayOrder { unknown, day_first, month_first };

/// Thrown where a date shows that those before it were misread, and all must be read again.
struct MonthComesFirst : std::exception {};

/// Reads the dates and the times of day of one recording, as seconds from the start of its first
/// day.
class ClockReader {
public:
    explicit ClockReader(DayOrder order) : order_(order) {}

    /// `text` is a time of day, a date or both, and `date` is empty or the date. `unit` tells
    /// "hh:mm" from "mm:ss". Empty if there is no such time.
    std::optional<double> read(std::string_view date, std::string_view text, std::string_view unit,
                               std::uint32_t individual);

    bool was_used() const { return first_.has_value(); }
    /// Empty, or two dates that are a month apart or a day, with nothing to tell which.
    const std::string& doubt() const { return doubt_; }
    /// "2020-01-01 08:00:00"
    std::string text_of(double seconds) const;

private:
    std::optional<std::int64_t> day_of(std::string_view text);
    std::optional<std::int64_t> parse_day(std::string_view text);
    std::optional<std::int64_t> choose_day(std::string_view text,
                                           std::optional<std::int64_t> day_first,
                                           std::optional<std::int64_t> month_first);
    std::optional<double> time_of_day(std::string_view text, std::string_view unit, bool has_date);
    double past_midnights(double seconds, std::uint32_t individual);

    DayOrder order_;
    std::string first_unsure_;
    std::string doubt_;
    std::string last_date_;  ///< rows mostly have the date of the row before
    std::optional<std::int64_t> last_day_;
    std::optional<std::int64_t> first_day_;  ///< since 1970
    std::optional<double> first_;
    std::optional<std::string> zone_;  ///< the name of one whose offset is unknown
    bool has_offsets_ = false;
    std::unordered_map<std::uint32_t, double> latest_;  ///< by individual, for times without dates
};

}  // namespace throng
