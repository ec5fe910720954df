#include "throng/tracks/table/body_points.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

/// In compact form, and best first. TRex weights its "wcentroid" by the pixels' values.
const std::vector<std::string>& centroid_names() {
    static const std::vector<std::string> names = split(
        "pos position coord coordinate cor loc location wcentroid centroid center centre "
        "bodycenter bodycentre centerpoint centrepoint centerposition centreposition "
        "centerofmass centreofmass com body pcentroid",
        ' ');
    return names;
}

bool is_part_of_a_body(const std::string& word) {
    static const std::vector<std::string> words = split(
        "head nose snout mouth beak eye ear neck shoulder thorax abdomen spine back hip tail "
        "tailbase base tip fin wing leg paw foot antenna left right front hind rear mid body "
        "center centre centroid wcentroid pcentroid",
        ' ');
    return has_word(words, word);
}

/// "fish1_head" has "fish", "1" and "_head".
std::vector<std::string> pieces_of_label(const std::string& label) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    std::vector<std::string> pieces;
    for (std::size_t at = 0; at < label.size(); ++at) {
        if (at == 0 || label[at] == '_' ||
            (label[at - 1] != '_' && is_digit(label[at]) != is_digit(label[at - 1])))
            pieces.emplace_back();
        pieces.back() += label[at];
    }
    return pieces;
}

}  // namespace

std::string point_option(const TrackOptions& options) {
    return options.prefix + (options.start ? "columns point=NAME" : "point NAME");
}

std::string choose_point(const std::vector<std::string>& points, const TrackOptions& options,
                         const std::string& where) {
    const auto list = [&] {
        std::vector<std::string> named = points;
        std::erase(named, "");
        return some_of(named, 60);
    };
    if (points.size() == 1 && (options.point.empty() || points[0].empty())) return points[0];
    if (!options.point.empty()) {
        if (const auto index = column_named(points, options.point)) return points[*index];
        throw InputError(fmt::format("{}: there is no body point {}; it has {}", where,
                                     excerpt(options.point), list()));
    }
    if (has_word(points, "")) return "";
    for (const std::string& name : centroid_names())
        for (const std::string& point : points)
            if (compact_name(point) == name) return point;
    throw InputError(
        fmt::format("{}: it has the body points {}, and none is a centroid; choose one with {}",
                    where, list(), point_option(options)));
}

bool is_likely(double likelihood, const TrackOptions& options) {
    // A point that was placed by hand has none.
    return !(likelihood <= 0 ||
             likelihood < options.min_likelihood.value_or(default_min_likelihood));
}

void tell_individuals_from_points(std::vector<PointColumns>& bodies, const TrackOptions& options) {
    const std::string wanted = column_name(options.point).stem;
    std::set<std::string> individuals;
    std::set<std::string> points;
    for (PointColumns& body : bodies) {
        for (const std::string& piece : pieces_of_label(body.label)) {
            const std::string word = piece.substr(piece.starts_with('_') ? 1 : 0);
            std::string& part =
                is_part_of_a_body(word) || word == wanted ? body.point : body.individual;
            part += part.empty() ? word : piece;
        }
        individuals.insert(body.individual);
        points.insert(body.point);
    }
    const bool has_each_point_of_each = individuals.size() * points.size() == bodies.size() &&
                                        !individuals.contains("") && !points.contains("");
    if (has_each_point_of_each) return;
    const bool are_points = points.size() > 1 || !points.contains("") || individuals.contains("");
    for (PointColumns& body : bodies) {
        body.individual = are_points ? "" : body.label;
        body.point = are_points ? body.label : "";
    }
}

}  // namespace throng
