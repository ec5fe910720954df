#include "throng/tracks/measure_tracks.h"

#include <fmt/core.h>
#include <unistd.h>
#include <zip.h>

#include <cmath>
#include <random>

#include "support/checks.h"
#include "support/npy.h"
#include "throng/io/files.h"
#include "throng/io/tracks/track_source.h"
#include "throng/io/tracks/tracks_hdf5.h"
#include "throng/scenario/loaded_inputs.h"
#include "throng/space/world.h"

namespace throng::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// Walkers far from the origin, with gaps and rests.
struct Walk {
    Walk(std::size_t frames, std::size_t count, std::size_t axes) : shape{frames, count, axes} {
        std::mt19937 random(static_cast<std::uint32_t>(frames + count));
        std::vector<double> now(count * axes);
        for (double& part : now) part = 5e6 + static_cast<double>(random() % 500);
        for (std::size_t cell = 0; cell < frames * count; ++cell) {
            const auto luck = random() % 10;
            for (std::size_t axis = 0; axis < axes; ++axis) {
                double& part = now[cell % count * axes + axis];
                if (luck != 0) part += static_cast<double>(random() % 1000) / 100 - 4;
                values.push_back(luck == 1 ? NAN : part);
            }
        }
    }

    Point at(std::size_t frame, std::size_t id) const {
        if (frame == shape[0]) return {NAN};
        const double* first = &values[(frame * shape[1] + id) * shape[2]];
        return {first[0], first[1], shape[2] == 3 ? first[2] : 0};
    }

    /// Polarization, rotation and nearest distance by their definitions.
    std::array<double, 3> judge(std::size_t frame) const {
        std::vector<std::size_t> movers;
        Point center{};
        double nearest = 0;
        double present = 0;
        for (std::size_t id = 0; id < shape[1]; ++id) {
            if (std::isnan(at(frame, id)[0])) continue;
            double least = HUGE_VAL;
            for (std::size_t other = 0; other < shape[1]; ++other)
                if (other != id)
                    least = std::fmin(least, length(minus(at(frame, id), at(frame, other))));
            nearest += least;
            ++present;
            if (!(length(minus(at(frame + 1, id), at(frame, id))) > 0)) continue;
            movers.push_back(id);
            center = plus(center, at(frame, id));
        }
        const double share = movers.size() < 2 ? NAN : 1 / static_cast<double>(movers.size());
        const auto unit = [](const Point& vector) { return times(vector, 1 / length(vector)); };
        Point heading{};
        Point spin{};
        for (const std::size_t id : movers) {
            const Point h = unit(minus(at(frame + 1, id), at(frame, id)));
            const Point r = unit(minus(at(frame, id), times(center, share)));
            heading = plus(heading, h);
            spin = plus(spin, {r[1] * h[2] - r[2] * h[1], r[2] * h[0] - r[0] * h[2],
                               r[0] * h[1] - r[1] * h[0]});
        }
        return {length(heading) * share, length(spin) * share,
                present < 2 ? NAN : nearest / present};
    }

    TrackMeasures measured() const {
        return measure_tracks(*tracks_of_array(values.data(), shape, "walk", {}), nullptr,
                              {.keep_table = true})
            .tracks;
    }

    std::array<std::size_t, 3> shape;
    std::vector<double> values;
};

TEST(MeasureTracks, EqualsThePlainDefinitions) {
    for (const Walk& walk : {Walk(30, 3, 2), Walk(5, 400, 2), Walk(5, 150, 3)}) {
        const MetricTable table = walk.measured().table;
        ASSERT_EQ(table.steps.size(), walk.shape[0]);
        for (std::size_t frame = 0; frame < walk.shape[0]; ++frame) {
            const std::array<double, 3> expected = walk.judge(frame);
            for (std::size_t i = 0; i < expected.size(); ++i) {
                const Metric metric = table.row(frame)[1 + i];
                EXPECT_THAT(
                    metric.value.value_or(NAN),
                    testing::NanSensitiveDoubleNear(expected[i], 1e-6 * std::fmax(1, expected[i])))
                    << metric.name << " in frame " << frame;
            }
        }
    }
}

TEST(MeasureTracks, TakesAnyFinitePositionsAndCanBeCancelled) {
    const std::vector<double> values{0, 0, 0, 0, 1e37, 0, -1e37, 0, 1e-300, 0, 0, 0};
    const auto tracks = tracks_of_array(values.data(), {3, 2, 2}, "a", {});
    EXPECT_NEAR(measure_tracks(*tracks, nullptr, {}).tracks.mean_of("nearest_distance"), 2e37 / 3,
                1e31);
    EXPECT_THROW(
        measure_tracks(*tracks, nullptr, {.go_on = [](std::int64_t done) { return done < 2; }}),
        Cancelled);
}

class TrackFiles : public testing::Test {
protected:
    TrackFiles() { fs::create_directories(folder); }
    ~TrackFiles() override { fs::remove_all(folder); }

    void write_npz(const std::string& name,
                   const std::map<std::string, std::string>& arrays) const {
        zip_t* zip = zip_open((folder / name).c_str(), ZIP_CREATE, nullptr);
        for (const auto& [array, bytes] : arrays)
            zip_file_add(zip, (array + ".npy").c_str(),
                         zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
        ASSERT_EQ(zip_close(zip), 0);
    }

    struct Storage {
        hdf5::Shape chunk{7, 2, 1};
        std::optional<hsize_t> frames;  ///< that are written; by default all
        double fill = 0;
    };

    fs::path write_hdf5(const hdf5::Shape& shape, const double* values) const {
        return write_hdf5(shape, values, Storage());
    }

    /// As idtracker.ai does. Without `values`, nothing is behind the shape.
    fs::path write_hdf5(const hdf5::Shape& shape, const double* values,
                        const Storage& storage) const {
        using hdf5::Handle;
        const fs::path path = folder / "trajectories.h5";
        const Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
        const Handle settings(H5Pcreate(H5P_DATASET_CREATE));
        H5Pset_chunk(settings, 3, storage.chunk.data());
        H5Pset_deflate(settings, 1);
        H5Pset_fill_value(settings, H5T_NATIVE_DOUBLE, &storage.fill);
        const Handle space(H5Screate_simple(3, shape.data(), hdf5::Shape(3, H5S_UNLIMITED).data()));
        const Handle dataset(H5Dcreate2(file, "trajectories", H5T_IEEE_F64BE, space, H5P_DEFAULT,
                                        settings, H5P_DEFAULT));
        const hdf5::Shape block{storage.frames.value_or(shape[0]), shape[1], shape[2]};
        if (values)
            H5Dwrite(dataset, H5T_NATIVE_DOUBLE, hdf5::space_of(block),
                     hdf5::select_rows(dataset, 0, block), H5P_DEFAULT, values);
        const int rate = 28;
        H5Awrite(Handle(H5Acreate2(file, "frames_per_second", H5T_NATIVE_INT, hdf5::space_of({}),
                                   H5P_DEFAULT, H5P_DEFAULT)),
                 H5T_NATIVE_INT, &rate);
        return path;
    }

    static TrackInfo expect_same(const fs::path& path, const Walk& walk) {
        const TrackMeasures found = measure_tracks(*open_tracks(path, {}), nullptr, {}).tracks;
        const TrackMeasures expected = walk.measured();
        EXPECT_EQ(found.missing_share, expected.missing_share) << path;
        for (const char* name : {"polarization", "rotation", "nearest_distance"})
            EXPECT_EQ(found.mean_of(name), expected.mean_of(name)) << path << " " << name;
        return found.info;
    }

    static std::string complaint(const fs::path& path) {
        return refusal([&] { open_tracks(path, {}); });
    }

    const fs::path folder =
        fs::temp_directory_path() / fmt::format("throng-track-files-{}", getpid());
};

TEST_F(TrackFiles, OfHdf5AreReadAndNotTrusted) {
    const Walk walk(40, 5, 2);
    EXPECT_EQ(expect_same(write_hdf5({40, 5, 2}, walk.values.data()), walk).fps, 28);
    expect_same(folder, walk);
    fs::resize_file(folder / "trajectories.h5", 3000);
    EXPECT_THAT(complaint(folder), HasSubstr("damaged"));
    EXPECT_THAT(complaint(write_hdf5({1000000, 1000000, 2}, nullptr)), HasSubstr("more places"));
    // To read this of a few kilobytes, HDF5 would allocate 2 GB.
    EXPECT_THAT(complaint(write_hdf5({2, 2, 2}, nullptr, {.chunk = {1U << 26U, 2, 2}})),
                HasSubstr("damaged"));
}

TEST_F(TrackFiles, OfHdf5NeverGiveZerosForWhatWasNotWritten) {
    const std::vector<double> ones(std::size_t{28} * 2 * 2, 1);
    EXPECT_THAT(complaint(write_hdf5({28, 2, 2}, ones.data(), {.frames = 21})),
                HasSubstr("not written to its end"));
    const auto tracks =
        open_tracks(write_hdf5({28, 2, 2}, ones.data(), {.frames = 21, .fill = NAN}), {});
    EXPECT_EQ(measure_tracks(*tracks, nullptr, {}).tracks.missing_share, 0.25);
}

TEST_F(TrackFiles, OfOneIndividualEachMakeAGroup) {
    const Walk walk(20, 11, 2);
    fs::create_directories(folder / "tables");
    for (std::size_t id = 0; id < 11; ++id) {
        std::vector<double> frames;
        std::array<std::vector<double>, 2> axes;
        std::string table = "X (cm),frame,Y (cm)\n";
        for (std::size_t frame = id % 2 == 1 && std::isnan(walk.at(0, id)[0]) ? 1 : 0; frame < 20;
             ++frame) {
            const Point at = walk.at(frame, id);
            frames.push_back(static_cast<double>(frame));
            for (std::size_t axis = 0; axis < 2; ++axis)
                axes[axis].push_back(std::isnan(at[0]) ? HUGE_VAL : at[axis]);
            table += fmt::format("{},{},{}\n", axes[0].back(), frame, axes[1].back());
        }
        const std::string shape = fmt::format("{},", frames.size());
        write_npz(fmt::format("v_id{}.npz", id),
                  {{"frame", npy_file("<f4", shape, bytes_of<float>(frames))},
                   {"X", npy_file("<f8", shape, bytes_of<double>(axes[0]))},
                   {"Y", npy_file("<f8", shape, bytes_of<double>(axes[1]))},
                   {"frame_rate", npy_file("<f8", "1,", bytes_of<double>({30}))},
                   {"unread", npy_file("|O", "", "")}});
        write_file(folder / "tables" / fmt::format("v_fish{}.csv", id), table);
    }
    EXPECT_EQ(expect_same(folder, walk).fps, 30);
    EXPECT_EQ(expect_same(folder / "tables", walk).unit, "cm");

    write_npz("all.npz", {{"arr_0", npy_file("<f8", "20, 11, 2", bytes_of<double>(walk.values))}});
    expect_same(folder / "all.npz", walk);
    write_npz("pickle.npz", {{"trajectories", npy_file("|O", "", "")}});
    EXPECT_THAT(complaint(folder / "pickle.npz"), HasSubstr("pickle"));
    fs::resize_file(folder / "v_id3.npz", 100);
    EXPECT_THAT(complaint(folder / "v_id3.npz"), HasSubstr("damaged"));
}

TEST_F(TrackFiles, ThatAreSortedByIdMayBeLongerThanMemoryHolds) {
    const Walk walk(2000, 70, 2);  // three batches
    std::string table = "id,frame,x,y\n";
    for (std::size_t id = 0; id < 70; ++id)
        for (std::size_t frame = 0; frame < 2000; ++frame)
            table += fmt::format("{},{},{},{}\n", id, frame, walk.at(frame, id)[0],
                                 walk.at(frame, id)[1]);
    write_file(folder / "t.csv", table);
    expect_same(folder / "t.csv", walk);
}

TEST_F(TrackFiles, ThatNeedALibraryAreRefusedInTheStudio) {
    std::vector<std::string> notes;
    LoadedInputs inputs({[](const std::string& path) { return read_file(path); }}, notes);
    const std::string path = source_path("tests/samples/tracks-v1.h5");
    EXPECT_THAT(refusal([&] { inputs.start_rows(path, {"minnow"}); }),
                HasSubstr("the studio cannot read HDF5"));
}

}  // namespace
}  // namespace throng::test
