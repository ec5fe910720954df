#include "throng/io/raster/tiff_file.h"

#include <fmt/core.h>
#include <tiffio.h>
#include <xtiffio.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "throng/core/error.h"
#include "throng/formats/grid/cell_size.h"
#include "throng/formats/number_text.h"

namespace throng {
namespace {

constexpr std::uint64_t max_tile_bytes = 1U << 28U;

/// How many times its size a file may unpack to.
std::uint64_t best_ratio(std::uint16_t compression) {
    switch (compression) {
        case COMPRESSION_NONE:
            return 1;
        case COMPRESSION_PACKBITS:
            return 64;
        case COMPRESSION_DEFLATE:
        case COMPRESSION_ADOBE_DEFLATE:
            return 1032;
        case COMPRESSION_LZW:
            return 2731;
        default:
            return 40000;  // the others have no bound that is of use
    }
}

template <class T>
T field(TIFF* tiff, std::uint32_t tag) {
    T value{};
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

template <class T>
std::vector<T> list_field(TIFF* tiff, std::uint32_t tag, TIFFDataType type) {
    const TIFFField* info = TIFFFindField(tiff, tag, TIFF_ANY);
    if (!info || TIFFFieldDataType(info) != type) return {};
    const T* values = nullptr;
    std::uint32_t count = 0;
    // How a tag is handed over depends on whether this version of libtiff declares it.
    if (TIFFFieldPassCount(info) == 0) {
        if (type != TIFF_ASCII || TIFFGetField(tiff, tag, &values) == 0) return {};
        while (values[count] != 0) ++count;
    } else if (TIFFFieldReadCount(info) == TIFF_VARIABLE2) {
        TIFFGetField(tiff, tag, &count, &values);
    } else {
        std::uint16_t short_count = 0;
        TIFFGetField(tiff, tag, &short_count, &values);
        count = short_count;
    }
    return values ? std::vector<T>(values, values + count) : std::vector<T>();
}

/// GDAL may leave out the blocks that hold only the no-data value, or zeros if there is none.
float omitted(std::optional<double> no_data) {
    return no_data ? NAN : 0;
}

}  // namespace

struct TiffFile::Source {
    std::string_view bytes;
    std::uint64_t position = 0;
    std::array<char, 200> error{};

    static Source& of(void* handle) { return *static_cast<Source*>(handle); }

    static tmsize_t read(thandle_t handle, void* into, tmsize_t count) {
        Source& source = of(handle);
        if (source.position >= source.bytes.size()) return 0;
        const std::size_t given =
            source.bytes.copy(static_cast<char*>(into), count, source.position);
        source.position += given;
        return static_cast<tmsize_t>(given);
    }
    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        Source& source = of(handle);
        if (from != SEEK_CUR) source.position = from == SEEK_END ? source.bytes.size() : 0;
        return source.position += offset;
    }
    static int keep_error(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
                          va_list values) {
        std::vsnprintf(of(handle).error.data(), of(handle).error.size(), format, values);
        return 1;
    }
};

struct TiffFile::Layout {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t block_width = 0;  ///< of a tile or a strip
    std::uint32_t block_height = 0;
    std::uint16_t bits = 0;
    std::uint16_t format = 0;
    std::uint16_t stride = 1;  ///< samples from one of a band to the next
    std::uint16_t offset = 0;  ///< of the band among those, or else
    std::uint16_t plane = 0;   ///< its own set of blocks

    std::uint64_t row_bytes() const { return (std::uint64_t{block_width} * stride * bits + 7) / 8; }

    std::uint64_t word_at(const std::uint8_t* row, std::size_t column) const {
        const std::size_t first = (column * stride + offset) * bits;
        std::uint64_t word = 0;
        // libtiff puts whole bytes in the machine's order, and leaves packed bits as stored.
        static_assert(std::endian::native == std::endian::little);
        if (bits % 8 == 0) {
            std::memcpy(&word, row + first / 8, bits / 8U);
        } else {
            for (std::size_t bit = first; bit < first + bits; ++bit)
                word = (word << 1U) | ((row[bit / 8] >> (7 - bit % 8)) & 1U);
        }
        return word;
    }

    double sample(const std::uint8_t* row, std::size_t column) const {
        const std::uint64_t word = word_at(row, column);
        if (format == SAMPLEFORMAT_INT)
            return static_cast<double>(static_cast<std::int64_t>(word << (64 - bits)) >>
                                       (64 - bits));
        if (format != SAMPLEFORMAT_IEEEFP) return static_cast<double>(word);
        if (bits == 64) return std::bit_cast<double>(word);
        if (bits == 32) return std::bit_cast<float>(static_cast<std::uint32_t>(word));
        return bits == 24 ? short_float(word, 7, 16) : short_float(word, 5, 10);
    }
};

TiffFile::TiffFile(std::string_view bytes, std::string name)
    : name_(std::move(name)), source_(std::make_unique<Source>(Source{bytes})) {
    static std::once_flag knows_geo_tags;
    std::call_once(knows_geo_tags, XTIFFInitialize);
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), Source::keep_error, source_.get());
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(),
                                        static_cast<tmsize_t>(max_tile_bytes + bytes.size()));
    tiff_ = TIFFClientOpenExt(
        "file", "rm", source_.get(), Source::read,
        [](thandle_t, void*, tmsize_t) { return tmsize_t{-1}; }, Source::seek,
        [](thandle_t) { return 0; },
        [](thandle_t handle) { return toff_t{Source::of(handle).bytes.size()}; }, nullptr, nullptr,
        options.get());
    if (!tiff_) refuse_damaged(source_->error.data());
}

TiffFile::~TiffFile() {
    TIFFClose(tiff_);
}

void TiffFile::refuse_damaged(std::string_view reason) const {
    throw InputError(fmt::format(
        "{}: the TIFF file is damaged or cut off ({}); copy or export it again", name_, reason));
}

std::vector<double> TiffFile::doubles(std::uint32_t tag) const {
    return list_field<double>(tiff_, tag, TIFF_DOUBLE);
}

std::string TiffFile::text(std::uint32_t tag) const {
    const std::vector<char> letters = list_field<char>(tiff_, tag, TIFF_ASCII);
    return {letters.begin(), std::find(letters.begin(), letters.end(), 0)};
}

std::optional<std::uint16_t> TiffFile::alpha_band() const {
    const auto bands = field<std::uint16_t>(tiff_, TIFFTAG_SAMPLESPERPIXEL);
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    if (TIFFGetField(tiff_, TIFFTAG_EXTRASAMPLES, &extras, &kinds) == 0 || extras == 0 ||
        bands < 2 || kinds[extras - 1] == EXTRASAMPLE_UNSPECIFIED)
        return std::nullopt;
    return bands - 1;
}

int TiffFile::band_count() const {
    return field<std::uint16_t>(tiff_, TIFFTAG_SAMPLESPERPIXEL) - (alpha_band() ? 1 : 0);
}

TiffFile::Layout TiffFile::read_layout(std::uint16_t band) const {
    const auto wide = [&](std::uint32_t tag) { return field<std::uint32_t>(tiff_, tag); };
    const auto narrow = [&](std::uint32_t tag) { return field<std::uint16_t>(tiff_, tag); };
    const bool tiled = TIFFIsTiled(tiff_) != 0;
    const bool is_mixed = narrow(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    const Layout layout{wide(TIFFTAG_IMAGEWIDTH),
                        wide(TIFFTAG_IMAGELENGTH),
                        wide(tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH),
                        wide(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP),
                        narrow(TIFFTAG_BITSPERSAMPLE),
                        narrow(TIFFTAG_SAMPLEFORMAT),
                        is_mixed ? narrow(TIFFTAG_SAMPLESPERPIXEL) : std::uint16_t{1},
                        is_mixed ? band : std::uint16_t{0},
                        is_mixed ? std::uint16_t{0} : band};
    const auto refuse = [&](std::string_view problem) {
        return InputError(fmt::format("{}: {}", name_, problem));
    };
    if (layout.width > Raster::max_side || layout.height > Raster::max_side) {
        throw refuse(fmt::format(
            "the raster has {} x {} cells, and may have {} a side at most; crop or resample it",
            layout.width, layout.height, Raster::max_side));
    }
    if (layout.width == 0 || layout.height == 0 || layout.block_width == 0 ||
        layout.block_height == 0)
        refuse_damaged("it has no cells");
    if (const std::uint16_t colors = narrow(TIFFTAG_PHOTOMETRIC);
        colors == PHOTOMETRIC_PALETTE || (colors > PHOTOMETRIC_MINISBLACK && band_count() > 1))
        throw refuse("this is a color picture; expected a raster with one number a cell");
    const bool is_float = layout.format == SAMPLEFORMAT_IEEEFP;
    const bool is_known_width =
        layout.bits == 64 || (layout.bits > 0 && layout.bits <= 32 &&
                              (!is_float || (layout.bits >= 16 && layout.bits % 8 == 0)));
    if (layout.format > SAMPLEFORMAT_VOID || !is_known_width) {
        throw refuse(fmt::format(
            "samples of format {} with {} bits cannot be read; export whole or real numbers",
            layout.format, layout.bits));
    }
    if (const std::uint16_t scheme = narrow(TIFFTAG_COMPRESSION);
        TIFFIsCODECConfigured(scheme) == 0)
        throw refuse(
            fmt::format("compression {} cannot be read; export it with LZW or Deflate", scheme));
    if (layout.row_bytes() > max_tile_bytes / (tiled ? layout.block_height : 1))
        refuse_damaged("one tile or row claims over 268 MB");
    return layout;
}

void TiffFile::check_stored_bytes(const Layout& layout) const {
    const std::uint64_t size = source_->bytes.size();
    const bool tiled = TIFFIsTiled(tiff_) != 0;
    const std::uint64_t across =
        (std::uint64_t{layout.width} + layout.block_width - 1) / layout.block_width;
    const std::uint64_t down =
        (std::uint64_t{layout.height} + layout.block_height - 1) / layout.block_height;
    const std::uint64_t unpacked =
        across * layout.row_bytes() * (tiled ? down * layout.block_height : layout.height);
    const std::string too_short =
        fmt::format("{} bytes cannot hold {} x {} cells", size, layout.width, layout.height);
    if (across * down > size) refuse_damaged(too_short);
    bool is_sparse = false;
    for (std::uint32_t block = 0; block < across * down; ++block) {
        const std::uint64_t count = TIFFGetStrileByteCount(tiff_, block);
        if (count > size || TIFFGetStrileOffset(tiff_, block) > size - count)
            refuse_damaged("its cells reach past its end");
        is_sparse = is_sparse || count == 0;
    }
    const std::uint64_t ratio = best_ratio(field<std::uint16_t>(tiff_, TIFFTAG_COMPRESSION));
    if (unpacked > size * (is_sparse ? std::max<std::uint64_t>(ratio, 1000) : ratio))
        refuse_damaged(too_short);
}

void TiffFile::read_strips(const Layout& layout, std::optional<double> no_data, Raster& raster) {
    std::vector<std::uint8_t> row(
        std::max<std::uint64_t>(layout.row_bytes(), TIFFScanlineSize64(tiff_)));
    for (std::uint32_t y = 0; y < layout.height; ++y) {
        const std::size_t first = raster.values.size();
        raster.values.resize(first + layout.width, omitted(no_data));
        if (TIFFGetStrileByteCount(tiff_, TIFFComputeStrip(tiff_, y, layout.plane)) == 0) continue;
        if (TIFFReadScanline(tiff_, row.data(), y, layout.plane) < 0)
            refuse_damaged(source_->error.data());
        for (std::size_t x = 0; x < layout.width; ++x)
            raster.values[first + x] =
                raster_value(layout.sample(row.data(), x), no_data.value_or(NAN));
    }
}

void TiffFile::read_tiles(const Layout& layout, std::optional<double> no_data, Raster& raster) {
    std::vector<std::uint8_t> tile(layout.row_bytes() * layout.block_height);
    const auto size = static_cast<tmsize_t>(tile.size());
    std::uint32_t index = TIFFComputeTile(tiff_, 0, 0, 0, layout.plane);
    for (std::size_t top = 0; top < layout.height; top += layout.block_height) {
        const std::size_t rows = std::min<std::size_t>(layout.block_height, layout.height - top);
        raster.values.resize((top + rows) * layout.width, omitted(no_data));
        for (std::size_t left = 0; left < layout.width; left += layout.block_width, ++index) {
            if (TIFFGetStrileByteCount(tiff_, index) == 0) continue;
            if (TIFFReadEncodedTile(tiff_, index, tile.data(), size) != size)
                refuse_damaged(source_->error.data());
            const std::size_t columns =
                std::min<std::size_t>(layout.block_width, layout.width - left);
            for (std::size_t y = 0; y < rows; ++y)
                for (std::size_t x = 0; x < columns; ++x)
                    raster.values[(top + y) * layout.width + left + x] = raster_value(
                        layout.sample(&tile[y * layout.row_bytes()], x), no_data.value_or(NAN));
        }
    }
}

Raster TiffFile::read_band(std::optional<double> no_data, std::uint64_t max_cells) {
    return read_samples(0, no_data, max_cells);
}

void TiffFile::apply_masks(Raster& raster) {
    const auto mask_by = [&](std::uint16_t band) {
        const Raster mask = read_samples(band, std::nullopt, raster.values.size());
        for (std::size_t i = 0; i < raster.values.size(); ++i)
            if (mask.values[i] == 0) raster.values[i] = NAN;
    };
    if (const auto band = alpha_band()) mask_by(*band);
    // Further pictures are masks and smaller copies.
    while (TIFFReadDirectory(tiff_) != 0) {
        if (field<std::uint32_t>(tiff_, TIFFTAG_SUBFILETYPE) != FILETYPE_MASK ||
            field<std::uint32_t>(tiff_, TIFFTAG_IMAGEWIDTH) != raster.width ||
            field<std::uint32_t>(tiff_, TIFFTAG_IMAGELENGTH) != raster.height)
            continue;
        mask_by(0);
        return;
    }
}

Raster TiffFile::read_samples(std::uint16_t band, std::optional<double> no_data,
                              std::uint64_t max_cells) {
    const Layout layout = read_layout(band);
    check_stored_bytes(layout);
    if (std::uint64_t{layout.width} * layout.height > max_cells) {
        throw InputError(fmt::format(
            "{}: the raster has {} x {} cells, and memory allows {}; crop or resample it", name_,
            layout.width, layout.height, max_cells));
    }
    // The values grow with the rows that really unpack, whatever the header says.
    Raster raster{layout.width, layout.height};
    if (TIFFIsTiled(tiff_) != 0)
        read_tiles(layout, no_data, raster);
    else
        read_strips(layout, no_data, raster);
    raster.values.shrink_to_fit();
    return raster;
}

}  // namespace throng
