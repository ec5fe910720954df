#include "throng/formats/start_tracks.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"
#include "throng/formats/column_names.h"
#include "throng/formats/npy.h"
#include "throng/formats/start_file.h"
#include "throng/formats/table.h"
#include "throng/formats/track_bytes.h"

namespace throng {
namespace {

/// The file's ids if all of them fit, else counted from 0. They rise either way.
std::vector<std::uint32_t> ids_of(const TrackInfo& info, const TrackFrame& frame) {
    std::vector<std::uint32_t> ids;
    for (const std::uint32_t individual : frame.individuals) {
        const auto id = index_in(info.label(individual));
        if (!id || *id > StartRow::max_id || (!ids.empty() && *id <= ids.back()))
            return frame.individuals;
        ids.push_back(static_cast<std::uint32_t>(*id));
    }
    return ids;
}

void check_fit(const TrackInfo& info, const StartQuery& query) {
    if (info.dimensions != query.dimensions)
        throw InputError(fmt::format(
            "{}: the positions are {}-D and the world is {}-D; give world.size {} numbers",
            info.name, info.dimensions, query.dimensions, info.dimensions));
    if (!query.columns.empty())
        throw InputError(fmt::format(
            "{}: '{}' takes values from the column {}, which needs a table with a row for each "
            "agent and columns named x and y, and no start.columns",
            info.name, query.species, excerpt(query.columns[0])));
}

Point step_between(const Point& from, const Point& to) {
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

enum class Header { of_agents, of_tracker, other };

/// A tracker's table has x and y by frame or time, and no moods or headings.
Header header_of(std::string_view bytes, const std::string& name) {
    try {
        const std::vector<std::string> names =
            TableReader(source_of(bytes), name, {{"x", "y"}}).column_names();
        const auto has = [&](const char* word) { return column_named(names, word).has_value(); };
        const bool has_time = has("frame") || has("time") || has("seconds") || has("t");
        return has_time && !has("mood") && !has("hx") ? Header::of_tracker : Header::of_agents;
    } catch (const InputError&) {
        return Header::other;
    }
}

}  // namespace

TrackOptions start_options(const StartQuery& query) {
    return {.columns = parse_columns(query.roles, "start.columns"),
            .species = query.species,
            .prefix = "start."};
}

std::vector<StartRow> start_from_tracks(TrackSource& tracks, const StartQuery& query,
                                        std::vector<std::string>& notes) {
    const TrackInfo& info = tracks.info();
    check_fit(info, query);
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

    TrackFrame next;
    const bool has_next = tracks.next(next);
    const std::vector<std::uint32_t> ids = ids_of(info, frame);
    std::vector<StartRow> rows(ids.size());
    std::size_t headless = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        StartRow& row = rows[i];
        row.id = ids[i];
        row.position = frame.positions[i];
        if (info.has_headings) row.heading = frame.headings[i];
        const auto later = std::lower_bound(next.individuals.begin(), next.individuals.end(),
                                            frame.individuals[i]);
        if (row.heading == Point{} && later != next.individuals.end() &&
            *later == frame.individuals[i])
            row.heading = step_between(
                row.position,
                next.positions[static_cast<std::size_t>(later - next.individuals.begin())]);
        headless += row.heading == Point{} ? 1 : 0;
    }
    notes.insert(notes.end(), info.notes.begin(), info.notes.end());
    if (rows.size() < info.individuals)
        notes.push_back(
            fmt::format("{}: left out {} of {} individuals for having no position in frame {}",
                        info.name, info.individuals - rows.size(), info.individuals, number));
    if (has_next && headless > 0)
        notes.push_back(
            fmt::format("{}: frame {} gives no heading for {} individual{} (absent or at rest)",
                        info.name, next.number, headless, headless == 1 ? "" : "s"));
    return rows;
}

std::vector<StartRow> start_from_bytes(std::string_view bytes, const std::string& name,
                                       const StartQuery& query, std::vector<std::string>& notes) {
    const auto as_tracks = [&] {
        return start_from_tracks(*tracks_of_bytes(bytes, name, start_options(query)), query, notes);
    };
    if (!query.roles.empty() || bytes.starts_with(npy_signature)) return as_tracks();
    try {
        return parse_start_file(bytes, name, query, notes, query.all_species);
    } catch (const InputError& error) {
        const Header header = header_of(bytes, name);
        if (header == Header::of_agents) throw;
        if (header == Header::other) return as_tracks();
        // Ids that are words, times for frames, or a frame column that comes twice.
        try {
            return as_tracks();
        } catch (const InputError&) {
            throw InputError(error.what());
        }
    }
}

}  // namespace throng
