#include "throng/simulation/color.h"

#include <fmt/core.h>

#include <array>
#include <map>
#include <vector>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/params/value.h"

namespace throng {
namespace {

const std::map<std::string, std::uint32_t>& color_names() {
    // The values that these names have in CSS.
    static const std::map<std::string, std::uint32_t> named = {
        {"black", 0x000000},     {"blue", 0x0000ff},      {"brown", 0xa52a2a},
        {"coral", 0xff7f50},     {"crimson", 0xdc143c},   {"cyan", 0x00ffff},
        {"gold", 0xffd700},      {"gray", 0x808080},      {"green", 0x008000},
        {"grey", 0x808080},      {"lime", 0x00ff00},      {"magenta", 0xff00ff},
        {"maroon", 0x800000},    {"navy", 0x000080},      {"olive", 0x808000},
        {"orange", 0xffa500},    {"pink", 0xffc0cb},      {"purple", 0x800080},
        {"red", 0xff0000},       {"salmon", 0xfa8072},    {"silver", 0xc0c0c0},
        {"skyblue", 0x87ceeb},   {"steelblue", 0x4682b4}, {"teal", 0x008080},
        {"turquoise", 0x40e0d0}, {"violet", 0xee82ee},    {"white", 0xffffff},
        {"yellow", 0xffff00},
    };
    return named;
}

}  // namespace

std::optional<std::uint32_t> named_color(const std::string& name) {
    const auto found = color_names().find(lowercase(name));
    if (found == color_names().end()) return std::nullopt;
    return found->second;
}

std::uint32_t parse_color(const std::string& text) {
    if (const auto color = named_color(text)) return *color;
    const std::string word = lowercase(text);
    if (word.starts_with('#') && (word.size() == 4 || word.size() == 7) &&
        word.find_first_not_of("0123456789abcdef", 1) == std::string::npos) {
        std::string digits;
        for (const char digit : word.substr(1)) digits.append(word.size() == 4 ? 2 : 1, digit);
        return static_cast<std::uint32_t>(std::stoul(digits, nullptr, 16));
    }
    std::vector<std::string> names;
    names.reserve(color_names().size());
    for (const auto& entry : color_names()) names.push_back(entry.first);
    throw InputError(fmt::format(R"({} is no color of the form "#rrggbb", and no known name; {})",
                                 to_toml(text), suggest(word, names)));
}

// The first four cool and first three warm colors are Okabe and Ito's.

std::uint32_t cool_color(std::size_t index) {
    constexpr std::array colors{0x0072b2U, 0x009e73U, 0xcc79a7U, 0x56b4e9U, 0x332288U, 0x777722U};
    return colors[index % colors.size()];
}

std::uint32_t warm_color(std::size_t index) {
    constexpr std::array colors{0xd55e00U, 0x000000U, 0xe69f00U, 0x882255U};
    return colors[index % colors.size()];
}

}  // namespace throng
