#include <fmt/core.h>

#include <map>

#include "dis/wire.h"
#include "support/checks.h"
#include "throng/core/text.h"
#include "throng/io/files.h"

namespace throng::test {
namespace {

using namespace dis;
using Cells = std::map<std::string, std::string>;

std::string text_of(const EntityId& id) {
    return fmt::format("{}:{}:{}", id.site, id.application, id.entity);
}

std::string text_of(const EntityType& type) {
    return fmt::format("{}:{}:{}:{}:{}:{}:{}", type.kind, type.domain, type.country, type.category,
                       type.subcategory, type.specific, type.extra);
}

std::string text_of(const Point& vector) {
    return fmt::format("{:.6f} {:.6f} {:.6f}", vector[0], vector[1], vector[2]);
}

Cells cells_of(const Warfare& shot) {
    return {{"entity_id", text_of(shot.shooter)},         {"target_id", text_of(shot.target)},
            {"munition_id", text_of(shot.munition)},      {"event_id", text_of(shot.event)},
            {"entity_type", text_of(shot.munition_type)}, {"velocity", text_of(shot.velocity)},
            {"location", text_of(shot.location)}};
}

Cells cells_of(const Pdu& pdu) {
    Cells cells;
    if (const auto* state = std::get_if<EntityState>(&pdu.body)) {
        cells = {
            {"entity_id", text_of(state->id)},
            {"force", std::to_string(state->force)},
            {"variable_records", std::to_string(state->records)},
            {"entity_type", text_of(state->type)},
            {"velocity", text_of(state->motion.velocity)},
            {"location", text_of(state->motion.location)},
            {"orientation", text_of(state->motion.orientation)},
            {"appearance", fmt::format("{:#010x}", state->appearance)},
            {"dead_reckoning", std::to_string(static_cast<int>(state->motion.reckoning))},
            {"marking", std::string(state->marking.begin(),
                                    std::find(state->marking.begin(), state->marking.end(), 0))}};
    } else if (const auto* fire = std::get_if<Fire>(&pdu.body)) {
        cells = cells_of(*fire);
        cells["range"] = fmt::format("{:.6f}", fire->range);
    } else if (const auto* detonation = std::get_if<Detonation>(&pdu.body)) {
        cells = cells_of(*detonation);
        cells["variable_records"] = std::to_string(detonation->records);
        cells["detonation_result"] = std::to_string(detonation->result);
    } else if (const auto* order = std::get_if<Request>(&pdu.body)) {
        cells = {{"entity_id", text_of(order->sender)},
                 {"target_id", text_of(order->receiver)},
                 {"request_id", std::to_string(order->request)}};
    }
    const Header& header = pdu.header;
    cells.insert({{"version", std::to_string(header.version)},
                  {"exercise", std::to_string(header.exercise)},
                  {"pdu_type", std::to_string(header.type)},
                  {"family", std::to_string(header.family)},
                  {"timestamp", std::to_string(header.timestamp)},
                  {"length", std::to_string(header.length)},
                  {"status", std::to_string(header.status)}});
    return cells;
}

std::vector<Pdu> decoded(std::string_view datagram) {
    std::vector<Pdu> pdus{take_pdu(datagram)};
    while (!datagram.empty()) pdus.push_back(take_pdu(datagram));
    return pdus;
}

std::optional<Fault> fault_of(const std::string& datagram) {
    const Pdu pdu = decoded(datagram).front();
    const auto* fault = std::get_if<Fault>(&pdu.body);
    return fault ? std::optional(*fault) : std::nullopt;
}

TEST(Codec, ThePdusOfOtherProgramsDecodeToTheirTable) {
    SKIP_WITHOUT_SHARED();
    std::string table = read_file(shared_path("data/dis/expected.csv"));
    std::erase(table, '\r');
    std::vector<std::string> rows = split(table, '\n');
    std::erase(rows, "");
    const std::vector<std::string> columns = split(rows[0], ',');
    ASSERT_EQ(rows.size(), 7);
    for (std::size_t row = 1; row < rows.size(); ++row) {
        const std::vector<std::string> cells = split(rows[row], ',');
        Cells expected;
        for (std::size_t i = 3; i < cells.size(); ++i)
            if (!cells[i].empty()) expected[columns[i]] = cells[i];
        const std::string file = read_file(shared_path("data/dis/" + cells[0]));
        const std::vector<Pdu> pdus = decoded(file.substr(std::stoul(cells[2])));
        ASSERT_EQ(pdus.size(), 1) << cells[0];
        EXPECT_EQ(cells_of(pdus[0]), expected) << cells[0];
    }
}

TEST(Codec, AnEntityStateHasTheStandardsLayoutAndReadsBack) {
    const EntityState state{{1, 0x0203, 0xfffd},
                            2,
                            0,
                            {3, 1, 0x0405, 6, 7, 8, 9},
                            {Reckoning::rvw, {2, 0, -1}, {1, 0, 0}, {0, 0, -2}, {0.5}, {0, 0, 4}},
                            0x00a50018,
                            {'a', 'b'}};
    std::string bytes;
    encode({6, 200, 0x89abcdee}, state, bytes);
    std::string hex;
    for (const char byte : bytes) hex += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    EXPECT_EQ(hex,
              "06c8010189abcdee00900000"
              "00010203fffd0200"
              "03010405060708090301040506070809"
              "3f8000000000000000000000"
              "40000000000000000000000000000000bff0000000000000"
              "0000000000000000c0000000"
              "00a50018"
              "04000000000000000000000000000000"
              "3f0000000000000000000000000000000000000040800000"
              "016162000000000000000000"
              "00000000");
    EXPECT_EQ(std::get<EntityState>(decoded(bytes).front().body), state);
}

TEST(Codec, FireAndDetonationReadBack) {
    const Warfare round{{1, 2, 3},  {4, 5, 6}, {7, 8, 9},     {10, 11, 12},
                        small_arms, 5000,      {0.1, 2e6, 3}, {4, -5, 6.5}};
    std::string bytes;
    encode({}, Fire{round, 55.5}, bytes);
    EXPECT_EQ(bytes.size(), 96);
    encode({}, Detonation{round, 32}, bytes);
    EXPECT_EQ(bytes.size(), 96 + 104);
    EXPECT_EQ(std::get<Fire>(decoded(bytes).at(0).body), (Fire{round, 55.5}));
    EXPECT_EQ(std::get<Detonation>(decoded(bytes).at(1).body), (Detonation{round, 32}));
}

TEST(Codec, EveryCutOfEveryPduIsTooShortWhateverItsLengthSays) {
    const EntityState state = soldier(1, {});
    for (const std::string& whole :
         {bytes_of(state), update_of(state), detonation_at({}), start_order(), stop_order()}) {
        EXPECT_EQ(fault_of(whole), std::nullopt);
        for (std::size_t size = 0; size < whole.size(); ++size) {
            EXPECT_EQ(fault_of(whole.substr(0, size)), Fault::too_short) << size;
            EXPECT_EQ(fault_of(with_length(whole, size)), Fault::too_short) << size;
        }
    }
    std::string without_its_records = bytes_of(state);
    without_its_records[19] = 1;
    EXPECT_EQ(fault_of(without_its_records), Fault::too_short);
}

TEST(Codec, StrangePdusAreNamed) {
    std::string whole = bytes_of(soldier(1, {}));
    const auto padded_to = [&](std::size_t size) {
        return with_length(whole + std::string(size - whole.size(), 1), size);
    };
    EXPECT_EQ(fault_of(padded_to(8192)), std::nullopt);
    EXPECT_EQ(fault_of(padded_to(8193)), Fault::too_long);
    EXPECT_EQ(fault_of(pdu_bytes(25, 4, std::string(92, 0))), Fault::unknown_type);
    for (const std::size_t number : {36, 44, 48, 64, 72, 80, 104, 124}) {
        EXPECT_EQ(fault_of(std::string(whole).replace(number, 2, "\x7f\xf8")), Fault::not_finite)
            << number;
    }
    EXPECT_EQ(fault_of(detonation_at({NAN})), Fault::not_finite);
    whole[0] = 8;
    EXPECT_EQ(fault_of(whole), Fault::unknown_version);
}

TEST(Codec, ABundleIsReadWithOrWithoutPaddingAndPastWhatIsUnknown) {
    const std::string tail = pdu_bytes(99, 0, "abcd") + bytes_of(soldier(7, {}));
    for (const std::size_t padding : {0, 4}) {
        const std::vector<Pdu> pdus = decoded(start_order() + std::string(padding, 0) + tail);
        ASSERT_EQ(pdus.size(), 3);
        EXPECT_EQ(std::get<Request>(pdus[0].body).request, 41);
        EXPECT_EQ(std::get<EntityState>(pdus[2].body).id.entity, 7);
    }
}

TEST(Codec, TimestampsAreRelativeAndWrapAtTheHour) {
    EXPECT_EQ(timestamp_at(7200 + 900), 0x40000000);
    EXPECT_NEAR(seconds_between(timestamp_at(3599.5), timestamp_at(3600.25) | 1U), 0.75, 2e-6);
    EXPECT_NEAR(seconds_between(timestamp_at(3600.25), timestamp_at(3599.5)), -0.75, 2e-6);
}

}  // namespace
}  // namespace throng::test
