#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace throng {

/// Gives the next piece of a file, valid until the next call; an empty piece at the end.
using ByteSource = std::function<std::string_view()>;

/// A source of `bytes`, which must outlive it.
ByteSource source_of(std::string_view bytes);

/// Reads text as people save it: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark,
/// with any line ends. Holds about one piece and one line at a time.
class LineReader {
public:
    /// `name` and `expected` ("a CSV table") are for messages. What is not text gets InputError.
    LineReader(ByteSource source, std::string name, std::string expected);

    /// Gives the next line in UTF-8 without its end, valid until the next call. False at the end.
    bool next(std::string_view& line);

    /// Of the last line given, counted from 1.
    std::size_t line_number() const { return line_number_; }
    bool line_was_ended() const { return line_was_ended_; }

    /// Throws InputError with the file's name and that line.
    [[noreturn]] void refuse(std::string_view problem) const;

private:
    void read_piece();
    bool refill();
    void decode();

    ByteSource source_;
    std::string name_;
    std::string expected_;
    std::string encoding_ = "UTF-8";
    std::shared_ptr<void> converter_;  ///< iconv's
    std::string undecoded_;            ///< such as a character that a piece's end cut off
    std::string buffer_;               ///< UTF-8
    std::size_t start_ = 0;            ///< of the next line in buffer_
    std::size_t line_number_ = 0;
    bool line_was_ended_ = false;
    bool after_return_ = false;
    bool exhausted_ = false;
};

/// A whole file as LineReader reads it: UTF-8 with "\n" line ends.
std::string decode_text(std::string_view bytes, const std::string& name);

enum class BinaryKind { none, png, tiff, other };

/// What a file's first bytes show it to be; `none` if it may be text.
BinaryKind binary_kind(std::string_view bytes);

/// Without the spaces, no-break spaces, tabs, line breaks and stray byte-order marks around it.
std::string_view trimmed(std::string_view text);

/// A piece of a user's file for a message: in quotes, short, without control characters.
std::string excerpt(std::string_view text);

}  // namespace throng
