#include "throng/io/tracks/recorded_species.h"

#include <fmt/core.h>

#include <stdexcept>

#include "throng/io/tracks/stored_species.h"
#include "throng/io/tracks/tracks_cells.h"

namespace throng::hdf5 {
namespace {

constexpr hsize_t rows_a_chunk = 2048;
/// So few columns cost little, whoever lives.
constexpr std::size_t spare_columns = 100;

}  // namespace

/// The datasets that hold a value for each agent and frame.
class RecordedSpecies::Agents {
public:
    /// An agent keeps the column that it gets when it first appears.
    void create_columns(Handle group, std::size_t first_count, std::size_t axes) {
        // Chunks are stored whole, so they divide the first frame evenly. One spans few frames,
        // which bounds the waste if a small species grows large.
        const hsize_t count = first_count == 0 ? 256 : std::max<hsize_t>(first_count, 8);
        const hsize_t pieces = (count + 16383) / 16384;
        const hsize_t agents = (count + pieces - 1) / pieces;
        create(std::move(group), {std::clamp<hsize_t>(4096 / agents, 1, 32), agents}, axes);
        ids_.create(group_, "ids", {std::max<hsize_t>(agents, 256)});
    }

    void create_rows(hid_t species, std::size_t axes) {
        in_rows_ = true;
        create(create_group(species, rows_group), {rows_a_chunk}, axes);
        trajectories_.widen(axes);
        headings_.widen(axes);
        ids_.create(group_, "ids", {rows_a_chunk});
        counts_.create(group_, "counts", {256});
    }

    std::size_t column_count() const { return column_by_id_.size(); }

    void append(const SpeciesFrame& species) {
        count_ = species.ids.size();
        if (in_rows_) {
            *counts_.add_rows() = static_cast<std::uint32_t>(count_);
            put(ids_, species.ids, 1);
        } else {
            assign_columns(species.ids);
        }
        put(trajectories_, species.positions, axes_);
        put(headings_, species.headings, axes_);
        put(boldness_, species.boldness, 1);
        put(speeds_, species.speeds, 1);
        put_own_values(species.own_values);
        length_ += in_rows_ ? count_ : 1;
    }

    void flush() {
        for_each_series([](auto& series) { series.flush(); });
    }

    void abandon() {
        for_each_series([](auto& series) { series.abandon(); });
        group_.release();
    }

    void unlink_columns() {
        for (const char* name : {"trajectories", "headings", "boldness", speeds_dataset, "ids"})
            check(H5Ldelete(group_, name, H5P_DEFAULT));
        if (!own_values_.empty()) check(H5Ldelete(group_, own_values_group, H5P_DEFAULT));
    }

private:
    void create(Handle group, const Shape& value_chunk, std::size_t axes) {
        group_ = std::move(group);
        value_chunk_ = value_chunk;
        axes_ = axes;
        Shape vector_chunk = value_chunk;
        vector_chunk.push_back(axes);
        trajectories_.create(group_, "trajectories", vector_chunk);
        headings_.create(group_, "headings", vector_chunk);
        boldness_.create(group_, "boldness", value_chunk);
        speeds_.create(group_, speeds_dataset, value_chunk);
    }

    template <class Action>
    void for_each_series(const Action& action) {
        action(trajectories_);
        action(headings_);
        action(boldness_);
        action(speeds_);
        action(ids_);
        if (in_rows_) action(counts_);
        for (auto& [name, series] : own_values_) action(series);
    }

    void assign_columns(const std::vector<std::uint32_t>& ids) {
        const std::size_t known = column_by_id_.size();
        columns_.clear();
        std::size_t at = 0;
        for (const std::uint32_t id : ids) {
            while (at < known && column_by_id_[at].first < id) ++at;
            const bool is_new = at == known || column_by_id_[at].first != id;
            if (is_new) {
                column_by_id_.emplace_back(id, static_cast<std::uint32_t>(column_by_id_.size()));
                *ids_.add_rows() = id;
            }
            columns_.push_back(is_new ? column_by_id_.back().second : column_by_id_[at].second);
        }
        std::inplace_merge(column_by_id_.begin(),
                           column_by_id_.begin() + static_cast<std::ptrdiff_t>(known),
                           column_by_id_.end());
    }

    /// `values` has `each` for every agent of the frame, or is empty.
    template <class T>
    void put(Series<T>& series, const std::vector<T>& values, std::size_t each) {
        if (!in_rows_) series.widen(column_count());
        const std::size_t rows = in_rows_ ? count_ : 1;
        if (values.empty()) {
            series.skip_rows(rows);
            return;
        }
        T* const first = series.add_rows(rows);
        for (std::size_t agent = 0; agent < count_; ++agent) {
            const std::size_t place = in_rows_ ? agent : columns_[agent];
            for (std::size_t i = 0; i < each; ++i)
                first[place * each + i] = values.at(agent * each + i);
        }
    }

    /// An edit may make a value differ, or equal again, at any frame.
    void put_own_values(const std::vector<OwnValues>& all) {
        for (const OwnValues& own : all) {
            if (!own_values_.contains(own.name)) add_own_series(own);
            put(own_values_[own.name], own.values, 1);
        }
        for (auto& entry : own_values_) {
            const auto is_it = [&](const OwnValues& own) { return own.name == entry.first; };
            if (std::none_of(all.begin(), all.end(), is_it)) put(entry.second, {}, 1);
        }
    }

    void add_own_series(const OwnValues& own) {
        const Handle values = own_values_.empty()
                                  ? create_group(group_, own_values_group)
                                  : Handle(H5Gopen2(group_, own_values_group, H5P_DEFAULT));
        Series<float>& series = own_values_[own.name];
        series.create(values, own.name.c_str(), value_chunk_);
        put_text(series.dataset(), "unit", own.unit);
        series.skip_rows(length_);
    }

    Handle group_;
    bool in_rows_ = false;
    std::size_t axes_ = 0;
    std::size_t length_ = 0;  ///< of the datasets' first axis, before the present frame
    std::size_t count_ = 0;   ///< of the present frame's agents
    Shape value_chunk_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> column_by_id_;  ///< sorted
    std::vector<std::uint32_t> columns_;  ///< of the present frame's agents
    Series<double> trajectories_;
    Series<float> headings_;
    Series<float> boldness_;
    Series<float> speeds_;
    std::map<std::string, Series<float>> own_values_;
    Series<std::uint32_t> ids_;
    Series<std::uint32_t> counts_;  ///< only in rows
};

RecordedSpecies::RecordedSpecies() : agents_(std::make_unique<Agents>()) {}
RecordedSpecies::RecordedSpecies(RecordedSpecies&&) noexcept = default;
RecordedSpecies& RecordedSpecies::operator=(RecordedSpecies&&) noexcept = default;
RecordedSpecies::~RecordedSpecies() = default;

void RecordedSpecies::create(hid_t file, const SpeciesFrame& species, std::size_t axes,
                             bool in_rows) {
    file_ = file;
    name_ = species.name;
    axes_ = axes;
    const Handle own = create_group(file, name_.c_str());
    put_text(own, "color", fmt::format("#{:06x}", species.color));
    put_number(own, "body_length", species.body_length);
    if (species.figure != Glyph::fish)
        put_text(own, "figure", std::string(name_of(species.figure)));
    if (in_rows) {
        agents_->create_rows(own, axes);
    } else {
        agents_->create_columns(group(), species.ids.size(), axes);
    }
    steps_.create(own, "steps", {256});
    dead_.create(own, "dead", {256});
}

Handle RecordedSpecies::group() const {
    return Handle(H5Gopen2(file_, name_.c_str(), H5P_DEFAULT));
}

bool RecordedSpecies::outgrows_columns(const SpeciesFrame& next) const {
    return agents_->column_count() > 2 * (first_count_ + next.ids.size()) + spare_columns;
}

void RecordedSpecies::copy_into_rows() {
    const StoredSpecies columns(group(), name_, frames_, axes_, UINTMAX_MAX);
    copied_ = std::exchange(agents_, std::make_unique<Agents>());
    agents_->create_rows(group(), axes_);
    for (std::size_t frame = 0; frame < frames_; ++frame) agents_->append(columns.frame(frame));
}

void RecordedSpecies::drop_columns() {
    if (!copied_) return;
    copied_->unlink_columns();
    copied_.reset();
}

void RecordedSpecies::append(const SpeciesFrame& species, std::int64_t step) {
    if (species.name != name_) throw std::logic_error("the species of a recording changed");
    if (first_count_ == 0) first_count_ = species.ids.size();
    *steps_.add_rows() = step;
    *dead_.add_rows() = species.dead;
    agents_->append(species);
    ++frames_;
}

void RecordedSpecies::append_cells(const Board& board, Board::Holder species) {
    if (cells_ < 0) cells_ = create_cells(group(), board);
    hdf5::append_cells(cells_, board, species);
}

void RecordedSpecies::flush() {
    agents_->flush();
    steps_.flush();
    dead_.flush();
}

void RecordedSpecies::abandon() {
    agents_->abandon();
    if (copied_) copied_->abandon();
    steps_.abandon();
    dead_.abandon();
    cells_.release();
}

}  // namespace throng::hdf5
