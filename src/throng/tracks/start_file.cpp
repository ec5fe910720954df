#include "throng/tracks/start_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"
#include "throng/tracks/table/column_names.h"
#include "throng/tracks/tracks.h"

namespace throng {
namespace {

/// The file's ids if all of them fit, else counted from 0. They rise either way.
std::vector<std::uint32_t> ids_of(const TrackInfo& info, const TrackFrame& frame) {
    std::vector<std::uint32_t> ids(frame.individuals.size());
    for (std::uint32_t i = 0; i < ids.size(); ++i) {
        const auto id = info.has_ids ? index_in(info.label(frame.individuals[i])) : i;
        if (!id || *id > StartRow::max_id || (i > 0 && *id <= ids[i - 1])) return frame.individuals;
        ids[i] = static_cast<std::uint32_t>(*id);
    }
    return ids;
}

void check_fit(const TrackInfo& info, const StartQuery& query) {
    if (info.dimensions != query.dimensions)
        throw InputError(fmt::format(
            "{}: the positions are {}-D and the world is {}-D; give world.size {} numbers",
            info.name, info.dimensions, query.dimensions, info.dimensions));
    if (!query.columns.empty() && !info.has_row_details)
        throw InputError(
            fmt::format("{}: '{}' takes values from the column {}, which needs a table with a row "
                        "for each agent",
                        info.name, query.species, excerpt(query.columns[0])));
}

void note_other_species(const TrackInfo& info, const StartQuery& query,
                        std::vector<std::string>& notes) {
    for (const auto& [species, line] : info.species_lines) {
        const auto is_it = [&name = species](const std::string& own) {
            return lowercase(own) == lowercase(name);
        };
        if (is_it(query.species) ||
            std::any_of(query.all_species.begin(), query.all_species.end(), is_it))
            continue;
        std::string note;
        if (!nearest_word(species, {query.species}).empty()) {
            note = fmt::format(
                "{}:{}: {} is read as another species than '{}'; mend it if it is a slip",
                info.name, line, excerpt(species), query.species);
        } else if (!query.all_species.empty()) {
            note = fmt::format(
                "{}:{}: the scenario has no species {}, so its rows are left out; it has {}",
                info.name, line, excerpt(species), join_words(query.all_species, "and"));
        }
        // Species that share a file have the same doubts.
        if (!note.empty() && !has_word(notes, note) && notes.size() < 20) notes.push_back(note);
    }
}

/// Zero if the individual is not in the next frame.
Point step_to(const TrackFrame& next, std::uint32_t individual, const Point& from) {
    const auto later =
        std::lower_bound(next.individuals.begin(), next.individuals.end(), individual);
    if (later == next.individuals.end() || *later != individual) return {};
    const Point& to = next.positions[static_cast<std::size_t>(later - next.individuals.begin())];
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

TrackFrame start_frame(TrackSource& tracks, const StartQuery& query) {
    const TrackInfo& info = tracks.info();
    const std::int64_t number = query.frame.value_or(info.first_frame);
    TrackFrame frame;
    bool has_frame = tracks.next(frame);
    while (has_frame && frame.number < number) has_frame = tracks.next(frame);
    if (!has_frame || frame.number != number || frame.positions.empty())
        throw InputError(fmt::format(
            "{}: frame {} has no position for '{}'; set start.frame to one that has: the frames "
            "go from {} to {}{}",
            info.name, number, query.species, info.first_frame, info.last_frame,
            info.frame_step > 1 ? fmt::format(" in steps of {}", info.frame_step) : ""));
    return frame;
}

}  // namespace

TrackOptions start_options(const StartQuery& query) {
    TrackOptions options{.columns = parse_columns(query.roles, "start.columns"),
                         .species = query.species,
                         .prefix = "start.",
                         .start = query};
    if (const auto point = options.columns.extract("point")) options.point = point.mapped();
    return options;
}

std::vector<StartRow> start_from_tracks(TrackSource& tracks, const StartQuery& query,
                                        std::vector<std::string>& notes) {
    const TrackInfo& info = tracks.info();
    check_fit(info, query);
    note_other_species(info, query, notes);
    if (info.individuals == 0) {
        notes.push_back(
            fmt::format("{0}: no row has the species '{1}', so '{1}' starts with no agents",
                        info.name, query.species));
        return {};
    }
    TrackFrame frame = start_frame(tracks, query);
    TrackFrame next;
    const bool has_next = tracks.next(next);
    // Without ids, a row's place in its frame says who it is, provided that nobody is absent.
    if (!info.has_ids && next.rows != frame.rows) next.individuals.clear();
    const std::vector<std::uint32_t> ids = ids_of(info, frame);
    std::vector<StartRow> rows = std::move(frame.details);
    rows.resize(ids.size());
    std::size_t headless = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        StartRow& row = rows[i];
        row.id = ids[i];
        row.position = frame.positions[i];
        if (info.has_headings) row.heading = frame.headings[i];
        if (row.heading == Point{}) row.heading = step_to(next, frame.individuals[i], row.position);
        headless += row.heading == Point{} ? 1 : 0;
    }
    if (rows.size() < info.individuals)
        notes.push_back(
            fmt::format("{}: left out {} of {} individuals for having no position{}", info.name,
                        info.individuals - rows.size(), info.individuals,
                        info.frames > 1 ? fmt::format(" in frame {}", frame.number) : ""));
    for (const std::string& note : info.notes)
        if (!has_word(notes, note)) notes.push_back(note);
    if (has_next && headless > 0)
        notes.push_back(
            fmt::format("{}: frame {} gives no heading for {} individual{} (absent or at rest)",
                        info.name, next.number, headless, headless == 1 ? "" : "s"));
    return rows;
}

std::vector<StartRow> parse_start_file(std::string_view bytes, const std::string& name,
                                       const StartQuery& query, std::vector<std::string>& notes) {
    return start_from_tracks(*tracks_of_bytes(bytes, name, start_options(query)), query, notes);
}

}  // namespace throng
