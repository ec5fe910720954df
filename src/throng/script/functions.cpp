#include <algorithm>
#include <cmath>

#include "throng/core/text.h"
#include "throng/script/compiler.h"
#include "throng/script/number_functions.h"

namespace throng::script {
namespace {

Term with_sign_of(Term size, Term sign) {
    return select(sign < 0.0F, -size, size);
}

Term hyperbolic_tangent(Term x) {
    const Term decay = apply(Op::exp, magnitude(x) * -2.0F);
    const Term x2 = x * x;
    // Near 0 the quotient would lose its digits.
    const Term series = x * (((x2 * (-17.0F / 315) + 2.0F / 15) * x2 - 1.0F / 3) * x2 + 1.0F);
    return select(x2 < 0.04F, series, with_sign_of((1.0F - decay) / (decay + 1.0F), x));
}

Term rounded(Term x) {
    const Term below = apply(Op::floor, magnitude(x));
    return with_sign_of(below + only(!(magnitude(x) - below < 0.5F), 1.0F), x);
}

std::string_view name_in(std::string_view usage) {
    return usage.substr(0, usage.find('('));
}

}  // namespace

Term dot(const Vector& a, const Vector& b, int dimensions) {
    const Term first = a[0] * b[0];
    const Term planar = first + a[1] * b[1];
    return dimensions == 2 ? planar : planar + a[2] * b[2];
}

Term power(Term base, Term exponent) {
    Graph& graph = *base.graph;
    const float given = float_of(graph.constant(exponent).value_or(bits_of(NAN)));
    if (given == 0.5F) return apply(Op::sqrt, base);
    if (given == std::floor(given) && std::abs(given) <= 64) {
        // By squaring, so that 10 ** 6 is a whole number.
        Term result = graph.number(1);
        for (auto rest = static_cast<Word>(std::abs(given)); rest > 0; rest /= 2) {
            if (rest % 2 == 1) result = base * result;
            base = base * base;
        }
        return given < 0 ? 1.0F / result : result;
    }
    const Term near = apply(Op::exp, exponent * apply(Op::log, magnitude(base)));
    const Term is_whole = equal(exponent, apply(Op::floor, exponent));
    // So that 2 ** i is a whole number.
    const Term size = select(is_whole && 0.0F < exponent && equal(base, apply(Op::floor, base)),
                             apply(Op::floor, near + 0.5F), near);
    const Term is_even = equal(exponent * 0.5F, apply(Op::floor, exponent * 0.5F));
    const Term of_negative = select(is_even, size, select(is_whole, -size, graph.number(NAN)));
    return select(equal(exponent, 0.0F), graph.number(1), select(base < 0.0F, of_negative, size));
}

const std::vector<Compiler::Function>& Compiler::functions() {
    constexpr auto on_numbers = &Compiler::call_on_numbers;
    constexpr auto on_vectors = &Compiler::call_on_vectors;
    constexpr auto by_chance = &Compiler::call_by_chance;
    constexpr auto over_set = &Compiler::call_over_set;
    constexpr auto one_of_set = &Compiler::call_one_of_set;
    static const std::vector<Function> all{
        {"abs(x)", 1, 1, on_numbers},
        {"min(a, b, ...) or min((E for o in SET), default=0)", 1, 100, on_numbers},
        {"max(a, b, ...) or max((E for o in SET), default=0)", 1, 100, on_numbers},
        {"sqrt(x)", 1, 1, on_numbers},
        {"exp(x)", 1, 1, on_numbers},
        {"log(x)", 1, 1, on_numbers},
        {"sin(x)", 1, 1, on_numbers},
        {"cos(x)", 1, 1, on_numbers},
        {"tan(x)", 1, 1, on_numbers},
        {"tanh(x)", 1, 1, on_numbers},
        {"atan2(y, x)", 2, 2, on_numbers},
        {"floor(x)", 1, 1, on_numbers},
        {"round(x)", 1, 1, on_numbers},
        {"sign(x)", 1, 1, on_numbers},
        {"clamp(x, low, high)", 3, 3, on_numbers},
        {"vec(x, y) or vec(x, y, z)", 2, 3, on_vectors},
        {"length(V)", 1, 1, on_vectors},
        {"unit(V)", 1, 1, on_vectors},
        {"dot(V, W)", 2, 2, on_vectors},
        {"cross(V, W)", 2, 2, on_vectors},
        {"rotate(V, angle)", 2, 2, on_vectors},
        {"angle(V) or angle(V, W)", 1, 2, on_vectors},
        {"random()", 0, 0, by_chance},
        {"uniform(low, high)", 2, 2, by_chance},
        {"normal(mean, sd)", 2, 2, by_chance},
        {"exponential(mean)", 1, 1, by_chance},
        {"chance(p)", 1, 1, by_chance},
        {"neighbors(WHO, within=R, nearest=k, field_of_view=DEGREES, voronoi=True)", 0, 1,
         &Compiler::call_neighbors},
        {"agents(WHO)", 1, 1, &Compiler::call_neighbors},
        {"top(SET, k, key=lambda o: E)", 2, 2, &Compiler::call_top},
        {"sum(E for o in SET)", 1, 1, over_set},
        {"mean(E for o in SET)", 1, 1, over_set},
        {"count(o for o in SET if C)", 1, 1, over_set},
        {"any(C for o in SET)", 1, 1, over_set},
        {"all(C for o in SET)", 1, 1, over_set},
        {"len(SET)", 1, 1, over_set},
        {"nearest(SET)", 1, 1, one_of_set},
        {"pick(SET)", 1, 1, one_of_set},
        {"best(SET, key=lambda o: E)", 1, 1, one_of_set},
        {"wall_distance(POINT)", 1, 1, &Compiler::call_wall_distance},
    };
    return all;
}

std::vector<std::string> Compiler::function_names() {
    std::vector<std::string> names;
    for (const Function& function : functions()) names.emplace_back(name_in(function.usage));
    return names;
}

Compiler::Call Compiler::read_call(const Node& node) {
    Call call{node, node[0].text};
    for (std::size_t i = 1; i < node.children.size(); ++i) {
        if (node[i].kind != Node::Kind::keyword) {
            call.arguments.push_back(&node[i]);
        } else if (!call.keywords.emplace(node[i].text, node[i].children.data()).second) {
            refuse(node[i], "{}= is given twice", node[i].text);
        }
    }
    return call;
}

void Compiler::check_call(const Call& call, std::string_view usage, std::size_t least,
                          std::size_t most) {
    std::vector<std::string> known;
    for (const std::string& word : split(usage, ' '))
        if (word.find('=') != std::string::npos) known.push_back(word.substr(0, word.find('=')));
    for (const Node& argument : call.node.children) {
        if (argument.kind != Node::Kind::keyword || has_word(known, argument.text)) continue;
        refuse(argument, "{} has no {}=; {}", call.name, argument.text,
               known.empty() ? fmt::format("expected {}", usage) : suggest(argument.text, known));
    }
    if (call.arguments.size() < least || call.arguments.size() > most)
        refuse(call.node, "expected {}", usage);
}

Typed Compiler::call(const Node& node) {
    const Call call = read_call(node);
    if (node[0].kind == Node::Kind::attribute) return call_method(call);
    if (node[0].kind != Node::Kind::name) refuse(node, "only a function can be called");
    if (const auto helper = helpers_.find(call.name); helper != helpers_.end())
        return call_helper(*helper->second, call);
    for (const Function& function : functions()) {
        if (name_in(function.usage) != call.name) continue;
        check_call(call, function.usage, function.least, function.most);
        return (this->*function.compile)(call);
    }
    static const std::map<std::string, const char*> instead{
        {"print", "assign the value to a name, and the studio's inspector shows it"},
        {"int", "write floor( ) or round( )"},
        {"float", "every number is one already"},
        {"acos", "write angle(V, W), or atan2(sqrt(1 - x * x), x)"},
        {"asin", "write atan2(x, sqrt(1 - x * x))"},
        {"atan", "write atan2(x, 1)"},
        {"pow", "write a ** b"},
        {"range", "it belongs in a loop, as `for i in range(N):`"},
        {"sorted", "write top(SET, k, key=lambda o: E)"}};
    if (const auto found = instead.find(call.name); found != instead.end())
        refuse(node, "{}( ) is Python that scripts lack here; {}", call.name, found->second);
    if (has_word(vocabulary().of_self, call.name))
        refuse(node, "unknown function '{0}'; did you mean 'self.{0}'?", call.name);
    std::vector<std::string> known = function_names();
    for (const auto& helper : helpers_) known.push_back(helper.first);
    refuse(node, "unknown function '{}'; {}", call.name, suggest(call.name, known));
}

Typed Compiler::call_on_numbers(const Call& call) {
    const std::string& name = call.name;
    if (name == "min" || name == "max") {
        if (call.arguments.size() == 1) return call_over_set(call);
        if (!call.keywords.empty()) refuse(call.node, "default= goes only with a set");
    }
    std::vector<Term> x;
    x.reserve(call.arguments.size());
    for (const Node* argument : call.arguments) x.push_back(number(*argument));
    static const std::map<std::string, Op> ops{
        {"min", Op::minimum}, {"max", Op::maximum}, {"atan2", Op::atan2},
        {"sqrt", Op::sqrt},   {"exp", Op::exp},     {"log", Op::log},
        {"sin", Op::sin},     {"cos", Op::cos},     {"floor", Op::floor}};
    if (const auto op = ops.find(name); op != ops.end()) {
        Term result = x.size() == 1 ? apply(op->second, x[0]) : x[0];
        for (std::size_t i = 1; i < x.size(); ++i) result = apply(op->second, result, x[i]);
        return of_number(result);
    }
    if (name == "abs") return of_number(magnitude(x[0]));
    if (name == "tan") {
        const Term sine = apply(Op::sin, x[0]);
        return of_number(sine / apply(Op::cos, x[0]));
    }
    if (name == "tanh") return of_number(hyperbolic_tangent(x[0]));
    if (name == "round") return of_number(rounded(x[0]));
    if (name == "clamp") return of_number(apply(Op::minimum, apply(Op::maximum, x[0], x[1]), x[2]));
    return of_number(
        select(0.0F < x[0], graph_.number(1), select(x[0] < 0.0F, graph_.number(-1), x[0])));
}

Typed Compiler::unit(const Vector& vector) {
    const Term length = apply(Op::sqrt, dot(vector, vector, context_.dimensions));
    // The difference is 0, or spoils all parts alike where the length is infinite.
    const Term factor = only(!(length < 1e-15F), 1.0F / length + (length - length));
    return of_vector([&](int axis) { return vector[axis] * factor; });
}

Typed Compiler::rotated(const Vector& vector, Term angle) {
    const Term cos = apply(Op::cos, angle);
    const Term sin = apply(Op::sin, angle);
    const auto& [x, y, z] = vector;
    return {Type::vector, {x * cos - y * sin, x * sin + y * cos, z}};
}

Term Compiler::angle_between(const Vector& from, const Vector& to) const {
    Vector across;
    for (int axis = 0; axis < 3; ++axis) {
        const int next = (axis + 1) % 3;
        const int last = (axis + 2) % 3;
        across[axis] = from[next] * to[last] - from[last] * to[next];
    }
    const Term sine =
        context_.dimensions == 2 ? across[2] : apply(Op::sqrt, dot(across, across, 3));
    return apply(Op::atan2, sine, dot(from, to, context_.dimensions));
}

Typed Compiler::call_on_vectors(const Call& call) {
    const std::string& name = call.name;
    const int dimensions = context_.dimensions;
    const int count = static_cast<int>(call.arguments.size());
    if (name == "vec") {
        if (count > dimensions) refuse(call[2], "this world has two dimensions; write vec(x, y)");
        return of_vector(
            [&](int axis) { return axis < count ? number(call[axis]) : graph_.number(0); });
    }
    const Vector a = vector(call[0]);
    if (name == "length") return of_number(apply(Op::sqrt, dot(a, a, dimensions)));
    if (name == "unit") return unit(a);
    if (name == "rotate") return rotated(a, number(call[1]));
    if (count == 1) return of_number(apply(Op::atan2, a[1], a[0]));
    const Vector b = vector(call[1]);
    if (name == "dot") return of_number(dot(a, b, dimensions));
    if (name == "angle") return of_number(angle_between(a, b));
    const auto crossed = [&](int axis) {
        return a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
    };
    return dimensions == 2 ? of_number(crossed(2)) : of_vector(crossed);
}

Term Compiler::draw(Op op, const Node& call) {
    if (context_.has_everyone) refuse(call, "a metric cannot draw by chance");
    const Term id = context_.own_species ? own("id") : graph_.value(Op::own_index, {});
    return graph_.value(op, {flow_.path, apply(Op::mix, key_, graph_.word(call.serial)), id});
}

Typed Compiler::call_by_chance(const Call& call) {
    const std::string& name = call.name;
    if (name == "random") return of_number(draw(Op::uniform, call.node));
    const Term first = number(call[0]);
    if (name == "chance") return of_truth(draw(Op::uniform, call.node) < first);
    if (name == "exponential")
        return of_number(-apply(Op::log, draw(Op::uniform, call.node)) * first);
    const Term second = number(call[1]);
    if (name == "normal") return of_number(first + draw(Op::normal, call.node) * second);
    return of_number(first + draw(Op::uniform, call.node) * (second - first));
}

const Vocabulary& vocabulary() {
    static const Vocabulary all{
        Compiler::function_names(),
        {"id", "x", "y", "z", "position", "heading", "velocity", "speed", "boldness",
         "wall_distance", "wall_normal", "height", "caught", "steer", "turn", "die", "catch",
         "spawn", "is_a"},
        {"id", "x", "y", "z", "position", "heading", "velocity", "speed", "boldness", "distance",
         "offset", "direction", "bearing", "relative_heading", "is_a", "kill"},
        {"here", "at", "gradient", "add", "take", "taken"}};
    return all;
}

}  // namespace throng::script
