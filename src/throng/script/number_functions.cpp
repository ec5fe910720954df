#include "throng/script/number_functions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "throng/core/error.h"
#include "throng/core/exponential.h"
#include "throng/core/trig.h"

namespace throng::script {
namespace {

double quotient(double a, double b, double /*unused*/ = 0) {
    if (b == 0) throw InputError("it divides by zero");
    return a / b;
}

double root(double a, double /*unused*/ = 0, double /*unused*/ = 0) {
    if (a < 0) throw InputError(fmt::format("it takes a root of {}", a));
    return std::sqrt(a);
}

double e_to(double a, double /*unused*/ = 0, double /*unused*/ = 0) {
    return a > 700 ? HUGE_VAL : exponential(a);
}

double logarithm(double a, double /*unused*/ = 0, double /*unused*/ = 0) {
    if (a <= 0) throw InputError(fmt::format("it takes the logarithm of {}", a));
    return natural_log(a);
}

double hyperbolic_tangent(double a, double /*unused*/ = 0, double /*unused*/ = 0) {
    const double decay = exponential(-2 * std::abs(a));
    return std::copysign((1 - decay) / (1 + decay), a);
}

CosSin of_radians(double angle) {
    return cos_sin(std::fmod(angle / (2 * std::numbers::pi), 1));
}

double power(double base, double exponent, double /*unused*/) {
    if (exponent == 0.5 || (base < 0 && exponent != std::floor(exponent))) return root(base);
    if (base == 0) return exponent == 0 ? 1 : quotient(0, exponent < 0 ? 0 : 1);
    if (exponent != std::floor(exponent)) return e_to(exponent * natural_log(base));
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

double truth(bool holds) {
    return holds ? 1 : 0;
}

}  // namespace

const std::vector<NumberFunction>& number_functions() {
    constexpr std::size_t many = NumberFunction::two_or_more;
    static const std::vector<NumberFunction> all{
        {"abs", 1, [](double a, double, double) { return std::abs(a); }},
        {"min", many, [](double a, double b, double) { return std::min(a, b); }},
        {"max", many, [](double a, double b, double) { return std::max(a, b); }},
        {"sqrt", 1, root},
        {"exp", 1, e_to},
        {"log", 1, logarithm},
        {"sin", 1, [](double a, double, double) { return of_radians(a).sin; }},
        {"cos", 1, [](double a, double, double) { return of_radians(a).cos; }},
        {"tan", 1,
         [](double a, double, double) { return quotient(of_radians(a).sin, of_radians(a).cos); }},
        {"tanh", 1, hyperbolic_tangent},
        {"atan2", 2,
         [](double y, double x, double) { return angle_of(x, y) * 2 * std::numbers::pi; }},
        {"floor", 1, [](double a, double, double) { return std::floor(a); }},
        {"round", 1, [](double a, double, double) { return std::round(a); }},
        {"sign", 1, [](double a, double, double) { return truth(a > 0) - truth(a < 0); }},
        {"clamp", 3,
         [](double a, double low, double high) { return std::min(std::max(a, low), high); }},
    };
    return all;
}

const NumberFunction* number_function(std::string_view name) {
    for (const NumberFunction& function : number_functions())
        if (function.name == name) return &function;
    return nullptr;
}

Operation operation_of(std::string_view sign) {
    constexpr Operation same = [](double a, double b, double) { return truth(a == b); };
    constexpr Operation differs = [](double a, double b, double) { return truth(a != b); };
    static const std::map<std::string_view, Operation> all{
        {"+", [](double a, double b, double) { return a + b; }},
        {"-", [](double a, double b, double) { return a - b; }},
        {"*", [](double a, double b, double) { return a * b; }},
        {"/", quotient},
        {"//", [](double a, double b, double) { return std::floor(quotient(a, b)); }},
        {"%", [](double a, double b, double) { return a - b * std::floor(quotient(a, b)); }},
        {"**", power},
        {"<", [](double a, double b, double) { return truth(a < b); }},
        {"<=", [](double a, double b, double) { return truth(a <= b); }},
        {">", [](double a, double b, double) { return truth(a > b); }},
        {">=", [](double a, double b, double) { return truth(a >= b); }},
        {"==", same},
        {"is", same},
        {"!=", differs},
        {"is not", differs}};
    return all.at(sign);
}

std::optional<double> built_in_constant(std::string_view name) {
    if (name == "pi") return std::numbers::pi;
    if (name == "True" || name == "False") return truth(name == "True");
    return std::nullopt;
}

}  // namespace throng::script
