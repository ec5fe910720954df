#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "throng/model/raster.h"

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
    std::vector<std::uint16_t> shorts(std::uint32_t tag) const;
    std::string text(std::uint32_t tag) const;

    int band_count() const;

    /// The first band, without a cell size. It is refused if it has more than `max_cells`.
    Raster read_band(double no_data, std::uint64_t max_cells);

private:
    struct Source;
    struct Layout;

    [[noreturn]] void refuse_damaged(std::string_view reason) const;
    Layout read_layout() const;
    void check_stored_bytes(const Layout& layout) const;
    void read_strips(const Layout& layout, double no_data, Raster& raster);
    void read_tiles(const Layout& layout, double no_data, Raster& raster);

    std::string name_;
    std::unique_ptr<Source> source_;
    tiff* tiff_ = nullptr;
};

}  // namespace throng
