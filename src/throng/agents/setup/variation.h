#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/core/random.h"
#include "throng/params/by_agent.h"
#include "throng/params/distribution.h"

namespace throng {

/// For each parameter that names a column of a start file, by path: its value in each row.
using StartValues = std::map<std::string, std::shared_ptr<const std::vector<float>>>;

/// A parameter of which each agent of a species has its own value, in a column.
class Variation {
public:
    static constexpr const char* needs_restart =
        "a start file is read only at the start, so this needs a restart";

    /// The value at `path` must be a number, or one of the forms of by_agent(). One that a script
    /// sets may go on to any value in its range. Throws InputError.
    Variation(const Settings& settings, const std::string& path, const StartValues& start_values,
              bool is_scripted = false);

    /// The path within the species: "school.weight".
    const std::string& key() const { return key_; }
    const std::string& unit() const { return unit_; }
    bool is_from_file() const { return cells_ != nullptr; }

    /// For kernels that find the values in this column of their table.
    ByAgent in_column(Word column) const;
    bool allows(float value) const;

    /// The step of `random_key` has no effect. Where values come from the start file, an agent that
    /// has no `row` in it gets those of a random row; InputError if the file has none.
    float value_for(RandomKey random_key, Word id, std::optional<std::size_t> row = {}) const;

    bool operator==(const Variation& other) const {
        return key_ == other.key_ && given_ == other.given_ && scripted_ == other.scripted_;
    }

private:
    std::string path_;
    std::string key_;
    std::string unit_;
    Value given_;
    std::optional<Distribution> distribution_;
    std::shared_ptr<const std::vector<float>> cells_;
    std::optional<Range> scripted_;
    float lowest_ = 0;
    float median_ = 0;
    float highest_ = 0;
};

}  // namespace throng
