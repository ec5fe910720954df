#include "throng/formats/checkpoint.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <functional>

namespace throng {
namespace {

// As in PNG, the high byte and the line end show a transfer that took the file for text.
constexpr std::string_view magic = "\x89throng\n";
constexpr std::size_t head_size = magic.size() + sizeof(checkpoint_format);
constexpr std::size_t checksum_size = sizeof(std::uint32_t);

std::uint32_t crc(std::uint32_t so_far, std::string_view bytes) {
    return static_cast<std::uint32_t>(
        crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void write_metrics(ByteWriter& writer, const MetricTable& table) {
    writer.put<std::uint64_t>(table.names.size());
    for (const std::string& name : table.names) writer.put_text(name);
    writer.put<std::uint64_t>(table.steps.size());
    writer.put_array(table.steps.data(), table.steps.size());
    writer.put_array(table.values.data(), table.values.size());
}

MetricTable read_metrics(ByteReader& reader) {
    MetricTable table;
    table.names.resize(reader.get_count(sizeof(std::uint64_t)));
    for (std::string& name : table.names) name = reader.get_text();
    table.steps.resize(reader.get_count(sizeof(double) * (1 + table.names.size())));
    table.values.resize(table.steps.size() * table.names.size());
    reader.get_array(table.steps.data(), table.steps.size());
    reader.get_array(table.values.data(), table.values.size());
    if (std::adjacent_find(table.steps.begin(), table.steps.end(), std::greater_equal<>()) !=
        table.steps.end())
        throw InputError("its rows of metrics are out of order");
    return table;
}

void write_history(ByteWriter& writer, const RunHistory& history) {
    writer.put_text(history.start);
    writer.put_text(history.edits);
    writer.put(history.edits_made);
    writer.put<std::uint64_t>(history.events.size());
    for (const auto& [name, progress] : history.events) {
        writer.put_text(name);
        writer.put(progress.first_fired);
        writer.put(progress.last_fired);
        writer.put(progress.steps_held);
        writer.put(progress.actions_done);
        writer.put(progress.undefined_at);
        writer.put<std::int64_t>(progress.was_defined ? 1 : 0);
    }
}

RunHistory read_history(ByteReader& reader, std::uint32_t format) {
    RunHistory history{reader.get_text(), reader.get_text(), reader.get<std::uint64_t>()};
    for (std::size_t left = reader.get_count(4 * sizeof(std::int64_t)); left > 0; --left) {
        EventProgress& progress = history.events[reader.get_text()];
        progress = {reader.get<std::int64_t>(), reader.get<std::int64_t>(),
                    reader.get<std::int64_t>()};
        if (format < 3) continue;
        progress.actions_done = reader.get<std::int64_t>();
        progress.undefined_at = reader.get<std::int64_t>();
        progress.was_defined = reader.get<std::int64_t>() != 0;
    }
    return history;
}

Checkpoint read_body(std::string_view bytes, std::uint32_t format) {
    const std::string_view checked = bytes.substr(0, bytes.size() - checksum_size);
    if (ByteReader(bytes.substr(checked.size())).get<std::uint32_t>() != crc(0, checked))
        throw InputError("its checksum is wrong");
    if (format < 2) throw InputError("no release has written its format");

    ByteReader reader(checked.substr(head_size));
    Checkpoint checkpoint;
    checkpoint.scenario = reader.get_text();
    checkpoint.record_every = reader.get<std::int64_t>();
    if (checkpoint.record_every < 0) throw InputError("its record interval is negative");
    checkpoint.metrics = read_metrics(reader);
    checkpoint.history = read_history(reader, format);
    checkpoint.state = checked.substr(checked.size() - reader.remaining());
    return checkpoint;
}

}  // namespace

void write_checkpoint(const ByteWriter::Sink& sink, std::string_view scenario,
                      std::int64_t record_every, const MetricTable& metrics,
                      const RunHistory& history,
                      const std::function<void(ByteWriter&)>& save_state) {
    std::uint32_t checksum = 0;
    ByteWriter writer([&](std::string_view bytes) {
        checksum = crc(checksum, bytes);
        sink(bytes);
    });
    writer.put_array(magic.data(), magic.size());
    writer.put(checkpoint_format);
    writer.put_text(scenario);
    writer.put(record_every);
    write_metrics(writer, metrics);
    write_history(writer, history);
    save_state(writer);
    ByteWriter(sink).put(checksum);
}

bool is_checkpoint(std::string_view bytes) {
    return bytes.starts_with(magic);
}

Checkpoint parse_checkpoint(std::string_view bytes, const std::string& name) {
    if (!is_checkpoint(bytes) && !magic.starts_with(bytes)) {
        throw InputError(name +
                         ": this is not a checkpoint, or a damaged one; expected the file "
                         "checkpoint.throng of a result folder");
    }
    const auto damaged = [&](std::string_view sign) {
        return InputError(fmt::format(
            "{}: the checkpoint is damaged or cut short ({}); use another copy of it, or repeat "
            "the run from its scenario.toml",
            name, sign));
    };
    if (bytes.size() < head_size + checksum_size)
        throw damaged(fmt::format("it has {} bytes", bytes.size()));

    // A newer format may have another checksum, so it is told apart first.
    const auto format = ByteReader(bytes.substr(magic.size())).get<std::uint32_t>();
    if (format > checkpoint_format) {
        throw InputError(
            fmt::format("{}: the checkpoint has format {}, and this throng reads up to "
                        "format {}; it is from a newer throng, or damaged",
                        name, format, checkpoint_format));
    }
    try {
        return read_body(bytes, format);
    } catch (const InputError& error) {
        throw damaged(error.what());
    }
}

}  // namespace throng
