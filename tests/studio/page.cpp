#include "page.h"

#include <fmt/core.h>

#include <stdexcept>

#include "throng/scenario/loaded_inputs.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/scenario_run.h"
#include "throng/studio/protocol/envelope.h"

namespace throng::test {

const std::string pond = R"(title = "Pond"
steps = 500  # long enough
measure_every = 5

[vars]
pace = 0.3

[world]
size = [60, 40]

[obstacles]
count = 3
radius = 2
discs = [[30, 20, 4]]

[species.fish]
count = 40
speed = "= pace"

[species.fish.school]
update_neighborhood_every = 3

# The hunter.
[species.shark]
count = 2
chase = { prey = ["fish"], range = 9 }
)";

std::string envelope(const std::string& header, const std::string& body) {
    std::string bytes;
    for (unsigned shift = 0; shift < 32; shift += 8)
        bytes += static_cast<char>(header.size() >> shift);
    bytes += header;
    while (bytes.size() % 8 != 0) bytes += '\0';
    return bytes + body;
}

// A text in TOML is one in JSON too.

std::string recipe_json(const std::string& text, const std::string& sets) {
    return fmt::format(R"("name":"pond.toml","text":{},"sets":[{}])", to_toml(text), sets);
}

std::string sets_json(const std::vector<std::pair<std::string, std::string>>& sets) {
    std::string json;
    for (const auto& [path, toml] : sets) {
        json += fmt::format(R"({}{{"path":{},"toml":{}}})", json.empty() ? "" : ",", to_toml(path),
                            to_toml(toml));
    }
    return json;
}

std::string members_of(const Answer& answer) {
    const std::string message = studio::pack(*answer.header.table().find("result"));
    const std::size_t first = sizeof(std::uint32_t) + 1;
    return message.substr(first, message.rfind('}') - first);
}

RequestPart item_with(const RequestPart& list, const std::string& key, const std::string& wanted) {
    for (const RequestPart& item : list.items(1000))
        if (item[key].text() == wanted) return item;
    throw std::out_of_range("no item " + wanted);
}

RequestPart Answer::operator[](const std::string& key) const {
    if (!problem().empty()) throw std::runtime_error(problem());
    return RequestPart(header, "", body)["result"][key];
}

Page::Page(const studio::Budget& budget, std::shared_ptr<const studio::LiveSource> leader)
    : session({.send = [this](const std::string& message) { take(message); },
               .now = [this] { return clock += tick; },
               .execution = {.threads = 1, .memory_bytes = 200'000'000},
               .engine = "wasm",
               .budget = budget,
               .leader = std::move(leader)}) {}

void Page::take(const std::string& message) {
    clock += seconds_a_send;
    const studio::Message answer = studio::unpack(message);
    const Value& id = *answer.header.table().find("id");
    order.push_back(id.is_whole() ? id.whole() : -1);
    answers[order.back()] = {answer.header, std::string(answer.body)};
}

std::int64_t Page::post(const std::string& type, const std::string& members,
                        const std::string& body) {
    session.receive(envelope(fmt::format(R"({{"id":{},"type":"{}"{}{}}})", ++last_id_, type,
                                         members.empty() ? "" : ",", members),
                             body));
    return last_id_;
}

const Answer& Page::await(std::int64_t id) {
    while (!answers.contains(id)) {
        const std::optional<double> wait = session.work();
        if (answers.contains(id)) break;
        if (!wait) throw std::runtime_error("the request gets no answer");
        clock += *wait;
    }
    return answers.at(id);
}

const Answer& Page::attempt(const std::string& type, const std::string& members,
                            const std::string& body) {
    return await(post(type, members, body));
}

const Answer& Page::ask(const std::string& type, const std::string& members,
                        const std::string& body) {
    const Answer& answer = attempt(type, members, body);
    if (!answer.problem().empty()) throw std::runtime_error(type + ": " + answer.problem());
    return answer;
}

void Page::settle() {
    while (const std::optional<double> wait = session.work()) clock += *wait;
}

const Answer& Page::open(const std::string& text, const std::string& sets) {
    return ask("open", recipe_json(text, sets));
}

const Answer& Page::restart(const std::string& sets) {
    std::string recipe = members_of(ask("recipe"));
    const std::size_t end = recipe.rfind(R"(],"text":)");
    if (!sets.empty()) recipe.insert(end, (recipe[end - 1] == '[' ? "" : ",") + sets);
    return ask("open", recipe);
}

const Answer& Page::set(const std::string& path, const std::string& toml) {
    return edit(fmt::format(R"({{"kind":"set","values":[{}]}})", sets_json({{path, toml}})));
}

void Page::steps(int count) {
    for (int taken = 0; taken < count; ++taken) ask("step");
}

void Page::seek(std::int64_t step) {
    ask("seek", fmt::format(R"("step":{})", step));
}

const Answer& Page::frame() {
    ask("play", R"("playing":false)");
    settle();
    return ask("frame");
}

std::string Page::saved(const std::string& what) {
    if (what == "scenario") return ask("write", members_of(ask("recipe")))["text"].text();
    return ask("save", "\"what\":" + to_toml(what))["text"].text();
}

std::string Page::replayed_hash() {
    std::vector<std::string> notes;
    LoadedInputs inputs({}, notes);
    const auto played = ScenarioRun::start(parse_scenario(saved("start"), "start"), inputs, {1});
    played->replay(parse_edit_log(saved("edits"), "edits"));
    while (!played->is_over()) played->step();
    return fmt::format("{:016x}", played->hash());
}

}  // namespace throng::test
