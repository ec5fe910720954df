#include "throng/formats/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "throng/core/error.h"

namespace throng {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
constexpr std::size_t longest_signature = 8;

std::uint32_t byte_at(std::string_view bytes, std::size_t index) {
    return static_cast<unsigned char>(bytes[index]);
}

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

void append_utf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    unsigned tail = 1;
    if (code >= 0x800) ++tail;
    if (code >= 0x10000) ++tail;
    text += static_cast<char>((0xff80U >> tail) | (code >> (6 * tail)));
    while (tail-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * tail)) & 0x3fU));
}

bool is_surrogate(std::uint32_t code) {
    return code >= 0xd800 && code < 0xe000;
}

/// The length of the UTF-8 character that `text` starts with; 0 if it is not one.
std::size_t utf8_length(std::string_view text) {
    const std::uint32_t lead = byte_at(text, 0);
    if (lead < 0x80) return 1;
    if (lead < 0xc2 || lead > 0xf4) return 0;
    std::size_t length = 2;
    if (lead >= 0xe0) ++length;
    if (lead >= 0xf0) ++length;
    if (text.size() < length) return 0;
    std::uint32_t code = lead & (0x7fU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if (!is_continuation(text[i])) return 0;
        code = (code << 6U) | (byte_at(text, i) & 0x3fU);
    }
    constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    return code >= least[length] && code <= 0x10ffff && !is_surrogate(code) ? length : 0;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        if (length == 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

std::string from_windows_1252(std::string_view bytes) {
    // Bytes 0x80 to 0x9f; all others equal their code point.
    constexpr std::u16string_view differing =
        u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    static_assert(differing.size() == 32);
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::uint32_t byte = byte_at(bytes, i);
        append_utf8(text, byte >= 0x80 && byte < 0xa0 ? differing[byte - 0x80] : byte);
    }
    return text;
}

}  // namespace

ByteSource source_of(std::string_view bytes) {
    return [bytes]() mutable {
        const std::string_view piece = bytes.substr(0, std::size_t{1} << 16U);
        bytes.remove_prefix(piece.size());
        return piece;
    };
}

LineReader::LineReader(ByteSource source, std::string name, std::string expected)
    : source_(std::move(source)), name_(std::move(name)), expected_(std::move(expected)) {
    while (buffer_.size() < longest_signature)
        if (!refill()) break;
    if (const std::string_view kind = binary_kind(buffer_); !kind.empty())
        throw InputError(fmt::format("{}: this is {}; expected {}", name_, kind, expected_));

    // Without a mark, UTF-16 shows by the zero byte in each of its first two letters.
    std::string zeros = buffer_.substr(0, 4);
    for (char& byte : zeros) byte = byte == 0 ? '0' : '1';
    if (buffer_.starts_with("\xff\xfe") || zeros == "1010") encoding_ = Encoding::utf16_little;
    if (buffer_.starts_with("\xfe\xff") || zeros == "0101") encoding_ = Encoding::utf16_big;
    if (encoding_ != Encoding::bytes) append_utf16(std::exchange(buffer_, {}));
    while (buffer_.compare(start_, utf8_mark.size(), utf8_mark) == 0) start_ += utf8_mark.size();
}

bool LineReader::refill() {
    const std::string_view piece = exhausted_ ? std::string_view() : source_();
    if (piece.empty()) {
        exhausted_ = true;
        if (undecoded_.empty()) return false;
        throw InputError(fmt::format("{}:{}: the file ends in the middle of a UTF-16 character",
                                     name_, line_number_ + 1));
    }
    buffer_.erase(0, std::exchange(start_, 0));
    if (encoding_ == Encoding::bytes)
        buffer_ += piece;
    else
        append_utf16(piece);
    return true;
}

void LineReader::append_utf16(std::string_view piece) {
    undecoded_ += piece;
    const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
    const auto unit = [&](std::size_t at) {
        return (byte_at(undecoded_, at + high) << 8U) | byte_at(undecoded_, at + 1 - high);
    };
    std::size_t at = 0;
    for (; at + 2 <= undecoded_.size(); at += 2) {
        std::uint32_t code = unit(at);
        if ((code & 0xfc00U) == 0xd800) {
            if (at + 4 > undecoded_.size()) break;
            if ((unit(at + 2) & 0xfc00U) == 0xdc00) {
                at += 2;
                code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
            }
        }
        append_utf8(buffer_, is_surrogate(code) ? 0xfffd : code);
    }
    undecoded_.erase(0, at);
}

bool LineReader::next(std::string_view& line) {
    const auto has_byte = [&](std::size_t offset) {
        while (start_ + offset >= buffer_.size())
            if (!refill()) return false;
        return true;
    };
    if (std::exchange(after_return_, false) && has_byte(0) && buffer_[start_] == '\n') ++start_;
    if (!has_byte(0)) return false;

    std::size_t length = 0;
    bool ascii = true;
    line_was_ended_ = false;
    while (!line_was_ended_ && has_byte(length)) {
        const std::string_view rest = std::string_view(buffer_).substr(start_);
        while (length < rest.size() && static_cast<signed char>(rest[length]) > '\r') ++length;
        if (length == rest.size()) continue;
        const std::uint32_t byte = byte_at(rest, length);
        if (byte == 0)
            throw InputError(fmt::format("{}:{}: this is binary data, not text; expected {}", name_,
                                         line_number_ + 1, expected_));
        ascii = ascii && byte < 0x80;
        after_return_ = byte == '\r';
        line_was_ended_ = after_return_ || byte == '\n';
        if (!line_was_ended_) ++length;
    }
    line = std::string_view(buffer_).substr(start_, length);
    start_ += length + (line_was_ended_ ? 1 : 0);
    ++line_number_;
    if (!ascii && !is_utf8(line)) {
        converted_ = from_windows_1252(line);
        line = converted_;
    }
    return true;
}

std::string decode_text(std::string_view bytes, const std::string& name) {
    LineReader lines(source_of(bytes), name, "a text file");
    std::string text;
    for (std::string_view line; lines.next(line);) {
        text += line;
        if (lines.line_was_ended()) text += '\n';
    }
    return text;
}

std::string_view binary_kind(std::string_view bytes) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 14> signatures{{
        {"\x89PNG", "a PNG picture"},
        {"\xff\xd8\xff", "a JPEG picture"},
        {"GIF87a", "a GIF picture"},
        {"GIF89a", "a GIF picture"},
        {"II*\0"sv, "a TIFF picture"},
        {"MM\0*"sv, "a TIFF picture"},
        {"%PDF-", "a PDF document"},
        {"\x89HDF", "an HDF5 file"},
        {"\x93NUMPY", "a NumPy array"},
        {"PK\x03\x04", "a zip archive, such as a workbook (.xlsx, .ods) or NumPy's .npz"},
        {"\xd0\xcf\x11\xe0", "an Office document, such as a workbook (.xls)"},
        {"\x1f\x8b", "a gzip archive"},
        {"\xff\xfe\0\0"sv, "UTF-32, not UTF-8 or UTF-16"},
        {"\0\0\xfe\xff"sv, "UTF-32, not UTF-8 or UTF-16"},
    }};
    for (const auto& [signature, kind] : signatures)
        if (bytes.starts_with(signature)) return kind;
    return {};
}

std::string_view trimmed(std::string_view text) {
    const auto plain = [](char byte) { return static_cast<signed char>(byte) > ' '; };
    for (std::size_t before = 0; before != text.size();) {
        if (text.empty() || (plain(text.front()) && plain(text.back()))) break;
        before = text.size();
        for (const std::string_view space :
             {" "sv, "\t"sv, "\n"sv, "\u00a0"sv, "\u202f"sv, utf8_mark}) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lowered(text);
    for (char& letter : lowered)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return lowered;
}

std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length > 0 && length < text.size() && is_continuation(text[length])) --length;
    std::string shown(text.substr(0, length));
    for (char& letter : shown)
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') letter = ' ';
    return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace throng
