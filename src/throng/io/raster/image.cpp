#include "throng/io/raster/image.h"

#include <fmt/core.h>
#include <png.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <new>
#include <vector>

#include "throng/core/error.h"

namespace throng {
namespace {

constexpr std::size_t signature_bytes = 8;
constexpr std::size_t channels = 4;
constexpr std::uint64_t best_deflate_ratio = 1032;

/// The bytes of compressed pixels, or 0 if the chunks break off before the closing one.
std::uint64_t count_pixel_bytes(std::string_view file) {
    constexpr std::size_t framing = 12;  // length, type and checksum
    std::uint64_t total = 0;
    file.remove_prefix(signature_bytes);
    while (file.size() >= framing) {
        const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(file.data()));
        const std::string_view type = file.substr(4, 4);
        if (length > file.size() - framing) break;
        if (type == "IEND") return total;
        if (type == "IDAT") total += length;
        file.remove_prefix(framing + length);
    }
    return 0;
}

class PngDecoder {
public:
    PngDecoder(std::string_view bytes, std::string name)
        : rest_(bytes),
          name_(std::move(name)),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {}
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    GrayPicture decode() {
        if (!info_) throw std::bad_alloc();
        const std::uint64_t pixel_bytes = count_pixel_bytes(rest_);
        if (pixel_bytes == 0) refuse("it breaks off before its end");
        guarded([&] {
            png_set_read_fn(png_, this, on_read);
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            // Skips every chunk that the pixels do not need, such as compressed text.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        });
        GrayPicture map{png_get_image_width(png_, info_), png_get_image_height(png_, info_), {}};
        if (map.width > SolidMap::max_side || map.height > SolidMap::max_side)
            throw InputError(
                fmt::format("{}: the picture has {} x {} pixels; a map may have {} a side at most",
                            name_, map.width, map.height, SolidMap::max_side));
        if (std::uint64_t{png_get_rowbytes(png_, info_)} * map.height >
            pixel_bytes * best_deflate_ratio)
            refuse(fmt::format("it is too short for {} x {} pixels", map.width, map.height));

        map.shades.resize(std::size_t{map.width} * map.height, 0xff);
        std::vector<png_byte> row(channels * map.width);
        guarded([&] { read_pixels(map, row.data()); });
        return map;
    }

private:
    [[noreturn]] void refuse(std::string_view reason) const {
        throw InputError(
            fmt::format("{}: the PNG picture is damaged ({}); save it again", name_, reason));
    }

    /// libpng leaves `action` by longjmp on an error, so nothing in it may have a destructor.
    template <class Action>
    void guarded(const Action& action) {
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): libpng reports errors in no other way
        if (setjmp(png_jmpbuf(png_)) != 0) refuse(error_.data());
        action();
    }

    void read_pixels(GrayPicture& map, png_byte* row) {
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t y = 0; y < map.height; ++y) {
                // A pass fills in only its own pixels, and the others stay transparent.
                std::memset(row, 0, channels * map.width);
                png_read_row(png_, row, nullptr);
                for (std::size_t x = 0; x < map.width; ++x)
                    map.shades[y * map.width + x] &= shade_of(row + channels * x);
            }
        }
        png_read_end(png_, nullptr);
    }

    static void on_read(png_structp png, png_bytep into, std::size_t count) {
        std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "it breaks off before its end");
        std::memcpy(into, rest.data(), count);
        rest.remove_prefix(count);
    }
    static void on_error(png_structp png, png_const_charp message) {
        auto& error = static_cast<PngDecoder*>(png_get_error_ptr(png))->error_;
        std::snprintf(error.data(), error.size(), "%s", message);
        png_longjmp(png, 1);
    }
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

    std::string_view rest_;
    std::string name_;
    std::array<char, 200> error_{};
    png_structp png_;
    png_infop info_;
};

}  // namespace

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG\r\n\x1a\n");
}

GrayPicture decode_png(std::string_view bytes, const std::string& name) {
    if (!is_png(bytes)) throw InputError(fmt::format("{}: this is not a PNG picture", name));
    return PngDecoder(bytes, name).decode();
}

}  // namespace throng
