#include "throng/formats/text_file.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "throng/core/error.h"

namespace throng {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
constexpr std::size_t longest_signature = 8;

struct Signature {
    std::string_view start;
    std::string_view description;
    BinaryKind kind = BinaryKind::other;
};

Signature signature_of(std::string_view bytes) {
    constexpr std::array<Signature, 14> signatures{{
        {"\x89PNG", "a PNG picture", BinaryKind::png},
        {"\xff\xd8\xff", "a JPEG picture"},
        {"GIF87a", "a GIF picture"},
        {"GIF89a", "a GIF picture"},
        {"II*\0"sv, "a TIFF picture", BinaryKind::tiff},
        {"MM\0*"sv, "a TIFF picture", BinaryKind::tiff},
        {"%PDF-", "a PDF document"},
        {"\x89HDF", "an HDF5 file"},
        {"\x93NUMPY", "a NumPy array"},
        {"PK\x03\x04", "a zip archive, such as a workbook (.xlsx, .ods) or NumPy's .npz"},
        {"\xd0\xcf\x11\xe0", "an Office document, such as a workbook (.xls)"},
        {"\x1f\x8b", "a gzip archive"},
        {"\xff\xfe\0\0"sv, "UTF-32, not UTF-8 or UTF-16"},
        {"\0\0\xfe\xff"sv, "UTF-32, not UTF-8 or UTF-16"},
    }};
    for (const Signature& signature : signatures)
        if (bytes.starts_with(signature.start)) return signature;
    return {.kind = BinaryKind::none};
}

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

std::shared_ptr<void> converter_from(const char* encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw std::system_error(errno, std::generic_category(), encoding);
    return {converter, iconv_close};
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
    while (undecoded_.size() < longest_signature && !exhausted_) read_piece();
    if (const std::string_view kind = signature_of(undecoded_).description; !kind.empty())
        throw InputError(fmt::format("{}: this is {}; expected {}", name_, kind, expected_));

    // Without a mark, UTF-16 shows by the zero byte in each of its first two letters.
    std::string zeros = undecoded_.substr(0, 4);
    for (char& byte : zeros) byte = byte == 0 ? '0' : '1';
    if (undecoded_.starts_with("\xff\xfe") || zeros == "1010") encoding_ = "UTF-16LE";
    if (undecoded_.starts_with("\xfe\xff") || zeros == "0101") encoding_ = "UTF-16BE";
    converter_ = converter_from(encoding_.c_str());
    decode();
    while (buffer_.compare(start_, utf8_mark.size(), utf8_mark) == 0) start_ += utf8_mark.size();
}

void LineReader::read_piece() {
    const std::string_view piece = source_();
    exhausted_ = piece.empty();
    undecoded_ += piece;
}

bool LineReader::refill() {
    if (exhausted_) return false;
    read_piece();
    buffer_.erase(0, std::exchange(start_, 0));
    decode();
    return true;
}

void LineReader::decode() {
    char* from = undecoded_.data();
    std::size_t left = undecoded_.size();
    std::size_t room = 3 * left;
    buffer_.resize(buffer_.size() + room);
    char* to = buffer_.data() + buffer_.size() - room;
    while (iconv(converter_.get(), &from, &left, &to, &room) == static_cast<std::size_t>(-1) &&
           (errno == EILSEQ || exhausted_)) {
        if (encoding_ != "UTF-8") {
            throw InputError(
                fmt::format("{}:{}: this is not whole {} text; expected {}", name_,
                            line_number_ + 1 + std::count(buffer_.data() + start_, to, '\n'),
                            encoding_, expected_));
        }
        encoding_ = "WINDOWS-1252";
        converter_ = converter_from(encoding_.c_str());
    }
    buffer_.resize(buffer_.size() - room);
    undecoded_.erase(0, undecoded_.size() - left);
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
    line_was_ended_ = false;
    while (!line_was_ended_ && has_byte(length)) {
        const std::string_view rest = std::string_view(buffer_).substr(start_);
        while (length < rest.size() && static_cast<signed char>(rest[length]) > '\r') ++length;
        if (length == rest.size()) continue;
        const char byte = rest[length];
        if (byte == 0)
            throw InputError(fmt::format("{}:{}: this is binary data, not text; expected {}", name_,
                                         line_number_ + 1, expected_));
        after_return_ = byte == '\r';
        line_was_ended_ = after_return_ || byte == '\n';
        if (!line_was_ended_) ++length;
    }
    line = std::string_view(buffer_).substr(start_, length);
    start_ += length + (line_was_ended_ ? 1 : 0);
    ++line_number_;
    return true;
}

void LineReader::refuse(std::string_view problem) const {
    throw InputError(
        fmt::format("{}:{}: {}", name_, std::max<std::size_t>(line_number_, 1), problem));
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

BinaryKind binary_kind(std::string_view bytes) {
    return signature_of(bytes).kind;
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

std::string excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length > 0 && length < text.size() && is_continuation(text[length])) --length;
    std::string shown(text.substr(0, length));
    for (char& letter : shown)
        if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') letter = ' ';
    return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace throng
