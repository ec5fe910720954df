#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "../process.h"
#include "throng/params/settings.h"
#include "throng/simulation/frame.h"

namespace throng::bench {

/// A script of this folder, which answers as serving.py describes.
class PythonPeer {
public:
    struct Script {
        std::string file;
        std::vector<int> numbers;  ///< for its constructor
    };

    /// x, y, heading x, heading y
    using Agent = std::array<double, 4>;

    /// The peer gets the agents with which throng starts.
    PythonPeer(const Script& script, const Settings& settings, int steps_a_turn);
    PythonPeer(const PythonPeer&) = delete;
    PythonPeer& operator=(const PythonPeer&) = delete;
    ~PythonPeer();

    /// With its name: "Mesa 3.3.1".
    std::string version() const { return answer('v'); }

    /// Starts anew, and takes the first step.
    void restart() const { answer('r'); }

    /// The same from these agents, and so is every later restart.
    void restart_from(const std::vector<Agent>& agents) const;

    /// Returns the processor's time in seconds.
    double take_turn() const { return std::stod(answer('s')); }

    /// By species, and then by id.
    std::vector<Agent> agents() const;

    double mean_neighbors() const { return std::stod(answer('n')); }

private:
    void write_start(const std::vector<Agent>& agents) const;
    std::string answer(char command) const;

    std::string file_;
    std::filesystem::path folder_;
    std::unique_ptr<Process> process_;
};

/// Those of a flat frame, by species.
std::vector<PythonPeer::Agent> agents_of(const Frame& frame);

}  // namespace throng::bench
