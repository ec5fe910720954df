#include "throng/studio/session.h"

#include <utility>

#include "throng/formats/text_file.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/scenario.h"
#include "throng/studio/file_kinds.h"
#include "throng/studio/film/film_desk.h"
#include "throng/studio/open_run.h"
#include "throng/studio/painted_cells.h"
#include "throng/studio/protocol/failure.h"
#include "throng/studio/protocol/message_line.h"
#include "throng/studio/protocol/plain.h"
#include "throng/studio/trial.h"
#include "throng/studio/views/script_names.h"

namespace throng::studio {
namespace {

constexpr double slice_seconds = 0.01;
constexpr int most_moves_a_slice = 1000;  // a browser's clock may be coarse
/// A seek that is shorter than this shows only where it ends.
constexpr double seconds_between_seek_frames = 0.2;

/// Whether a request is about the present step, which during a seek is the one that it heads for.
bool needs_present(const std::string& type) {
    return type == "edit" || type == "hold" || type == "step" || type == "save" || type == "hash" ||
           type == "revise";
}

Value describe_built_in(const BuiltInScenario& scenario) {
    const std::string name(scenario.name);
    const Settings settings = parse_scenario(scenario.text, name);
    return object({{"name", name},
                   {"title", settings.get("title")},
                   {"about", settings.get("about")},
                   {"model", settings.get("model")},
                   {"text", std::string(scenario.text)}});
}

}  // namespace

class Session::Desk {
public:
    explicit Desk(Host host) : host_(std::move(host)), files_(host_) {
        host_.execution = resolved(host_.execution);
    }

    void receive(std::string_view message) {
        while (waiting_.is_full()) move_on();
        handle(message, !waiting_.is_empty());
    }

    std::optional<double> work() {
        const double end = host_.now() + slice_seconds;
        is_trials_turn_ = !is_trials_turn_ && !trials_.is_empty();
        for (int moves = 0; moves < most_moves_a_slice; ++moves) {
            offer_frame();
            if (is_trials_turn_ ? trials_.is_empty() : wait() != 0.0) break;
            if (moves > 0 && host_.now() >= end) break;
            if (is_trials_turn_) {
                work_on_trial();
            } else {
                move_on();
            }
        }
        return trials_.is_empty() ? wait() : 0;
    }

private:
    std::optional<double> wait() const {
        if (!waiting_.is_empty()) return 0;
        return run_ ? run_->player.wait() : std::nullopt;
    }

    bool is_seeking() const { return run_ && run_->player.timeline().seeking(); }

    void move_on() {
        if (!waiting_.is_empty() && !is_seeking()) {
            handle(waiting_.take(), false);
            return;
        }
        run().player.move_on();
        has_news_ = true;
    }

    OpenRun& run() {
        if (!run_) throw InputError("no scenario is open");
        return *run_;
    }

    void answer(const Value& id, Value result, const Body& body = {}) const {
        Value::Table header = object({{"id", id}});
        header.set("result", std::move(result));
        host_.send(pack(std::move(header), body.bytes()));
    }

    /// With the exception that is being handled.
    void refuse(const Value& id) const {
        host_.send(pack(object({{"id", id}, {"error", describe_failure(scenario_name_)}})));
    }

    void handle(std::string_view bytes, bool is_behind_others) {
        Value id;
        try {
            const Message message = unpack(bytes);
            const RequestPart request(message.header, "", message.body);
            id = request["id"].value();
            const std::string& type = request["type"].text();
            scenario_name_ = run_ ? run_->opened.name : "";
            if (type == "frame") {
                await_frame(id);
            } else if (is_behind_others || (is_seeking() && needs_present(type))) {
                waiting_.add(bytes);
            } else if (type == "trial") {
                if (trials_.is_full()) throw InputError("too many trials are waiting");
                trials_.add(bytes);
            } else {
                Body body;
                Value result = carry_out(type, request, body);
                answer(id, std::move(result), body);
            }
        } catch (...) {
            if (is_behind_others) {
                waiting_.add(bytes);  // to be refused in its turn
            } else {
                refuse(id.is_none() ? salvaged_id(bytes) : id);
            }
        }
    }

    Value carry_out(const std::string& type, const RequestPart& request, Body& body) {
        if (type == "hello") return hello();
        if (type == "decode")
            return object(
                {{"text", decode_text(request["bytes"].bytes(), request["name"].text())}});
        if (type == "identify")
            return identify_file(request["name"].text(), request["bytes"].bytes());
        if (type == "effect") return judge_effect(request["groups"]);
        if (type == "check") return check(request);
        if (type == "open") return open(request, body);
        if (type == "record") return run().record();
        if (type == "restore") return restore(request, body);
        if (type == "write") return write(request);
        if (type == "film") return open_film(request, body);
        if (type == "stageFilm") return film().stage(recipe_in(request));
        if (type == "filmModel")
            return film().lay_beside(recipe_in(request), files_, host_.execution, body);
        if (type == "revise") return revise(request, body);
        if (type == "names") return names(request);
        if (type == "recipe") return present_recipe();
        if (type == "edit") return edit(request["change"]);
        if (type == "diagram") return object({{"charts", run().diagram(request)}});
        if (type == "save") return object({{"text", run().saved(request["what"])}});
        if (type == "hash") {
            const ScenarioRun& played = run().player.timeline().played();
            return object({{"step", played.steps_taken()}, {"hash", played.hash_text()}});
        }
        if (type == "file") {
            files_.put(request);
        } else {
            has_news_ = true;  // even a failure may have moved the run
            steer(type, request);
        }
        return Value::Table{};
    }

    void steer(const std::string& type, const RequestPart& request) {
        if (type == "watch") {
            watch_ = watch_in(request);
        } else if (type == "pace") {
            pace_ = pace_in(request);
            if (run_) run_->player.set_pace(pace_);
        } else if (type == "play") {
            run().player.play(request["playing"].flag());
        } else if (type == "step") {
            run().player.step();
        } else if (type == "seek") {
            if (!is_seeking()) quiet_until_ = host_.now() + seconds_between_seek_frames;
            Player& player = run().player;
            player.seek(request["step"].whole(0, player.timeline().reached()));
        } else if (type == "hold") {
            run().player.hold(request["held"]);
        } else {
            request["type"].expected("a type of request");
        }
    }

    Value hello() const {
        return object({{"version", std::string(version())},
                       {"engine", host_.engine},
                       {"simd", host_.execution.simd},
                       {"threads", host_.execution.threads},
                       {"gallery", list_of(built_in_scenarios(), describe_built_in)}});
    }

    Value check(const RequestPart& request) {
        std::vector<std::string> notes;
        scenario_name_ = request["name"].text();
        files_.start(read_recipe(request, files_, notes).settings, host_.execution, notes);
        return object({{"warnings", list_of(notes)}});
    }

    Value write(const RequestPart& request) {
        std::vector<std::string> notes;
        scenario_name_ = request["name"].text();
        const Recipe recipe = read_recipe(request, files_, notes);
        return object(
            {{"text", text_of(recipe, *files_.start(recipe.settings, host_.execution, notes))}});
    }

    Recipe recipe_in(const RequestPart& request) {
        std::vector<std::string> notes;
        scenario_name_ = request["name"].text();
        return read_recipe(request, files_, notes);
    }

    const FilmDesk& film() const {
        if (!film_) throw InputError("no tracks are open");
        return *film_;
    }

    Value open_film(const RequestPart& request, Body& body) {
        std::optional<Scenery> world;
        if (request["inWorld"].flag()) world = run().player.timeline().played().frame().scenery;
        film_.reset();
        film_ = std::make_unique<FilmDesk>(request, world ? &*world : nullptr);
        return film_->describe(body);
    }

    Value present_recipe() {
        Value::Table recipe = describe_recipe(run().with_lasting_counts(run().recipe()));
        describe_hand_edits(run_->player.timeline(), recipe);
        return recipe;
    }

    Value edit(const RequestPart& change) {
        has_news_ = true;  // even a failure may have moved the run
        const Timeline& timeline = run().player.timeline();
        const std::int64_t before = timeline.edit_count();
        run_->player.edit(change);
        return object({{"acted", timeline.edit_count() > before}});
    }

    std::unique_ptr<OpenRun> started(Recipe recipe, const EditLog& edits,
                                     std::vector<std::string>& notes) {
        Timeline timeline(files_.start(recipe.settings, host_.execution, notes), edits, host_);
        Reporter reporter(recipe.original, last_version());
        return std::make_unique<OpenRun>(
            OpenRun{std::move(recipe), Player(std::move(timeline), pace_, host_),
                    std::move(reporter), std::nullopt, notes, files_.version()});
    }

    std::int64_t last_version() const { return run_ ? run_->reporter.last_version() : 0; }

    /// Makes `fresh` the open run, unless it is null, and tells of that run.
    Value show(std::unique_ptr<OpenRun> fresh, Body& body) {
        OpenRun& shown = fresh ? *fresh : run();
        Value opened =
            shown.reporter.describe_start(shown.player.timeline().played(), shown.warnings, body);
        if (fresh) run_ = std::move(fresh);
        for_frames_ = TimeBudget(TimeBudget::frames);
        has_news_ = true;
        return opened;
    }

    Value open(const RequestPart& request, Body& body) {
        std::vector<std::string> notes;
        scenario_name_ = request["name"].text();
        Recipe recipe = read_recipe(request, files_, notes);
        const RequestPart edits = request["edits"];
        auto fresh = started(
            std::move(recipe),
            edits.is_null() ? EditLog() : parse_edit_log(edits.text(), "edits.toml"), notes);
        Timeline& timeline = fresh->player.timeline();
        for (const Change& change : painting_of(request["painted"], timeline.played()))
            timeline.edit(change, false);
        return show(std::move(fresh), body);
    }

    Value restore(const RequestPart& record, Body& body) {
        std::vector<std::string> notes;
        scenario_name_ = record["start"]["name"].text();
        std::optional<Recipe> revised;
        if (!record["revised"].is_null()) revised = read_recipe(record["revised"], files_, notes);
        Recipe start = read_recipe(record["start"], files_, notes);
        EditLog edits = parse_edit_log_text(record["edits"].text(), "edits.toml");

        const bool is_open = run_ && run_->began_with(start, files_);
        auto fresh = is_open ? nullptr : started(std::move(start), edits, notes);
        OpenRun& restored = fresh ? *fresh : run();
        restored.follow(record, std::move(edits), host_);
        restored.revised = std::move(revised);
        const Recipe& latest = restored.revised ? *restored.revised : restored.opened;
        restored.player.timeline().learn_scripts(latest.settings);
        restored.reporter = Reporter(latest.original, last_version());
        quiet_until_ = host_.now() + seconds_between_seek_frames;
        return show(std::move(fresh), body);
    }

    Value revise(const RequestPart& request, Body& body) {
        has_news_ = has_news_ || !request["dry"].flag();
        return run().revise(request, files_, host_.execution, body);
    }

    Value names(const RequestPart& request) {
        const std::string& text = request["text"].text();
        try {
            return describe_script_names(recipe_of(scenario_name_, text, files_).settings);
        } catch (const InputError&) {
            return describe_script_names(run().recipe().settings);
        }
    }

    void await_frame(const Value& id) {
        if (const auto earlier = std::exchange(frame_id_, id)) {
            const Value failure = object({{"message", "a later request took this frame"}});
            host_.send(pack(object({{"id", *earlier}, {"error", failure}})));
        }
    }

    bool is_time_for_frame() const {
        const Player& player = run_->player;
        if (is_seeking() ? host_.now() < quiet_until_ : !player.is_at_drawn_step()) return false;
        return player.wait() != 0.0 || for_frames_.is_ready(player.timeline().seconds_stepped());
    }

    void offer_frame() {
        if (!frame_id_ || !run_ || !has_news_ || !is_time_for_frame()) return;
        const Value id = *frame_id_;
        frame_id_.reset();
        has_news_ = false;
        try {
            Timeline& timeline = run_->player.timeline();
            timeline.measure();
            const double began = host_.now();
            Body body;
            Value frame = run_->reporter.describe_frame(run_->player, watch_, body);
            answer(id, std::move(frame), body);
            for_frames_.spend(timeline.seconds_stepped(), host_.now() - began);
            quiet_until_ = host_.now() + seconds_between_seek_frames;
        } catch (...) {
            refuse(id);
        }
    }

    void work_on_trial() {
        try {
            if (!trial_) {
                const Message message = unpack(trials_.first());
                const RequestPart request(message.header, "", message.body);
                trial_id_ = request["id"].value();
                scenario_name_ = request["name"].text();
                trial_.emplace(request, files_, host_);
            }
            std::optional<Value> result = trial_->go_on();
            if (!result) return;
            answer(trial_id_, std::move(*result));
        } catch (...) {
            refuse(trial_id_);
        }
        trial_.reset();
        trials_.take();
    }

    Host host_;
    FileStore files_;
    std::unique_ptr<OpenRun> run_;
    std::unique_ptr<FilmDesk> film_;
    Pace pace_;
    Watch watch_;
    std::string scenario_name_;  // whose lines a failure may name
    MessageLine waiting_;

    std::optional<Value> frame_id_;
    bool has_news_ = false;
    double quiet_until_ = 0;
    TimeBudget for_frames_{TimeBudget::frames};

    MessageLine trials_;
    std::optional<Trial> trial_;  // the first of them
    Value trial_id_;
    bool is_trials_turn_ = false;
};

Session::Session(Host host) : desk_(std::make_unique<Desk>(std::move(host))) {}

Session::~Session() = default;

// All that can still throw here is a `send` that fails, or the want of memory for a refusal.

void Session::receive(std::string_view message) {
    try {
        desk_->receive(message);
    } catch (...) {
        return;
    }
}

std::optional<double> Session::work() {
    try {
        return desk_->work();
    } catch (...) {
        return slice_seconds;
    }
}

}  // namespace throng::studio
