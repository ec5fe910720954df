#pragma once

// The whole public interface of the C++ library. See docs/installing.md.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace throng {

/// Such as "0.2.0".
std::string library_version();

/// The living agents of one species, by rising id. On a board they are its cells, heading east.
struct Population {
    std::vector<std::uint32_t> ids;
    std::vector<double> positions;  ///< agents × dimensions, world units
    std::vector<double> headings;   ///< agents × dimensions, unit vectors
};

/// One run of a scenario. Bad input throws std::invalid_argument with the command line's message.
/// One thread at a time may call a simulator; different ones share nothing. One that was moved from
/// may only be assigned to or destroyed.
class Simulator {
public:
    /// `scenario` is a file or a built-in name. Each of `changes` is PATH=VALUE, as --set takes it.
    /// No number of `threads` changes a result; 0 takes every core.
    explicit Simulator(const std::string& scenario, const std::vector<std::string>& changes = {},
                       int threads = 0);

    /// Goes on from a checkpoint file, which save() or `throng run --out` wrote.
    static Simulator load(const std::string& checkpoint, int threads = 0);

    Simulator(Simulator&& other) noexcept;
    Simulator& operator=(Simulator&& other) noexcept;
    ~Simulator();

    /// Takes `count` steps, even past the scenario's end.
    void step(std::int64_t count = 1);
    std::int64_t steps_taken() const;

    /// Whether the scenario's last step is reached, or an event stops it here.
    bool is_over() const;

    /// Changes a parameter that may change during a run: PATH=VALUE.
    void set(const std::string& change);

    int dimensions() const;
    std::vector<std::string> species() const;
    Population population(const std::string& species) const;

    /// By names such as "fish.polarization"; empty where undefined.
    std::map<std::string, std::optional<double>> metrics() const;

    /// Of the state, as `throng run` prints it.
    std::string hash() const;

    /// What the command line would have warned of so far.
    std::vector<std::string> warnings() const;

    /// Writes a checkpoint file, which `throng run --resume` takes too.
    void save(const std::string& checkpoint) const;

private:
    struct [[gnu::visibility("hidden")]] Parts;
    explicit Simulator(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace throng

#pragma GCC visibility pop
