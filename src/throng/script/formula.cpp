#include "throng/script/formula.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include "throng/core/error.h"
#include "throng/core/exponential.h"
#include "throng/core/text.h"
#include "throng/core/trig.h"

namespace throng {
namespace {

using Operation = double (*)(double, double);

constexpr int max_levels = 32;

double quotient(double a, double b) {
    if (b == 0) throw InputError("it divides by zero");
    return a / b;
}

double root(double a, double /*unused*/) {
    if (a < 0) throw InputError(fmt::format("it takes a root of {}", a));
    return std::sqrt(a);
}

double e_to(double a, double /*unused*/) {
    return a > 700 ? HUGE_VAL : exponential(a);
}

double logarithm(double a, double /*unused*/) {
    if (a <= 0) throw InputError(fmt::format("it takes the logarithm of {}", a));
    return natural_log(a);
}

double hyperbolic_tangent(double a, double /*unused*/) {
    const double decay = exponential(-2 * std::abs(a));
    return std::copysign((1 - decay) / (1 + decay), a);
}

CosSin of_radians(double angle) {
    return cos_sin(std::fmod(angle / (2 * std::numbers::pi), 1));
}

double power(double base, double exponent) {
    if (exponent == 0.5 || (base < 0 && exponent != std::floor(exponent))) return root(base, 0);
    if (base == 0) return exponent == 0 ? 1 : quotient(0, exponent < 0 ? 0 : 1);
    if (exponent != std::floor(exponent)) return e_to(exponent * natural_log(base), 0);
    // By squaring, so that 10 ^ 6 is a whole number.
    double result = 1;
    double rest = std::abs(exponent);
    while (rest > 0) {
        if (std::fmod(rest, 2) == 1) result *= base;
        base *= base;
        rest = std::floor(rest / 2);
    }
    return exponent < 0 ? 1 / result : result;
}

struct Function {
    std::string_view name;
    bool takes_many;
    Operation operation;
};

constexpr std::array functions = {
    Function{"round", false, [](double a, double) { return std::round(a); }},
    Function{"min", true, [](double a, double b) { return std::min(a, b); }},
    Function{"max", true, [](double a, double b) { return std::max(a, b); }},
    Function{"abs", false, [](double a, double) { return std::abs(a); }},
    Function{"sqrt", false, root},
    Function{"exp", false, e_to},
    Function{"log", false, logarithm},
    Function{"tanh", false, hyperbolic_tangent},
    Function{"sin", false, [](double a, double) { return of_radians(a).sin; }},
    Function{"cos", false, [](double a, double) { return of_radians(a).cos; }},
    Function{"floor", false, [](double a, double) { return std::floor(a); }},
};

constexpr std::array<std::pair<std::string_view, Operation>, 4> comparisons{{
    {"<=", [](double a, double b) { return a <= b ? 1.0 : 0.0; }},
    {">=", [](double a, double b) { return a >= b ? 1.0 : 0.0; }},
    {"<", [](double a, double b) { return a < b ? 1.0 : 0.0; }},
    {">", [](double a, double b) { return a > b ? 1.0 : 0.0; }},
}};

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           is_digit(letter) || static_cast<unsigned char>(letter) >= 0x80;
}

}  // namespace

class Formula::Parser {
public:
    Parser(std::string_view text, Formula& formula)
        : size_(text.size()), rest_(text), formula_(formula) {}

    void read_all() {
        take('=');
        read_sum();
        if (!rest_.empty()) expected("+, -, *, / or ^");
    }

private:
    bool take(char letter) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        if (!rest_.starts_with(letter)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    [[noreturn]] void expected(std::string_view what) const {
        const std::string_view word = rest_.substr(0, rest_.find(' '));
        throw InputError(fmt::format(
            "expected {} {}", what,
            rest_.empty() ? "at the formula's end" : fmt::format("in the formula, at '{}'", word)));
    }

    void add(int arity, Operation operation) {
        formula_.terms_.push_back({.arity = arity, .operation = operation});
    }

    void read_sum() {
        read_product();
        for (bool adds = take('+'); adds || take('-'); adds = take('+')) {
            read_product();
            if (!adds) add(1, [](double a, double) { return -a; });
            add(2, [](double a, double b) { return a + b; });
        }
    }

    void read_product() {
        const Operation product = [](double a, double b) { return a * b; };
        read_power();
        for (bool times = take('*'); times || take('/'); times = take('*')) {
            read_power();
            add(2, times ? product : quotient);
        }
    }

    /// As in mathematics, -2 ^ 2 is -4 and 2 ^ 3 ^ 2 is 512.
    void read_power() {
        if (++level_ > max_levels)
            throw InputError(fmt::format("the formula nests deeper than {} levels", max_levels));
        if (take('-')) {
            read_power();
            add(1, [](double a, double) { return -a; });
        } else if (take('+')) {
            read_power();
        } else {
            read_operand();
            if (take('^')) {
                read_power();
                add(2, power);
            }
        }
        --level_;
    }

    void read_operand() {
        if (take('(')) {
            read_sum();
            if (!take(')')) expected("')'");
        } else if (!rest_.empty() && is_name_letter(rest_.front()) && !is_digit(rest_.front())) {
            read_name();
        } else {
            double number = 0;
            const char* first = rest_.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
            const char* last = fast_float::from_chars(first, first + rest_.size(), number).ptr;
            if (last == first) expected("a number, a name or '('");
            rest_.remove_prefix(last - first);
            formula_.terms_.push_back({.number = number});
        }
    }

    void read_name() {
        const std::string name(rest_.begin(),
                               std::find_if_not(rest_.begin(), rest_.end(), is_name_letter));
        const std::size_t place = size_ - rest_.size();
        rest_.remove_prefix(name.size());
        if (take('(')) {
            read_call(name);
            return;
        }
        const auto [known, is_new] = indices_.emplace(name, static_cast<int>(indices_.size()));
        if (is_new) formula_.names_.push_back(name);
        formula_.terms_.push_back({.name = known->second, .place = place});
    }

    void read_comparison() {
        read_sum();
        for (const auto& [sign, operation] : comparisons) {
            if (!rest_.starts_with(sign)) continue;
            rest_.remove_prefix(sign.size());
            read_sum();
            add(2, operation);
            return;
        }
        expected("<, <=, > or >=, as in if(r < 2, -1, 1),");
    }

    /// Only the chosen branch is computed, so the other may divide by zero.
    void read_if() {
        std::vector<Term>& terms = formula_.terms_;
        read_comparison();
        const std::size_t test = terms.size();
        terms.push_back({.arity = 1});
        if (!take(',')) expected("',' and a number for if");
        read_sum();
        const std::size_t leap = terms.size();
        terms.emplace_back();
        if (!take(',')) expected("',' and a second number for if");
        read_sum();
        if (!take(')')) expected("')'");
        terms[test].skips = leap - test;
        terms[leap].skips = terms.size() - 1 - leap;
    }

    void read_call(const std::string& name) {
        if (name == "if") {
            read_if();
            return;
        }
        std::vector<std::string> known{"if"};
        for (const Function& function : functions) {
            known.emplace_back(function.name);
            if (function.name != name) continue;
            read_sum();
            if (!function.takes_many) {
                add(1, function.operation);
            } else if (!rest_.starts_with(',')) {
                expected(fmt::format("',' and a second number for {}", name));
            }
            while (function.takes_many && take(',')) {
                read_sum();
                add(2, function.operation);
            }
            if (!take(')')) expected("')'");
            return;
        }
        throw InputError(fmt::format("unknown function '{}'; {}", name, suggest(name, known)));
    }

    std::size_t size_;
    std::string_view rest_;
    Formula& formula_;
    std::map<std::string, int> indices_;
    int level_ = 0;
};

Formula::Formula(std::string_view text) {
    Parser(text, *this).read_all();
}

double Formula::evaluate(const Lookup& lookup) const {
    // Every name is asked for, so that a slip shows in a branch that is not taken too.
    std::vector<double> results;
    results.reserve(names_.size() + 8);
    for (const std::string& name : names_) results.push_back(lookup(name));
    for (std::size_t next = 0; next < terms_.size(); ++next) {
        const Term& term = terms_[next];
        if (term.skips > 0) {
            if (term.arity == 0 || results.back() == 0) next += term.skips;
            if (term.arity == 1) results.pop_back();
            continue;
        }
        if (term.arity == 0) {
            results.push_back(term.name < 0 ? term.number : results[term.name]);
        } else {
            const double last = results.back();
            if (term.arity == 2) results.pop_back();
            results.back() = term.operation(results.back(), last);
        }
        if (!std::isfinite(results.back())) throw InputError("a number in it grows too large");
    }
    return results.back() + 0.0;  // makes -0 plain
}

std::string Formula::filled_in(std::string_view text, std::string_view kept,
                               const Lookup& lookup) const {
    std::string filled;
    std::size_t copied = 0;
    for (const Term& term : terms_) {
        if (term.name < 0 || names_[term.name] == kept) continue;
        const double number = lookup(names_[term.name]);
        filled += text.substr(copied, term.place - copied);
        filled += std::signbit(number) ? fmt::format("({})", number) : fmt::format("{}", number);
        copied = term.place + names_[term.name].size();
    }
    return filled.append(text.substr(copied));
}

void check_variable_name(std::string_view name) {
    if (!name.empty() && !is_digit(name.front()) &&
        std::all_of(name.begin(), name.end(), is_name_letter))
        return;
    throw InputError(
        "a formula could not use this name; give letters, digits and '_', and start "
        "with a letter");
}

}  // namespace throng
