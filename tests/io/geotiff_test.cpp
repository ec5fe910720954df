#include "throng/io/raster/geotiff.h"

#include <tiffio.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>
#include <random>

#include "support/checks.h"
#include "throng/core/text.h"
#include "throng/io/files.h"
#include "throng/scenario/loaded_inputs.h"

namespace throng {
namespace {

using test::refusal;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::uint32_t columns = 37;
constexpr std::uint32_t rows = 21;

int height_at(std::size_t column, std::size_t row) {
    return static_cast<int>((column * 3 + row * 7) % 100) + 1;
}

/// How to write the heights above. By default in meters, projected.
struct Recipe {
    const char* mode = "wl";
    int format = SAMPLEFORMAT_INT;
    int bits = 16;
    int compression = COMPRESSION_NONE;
    int predictor = PREDICTOR_NONE;
    bool tiled = false;
    int bands = 1;
    int planar = PLANARCONFIG_CONTIG;
    int photometric = PHOTOMETRIC_MINISBLACK;
    int skipped_block = -1;
    int sign = 1;
    std::vector<double> scale{10, 20, 0};
    std::vector<double> tie{0, 0, 0, 5e5, 4e6, 0};
    std::vector<double> matrix;
    std::vector<std::pair<int, int>> keys{{1024, 1}};
    std::string no_data;
    std::string metadata;
};

void put_sample(const Recipe& recipe, std::uint8_t* row, std::size_t index, std::int64_t value) {
    auto word = static_cast<std::uint64_t>(value);
    if (recipe.format == SAMPLEFORMAT_IEEEFP) {
        const unsigned fraction =
            std::map<int, unsigned>{{16, 10}, {24, 16}, {32, 23}, {64, 52}}[recipe.bits];
        const int power = std::ilogb(value);
        const int bias = (1 << (recipe.bits - fraction - 2)) - 1;
        word = (static_cast<std::uint64_t>(power + bias - 1) << fraction) +
               (std::abs(value) << (fraction - power));
        if (value < 0) word |= std::uint64_t{1} << (recipe.bits - 1);
    }
    for (int bit = 0; bit < recipe.bits; ++bit) {
        const std::size_t at =
            index * recipe.bits + (recipe.bits % 8 == 0 ? bit : recipe.bits - 1 - bit);
        row[at / 8] |= ((word >> bit) & 1U) << (recipe.bits % 8 == 0 ? at % 8 : 7 - at % 8);
    }
}

void set_geo_tags(TIFF* tiff, const Recipe& recipe) {
    static std::array<char, 4> name{"geo"};
    const auto info = [](ttag_t tag, TIFFDataType type) {
        return TIFFFieldInfo{tag,
                             -1,
                             -1,
                             type,
                             FIELD_CUSTOM,
                             1,
                             static_cast<unsigned char>(type != TIFF_ASCII),
                             name.data()};
    };
    const std::array fields{info(33550, TIFF_DOUBLE), info(33922, TIFF_DOUBLE),
                            info(34264, TIFF_DOUBLE), info(34735, TIFF_SHORT),
                            info(42112, TIFF_ASCII),  info(42113, TIFF_ASCII)};
    TIFFMergeFieldInfo(tiff, fields.data(), fields.size());
    std::vector<std::uint16_t> keys{1, 1, 0, static_cast<std::uint16_t>(recipe.keys.size())};
    for (const auto& [key, value] : recipe.keys)
        for (const int part : {key, 0, 1, value}) keys.push_back(part);
    const auto set = [&](ttag_t tag, const auto& values) {
        if (!values.empty())
            TIFFSetField(tiff, tag, static_cast<int>(values.size()), values.data());
    };
    set(33550, recipe.scale);
    set(33922, recipe.tie);
    set(34264, recipe.matrix);
    set(34735, keys);
    if (!recipe.metadata.empty()) TIFFSetField(tiff, 42112, recipe.metadata.c_str());
    if (!recipe.no_data.empty()) TIFFSetField(tiff, 42113, recipe.no_data.c_str());
}

void write_blocks(TIFF* tiff, const Recipe& recipe) {
    const std::size_t width = recipe.tiled ? 16 : columns;
    const std::size_t stride = recipe.planar == PLANARCONFIG_CONTIG ? recipe.bands : 1;
    const std::size_t row_bytes = (width * stride * recipe.bits + 7) / 8;
    const std::size_t across = (columns + width - 1) / width;
    for (std::size_t block = 0; block < across * 2 * recipe.bands / stride; ++block) {
        const std::size_t top = block / across % 2 * 16;
        const std::size_t height = recipe.tiled ? 16 : std::min<std::size_t>(16, rows - top);
        std::vector<std::uint8_t> bytes(row_bytes * height);
        for (std::size_t y = 0; y < height && block < across * 2; ++y)
            for (std::size_t x = 0; x < width; ++x)
                put_sample(
                    recipe, &bytes[y * row_bytes], x * stride,
                    std::int64_t{recipe.sign} * height_at(block % across * width + x, top + y));
        if (static_cast<int>(block) == recipe.skipped_block) continue;
        (recipe.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(
            tiff, block, bytes.data(), static_cast<tmsize_t>(bytes.size()));
    }
}

std::string tiff_of(const Recipe& recipe) {
    const std::string path = testing::TempDir() + "throng-" + std::to_string(getpid()) + ".tif";
    TIFF* tiff = TIFFOpen(path.c_str(), recipe.mode);
    for (const auto& [tag, value] : std::vector<std::pair<ttag_t, int>>{
             {TIFFTAG_IMAGEWIDTH, columns},
             {TIFFTAG_IMAGELENGTH, rows},
             {TIFFTAG_BITSPERSAMPLE, recipe.bits},
             {TIFFTAG_SAMPLEFORMAT, recipe.format},
             {TIFFTAG_SAMPLESPERPIXEL, recipe.bands},
             {TIFFTAG_PLANARCONFIG, recipe.planar},
             {TIFFTAG_PHOTOMETRIC, recipe.photometric},
             {TIFFTAG_COMPRESSION, recipe.compression},
             {recipe.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16}})
        TIFFSetField(tiff, tag, value);
    if (recipe.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
    if (recipe.predictor != PREDICTOR_NONE) TIFFSetField(tiff, TIFFTAG_PREDICTOR, recipe.predictor);
    set_geo_tags(tiff, recipe);
    write_blocks(tiff, recipe);
    TIFFClose(tiff);
    std::string bytes = read_file(path);
    std::filesystem::remove(path);
    return bytes;
}

/// A little-endian file with another value for one of its tags that hold a short.
std::string with_tag(std::string bytes, std::uint16_t tag, std::uint16_t value) {
    const std::string entry{static_cast<char>(tag), static_cast<char>(tag >> 8U), 3, 0, 1, 0, 0, 0};
    std::memcpy(&bytes.at(bytes.rfind(entry) + 8), &value, sizeof value);
    return bytes;
}

class GeoTiff : public testing::Test {
protected:
    Raster read_bytes(const std::string& bytes, CellUnit unit = CellUnit::guess) {
        notes.clear();
        const auto decode = [&](std::string_view file, const std::string& name, CellUnit given) {
            return decode_geotiff(file, name, given, memory, notes);
        };
        return LoadedInputs({[&](const std::string&) { return bytes; }, {}, decode}, notes)
            .raster("g", unit);
    }
    Raster read(const Recipe& recipe, CellUnit unit = CellUnit::guess) {
        return read_bytes(tiff_of(recipe), unit);
    }
    std::string complaint(const std::string& bytes) {
        return refusal([&] { read_bytes(bytes); });
    }

    void expect_heights(const Recipe& recipe) {
        const Raster raster = read(recipe);
        ASSERT_EQ(raster.width, columns);
        ASSERT_EQ(raster.values.size(), columns * rows);
        for (std::size_t i = 0; i < raster.values.size(); ++i)
            ASSERT_EQ(raster.values[i], recipe.sign * height_at(i % columns, i / columns))
                << recipe.mode << " " << recipe.format << " " << recipe.bits << " "
                << recipe.compression;
        EXPECT_EQ(raster.cell_width, 10);
        EXPECT_EQ(raster.cell_height, 20);
    }

    std::vector<std::string> notes;
    std::uint64_t memory = UINT64_MAX;
};

TEST_F(GeoTiff, ReadsEverySampleTypeAndLayout) {
    for (const bool tiled : {false, true}) {
        for (const char* mode : {"wl", "wb", "w8"}) {
            for (const int bits : {8, 12, 16, 24, 32, 64}) {
                expect_heights(
                    {.mode = mode, .format = SAMPLEFORMAT_UINT, .bits = bits, .tiled = tiled});
                expect_heights({.mode = mode, .bits = bits, .tiled = tiled, .sign = -1});
                if (bits >= 16)
                    expect_heights({.mode = mode,
                                    .format = SAMPLEFORMAT_IEEEFP,
                                    .bits = bits,
                                    .tiled = tiled,
                                    .sign = -1});
            }
        }
        expect_heights({.compression = COMPRESSION_PACKBITS, .tiled = tiled});
        for (const int compression :
             {COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_ZSTD, COMPRESSION_LZMA}) {
            expect_heights({"wb", SAMPLEFORMAT_INT, 16, compression, PREDICTOR_HORIZONTAL, tiled});
            expect_heights(
                {"wl", SAMPLEFORMAT_IEEEFP, 32, compression, PREDICTOR_FLOATINGPOINT, tiled});
        }
        EXPECT_THAT(notes, IsEmpty());
        for (const int planar : {PLANARCONFIG_CONTIG, PLANARCONFIG_SEPARATE}) {
            expect_heights({.tiled = tiled, .bands = 2, .planar = planar});
            EXPECT_THAT(notes, ElementsAre(HasSubstr("first of 2 bands")));
        }
    }
}

TEST_F(GeoTiff, ReadsGapsScalesAndDirections) {
    EXPECT_TRUE(std::isnan(read({.no_data = "4"}).values[1]));
    EXPECT_EQ(read({.no_data = "nan"}).values[1], 4);
    const Raster sparse = read({.tiled = true, .skipped_block = 1, .no_data = "-1"});
    EXPECT_EQ(read({.tiled = true, .skipped_block = 1}).values[16], 0);
    EXPECT_TRUE(std::isnan(sparse.values[16]));
    EXPECT_EQ(sparse.values[32], height_at(32, 0));
    EXPECT_EQ(read({.metadata =
                        R"(<GDALMetadata><Item name="OFFSET" sample="0" role="offset">100</Item>)"
                        R"(<Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>)"})
                  .values[1],
              102);

    const auto transformed = [](double a, double b, double c, double d) {
        return Recipe{
            .scale = {}, .tie = {}, .matrix = {a, b, 0, 5e5, c, d, 0, 4e6, 0, 0, 0, 0, 0, 0, 0, 1}};
    };
    expect_heights(transformed(10, 0, 0, -20));
    expect_heights(transformed(8, 12, 6, -16));
    EXPECT_EQ(read(transformed(10, 0, 0, 20)).values[1], height_at(1, rows - 1));
    EXPECT_EQ(read(transformed(-10, 0, 0, -20)).values[0], height_at(columns - 1, 0));
}

TEST_F(GeoTiff, ConvertsUnitsToMeters) {
    Recipe globe{.scale = {0.001, 0.001, 0},
                 .tie = {0, 0, 0, 10, 60.0105, 0},
                 .keys = {{1024, 2}, {2054, 9102}}};
    EXPECT_NEAR(read(globe).cell_width, 55.800, 0.001);
    EXPECT_THAT(notes, IsEmpty());
    EXPECT_EQ(read(globe, CellUnit::meters).cell_width, 0.001);
    globe.keys = {};
    EXPECT_NEAR(read(globe).cell_height, 111.412, 0.001);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("taken as degrees")));

    const Raster feet = read({.keys = {{1024, 1}, {3076, 9002}}});
    EXPECT_DOUBLE_EQ(feet.cell_width, 3.048);
    EXPECT_FLOAT_EQ(feet.values[0], 0.3048F);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("feet too")));
    EXPECT_EQ(read({.keys = {{1024, 1}, {3076, 9003}, {4099, 9001}}}).values[0], 1);
    EXPECT_FLOAT_EQ(read({.keys = {{1024, 1}, {4099, 9002}}}).values[0], 0.3048F);
    EXPECT_FLOAT_EQ(
        read({.metadata = R"(<Item name="UNITTYPE" sample="0" role="unittype">Centimeters</Item>)"})
            .values[0],
        0.01F);
    const auto in_unit = [](const std::string& word) {
        return Recipe{.metadata = R"(<Item name="UNITTYPE" sample="0" role="unittype">)" + word +
                                  "</Item>"};
    };
    for (const auto& [word, meters] : {std::pair("Foot_US", 0.3048),
                                       {"US feet", 0.3048},
                                       {"international feet", 0.3048},
                                       {"fathoms", 1.8288},
                                       {"meters", 1.0}})
        EXPECT_NEAR(read(in_unit(word)).values[0], meters, 1e-5) << word;
    EXPECT_THAT(complaint(tiff_of(in_unit("cubits"))), HasSubstr("'cubits', which is no length"));
    EXPECT_EQ(read({.keys = {{1024, 1}, {4096, 5715}}}).values[0], -1);  // depths below the sea
    EXPECT_THAT(complaint(tiff_of({.keys = {{1024, 1}, {3072, 1111}}})),
                HasSubstr("EPSG code 1111"));
    // Web Mercator doubles lengths at 60°.
    EXPECT_NEAR(
        read({.tie = {0, 0, 0, 0, 8399948, 0}, .keys = {{1024, 1}, {3072, 3857}}}).cell_width, 5,
        1e-3);
}

TEST_F(GeoTiff, RefusesWhatItCannotTrustAndPrintsNothing) {
    const std::string plain = tiff_of({});
    const std::string packed = tiff_of({.compression = COMPRESSION_LZW, .tiled = true});
    const std::string picture = tiff_of({.bits = 8, .bands = 3, .photometric = PHOTOMETRIC_RGB});
    testing::internal::CaptureStderr();
    EXPECT_THAT(complaint(tiff_of({.scale = {}, .tie = {}})), HasSubstr("how large its cells are"));
    EXPECT_THAT(complaint(tiff_of({.scale = {NAN, 1, 0}})), HasSubstr("the cell size is"));
    EXPECT_THAT(complaint(picture), HasSubstr("color picture"));
    EXPECT_THAT(complaint(with_tag(plain, TIFFTAG_IMAGEWIDTH, 60000)), HasSubstr("16384 a side"));
    EXPECT_THAT(complaint(with_tag(plain, TIFFTAG_IMAGEWIDTH, 16000)), HasSubstr("damaged"));
    EXPECT_THAT(
        complaint(with_tag(with_tag(packed, TIFFTAG_TILEWIDTH, 8000), TIFFTAG_TILELENGTH, 8000)),
        HasSubstr("cannot hold"));
    EXPECT_THAT(complaint(with_tag(plain, TIFFTAG_COMPRESSION, 999)), HasSubstr("compression 999"));
    EXPECT_THAT(complaint(plain.substr(0, plain.size() / 2)), HasSubstr("damaged or cut off"));
    std::mt19937 random(5);
    for (int trial = 0; trial < 3000; ++trial) {
        std::string bytes = trial % 2 == 0 ? plain : packed;
        for (int i = 0; i < 3; ++i)
            bytes[bytes.size() - 1 - random() % 330] = static_cast<char>(random());
        ASSERT_NO_THROW(complaint(bytes));
    }
    memory = 1000;
    EXPECT_THAT(complaint(plain), HasSubstr("memory allows"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(GeoTiff, RealRastersOfBothFormatsMatchTheirFigures) {
    SKIP_WITHOUT_SHARED();
    const auto file = [](const std::string& name) {
        return read_file(test::shared_path("data/terrain/" + name));
    };
    int checked = 0;
    for (const std::string& line : split(file("expected.csv"), '\n')) {
        const std::vector<std::string> cells = split(line, ',');
        if (cells.empty() || cells[0] == "file" || cells[4].empty()) continue;
        SCOPED_TRACE(line);
        const Raster raster = read_bytes(file(cells[0]), CellUnit::meters);
        std::vector<double> data;
        std::copy_if(raster.values.begin(), raster.values.end(), std::back_inserter(data),
                     [](float value) { return !std::isnan(value); });
        EXPECT_EQ(raster.width, std::stoi(cells[1]));
        EXPECT_EQ(raster.height, std::stoi(cells[2]));
        EXPECT_NEAR(raster.cell_width, std::stod(cells[3]), 1e-11);
        EXPECT_EQ(raster.values.size() - data.size(), std::stoi(cells[5]));
        EXPECT_FLOAT_EQ(*std::min_element(data.begin(), data.end()), std::stof(cells[6]));
        EXPECT_FLOAT_EQ(*std::max_element(data.begin(), data.end()), std::stof(cells[7]));
        EXPECT_NEAR(
            std::accumulate(data.begin(), data.end(), 0.0) / static_cast<double>(data.size()),
            std::stod(cells[8]), 1e-5);
        EXPECT_FLOAT_EQ(raster.values[raster.height / 2 * raster.width + raster.width / 2],
                        std::stof(cells[9]));
        ++checked;
    }
    EXPECT_EQ(checked, 4);
    const Raster escarpment = read_bytes(file("west_bijou_escarpment_snippet.asc"));
    EXPECT_NEAR(escarpment.cell_width, 24, 0.5);
    EXPECT_NEAR(escarpment.cell_height, 31, 0.5);
    EXPECT_NEAR(read_bytes(file("luxembourg-elev.tif")).cell_width, 600, 1);
    EXPECT_EQ(read_bytes(file("hugo_site_filled.asc")).cell_width, 10);
    EXPECT_THAT(notes, IsEmpty());
}

}  // namespace
}  // namespace throng
