#include "throng/io/raster/image.h"

#include <png.h>
#include <zlib.h>

#include "support/checks.h"

namespace throng {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr png_uint_32 width = 11;
constexpr png_uint_32 height = 9;

bool is_solid(std::size_t x, std::size_t y) {
    return (x * x + 2 * y) % 5 < 2;
}

/// The samples of one pixel, a byte each where the depth is below 8.
using Pixel = std::vector<png_byte>;

struct ImageKind {
    int color_type;
    int depth;
    Pixel solid;
    Pixel free;
    bool keyed = false;  ///< a tRNS chunk makes value 0 transparent
};

std::string encode(const ImageKind& kind, int interlace) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto write = [](png_structp from, png_bytep data, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + count);
    };
    png_set_write_fn(png, &bytes, write, [](png_structp) {});
    png_set_IHDR(png, info, width, height, kind.depth, kind.color_type, interlace, 0, 0);
    std::vector<png_color> palette{{0, 0, 0}, {255, 255, 0}, {0, 0, 255}};
    if (kind.color_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 3);
    png_byte alpha = 0;
    png_color_16 key{};
    if (kind.keyed) png_set_tRNS(png, info, &alpha, 1, &key);
    png_write_info(png, info);
    png_set_packing(png);
    for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
        for (std::size_t y = 0; y < height; ++y) {
            std::vector<png_byte> row;
            for (std::size_t x = 0; x < width; ++x)
                for (const png_byte sample : is_solid(x, y) ? kind.solid : kind.free)
                    row.push_back(sample);
            png_write_row(png, row.data());
        }
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

std::string plain_picture() {
    return encode({PNG_COLOR_TYPE_GRAY, 8, {0}, {255}}, PNG_INTERLACE_NONE);
}

std::string complaint(std::string_view bytes) {
    return test::refusal([&] { decode_png(bytes, "m.png"); });
}

TEST(PngMap, DarkIsSolidAndTransparentIsFreeInEveryKindOfPicture) {
    std::vector<std::uint8_t> expected;
    for (std::size_t y = 0; y < height; ++y)
        for (std::size_t x = 0; x < width; ++x) expected.push_back(is_solid(x, y) ? 1 : 0);
    for (const ImageKind& kind : std::vector<ImageKind>{
             {PNG_COLOR_TYPE_GRAY, 1, {0}, {1}},
             {PNG_COLOR_TYPE_GRAY, 2, {1}, {2}},
             {PNG_COLOR_TYPE_GRAY, 4, {7}, {8}},
             {PNG_COLOR_TYPE_GRAY, 8, {127}, {128}},
             {PNG_COLOR_TYPE_GRAY, 8, {1}, {0}, true},
             {PNG_COLOR_TYPE_GRAY, 16, {0x7f, 0xff}, {0x80, 0}},
             {PNG_COLOR_TYPE_GRAY_ALPHA, 8, {0, 128}, {0, 127}},
             {PNG_COLOR_TYPE_GRAY_ALPHA, 16, {0, 0, 255, 0}, {0, 0, 0, 255}},
             {PNG_COLOR_TYPE_PALETTE, 2, {2}, {1}},
             {PNG_COLOR_TYPE_PALETTE, 8, {2}, {0}, true},
             {PNG_COLOR_TYPE_RGB, 8, {255, 0, 0}, {0, 255, 0}},
             {PNG_COLOR_TYPE_RGB, 16, {0, 0, 0, 9, 0, 0}, {0, 0, 0, 0, 0, 0}, true},
             {PNG_COLOR_TYPE_RGB_ALPHA, 8, {0, 0, 90, 255}, {0, 0, 0, 0}}}) {
        for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
            const SolidMap map = solid_map_of(decode_png(encode(kind, interlace), "m.png"));
            EXPECT_EQ(map.width, width);
            EXPECT_EQ(map.solid, expected) << "type " << kind.color_type << ", " << kind.depth;
        }
    }
}

TEST(PngMap, RefusesAFileCutOrChangedAnywhere) {
    const std::string whole = plain_picture();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        EXPECT_THAT(complaint(whole.substr(0, at)), StartsWith("m.png: ")) << at;
        // The last four bytes check a chunk that holds nothing, and newer libpngs pass them over.
        if (at + 4 >= whole.size()) continue;
        std::string changed = whole;
        changed[at] ^= 0x10;
        EXPECT_THAT(complaint(changed), StartsWith("m.png: ")) << at;
    }
}

TEST(PngMap, DoesNotTrustItsHeader) {
    const auto claiming = [](png_uint_32 side) {
        std::string bytes = plain_picture();
        auto* const header = reinterpret_cast<png_bytep>(&bytes[12]);
        png_save_uint_32(header + 4, side);
        png_save_uint_32(header + 8, side);
        png_save_uint_32(header + 17, static_cast<png_uint_32>(crc32(0, header, 17)));
        return complaint(bytes);
    };
    EXPECT_THAT(claiming(16384), HasSubstr("too short for 16384 x 16384 pixels"));
    EXPECT_THAT(claiming(2'000'000'000), HasSubstr("16384 a side at most"));
}

}  // namespace
}  // namespace throng
