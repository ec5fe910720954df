#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <map>
#include <utility>

#include "throng/script/tokens.h"

namespace throng::script {
namespace {

using Kind = Node::Kind;

/// Python that the language lacks, and what to write in its place.
const std::map<std::string_view, const char*>& outside_the_subset() {
    constexpr const char* no_import = "functions such as sqrt and random are there without it";
    constexpr const char* no_errors = "test the case with `if`";
    constexpr const char* state = "keep a value between steps in a state, as self.NAME";
    constexpr const char* write_out = "write it out, as in x = x % 2";
    static const std::map<std::string_view, const char*> all{
        {"while", "write `for i in range(N):` with a `break`"},
        {"import", no_import},
        {"from", no_import},
        {"class", "declare a state for each value that an agent keeps"},
        {"try", no_errors},
        {"raise", no_errors},
        {"assert", no_errors},
        {"with", "leave it out"},
        {"del", "leave it out"},
        {"async", "leave it out"},
        {"await", "leave it out"},
        {"@", "leave it out"},
        {"yield", "write `return`"},
        {"global", state},
        {"nonlocal", state},
        {"{", "give each value a name of its own"},
        {":=", "assign in a line of its own"},
        {"%=", write_out},
        {"**=", write_out},
        {"//=", write_out},
        {"&", "write `and`"},
        {"&&", "write `and`"},
        {"|", "write `or`"},
        {"||", "write `or`"},
        {"!", "write `not`"},
        {"~", "write `not`"}};
    return all;
}

bool is_keyword(std::string_view word) {
    constexpr std::string_view all =
        " and or not if elif else for in is def return pass break continue lambda as except ";
    return all.find(fmt::format(" {} ", word)) != std::string_view::npos ||
           outside_the_subset().contains(word);
}

Node tree(Kind kind, Location at, std::string_view text = "") {
    return {.kind = kind, .at = at, .text = std::string(text)};
}

void adopt(Node& parent, Node child) {
    parent.height = std::max(parent.height, child.height + 1);
    if (parent.height > max_height)
        throw Mistake(child.at, fmt::format("this has over {} terms; split it", max_height));
    parent.children.push_back(std::move(child));
}

template <class... Children>
Node tree(Kind kind, Location at, std::string_view text, Children... children) {
    Node node = tree(kind, at, text);
    (adopt(node, std::move(children)), ...);
    return node;
}

class Parser {
public:
    Parser(std::string_view text, bool is_formula, const std::vector<std::string>& subjects)
        : text_(text), tokens_(tokens_of(text, is_formula, subjects)), is_formula_(is_formula) {}

    Node read_formula() {
        take("=");
        Node node = read_expression();
        if (node.is_name("if") && !is(Token::Kind::end))
            throw Mistake(node.at,
                          "this is one expression, and has no statements; write `a if c else b`");
        if (!is(Token::Kind::end)) expected("+, -, *, / or ^");
        return node;
    }

    Node read_statements() {
        Node block = tree(Kind::block, next().at);
        while (!is(Token::Kind::end) && !take(Token::Kind::dedent)) {
            if (is(Token::Kind::indent))
                throw Mistake(next().at,
                              "this line is indented, but no line with ':' opens a block");
            if (is("if")) {
                adopt(block, read_branch());
            } else if (is("for")) {
                adopt(block, read_loop());
            } else if (is("def")) {
                adopt(block, read_function());
            } else {
                read_line(block);
            }
        }
        return block;
    }

private:
    /// Counts a level of nesting while it lives.
    struct Level {
        explicit Level(Parser& parser) : count(++parser.levels_) {
            if (count > max_levels)
                throw Mistake(parser.next().at,
                              fmt::format("this nests deeper than {} levels", max_levels));
        }
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { --count; }

        int& count;
    };

    const Token& next(std::size_t ahead = 0) const {
        return tokens_[std::min(index_ + ahead, tokens_.size() - 1)];
    }
    bool is(Token::Kind kind) const { return next().kind == kind; }
    bool is(std::string_view text, std::size_t ahead = 0) const {
        return next(ahead).text == text && next(ahead).kind != Token::Kind::string;
    }
    bool is_any(std::initializer_list<std::string_view> texts) const {
        return std::any_of(texts.begin(), texts.end(),
                           [this](std::string_view text) { return is(text); });
    }
    const Token& take() { return tokens_[index_++]; }
    template <class Wanted>
    bool take(Wanted wanted) {
        if (!is(wanted)) return false;
        ++index_;
        return true;
    }

    [[noreturn]] void lacks(std::string_view what, std::string_view instead) const {
        throw Mistake(next().at, fmt::format("{} is Python that scripts lack; {}", what, instead));
    }

    [[noreturn]] void expected(std::string_view what) const {
        const Token& token = next();
        if (is_formula_) {
            const std::string_view rest = text_.substr(token.at.offset);
            const std::string_view word = rest.substr(0, rest.find(' '));
            throw Mistake(token.at,
                          is(Token::Kind::end)
                              ? fmt::format("expected {} at the formula's end", what)
                              : fmt::format("expected {} in the formula, at '{}'", what, word));
        }
        if (const auto found = outside_the_subset().find(token.text);
            found != outside_the_subset().end() && is(token.text)) {
            if (is_any({"&&", "||", "!"}))
                throw Mistake(token.at, fmt::format("for `{}`, {}", token.text, found->second));
            lacks(fmt::format("`{}`", token.text), found->second);
        }
        const bool ends = token.text.empty() && !is(Token::Kind::string);
        throw Mistake(token.at, ends ? fmt::format("expected {} before the line's end", what)
                                     : fmt::format("expected {}, not '{}'{}", what, token.text,
                                                   is("=") ? "; to compare, write ==" : ""));
    }

    void expect(std::string_view sign) {
        if (is(",") && !is_formula_)
            lacks("a tuple", "write vec(x, y) for a vector, and else one value at a time");
        if (!take(sign)) expected(fmt::format("'{}'", sign));
    }

    std::string_view read_name() {
        if (!is(Token::Kind::word) || (is_keyword(next().text) && !is_formula_)) expected("a name");
        return take().text;
    }

    void read_line(Node& block) {
        do {
            adopt(block, read_simple_statement());
        } while (take(";") && !is(Token::Kind::newline));
        if (is(",")) expect(";");
        if (!take(Token::Kind::newline)) expected("the line's end");
    }

    Node read_simple_statement() {
        const Location at = next().at;
        if (is_any({"pass", "break", "continue", "return"})) {
            Node jump = tree(Kind::jump, at, take().text);
            if (jump.text == "return" && !is(Token::Kind::newline) && !is(";"))
                adopt(jump, read_expression());
            return jump;
        }
        if (is("else") || is("elif"))
            throw Mistake(at, "this follows no `if` with the same indent");
        Node target = read_expression();
        if (target.kind == Kind::name && take(":")) read_expression();  // an annotation
        if (!is_any({"=", "+=", "-=", "*=", "/="})) return target;
        if (target.kind != Kind::name && target.kind != Kind::attribute)
            throw Mistake(at, "only a name, or a value such as self.NAME, can be assigned to");
        const std::string_view sign = take().text;
        Node value = read_expression();
        if (is("=")) lacks("a chain of assignments", "give each a line");
        return tree(Kind::assignment, at, sign.substr(0, sign.size() - 1), std::move(target),
                    std::move(value));
    }

    Node read_block() {
        const Level level(*this);
        expect(":");
        if (take(Token::Kind::newline)) {
            if (!take(Token::Kind::indent))
                throw Mistake(next().at, "expected an indented block after the line with ':'");
            return read_statements();
        }
        Node block = tree(Kind::block, next().at);
        read_line(block);
        return block;
    }

    Node read_branch() {
        Node branch = tree(Kind::branch, take().at);
        do {
            adopt(branch, read_expression());
            adopt(branch, read_block());
        } while (take("elif"));
        if (is("else") && is("if", 1)) throw Mistake(next().at, "write `elif` for `else if`");
        if (take("else")) adopt(branch, read_block());
        return branch;
    }

    Node read_loop() {
        const Location at = take().at;
        Node loop = tree(Kind::loop, at, read_name());
        expect("in");
        adopt(loop, read_expression());
        adopt(loop, read_block());
        if (is("else"))
            lacks("`else` after a loop", "set a flag before the `break`, and test that");
        return loop;
    }

    Node read_function() {
        const Location at = take().at;
        if (levels_ > 0) lacks("a `def` within a block", "put it at the script's own indent");
        Node function = tree(Kind::function, at, read_name());
        expect("(");
        while (!take(")")) {
            const Location name_at = next().at;
            adopt(function, tree(Kind::name, name_at, read_name()));
            if (take(":")) read_expression();
            if (is("=")) lacks("a default for a parameter", "give the value in each call");
            if (!is(")") && !take(",")) expected("',' or ')'");
        }
        if (take("->")) read_expression();
        adopt(function, read_block());
        return function;
    }

    Node read_expression() {
        const Level level(*this);
        const Location at = next().at;
        if (is("lambda") && next(1).kind == Token::Kind::word && is(":", 2)) {
            take();
            const std::string_view name = read_name();
            take();
            return tree(Kind::lambda, at, name, read_expression());
        }
        Node yes = read_or();
        if (!take("if")) return yes;
        Node condition = read_or();
        expect("else");
        return tree(Kind::conditional, at, "", std::move(condition), std::move(yes),
                    read_expression());
    }

    Node read_chain(std::initializer_list<std::string_view> signs, Node (Parser::*read)()) {
        Node left = (this->*read)();
        while (is_any(signs)) {
            const Token& sign = take();
            left = tree(Kind::binary, sign.at, sign.text, std::move(left), (this->*read)());
        }
        return left;
    }
    Node read_or() { return read_chain({"or"}, &Parser::read_and); }
    Node read_and() { return read_chain({"and"}, &Parser::read_not); }
    Node read_sum() { return read_chain({"+", "-"}, &Parser::read_product); }
    Node read_product() { return read_chain({"*", "/", "//", "%"}, &Parser::read_power); }

    Node read_not() {
        const Token::Kind follows = next(1).kind;
        const bool has_operand =
            follows == Token::Kind::word || follows == Token::Kind::number || is("(", 1);
        if (!is("not") || (is_formula_ && !has_operand)) return read_comparison();
        const Level level(*this);
        const Location at = take().at;
        return tree(Kind::unary, at, "not", read_not());
    }

    Node read_comparison() {
        Node first = read_sum();
        const auto compares = [&] { return is_any({"<", "<=", ">", ">=", "==", "!=", "is"}); };
        if (!is_formula_ && (is("in") || (is("not") && is("in", 1))))
            lacks("`in` as a test", "compare with ==, or write any(... for o in SET)");
        if (!compares()) return first;
        const Location at = first.at;
        Node chain = tree(Kind::comparison, at, "", std::move(first));
        while (compares()) {
            const Token& sign = take();
            const bool is_not = sign.text == "is" && take("not");
            adopt(chain, tree(Kind::compared, sign.at, is_not ? "is not" : sign.text, read_sum()));
        }
        return chain;
    }

    /// As in mathematics, -2 ** 2 is -4 and 2 ** 3 ** 2 is 512.
    Node read_power() {
        if (is("-") || is("+")) {
            const Level level(*this);
            const Token& sign = take();
            return tree(Kind::unary, sign.at, sign.text, read_power());
        }
        Node base = read_postfix();
        if (!is("**") && !is("^")) return base;
        const Level level(*this);
        const Location at = take().at;
        return tree(Kind::binary, at, "**", std::move(base), read_power());
    }

    Node read_postfix() {
        Node node = read_atom();
        for (;;) {
            const Location at = node.at;
            if (take(".")) {
                if (!is(Token::Kind::word)) expected("a name after the dot");
                const Token& name = take();
                node = tree(Kind::attribute, name.at, name.text, std::move(node));
            } else if (node.kind != Kind::number && take("(")) {
                node = tree(Kind::call, at, "", std::move(node));
                node.serial = ++calls_;
                read_arguments(node);
            } else if (is("[") && !is_formula_) {
                lacks("an index in [ ]",
                      "write .x or .y for a part of a vector, and nearest( ), "
                      "best( ) or pick( ) for one of a set");
            } else {
                return node;
            }
        }
    }

    void read_arguments(Node& call) {
        while (!take(")")) {
            if (is(Token::Kind::word) && is("=", 1)) {
                const Token& name = take();
                take();
                adopt(call, tree(Kind::keyword, name.at, name.text, read_expression()));
            } else {
                adopt(call, read_element());
            }
            if (!is(")") && !take(",")) expected("')'");
        }
    }

    /// An expression, or a generator that starts with it.
    Node read_element() {
        Node element = read_expression();
        const Location at = element.at;
        if (!take("for")) return element;
        Node generator = tree(Kind::generator, at, read_name(), std::move(element));
        expect("in");
        adopt(generator, read_or());
        while (take("if")) adopt(generator, read_or());
        if (is("for")) lacks("a second `for` here", "put one sum( ) inside another");
        return generator;
    }

    Node read_list(Location at) {
        Node list = tree(Kind::list, at);
        while (!take("]")) {
            Node item = read_element();
            if (item.kind == Kind::generator && list.children.empty() && take("]")) return item;
            adopt(list, std::move(item));
            if (!is("]") && !take(",")) expected("']'");
        }
        return list;
    }

    Node read_if_call(Location at) {
        Node node = tree(Kind::conditional, at, "", read_expression());
        for (const char* what : {"',' and a number for if", "',' and a second number for if"}) {
            if (!take(",")) expected(what);
            adopt(node, read_expression());
        }
        expect(")");
        return node;
    }

    Node read_atom() {
        const Token& token = next();
        if (take(Token::Kind::number)) {
            Node number = tree(Kind::number, token.at);
            number.number = token.number;
            return number;
        }
        if (take(Token::Kind::string)) return tree(Kind::string, token.at, token.text);
        if (take("[")) return read_list(token.at);
        if (take("(")) {
            Node inner = read_element();
            expect(")");
            return inner;
        }
        if (is("if") && is("(", 1)) {
            index_ += 2;
            return read_if_call(token.at);
        }
        if (!is(Token::Kind::word) || (is_keyword(token.text) && !is_formula_))
            expected("a number, a name or '('");
        return tree(Kind::name, token.at, take().text);
    }

    std::string_view text_;
    std::vector<Token> tokens_;
    bool is_formula_;
    std::size_t index_ = 0;
    int levels_ = 0;
    int calls_ = 0;
};

}  // namespace

Node parse_script(std::string_view text) {
    if (text.size() > max_script_bytes)
        throw Mistake({}, fmt::format("the script is longer than {} bytes", max_script_bytes));
    return Parser(text, false, {}).read_statements();
}

Node parse_formula(std::string_view text, const std::vector<std::string>& subjects) {
    if (text.size() > max_script_bytes)
        throw Mistake({}, fmt::format("the formula is longer than {} bytes", max_script_bytes));
    return Parser(text, true, subjects).read_formula();
}

std::string dotted_name(const Node& node) {
    if (node.kind != Node::Kind::attribute) return node.kind == Node::Kind::name ? node.text : "";
    const std::string outer = dotted_name(node[0]);
    return outer.empty() ? "" : outer + "." + node.text;
}

}  // namespace throng::script
