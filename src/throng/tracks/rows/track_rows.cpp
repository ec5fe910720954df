#include "throng/tracks/rows/track_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"
#include "throng/tracks/rows/id_check.h"
#include "throng/tracks/table/body_points.h"
#include "throng/tracks/table/header_rows.h"

namespace throng {
namespace {

constexpr std::uint32_t unranked = 0xffffffff;

class RowTracks : public TrackSource {
public:
    RowTracks(TrackRows rows, const TrackOptions& options) : rows_(std::move(rows)) {
        const auto is_wanted = [&](const auto& named) {
            return lowercase(named.first) == lowercase(options.species);
        };
        if (!rows_.may_lack_species ||
            std::any_of(rows_.species_rows.begin(), rows_.species_rows.end(), is_wanted))
            prepare(options);
        rewind();
        details() = rows_.info;
    }

    void rewind() final { rows_.rows.rewind(); }

protected:
    bool read(TrackFrame& frame) override {
        if (!gather()) return false;
        frame.number = number_;
        frame.rows = count_;
        for (const TrackRow& row : gathered_) {
            frame.individuals.push_back(row.individual);
            frame.positions.push_back(row.position);
            if (info().has_headings)
                frame.headings.push_back({row.heading[0], row.heading[1], row.heading[2]});
            if (!info().has_row_details) continue;
            frame.details.push_back(*std::partition_point(
                rows_.details.begin(), rows_.details.end(),
                [&](const StartRow& details) { return details.line < row.line; }));
        }
        return true;
    }

private:
    void prepare(const TrackOptions& options) {
        TrackInfo& known = rows_.info;
        rewind();
        if (!rows_.rows.peek()) throw InputError(known.name + ": there are no rows of positions");
        if (!rows_.species_rows.empty())
            choose_species({rows_.species_rows.begin(), rows_.species_rows.end()}, options, known);
        if (!rows_.points.empty()) known.point = choose_point(rows_.points, options, known.name);
        if (rows_.are_degrees) project_degrees(rows_, options);
        require_a_row();
        if (rows_.seconds) {
            number_frames(rows_, options);
        } else {
            take_rate();
            find_step();
        }
        require_a_row();
        rank_individuals();
        survey(options);
        judge_twins(options);
    }

    [[noreturn]] void refuse_gaps() const {
        throw InputError(fmt::format(
            "{}: every row has a gap (an empty cell, NaN or inf{}) in its position",
            rows_.info.name, rows_.info.has_likelihoods ? ", or too low a likelihood" : ""));
    }

    void require_a_row() {
        rewind();
        if (!rows_.rows.peek()) refuse_gaps();
    }

    /// Ids that are numbers come first, by value.
    void rank_individuals() {
        TrackInfo& known = rows_.info;
        std::vector<std::tuple<double, std::string, std::uint32_t>> order;
        for (const auto& [name, individual] : rows_.individuals) {
            const auto& [species, id, point] = name;
            if (species != known.species || (!rows_.points.empty() && point != known.point))
                continue;
            if (rows_.rowless.contains(individual)) continue;
            const auto number = read_number(id);
            order.emplace_back(number ? number->value : HUGE_VAL, id, individual);
            ids_may_count_ = ids_may_count_ && (number || !known.has_ids);
        }
        std::sort(order.begin(), order.end());
        rank_.assign(rows_.individuals.size(), unranked);
        for (auto& [value, label, individual] : order) {
            rank_[individual] = known.individuals++;
            if (known.has_ids) known.labels.push_back(std::move(label));
        }
        rows_.individuals.clear();
    }

    void take_rate() {
        TrackInfo& known = rows_.info;
        const RateSample::Result rate = rows_.rate.result();
        if (known.fps || !rate.fps) return;
        known.fps = rate.fps;
        if (!rate.stray) return;
        known.notes.push_back(fmt::format(
            "{}: the time of frame {} does not fit the {:.6g} frames a second of most others, "
            "which are taken for all",
            rows_.place_of({.individual = rate.stray->individual, .line = rate.stray->line}),
            rate.stray->frame, *rate.fps));
    }

    /// The median of the first differences, since frames may be lacking.
    void find_step() {
        constexpr std::size_t enough = 1000;
        std::vector<double> differences;
        RowSorter& rows = rows_.rows;
        for (double last = rows.peek()->moment; rows.peek() && differences.size() < enough;
             rows.pop()) {
            const double moment = rows.peek()->moment;
            if (moment > last) differences.push_back(moment - last);
            last = moment;
        }
        if (!differences.empty())
            rows_.info.frame_step = static_cast<std::int64_t>(lower_median(differences));
    }

    void survey(const TrackOptions& options) {
        TrackInfo& known = rows_.info;
        known.first_frame = known.last_frame = static_cast<std::int64_t>(rows_.rows.peek()->moment);
        known.frames = 0;
        IdCheck ids;
        std::size_t fewest = SIZE_MAX;
        std::uint64_t filled_frames = 0;
        bool has_heights = false;
        while (gather(&rows_.twins)) {
            if (options.go_on && !options.go_on()) throw Cancelled();
            const std::int64_t step = known.frame_step;
            known.frames +=
                std::max<std::int64_t>((number_ - known.last_frame + step / 2) / step, 1);
            if (rows_.is_long && ids_may_count_ && !options.trust_ids)
                ids.add_frame(gathered_, known.are_adjacent(known.last_frame, number_),
                              count_ == id_span_);
            known.last_frame = number_;
            positions_ += gathered_.size();
            filled_frames += gathered_.empty() ? 0 : 1;
            for (const TrackRow& row : gathered_) has_heights = has_heights || row.position[2] != 0;
            fewest = std::min<std::size_t>(fewest, count_);
            if (!known.has_ids) known.individuals = std::max(known.individuals, count_);
        }
        if (positions_ == 0) refuse_gaps();
        // TrackMate writes a z for flat pictures too.
        if (rows_.program == tracker::trackmate && !has_heights &&
            (!options.start || options.start->dimensions == 2)) {
            known.dimensions = 2;
            std::erase_if(known.columns, [](const auto& column) { return column.first == "z"; });
        }

        judge_ids(ids, filled_frames, fewest, options);
    }

    void judge_ids(const IdCheck& ids, std::uint64_t filled_frames, std::size_t fewest_rows,
                   const TrackOptions& options) {
        TrackInfo& known = rows_.info;
        const bool has_each_id_once = known.has_ids && known.individuals >= positions_ &&
                                      filled_frames >= 2 && positions_ >= 6;
        if (has_each_id_once && rows_.is_long && !options.trust_ids) {
            doubt_ids("no id is in two frames, so the ids count rows or detections", options);
        } else if (const auto swaps = ids.share_of_swaps()) {
            doubt_ids(fmt::format("{}, and in {:.0f}% of the steps they jump to another individual",
                                  known.has_ids ? "the ids only count the rows of each frame"
                                                : "no column holds ids, so the rows of each frame "
                                                  "are counted",
                                  100 * *swaps),
                      options);
        } else if (!known.has_ids && known.individuals > 1 && known.frames > 1 && !options.start) {
            known.notes.push_back(fmt::format(
                "{}: no column holds ids, so a row's place in its frame says who it is{}; if one "
                "does, name it with {}columns id=NAME",
                known.name,
                fewest_rows < known.individuals
                    ? ", and as frames differ in their rows, headings and speeds are likely wrong"
                    : "",
                options.prefix));
        }
    }

    /// A start needs only the places.
    void doubt_ids(const std::string& reason, const TrackOptions& options) {
        const std::string doubt = fmt::format(
            "{}: {}, which makes headings and speeds wrong; if a column follows each individual, "
            "name it with {}columns id=NAME",
            rows_.info.name, reason, options.prefix);
        if (!options.start)
            throw InputError(fmt::format("{}. To measure the file as it is, give {}trust-ids",
                                         doubt, options.prefix));
        rows_.info.notes.push_back(doubt);
    }

    /// A logger repeats a row or a time now and then. More are a sign of the wrong columns.
    void judge_twins(const TrackOptions& options) {
        const TwinRows& twins = rows_.twins;
        const bool is_logged = rows_.clock.was_used() || rows_.are_degrees;
        const std::uint64_t allowed = rows_.seconds ? positions_ / 50 + (is_logged ? 1 : 0) : 0;
        if (twins.differing.count <= allowed) {
            rows_.warn_of(twins.equal, "that another repeats");
            rows_.warn_of(twins.differing, "with the time of an earlier one of that individual");
            return;
        }
        const TrackRow& twin = twins.differing.first;
        if (!rows_.files.empty())
            throw InputError(fmt::format(
                "{}: rows {} and {} are of one frame; in a folder, expected a file for each "
                "individual, so give a table of several by its own path",
                rows_.files.at(twin.individual), twins.first_line, twin.line));
        const std::uint32_t rank = rank_[twin.individual];
        throw InputError(fmt::format(
            "{}: the individual {}has a position in this frame already, on line {}; {}",
            rows_.place_of(twin), rank == unranked ? "" : excerpt(rows_.info.label(rank)) + " ",
            twins.first_line,
            rows_.program == tracker::trackmate
                ? "export tracks that neither split nor merge"
                : fmt::format("name the columns that tell the rows apart, as in {}columns "
                              "frame=NAME,id=NAME",
                              options.prefix)));
    }

    /// Takes the next frame's rows that have a position, by rising individual, and of each the
    /// first. Any others go to `twins`.
    bool gather(TwinRows* twins = nullptr) {
        RowSorter& rows = rows_.rows;
        if (!rows.peek()) return false;
        const double moment = rows.peek()->moment;
        number_ = static_cast<std::int64_t>(moment);
        gathered_.clear();
        id_span_ = 0;
        for (count_ = 0; rows.peek() && rows.peek()->moment == moment; rows.pop()) {
            TrackRow row = *rows.peek();
            if (rank_[row.individual] == unranked) continue;
            row.individual = rows_.info.has_ids ? rank_[row.individual] : count_;
            ++count_;
            id_span_ = std::max(id_span_, row.individual + 1);
            if (is_position(row.position)) gathered_.push_back(row);
        }
        std::sort(gathered_.begin(), gathered_.end(), [](const TrackRow& a, const TrackRow& b) {
            return std::pair(a.individual, a.line) < std::pair(b.individual, b.line);
        });
        std::size_t kept = 0;
        for (const TrackRow& row : gathered_) {
            if (kept == 0 || gathered_[kept - 1].individual != row.individual)
                gathered_[kept++] = row;
            else if (twins)
                note_twin(gathered_[kept - 1], row, *twins);
        }
        gathered_.resize(kept);
        return true;
    }

    void note_twin(const TrackRow& kept, TrackRow twin, TwinRows& twins) const {
        // Only the first of each kind is named, by the number that the rows had for it.
        if ((kept.position == twin.position ? twins.equal : twins.differing).count == 0)
            twin.individual = static_cast<std::uint32_t>(
                std::find(rank_.begin(), rank_.end(), twin.individual) - rank_.begin());
        twins.add(kept, twin);
    }

    TrackRows rows_;
    std::vector<std::uint32_t> rank_;  ///< by the rows' number for an individual
    bool ids_may_count_ = true;        ///< none is a word
    std::uint64_t positions_ = 0;
    std::int64_t number_ = 0;    ///< of the frame that was gathered
    std::uint32_t count_ = 0;    ///< of its rows, with the gaps
    std::uint32_t id_span_ = 0;  ///< one more than the highest individual among those
    std::vector<TrackRow> gathered_;
};

}  // namespace

void TrackRows::for_each(const TrackOptions& options,
                         const std::function<void(const TrackRow&)>& visit) {
    std::uint64_t count = 0;
    for (rows.rewind(); rows.peek(); rows.pop()) {
        if (count++ % 4096 == 0 && options.go_on && !options.go_on()) throw Cancelled();
        visit(*rows.peek());
    }
}

std::string TrackRows::place_of(const TrackRow& row) const {
    return fmt::format("{}:{}", files.empty() ? info.name : files.at(row.individual), row.line);
}

void TrackRows::warn_of(const LeftOutRows& left_out, std::string_view what) {
    if (left_out.count == 0) return;
    const bool is_one = left_out.count == 1;
    info.notes.push_back(fmt::format("{}: left out {} row{} {}{}", place_of(left_out.first),
                                     left_out.count, is_one ? "" : "s", what,
                                     is_one ? "" : ", the first here"));
}

std::unique_ptr<TrackSource> tracks_of_rows(TrackRows rows, const TrackOptions& options) {
    auto tracks = std::make_unique<RowTracks>(std::move(rows), options);
    tracks->calibrate(options);
    return tracks;
}

}  // namespace throng
