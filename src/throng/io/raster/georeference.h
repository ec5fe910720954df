#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct tiff;

namespace throng {

/// What a GeoTIFF's keys say of its coordinates, as libgeotiff and PROJ read them. Everything
/// throws InputError, which opens with the file's name.
class Georeference {
public:
    using Vector = std::array<double, 2>;
    enum class Kind { unknown, degrees, projected };

    Georeference(tiff* file, std::string name);
    ~Georeference();
    Georeference(const Georeference&) = delete;
    Georeference& operator=(const Georeference&) = delete;

    Kind kind() const;

    /// The size of the file's unit, in degrees or in the map's meters.
    double unit() const;

    /// The meters on the ground in one meter of a projection, at a place and along a step, both in
    /// the file's unit. It is 1 for one that is true to half a percent, as maps of a region are.
    double ground_scale(const Vector& place, const Vector& step) const;

    bool has_vertical_system() const;

    /// Meters a unit of height, negative for depths, by the keys or else by the band's `word`.
    std::optional<double> height_unit(std::string_view word) const;

private:
    struct Keys;
    std::string name_;
    std::unique_ptr<Keys> keys_;
};

/// For a package that brings its own proj.db. Call it before any raster is read.
void use_coordinate_database(const std::filesystem::path& path);

}  // namespace throng
