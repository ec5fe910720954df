#include "throng/bugs1991/bugs1991.h"

#include <utility>

#include "throng/bugs1991/battle.h"
#include "throng/bugs1991/views.h"

namespace throng::bugs1991 {
namespace {

/// A few hundred agents gain nothing from threads.
ExecutionOptions one_thread_of(const ExecutionOptions& wanted) {
    ExecutionOptions execution = resolved(wanted);
    if (execution.device != "cpu") {
        throw InputError("the model \"bugs-1991\" does not run on the device '" + execution.device +
                         "'; use the device 'cpu'");
    }
    execution.threads = 1;
    return execution;
}

class BugsSimulation final : public Simulation {
public:
    BugsSimulation(Battle battle, const ExecutionOptions& execution)
        : battle_(std::move(battle)), host_(std::make_unique<Device>(one_thread_of(execution))) {}

    const Settings& settings() const override { return battle_.settings; }
    std::int64_t steps_taken() const override { return battle_.step; }
    void step() override { take_step(battle_, sources_); }
    void apply(const Edit& edit) override { apply_edit(battle_, edit); }
    void check(const Change& change) const override { check_change(battle_, change); }
    Frame frame() const override { return frame_of(battle_); }
    std::vector<std::string> layer_names() const override { return bugs1991::layer_names(); }
    Layer layer(const std::string& name) const override { return layer_of(battle_, name); }
    std::vector<std::string> diagram_names() const override { return bugs1991::diagram_names(); }
    std::vector<Chart> diagram(const std::string& name) const override {
        return diagram_of(battle_, name);
    }
    std::optional<Explanation> explain(const std::string& species,
                                       std::uint32_t id) const override {
        return explain_bug(battle_, species, id);
    }
    const std::vector<MetricInfo>& metric_infos() const override { return metric_infos_; }
    void measure(std::vector<double>& values) const override {
        measure_battle(battle_, *host_, values);
    }
    Sides sides() const override { return {{battle_.sides[0].name}, {battle_.sides[1].name}}; }
    std::optional<double> metric(const std::string& name) const override {
        return metric_of(battle_, *host_, name);
    }
    std::uint64_t hash() const override { return hash_of(battle_); }
    void save(ByteWriter& writer) const override { save_battle(battle_, writer); }

private:
    Battle battle_;
    std::vector<MetricInfo> metric_infos_ = metric_infos_of(battle_);
    Sources sources_;
    std::unique_ptr<Device> host_;
};

std::unique_ptr<Simulation> start(const Settings& settings, Inputs& /*inputs*/,
                                  const ExecutionOptions& execution) {
    return std::make_unique<BugsSimulation>(start_battle(settings), execution);
}

std::unique_ptr<Simulation> load(const Settings& settings, ByteReader& reader,
                                 const ExecutionOptions& execution) {
    return std::make_unique<BugsSimulation>(load_battle(settings, reader), execution);
}

}  // namespace
}  // namespace throng::bugs1991

const throng::ModelType& throng::bugs_1991_model() {
    static const ModelType model{bugs1991::model_name, bugs1991::make_schema(), bugs1991::start,
                                 bugs1991::load};
    return model;
}
