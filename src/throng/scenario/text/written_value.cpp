#include "throng/scenario/text/written_value.h"

#include <algorithm>

namespace throng {

std::string written_value(const Parameter& parameter, const Value& value) {
    if (!parameter.holds_script || !value.is_text()) return to_toml(value);
    const std::string& text = value.text();
    const auto is_control = [](unsigned char letter) {
        return (letter < ' ' && letter != '\n' && letter != '\t') || letter == 0x7f;
    };
    const bool is_block = text.find('\n') != std::string::npos &&
                          text.find("'''") == std::string::npos && !text.ends_with('\'') &&
                          std::none_of(text.begin(), text.end(), is_control);
    return is_block ? "'''\n" + text + "'''" : to_toml(value);
}

}  // namespace throng
