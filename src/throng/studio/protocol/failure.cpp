#include "throng/studio/protocol/failure.h"

#include <fmt/core.h>

#include <charconv>
#include <new>

#include "throng/scenario/events/events.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

/// The line in "FILE:LINE: ...", if `message` opens so.
std::optional<std::int64_t> line_in(std::string_view message, const std::string& file) {
    if (!message.starts_with(file + ":")) return std::nullopt;
    const char* last = message.data() + message.size();
    std::int64_t line = 0;
    const auto [end, error] = std::from_chars(&message[file.size()] + 1, last, line);
    if (error != std::errc() || end == last || *end != ':') return std::nullopt;
    return line;
}

}  // namespace

std::string failure_text() {
    try {
        throw;
    } catch (const InputError& error) {
        const std::string_view text = reason_of(error);
        // After a seek, the values come from a snapshot, whose lines are nobody's.
        const bool has_idle_origin =
            text.starts_with(std::string(page_origin) + ": ") || line_in(text, "snapshot");
        return std::string(has_idle_origin ? text.substr(text.find(' ', text.find(':')) + 1)
                                           : text);
    } catch (const std::bad_alloc&) {
        return "there is not enough memory; try fewer agents";
    } catch (const std::exception& error) {
        return fmt::format("throng failed: {}", error.what());
    } catch (...) {
        return "throng failed";
    }
}

Value describe_failure(const std::string& scenario) {
    const std::string message = failure_text();
    Value::Table failure = object({{"message", message}});
    if (const auto line = line_in(message, scenario)) failure.set("line", *line);
    try {
        throw;
    } catch (const MissingFile& missing) {
        failure.set("missingFile", missing.file);
        return failure;
    } catch (...) {
        return failure;
    }
}

}  // namespace throng::studio
