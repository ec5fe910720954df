#include "throng/script/tokens.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace throng::script {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           is_digit(letter) || static_cast<unsigned char>(letter) >= 0x80;
}

bool starts_letter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U;
}

/// The longer come first. Those that the language lacks are here for the parser to explain.
constexpr std::array<std::string_view, 17> long_signs{
    "**=", "//=", "**", "//", "<=", ">=", "==", "!=", "+=",
    "-=",  "*=",  "/=", "%=", ":=", "->", "&&", "||"};

/// Web pages and word processors put it where a space is meant.
constexpr std::string_view no_break_space = "\u00a0";

class Scanner {
public:
    Scanner(std::string_view text, bool is_formula, const std::vector<std::string>& subjects)
        : rest_(text), subjects_(subjects), is_formula_(is_formula) {}

    std::vector<Token> scan() && {
        for (skip_blanks(); !rest_.empty(); skip_blanks()) {
            if (rest_.front() == '\n') {
                end_line();
                advance(1);
                width_ = 0;
                continue;
            }
            if (starts_line_ && !is_formula_) indent();
            starts_line_ = false;
            read_token();
        }
        if (!brackets_.empty() && !is_formula_)
            throw Mistake(brackets_.back(), "this bracket is never closed");
        end_line();
        for (; indents_.size() > 1; indents_.pop_back()) add(Token::Kind::dedent, 0);
        add(Token::Kind::end, 0);
        return std::move(tokens_);
    }

private:
    void advance(std::size_t bytes) {
        for (const char byte : rest_.substr(0, bytes)) {
            if (starts_letter(byte)) ++at_.column;
            if (byte == '\n') at_ = {at_.line + 1, 1, at_.offset};
        }
        at_.offset += bytes;
        rest_.remove_prefix(bytes);
    }

    Token& add(Token::Kind kind, std::size_t bytes) {
        tokens_.push_back({kind, at_, rest_.substr(0, bytes)});
        advance(bytes);
        return tokens_.back();
    }

    void skip_blanks() {
        while (!rest_.empty()) {
            if (rest_.front() == '#') {
                advance(std::min(rest_.find('\n'), rest_.size()));
            } else if (rest_.starts_with("\\\n") || rest_.starts_with("\\\r\n")) {
                advance(rest_.find('\n') + 1);
            } else if (rest_.starts_with(no_break_space)) {
                ++width_;
                advance(no_break_space.size());
            } else if (rest_.front() == ' ' || rest_.front() == '\t' || rest_.front() == '\r') {
                width_ += rest_.front() == '\t' ? 8 - width_ % 8 : 1;
                advance(1);
            } else {
                return;
            }
        }
    }

    void end_line() {
        if (is_formula_ || !brackets_.empty() || starts_line_) return;
        add(Token::Kind::newline, 0);
        starts_line_ = true;
    }

    /// The first line's indent is the script's own.
    void indent() {
        if (indents_.empty() || width_ > indents_.back()) {
            if (!indents_.empty()) add(Token::Kind::indent, 0);
            indents_.push_back(width_);
        }
        for (; indents_.size() > 1 && width_ < indents_.back(); indents_.pop_back())
            add(Token::Kind::dedent, 0);
        if (width_ != indents_.back())
            throw Mistake(at_, "this line's indent matches that of no block around it");
    }

    std::size_t subject_length() const {
        if (!tokens_.empty() && tokens_.back().text == ".") return 0;
        std::size_t longest = 0;
        for (const std::string& subject : subjects_)
            if (rest_.starts_with(subject) && rest_.substr(subject.size()).starts_with('.'))
                longest = std::max(longest, subject.size());
        // Beside a species "1", 1.5 is still a number.
        return longest + 1 < rest_.size() && is_digit(rest_[longest + 1]) ? 0 : longest;
    }

    void read_token() {
        const char first = rest_.front();
        if (const std::size_t subject = subject_length(); subject > 0) {
            add(Token::Kind::word, subject);
        } else if (is_digit(first) || (first == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
            double number = 0;
            const char* begin = rest_.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
            const char* end = fast_float::from_chars(begin, begin + rest_.size(), number).ptr;
            add(Token::Kind::number, end - begin).number = number;
        } else if (is_name_letter(first)) {
            read_word();
        } else if (first == '"' || first == '\'') {
            read_string();
        } else {
            read_sign();
        }
    }

    void read_word() {
        std::size_t length = 1;
        while (length < rest_.size() && is_name_letter(rest_[length]) &&
               !rest_.substr(length).starts_with(no_break_space))
            ++length;
        if (length > max_name_bytes)
            throw Mistake(at_, fmt::format("this name has over {} bytes", max_name_bytes));
        add(Token::Kind::word, length);
    }

    void read_string() {
        const bool is_long = rest_.starts_with(std::string(3, rest_.front()));
        const std::string_view quote = rest_.substr(0, is_long ? 3 : 1);
        const std::size_t end = rest_.find(quote, quote.size());
        if (end == std::string_view::npos ||
            (!is_long && rest_.substr(0, end).find('\n') != std::string_view::npos))
            throw Mistake(at_, "this quote is never closed");
        Token& token = add(Token::Kind::string, end + quote.size());
        token.text = token.text.substr(quote.size(), end - quote.size());
    }

    void read_sign() {
        const char first = rest_.front();
        if (first == '(' || first == '[' || first == '{') brackets_.push_back(at_);
        if ((first == ')' || first == ']' || first == '}') && !brackets_.empty())
            brackets_.pop_back();
        if (static_cast<unsigned char>(first) < ' ')
            throw Mistake(at_, fmt::format("remove this invisible letter, U+{:04X}", int{first}));
        for (const std::string_view sign : long_signs) {
            if (!rest_.starts_with(sign)) continue;
            add(Token::Kind::sign, sign.size());
            return;
        }
        add(Token::Kind::sign, 1);
    }

    std::string_view rest_;
    const std::vector<std::string>& subjects_;
    bool is_formula_;
    Location at_;
    std::vector<Token> tokens_;
    std::vector<Location> brackets_;
    std::vector<int> indents_;
    int width_ = 0;  ///< of the blanks since the line began
    bool starts_line_ = true;
};

}  // namespace

std::vector<Token> tokens_of(std::string_view text, bool is_formula,
                             const std::vector<std::string>& subjects) {
    return Scanner(text, is_formula, subjects).scan();
}

bool mentions(std::string_view text, std::string_view name) {
    for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        const std::size_t end = at + name.size();
        const bool starts = at == 0 || (!is_name_letter(text[at - 1]) && text[at - 1] != '.');
        if (starts && (end == text.size() || !is_name_letter(text[end]))) return true;
    }
    return false;
}

void check_variable_name(std::string_view name) {
    if (!name.empty() && !is_digit(name.front()) &&
        std::all_of(name.begin(), name.end(), is_name_letter))
        return;
    throw InputError(
        "a formula could not use this name; give letters, digits and '_', and start "
        "with a letter");
}

}  // namespace throng::script
