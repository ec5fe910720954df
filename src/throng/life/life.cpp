#include "throng/life/life.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/hash.h"
#include "throng/core/text.h"
#include "throng/life/gaussian.h"
#include "throng/life/rules.h"
#include "throng/simulation/edit.h"
#include "throng/simulation/edit_checks.h"

namespace throng::life {
namespace {

constexpr std::uint32_t state_version = 1;
constexpr std::array<std::uint32_t, Board::species_count> colors{0x000000, 0xffffff};

ExecutionOptions processor_of(const ExecutionOptions& wanted) {
    ExecutionOptions execution = resolved(wanted);
    if (execution.device == "cpu") return execution;
    throw InputError(
        fmt::format("the model \"life\" does not run on the device '{}'; use the device 'cpu'",
                    execution.device));
}

/// Throws InputError if they are not valid, or need too much memory.
Rules checked_rules(const Settings& settings, std::uint64_t memory_bytes) {
    const Rules rules(settings);
    const double boards = 2 * Board::bytes_for(rules.width, rules.height);
    const double fields = rules.gaussian_width ? GaussianStepper::bytes_for(rules) : 0;
    // The fields index their sheets with 31 bits, and a browser its memory.
    const double most = sizeof(std::size_t) < 8 ? 0x1p31 : 0x1p34;
    const double allowed = std::min(static_cast<double>(memory_bytes), most);
    if (boards + fields <= allowed) return rules;
    const bool is_board = boards > allowed;
    settings.refuse(is_board ? "world.size" : "life.neighborhood",
                    fmt::format("a board of {} × {} needs about {} of memory, and may use {}; give "
                                "a smaller size{}",
                                rules.width, rules.height, format_bytes(boards + fields),
                                format_bytes(allowed), is_board ? "" : ", or eight neighbors"));
}

/// Whether no frame holds the board, on any thread.
bool is_unshared(const std::shared_ptr<Board>& board) {
    if (board.use_count() != 1) return false;
    std::atomic_thread_fence(std::memory_order_acquire);
    return true;
}

class LifeSimulation final : public Simulation {
public:
    /// With an empty board.
    LifeSimulation(Settings settings, const ExecutionOptions& execution)
        : settings_(std::move(settings)),
          memory_bytes_(execution.memory_bytes),
          rules_(checked_rules(settings_, memory_bytes_)),
          device_(processor_of(execution)),
          board_(std::make_shared<Board>(rules_.width, rules_.height)) {}

    void start(const CellPattern* pattern) {
        if (pattern) {
            place_pattern(*pattern, settings_, *board_);
        } else {
            fill_at_random(settings_, device_.workers(), *board_);
        }
    }

    const Settings& settings() const override { return settings_; }
    std::int64_t steps_taken() const override { return step_; }

    void step() override {
        if (!is_unshared(spare_)) spare_ = std::make_shared<Board>(rules_.width, rules_.height);
        if (rules_.gaussian_width) {
            if (!gaussian_) gaussian_ = std::make_unique<GaussianStepper>(device_, rules_);
            gaussian_->step(rules_, *board_, *spare_);
        } else {
            step_eight_neighbors(device_, rules_, *board_, *spare_);
        }
        board_.swap(spare_);
        ++step_;
    }

    void apply(const Edit& edit) override {
        check_step(edit, step_);
        if (const auto values = values_in(edit.change)) {
            set(*values);
        } else {
            paint(edit.change);
        }
    }

    void check(const Change& change) const override {
        if (const auto values = values_in(change)) {
            checked_rules(edited(settings_, *values, step_).settings, memory_bytes_);
        } else {
            check_cells(*board_, change);
        }
    }

    Frame frame() const override {
        Frame frame{.title = settings_.get("title").text(),
                    .step = step_,
                    .scenery = {.size = {1.0 * rules_.width, 1.0 * rules_.height, 0},
                                .wraps = rules_.wraps},
                    .board = board_};
        for (const Board::Holder species : {black, white}) {
            frame.species.push_back({.name = species_names[species],
                                     .color = colors[species],
                                     .figure = Glyph::marker});
        }
        return frame;
    }

    const std::vector<MetricInfo>& metric_infos() const override {
        static const std::vector infos{standard_metric(species_names[black], "alive", true),
                                       standard_metric(species_names[white], "alive", true)};
        return infos;
    }
    std::optional<double> metric(const std::string& name) const override {
        for (const Board::Holder species : {black, white})
            if (name == join_path(species_names[species], "alive"))
                return static_cast<double>(board_->count(species));
        throw std::out_of_range("there is no metric " + name);
    }
    void measure(std::vector<double>& values) const override {
        for (const Board::Holder species : {black, white})
            values.push_back(static_cast<double>(board_->count(species)));
    }

    std::uint64_t hash() const override {
        std::uint64_t folded = mix(mix(0, static_cast<std::uint64_t>(step_)), rules_.width);
        for (const Board::Holder species : {black, white})
            for (const Board::Bits word : board_->plane(species)) folded = mix(folded, word);
        return folded;
    }

    void save(ByteWriter& writer) const override {
        writer.put(state_version);
        writer.put(step_);
        for (const Board::Holder species : {black, white})
            writer.put_array(board_->plane(species).data(), board_->plane(species).size());
    }

    /// Reads what follows the version.
    void load(ByteReader& reader) {
        step_ = reader.get<std::int64_t>();
        require_intact(step_ >= 0 && step_ <= UINT32_MAX, "the step is out of range");
        for (const Board::Holder species : {black, white})
            reader.get_array(board_->plane(species).data(), board_->plane(species).size());
        require_intact(board_->is_sound(), "a cell has both colors, or lies outside the board");
    }

private:
    void set(const SetParameters& edit) {
        Settings after = edited(settings_, edit, step_).settings;
        const Rules rules = checked_rules(after, memory_bytes_);
        if (rules.gaussian_width != rules_.gaussian_width) gaussian_.reset();
        rules_ = rules;
        settings_ = std::move(after);
    }

    void paint(const Change& edit) {
        check_cells(*board_, edit);
        if (!is_unshared(board_)) {
            spare_.reset();  // so that there are no more than two boards at a time
            spare_ = std::exchange(board_, std::make_shared<Board>(*board_));
        }
        change_cells(
            *board_, edit,
            {static_cast<std::uint64_t>(settings_.get("seed").whole()), static_cast<Word>(step_)});
    }

    Settings settings_;
    std::uint64_t memory_bytes_;
    Rules rules_;
    Device device_;
    std::int64_t step_ = 0;
    // Frames share a board instead of copying it, and it is never written while one does.
    std::shared_ptr<Board> board_;
    std::shared_ptr<Board> spare_;
    std::unique_ptr<GaussianStepper> gaussian_;
};

std::unique_ptr<Simulation> start(const Settings& settings, Inputs& inputs,
                                  const ExecutionOptions& execution) {
    const Value& file = settings.get("life.pattern");
    const auto pattern = file.is_none() ? nullptr : inputs.pattern(file.text());
    auto simulation = std::make_unique<LifeSimulation>(
        pattern ? with_board_of(*pattern, settings, inputs) : settings, execution);
    simulation->start(pattern.get());
    return simulation;
}

std::unique_ptr<Simulation> load(const Settings& settings, ByteReader& reader,
                                 const ExecutionOptions& execution) {
    if (const auto version = reader.get<std::uint32_t>(); version != state_version) {
        throw InputError(fmt::format(
            "the saved state has version {}, and this throng reads version {}; use a newer throng",
            version, state_version));
    }
    const Rules rules(settings);
    require_intact(static_cast<double>(reader.remaining()) >=
                       sizeof(std::int64_t) + Board::bytes_for(rules.width, rules.height),
                   "it is shorter than its board");
    auto simulation = std::make_unique<LifeSimulation>(settings, execution);
    simulation->load(reader);
    return simulation;
}

}  // namespace
}  // namespace throng::life

const throng::ModelType& throng::life_model() {
    static const ModelType model{life::model_name, life::make_schema(), life::start, life::load};
    return model;
}
