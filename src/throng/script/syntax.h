#pragma once

// The syntax of the one language: a subset of Python's, with `^` for a power and `if(c, a, b)`.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "throng/core/error.h"

namespace throng::script {

inline constexpr std::size_t max_script_bytes = 100'000;
inline constexpr int max_levels = 32;   ///< of brackets and blocks in one another
inline constexpr int max_height = 400;  ///< of an expression's tree, such as the terms of a sum

struct Location {
    int line = 1;
    int column = 1;          ///< in letters
    std::size_t offset = 0;  ///< in bytes
};

/// A mistake in a text. The message has no origin: the caller knows where the text stands.
class Mistake : public InputError {
public:
    Mistake(Location at, const std::string& cause) : InputError(cause), location(at) {}

    Location location;
};

struct Node {
    enum class Kind {
        // Expressions, with their children.
        number,
        string,
        name,
        attribute,    ///< the object; `text` is the attribute
        call,         ///< the function, and then the arguments
        keyword,      ///< an argument `text=`: its value
        unary,        ///< `text` is "-", "+" or "not"
        binary,       ///< `text` is + - * / // % **, "and" or "or"
        comparison,   ///< the first operand, and a `compared` for each further one
        compared,     ///< `text` is < <= > >= == !=, "is" or "is not"
        conditional,  ///< the condition, the value if it holds, the value if not
        list,
        generator,  ///< over the name `text`: the element, the set, and any conditions
        lambda,     ///< of the name `text`: the body
        // Statements.
        block,
        assignment,  ///< `text` is "" or one of + - * /: the target, the value
        branch,      ///< pairs of a condition and a block, and then any `else`
        loop,        ///< over the name `text`: what it goes over, the block
        function,    ///< named `text`: the parameters' names, the block
        jump,        ///< `text` is "return", which may have a value, "break", "continue" or "pass"
    };

    Kind kind = Kind::block;
    Location at;
    std::string text;
    std::vector<Node> children;
    double number = 0;
    int serial = 0;  ///< of a call: the how-manieth it is, which keys its random draws
    int height = 1;

    const Node& operator[](std::size_t index) const { return children[index]; }
    bool is_name(std::string_view name) const { return kind == Kind::name && text == name; }
};

/// A block of statements. Throws Mistake.
Node parse_script(std::string_view text);

/// One expression, which may start with '=' and span lines. Wherever a name can stand, a keyword is
/// one. Each of `subjects`, such as "red-team", is one name where a dot follows. Throws Mistake.
Node parse_formula(std::string_view text, const std::vector<std::string>& subjects = {});

/// "fish.alarm.sum" for a name with attributes; "" for any other expression.
std::string dotted_name(const Node& node);

/// Calls `visit` with the node and all below it.
template <class Visit>
void for_each_node(const Node& node, const Visit& visit) {
    visit(node);
    for (const Node& child : node.children) for_each_node(child, visit);
}

/// Whether a text has `name` as a word of its own.
bool mentions(std::string_view text, std::string_view name);

/// Throws InputError unless a formula could use `name`.
void check_variable_name(std::string_view name);

}  // namespace throng::script
