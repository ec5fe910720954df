#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/simulation/raster.h"

struct tiff;

namespace throng {

/// The first picture of a TIFF file in memory. Everything throws InputError, and prints nothing.
class TiffFile {
public:
    /// `bytes` must outlive this.
    TiffFile(std::string_view bytes, std::string name);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile();

    // Tags that libtiff does not know; empty if absent or of another type.
    std::vector<double> doubles(std::uint32_t tag) const;
    std::string text(std::uint32_t tag) const;

    /// Not counting one of transparency.
    int band_count() const;

    tiff* handle() const { return tiff_; }

    /// The first band, without a cell size. It is refused if it has more than `max_cells`.
    Raster read_band(std::optional<double> no_data, std::uint64_t max_cells);

    /// Takes away the cells that are transparent or masked. The file's tags are gone afterward.
    void apply_masks(Raster& raster);

private:
    struct Source;
    struct Layout;

    [[noreturn]] void refuse_damaged(std::string_view reason) const;
    std::optional<std::uint16_t> alpha_band() const;
    Raster read_samples(std::uint16_t band, std::optional<double> no_data, std::uint64_t max_cells);
    Layout read_layout(std::uint16_t band) const;
    void check_stored_bytes(const Layout& layout) const;
    void read_strips(const Layout& layout, std::optional<double> no_data, Raster& raster);
    void read_tiles(const Layout& layout, std::optional<double> no_data, Raster& raster);

    std::string name_;
    std::unique_ptr<Source> source_;
    tiff* tiff_ = nullptr;
};

}  // namespace throng
