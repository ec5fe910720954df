#include "throng/scenario/film/free_parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/scenario/text/studio_keys.h"
#include "throng/script/formula.h"

namespace throng {
namespace {

double rounded_to(int digits, double number) {
    const std::optional<WrittenNumber> read = read_number(fmt::format("{:.{}g}", number, digits));
    return read ? read->value : number;
}

double end_of_range(const Value& written, const FilmScales& scales) {
    if (written.is_number()) return written.number();
    if (!written.is_text())
        throw InputError("expected [LOW, HIGH] with numbers or formulas, or one value");
    const std::string& text = written.text();
    const Formula formula(text.substr(is_formula(written) ? 1 : 0));
    const double value = formula.evaluate([&](const std::string& name) {
        if (name == "speed") return scales.speed;
        if (name == "spacing") return scales.spacing;
        if (name == "dt") return scales.dt;
        throw InputError(fmt::format("a range knows no '{}'; {}", name,
                                     suggest(name, {"speed", "spacing", "dt"})));
    });
    return formula.names().empty() ? value : rounded_to(4, value);
}

/// The ends of "LOW:HIGH" or [LOW, HIGH], or one value.
Value::List ends_in(const Value& written) {
    if (written.is_list()) return written.list();
    if (!written.is_text()) return {written};
    const std::vector<std::string> ends = split(written.text(), ':');
    return {ends.begin(), ends.end()};
}

/// A held value has equal ends.
FreeParameter range_of(const Settings& settings, const std::string& typed, const Value::List& ends,
                       const FilmScales& scales) {
    // A species' rule need not be there yet: its full path adds it, as with --set.
    const bool adds_rule = typed.starts_with("species.") && settings.find(typed) != nullptr &&
                           settings.has_table(parent_path(parent_path(typed))) &&
                           parent_path(parent_path(typed)) != "species";
    const std::vector<std::string> paths =
        adds_rule ? std::vector{typed} : studio_parameters(settings, typed);
    if (paths.size() > 1) throw InputError("this stands for several; name one of them");
    const std::string& path = paths.front();
    const Parameter& parameter = *settings.find(path);
    if (parameter.kind != Kind::number && parameter.kind != Kind::count)
        throw InputError("only a number can vary, and this takes " + describe_values(parameter));
    if (parent_path(path).empty() || parent_path(path) == "world")
        throw InputError("this cannot vary, since the fit itself sets it");
    if (ends.empty() || ends.size() > 2) throw InputError("expected a range with two ends");
    FreeParameter range{path, parameter.unit, end_of_range(ends.front(), scales),
                        end_of_range(ends.back(), scales), parameter.kind == Kind::count};
    if (range.is_whole) {
        range.low = std::ceil(range.low);
        range.high = std::floor(range.high);
    }
    if (ends.size() == 2 && !(range.low < range.high))
        throw InputError(
            fmt::format("the range from {:g} to {:g} is empty; expected a lower {}number first",
                        range.low, range.high, range.is_whole ? "whole " : ""));
    // An end that the parameter just excludes is never drawn.
    const bool is_open = parameter.range.above && range.low == parameter.range.low;
    if (!is_open || ends.size() == 1) checked(parameter, range.low);
    checked(parameter, range.high);
    return range;
}

std::vector<FreeParameter> ranges_in_table(const Settings& settings, const FilmScales& scales) {
    std::vector<FreeParameter> ranges;
    for (const auto& [key, entry] : settings.given().values) {
        if (!key.starts_with("fit.")) continue;
        try {
            ranges.push_back(range_of(settings, key.substr(4), ends_in(entry.value), scales));
        } catch (const InputError& error) {
            settings.refuse(key, error.what());
        }
    }
    return ranges;
}

}  // namespace

Value FreeParameter::at(double share) const {
    if (is_whole)
        return static_cast<std::int64_t>(
            std::min(high, std::floor(low + share * (high - low + 1))));
    const double value = low + std::clamp(share, 1e-9, 1.0) * (high - low);
    // A narrow range far from 0 needs more digits.
    const double extra = std::ceil(std::log10(std::max(std::abs(value) / (high - low), 1.0)));
    return std::clamp(rounded_to(6 + static_cast<int>(extra), value), low, high);
}

std::vector<FreeParameter> apply_fit_table(Settings& settings, const FilmScales& scales) {
    std::vector<FreeParameter> free;
    for (const FreeParameter& range : ranges_in_table(settings, scales)) {
        if (range.low < range.high) {
            free.push_back(range);
        } else {
            settings.set(range.path, range.low, "[fit]");
        }
    }
    return free;
}

std::vector<std::string> adapt_to_scales(Settings& settings, const FilmScales& scales) {
    constexpr double slack = 3;
    std::vector<std::string> changed;
    for (const FreeParameter& range : ranges_in_table(settings, scales)) {
        const Value& own = settings.get(range.path);
        // A range from 0 still says what size of value suits the film.
        const double least = std::max(range.low, range.high / 100) / slack;
        if (!own.is_number() || own.number() == 0 ||
            (own.number() >= least && own.number() <= range.high * slack))
            continue;
        settings.set(range.path, range.low < range.high ? range.at(0.5) : Value(range.low),
                     "[fit]");
        changed.push_back(range.path);
    }
    return changed;
}

FreeParameter parse_free(const Settings& settings, std::string_view text, const FilmScales& scales,
                         const std::string& origin) {
    try {
        const std::size_t equals = text.find('=');
        const Value::List ends = ends_in(std::string(text.substr(equals + 1)));
        if (equals == std::string_view::npos || ends.size() != 2)
            throw InputError("expected PATH=LOW:HIGH");
        return range_of(settings, std::string(text.substr(0, equals)), ends, scales);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} {}: {}", origin, text, error.what()));
    }
}

}  // namespace throng
