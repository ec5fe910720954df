#include "throng/tracks/track_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"
#include "throng/tracks/track_array.h"
#include "throng/tracks/tracks.h"

namespace throng {
namespace {

constexpr std::uint32_t left_out = 0xffffffff;

class RowTracks : public TrackSource {
public:
    RowTracks(TrackRows rows, const TrackOptions& options) : rows_(std::move(rows)) {
        details() = std::move(rows_.info);
        rows_.rows.rewind();
        const auto is_wanted = [&](const auto& named) {
            return lowercase(named.first) == lowercase(options.species);
        };
        if (rows_.may_lack_species &&
            std::none_of(rows_.species_rows.begin(), rows_.species_rows.end(), is_wanted))
            return;
        if (!rows_.rows.peek()) throw InputError(info().name + ": there are no rows of positions");
        if (!rows_.species_rows.empty())
            choose_species({rows_.species_rows.begin(), rows_.species_rows.end()}, options,
                           details());
        rank_individuals();
        find_step();
        survey(options);
    }

    void rewind() final {
        rows_.rows.rewind();
        moment_.reset();
    }

protected:
    bool read(TrackFrame& frame) override {
        if (!gather()) return false;
        frame.number = number();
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
    /// Ids that are numbers come first, by value.
    void rank_individuals() {
        std::vector<std::tuple<double, std::string, std::uint32_t>> order;
        for (const auto& [name, individual] : rows_.individuals) {
            if (name.first != info().species) continue;
            const auto number = read_number(name.second);
            order.emplace_back(number ? number->value : HUGE_VAL, name.second, individual);
        }
        std::sort(order.begin(), order.end());
        rank_.assign(rows_.individuals.size(), left_out);
        for (auto& [value, label, individual] : order) {
            rank_[individual] = details().individuals++;
            if (info().has_ids) details().labels.push_back(std::move(label));
        }
        rows_.individuals.clear();
    }

    /// The median of the first differences: times are rounded, and frames may be lacking.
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
        std::sort(differences.begin(), differences.end());
        if (!differences.empty()) step_ = differences[(differences.size() - 1) / 2];
        if (!rows_.seconds) details().frame_step = static_cast<std::int64_t>(step_);
    }

    void survey(const TrackOptions& options) {
        TrackInfo& known = details();
        rewind();
        const double first = rows_.rows.peek()->moment;
        bool has_positions = false;
        std::size_t fewest = SIZE_MAX;
        while (gather()) {
            if (options.go_on && !options.go_on()) throw Cancelled();
            has_positions = has_positions || !gathered_.empty();
            if (info().has_ids) refuse_twins(options);
            fewest = std::min<std::size_t>(fewest, count_);
            if (!info().has_ids) known.individuals = std::max(known.individuals, count_);
        }
        if (!has_positions)
            throw InputError(known.name +
                             ": every row has a gap (an empty cell, NaN or inf) in its position");
        known.frames = index_ + 1;
        known.first_frame = rows_.seconds ? 0 : static_cast<std::int64_t>(first);
        known.last_frame = number();
        if (rows_.seconds && index_ > 0)
            known.fps = rate_of(static_cast<double>(index_),
                                (moment_.value_or(first) - first) * *rows_.seconds);
        if (!info().has_ids && known.individuals > 1 && known.frames > 1 && !options.start)
            known.notes.push_back(fmt::format(
                "{}: no column holds ids, so a row's place in its frame says who it is{}; if one "
                "does, name it with {}columns id=NAME",
                known.name,
                fewest < known.individuals
                    ? ", and as frames differ in their rows, headings and speeds are likely wrong"
                    : "",
                options.prefix));
        rewind();
    }

    void refuse_twins(const TrackOptions& options) const {
        const auto twin = std::adjacent_find(
            gathered_.begin(), gathered_.end(),
            [](const TrackRow& a, const TrackRow& b) { return a.individual == b.individual; });
        if (twin == gathered_.end()) return;
        if (!rows_.files.empty()) {
            const auto file = std::find(rank_.begin(), rank_.end(), twin->individual);
            throw InputError(fmt::format(
                "{}: rows {} and {} are of one frame; in a folder, expected a file for each "
                "individual, so give a table of several by its own path",
                rows_.files.at(static_cast<std::size_t>(file - rank_.begin())), twin->line,
                (twin + 1)->line));
        }
        throw InputError(fmt::format(
            "{}:{}: the individual {} has a position in this frame already, on line {}; name the "
            "columns that tell the rows apart, as in {}columns frame=NAME,id=NAME",
            info().name, (twin + 1)->line, excerpt(info().label(twin->individual)), twin->line,
            options.prefix));
    }

    /// Takes the next moment's rows that have a position, by rising individual.
    bool gather() {
        RowSorter& rows = rows_.rows;
        if (!rows.peek()) return false;
        const double moment = rows.peek()->moment;
        const double frames = moment_ ? std::max(std::round((moment - *moment_) / step_), 1.0) : 0;
        if (!moment_) index_ = 0;
        if (!(static_cast<double>(index_) + frames < 0x1p55))
            throw InputError(fmt::format("{}:{}: the time {} lies too far from the others",
                                         info().name, rows.peek()->line, moment));
        index_ += static_cast<std::int64_t>(frames);
        moment_ = moment;

        gathered_.clear();
        for (count_ = 0; rows.peek() && rows.peek()->moment == moment; rows.pop()) {
            TrackRow row = *rows.peek();
            if (rank_[row.individual] == left_out) continue;
            row.individual = info().has_ids ? rank_[row.individual] : count_;
            ++count_;
            if (is_position(row.position)) gathered_.push_back(row);
        }
        std::sort(gathered_.begin(), gathered_.end(), [](const TrackRow& a, const TrackRow& b) {
            return std::pair(a.individual, a.line) < std::pair(b.individual, b.line);
        });
        return true;
    }

    std::int64_t number() const {
        return rows_.seconds ? index_ : static_cast<std::int64_t>(moment_.value_or(0));
    }

    TrackRows rows_;
    std::vector<std::uint32_t> rank_;  ///< by the rows' number for an individual
    double step_ = 1;                  ///< from one moment to the next
    std::optional<double> moment_;
    std::int64_t index_ = 0;   ///< of that moment's frame, counted from 0
    std::uint32_t count_ = 0;  ///< of its rows, with the gaps
    std::vector<TrackRow> gathered_;
};

}  // namespace

double rate_of(double frames, double seconds) {
    const auto rounded = read_number(fmt::format("{:.3e}", frames / seconds));
    return rounded ? rounded->value : NAN;
}

std::unique_ptr<TrackSource> tracks_of_rows(TrackRows rows, const TrackOptions& options) {
    auto tracks = std::make_unique<RowTracks>(std::move(rows), options);
    tracks->calibrate(options);
    return tracks;
}

std::unique_ptr<TrackSource> tracks_of_bytes(std::string_view bytes, const std::string& name,
                                             const TrackOptions& options) {
    if (bytes.starts_with(npy_signature))
        return array_tracks(track_array_of({stored(bytes), name}), {name, "NumPy array"}, options);
    TrackRows rows(name, nullptr);
    read_track_table(source_of(bytes), name, options, std::nullopt, rows);
    return tracks_of_rows(std::move(rows), options);
}

}  // namespace throng
