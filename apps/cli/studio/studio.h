#pragma once

#include "scenario_flags.h"

namespace throng::studio {
class LiveSource;
}

namespace throng::cli {

struct StudioFlags {
    std::optional<std::string> scenario;
    std::optional<std::int64_t> port;
    std::optional<std::string> export_to;
    bool no_open = false;
    ScenarioFlags values;
};

// The server takes long to build, so `throng` lacks it, and `throng-studio` is the same program
// with it. studio_absent.cpp defines these for the first, and studio_present.cpp for the second.

/// Returns only in a program that has the studio. `throng` turns into that one, or throws.
void enter_studio(char** arguments);

int run_studio(const StudioFlags& flags);

/// Serves a page that follows `leader`, for as long as the result is held.
std::shared_ptr<void> serve_follower(const StudioFlags& flags,
                                     const std::shared_ptr<const studio::LiveSource>& leader);

}  // namespace throng::cli
