#include "throng/script/graph.h"

#include <algorithm>
#include <cmath>

#include "throng/script/number_functions.h"

namespace throng::script {
namespace {

std::optional<Word> folded_function(const char* name, float a, float b) {
    if (!std::isfinite(a) || !std::isfinite(b)) return std::nullopt;
    const double value = number_function(name)->operation(a, b, 0);
    return std::abs(value) < 3e38 ? std::optional(bits_of(static_cast<float>(value)))
                                  : std::nullopt;
}

std::optional<Word> folded(Op op, Word first, Word second) {
    const float a = float_of(first);
    const float b = float_of(second);
    const auto truth = [](bool holds) { return holds ? all_bits : 0; };
    switch (op) {
            // clang-format off
        case Op::add: return bits_of(a + b);
        case Op::subtract: return bits_of(a - b);
        case Op::multiply: return bits_of(a * b);
        case Op::divide: return bits_of(a / b);
        case Op::minimum: return b < a ? second : first;
        case Op::maximum: return a < b ? second : first;
        case Op::sqrt: return bits_of(std::sqrt(a));
        case Op::floor: return bits_of(std::floor(a));
        case Op::exp: return folded_function("exp", a, 0);
        case Op::log: return a > 0 ? folded_function("log", a, 0) : std::nullopt;
        case Op::sin: return folded_function("sin", a, 0);
        case Op::cos: return folded_function("cos", a, 0);
        case Op::atan2: return folded_function("atan2", a, b);
        case Op::less: return truth(a < b);
        case Op::less_equal: return truth(a <= b);
        case Op::equal: return truth(a == b);
        case Op::same: return truth(first == second);
        case Op::bit_and: return first & second;
        case Op::bit_or: return first | second;
        case Op::bit_xor: return first ^ second;
        default: return std::nullopt;
            // clang-format on
    }
}

void set_operands(Graph::Vertex& vertex, const std::vector<Term>& operands) {
    for (std::size_t i = 0; i < operands.size(); ++i) vertex.in.at(i) = operands[i].id;
}

/// Logic with a third value between false and true, for what is not known.
enum class Known : std::uint8_t { no, perhaps, yes };

Known known_of(const Graph::Vertex& vertex) {
    if (vertex.op != Op::constant) return Known::perhaps;
    if (vertex.index == all_bits) return Known::yes;
    return vertex.index == 0 ? Known::no : Known::perhaps;
}

}  // namespace

std::optional<Word> Graph::constant(Term term) const {
    const Vertex& vertex = vertices_[term.id];
    return vertex.op == Op::constant ? std::optional(vertex.index) : std::nullopt;
}

bool Graph::is_negation(const Vertex& vertex) const {
    return vertex.op == Op::bit_xor && constant({nullptr, vertex.in[1]}) == all_bits;
}

Term Graph::unique(Vertex vertex, const std::vector<Term>& operands) {
    set_operands(vertex, operands);
    vertex.segment = segment_;
    deepest_level_ = std::max(deepest_level_, vertex.level);
    vertices_.push_back(vertex);
    return {this, static_cast<int>(vertices_.size()) - 1};
}

Term Graph::shared(const Vertex& vertex) {
    const auto [entry, is_new] = known_.try_emplace(
        {vertex.op, vertex.in, vertex.index, vertex.level}, static_cast<int>(vertices_.size()));
    return is_new ? unique(vertex) : Term{this, entry->second};
}

std::optional<Term> Graph::simplified_select(Term holds, Term yes, Term no) {
    if (constant(holds) || yes.is(no)) return constant(holds) == 0 ? no : yes;
    if (constant(yes) == all_bits && constant(no) == 0) return holds;
    if (!is_negation(vertices_[holds.id])) return std::nullopt;
    return value(Op::select, {{this, vertices_[holds.id].in[0]}, no, yes});
}

std::optional<Term> Graph::simplified(Op op, const std::vector<Term>& operands) {
    const Term a = operands.front();
    const Term b = operands[std::min<std::size_t>(1, operands.size() - 1)];
    const std::optional<Word> left = constant(a);
    const std::optional<Word> right = constant(b);
    if (op == Op::select) return simplified_select(a, b, operands[2]);
    if (left && right) {
        if (const std::optional<Word> bits = folded(op, *left, *right)) return word(*bits);
    }
    if (op == Op::bit_and || op == Op::bit_or) {
        const Word neutral = op == Op::bit_and ? all_bits : 0;
        if (a.is(b) || right == neutral || left == ~neutral) return a;
        if (left == neutral || right == ~neutral) return b;
    }
    if (op == Op::bit_xor && vertices_[a.id].op == op && vertices_[a.id].in[1] == b.id)
        return Term{this, vertices_[a.id].in[0]};
    if (op == Op::multiply && right == bits_of(1)) return a;
    if (op == Op::add && left == 0) return b;
    return std::nullopt;
}

Term Graph::value(Op op, const std::vector<Term>& operands, Word index, int least_level) {
    if (is_arithmetic(op)) {
        if (const std::optional<Term> simple = simplified(op, operands)) return *simple;
    }
    Vertex vertex{.op = op, .index = index, .level = least_level};
    set_operands(vertex, operands);
    for (const Term operand : operands)
        vertex.level = std::max(vertex.level, vertices_[operand.id].level);
    return shared(vertex);
}

Term Graph::reduction(Op op, const std::vector<Term>& operands, Word index, int level) {
    Vertex vertex{.op = op, .index = index, .level = level};
    set_operands(vertex, operands);
    return shared(vertex);
}

void Graph::forget_from(std::size_t first) {
    for (std::size_t id = first; id < vertices_.size(); ++id) {
        const Vertex& vertex = vertices_[id];
        const auto entry = known_.find({vertex.op, vertex.in, vertex.index, vertex.level});
        if (vertex.level > 0 && entry != known_.end() && entry->second == static_cast<int>(id))
            known_.erase(entry);
    }
}

Term Graph::shifted(Term term, int level, int by) {
    if (by == 0 || is_exhausted()) return term;
    std::map<int, int> moved;
    for (std::vector<int> open{term.id}; !open.empty();) {
        const int id = open.back();
        open.pop_back();
        if (id < 0 || vertices_[id].level < level || !moved.emplace(id, id).second) continue;
        open.insert(open.end(), vertices_[id].in.begin(), vertices_[id].in.end());
    }
    visits_ += 50 * moved.size();  // each is looked up several times
    // Operands have lower ids than what uses them.
    for (auto& [id, copy] : moved) {
        Vertex vertex = vertices_[id];
        vertex.level += by;
        for (int& operand : vertex.in)
            if (const auto found = moved.find(operand); found != moved.end())
                operand = found->second;
        copy = shared(vertex).id;
    }
    return moved.empty() ? term : Term{this, moved.at(term.id)};
}

bool Graph::rules_out(Term path, Term first,
                      const std::function<std::optional<bool>(int id)>& assumed) const {
    if (is_exhausted()) return false;
    visits_ += std::max(path.id - first.id, 0);
    std::vector<Known> values;
    const auto known = [&](int id) {
        return id >= first.id ? values[id - first.id] : known_of(vertices_[id]);
    };
    const auto opposite = [](Known value) {
        return static_cast<Known>(2 - static_cast<int>(value));
    };
    for (int id = first.id; id <= path.id; ++id) {
        const Vertex& vertex = vertices_[id];
        const auto& [a, b, c, unused] = vertex.in;
        Known value = known_of(vertex);
        if (const std::optional<bool> given = assumed(id)) {
            value = *given ? Known::yes : Known::no;
        } else if (vertex.op == Op::bit_and || vertex.op == Op::bit_or) {
            value = vertex.op == Op::bit_and ? std::min(known(a), known(b))
                                             : std::max(known(a), known(b));
        } else if (is_negation(vertex)) {
            value = opposite(known(a));
        } else if (vertex.op == Op::select) {
            value = std::max(std::min(known(a), known(b)), std::min(opposite(known(a)), known(c)));
        }
        values.push_back(value);
    }
    return known(path.id) == Known::no;
}

Term Graph::within(Term outer, Term path) {
    if (path.is(outer)) return truth(true);
    const Vertex vertex = vertices_[path.id];
    const bool is_part = vertex.op == Op::bit_and && vertex.in[0] == outer.id;
    return is_part ? Term{this, vertex.in[1]} : path;
}

bool Graph::implies(Term path, Term fact) const {
    if (constant(fact)) return constant(fact) != 0 || constant(path) == 0;
    const bool is_negated = is_negation(vertices_[fact.id]);
    const Term base{nullptr, is_negated ? vertices_[fact.id].in[0] : fact.id};
    return rules_out(path, base, [&](int id) {
        return id == base.id ? std::optional(is_negated) : std::nullopt;
    });
}

}  // namespace throng::script
