#include "throng/studio/timeline/script_sources.h"

#include <charconv>
#include <string_view>

#include "throng/params/scripted_rules.h"
#include "throng/studio/protocol/failure.h"

namespace throng::studio {
namespace {

struct TextPlace {
    int line = 0;
    int column = 0;
};

/// Takes `word` and the number after it off the front.
bool take_numbered(std::string_view& text, std::string_view word, int& number) {
    if (!text.starts_with(word)) return false;
    const char* first = text.data();
    const auto [end, error] = std::from_chars(first + word.size(), first + text.size(), number);
    if (error != std::errc()) return false;
    text.remove_prefix(static_cast<std::size_t>(end - first));
    return true;
}

/// Of "FILE:LINE:COLUMN".
std::optional<TextPlace> place_at_end(std::string_view origin) {
    const std::size_t colon = origin.substr(0, origin.rfind(':')).rfind(':');
    if (colon == std::string_view::npos) return std::nullopt;
    origin.remove_prefix(colon);
    TextPlace place;
    if (!take_numbered(origin, ":", place.line) || !take_numbered(origin, ":", place.column))
        return std::nullopt;
    return place;
}

/// Undoes script_remark(): `before` and `after` lie around its path. Leaves the cause in `after`.
std::optional<TextPlace> place_in_script(const std::string& origin, std::string_view before,
                                         std::string_view& after) {
    TextPlace place;
    if (before == origin && take_numbered(after, "line ", place.line) &&
        take_numbered(after, ", column ", place.column) && after.starts_with(": ")) {
        after.remove_prefix(2);
        return place;
    }
    const std::optional<TextPlace> first = place_at_end(origin);
    const std::optional<TextPlace> told = place_at_end(before);
    if (!first || !told) return std::nullopt;
    place = {told->line - first->line + 1, told->column};
    if (place.line == 1) place.column -= first->column - 1;
    return place;
}

}  // namespace

void ScriptSources::learn(const Settings& written) {
    for (const auto& [path, entry] : written.used().values)
        if (entry.value.is_text() && written.find(path)->holds_script) scripts_[path] = entry;
}

std::optional<std::string> ScriptSources::located(const std::string& message,
                                                  const Settings& running) const {
    const std::string_view head = std::string_view(message).substr(0, message.find('\n'));
    for (const auto& [path, entry] : running.used().values) {
        const std::string marker = ": " + path + ": ";
        const std::size_t at = head.find(marker);
        if (at == std::string_view::npos || !entry.value.is_text()) continue;
        std::string_view cause = head.substr(at + marker.size());
        const auto place = place_in_script(entry.origin, head.substr(0, at), cause);
        if (!place || place->line < 1 || place->column < 1) continue;
        const auto source = scripts_.find(path);
        const bool is_known = source != scripts_.end() && source->second.value == entry.value;
        return script_remark(is_known ? source->second : Entries::Entry{entry.value, page_origin},
                             path, place->line, place->column, std::string(cause));
    }
    return std::nullopt;
}

}  // namespace throng::studio
