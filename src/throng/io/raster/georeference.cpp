#include "throng/io/raster/georeference.h"

#include <fmt/core.h>
#include <geo_normalize.h>
#include <geotiff.h>
#include <geovalues.h>
#include <proj.h>

#include <cmath>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"

namespace throng {
namespace {

using ProjObject = std::unique_ptr<PJ, decltype(&proj_destroy)>;

std::string& database_path() {
    static std::string path;
    return path;
}

/// One for each thread, since it opens PROJ's database. It prints nothing, and asks no server.
PJ_CONTEXT* proj_context() {
    thread_local const std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context = [] {
        PJ_CONTEXT* made = proj_context_create();
        proj_log_func(made, nullptr, [](void* /*data*/, int /*level*/, const char* /*text*/) {});
        proj_context_set_enable_network(made, 0);
        if (!database_path().empty())
            proj_context_set_database_path(made, database_path().c_str(), nullptr, nullptr);
        return std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)>(made,
                                                                            proj_context_destroy);
    }();
    return context.get();
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): libgeotiff's callback
void say_nothing(GTIF* /*keys*/, int /*level*/, const char* /*format*/, ...) {}

bool is_code(int value) {
    return value > 0 && value != KvUserDefined;
}

[[noreturn]] void refuse_code(const std::string& name, int code) {
    throw InputError(fmt::format(
        "{}: PROJ does not know its EPSG code {}{}; export the raster in another coordinate "
        "system, such as its UTM zone",
        name, code,
        proj_context_get_database_path(proj_context()) ? "" : ", for want of its proj.db"));
}

ProjObject coordinate_system(const std::string& name, int code) {
    ProjObject system(
        proj_create_from_database(proj_context(), "EPSG", std::to_string(code).c_str(),
                                  PJ_CATEGORY_CRS, 0, nullptr),
        proj_destroy);
    if (!system) refuse_code(name, code);
    return system;
}

/// Meters a unit along its first axis; negative if that points down.
double axis_unit(const PJ* system) {
    const ProjObject axes(proj_crs_get_coordinate_system(proj_context(), system), proj_destroy);
    const char* direction = "";
    double meters = 1;
    if (axes) {
        proj_cs_get_axis_info(proj_context(), axes.get(), 0, nullptr, nullptr, &direction, &meters,
                              nullptr, nullptr, nullptr);
    }
    return std::string_view(direction) == "down" ? -meters : meters;
}

double unit_with_code(const std::string& name, int code) {
    double size = 0;
    if (proj_uom_get_info_from_database(proj_context(), "EPSG", std::to_string(code).c_str(),
                                        nullptr, &size, nullptr) == 0 ||
        size <= 0)
        refuse_code(name, code);
    return size;
}

std::optional<double> length_named(std::string_view written) {
    std::string word = lowercase(written);
    // People also write the plural, and the American spelling.
    for (const auto& [theirs, ours] :
         {std::pair<std::string_view, std::string_view>("feet", "foot"),
          {"meter", "metre"},
          {"ftus", "us-ft"},
          {"foot_us", "us-ft"},
          {"us foot", "us-ft"},
          {"international ", ""}})
        if (const std::size_t at = word.find(theirs); at != std::string::npos)
            word.replace(at, theirs.size(), ours);
    if (word.ends_with('s')) word.pop_back();
    if (word.empty()) return std::nullopt;
    const std::unique_ptr<PROJ_UNIT_INFO*, decltype(&proj_unit_list_destroy)> units(
        proj_get_units_from_database(proj_context(), nullptr, "linear", 0, nullptr),
        proj_unit_list_destroy);
    for (PROJ_UNIT_INFO** unit = units.get(); unit && *unit; ++unit) {
        const char* symbol = (*unit)->proj_short_name;
        if (word == lowercase((*unit)->name) || (symbol != nullptr && word == symbol))
            return (*unit)->conv_factor;
    }
    return std::nullopt;
}

}  // namespace

struct Georeference::Keys {
    /// 0 if it is absent.
    int code(geokey_t key) const {
        unsigned short value = 0;
        if (all) GTIFKeyGetSHORT(all.get(), key, &value, 0, 1);
        return value;
    }

    std::unique_ptr<GTIF, decltype(&GTIFFree)> all{nullptr, GTIFFree};
    GTIFDefn definition{};
    ProjObject projected{nullptr, proj_destroy};  ///< if it has a code
};

Georeference::Georeference(tiff* file, std::string name)
    : name_(std::move(name)), keys_(std::make_unique<Keys>()) {
    keys_->all.reset(GTIFNewEx(file, say_nothing, nullptr));
    if (!keys_->all)
        throw InputError(name_ + ": its coordinate system is damaged; export the raster again");
    GTIFAttachPROJContext(keys_->all.get(), proj_context());
    GTIFGetDefn(keys_->all.get(), &keys_->definition);
    if (const int code = keys_->code(ProjectedCSTypeGeoKey);
        kind() == Kind::projected && is_code(code))
        keys_->projected = coordinate_system(name_, code);
}

Georeference::~Georeference() = default;

Georeference::Kind Georeference::kind() const {
    const int model = keys_->code(GTModelTypeGeoKey);
    if (model == ModelTypeGeographic) return Kind::degrees;
    if (model == ModelTypeProjected || keys_->code(ProjectedCSTypeGeoKey) != 0 ||
        keys_->code(ProjLinearUnitsGeoKey) != 0)
        return Kind::projected;
    return keys_->code(GeographicTypeGeoKey) != 0 ? Kind::degrees : Kind::unknown;
}

double Georeference::unit() const {
    if (kind() == Kind::degrees) {
        // EPSG's degree is π / 180 to 15 digits only.
        const double degrees = keys_->definition.UOMAngleInDegrees;
        return degrees > 0 && std::abs(degrees - 1) > 1e-12 ? degrees : 1;
    }
    if (const int code = keys_->code(ProjLinearUnitsGeoKey); is_code(code))
        return unit_with_code(name_, code);
    if (double size = 0;
        GTIFKeyGetDOUBLE(keys_->all.get(), ProjLinearUnitSizeGeoKey, &size, 0, 1) == 1 && size > 0)
        return size;
    return keys_->projected ? axis_unit(keys_->projected.get()) : 1;
}

double Georeference::ground_scale(const Vector& place, const Vector& step) const {
    std::string formula;
    double to_its_unit = 1;
    if (const PJ* system = keys_->projected.get()) {
        if (const char* text = proj_as_proj_string(proj_context(), system, PJ_PROJ_4, nullptr))
            formula = text;
        to_its_unit = unit() / axis_unit(system);
    } else if (char* text = GTIFGetProj4Defn(&keys_->definition)) {
        formula = text;
        GTIFFreeMemory(text);
    }
    // Without this mark, a formula is the projection itself.
    constexpr std::string_view mark = "+type=crs";
    if (const std::size_t at = formula.find(mark); at != std::string::npos)
        formula.erase(at, mark.size());
    const ProjObject projection(proj_create(proj_context(), formula.c_str()), proj_destroy);
    if (!projection || proj_angular_input(projection.get(), PJ_FWD) == 0) return 1;  // a local grid

    const auto on_the_globe = [&](double share) {
        return proj_trans(projection.get(), PJ_INV,
                          proj_coord((place[0] + share * step[0]) * to_its_unit,
                                     (place[1] + share * step[1]) * to_its_unit, 0, 0));
    };
    const double scale = proj_lp_dist(projection.get(), on_the_globe(-0.5), on_the_globe(0.5)) /
                         (std::hypot(step[0], step[1]) * unit());
    const bool is_sound = scale > 1e-3 && scale < 1e3;
    if (!is_sound)
        throw InputError(name_ +
                         ": its middle is off the map of its projection; set terrain.cell_unit to "
                         "\"meters\" to take its cells as they are");
    // Far from where a system is meant for, a few percent tell of a local grid that borrows its
    // code.
    double south = -90;
    double north = 90;
    if (keys_->projected)
        proj_get_area_of_use(proj_context(), keys_->projected.get(), nullptr, &south, nullptr,
                             &north, nullptr);
    const double latitude = proj_todeg(on_the_globe(0).lp.phi);
    const double negligible = latitude < south - 1 || latitude > north + 1 ? 0.05 : 0.005;
    // The last digits depend on the machine's trigonometry, and a run's bits must not.
    return std::abs(scale - 1) < negligible ? 1 : std::round(scale * 1e5) / 1e5;
}

bool Georeference::has_vertical_system() const {
    return keys_->code(VerticalCSTypeGeoKey) != 0 || keys_->code(VerticalUnitsGeoKey) != 0;
}

std::optional<double> Georeference::height_unit(std::string_view word) const {
    std::optional<double> meters;
    if (const int code = keys_->code(VerticalCSTypeGeoKey); is_code(code)) {
        // Version 1.0 of GeoTIFF has codes of its own here, which name no unit.
        const ProjObject system(
            proj_create_from_database(proj_context(), "EPSG", std::to_string(code).c_str(),
                                      PJ_CATEGORY_CRS, 0, nullptr),
            proj_destroy);
        if (system && proj_get_type(system.get()) == PJ_TYPE_VERTICAL_CRS)
            meters = axis_unit(system.get());
    }
    if (const int code = keys_->code(VerticalUnitsGeoKey); is_code(code))
        return std::copysign(unit_with_code(name_, code), meters.value_or(1));
    return meters ? meters : length_named(word);
}

void use_coordinate_database(const std::filesystem::path& path) {
    database_path() = path;
}

}  // namespace throng
