#include "throng/agents/setup/variation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/error.h"
#include "throng/core/hash.h"

namespace throng {

Variation::Variation(const Settings& settings, const std::string& path,
                     const StartValues& start_values, bool is_scripted)
    : path_(path),
      key_(path.substr(path.find('.', path.find('.') + 1) + 1)),
      unit_(settings.find(path)->unit),
      given_(settings.get(path)) {
    if (is_scripted) scripted_ = settings.find(path)->range;
    if (given_.is_number()) {
        lowest_ = median_ = highest_ = static_cast<float>(std::clamp(given_.number(), -3e38, 3e38));
        return;
    }
    if (given_.table().find("column") == nullptr) {
        const Distribution& distribution = distribution_.emplace(settings, path);
        lowest_ = static_cast<float>(distribution.lowest());
        median_ = static_cast<float>(distribution.quantile(0.5));
        highest_ = static_cast<float>(distribution.highest());
        return;
    }
    const auto found = start_values.find(path);
    if (found == start_values.end()) settings.refuse(path, needs_restart);
    cells_ = found->second;
    if (cells_->empty()) return;
    std::vector<float> cells = *cells_;
    const auto middle = cells.begin() + std::ssize(cells) / 2;
    std::nth_element(cells.begin(), middle, cells.end());
    lowest_ = *std::min_element(cells.begin(), middle + 1);
    median_ = *middle;
    highest_ = *std::max_element(middle, cells.end());
}

ByAgent Variation::in_column(Word column) const {
    ByAgent number(median_);
    number.largest = std::max(std::abs(lowest_), std::abs(highest_));
    if (scripted_) number.largest = std::max(number.largest, 1e-30F);  // so it is never taken for 0
    number.column = column;
    return number;
}

bool Variation::allows(float value) const {
    if (!scripted_) return value >= lowest_ && value <= highest_;
    const auto bound = [](double end) { return static_cast<float>(std::clamp(end, -3e38, 3e38)); };
    return value >= bound(scripted_->low) && value <= bound(scripted_->high);
}

float Variation::value_for(RandomKey random_key, Word id, std::optional<std::size_t> row) const {
    if (given_.is_number()) return median_;
    if (distribution_) {
        // The parameter takes the place of the step.
        const std::uint64_t parameter = hash_text(key_);
        random_key.step = static_cast<Word>(parameter);
        const auto random =
            draw_words(random_key, Purpose::own_value, id, static_cast<Word>(parameter >> 32U));
        return static_cast<float>(distribution_->quantile(fraction_of(random[0])));
    }
    if (cells_->empty()) {
        throw InputError(fmt::format(
            "{}: the start file has no row to take a new agent's value from; set a number first",
            path_));
    }
    // One row serves all parameters, so values that go together in the file stay together.
    random_key.step = 0;
    const std::uint64_t random = draw_words(random_key, Purpose::model_row, id)[0];
    return (*cells_)[row.value_or(random * cells_->size() >> 32U)];
}

}  // namespace throng
