#include <optional>

#include "bridge.h"
#include "given_tracks.h"
#include "throng/io/scenario_changes.h"
#include "throng/report/fit/fit_folder.h"

namespace throng::python {
namespace {

/// `set` is a throng._tracks.Set. Returns the summary, and the posterior as CSV.
py::tuple fit(const py::object& set, const py::list& models, const std::vector<std::string>& free,
              const py::dict& values, std::optional<std::int64_t> runs,
              std::optional<std::int64_t> seed, std::int64_t threads,
              const std::optional<std::string>& out, bool force) {
    const ExecutionOptions execution = execution_with(threads, "", "cpu");
    FitRequest request{.sets = assignments(values),
                       .free = free,
                       .runs = runs,
                       .seed = seed,
                       .preparation = preparation_of(set.attr("preparation"))};
    for (const py::handle& model : models) {
        ScenarioSource& source = request.models.emplace_back(
            source_of(py::reinterpret_borrow<py::object>(model), find_scenario));
        if (py::isinstance<py::dict>(model))
            source.name = "model " + std::to_string(request.models.size());
    }
    Signals signals;
    const Given given(set.attr("given"), "--", signals);
    FitPlan plan;
    without_gil([&](Notes& notes) {
        plan = plan_fit(given.open(notes), request, execution);
        notes.insert(notes.end(), plan.notes.begin(), plan.notes.end());
    });
    std::vector<FittedModel> ranked;
    without_gil([&](Notes&) {
        interruptibly([&](const std::function<bool()>& go_on) {
            const FitOptions options{.watcher = {.go_on = go_on}};
            ranked = out ? fit_into_folder(*out, force, plan, execution, options)
                         : fit_models(plan, execution, options);
        });
    });
    return py::make_tuple(to_json(plan, ranked), py::bytes(posterior_csv(ranked)));
}

}  // namespace

void bind_fit(py::module_& module) {
    using py::arg;
    module.def("fit", &fit, arg("set"), arg("models"), arg("free"), arg("values"), arg("runs"),
               arg("seed"), arg("threads"), arg("out"), arg("force"));
}

}  // namespace throng::python
