#include "throng/tracks/table/units.h"

#include <array>

#include "throng/core/text.h"
#include "throng/formats/text_file.h"
#include "throng/tracks/tracks.h"

namespace throng {
namespace {

struct UnitSpellings {
    std::string_view words;  ///< the usual one first, and a comma after each
    double size;             ///< meters or seconds; 0 if it has none
};

constexpr std::array<UnitSpellings, 12> length_units{{
    {"km,kilometer,kilometre,", 1e3},
    {"m,meter,metre,", 1},
    {"dm,decimeter,decimetre,", 0.1},
    {"cm,centimeter,centimetre,", 1e-2},
    {"mm,millimeter,millimetre,", 1e-3},
    {"um,\u00b5m,\u03bcm,micron,micrometer,micrometre,", 1e-6},
    {"nm,nanometer,nanometre,", 1e-9},
    {"in,inch,inches,", 0.0254},
    {"ft,feet,", 0.3048},
    {"px,pix,pixel,", 0},
    {"BL,bl,body length,", 0},
    {"units,unit,a.u.,au,", 0},
}};

constexpr std::array<UnitSpellings, 7> time_units{{
    {"s,sec,second,", 1},
    {"ms,msec,millisec,millisecond,millis,", 1e-3},
    {"us,\u00b5s,\u03bcs,usec,\u00b5sec,\u03bcsec,microsec,microsecond,micros,", 1e-6},
    {"ns,nsec,nanosecond,", 1e-9},
    {"min,minute,", 60},
    {"h,hr,hour,", 3600},
    {"d,day,", 86400},
}};

template <class Units>
const UnitSpellings* unit_spelled(const Units& units, std::string_view text) {
    const std::string word = lowercase(trimmed(text));
    // "ms" is no plural of "m".
    const bool is_plural = word.size() > 2 && word.ends_with('s');
    for (const UnitSpellings& unit : units) {
        for (std::string_view rest = unit.words; !rest.empty();) {
            const std::string_view spelling = rest.substr(0, rest.find(','));
            if (word == spelling ||
                (is_plural && word.size() == spelling.size() + 1 && word.starts_with(spelling)))
                return &unit;
            rest.remove_prefix(spelling.size() + 1);
        }
    }
    return nullptr;
}

}  // namespace

std::optional<double> meters_in(std::string_view unit) {
    const UnitSpellings* found = unit_spelled(length_units, unit);
    return found && found->size > 0 ? found->size : std::optional<double>();
}

std::string length_unit_named(std::string_view text) {
    const UnitSpellings* found = unit_spelled(length_units, text);
    return found ? std::string(found->words.substr(0, found->words.find(','))) : "";
}

bool is_degrees(std::string_view unit) {
    return has_word({"deg", "degree", "degrees", "\u00b0", "dd", "decimal degrees"},
                    lowercase(unit));
}

std::optional<double> seconds_in(std::string_view unit) {
    const UnitSpellings* found = unit_spelled(time_units, unit);
    return found ? found->size : std::optional<double>();
}

std::optional<double> seconds_in_unix_time(double time) {
    // From 1989 to 2096.
    for (const double seconds : {1.0, 1e-3, 1e-6, 1e-9})
        if (time * seconds > 6e8 && time * seconds < 4e9) return seconds;
    return std::nullopt;
}

}  // namespace throng
