#include "throng/draw/markup.h"

#include <fmt/core.h>
#include <glib.h>

#include <cmath>
#include <memory>

#include "throng/draw/canvas.h"

namespace throng::draw {
namespace {

using OwnedText = std::unique_ptr<char, Releaser<g_free>>;

template <class Visit>
void for_letters(std::string_view text, const Visit& visit) {
    if (text.empty()) return;
    const OwnedText valid(g_utf8_make_valid(text.data(), static_cast<gssize>(text.size())));
    for (const char* at = valid.get(); *at != 0;) {
        const char* next = g_utf8_find_next_char(at, nullptr);
        visit(g_utf8_get_char(at), std::string_view(at, next));
        at = next;
    }
}

/// As a share of the font's size.
double letter_width(gunichar letter) {
    if (letter >= 0x80) return g_unichar_iswide(letter) != 0 ? 1.05 : 0.68;
    const auto is_in = [&](std::string_view letters) {
        return letters.find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (is_in(" .,:;'|!()[]-fijlrtI")) return 0.35;
    if (is_in("mwMW%@&=<>")) return 0.92;
    return g_unichar_isupper(letter) != 0 ? 0.72 : 0.6;
}

}  // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    for_letters(text, [&](gunichar letter, std::string_view bytes) {
        const bool is_barred = g_unichar_iscntrl(letter) != 0 || (letter | 1U) == 0xFFFF;
        if (letter == '&')
            safe += "&amp;";
        else if (letter == '<')
            safe += "&lt;";
        else if (letter == '>')
            safe += "&gt;";
        else if (letter == '"')
            safe += "&quot;";
        else
            safe += is_barred && letter != '\n' ? " " : bytes;
    });
    return safe;
}

std::string hex_code(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", std::lround(255 * color.red),
                       std::lround(255 * color.green), std::lround(255 * color.blue));
}

std::string png_address(std::string_view bytes) {
    const OwnedText text(
        g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()));
    return std::string("data:image/png;base64,") + text.get();
}

double text_width(std::string_view text, double size) {
    double width = 0;
    for_letters(text, [&](gunichar letter, std::string_view) { width += letter_width(letter); });
    return width * size;
}

std::string shortened(std::string_view text, double size, double max_width) {
    const double whole = text_width(text, size);
    if (whole <= max_width) return std::string(text);
    const double each_end = (max_width - size) / 2;
    std::string head;
    std::string tail;
    double passed = 0;
    for_letters(text, [&](gunichar letter, std::string_view bytes) {
        if (whole - passed <= each_end) tail += bytes;
        passed += size * letter_width(letter);
        if (passed <= each_end) head += bytes;
    });
    return head + "…" + tail;
}

}  // namespace throng::draw
