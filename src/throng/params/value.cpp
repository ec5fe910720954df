#include "throng/params/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

std::string key_text(const std::string& key) {
    constexpr const char* bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    return !key.empty() && key.find_first_not_of(bare) == std::string::npos ? key : quoted(key);
}

}  // namespace

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;
bool Value::operator==(const Value& other) const = default;

const Value* Value::Table::find(const std::string& key) const {
    const auto found = std::find(keys.begin(), keys.end(), key);
    return found == keys.end() ? nullptr : &values[found - keys.begin()];
}

void Value::Table::set(const std::string& key, Value value) {
    const std::size_t index = std::find(keys.begin(), keys.end(), key) - keys.begin();
    if (index == keys.size()) keys.push_back(key);
    values.resize(keys.size());
    values[index] = std::move(value);
}

std::string to_toml(const Value& value) {
    if (value.is_none()) return "";
    if (value.is_flag()) return value.flag() ? "true" : "false";
    if (value.is_whole()) return std::to_string(value.whole());
    if (value.is_number() && value.number() == 0 && std::signbit(value.number())) return "-0.0";
    if (value.is_number()) return fmt::format("{}", value.number());
    if (value.is_text()) return quoted(value.text());
    std::string items;
    if (value.is_table()) {
        const auto& [keys, values] = value.table();
        for (std::size_t i = 0; i < keys.size(); ++i)
            items +=
                fmt::format("{} {} = {}", i == 0 ? "" : ",", key_text(keys[i]), to_toml(values[i]));
        return "{" + items + " }";
    }
    for (const Value& item : value.list()) items += (items.empty() ? "" : ", ") + to_toml(item);
    return "[" + items + "]";
}

}  // namespace throng
