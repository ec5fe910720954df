#include "throng/tracks/table/column_names.h"

#include <algorithm>
#include <map>

#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"
#include "throng/tracks/table/units.h"

namespace throng {
namespace {

using Names = std::vector<std::string>;

bool is_joint(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9');
}

bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

/// As the B of xBody and the C of XCenter do, but not the X of vX.
bool starts_word(std::string_view name, std::size_t at) {
    if (at == 0 || !is_capital(name[at])) return false;
    const bool goes_on = at + 1 < name.size() && is_small(name[at + 1]);
    if (at == 1 && !goes_on && name[at] >= 'X') return false;
    return is_small(name[at - 1]) || (is_capital(name[at - 1]) && goes_on);
}

/// With one underscore between words, and none at the ends.
std::string tidy_stem(std::string_view stem) {
    std::string tidy;
    for (const char letter : stem)
        if (letter != '_' || (!tidy.empty() && tidy.back() != '_')) tidy += letter;
    if (tidy.ends_with('_')) tidy.pop_back();
    return tidy;
}

/// Where `word` stands between the ends, digits or underscores.
std::size_t place_of_word(const std::string& stem, std::string_view word) {
    for (std::size_t at = stem.find(word); at != std::string::npos; at = stem.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || is_joint(stem[at - 1])) && (end == stem.size() || is_joint(stem[end])))
            return at;
    }
    return std::string::npos;
}

/// The first of `words` that `stem` has; empty if none.
std::string_view word_among(const std::string& stem, const Names& words) {
    for (const std::string& word : words)
        if (place_of_word(stem, word) != std::string::npos) return word;
    return {};
}

const Names& longitude_words() {
    static const Names words{"lon", "long", "lng", "longitude"};
    return words;
}

const Names& latitude_words() {
    static const Names words{"lat", "latitude"};
    return words;
}

bool tells_other_than_a_place(const std::string& label) {
    static const Names words = split(
        "vel velocity speed acc accel acceleration accelerations mag magnetic magnetometer "
        "gyro gyroscope tilt angular orientation quaternion heading dir direction force "
        "delta diff prev previous next error err sd std var variance uncertainty midline "
        "size scale min max",
        ' ');
    return !word_among(label, words).empty();
}

/// The unit at the end of a stem that has more before it; empty if there is none.
std::string unit_suffix(const std::string& stem) {
    const std::size_t joint = stem.rfind('_');
    if (joint == std::string::npos) return {};
    const std::string word = stem.substr(joint + 1);
    return is_degrees(word) || !length_unit_named(word).empty() ? word : "";
}

class PointFinder {
public:
    explicit PointFinder(const Names& names) {
        for (const std::string& name : names) {
            stems_.push_back(column_name(name).stem);
            columns_.emplace(stems_.back(), stems_.size() - 1);
        }
    }

    std::optional<PointColumns> starting_at(std::size_t column) const {
        const std::string& stem = stems_[column];
        if (columns_.at(stem) != column) return std::nullopt;
        static const Names lengths{"x", "easting"};
        std::string_view word = word_among(stem, lengths);
        const bool are_degrees = word.empty();
        if (are_degrees) word = word_among(stem, longitude_words());
        if (word.empty()) return std::nullopt;
        const std::size_t at = place_of_word(stem, word);
        const std::string unit = unit_suffix(stem);
        const std::string bare = stem.substr(0, stem.size() - (unit.empty() ? 0 : unit.size() + 1));
        const auto with = [&](const std::string& base, const Names& others) {
            for (const std::string& other : others) {
                const auto found = columns_.find(std::string(base).replace(at, word.size(), other));
                if (found != columns_.end()) return std::optional(found->second);
            }
            return std::optional<std::size_t>();
        };
        PointColumns body{tidy_stem(std::string(bare).erase(at, word.size())), {column}};
        const auto second =
            with(stem, are_degrees ? latitude_words() : Names{word == "x" ? "y" : "northing"});
        if (!second || tells_other_than_a_place(body.label)) return std::nullopt;
        body.axes.push_back(*second);
        if (const auto third = with(stem, {"z"}); third && word == "x") body.axes.push_back(*third);
        body.likelihood = with(bare, {"likelihood", "score", "confidence", "conf"});
        body.are_degrees = are_degrees;
        return body;
    }

    /// x_f, y_f, x_m and y_m are of a female and a male.
    void restore_letters(std::vector<PointColumns>& bodies) const {
        const auto is_letter = [](const PointColumns& body) {
            return body.label.size() == 1 && is_small(body.label[0]);
        };
        if (std::none_of(bodies.begin(), bodies.end(), is_letter)) return;
        for (PointColumns& body : bodies)
            if (stems_[body.axes[0]] == "x_m") body.label = "m";
    }

private:
    Names stems_;
    std::map<std::string, std::size_t> columns_;
};

}  // namespace

ColumnName column_name(std::string_view name) {
    ColumnName parts;
    std::size_t end = name.find_first_of("([");
    const std::size_t slash = name.find('/');
    if (slash < end &&
        has_word({"x", "y", "z", "t", "time"}, lowercase(trimmed(name.substr(0, slash)))))
        end = slash;
    if (end != std::string::npos) {
        const std::string_view rest = name.substr(end + 1);
        parts.unit = trimmed(rest.substr(0, rest.find_first_of(")]")));
    }
    name = trimmed(name.substr(0, end));
    for (std::size_t at = 0; at < name.size(); ++at) {
        if (starts_word(name, at)) parts.stem += '_';
        const bool is_mark = std::string_view(" .-#:/\t\n").find(name[at]) != std::string::npos;
        parts.stem += is_mark ? '_' : name[at];
    }
    parts.stem = tidy_stem(lowercase(parts.stem));

    // As in xpos and CENTROIDX.
    static const Names glued{"pos",    "position", "cor",  "coord", "loc", "center",
                             "centre", "centroid", "body", "head",  "tail"};
    std::string& stem = parts.stem;
    if (stem.size() < 4) return parts;
    if (stem[0] >= 'x' && has_word(glued, stem.substr(1))) stem.insert(1, 1, '_');
    if (stem.back() >= 'x' && has_word(glued, stem.substr(0, stem.size() - 1)))
        stem.insert(stem.size() - 1, 1, '_');
    return parts;
}

std::string compact_name(std::string_view name) {
    std::string stem = column_name(name).stem;
    std::erase(stem, '_');
    return stem;
}

std::string length_unit_in(std::string_view name) {
    const ColumnName parts = column_name(name);
    return parts.unit.empty() ? unit_suffix(parts.stem) : parts.unit;
}

bool names_longitude(std::string_view name) {
    return !word_among(column_name(name).stem, longitude_words()).empty();
}

bool names_latitude(std::string_view name) {
    return !word_among(column_name(name).stem, latitude_words()).empty();
}

std::vector<PointColumns> find_points(const Names& names) {
    const PointFinder finder(names);
    std::vector<PointColumns> bodies;
    for (std::size_t column = 0; column < names.size(); ++column)
        if (auto body = finder.starting_at(column)) bodies.push_back(std::move(*body));
    finder.restore_letters(bodies);
    return bodies;
}

std::string some_of(const Names& names, std::size_t most) {
    Names words;
    for (const std::string& name : names)
        if (words.size() < most) words.push_back(excerpt(name));
    if (names.size() > most) words.emplace_back("others");
    return join_words(words, "and");
}

std::optional<std::size_t> index_in(std::string_view text) {
    return read_whole<std::size_t>(trimmed(text));
}

std::optional<std::size_t> column_named(const Names& names, std::string_view typed) {
    typed = trimmed(typed);
    for (int looseness = 0; looseness < 3; ++looseness) {
        const auto form = [&](std::string_view name) {
            if (looseness == 2) return compact_name(name);
            return looseness == 1 ? lowercase(name) : std::string(name);
        };
        const std::string wanted = form(typed);
        for (std::size_t column = 0; column < names.size(); ++column)
            if (form(names[column]) == wanted) return column;
    }
    return std::nullopt;
}

}  // namespace throng
