#include "throng/scenario/events/events.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/scenario/events/edit_log.h"
#include "throng/scenario/text/paths.h"
#include "throng/script/syntax.h"
#include "throng/simulation/board.h"

namespace throng {
namespace {

Event read_event(const Settings& settings, const std::string& name,
                 const std::vector<std::string>& metrics) {
    Event event{name};
    const auto path = [&](const char* key) { return join_path(event.table(), key); };
    const auto whole_or = [&](const char* key, std::int64_t otherwise) {
        return settings.is_set(path(key)) ? settings.get(path(key)).whole() : otherwise;
    };
    event.every = whole_or("every", 0);
    event.at = whole_or("at", event.every);
    event.steps_in_a_row = whole_or("for", 1);
    event.stops = settings.get(path("stop")).flag();
    if (settings.is_set(path("if_undefined")))
        event.if_undefined = settings.get(path("if_undefined")).flag();

    const Entries& used = settings.used_at(event.table());
    for (const std::string& key : used.values_in(event.table())) {
        if (key == "when" || !used.values.at(path(key.c_str())).written.is_none())
            event.has_formula = true;
    }

    const bool is_timed = settings.is_set(path("at")) || settings.is_set(path("every"));
    if (!settings.is_set(path("when"))) {
        if (settings.is_set(path("for")))
            settings.refuse(path("for"),
                            "this counts the steps for which `when` holds; add a `when`");
        if (event.if_undefined)
            settings.refuse(path("if_undefined"),
                            "this is about the metric of `when`; add a `when`");
        if (!is_timed)
            settings.refuse(event.table(), "it has no trigger; give it `at`, `every` or `when`");
        return event;
    }
    if (is_timed) {
        settings.refuse(path(settings.is_set(path("at")) ? "at" : "every"),
                        "the event has `when` too; give it one trigger, or make two events");
    }
    try {
        event.when.emplace(settings.get(path("when")).text(), metrics, settings);
    } catch (const InputError& error) {
        settings.refuse(path("when"), error.what());
    }
    return event;
}

bool is_inside(const Region& region, const double* position, int dimensions) {
    for (int axis = 0; axis < dimensions; ++axis)
        if (position[axis] < region.low[axis] || position[axis] > region.high[axis]) return false;
    return true;
}

/// Those with the highest ids go first, as agents do.
void remove_cells(const Board& board, Board::Holder species, const CellBox& box, std::int64_t most,
                  RemoveAgents& edit, const std::function<void(const RemoveAgents&)>& remove) {
    constexpr std::size_t ids_an_edit = 1U << 16U;
    for (std::uint32_t y = box.top; y-- > box.bottom && most > 0;) {
        for (std::uint32_t x = box.right; x-- > box.left && most > 0;) {
            if (board.at(x, y) != species) continue;
            edit.ids.push_back(board.id_of(x, y));
            --most;
        }
        if (edit.ids.size() < ids_an_edit) continue;
        remove(edit);
        edit.ids.clear();
    }
}

}  // namespace

std::vector<Event> read_events(const Settings& settings, const std::vector<std::string>& metrics) {
    const std::vector<std::string> names = settings.names("events");
    if (names.size() > max_events) {
        settings.refuse("events",
                        fmt::format("there are {}; the most is {}, and `every` repeats one",
                                    names.size(), max_events));
    }
    std::vector<Event> events;
    events.reserve(names.size());
    for (const std::string& name : names) events.push_back(read_event(settings, name, metrics));
    return events;
}

void reread_events(const Settings& settings, const SetParameters& edit,
                   const std::vector<std::string>& metrics, std::vector<Event>& events) {
    const auto changes = [&](std::string_view table) {
        return std::any_of(edit.values.begin(), edit.values.end(),
                           [&](const SetParameter& one) { return one.path.starts_with(table); });
    };
    if (changes("events")) {
        events = read_events(settings, metrics);
    } else if (changes("vars")) {
        for (Event& event : events)
            if (event.has_formula) event = read_event(settings, event.name, metrics);
    }
}

bool is_variable_used(const Settings& settings, const std::string& name) {
    if (settings.used().used_variables.contains(name)) return true;
    for (const auto& [path, entry] : settings.used().values) {
        const Parameter& parameter = *settings.find(path);
        if (entry.value.is_text() && parameter.holds_script &&
            script::mentions(entry.value.text(), name))
            return true;
    }
    return false;
}

std::optional<SetParameters> values_set(const Settings& settings, const Event& event) {
    const std::string table = event.table() + ".set";
    std::map<std::string, Value> values;  // by path, so a whole value comes before its parts
    for (const std::string& key : settings.names(table)) {
        const std::string path = join_path(table, key);
        try {
            for (const auto& [target, value] :
                 live_assignments(settings, key, settings.get(path))) {
                if (target == "steps") throw InputError("to end a run, use stop = true");
                if (!values.emplace(target, value).second)
                    throw InputError(fmt::format("the event sets {} twice; keep one", target));
            }
        } catch (const InputError& error) {
            settings.refuse(path, error.what());
        }
    }
    if (values.empty()) return std::nullopt;
    SetParameters edit;
    for (const auto& [path, value] : values) edit.values.push_back({path, value});
    return edit;
}

void remove_agents(const Simulation& simulation, const Event& event,
                   const std::function<void(const RemoveAgents&)>& remove) {
    const Settings& settings = simulation.settings();
    const std::string table = event.table() + ".remove";
    if (!settings.has_table(table)) return;
    RemoveAgents edit{
        settings.get(table + ".species").text(), {}, settings.get(table + ".dead").flag()};
    const std::optional<Region> region = region_in(settings, table);
    const Frame frame = simulation.frame();
    const int dimensions = frame.scenery.dimensions;
    const Value& count = settings.get(table + ".count");
    const std::int64_t most = count.is_whole() ? count.whole() : INT64_MAX;
    for (std::size_t index = 0; index < frame.species.size(); ++index) {
        const SpeciesFrame& species = frame.species[index];
        if (species.name != edit.species) continue;
        if (const auto& board = frame.board)
            remove_cells(*board, index, region ? board->cells_in(*region) : board->whole(), most,
                         edit, remove);
        for (std::size_t i = 0; i < species.ids.size(); ++i)
            if (!region || is_inside(*region, &species.positions[i * dimensions], dimensions))
                edit.ids.push_back(species.ids[i]);
    }
    if (most < std::ssize(edit.ids))
        edit.ids.erase(edit.ids.begin(), edit.ids.end() - static_cast<std::ptrdiff_t>(most));
    remove(edit);
}

std::optional<ScatterAgents> agents_added(const Settings& settings, const Event& event) {
    const std::string table = event.table() + ".add";
    if (!settings.has_table(table)) return std::nullopt;
    ScatterAgents edit{settings.get(table + ".species").text(),
                       static_cast<std::uint32_t>(settings.get(table + ".count").whole()),
                       region_in(settings, table)};
    if (const Value& heading = settings.get(table + ".heading"); !heading.is_none())
        edit.heading = heading.number();
    return edit;
}

std::optional<Region> region_in(const Settings& settings, const std::string& table) {
    const std::string path = table + ".region";
    if (!settings.is_set(path)) return std::nullopt;
    try {
        return region_from(settings.get(path));
    } catch (const InputError& error) {
        settings.refuse(path, error.what());
    }
}

std::string_view reason_of(const InputError& refusal) {
    const std::string_view text = refusal.what();
    return text.starts_with("the edit at step ") ? text.substr(text.find(": ") + 2) : text;
}

}  // namespace throng
