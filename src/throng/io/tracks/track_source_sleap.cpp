#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "throng/core/text.h"
#include "throng/io/tracks/foreign_hdf5.h"
#include "throng/tracks/table/body_points.h"
#include "throng/tracks/table/units.h"
#include "throng/tracks/track_array.h"

namespace throng {
namespace {

/// A dataset of SLEAP, whose axes are "frame", "track", "node" and maybe "xy", in any order.
class PoseDataset {
public:
    /// `axes` is their order, unless the dataset tells its own.
    PoseDataset(hid_t file, const char* name, const std::string& file_name,
                std::vector<std::string> axes)
        : dataset_(hdf5::open_numbers(file, name, file_name)),
          shape_(hdf5::shape_of(*dataset_)),
          axes_(std::move(axes)) {
        std::string told;
        for (const std::string& text : hdf5::text_attribute(*dataset_, "dims")) told += text + ",";
        std::erase_if(told, [](char letter) { return letter != ',' && letter < 'a'; });
        std::vector<std::string> own = told.empty() ? axes_ : split(told, ',');
        std::erase(own, "");
        if (shape_.size() != axes_.size() ||
            !std::is_permutation(own.begin(), own.end(), axes_.begin(), axes_.end()))
            throw InputError(fmt::format("{}: the dataset '{}' lacks SLEAP's axes; expected {}",
                                         file_name, name, join_words(axes_, "and")));
        axes_ = std::move(own);
    }

    /// 1 for an axis that it lacks.
    hsize_t size(const char* axis) const {
        return place_of(axis) < shape_.size() ? shape_[place_of(axis)] : 1;
    }

    hsize_t frames_in_a_chunk() const {
        const hdf5::Shape chunk = hdf5::chunk_of(*dataset_);
        return chunk.size() == shape_.size() ? chunk[place_of("frame")] : 256;
    }

    /// Gives one node as frames × tracks × xy.
    void read(hsize_t node, hsize_t first, hsize_t frames, double* into) const {
        hdf5::Shape start(shape_.size());
        hdf5::Shape block = shape_;
        start[place_of("node")] = node;
        block[place_of("node")] = 1;
        start[place_of("frame")] = first;
        block[place_of("frame")] = frames;
        const hsize_t tracks = size("track");
        const hsize_t parts = size("xy");
        std::vector<double> values(frames * tracks * parts);
        const hdf5::Handle space(H5Dget_space(*dataset_));
        hdf5::check(H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, block.data(),
                                        nullptr));
        hdf5::check(H5Dread(*dataset_, H5T_NATIVE_DOUBLE, hdf5::space_of(block), space, H5P_DEFAULT,
                            values.data()));
        const auto stride = [&](const char* axis) {
            hsize_t product = 1;
            for (std::size_t later = place_of(axis) + 1; later < block.size(); ++later)
                product *= block[later];
            return product;
        };
        const std::array<hsize_t, 3> strides{stride("frame"), stride("track"), stride("xy")};
        for (hsize_t frame = 0; frame < frames; ++frame)
            for (hsize_t track = 0; track < tracks; ++track)
                for (hsize_t part = 0; part < parts; ++part)
                    *into++ = values[frame * strides[0] + track * strides[1] + part * strides[2]];
    }

private:
    std::size_t place_of(const char* axis) const {
        return static_cast<std::size_t>(std::find(axes_.begin(), axes_.end(), axis) -
                                        axes_.begin());
    }

    std::shared_ptr<hdf5::Handle> dataset_;
    hdf5::Shape shape_;
    std::vector<std::string> axes_;
};

}  // namespace

std::unique_ptr<TrackSource> sleap_tracks(hid_t file, const std::string& name,
                                          const TrackOptions& options) {
    const bool is_transposed = hdf5::number_attribute(file, "transpose").value_or(1) != 0;
    std::vector<std::string> axes =
        split(is_transposed ? "track xy node frame" : "frame node xy track", ' ');
    const PoseDataset tracks(file, "tracks", name, axes);
    const std::vector<std::string> nodes = hdf5::texts_of(file, "node_names");
    if (nodes.empty() || nodes.size() != tracks.size("node") || tracks.size("xy") > 3)
        throw InputError(name +
                         ": the dataset 'tracks' does not fit 'node_names'; expected SLEAP's "
                         "individuals × axes × nodes × frames");

    TrackInfo info{name, "SLEAP analysis file", {{"positions", "tracks"}}};
    info.point = choose_point(nodes, options, name);
    info.y_down = true;
    info.unit = tracks.size("xy") == 2 ? pixels : "";
    info.labels = hdf5::texts_of(file, "track_names");
    if (info.labels.size() != tracks.size("track")) info.labels.clear();

    // SLEAP's scores are no probabilities, and it has left out the points that it doubts.
    std::optional<PoseDataset> scores;
    if (options.min_likelihood && hdf5::holds(file, "point_scores")) {
        std::erase(axes, "xy");
        scores.emplace(file, "point_scores", name, axes);
        for (const char* axis : {"frame", "track", "node"})
            if (scores->size(axis) != tracks.size(axis))
                throw InputError(name + ": the dataset 'point_scores' does not fit 'tracks'");
        info.has_likelihoods = true;
    }

    const auto node =
        static_cast<hsize_t>(std::find(nodes.begin(), nodes.end(), info.point) - nodes.begin());
    const double least = options.min_likelihood.value_or(0);
    TrackArray array{{tracks.size("frame"), tracks.size("track"), tracks.size("xy")}};
    array.grain = tracks.frames_in_a_chunk();
    array.read = [=](std::uint64_t first, std::size_t frames, double* into) {
        hdf5::guarded(name, [&] {
            tracks.read(node, first, frames, into);
            if (!scores) return;
            std::vector<double> values(frames * tracks.size("track"));
            scores->read(node, first, frames, values.data());
            const hsize_t parts = tracks.size("xy");
            for (std::size_t index = 0; index < values.size(); ++index)
                if (values[index] < least) into[index * parts] = NAN;
        });
    };
    return array_tracks(std::move(array), std::move(info), options);
}

}  // namespace throng
