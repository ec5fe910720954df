#include "throng/experiment/fit/fit.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace throng {
namespace {

constexpr std::size_t posterior_samples = 500;

/// The runs of a round that the journal lacks.
class RoundQueue final : public RunQueue {
public:
    RoundQueue(const FitRound& round, std::size_t model, const FitOptions& options,
               std::int64_t& done)
        : model_(model),
          options_(&options),
          done_(&done),
          next_(round.first_run),
          end_(next_ + std::ssize(round.values)) {
        if (options.journal) results_ = options.journal->runs(model, next_, end_);
        left_ = end_ - next_ - std::ssize(results_);
    }

    std::int64_t left() const override { return left_; }
    bool go_on() const override { return options_->watcher.go_on(); }

    std::optional<std::int64_t> next() override {
        if (left_ == 0 || !go_on()) return std::nullopt;
        while (results_.contains(next_)) ++next_;
        --left_;
        return next_++;
    }

    void finish(const RunResult& result) override {
        if (options_->journal) options_->journal->add(model_, result);
        results_[result.run] = result;
        options_->watcher.kept(result, ++*done_);
    }

    const std::map<std::int64_t, RunResult>& results() const { return results_; }

private:
    std::size_t model_;
    const FitOptions* options_;
    std::int64_t* done_;
    std::int64_t next_;
    std::int64_t end_;
    std::int64_t left_ = 0;
    std::map<std::int64_t, RunResult> results_;
};

FittedParameter summarize_parameter(const FreeParameter& range, std::vector<double> shares) {
    FittedParameter parameter{range};
    for (const double share : shares) parameter.samples.push_back(range.at(share).number());
    std::ranges::sort(shares);
    parameter.best = range.at(shares[shares.size() / 2]);
    parameter.low = range.at(shares[shares.size() / 20]);
    parameter.high = range.at(shares[shares.size() - 1 - shares.size() / 20]);
    return parameter;
}

class ModelFitter {
public:
    ModelFitter(const FitPlan& plan, const ExecutionOptions& execution, const FitOptions& options)
        : plan_(plan),
          execution_(execution),
          options_(options),
          done_(options.journal ? options.journal->count() : 0) {
        options.watcher.began(done_);
    }

    FittedModel fit(std::size_t index) {
        const FitModel& model = plan_.models[index];
        FittedModel fitted{.model = &model, .settings = model.settings};
        FitRound round = model.round_like(plan_.fitted);
        abc::SequentialAbc search(model.free.size(), plan_.runs - judging_runs,
                                  static_cast<std::uint64_t>(model.settings.get("seed").whole()));
        for (auto points = search.propose(); !points.empty(); points = search.propose()) {
            round.first_run += std::ssize(round.values);
            round.values.assign(points.size(), {});
            for (std::size_t run = 0; run < points.size(); ++run)
                for (std::size_t axis = 0; axis < model.free.size(); ++axis)
                    round.values[run].push_back(model.free[axis].at(points[run][axis]));
            search.accept(perform(round, index, fitted));
        }

        const abc::Matrix posterior = search.posterior(posterior_samples);
        Value::List best;
        for (std::size_t axis = 0; axis < model.free.size(); ++axis) {
            std::vector<double> shares;
            shares.reserve(posterior.size());
            for (const abc::Vector& point : posterior) shares.push_back(point[axis]);
            fitted.parameters.push_back(summarize_parameter(model.free[axis], std::move(shares)));
            best.push_back(fitted.parameters.back().best);
        }
        fitted.settings = with_values(model.settings, round.paths, best);
        fitted.judgment = judge_model(plan_, model, best, execution_, options_.watcher.go_on);
        options_.watcher.kept({}, done_ += judging_runs);
        return fitted;
    }

private:
    std::vector<abc::Discrepancy> perform(const FitRound& round, std::size_t index,
                                          FittedModel& fitted) {
        const FitRuns runs(round, execution_);
        RoundQueue queue(round, index, options_, done_);
        if (options_.work) {
            options_.work(queue, runs);
        } else {
            run_on_threads(runs, queue, execution_);
        }
        if (queue.results().size() < round.values.size()) throw Cancelled();
        std::vector<abc::Discrepancy> found;
        for (const auto& [run, result] : queue.results()) {
            found.push_back(split_discrepancy(round.target, result.outcomes));
            if (result.failed() && fitted.failures++ == 0) fitted.first_failure = result.error;
        }
        if (round.first_run == 0 && 4 * fitted.failures > 3 * std::ssize(found))
            throw FailingModel(fmt::format("{}: {} of its first {} runs failed, such as this: {}",
                                           fitted.model->name, fitted.failures, found.size(),
                                           fitted.first_failure));
        return found;
    }

    const FitPlan& plan_;
    const ExecutionOptions& execution_;
    const FitOptions& options_;
    std::int64_t done_;
};

}  // namespace

bool FittedParameter::is_at_edge() const {
    const double margin = 0.05 * (range.high - range.low);
    return is_pinned_down() && (best.number() > range.high - margin ||
                                (range.low != 0 && best.number() < range.low + margin));
}

std::vector<FittedModel> fit_models(const FitPlan& plan, const ExecutionOptions& execution,
                                    const FitOptions& options) {
    ModelFitter fitter(plan, execution, options);
    std::vector<FittedModel> ranked;
    ranked.reserve(plan.models.size());
    for (std::size_t index = 0; index < plan.models.size(); ++index)
        ranked.push_back(fitter.fit(index));
    std::ranges::stable_sort(ranked, {}, [](const FittedModel& fitted) {
        return fitted.judgment.mean(&Score::held_out);
    });
    return ranked;
}

}  // namespace throng
