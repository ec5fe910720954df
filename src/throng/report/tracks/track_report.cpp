
#include <fmt/core.h>

#include <algorithm>

#include "throng/measure/group_state.h"
#include "throng/report/tracks/track_figures.h"
#include "throng/report/words.h"

namespace throng::report {
namespace {

namespace fs = std::filesystem;

/// A file by its name; a run, whose file has the name that all have, by its folder's.
std::string short_name(const TrackInfo& info) {
    fs::path path = fs::path(info.name).lexically_normal();
    if (path.has_parent_path() && (!path.has_filename() || path.filename() == "tracks.h5"))
        path = path.parent_path();
    const std::string name = path.filename().string();
    return info.is_run ? "simulated (" + name + ")" : name;
}

TrackSets sets_of(const Measurement& measurement, const std::vector<TrackSample>& samples) {
    TrackSets sets{
        track_set(short_name(measurement.tracks.info), measurement.tracks, samples.at(0))};
    if (!measurement.compared) return sets;
    sets.push_back(
        track_set(short_name(measurement.compared->info), *measurement.compared, samples.at(1)));
    if (sets[0].label != sets[1].label) return sets;
    for (TrackSet& set : sets) set.label = set.measures.info.name;
    if (sets[0].label == sets[1].label) sets[1].label += " (compared)";
    return sets;
}

std::string amount(double value, const std::string& unit) {
    return number(value) + (unit.empty() ? "" : " " + unit);
}

std::string state_sentence(const TrackMeasures& measures) {
    const auto share = [&](GroupState state) { return percent(measures.mean_of(name_of(state))); };
    return fmt::format(
        "travels in one direction in {} of the frames, mills in {}, swarms in {}, and is in "
        "between in {}",
        share(GroupState::polar), share(GroupState::mill), share(GroupState::swarm),
        share(GroupState::transition));
}

std::vector<std::string> answers_for(const TrackSets& sets,
                                     const std::vector<Surroundings>& around) {
    const TrackSet& first = sets.front();
    const TrackInfo& info = first.measures.info;
    // The first set's figure, and beside it the second's.
    const auto both = [&](const auto& text_of) {
        std::string text = text_of(std::size_t{0});
        return sets.size() > 1 ? fmt::format("{} (compared: {})", text, text_of(std::size_t{1}))
                               : text;
    };
    const auto mean = [&](const char* name) {
        return both([&](std::size_t set) {
            const double value = sets[set].measures.mean_of(name);
            return std::isnan(value) ? number(value) : fmt::format("{:.2f}", value);
        });
    };
    const auto median = [&](std::vector<double> TrackSet::* of, const std::string& unit) {
        return both([&](std::size_t set) { return amount(quantile(sets[set].*of, 0.5), unit); });
    };
    std::vector<std::string> answers;
    if (first.measures.heading_frames > 0) {
        answers.push_back("The group " + state_sentence(first.measures) + ".");
        if (sets.size() > 1 && sets[1].measures.heading_frames > 0)
            answers.push_back("The compared one " + state_sentence(sets[1].measures) + ".");
        answers.push_back(fmt::format("The mean polarization is {}, and the mean rotation {}.",
                                      mean("polarization"), mean("rotation")));
    }
    if (first.measures.distance_frames == 0)
        answers.emplace_back("No frame holds two individuals, so there is no group to measure.");
    if (!first.speeds.empty())
        answers.push_back(
            fmt::format("The median speed is {}.", median(&TrackSet::speeds, speed_unit(info))));
    if (!first.nearest.empty())
        answers.push_back(fmt::format("The median distance to the nearest neighbor is {}.",
                                      median(&TrackSet::nearest, length_unit(info))));
    if (!std::isnan(share_in_line(around[0])))
        answers.push_back(fmt::format(
            "That neighbor is ahead or behind, and not to a side, in {}; chance gives 50%.",
            both([&](std::size_t set) {
                const double share = share_in_line(around[set]);
                return std::isnan(share) ? number(share) : percent(share);
            })));
    return answers;
}

Table table_of(const TrackSets& sets) {
    Table table{{""}};
    for (const TrackSet& set : sets) table.headings.push_back(set.label);
    const auto add = [&](const std::string& name, const auto& text_of) {
        std::vector<std::string>& row = table.rows.emplace_back(1, name);
        for (const TrackSet& set : sets) row.push_back(text_of(set.measures));
    };
    const auto add_mean = [&](const std::string& label, const char* name) {
        add(label, [&](const TrackMeasures& measures) { return number(measures.mean_of(name)); });
    };
    const TrackInfo& info = sets[0].measures.info;
    add_mean("Individuals present", "present");
    add_mean("Polarization", "polarization");
    add_mean("Rotation", "rotation");
    add_mean(with_unit("Speed", speed_unit(info)), "speed");
    add_mean(with_unit("Nearest distance", length_unit(info)), "nearest_distance");
    if (!std::isnan(sets[0].measures.mean_of("groups"))) add_mean("Groups", "groups");
    for (const GroupState state : group_states)
        add(fmt::format("Frames in the state {} (%)", name_of(state)),
            [&](const TrackMeasures& measures) {
                return number(100 * measures.mean_of(name_of(state)));
            });
    return table;
}

void add_chapters(Document& document, const TrackSets& sets,
                  const std::vector<Surroundings>& around) {
    const auto any = [&](const auto& has) { return std::any_of(sets.begin(), sets.end(), has); };
    const auto add = [&](const char* heading, const char* note, std::vector<Figure> figures) {
        if (!figures.empty()) document.chapters.push_back({heading, note, {}, std::move(figures)});
    };
    add("Tracks",
        "The y axis points up. A video's usually points down, so its scene appears mirrored.",
        path_figures(sets));

    std::vector<Figure> order;
    if (any([](const TrackSet& set) { return set.measures.heading_frames > 0; })) {
        order = course_figures(sets);
        order.insert(order.begin(), state_figure(sets));
    }
    add("Order",
        "Polarization is 1 when all head the same way, and rotation is 1 when all circle their "
        "center in one direction. Neither is 0 in a small group without order: by chance, "
        "polarization is about 0.9 / √N for N individuals in a plane.",
        std::move(order));

    std::vector<Figure> spreads;
    if (any([](const TrackSet& set) { return !set.speeds.empty(); }))
        spreads.push_back(speed_figure(sets));
    if (any([](const TrackSet& set) { return !set.nearest.empty(); }))
        spreads.push_back(nearest_figure(sets));
    add("Speed and spacing",
        "Speed is the length of the step to the next frame. Nothing is smoothed, so a tracker's "
        "jitter adds to it.",
        std::move(spreads));

    std::vector<Figure> neighbors = neighbor_figures(sets, around);
    if (!neighbors.empty()) neighbors.push_back(bearing_figure(sets, around));
    add("Neighbors", "If the file's y axis points down, left and right are exchanged.",
        std::move(neighbors));
    document.chapters.push_back(
        {"Means", "Each is over the frames that have it; metrics.csv has every frame.",
         table_of(sets)});
}

}  // namespace

Document track_document(const Measurement& measurement, const std::vector<TrackSample>& samples,
                        const std::string& command) {
    const TrackSets sets = sets_of(measurement, samples);
    const std::vector<Surroundings> around = surroundings_of(sets);
    Document document{.kind = "measure", .title = sets[0].label, .command = command};
    if (sets.size() > 1) document.about = "Compared with " + sets[1].label;
    document.answers_heading = "What the tracks show";
    document.facts_heading = "What was read";
    document.answers = answers_for(sets, around);
    for (const TrackSet& set : sets) {
        const std::vector<std::string>& notes = set.measures.info.notes;
        document.warnings.insert(document.warnings.end(), notes.begin(), notes.end());
        auto facts = describe(set.measures);
        if (&set != sets.data()) facts.front().first = "Compared";
        document.facts.insert(document.facts.end(), facts.begin(), facts.end());
    }
    add_chapters(document, sets, around);
    return document;
}

}  // namespace throng::report
