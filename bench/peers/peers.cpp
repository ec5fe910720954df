#include "peers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <optional>

#include "../fields.h"
#include "../life.h"
#include "../process.h"
#include "chart.h"
#include "flocks.h"
#include "page.h"
#include "scripts.h"
#include "throng/core/error.h"
#include "throng/core/execution.h"
#include "throng/io/files.h"

namespace throng::bench {
namespace {

constexpr const char* page_path = THRONG_SOURCE_DIR "/docs/performance.md";
constexpr const char* chart_path = THRONG_SOURCE_DIR "/docs/images/peers.svg";
constexpr const char* readme_path = THRONG_SOURCE_DIR "/README.md";
/// The part that gives the README its figures, and the mark of those.
constexpr const char* headline = "fish-school";

void race_fields_peer(Findings& findings, bool /*is_quick*/) {
    const Pairing times = race_fftw();
    findings.results.push_back({"Six fields, 1024 × 1024", times.own, {{"FFTW", times.peer, 1.5}}});
    findings.versions.insert("FFTW " THRONG_FFTW_VERSION);
}

/// Its first line is "This is bgolly 3.3 Copyright ...".
std::string golly_version() {
    const std::string line = Process({"sh", "-c", "bgolly 2>/dev/null"}).read_line();
    const std::string before = "This is bgolly ";
    if (!line.starts_with(before))
        throw InputError("bgolly is not on the PATH; Debian has it in the package golly");
    return "Golly " + line.substr(before.size(), line.find(' ', before.size()) - before.size());
}

void race_life_peer(Findings& findings, bool is_quick) {
    findings.versions.insert(golly_version());
    for (const int steps : {200, 1000}) {
        const Pairing times = race_golly(steps);
        findings.results.push_back({fmt::format("Life, 1024 × 1024, {} steps", steps),
                                    times.own,
                                    {{"Golly's QuickLife", times.peer}}});
        if (is_quick) break;
    }
}

std::string processor() {
    std::ifstream facts("/proc/cpuinfo");
    for (std::string line; std::getline(facts, line);)
        if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
    return "an unnamed processor";
}

std::string text_of(const Findings& findings) {
    return fmt::format("{}\nMeasured on one core of {} ({}), built with {}.\nPeers: {}.\n",
                       table_of(findings.results), processor(), simd_targets().front(),
                       THRONG_COMPILER, fmt::join(findings.versions, ", "));
}

void write_headline(const Findings& findings) {
    write_file(page_path, with_figures(read_file(page_path), text_of(findings), headline));
    write_file(readme_path,
               with_text(read_file(readme_path), headline, headline_of(findings.results.front())));
    fmt::print("Wrote {} and {}.\n", page_path, readme_path);
}

}  // namespace

void race_peers(std::vector<std::string> words) {
    const bool is_quick = std::erase(words, "--quick") > 0;
    const std::vector<std::pair<std::string, void (*)(Findings&, bool)>> parts = {
        {"school", race_school_peers},  {"million", race_million_peers},
        {"mesa", race_mesa_school},     {"boids", race_boids_peers},
        {"scripts", race_script_peers}, {"fields", race_fields_peer},
        {"life", race_life_peer},       {headline, race_fish_school_peers},
    };
    std::vector<std::string> names;
    names.reserve(parts.size());
    for (const auto& part : parts) names.push_back(part.first);
    for (const std::string& word : words) {
        if (std::count(names.begin(), names.end(), word) == 0)
            throw InputError(fmt::format("--peers has no part '{}'; choose from {}, or add --quick",
                                         word, fmt::join(names, ", ")));
    }
    const bool writes = words.empty() && !is_quick;
    // What would fail after minutes.
    for (const char* path : {page_path, readme_path}) with_text(read_file(path), headline, "");
    if (writes) {
        with_figures(read_file(page_path), "");
        golly_version();
    }

    fmt::print("{}, {} cores, {}, one thread each. Medians over rounds, with their range.\n",
               processor(), core_count(), simd_targets().front());
    Findings findings;
    for (const auto& [name, part] : parts) {
        if (!words.empty() && std::count(words.begin(), words.end(), name) == 0) continue;
        // A core that idles during another's turn is slow for a while. Fields race in this thread.
        std::optional<OnOneCore> pinned;
        if (name != "fields") pinned.emplace();
        Findings apart;
        part(name == headline ? apart : findings, is_quick);
        if (name == headline && !is_quick) write_headline(apart);
    }
    if (findings.results.empty()) return;

    fmt::print("\n{}\n", table_of(findings.results));
    if (!writes) {
        fmt::print("This table is not written, since this was not a whole run.\n");
        return;
    }
    write_file(chart_path, chart_of(findings.results));
    write_file(
        page_path,
        with_figures(
            read_file(page_path),
            fmt::format(
                "![How many times faster throng is than each peer](images/peers.svg)\n\n{}{}\n",
                text_of(findings), findings.neighbors)));
    fmt::print("Wrote {} and {}.\n", page_path, chart_path);
}

}  // namespace throng::bench
