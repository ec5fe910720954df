#include "throng/studio/protocol/envelope.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "throng/core/bytes.h"
#include "throng/core/text.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

using Json = nlohmann::json;

constexpr std::size_t length_bytes = sizeof(std::uint32_t);
constexpr std::size_t max_header_bytes = 128'000'000;  // a log of edits may have 100 MB
constexpr std::size_t max_items = 1'000'000;
constexpr int max_levels = 32;

std::size_t padded(std::size_t size) {
    return (size + 7) / 8 * 8;
}

/// Bounds the stack and the memory that the parsed header needs.
void screen(std::string_view header) {
    int level = 0;
    std::size_t items = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < header.size(); ++at) {
        const char letter = header[at];
        if (letter == '\\') ++at;
        if (letter == '"') is_quoted = !is_quoted;
        if (is_quoted) continue;
        if (letter == ']' || letter == '}') --level;
        if ((letter == '[' || letter == '{') && ++level > max_levels)
            throw InputError(fmt::format("the request has more than {} levels", max_levels));
        if (letter == ',' && ++items > max_items)
            throw InputError(fmt::format("the request has more than {} values", max_items));
    }
}

Value from_json(const Json& json) {
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number_unsigned() && json.get<std::uint64_t>() > INT64_MAX)
        return json.get<double>();
    if (json.is_number_integer()) return json.get<std::int64_t>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) return json.get<std::string>();
    if (json.is_array()) return list_of(json, from_json);
    if (!json.is_object()) return {};
    Value::Table table;
    for (auto member = json.begin(); member != json.end(); ++member) {
        table.keys.push_back(member.key());
        table.values.push_back(from_json(*member));
    }
    return table;
}

Json as_json(const Value& value) {
    if (value.is_none()) return nullptr;
    if (value.is_flag()) return value.flag();
    if (value.is_whole()) return value.whole();
    if (value.is_number()) return value.number();
    if (value.is_text()) return value.text();
    if (value.is_list()) {
        Json array = Json::array();
        for (const Value& item : value.list()) array.push_back(as_json(item));
        return array;
    }
    Json members = Json::object();
    const auto& [keys, values] = value.table();
    for (std::size_t i = 0; i < keys.size(); ++i) members[keys[i]] = as_json(values[i]);
    return members;
}

}  // namespace

Message unpack(std::string_view bytes) {
    const std::size_t length =
        bytes.size() < length_bytes ? 0 : ByteReader(bytes).get<std::uint32_t>();
    if (length == 0 || length > bytes.size() - length_bytes)
        throw InputError("the request is cut short");
    if (length > max_header_bytes) {
        throw InputError(fmt::format("the request is larger than the limit of {}",
                                     format_bytes(max_header_bytes)));
    }
    const std::string_view header = bytes.substr(length_bytes, length);
    screen(header);
    const Json json = Json::parse(header, nullptr, false);
    if (!json.is_object()) throw InputError("the request is not a JSON object in UTF-8");
    return {from_json(json), bytes.substr(std::min(padded(length_bytes + length), bytes.size()))};
}

Value salvaged_id(std::string_view bytes) {
    constexpr std::string_view key = "\"id\":";
    const std::size_t found = bytes.find(key);
    if (found == std::string_view::npos) return {};
    const std::string_view rest = bytes.substr(found + key.size());
    std::int64_t id = 0;
    if (std::from_chars(rest.data(), rest.data() + rest.size(), id).ec != std::errc()) return {};
    return id;
}

std::string pack(const Value& header, std::string_view body) {
    const std::string text = as_json(header).dump(-1, ' ', false, Json::error_handler_t::replace);
    std::string bytes;
    bytes.reserve(padded(length_bytes + text.size()) + body.size());
    ByteWriter([&](std::string_view piece) {
        bytes += piece;
    }).put(static_cast<std::uint32_t>(text.size()));
    bytes += text;
    bytes.resize(padded(bytes.size()));
    bytes += body;
    return bytes;
}

Value Body::add(std::string_view bytes, std::size_t count) {
    const std::size_t offset = padded(bytes_.size());
    bytes_.resize(offset);
    bytes_ += bytes;
    return object({{"offset", whole(offset)}, {"count", whole(count)}});
}

}  // namespace throng::studio
