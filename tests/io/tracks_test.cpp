#include <fmt/core.h>
#include <hdf5.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <fstream>
#include <numeric>

#include "support/checks.h"
#include "throng/io/files.h"
#include "throng/io/tracks/tracks_reader.h"
#include "throng/io/tracks/tracks_writer.h"

namespace throng {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

SpeciesFrame species_at(std::string name, const std::vector<std::uint32_t>& ids, int index,
                        int axes) {
    SpeciesFrame species{std::move(name), 0x0a80ffU, 1.5, static_cast<std::uint64_t>(index), ids};
    for (const std::uint32_t id : ids) {
        for (int axis = 0; axis < axes; ++axis) {
            species.positions.push_back(id + 0.1 * index + 0.01 * axis);
            species.headings.push_back((id + index) % axes == 1U * axis ? 1 : 0);
        }
        if (species.name == "Ärger") species.boldness.push_back(static_cast<float>(id % 5) / 4);
    }
    return species;
}

/// Fish die and appear, also with lower ids; sharks come late; nobody never has an agent.
/// tests/samples/tracks-v1.h5 holds frames 0 to 3 in 2-D.
Frame frame_at(int index, int axes = 2) {
    std::vector<std::uint32_t> fish{5, 9};
    if (index >= 1) fish = {5};
    if (index >= 2) fish = {2, 5};
    for (int born = 3; born <= index; born += 7) fish.push_back(100 + born);
    Frame frame{"Fish & Ärger", 5L * index, 0.25, 0.5};
    frame.scenery = {axes, {200, 100, axes == 3 ? 50.0 : 0}, false, true};
    frame.species = {species_at("fish", fish, index, axes), species_at("nobody", {}, index, axes),
                     species_at("sharks", std::vector<std::uint32_t>(index / 2 % 2), index, axes),
                     species_at("Ärger", {0, 3}, index, axes)};
    return frame;
}

auto fields(const Frame& frame) {
    const Scenery& world = frame.scenery;
    const auto of_species = [](const SpeciesFrame& one) {
        return std::tuple(one.name, one.color, one.body_length, one.dead, one.ids, one.positions,
                          one.headings, one.boldness, one.figure, one.own_values);
    };
    std::vector<decltype(of_species({}))> species(frame.species.size());
    std::transform(frame.species.begin(), frame.species.end(), species.begin(), of_species);
    return std::tuple(frame.title, frame.step, frame.meters_per_unit, frame.seconds_per_step,
                      world.dimensions, world.size, world.wraps, world.round, species);
}

void record(const fs::path& path, int frames, int axes = 2) {
    TracksWriter writer(path, frame_at(0, axes));
    for (int index = 1; index < frames; ++index) writer.append(frame_at(index, axes));
    writer.close();
}

void expect_frames(const fs::path& path, int frames, int axes = 2) {
    const TracksReader reader(path);
    ASSERT_EQ(reader.frame_count(), frames);
    for (int index = 0; index < frames; ++index) {
        ASSERT_EQ(reader.step(index), 5 * index);
        ASSERT_TRUE(fields(reader.frame(index)) == fields(frame_at(index, axes))) << index;
    }
}

class Tracks : public testing::Test {
protected:
    Tracks() { fs::create_directory(folder); }
    ~Tracks() override { fs::remove_all(folder); }

    fs::path folder = fs::temp_directory_path() / fmt::format("throng-tracks-{}", getpid());
    fs::path path = folder / "tracks.h5";
};

TEST_F(Tracks, FramesComeBackExactly) {
    for (const int axes : {2, 3}) {
        record(path, 300, axes);
        expect_frames(path, 300, axes);
    }
}

TEST_F(Tracks, MarkersStayMarkers) {
    Frame frame = frame_at(0);
    frame.species[2].figure = Glyph::bird;
    frame.species[3].figure = Glyph::marker;
    TracksWriter(path, frame).close();
    EXPECT_TRUE(fields(TracksReader(path).frame(0)) == fields(frame));
}

/// Fish differ in speed but for frame 2, and in a weight from frame 1 on.
Frame differing_frame_at(int index) {
    Frame frame = frame_at(index);
    SpeciesFrame& fish = frame.species[0];
    const std::vector<float> values(fish.ids.begin(), fish.ids.end());
    if (index >= 1) fish.own_values.push_back({"climb.Höhe.weight", "", values});
    if (index != 2) fish.own_values.push_back({"speed", "world units a step", values});
    return frame;
}

TEST_F(Tracks, ValuesThatDifferByAgentComeAndGo) {
    TracksWriter writer(path, differing_frame_at(0));
    for (int index = 1; index < 4; ++index) writer.append(differing_frame_at(index));
    writer.close();
    const TracksReader reader(path);
    for (int index = 0; index < 4; ++index)
        EXPECT_TRUE(fields(reader.frame(index)) == fields(differing_frame_at(index)));
}

TEST_F(Tracks, ASpeciesMayGrowLarge) {
    Frame large = frame_at(1);
    std::vector<std::uint32_t> ids(40'000);
    std::iota(ids.begin(), ids.end(), 0);
    large.species[1] = species_at("nobody", ids, 1, 2);
    TracksWriter writer(path, frame_at(0));
    writer.append(large);
    writer.close();
    EXPECT_TRUE(fields(TracksReader(path).frame(0)) == fields(frame_at(0)));
    EXPECT_TRUE(fields(TracksReader(path).frame(1)) == fields(large));
}

/// Each step 20 of 100 fish make way for new ones, and one lives for ever.
Frame renewed_frame_at(int index) {
    Frame frame = differing_frame_at(index);
    std::vector<std::uint32_t> ids(100);
    std::iota(ids.begin() + 1, ids.end(), 1 + 20 * index);
    std::vector<OwnValues> values = frame.species[0].own_values;
    for (OwnValues& own : values) own.values.assign(ids.begin(), ids.end());
    frame.species[0] = species_at("fish", ids, index, 2);
    frame.species[0].own_values = values;
    frame.species = {frame.species[0], frame.species[3]};
    return frame;
}

bool has_link(const fs::path& path, const char* name) {
    const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
    const bool found = H5Lexists(file, name, H5P_DEFAULT) > 0;
    H5Fclose(file);
    return found;
}

TEST_F(Tracks, FramesComeBackExactlyFromRows) {
    for (const int axes : {2, 3}) {
        TracksWriter writer(path, frame_at(0, axes), {"fish", "nobody", "sharks", "Ärger"});
        for (int index = 1; index < 300; ++index) writer.append(frame_at(index, axes));
        writer.close();
        expect_frames(path, 300, axes);
        EXPECT_THAT(TracksReader(path).ids(2), ElementsAre(0));
    }
}

TEST_F(Tracks, AFileGrowsWithTheLivingHoweverManyComeAndGo) {
    const auto size_with = [&](int frames) {
        TracksWriter writer(path, renewed_frame_at(0));
        for (int index = 1; index < frames; ++index) writer.append(renewed_frame_at(index));
        writer.close();
        const TracksReader reader(path);
        for (int index = 0; index < frames; ++index)
            EXPECT_TRUE(fields(reader.frame(index)) == fields(renewed_frame_at(index))) << index;
        EXPECT_EQ(reader.ids(0).size(), 80 + 20 * frames);
        return fs::file_size(path);
    };
    size_with(10);
    EXPECT_TRUE(has_link(path, "fish/trajectories"));
    const std::uintmax_t shorter = size_with(200);
    EXPECT_FALSE(has_link(path, "fish/trajectories"));
    EXPECT_TRUE(has_link(path, "Ärger/trajectories"));
    fs::rename(path, folder / "shorter.h5");
    EXPECT_LT(size_with(400) - shorter, 200 * 100 * 64);  // a row has 36 bytes

    TracksWriter resumed(folder / "resumed.h5", TracksReader(folder / "shorter.h5"), 5L * 150);
    for (int index = 151; index < 400; ++index) resumed.append(renewed_frame_at(index));
    resumed.close();
    EXPECT_TRUE(read_file(path) == read_file(folder / "resumed.h5"));
}

TEST_F(Tracks, DamagedRowsAreRefusedOrHarmless) {
    const std::string sample = test::source_path("tests/samples/tracks-v2.h5");
    const std::string whole = read_file(sample);
    const Frame last = TracksReader(sample).frame(3);
    for (std::size_t at = 0; at < whole.size(); at += whole.size() / 100) {
        std::string changed = whole;
        changed[at] ^= 0x10;
        std::ofstream(path, std::ios::binary) << changed;
        test::refusal([&] { EXPECT_TRUE(fields(TracksReader(path).frame(3)) == fields(last)); });
    }
}

TEST_F(Tracks, OtherProgramsFindTheDocumentedLayout) {
    record(path, 3);
    const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
    const auto read = [&](const char* name, hid_t type, const std::vector<hsize_t>& shape) {
        const hid_t dataset = H5Dopen2(file, name, H5P_DEFAULT);
        const hid_t space = H5Dget_space(dataset);
        std::vector<hsize_t> found(H5Sget_simple_extent_ndims(space));
        H5Sget_simple_extent_dims(space, found.data(), nullptr);
        EXPECT_EQ(found, shape) << name;
        EXPECT_GT(H5Tequal(H5Dget_type(dataset), type), 0) << name;
        std::vector<double> values(H5Sget_simple_extent_npoints(space));
        H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
        H5Dclose(dataset);
        return values;
    };
    EXPECT_THAT(read("fish/ids", H5T_STD_U32LE, {3}), ElementsAre(5, 9, 2));
    EXPECT_THAT(read("fish/steps", H5T_STD_I64LE, {3}), ElementsAre(0, 5, 10));
    std::string alive;
    for (const double value : read("fish/trajectories", H5T_IEEE_F64LE, {3, 3, 2}))
        alive += std::isnan(value) ? '.' : 'o';
    EXPECT_EQ(alive, "oooo..oo....oo..oo");
    EXPECT_THAT(read("fish/headings", H5T_IEEE_F32LE, {3, 3, 2}).at(8), IsNan());
    EXPECT_THAT(read("fish/boldness", H5T_IEEE_F32LE, {3, 3}), testing::Each(IsNan()));
    EXPECT_EQ(read("Ärger/boldness", H5T_IEEE_F32LE, {3, 2}).at(1), 0.75);
    H5Fclose(file);
}

TEST_F(Tracks, GoOnFromAnEarlierFile) {
    record(folder / "earlier.h5", 12);
    TracksWriter writer(path, TracksReader(folder / "earlier.h5"), 42);
    for (int index = 9; index < 20; ++index) writer.append(frame_at(index));
    writer.close();
    expect_frames(path, 20);
    record(folder / "unbroken.h5", 20);
    EXPECT_TRUE(read_file(path) == read_file(folder / "unbroken.h5"));

    EXPECT_ANY_THROW(TracksWriter(path, TracksReader(path), 42));
    expect_frames(path, 20);
}

TEST_F(Tracks, AnUnfinishedFileIsRemoved) {
    TracksWriter(path, frame_at(0)).append(frame_at(1));
    EXPECT_FALSE(fs::exists(path));
}

[[noreturn]] void record_on_small_disk(const fs::path& path, rlim_t room) {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit small{room, limit.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    try {
        record(path, 1500);
    } catch (const std::runtime_error& error) {
        setrlimit(RLIMIT_FSIZE, &limit);
        std::fputs(error.what(), stderr);
    }
    std::exit(fs::exists(path) ? 1 : 0);
}

TEST_F(Tracks, AFullDiskGivesOneErrorAndACleanExit) {
    record(path, 1500);
    const rlim_t needed = fs::file_size(path);
    for (const rlim_t room : {rlim_t{0}, rlim_t{3000}, needed / 4, needed - 1}) {
        fs::remove(path);
        EXPECT_EXIT(record_on_small_disk(path, room), testing::ExitedWithCode(0),
                    "^[^\n]*tracks.h5[^\n]*too large$")
            << room;
    }
}

TEST_F(Tracks, DamageIsRefusedOrHarmless) {
    const std::string whole = read_file(test::source_path("tests/samples/tracks-v1.h5"));
    const auto outcome = [&](const std::string& bytes) {
        std::ofstream(path, std::ios::binary) << bytes;
        return test::refusal([&] { expect_frames(path, 4); });
    };
    int refused = 0;
    for (std::size_t at = 0; at < whole.size(); at += whole.size() / 150) {
        EXPECT_THAT(outcome(whole.substr(0, at)), HasSubstr("tracks.h5: the file is damaged"));
        std::string changed = whole;
        changed[at] ^= 0x10;
        if (outcome(changed) != "accepted") ++refused;
    }
    EXPECT_GT(refused, 75);
    EXPECT_THAT(test::refusal([&] { TracksReader(folder / "none.h5"); }), HasSubstr("none.h5"));
}

TEST_F(Tracks, ALaterFormatIsNamed) {
    record(path, 1);
    const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT);
    const hid_t format = H5Aopen(file, "format", H5P_DEFAULT);
    const int later = 3;
    H5Awrite(format, H5T_NATIVE_INT, &later);
    H5Aclose(format);
    H5Fclose(file);
    EXPECT_THAT(test::refusal([&] { TracksReader{path}; }), HasSubstr("has format 3"));
}

TEST_F(Tracks, TheSampleOfFormat1OpensWhole) {
    expect_frames(test::source_path("tests/samples/tracks-v1.h5"), 4);
}

}  // namespace
}  // namespace throng
