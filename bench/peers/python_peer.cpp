#include "python_peer.h"

#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "../engine.h"
#include "throng/io/files.h"
#include "throng/scenario/scenario.h"

namespace throng::bench {

PythonPeer::PythonPeer(const Script& script, const Settings& settings, int steps_a_turn)
    : file_(script.file) {
    static int made = 0;
    folder_ = scratch_path().concat("-" + std::to_string(++made));
    std::filesystem::create_directory(folder_);
    write_file(folder_ / "scenario.toml", write_scenario(settings));
    write_start(agents_of(start(settings, {1})->frame()));

    const char* python = std::getenv("THRONG_PYTHON");
    // malloc keeps large arrays for reuse, which makes Mesa three times as fast among many agents.
    std::vector<std::string> words{"env", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1",
                                   "MALLOC_MMAP_THRESHOLD_=30000000",
                                   "MALLOC_TRIM_THRESHOLD_=1000000000"};
    words.insert(words.end(),
                 {python ? python : "python3", THRONG_SOURCE_DIR "/bench/peers/" + file_,
                  folder_.string(), std::to_string(steps_a_turn)});
    for (const int number : script.numbers) words.push_back(std::to_string(number));
    process_ = std::make_unique<Process>(words);
}

PythonPeer::~PythonPeer() {
    process_.reset();
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void PythonPeer::write_start(const std::vector<Agent>& agents) const {
    write_file(folder_ / "start.f64",
               {reinterpret_cast<const char*>(agents.data()), agents.size() * sizeof(Agent)});
}

void PythonPeer::restart_from(const std::vector<Agent>& agents) const {
    write_start(agents);
    restart();
}

std::vector<PythonPeer::Agent> PythonPeer::agents() const {
    answer('w');
    const std::string bytes = read_file(folder_ / "now.f64");
    std::vector<Agent> now(bytes.size() / sizeof(Agent));
    std::memcpy(now.data(), bytes.data(), now.size() * sizeof(Agent));
    return now;
}

std::string PythonPeer::answer(char command) const {
    try {
        process_->ask(command);
    } catch (const std::runtime_error&) {
        throw std::runtime_error(file_ + " did not answer; ./dev bench --peers installs the peers");
    }
    return process_->read_line();
}

std::vector<PythonPeer::Agent> agents_of(const Frame& frame) {
    std::vector<PythonPeer::Agent> agents;
    for (const SpeciesFrame& species : frame.species) {
        for (std::size_t i = 0; i < species.ids.size(); ++i) {
            agents.push_back({species.positions[2 * i], species.positions[2 * i + 1],
                              species.headings[2 * i], species.headings[2 * i + 1]});
        }
    }
    return agents;
}

}  // namespace throng::bench
