#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <iterator>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "arguments.h"
#include "throng/core/text.h"
#include "throng/draw/picture.h"
#include "throng/io/result_folder.h"
#include "throng/io/scenario_changes.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/paths.h"
#include "throng/simulation/battlefield.h"
#include "throng/simulation/board.h"

namespace throng::python {
namespace {

using Names = std::vector<std::string>;

std::size_t index_of(const std::string& name, const Names& names, std::string_view kind) {
    const auto found = std::find(names.begin(), names.end(), name);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    throw InputError(fmt::format("there is no {} '{}'; {}", kind, name,
                                 names.empty() ? "this scenario has none" : suggest(name, names)));
}

/// Of the state, and of the parameters that differ by agent.
Names own_names(std::span<const SpeciesFrame> species) {
    Names names;
    for (const SpeciesFrame& one : species)
        for (const OwnValues& own : one.own_values)
            if (!has_word(names, own.name)) names.push_back(own.name);
    return names;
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
                const std::filesystem::path written =
                    folder->finish(run_, summary, [&](const Frame& last) {
                        const Battlefield field = battlefield_of(played());
                        return draw_picture(last, PictureFormat::png, {.battlefield = &field});
                    });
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

    py::array_t<std::int64_t> add(const std::string& name, const Numbers& positions,
                                  const std::optional<Numbers>& headings,
                                  const NamedNumbers& values) {
        AddAgents edit{name, to_points(positions, axes(), "positions"),
                       to_points(headings, axes(), "headings")};
        edit.values = to_agent_values(values, edit.positions.size());
        const std::optional<std::uint32_t> first = played().next_id(name);
        apply(edit);
        if (!first) return to_array<std::int64_t>(ids_from(edit));
        std::vector<std::uint32_t> ids(edit.positions.size());
        std::iota(ids.begin(), ids.end(), *first);
        return to_array<std::int64_t>(ids);
    }

    void move(const std::string& name, const std::vector<std::uint32_t>& ids,
              const Numbers& positions, const std::optional<Numbers>& headings) {
        apply(MoveAgents{name, ids, to_points(positions, axes(), "positions"),
                         to_points(headings, axes(), "headings")});
    }

    void remove(const std::string& name, const std::vector<std::uint32_t>& ids, bool dead) {
        apply(RemoveAgents{name, ids, dead});
    }

    void assign(const std::string& name, const std::vector<std::uint32_t>& ids,
                const NamedNumbers& values) {
        apply(AssignValues{name, ids, to_agent_values(values, ids.size())});
    }

    void set_patch(const std::string& name, const Numbers& values) {
        apply(SetPatch{name, to_raster(values)});
    }

    Names patches() const {
        const Settings& settings = played().settings();
        return settings.has_table("patches") ? settings.names("patches") : Names();
    }

    py::array_t<double> patch(const std::string& name) const {
        index_of(name, patches(), "patch");
        const Raster cells = played().layer(name).raster;
        return to_array<double>(cells.values, cells.width);
    }

    py::array_t<double> state(const std::string& species_name, const std::string& name) {
        const SpeciesFrame& one = frame().species[index_of(species_name, species(), "species")];
        return to_array<double>(
            one.own_values[index_of(name, own_names({&one, 1}), "state")].values);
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

    py::array_t<double> fallen(const std::string& name) {
        return to_array<double>(frame().species[index_of(name, species(), "species")].fallen,
                                axes());
    }

    /// A row for each shot: the species and ids of its shooter and target, and whether it hit; and
    /// another with both their places.
    py::tuple shots() {
        std::vector<std::int64_t> parties;
        std::vector<double> places;
        for (const auto& [shooter, target, outcome] : frame().shots) {
            if (outcome == Shot::Outcome::kill) continue;
            for (const Shot::Party& party : {shooter, target}) {
                parties.insert(parties.end(), {party.species, party.id});
                std::copy_n(party.position.begin(), axes(), std::back_inserter(places));
            }
            parties.push_back(outcome == Shot::Outcome::hit ? 1 : 0);
        }
        return py::make_tuple(to_array<std::int64_t>(parties, 5),
                              to_array<double>(places, 2 * axes()));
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
                      const std::optional<std::string>& layer_name,
                      const std::optional<std::string>& color_by) {
        const auto kind =
            static_cast<PictureFormat>(index_of(format, {"png", "svg", "pdf"}, "format"));
        const Frame& now = frame();
        if (color_by) index_of(*color_by, own_names(now.species), "state");
        std::string bytes;
        without_gil([&](Notes&) {
            const Battlefield field = battlefield_of(played());
            PictureOptions options{
                .width = width, .color_by = color_by.value_or(""), .battlefield = &field};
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

    std::size_t axes() {
        if (axes_ == 0) axes_ = static_cast<std::size_t>(frame().scenery.dimensions);
        return axes_;
    }

    Layer layer_named(const std::string& name) const {
        index_of(name, played().layer_names(), "layer");
        return played().layer(name);
    }

    /// Those of the agents that the last edit has added.
    std::vector<std::uint32_t> ids_from(const AddAgents& edit) {
        std::vector<std::uint32_t> ids;
        if (const Board* cells = frame().board.get()) {
            for (const Point& at : edit.positions)
                ids.push_back(
                    cells->id_of(std::min(static_cast<std::uint32_t>(at[0]), cells->width() - 1),
                                 std::min(static_cast<std::uint32_t>(at[1]), cells->height() - 1)));
            return ids;
        }
        ids = frame().species[index_of(edit.species, species(), "species")].ids;
        ids.erase(ids.begin(), ids.end() - std::min(std::ssize(ids), std::ssize(edit.positions)));
        return ids;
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
    std::size_t axes_ = 0;  // kept, since a frame for each edit would cost more than the edit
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
        .def("add", &Held::add, arg("species"), arg("positions"), arg("headings"), arg("values"))
        .def("move", &Held::move, arg("species"), arg("ids"), arg("positions"), arg("headings"))
        .def("remove", &Held::remove, arg("species"), arg("ids"), arg("dead"))
        .def("assign", &Held::assign, arg("species"), arg("ids"), arg("values"))
        .def("state", &Held::state, arg("species"), arg("name"))
        .def("patches", &Held::patches)
        .def("patch", &Held::patch, arg("name"))
        .def("set_patch", &Held::set_patch, arg("name"), arg("values"))
        .def("species", &Held::species)
        .def("agents", &Held::agents, arg("species"))
        .def("fallen", &Held::fallen, arg("species"))
        .def("shots", &Held::shots)
        .def("board", &Held::board)
        .def("metrics", &Held::metrics)
        .def("events", &Held::events)
        .def("undecided", &Held::undecided)
        .def("drop_rule", &Held::drop_rule, arg("species"))
        .def("layer", &Held::layer, arg("name"))
        .def("picture", &Held::picture, arg("format"), arg("width"), arg("layer"), arg("color_by"))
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
