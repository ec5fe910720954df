#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/experiment/experiment.h"
#include "throng/io/scenario_file.h"

namespace throng {

/// The newest `format` of experiment file that this version reads, and the one that it writes.
inline constexpr std::int64_t experiment_format = 1;

/// The most values that one axis may list.
inline constexpr std::int64_t max_axis_values = 10'000;

/// Something that the user gave, and where: "zones.toml:12" or "--set".
template <class T>
struct Sourced {
    T value;
    std::string origin;
};

/// An experiment as a file and flags give it, before it has met its scenario.
struct Request {
    struct Assignment {
        std::string path;
        std::string value;  ///< as --set takes it
        std::string origin;
        std::string folder;  ///< where the path of a file starts; empty for the working folder
    };
    struct Case {
        std::string name;
        std::vector<Assignment> sets;
    };
    struct Vary {
        std::string path;  ///< or the name of the cases
        std::string label;
        std::vector<std::string> values;  ///< each as --set takes it
        std::optional<Span> range;
        std::optional<std::int64_t> count;
        std::vector<Case> cases;
        std::string origin;
        std::string folder;
    };

    std::string title;
    std::string about;
    ScenarioSource scenario;
    std::vector<Assignment> sets;  ///< `steps` and `seed` too
    std::vector<Vary> axes;        ///< a later one from a flag replaces one of the same path
    std::optional<Sourced<std::string>> design;
    std::optional<Sourced<std::int64_t>> samples;
    std::optional<Sourced<std::int64_t>> seeds;
    std::optional<Sourced<std::int64_t>> hold;
    bool series = false;
    std::vector<std::string> metrics;
    std::vector<Reference> references;
};

/// The request of an experiment file or a built-in experiment; for a scenario, one that names it
/// and no more. Throws InputError.
Request read_request(const std::string& name);

/// The file of that name or, where there is none, the built-in experiment or scenario. A folder
/// stands for its experiment.toml. Throws InputError.
ScenarioSource find_experiment(const std::string& name);

/// Nothing if the source is a scenario. Throws InputError.
std::optional<Request> parse_request(const ScenarioSource& source);

/// "PATH=1,2,4", "PATH=LOW:HIGH:COUNT" or "PATH=LOW:HIGH". Throws InputError.
Request::Vary parse_vary(std::string_view text, const std::string& origin);

/// Reads the scenario, applies the changes, and resolves the axes, each of whose values is checked
/// against its parameter. Warnings for the user are added to `notes`. Throws InputError.
Experiment make_experiment(const Request& request, std::vector<std::string>& notes);

/// An experiment file that asks for the same, of the file `scenario` that holds its settings.
std::string write_experiment(const Experiment& experiment, const std::string& scenario);

}  // namespace throng
