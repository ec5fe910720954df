#include "throng/scenario/film/staging.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "throng/core/text.h"
#include "throng/scenario/built_in.h"

namespace throng {
namespace {

constexpr const char* film_origin = "the film";

/// The one with the film's name, else the most numerous.
std::string filmed_species(const Settings& scenario, const Film& film) {
    const std::vector<std::string> names = scenario.names("species");
    if (scenario.get("model").text() != "agents" || names.empty())
        scenario.refuse("model",
                        "only a scenario with species of agents can be held against tracks");
    if (has_word(names, film.info.species)) return film.info.species;
    const auto count = [&](const std::string& name) {
        const Value& given = scenario.get("species." + name + ".count");
        return given.is_whole() ? given.whole() : INT64_MAX;
    };
    return *std::max_element(names.begin(), names.end(),
                             [&](const auto& a, const auto& b) { return count(a) < count(b); });
}

/// How many animals there are. Where a tracker gives a lost one a new id, the ids do not tell.
std::size_t animals_in(const Film& film) {
    std::vector<std::size_t> present;
    present.reserve(film.frames->size());
    for (const TrackFrame& frame : *film.frames) present.push_back(frame.positions.size());
    std::sort(present.begin(), present.end());
    const bool keeps_ids = 4 * std::size_t{film.info.individuals} <= 5 * present.back();
    return keeps_ids ? film.info.individuals : present[present.size() / 2];
}

struct FirstSighting {
    Point position;
    Point step{};
};

/// Where the first so many individuals are first seen, and which way they then go.
std::map<std::uint32_t, FirstSighting> first_sightings(const Film& film, std::size_t count) {
    std::map<std::uint32_t, FirstSighting> found;
    std::size_t headed = 0;
    const Point period = period_of(film.info);
    for (const TrackFrame& frame : *film.frames) {
        for (std::size_t i = 0; i < frame.positions.size(); ++i) {
            const auto known = found.find(frame.individuals[i]);
            if (known == found.end()) {
                if (found.size() < count) found[frame.individuals[i]] = {frame.positions[i]};
            } else if (FirstSighting& first = known->second; first.step == Point{}) {
                first.step = offset_in(period, first.position, frame.positions[i]);
                headed += first.step == Point{} ? 0 : 1;
            }
        }
        if (headed == count) break;
    }
    return found;
}

double mean_of(const Observable& observable) {
    return std::accumulate(observable.values.begin(), observable.values.end(), 0.0) /
           static_cast<double>(observable.values.size());
}

}  // namespace

Staging::Staging(Settings scenario, const Film& film, bool takes_all,
                 std::vector<std::string>& notes)
    : settings_(std::move(scenario)),
      takes_all_(takes_all),
      filming_{.species = filmed_species(settings_, film),
               .frame_step = film.info.frame_step,
               .fps = film.info.fps,
               .unit = film.info.unit,
               .smoothing = film.smoothing},
      y_sign_(film.info.y_down ? -1 : 1) {
    if (film.info.dimensions != 2)
        throw InputError(film.info.name +
                         ": a model is held against 2-D tracks only; for a view from above, leave "
                         "out the column z");
    take_units(film);
    take_world(film);
    take_start(film, notes);
    take_scales(film);
    const double steps = static_cast<double>(film.length() - 1) * filming_.steps_a_frame;
    if (steps > 2e9) settings_.refuse("world.seconds_per_step", "the film takes too many steps");
    settings_.set("steps", static_cast<std::int64_t>(std::ceil(steps - 1e-6)), film_origin);
}

void Staging::take(const std::string& path, const Value& value) {
    if (!states(path)) settings_.set(path, value, film_origin);
}

void Staging::take_units(const Film& film) {
    const TrackInfo& info = film.info;
    if (states("world.meters_per_unit") && info.meters_per_unit)
        filming_.scale = settings_.get("world.meters_per_unit").number() / *info.meters_per_unit;
    take("world.meters_per_unit", info.meters_per_unit ? Value(*info.meters_per_unit) : Value());

    const std::string path = "world.seconds_per_step";
    // The frames of a run are numbered by its steps.
    const auto numbers_a_frame = static_cast<double>(info.frame_step);
    filming_.steps_a_frame = info.is_run ? numbers_a_frame : 1;
    if (!info.fps) {
        if (settings_.get(path).number() != 1)
            throw InputError(fmt::format(
                "{}: it tells no frame rate, and the model {} counts in seconds; give --fps",
                info.name, settings_.given().tables.at("")));
    } else if (states(path)) {
        filming_.steps_a_frame = numbers_a_frame / *info.fps / settings_.get(path).number();
    } else {
        take(path, numbers_a_frame / *info.fps / filming_.steps_a_frame);
    }
}

void Staging::take_world(const Film& film) {
    const auto [low, high] = bounds_of(film);
    film_center_ = {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, 0};
    // Open water is a wrapped world that is far wider than the group.
    const double side = 3 * std::max(high[0] - low[0], high[1] - low[1]);
    Point size{side, side, 0};
    if (film.tank) {
        film_center_ = film.tank->center;
        size = times(film.tank->half, 2);
    } else if (film.info.world) {
        size = film.info.world->size;
        film_center_ = times(size, 0.5);
    }
    if (!states("world.size") && !states("terrain.heights")) {
        const bool is_round = film.tank && film.tank->shape == Tank::Shape::round;
        if (!states("world.edges")) take("world.shape", is_round ? "round" : "box");
        if (!is_round) take("world.edges", film.tank ? "walls" : "wrap");
        if (settings_.get("world.shape").text() == "round")
            size[0] = size[1] = std::max(size[0], size[1]);
        take("world.size", Value::List{size[0] / filming_.scale, size[1] / filming_.scale});
    }
    is_round_ = settings_.get("world.shape").text() == "round";
    filming_.sees_walls =
        film.tank && (is_round_ || settings_.get("world.edges").text() == "walls");
    const Value& sides = settings_.get("world.size");
    if (!sides.is_list()) return;
    if (sides.list().size() != 2)
        settings_.refuse("world.size", "the film is 2-D, and this is not");
    size_ = {sides.list()[0].number(), sides.list()[1].number(), 0};
}

void Staging::take_start(const Film& film, std::vector<std::string>& notes) {
    const std::string species = "species." + filming_.species;
    const std::size_t animals = animals_in(film);
    take(species + ".count", static_cast<std::int64_t>(animals));
    // The start of an earlier fit, which may be of another film, is none of the scenario's own.
    const std::string file = species + ".start.file";
    if (settings_.is_set(file) && settings_.get(file).text().ends_with(film_start_name))
        settings_.set(file, Value(), film_origin);
    const auto [low, high] = bounds_of(film);
    const Point reach = placed(high);
    std::string obstacle;
    if (states(file) || states(species + ".start.region")) {
        obstacle = settings_.remark(states(file) ? file : species + ".start.region",
                                    "the scenario states this");
    } else if (std::cmp_not_equal(settings_.get(species + ".count").whole(), animals)) {
        obstacle = settings_.remark(species + ".count", fmt::format("the film has {}", animals));
    } else if (reach[0] > 1.05 * size_[0] || std::abs(reach[1] - size_[1] / 2) > 0.55 * size_[1]) {
        obstacle = settings_.remark(
            "world.size",
            fmt::format("the film spans {:.4g} by {:.4g} world units",
                        (high[0] - low[0]) / filming_.scale, (high[1] - low[1]) / filming_.scale));
    }
    if (!obstacle.empty()) {
        notes.push_back(obstacle + ", so runs do not start at real frames");
        return;
    }
    start_count_ = animals;
    take(species + ".start.region", Value());
    take(file, film_start_name);
}

void Staging::take_scales(const Film& film) {
    const Observations seen = film.observed({}, 50'000);
    const double time_a_frame =
        static_cast<double>(film.info.frame_step) / film.info.fps.value_or(1);
    scales_ = {mean_of(seen["speed"]) * time_a_frame / filming_.steps_a_frame / filming_.scale,
               mean_of(seen["nearest_distance"]) / filming_.scale,
               settings_.get("world.seconds_per_step").number()};
    if (!(scales_.speed > 0 && scales_.spacing > 0))
        throw InputError(film.info.name + ": a model needs tracks of at least two that move");
    const std::string species = "species." + filming_.species;
    take(species + ".body_length", 0.6 * scales_.spacing);
    take(species + ".group_distance", 4 * scales_.spacing);
}

Point Staging::placed(const Point& position) const {
    const Point away = times(minus(position, film_center_), 1 / filming_.scale);
    return {size_[0] / 2 + away[0], size_[1] / 2 + y_sign_ * away[1], 0};
}

std::string Staging::start_file(const Film& part) const {
    if (start_count_ == 0) return "";
    const Point half = times(size_, 0.5);
    std::string text = "x,y,hx,hy\n";
    for (const auto& [individual, first] : first_sightings(part, start_count_)) {
        // A tracker puts an animal on the wall at times, or beyond it.
        const Point away = minus(placed(first.position), half);
        const double out = is_round_
                               ? length(away) / half[0]
                               : std::max(std::abs(away[0]) / half[0], std::abs(away[1]) / half[1]);
        const double factor = std::min(1.0, 0.9999 / out);
        const Point way = first.step == Point{} ? Point{1, 0, 0} : first.step;
        text += fmt::format("{:.7g},{:.7g},{:.5g},{:.5g}\n", half[0] + factor * away[0],
                            half[1] + factor * away[1], way[0], y_sign_ * way[1]);
    }
    return text;
}

bool is_built_in_fish_model(std::string_view text) {
    const std::vector<BuiltInScenario>& all = built_in_scenarios();
    return text.find("\n[fit]") != std::string_view::npos &&
           std::any_of(all.begin(), all.end(), [&](const auto& one) { return one.text == text; });
}

std::vector<std::string> built_in_fish_models() {
    return {"turning-walker", "variable-speed", "burst-and-coast"};
}

}  // namespace throng
