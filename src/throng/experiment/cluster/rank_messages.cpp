#include "throng/experiment/cluster/rank_messages.h"

#include <tuple>

#include "throng/experiment/fit/fit_runs.h"
#include "throng/experiment/shared_inputs.h"
#include "throng/experiment/sweep_context.h"
#include "throng/scenario/models.h"

namespace throng {

// NOLINTBEGIN(misc-use-internal-linkage): the library finds them in the namespace of their types
void to_json(Content& content, const Value& value);
void from_json(const Content& content, Value& value);
void to_json(Content& content, const std::optional<Span>& span);
void from_json(const Content& content, std::optional<Span>& span);
// NOLINTEND(misc-use-internal-linkage)

namespace {

// Structs are taken apart by structured bindings, so that a new member stops the compiler here.

auto members_of(Value::Table& table) {
    auto& [keys, values] = table;
    return std::tie(keys, values);
}

auto members_of(Settings::Given& given) {
    auto& [path, value, origin] = given;
    return std::tie(path, value, origin);
}

auto members_of(Axis& axis) {
    auto& [name, label, unit, paths, values, span, is_whole, cases] = axis;
    return std::tie(name, label, unit, paths, values, span, is_whole, cases);
}

/// All but the settings, which have no empty state to be read into, and the references, which only
/// the report needs.
auto members_of(Experiment& experiment) {
    auto& [title, about, scenario, settings, sets, axes, design, samples, seeds, series, metrics,
           references, hold, command] = experiment;
    return std::tie(title, about, scenario, sets, axes, design, samples, seeds, series, metrics,
                    hold, command);
}

/// Without the settings too, and the frame rate, which may be missing.
auto members_of(FitRound& round) {
    auto& [settings, files, filming, frames, target, paths, first_run, values] = round;
    auto& [species, steps_a_frame, scale, sees_walls, frame_step, fps, unit, smoothing] = filming;
    auto& [lags, names, samples] = target;
    return std::tie(files, frames, paths, first_run, values, species, steps_a_frame, scale,
                    sees_walls, frame_step, unit, smoothing, lags, names, samples);
}

auto members_of(RunResult& result) {
    auto& [run, seed, error, hash, steps, stopped_by, step_seconds, outcomes, series_steps,
           series_values] = result;
    return std::tie(run, seed, error, hash, steps, stopped_by, step_seconds, outcomes, series_steps,
                    series_values);
}

template <class T>
concept Listed = requires(T& item) { members_of(item); };

}  // namespace

// NOLINTBEGIN(misc-use-internal-linkage): likewise
template <Listed T>
void to_json(Content& content, T item) {
    std::apply([&](const auto&... members) { content = Content::array({Content(members)...}); },
               members_of(item));
}

template <Listed T>
void from_json(const Content& content, T& item) {
    std::size_t next = 0;
    std::apply([&](auto&... members) { (content.at(next++).get_to(members), ...); },
               members_of(item));
}
// NOLINTEND(misc-use-internal-linkage)

void to_json(Content& content, const Value& value) {
    if (value.is_flag()) content = value.flag();
    if (value.is_number())
        content = value.is_whole() ? Content(value.whole()) : Content(value.number());
    if (value.is_text()) content = value.text();
    if (value.is_list()) content = value.list();
    if (value.is_table()) content["table"] = value.table();
}

void from_json(const Content& content, Value& value) {
    if (content.is_boolean()) value = content.get<bool>();
    if (content.is_number_integer()) value = content.get<std::int64_t>();
    if (content.is_number_float()) value = content.get<double>();
    if (content.is_string()) value = content.get<std::string>();
    if (content.is_array()) value = content.get<Value::List>();
    if (content.is_object()) value = content.at("table").get<Value::Table>();
}

void to_json(Content& content, const std::optional<Span>& span) {
    if (span) content = {span->low, span->high};
}

void from_json(const Content& content, std::optional<Span>& span) {
    if (!content.is_null()) span = {content.at(0).get<double>(), content.at(1).get<double>()};
}

std::shared_ptr<const std::string> compose(Subject subject, const Content& content) {
    const auto bytes = std::make_shared<std::string>(1, static_cast<char>(subject));
    Content::to_msgpack(content, *bytes);
    return bytes;
}

Content content_of(const std::string& message) {
    return Content::from_msgpack(message.begin() + 1, message.end());
}

namespace {

Content pack_settings(const Settings& settings) {
    const Entries& entries = settings.given();
    std::vector<Settings::Given> given;
    given.reserve(entries.tables.size() + entries.values.size());
    for (const auto& [path, origin] : entries.tables) given.push_back({path, Value(), origin});
    for (const auto& [path, entry] : entries.values)
        given.push_back({path, entry.value, entry.origin});
    Content content{{"source", entries.tables.at("")}, {"given", given}};
    for (const ModelType* model : all_models())
        if (&model->schema == &settings.model_schema()) content["model"] = model->name;
    return content;
}

Settings unpack_settings(const Content& content) {
    const ModelType& model = find_model(content.at("model").get<std::string>());
    Settings settings(model.schema, content.at("source").get<std::string>());
    settings.give(content.at("given").get<std::vector<Settings::Given>>());
    return settings;
}

}  // namespace

Content pack(const RunSet& runs) {
    if (const auto* fit = dynamic_cast<const FitRuns*>(&runs)) {
        const FitRound& round = fit->round();
        return {{"settings", pack_settings(round.settings)},
                {"round", round},
                {"fps", round.filming.fps.value_or(0)}};
    }
    const auto& sweep = dynamic_cast<const SweepContext&>(runs);
    const Experiment& experiment = sweep.plan().experiment();
    return {{"settings", pack_settings(experiment.settings)},
            {"experiment", experiment},
            {"files", sweep.inputs().files()}};
}

std::unique_ptr<RunSet> unpack_runs(const Content& content, const ExecutionOptions& execution) {
    Settings settings = unpack_settings(content.at("settings"));
    if (content.contains("round")) {
        FitRound round{std::move(settings)};
        from_json(content.at("round"), round);
        if (const auto fps = content.at("fps").get<double>(); fps > 0) round.filming.fps = fps;
        return std::make_unique<FitRuns>(std::move(round), execution);
    }
    Experiment experiment{.settings = std::move(settings)};
    from_json(content.at("experiment"), experiment);
    std::vector<std::string> notes;  // rank 0 has the same
    return std::make_unique<SweepContext>(Plan(std::move(experiment)), execution, notes,
                                          content.at("files").get<InputFiles>());
}

Content pack(const RunResult& result) {
    return result;
}

RunResult unpack_result(const Content& content) {
    return content.get<RunResult>();
}

}  // namespace throng
