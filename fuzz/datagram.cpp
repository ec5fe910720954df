// A datagram is decoded, and then heard by a run, which nothing from the network may end.

#include "targets.h"
#include "throng/dis/gateway/gateway.h"
#include "throng/scenario/loaded_inputs.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/scenario_run.h"

namespace throng::fuzz {
namespace {

constexpr const char* exercise = R"(
world = { size = [100, 100], edges = "walls" }
dis.max_entities = 8
species.blue = { count = 3, enemies = ["red"], morale = {}, hits_to_kill = 2, fire.range = 200 }
species.red = { source = "dis", morale = {} }
species.tank = { source = "dis", force = "opposing", entity_type = "1:1:0:0:0:0:0" }
)";

/// Whether none has a fault.
bool decode_all(std::string_view datagram) {
    bool is_sound = true;
    do {
        const std::size_t before = datagram.size();
        const dis::Pdu pdu = dis::take_pdu(datagram);
        require(datagram.empty() || datagram.size() < before, "each PDU takes some bytes");
        is_sound = is_sound && !std::holds_alternative<dis::Fault>(pdu.body);
        const auto* read = std::get_if<dis::EntityState>(&pdu.body);
        if (!read) continue;
        dis::EntityState state = *read;
        state.records = 0;
        std::string bytes;
        dis::encode(pdu.header, state, bytes);
        std::string_view written = bytes;
        require(std::get<dis::EntityState>(dis::take_pdu(written).body) == state,
                "an entity's state reads back the same");
    } while (!datagram.empty());
    return is_sound;
}

void hear_twice(std::string_view datagram) {
    static const Settings scene = parse_scenario(exercise, "scene");
    std::vector<std::string> notes;
    LoadedInputs inputs({}, notes);
    const auto played =
        ScenarioRun::start(scene, inputs, {.threads = 1, .memory_bytes = 4'000'000});
    dis::Gateway gateway(*played, 1);
    for (const double now : {1.8e9, 1.8e9 + 2}) {
        gateway.receive(datagram, now);
        gateway.state_at(now);
        for (const Change& change : gateway.changes(now + 1))
            played->apply({played->steps_taken(), change});
        gateway.publish(now + 1);
        played->step();
    }
    for (std::size_t i = 0; i < gateway.outbox().size(); ++i)
        require(decode_all(gateway.outbox()[i]), "all that is sent is sound");
}

}  // namespace

void read_datagram(std::string_view bytes) {
    try {
        hear_twice(bytes);
    } catch (const InputError& error) {
        throw std::logic_error(std::string("a datagram has ended the run: ") + error.what());
    }
    if (!decode_all(bytes)) throw InputError("a PDU is dropped");
}

}  // namespace throng::fuzz
