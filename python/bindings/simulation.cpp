#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <optional>
#include <utility>

#include "bridge.h"
#include "throng/core/text.h"
#include "throng/draw/picture.h"
#include "throng/io/result_folder.h"
#include "throng/io/scenario_changes.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/paths.h"
#include "throng/simulation/board.h"
#include "throng/simulation/outside_rule.h"

namespace throng::python {
namespace {

using Names = std::vector<std::string>;

std::size_t index_of(const std::string& name, const Names& names, std::string_view kind) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    throw InputError(fmt::format("there is no {} '{}'; {}", kind, name,
                                 names.empty() ? "this scenario has none" : suggest(name, names)));
}

/// `rule` is a throng._rules.Rule, and must outlive the result.
OutsideRule to_rule(py::handle rule) {
    const auto wishes = [rule](const OutsideView& view) {
        std::vector<double> values;
        with_gil([&] {
            const auto axes = static_cast<std::size_t>(view.dimensions);
            const auto returned = rule.attr("wishes")(to_array<double>(view.agents.positions, axes),
                                                      to_array<double>(view.agents.headings, axes),
                                                      to_array<py::ssize_t>(view.pairs.agent),
                                                      to_array<py::ssize_t>(view.pairs.neighbor),
                                                      to_array<double>(view.pairs.offsets, axes),
                                                      to_array<double>(view.pairs.distances),
                                                      to_array<double>(view.others.headings, axes))
                                      .cast<Numbers>();
            values.assign(returned.data(), returned.data() + returned.size());
        });
        return values;
    };
    return {.species = rule.attr("species").cast<std::string>(),
            .range = rule.attr("range").cast<double>(),
            .with = rule.attr("others").cast<Names>(),
            .wishes = wishes};
}

std::vector<OutsideRule> to_rules(const py::tuple& rules) {
    std::vector<OutsideRule> all;
    for (const py::handle rule : rules) all.push_back(to_rule(rule));
    return all;
}

/// Rows from the top, with −1 for the first species and +1 for the second.
void write_signs(const Board& board, std::int8_t* next) {
    for (std::uint32_t y = board.height(); y-- > 0;) {
        const Board::Bits* negative = board.row(0, y);
        const Board::Bits* positive = board.row(1, y);
        for (std::uint32_t x = 0; x < board.width(); ++x) {
            const auto bit = [x](const Board::Bits* row) {
                return static_cast<int>(row[x / Board::word_bits] >> x % Board::word_bits & 1U);
            };
            *next++ = static_cast<std::int8_t>(bit(positive) - bit(negative));
        }
    }
}

/// A run, for one thread at a time: throng.Simulation holds the lock.
class Held {
public:
    Held(const py::object& scenario, std::optional<std::int64_t> seed,
         std::optional<std::int64_t> steps, const py::dict& values, std::int64_t threads)
        : execution_(execution_with(threads, "", "cpu")) {
        const ScenarioSource source = source_of(scenario, find_scenario);
        const ScenarioChanges changes{.steps = steps, .seed = seed, .sets = assignments(values)};
        without_gil([&](Notes& notes) {
            run_.simulation = start_changed(parse_scenario(source), changes, execution_, notes);
        });
    }

    Held(Run run, ExecutionOptions execution)
        : run_(std::move(run)), execution_(std::move(execution)) {}

    static Held load(const std::string& path, std::int64_t threads) {
        Held held({}, execution_with(threads, "", "cpu"));
        without_gil([&](Notes&) {
            held.run_ = load_checkpoint(ResultFolder::checkpoint_meant_by(path), held.execution_);
            held.origin_ = ResultFolder::Origin(path);
        });
        return held;
    }

    static Held restore(const std::string& bytes, std::int64_t threads) {
        Held held({}, execution_with(threads, "", "cpu"));
        without_gil([&](Notes&) {
            Checkpoint checkpoint = parse_checkpoint(bytes, "pickle");
            held.run_ = {ScenarioRun::resume(checkpoint, "pickle", "", held.execution_),
                         std::move(checkpoint.metrics)};
        });
        return held;
    }

    py::bytes snapshot() const {
        std::string bytes;
        without_gil([&](Notes&) {
            played().write_checkpoint([&](std::string_view piece) { bytes += piece; }, 0,
                                      run_.metrics, [](const std::string& path) { return path; });
        });
        return bytes;
    }

    void step(std::int64_t count, const py::tuple& own_rules) {
        const std::vector<OutsideRule> rules = to_rules(own_rules);
        without_gil([&](Notes& notes) {
            note_an_end(notes);
            Signals signals;
            for (std::int64_t i = 0; i < count && !played().stopped_by(); ++i) {
                take_step(rules);
                signals.check();
            }
        });
    }

    py::tuple run(const py::tuple& own_rules, const std::optional<std::string>& out,
                  std::int64_t record_every, bool replace, double checkpoint_seconds) {
        const std::vector<OutsideRule> rules = to_rules(own_rules);
        without_gil([&](Notes& notes) {
            note_an_end(notes);
            std::optional<ResultFolder> folder;
            if (out) {
                using Earlier = ResultFolder::Earlier;
                const bool goes_on = origin_.is_in(*out);
                const auto otherwise = replace ? Earlier::replace : Earlier::refuse;
                folder.emplace(*out, played(), goes_on ? Earlier::extend : otherwise, notes);
                if (goes_on && run_.record_every > 0) {
                    if (record_every == 0) record_every = run_.record_every;
                    folder->continue_tracks(origin_.checkpoint(), played().steps_taken());
                }
            }
            // As on the command line, Ctrl-C leaves the results so far and a checkpoint.
            Signals signals;
            std::exception_ptr interrupt;
            RunWatcher watcher{.go_on =
                                   [&](std::int64_t) {
                                       interrupt = failure_of([&] { signals.check(); });
                                       return !interrupt;
                                   },
                               .step = [&] { take_step(rules); }};
            if (folder) folder->follow(watcher, run_, execution_, checkpoint_seconds);
            run_.record_every = record_every;
            advance(run_, watcher);
            if (folder) {
                Summary summary;
                with_gil(
                    [&] { summary = summarize(run_, execution_); });  // it may read an exception
                const std::filesystem::path written = folder->finish(
                    run_, summary,
                    [](const Frame& last) { return draw_picture(last, PictureFormat::png, {}); });
                origin_ = ResultFolder::Origin(written);
            }
            if (run_.failure) std::rethrow_exception(std::exchange(run_.failure, nullptr));
            if (interrupt) std::rethrow_exception(interrupt);
        });
        return from_table(run_.metrics);
    }

    py::object get(const std::string& typed) const {
        const Settings& settings = played().settings();
        const Names paths = resolve_path(settings, typed, "get");
        if (paths.size() > 1 || !settings.find(paths.front()))
            throw InputError(fmt::format("get: {}: expected the path of one parameter", typed));
        return from_value(settings.get(paths.front()));
    }

    void set(const py::dict& values) {
        SetParameters edit;
        const Value given = to_value(values, "");
        const auto& [paths, items] = given.table();
        for (std::size_t i = 0; i < paths.size(); ++i) {
            try {
                for (SetParameter& one : live_assignments(played().settings(), paths[i], items[i]))
                    edit.values.push_back(std::move(one));
            } catch (const InputError& error) {
                throw InputError(fmt::format("{}: {}", paths[i], error.what()));
            }
        }
        apply(edit);
    }

    void add(const std::string& name, const Numbers& positions,
             const std::optional<Numbers>& headings) {
        apply(AddAgents{name, points(positions, "positions"), points(headings, "headings")});
    }

    void move(const std::string& name, const std::vector<std::uint32_t>& ids,
              const Numbers& positions, const std::optional<Numbers>& headings) {
        apply(MoveAgents{name, ids, points(positions, "positions"), points(headings, "headings")});
    }

    void remove(const std::string& name, const std::vector<std::uint32_t>& ids) {
        apply(RemoveAgents{name, ids});
    }

    Names species() {
        Names names;
        for (const SpeciesFrame& one : frame().species) names.push_back(one.name);
        return names;
    }

    py::dict agents(const std::string& name) {
        const std::size_t index = index_of(name, species(), "species");
        const Frame& now = frame();
        SpeciesFrame cells;
        if (now.board) without_gil([&](Notes&) { cells = cells_as_agents(now, index); });
        const SpeciesFrame& one = now.board ? cells : now.species[index];
        py::dict columns;
        columns["ids"] = to_array<std::int64_t>(one.ids);
        columns["positions"] = to_array<double>(one.positions, axes());
        columns["headings"] = to_array<double>(one.headings, axes());
        if (!one.boldness.empty()) columns["boldness"] = to_array<double>(one.boldness);
        for (const OwnValues& own : one.own_values)
            columns[py::str(own.name)] = to_array<double>(own.values);
        return columns;
    }

    py::array_t<std::int8_t> board() {
        if (!frame().board) {
            throw InputError(
                fmt::format("the model \"{}\" has no board; positions() tells where its agents are",
                            played().settings().get("model").text()));
        }
        const Board& cells = *frame().board;
        py::array_t<std::int8_t> signs({cells.height(), cells.width()});
        std::int8_t* const first = signs.mutable_data();
        without_gil([&](Notes&) { write_signs(cells, first); });
        return signs;
    }

    py::dict metrics() const {
        std::vector<Metric> all;
        without_gil([&](Notes&) { all = played().metrics(); });
        py::dict values;
        for (const auto& [name, value] : all)
            values[py::str(name)] = value.value_or(MetricTable::undefined);
        return values;
    }

    py::dict events() const {
        py::dict steps;
        for (const EventResult& event : played().event_results())
            steps[py::str(event.name)] = py::cast(event.step);
        return steps;
    }

    py::dict undecided() const {
        py::dict steps;
        for (const EventResult& event : played().event_results())
            if (event.undecided_since) steps[py::str(event.name)] = *event.undecided_since;
        return steps;
    }

    void drop_rule(const std::string& name) {
        const Settings& settings = played().settings();
        if (settings.find(python_rules_key) == nullptr || !settings.is_set(python_rules_key))
            return;
        Value::List steered = settings.get(python_rules_key).list();
        if (std::erase(steered, Value(name)) > 0) apply(SetParameter{python_rules_key, steered});
    }

    py::tuple layer(const std::string& name) const {
        Layer found;
        without_gil([&](Notes&) { found = layer_named(name); });
        return py::make_tuple(
            to_array<double>(found.raster.values, found.raster.width),
            py::make_tuple(found.low[0], found.high[0], found.low[1], found.high[1]), found.unit);
    }

    py::bytes picture(const std::string& format, int width,
                      const std::optional<std::string>& layer_name) {
        const auto kind =
            static_cast<PictureFormat>(index_of(format, {"png", "svg", "pdf"}, "format"));
        const Frame& now = frame();
        std::string bytes;
        without_gil([&](Notes&) {
            PictureOptions options{.width = width};
            Layer behind;
            if (layer_name) options.layer = &(behind = layer_named(*layer_name));
            bytes = draw_picture(now, kind, options);
        });
        return bytes;
    }

    const ScenarioRun& played() const { return *run_.simulation; }

private:
    const Frame& frame() {
        if (!frame_) frame_ = std::make_unique<Frame>(played().frame());
        return *frame_;
    }

    std::size_t axes() { return static_cast<std::size_t>(frame().scenery.dimensions); }

    Layer layer_named(const std::string& name) const {
        index_of(name, played().layer_names(), "layer");
        return played().layer(name);
    }

    std::vector<Point> points(const std::optional<Numbers>& rows, std::string_view what) {
        if (!rows || rows->size() == 0) return {};
        if (rows->ndim() != 2 || std::cmp_not_equal(rows->shape(1), axes())) {
            throw InputError(fmt::format("{}: expected the shape (agents, {}), not {}", what,
                                         axes(), std::string(py::str(rows->attr("shape")))));
        }
        std::vector<Point> all(static_cast<std::size_t>(rows->shape(0)));
        for (std::size_t i = 0; i < all.size(); ++i)
            std::copy_n(rows->data() + i * axes(), axes(), all[i].begin());
        return all;
    }

    /// The frame is dropped afterward, since a rule may read it during the step.
    void alter(const std::function<void()>& change) {
        const std::exception_ptr failure = failure_of(change);
        frame_.reset();
        if (failure) std::rethrow_exception(failure);
    }

    void take_step(const std::vector<OutsideRule>& rules) {
        alter([&] { run_.simulation->step_with(rules); });
    }

    void apply(const Change& change) {
        without_gil([&](Notes&) {
            alter([&] { run_.simulation->apply({played().steps_taken(), change}); });
        });
    }

    void note_an_end(Notes& notes) const {
        if (const auto event = played().stopped_by()) {
            notes.push_back(fmt::format(
                "the event '{0}' ended the run at step {1}; to go on, set events.{0}.stop to False",
                *event, played().steps_taken()));
        }
    }

    Run run_;
    ExecutionOptions execution_;
    ResultFolder::Origin origin_;
    std::unique_ptr<Frame> frame_;  // of the present state, once it has been asked for
};

}  // namespace

void bind_simulation(py::module_& module) {
    using Whole = std::optional<std::int64_t>;
    using py::arg;
    py::class_<Held>(module, "Simulation")
        .def(py::init<const py::object&, Whole, Whole, const py::dict&, std::int64_t>(),
             arg("scenario"), arg("seed"), arg("steps"), arg("values"), arg("threads"))
        .def_static("load", &Held::load, arg("path"), arg("threads"))
        .def_static("restore", &Held::restore, arg("snapshot"), arg("threads"))
        .def("snapshot", &Held::snapshot)
        .def("step", &Held::step, arg("count"), arg("rules"))
        .def("run", &Held::run, arg("rules"), arg("out"), arg("record"), arg("force"),
             arg("checkpoint_every"))
        .def("get", &Held::get, arg("path"))
        .def("set", &Held::set, arg("values"))
        .def("add", &Held::add, arg("species"), arg("positions"), arg("headings"))
        .def("move", &Held::move, arg("species"), arg("ids"), arg("positions"), arg("headings"))
        .def("remove", &Held::remove, arg("species"), arg("ids"))
        .def("species", &Held::species)
        .def("agents", &Held::agents, arg("species"))
        .def("board", &Held::board)
        .def("metrics", &Held::metrics)
        .def("events", &Held::events)
        .def("undecided", &Held::undecided)
        .def("drop_rule", &Held::drop_rule, arg("species"))
        .def("layer", &Held::layer, arg("name"))
        .def("picture", &Held::picture, arg("format"), arg("width"), arg("layer"))
        .def("layers", [](const Held& held) { return held.played().layer_names(); })
        .def("steps_taken", [](const Held& held) { return held.played().steps_taken(); })
        .def("stopped_by", [](const Held& held) { return held.played().stopped_by(); })
        .def("hash", [](const Held& held) { return held.played().hash_text(); })
        .def(
            "check_rule",
            [](const Held& held, const py::object& rule) {
                held.played().check_rule(to_rule(rule));
            },
            arg("rule"));
}

}  // namespace throng::python
