#include "throng/scenario/text/toml_screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "throng/formats/text_file.h"
#include "throng/scenario/text/toml_text.h"

namespace throng {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

std::size_t line_at(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    return 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
}

/// The offset after the string that opens at `at`. An unclosed string ends where the parser stops.
std::size_t string_end(std::string_view text, std::size_t at) {
    const char quote = text[at];
    const std::string triple(3, quote);
    const bool multiline = text.substr(at).starts_with(triple);
    for (at += multiline ? 3 : 1; at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (!multiline) {
            if (text[at] == quote || text[at] == '\n') return at + 1;
        } else if (text.substr(at).starts_with(triple)) {
            // The text itself may end in one or two quotes.
            return std::min({text.find_first_not_of(quote, at), at + 5, text.size()});
        }
    }
    return text.size();
}

/// Bounds each of the two ways to nest. Their sum is checked once the text is parsed.
struct Nesting {
    int brackets = 0;
    int dots = 0;  ///< in the key, or the number, being read
    bool in_value = false;

    void read(char letter) {
        if (letter == '[' || letter == '{') ++brackets;
        if (letter == ']' || letter == '}') brackets = std::max(0, brackets - 1);
        if (letter == '.') ++dots;
        if (letter == ',' || letter == '=' || letter == '\n') dots = 0;
        if (letter == '=') in_value = true;
        if (letter == '\n' && brackets == 0) in_value = false;
    }
};

/// Refuses a table heading whose name does not start as a key does.
void screen_heading(std::string_view text, std::size_t at) {
    at = text.find_first_not_of(" \t", at + (text.substr(at).starts_with("[[") ? 2 : 1));
    if (at == npos || is_bare_key_letter(text[at]) || text[at] == '"' || text[at] == '\'') return;
    refuse_syntax(text, line_at(text, at), "expected the name of a table after '['");
}

std::string_view line_text(std::string_view text, std::size_t line) {
    for (; line > 1 && text.find('\n') != npos; --line) text.remove_prefix(text.find('\n') + 1);
    return trimmed(text.substr(0, text.find('\n')));
}

std::string_view cure(std::string_view line) {
    if (line.find("\u00a0") != npos) return "the line has a no-break space; type a plain one";
    for (const std::string_view curly : {"“", "”", "„", "‘", "’"})
        if (line.find(curly) != npos && line.find('"') == npos) return "use straight quotes, \"";
    const std::size_t start = line.find_first_not_of(" \t", std::min(line.find('='), npos - 1) + 1);
    if (start == npos) return "";
    const std::string_view value = line.substr(start);
    if (value.starts_with('"') && value.find('\\') != npos)
        return "write a path with '/', or in single quotes";
    if (value.starts_with('.')) return "a number starts with a digit, as in 0.5";
    if (value.starts_with("True") || value.starts_with("False") || value.starts_with("TRUE") ||
        value.starts_with("FALSE"))
        return "write true and false in small letters";
    const std::size_t after_digits = value.find_first_not_of("-0123456789");
    if (after_digits > 0 && after_digits != npos && value[after_digits] == ',')
        return "write a number as 0.5 or 10000, and a list as [1, 2]";
    if (is_bare_key_letter(value[0]) && !is_digit(value[0]) && value[0] != '-')
        return "text goes in quotes";
    return "";
}

/// What the parser's description means, by the first of these phrases that it holds.
std::string_view in_plain_words(std::string_view problem) {
    constexpr std::string_view line_form = "a line is KEY = VALUE, a [heading] or a # comment";
    constexpr std::string_view no_value =
        "the value is not a number, a text in quotes, true, false or a [list]";
    static const std::vector<std::pair<std::string_view, std::string_view>> meanings{
        {"cannot redefine", "this name is in use already; write each key and each heading once"},
        {"cannot insert", "a table in { } is complete; put this inside its braces"},
        {"control characters", "the closing quote is missing, or an invisible sign precedes it"},
        {"escape", "in double quotes, a backslash has a special meaning"},
        {"expected a comment", "more follows where the line should end"},
        {"parsing table header", "a heading is a name in brackets, as in [species.fish]"},
        {"parsing array", "a list has one comma between its items, and ends with ']'"},
        {"parsing inline table", "a table in braces is { KEY = VALUE, KEY = VALUE }, on one line"},
        {"expected '='", line_form},
        {"expected keys", line_form},
        {"expected value", "the value is missing"},
        {"parsing key", line_form},
        {"string: encountered end-of-file", "the closing quote is missing"},
        {"not representable", "the number is too large"},
        {"leading zeroes", "a number cannot start with an extra 0"},
        {"Error while parsing", no_value},
    };
    for (const auto& [phrase, meaning] : meanings)
        if (problem.find(phrase) != npos) return meaning;
    return problem;
}

}  // namespace

void screen_toml(std::string_view text) {
    Nesting nesting;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') {
            at = string_end(text, at);
            continue;
        }
        if (letter == '#') {
            at = text.find('\n', at);
            continue;
        }
        if (static_cast<unsigned char>(letter) >= 0x80) {
            refuse_syntax(text, line_at(text, at),
                          "outside quotes, TOML allows only ASCII letters, signs and spaces");
        }
        if (letter == '[' && nesting.brackets == 0 && !nesting.in_value) screen_heading(text, at);
        nesting.read(letter);
        if (std::max(nesting.brackets, nesting.dots) > max_toml_levels)
            refuse_nesting(line_at(text, at));
        ++at;
    }
}

void refuse_nesting(std::size_t line) {
    throw TomlError(line, fmt::format("tables and lists are nested more than {} levels deep, which "
                                      "is the limit",
                                      max_toml_levels));
}

void refuse_syntax(std::string_view text, std::size_t line, std::string_view problem) {
    const std::string_view shown = line_text(text, line);
    const std::string_view advice = cure(shown);
    throw TomlError(line, fmt::format("cannot read {}: {}{}{}", excerpt(shown),
                                      in_plain_words(problem), advice.empty() ? "" : "; ", advice));
}

bool is_bare_key_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           is_digit(letter) || letter == '_' || letter == '-';
}

}  // namespace throng
