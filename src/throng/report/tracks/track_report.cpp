#include <fmt/core.h>

#include <algorithm>

#include "throng/core/text.h"
#include "throng/measure/group_state.h"
#include "throng/report/tracks/track_figures.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

std::string amount(double value, const std::string& unit) {
    return number(value) + (unit.empty() || std::isnan(value) ? "" : " " + unit);
}

std::string with_interval(const Estimate& estimate) {
    if (std::isnan(estimate.low)) return number(estimate.value);
    return fmt::format("{} ({} to {})", number(estimate.value), number(estimate.low),
                       number(estimate.high));
}

std::string state_sentence(const TrackMeasures& measures) {
    const auto share = [&](GroupState state) { return percent(measures.mean_of(name_of(state))); };
    return fmt::format(
        "travels in one direction in {} of the frames, mills in {}, swarms in {}, and is in "
        "between in {}",
        share(GroupState::polar), share(GroupState::mill), share(GroupState::swarm),
        share(GroupState::transition));
}

/// Of the nearest neighbors, those within 45° of ahead or behind.
std::string share_in_line(const TrackMeasures& measures) {
    const std::vector<double>& bearings = measures.observed["bearing"].values;
    if (bearings.empty()) return number(NAN);
    const auto in_line = std::count_if(bearings.begin(), bearings.end(), [](double bearing) {
        return std::abs(std::abs(bearing) - 90) > 45;
    });
    return percent(static_cast<double>(in_line) / static_cast<double>(bearings.size()));
}

std::string difference_sentence(const TrackSet& set) {
    std::vector<std::string> names;
    bool has_intervals = false;
    for (const ObservedDifference& difference : set.differences) {
        has_intervals = has_intervals || !std::isnan(difference.wasserstein.low);
        if (difference.wasserstein.low > 0) names.push_back(lowercase(difference.first->title));
    }
    if (!has_intervals) return set.measures.label + " cannot be told apart in so few frames.";
    if (names.empty())
        return set.measures.label + " differs in no distribution by more than chance explains.";
    return fmt::format(
        "{} differs by more than chance in {}.", set.measures.label,
        names.size() == set.differences.size() ? "every distribution" : join_words(names, "and"));
}

/// The first set's figure, and beside it the others'.
template <class Text>
std::string of_each(const TrackSets& sets, const Text& text_of) {
    std::string text = text_of(sets.front().measures);
    for (std::size_t set = 1; set < sets.size(); ++set)
        text += (set == 1 ? " (compared: " : "; ") + text_of(sets[set].measures);
    return sets.size() > 1 ? text + ")" : text;
}

std::vector<std::string> answers_for(const TrackSets& sets) {
    const TrackMeasures& first = sets.front().measures;
    const auto mean = [&](const char* name) {
        return of_each(sets, [&](const TrackMeasures& measures) {
            const double value = measures.mean_of(name);
            return std::isnan(value) ? number(value) : fmt::format("{:.2f}", value);
        });
    };
    std::vector<std::string> answers;
    const auto add_median = [&](const char* name) {
        const Observable& observable = first.observed[name];
        if (observable.values.empty()) return;
        answers.push_back(fmt::format("The median {} is {}.", lowercase(observable.title),
                                      of_each(sets, [&](const TrackMeasures& measures) {
                                          return amount(median_of(measures.observed[name]),
                                                        observable.unit);
                                      })));
    };
    if (first.heading_frames > 0) {
        answers.push_back("The group " + state_sentence(first) + ".");
        if (sets.size() == 2 && sets[1].measures.heading_frames > 0)
            answers.push_back("The compared one " + state_sentence(sets[1].measures) + ".");
        answers.push_back(fmt::format("The mean polarization is {}, and the mean rotation {}.",
                                      mean("polarization"), mean("rotation")));
    }
    if (first.distance_frames == 0)
        answers.emplace_back("No frame holds two individuals, so there is no group to measure.");
    add_median("speed");
    add_median("wall_gap");
    add_median("nearest_distance");
    if (!first.observed["bearing"].values.empty())
        answers.push_back(fmt::format(
            "That neighbor is ahead or behind, and not to a side, in {}; chance gives 50%.",
            of_each(sets, share_in_line)));
    for (std::size_t set = 1; set < sets.size(); ++set)
        answers.push_back(difference_sentence(sets[set]));
    return answers;
}

std::string row_name(const Observable& observable) {
    return with_unit(observable.title + (observable.has_sides() ? ", absolute" : ""),
                     observable.unit);
}

Table means_of(const TrackSets& sets) {
    Table table{{""}};
    for (const TrackSet& set : sets) table.headings.push_back(set.measures.label);
    const auto add = [&](const std::string& name, const auto& estimate_of) {
        std::vector<std::string> row{name};
        bool is_known = false;
        for (const TrackSet& set : sets) {
            const Estimate estimate = estimate_of(set.measures);
            is_known = is_known || !std::isnan(estimate.value);
            row.push_back(with_interval(estimate));
        }
        if (is_known) table.rows.push_back(std::move(row));
    };
    const auto add_mean = [&](const std::string& label, const char* name, double factor) {
        add(label, [&](const TrackMeasures& set) { return Estimate{factor * set.mean_of(name)}; });
    };
    for (const Observable& observable : sets.front().measures.observed.observables)
        add(row_name(observable),
            [&](const TrackMeasures& set) { return mean_of(set.observed[observable.name]); });
    add_mean("Individuals present", "present", 1);
    add_mean("Groups", "groups", 1);
    for (const GroupState state : group_states)
        add_mean(fmt::format("Frames in the state {} (%)", name_of(state)), name_of(state), 100);
    return table;
}

Table differences_of(const TrackSets& sets) {
    Table table{
        {"", "Set", "Difference of the means", "Wasserstein distance", "Hellinger distance"}};
    for (const TrackSet& set : sets)
        for (const ObservedDifference& difference : set.differences)
            table.rows.push_back({with_unit(difference.first->title, difference.first->unit),
                                  set.measures.label, with_interval(difference.of_means),
                                  with_interval(difference.wasserstein),
                                  number(difference.hellinger, 2)});
    return table;
}

/// All sets look equally far: three times the largest of their median nearest distances.
std::vector<Surroundings> surroundings_in(const TrackSets& sets) {
    double reach = 0;
    for (const TrackSet& set : sets)
        reach = std::fmax(reach, 3 * median_of(set.measures.observed["nearest_distance"]));
    std::vector<Surroundings> all;
    for (const TrackSet& set : sets)
        all.push_back(surroundings_of(set.measures.info, set.measures.observed.frames,
                                      reach > 0 ? reach : 1));
    return all;
}

void add_chapters(Document& document, const TrackSets& sets) {
    const TrackMeasures& first = sets.front().measures;
    std::vector<LabeledObservations> observed;
    bool has_order = false;
    for (const TrackSet& set : sets) {
        observed.push_back({set.measures.label, set.measures.observed});
        has_order = has_order || set.measures.heading_frames > 0;
    }
    std::vector<Figure> figures;
    const auto add = [&](std::optional<Figure> figure) {
        if (figure) figures.push_back(std::move(*figure));
    };
    const auto add_all = [&](std::vector<Figure> more) {
        for (Figure& figure : more) add(std::move(figure));
    };
    const auto add_distributions = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) add(distribution_figure(name, observed));
    };
    const auto end_chapter = [&](const char* heading, const std::string& note, Table table = {}) {
        if (!figures.empty())
            document.chapters.push_back(
                {heading, note, std::move(table), std::exchange(figures, {})});
    };

    add_all(path_figures(sets));
    end_chapter("Tracks", "");

    add(difference_figure(sets));
    end_chapter("Differences",
                "From " + first.label +
                    ". Means of angles are those of their absolute values. The Wasserstein "
                    "distance is how far the values of one set must move to "
                    "become the other's. The Hellinger distance is 0 for equal histograms, and 1 "
                    "for those that do not overlap. The 95% intervals come from blocks of time, so "
                    "they speak of these groups, and not of others like them.",
                differences_of(sets));

    if (has_order) {
        add(state_figure(sets));
        add_all(course_figures(sets));
    }
    add_distributions({"polarization", "rotation"});
    end_chapter("Order",
                "Polarization is 1 when all head the same way, and rotation is 1 when all circle "
                "their center in one direction. Neither is 0 in a small group without order: by "
                "chance, polarization is about 0.9 / √N for N individuals in a plane.");

    add_distributions({"speed", "turning_rate", "acceleration"});
    add(autocorrelation_figure(time_unit(first.info), observed));
    end_chapter("Motion", first.smooth > 0
                              ? "These come from the steps between frames of the smoothed paths."
                              : "These come from the steps between frames. Nothing is smoothed "
                                "(--smooth), so a tracker's jitter adds to them, and most to turns "
                                "and accelerations.");

    const std::vector<Surroundings> around = surroundings_in(sets);
    add_all(neighbor_figures(sets, around));
    add_distributions({"nearest_distance", "bearing", "relative_heading"});
    end_chapter("Neighbors", "Left and right are the animal's own, if it is seen from above.");

    add_all(force_figures(sets, around));
    end_chapter("Force maps",
                "After Katz et al. (2011). Attraction shows as speeding up for those ahead and "
                "turning towards those at a side, and repulsion as the opposite. Walls and other "
                "neighbors act at the same time, so the maps are clearest for a pair.");

    add_distributions({"wall_gap", "wall_angle"});
    end_chapter("The wall", "The tank is drawn around the paths above.");

    add_all(leader_figures(sets));
    end_chapter("Leaders",
                "After Nagy et al. (2010). A pair's delay is that at which one's heading is most "
                "like the other's earlier heading. It counts if their mean cosine then is at least "
                "0.5. In a short film, one who merely swims ahead along a curved wall leads too.");

    document.chapters.push_back({"Means",
                                 "With 95% intervals from blocks of time. metrics.csv has every "
                                 "frame.",
                                 means_of(sets)});
}

}  // namespace

Document track_document(const Measurement& measurement, const std::vector<TrackSample>& samples,
                        const std::string& command) {
    Document document{.kind = "measure", .title = measurement.tracks.label, .command = command};
    TrackSets sets;
    std::vector<std::string> others;
    for (const TrackMeasures* measures : measurement.sets()) {
        sets.push_back({*measures, samples.at(sets.size()), sets.size()});
        const std::vector<std::string>& notes = measures->info.notes;
        document.warnings.insert(document.warnings.end(), notes.begin(), notes.end());
        auto facts = describe(*measures);
        if (sets.size() > 1) {
            facts.front().first = "Compared";
            others.push_back(measures->label);
            sets.back().differences =
                differences_between(measurement.tracks.observed, measures->observed);
        }
        document.facts.insert(document.facts.end(), facts.begin(), facts.end());
    }
    if (!others.empty()) document.about = "Compared with " + join_words(others, "and");
    document.answers_heading = "What the tracks show";
    document.facts_heading = "What was read";
    document.answers = answers_for(sets);
    add_chapters(document, sets);
    return document;
}

}  // namespace throng::report
