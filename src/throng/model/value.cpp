#include "throng/model/value.h"

#include <fmt/core.h>

namespace throng {
namespace {

std::string quoted(const std::string& text) {
    std::string result = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') {
            result += {'\\', letter};
        } else if (letter == '\n') {
            result += "\\n";
        } else if (code < 0x20 || code == 0x7f) {
            result += fmt::format("\\u{:04X}", code);
        } else {
            result += letter;
        }
    }
    return result + '"';
}

}  // namespace

std::string to_toml(const Value& value) {
    if (value.is_none()) return "";
    if (value.is_flag()) return value.flag() ? "true" : "false";
    if (value.is_whole()) return std::to_string(value.whole());
    if (value.is_number()) return fmt::format("{}", value.number());
    if (value.is_text()) return quoted(value.text());
    std::string items;
    for (const Value& item : value.list()) items += (items.empty() ? "" : ", ") + to_toml(item);
    return "[" + items + "]";
}

}  // namespace throng
