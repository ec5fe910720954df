#pragma once

#include <string>
#include <vector>

#include "throng/params/settings.h"
#include "throng/scenario/film/filming.h"

namespace throng {

/// The start file that a staged scenario names.
inline constexpr const char* film_start_name = "film-start.csv";

/// What the formulas of `[fit]` may use.
struct FilmScales {
    double speed = 0;    ///< the film's mean, in world units a step
    double spacing = 0;  ///< its mean distance to the nearest neighbor, in world units
    double dt = 1;       ///< the seconds of a step
};

/// A scenario that is set up as a film is: its units, frame rate, tank, count and start.
class Staging {
public:
    /// With `takes_all` the film overrules the scenario, which else keeps what it states. What the
    /// user should know is added to `notes`. Throws InputError if the two do not go together.
    Staging(Settings scenario, const Film& film, bool takes_all, std::vector<std::string>& notes);

    const Settings& settings() const { return settings_; }
    const Filming& filming() const { return filming_; }
    const FilmScales& scales() const { return scales_; }

    /// The content of film_start_name for a start where `part` of the film begins; empty if the
    /// scenario keeps its own start.
    std::string start_file(const Film& part) const;

    /// A position of the film in world units. It may lie outside of the world.
    Point placed(const Point& position) const;

private:
    bool states(const std::string& path) const { return !takes_all_ && settings_.is_set(path); }
    void take(const std::string& path, const Value& value);
    void take_units(const Film& film);
    void take_world(const Film& film);
    void take_start(const Film& film, std::vector<std::string>& notes);
    void take_scales(const Film& film);

    Settings settings_;
    bool takes_all_;
    Filming filming_;
    FilmScales scales_;
    Point film_center_{};  ///< which goes to the world's
    Point size_{};
    double y_sign_;
    bool is_round_ = false;
    std::size_t start_count_ = 0;  ///< 0 if the scenario keeps its own start
};

/// Whether a scenario's text is that of a built-in model that was made to be fitted.
bool is_built_in_fish_model(std::string_view text);

/// The names of those.
std::vector<std::string> built_in_fish_models();

}  // namespace throng
