#include "throng/script/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "throng/core/text.h"
#include "throng/script/number_functions.h"

namespace throng {
namespace {

using script::Node;

void check_call(const Node& call) {
    const std::string name = script::dotted_name(call[0]);
    const script::NumberFunction* function = script::number_function(name);
    if (!function) {
        std::vector<std::string> known{"if"};
        for (const auto& other : script::number_functions()) known.emplace_back(other.name);
        throw InputError(fmt::format("unknown function '{}'; {}", name, suggest(name, known)));
    }
    const std::size_t given = call.children.size() - 1;
    if (function->arguments == script::NumberFunction::two_or_more) {
        if (given < 2)
            throw InputError(fmt::format("expected ',' and a second number for {}", name));
    } else if (given != function->arguments) {
        throw InputError(fmt::format("{} takes {} number{} before its ')', not {}", name,
                                     function->arguments, function->arguments > 1 ? "s" : "",
                                     given));
    }
}

struct Evaluator {
    double apply(script::Operation operation, double a, double b = 0, double c = 0) const {
        if (std::isnan(a) || std::isnan(b) || std::isnan(c)) return NAN;
        try {
            return finite(operation(a, b, c));
        } catch (const InputError&) {
            if (is_lenient) return NAN;
            throw;
        }
    }

    static double finite(double number) {
        if (!std::isfinite(number)) throw InputError("a number in it grows too large");
        return number;
    }

    /// One side that decides makes up for another that is undefined.
    double logic(const Node& node) const {
        const auto decides = [&](double side) {
            return node.text == "and" ? side == 0 : side != 0 && !std::isnan(side);
        };
        const double left = of(node[0]);
        if (decides(left)) return left;
        const double right = of(node[1]);
        return std::isnan(left) && !decides(right) ? left : right;
    }

    double chain(const Node& node) const {
        double result = 1;
        double left = of(node[0]);
        for (std::size_t i = 1; i < node.children.size(); ++i) {
            const double right = of(node[i][0]);
            const double holds = apply(script::operation_of(node[i].text), left, right);
            if (holds == 0) return 0;
            result *= holds;
            left = right;
        }
        return result;
    }

    double call(const Node& node) const {
        const script::NumberFunction& function = *script::number_function(node[0].text);
        double result = of(node[1]);
        if (function.arguments == 1) return apply(function.operation, result);
        if (function.arguments == 3) {
            const double second = of(node[2]);
            return apply(function.operation, result, second, of(node[3]));
        }
        for (std::size_t i = 2; i < node.children.size(); ++i)
            result = apply(function.operation, result, of(node[i]));
        return result;
    }

    double of(const Node& node) const {
        switch (node.kind) {
            case Node::Kind::name:
                return values[node.serial];
            case Node::Kind::unary:
                if (node.text == "not") return apply(script::operation_of("=="), of(node[0]), 0);
                return node.text == "-" ? -of(node[0]) : of(node[0]);
            case Node::Kind::binary: {
                if (node.text == "and" || node.text == "or") return logic(node);
                const double left = of(node[0]);
                return apply(script::operation_of(node.text), left, of(node[1]));
            }
            case Node::Kind::comparison:
                return chain(node);
            case Node::Kind::conditional: {
                // Only the chosen branch is computed, so the other may divide by zero.
                const double holds = of(node[0]);
                return std::isnan(holds) ? holds : of(node[holds != 0 ? 1 : 2]);
            }
            case Node::Kind::call:
                return call(node);
            default:
                return finite(node.number);
        }
    }

    bool is_lenient;
    std::vector<double> values;
};

}  // namespace

Formula::Formula(std::string_view text, const std::vector<std::string>& subjects)
    : root_(script::parse_formula(text, subjects)) {
    bind(root_);
}

void Formula::bind(Node& node) {
    if (const std::string name = script::dotted_name(node); !name.empty()) {
        const auto index = std::find(names_.begin(), names_.end(), name) - names_.begin();
        if (index == std::ssize(names_)) names_.push_back(name);
        node = {.kind = Node::Kind::name, .at = node.at, .serial = static_cast<int>(index)};
        return;
    }
    if (node.kind == Node::Kind::generator)
        throw InputError("a sum over agents belongs in [metrics]; give it a name there");
    for (const Node::Kind kind : {Node::Kind::string, Node::Kind::attribute, Node::Kind::keyword,
                                  Node::Kind::list, Node::Kind::lambda})
        if (node.kind == kind) throw InputError("a formula takes only numbers and names");
    const bool is_call = node.kind == Node::Kind::call;
    for (std::size_t i = is_call ? 1 : 0; i < node.children.size(); ++i) bind(node.children[i]);
    if (is_call) check_call(node);
}

bool Formula::is_condition() const {
    return root_.kind == Node::Kind::comparison || root_.text == "and" || root_.text == "or" ||
           root_.text == "not";
}

double Formula::evaluate(const Lookup& lookup) const {
    return evaluate(lookup, false);
}

double Formula::evaluate_leniently(const Lookup& lookup) const {
    return evaluate(lookup, true);
}

double Formula::evaluate(const Lookup& lookup, bool is_lenient) const {
    // Every name is asked for, so that a slip shows in a branch that is not taken too.
    Evaluator evaluator{is_lenient};
    evaluator.values.reserve(names_.size());
    for (const std::string& name : names_) evaluator.values.push_back(lookup(name));
    return evaluator.of(root_) + 0.0;  // makes -0 plain
}

std::string Formula::filled_in(std::string_view text, std::string_view kept,
                               const Lookup& lookup) const {
    std::vector<std::pair<std::size_t, int>> uses;
    script::for_each_node(root_, [&](const Node& node) {
        if (node.kind == Node::Kind::name && node.text.empty() && names_[node.serial] != kept)
            uses.emplace_back(node.at.offset, node.serial);
    });
    std::sort(uses.begin(), uses.end());
    std::string filled;
    std::size_t copied = 0;
    for (const auto& [offset, name] : uses) {
        const double number = lookup(names_[name]);
        if (names_[name].find('.') != std::string::npos)
            throw InputError(fmt::format("unknown name '{}'", names_[name]));
        filled += text.substr(copied, offset - copied);
        filled += std::signbit(number) ? fmt::format("({})", number) : fmt::format("{}", number);
        copied = offset + names_[name].size();
    }
    return filled.append(text.substr(copied));
}

}  // namespace throng
