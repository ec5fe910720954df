#include "throng/tracks/npy.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/formats/text_file.h"

namespace throng {
namespace {

constexpr std::uint64_t max_header_bytes = 1U << 20U;

[[noreturn]] void refuse_damaged(const std::string& name, std::string_view problem) {
    throw InputError(
        fmt::format("{}: this NumPy array is damaged: {}; save it again", name, problem));
}

[[noreturn]] void refuse_pickle(const std::string& name) {
    // The line is for pasting into a shell, so it holds no name that would need quotes there.
    const bool is_plain =
        name.find_first_of(" \t\n!\"#$&'()*;<>?[\\]`{|}~") == std::string_view::npos;
    throw InputError(fmt::format(
        "{}: this .npy holds a Python pickle, which could run code, and so is not read; convert it "
        "safely with `python -m throng convert {} OUT.npy`",
        name, is_plain ? name : "FILE.npy"));
}

std::uint64_t whole_of(const char* bytes, std::size_t width, bool is_big_endian) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < width; ++i)
        bits = (bits << 8U) | static_cast<unsigned char>(bytes[is_big_endian ? i : width - 1 - i]);
    return bits;
}

/// The header's text from the value of `key` on; empty without the key.
std::string_view value_of(std::string_view header, std::string_view key) {
    for (const char quote : {'\'', '"'}) {
        const std::size_t at = header.find(quote + std::string(key) + quote);
        if (at == std::string_view::npos) continue;
        const std::string_view rest = trimmed(header.substr(at + key.size() + 2));
        if (rest.starts_with(':')) return trimmed(rest.substr(1));
    }
    return {};
}

std::optional<std::vector<std::uint64_t>> shape_in(std::string_view text) {
    const std::size_t end = text.find(')');
    if (!text.starts_with('(') || end == std::string_view::npos) return std::nullopt;
    std::vector<std::uint64_t> shape;
    for (const std::string& piece : split(text.substr(1, end - 1), ',')) {
        std::string digits(trimmed(piece));
        if (digits.empty()) continue;
        if (digits.ends_with('L')) digits.pop_back();  // from Python 2
        const auto side = read_whole<std::uint64_t>(digits);
        if (!side) return std::nullopt;
        shape.push_back(*side);
    }
    return shape;
}

template <class Float, class Bits>
double float_from(Bits bits) {
    Float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

double number_of(std::uint64_t bits, char kind, std::size_t width) {
    if (kind == 'f' && width == 8) return float_from<double>(bits);
    if (kind == 'f' && width == 4) return float_from<float>(static_cast<std::uint32_t>(bits));
    if (kind == 'f') return short_float(bits, 5, 10);
    if (kind != 'i') return static_cast<double>(bits);
    if (width == 1) return static_cast<std::int8_t>(bits);
    if (width == 2) return static_cast<std::int16_t>(bits);
    if (width == 4) return static_cast<std::int32_t>(bits);
    return static_cast<double>(static_cast<std::int64_t>(bits));
}

}  // namespace

StoredBytes stored(std::string_view bytes) {
    return {bytes.size(), [bytes](std::uint64_t offset, std::size_t count, char* into) {
                bytes.copy(into, count, static_cast<std::size_t>(offset));
            }};
}

NpyArray::NpyArray(StoredBytes bytes, const std::string& name) : bytes_(std::move(bytes)) {
    const auto take = [&](std::uint64_t count) {
        if (count > std::min(max_header_bytes, bytes_.size - data_start_))
            refuse_damaged(name, "its header is cut short");
        std::string text(static_cast<std::size_t>(count), '\0');
        bytes_.read(data_start_, text.size(), text.data());
        data_start_ += count;
        return text;
    };
    const std::string start = take(npy_signature.size() + 2);
    const char version = start[npy_signature.size()];
    if (!start.starts_with(npy_signature) || version < 1 || version > 3)
        refuse_damaged(name, "it does not start like a .npy of version 1, 2 or 3");
    const std::string length = take(version == 1 ? 2 : 4);
    const std::string header = take(whole_of(length.data(), length.size(), false));

    take_type(value_of(header, "descr"), name);
    const std::string_view order = value_of(header, "fortran_order");
    is_fortran_ = order.starts_with("True");
    const auto shape = shape_in(value_of(header, "shape"));
    if (!shape || shape->size() > 64 || !(is_fortran_ || order.starts_with("False")))
        refuse_damaged(name, "its header has no shape or no order");
    shape_ = *shape;

    const std::uint64_t room = (bytes_.size - data_start_) / width_;
    if (std::find(shape_.begin(), shape_.end(), 0) != shape_.end()) size_ = 0;
    bool fits = size_ <= room;
    for (const std::uint64_t side : shape_) {
        fits = fits && (size_ == 0 || side <= room / size_);
        if (fits) size_ *= side;
    }
    if (!fits)
        refuse_damaged(name, fmt::format("its header promises {} values, and it holds {}",
                                         shape_text(), room));
}

void NpyArray::take_type(std::string_view type, const std::string& name) {
    if (type.starts_with('['))
        throw InputError(name +
                         ": this NumPy array has named fields; expected plain numbers, so save it "
                         "as a CSV table");
    const std::size_t end = type.empty() ? std::string_view::npos : type.find(type[0], 1);
    if (end == std::string_view::npos) refuse_damaged(name, "its header has no type");
    type = type.substr(1, end - 1);
    if (type.size() >= 2 && type[1] == 'O') refuse_pickle(name);
    const auto is_one_of = [&](std::size_t at, std::string_view letters) {
        return letters.find(type[at]) != std::string_view::npos;
    };
    if (type.size() != 3 || !is_one_of(0, "<>|=") || !is_one_of(1, "fiub") ||
        !is_one_of(2, type[1] == 'f' ? "248" : "1248"))
        throw InputError(fmt::format(
            "{}: this NumPy array has the type {}; expected real numbers of up to 64 bits", name,
            excerpt(type)));
    is_big_endian_ = type[0] == '>';
    kind_ = type[1];
    width_ = static_cast<std::size_t>(type[2] - '0');
}

std::string NpyArray::shape_text() const {
    std::string text;
    for (const std::uint64_t side : shape_)
        text += (text.empty() ? "" : " × ") + std::to_string(side);
    return text.empty() ? "1" : text;
}

void NpyArray::read(std::uint64_t first, std::size_t count, double* into) const {
    std::string raw(count * width_, '\0');
    bytes_.read(data_start_ + first * width_, raw.size(), raw.data());
    for (std::size_t i = 0; i < count; ++i)
        into[i] = number_of(whole_of(&raw[i * width_], width_, is_big_endian_), kind_, width_);
}

}  // namespace throng
