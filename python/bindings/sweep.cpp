#include "throng/experiment/sweep/sweep.h"
#include "throng/report/report.h"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "bridge.h"
#include "throng/experiment/request.h"
#include "throng/experiment/sweep/results.h"
#include "throng/io/scenario_changes.h"

namespace throng::python {
namespace {

/// Text is what follows PATH= in --vary; anything else lists the values.
Request::Vary to_axis(const std::string& path, py::handle values) {
    if (py::isinstance<py::str>(values))
        return parse_vary(path + "=" + values.cast<std::string>(), "--vary");
    const Value levels = to_value(values, "--vary: " + path);
    if (!levels.is_list() || levels.list().empty()) {
        throw InputError(fmt::format(
            "--vary: {}: expected a list of values, or text such as \"LOW:HIGH:COUNT\"", path));
    }
    Request::Vary axis{.path = path, .origin = "--vary"};
    for (const Value& level : levels.list()) axis.values.push_back(to_toml(level));
    return axis;
}

template <class T>
void take(const py::dict& options, const std::string& name, std::optional<Sourced<T>>& into) {
    const py::object given = options[py::str(name)];
    if (!given.is_none()) into = {given.cast<T>(), "--" + name};
}

Request make_request(const py::object& scenario, const py::dict& vary, const py::dict& values,
                     const py::dict& options) {
    ScenarioSource source = source_of(scenario, find_experiment);
    Request request = parse_request(source).value_or(Request{.scenario = source});
    if (request.hold) {
        throw InputError(fmt::format("{}: this experiment is a ramp; run it with `throng ramp`",
                                     request.hold->origin));
    }
    for (const std::string& text : assignments(values)) {
        const std::size_t equals = text.find('=');
        request.sets.push_back({text.substr(0, equals), text.substr(equals + 1), "--set"});
    }
    for (const std::string path : {"steps", "seed"}) {
        const py::object given = options[py::str(path)];
        if (!given.is_none()) request.sets.push_back({path, py::str(given), "--" + path});
    }
    for (const auto& [path, levels] : vary) request.axes.push_back(to_axis(py::str(path), levels));
    take(options, "seeds", request.seeds);
    take(options, "design", request.design);
    take(options, "samples", request.samples);
    return request;
}

std::vector<RunResult> perform(const SweepContext& context, const ExecutionOptions& execution,
                               const std::optional<std::string>& out, bool replace) {
    std::vector<RunResult> runs;
    interruptibly([&](const std::function<bool()>& go_on) {
        const SweepWatcher watcher{.go_on = go_on};
        if (!out) {
            runs = sweep_in_memory(context, execution, watcher);
            return;
        }
        sweep_into_folder(*out, context, execution, {.replace = replace, .watcher = watcher});
        if (go_on()) Results(*out).for_each([&](const RunResult& run) { runs.push_back(run); });
    });
    return runs;
}

/// The columns of runs.csv, by name.
py::dict to_columns(const SweepContext& context, const std::vector<RunResult>& runs) {
    py::dict columns;
    const auto add = [&](const std::string& name, const auto& cell) {
        py::list column;
        for (const RunResult& run : runs) column.append(cell(run));
        columns[py::str(name)] = column;
    };
    add("run", [](const RunResult& run) { return run.run; });
    add("seed", [](const RunResult& run) { return run.seed; });
    const Plan& plan = context.plan();
    std::vector<Value::List> cells;
    cells.reserve(static_cast<std::size_t>(plan.points()));
    for (std::int64_t point = 0; point < plan.points(); ++point)
        cells.push_back(plan.cells(plan.values_at(point)));
    const std::vector<std::string> varied = plan.headings();
    for (std::size_t i = 0; i < varied.size(); ++i) {
        add(varied[i], [&](const RunResult& run) {
            const Value& cell = cells[static_cast<std::size_t>(plan.point_of(run.run))][i];
            // Lists and tables stay text, by which pandas can group.
            return from_value(cell.is_list() || cell.is_table() ? Value(to_toml(cell)) : cell);
        });
    }
    add("hash", [](const RunResult& run) { return run.hash; });
    const std::vector<std::string> outcomes = context.measures().headings();
    for (std::size_t i = 0; i < outcomes.size(); ++i)
        add(outcomes[i], [&](const RunResult& run) { return run.outcomes[i]; });
    add("error", [](const RunResult& run) { return py::bytes(run.error); });
    return columns;
}

py::dict sweep(const py::object& scenario, const py::dict& vary, const py::dict& values,
               const py::dict& options, std::int64_t threads, const std::optional<std::string>& out,
               bool force) {
    const ExecutionOptions execution = execution_with(threads, "", "cpu");
    const Request request = make_request(scenario, vary, values, options);
    std::unique_ptr<SweepContext> context;
    without_gil([&](Notes& notes) {
        context =
            std::make_unique<SweepContext>(Plan(make_experiment(request, notes)), execution, notes);
    });
    std::vector<RunResult> runs;
    without_gil([&](Notes&) { runs = perform(*context, execution, out, force); });
    return to_columns(*context, runs);
}

}  // namespace

void bind_sweep(py::module_& module) {
    using py::arg;
    module.def("sweep", &sweep, arg("scenario"), arg("vary"), arg("values"), arg("options"),
               arg("threads"), arg("out"), arg("force"));
}

}  // namespace throng::python
