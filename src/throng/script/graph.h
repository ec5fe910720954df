#pragma once

// A script as a graph of values, in which equal expressions are one node and constants are folded.

#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "throng/script/program.h"

namespace throng::script {

class Graph;

/// A node, with which one computes as with a number or a truth.
struct Term {
    Graph* graph = nullptr;
    int id = -1;

    bool is(Term other) const { return id == other.id; }
};

class Graph {
public:
    static constexpr std::size_t max_nodes = 50'000;

    struct Vertex {
        Op op = Op::constant;
        std::array<int, 4> in{-1, -1, -1, -1};
        Word index = 0;
        int level = 0;   ///< see Operand; of a reduction, that of its result
        int after = -1;  ///< an action that must come first
        int into = -1;   ///< the variable of a loop that it is written to
        Word site = 0;
        int segment = 0;  ///< nothing moves from one to another
    };

    const Vertex& operator[](int id) const { return vertices_[id]; }
    std::size_t size() const { return vertices_.size(); }
    int deepest_level() const { return deepest_level_; }
    /// Whether it has too many nodes, or has looked at them too often. It then rules nothing out.
    bool is_exhausted() const { return size() > max_nodes || visits_ > max_visits; }

    Term word(Word bits) { return shared({.index = bits}); }
    Term number(float value) { return word(bits_of(value)); }
    Term truth(bool holds) { return word(holds ? all_bits : 0); }
    std::optional<Word> constant(Term term) const;

    /// A value without side effects. Its level is the highest among `least_level` and its operands.
    Term value(Op op, const std::vector<Term>& operands, Word index = 0, int least_level = 1);
    /// Over the search `index`, with a result at `level`.
    Term reduction(Op op, const std::vector<Term>& operands, Word index, int level);
    /// A node that is never merged with another.
    Term unique(Vertex vertex, const std::vector<Term>& operands = {});

    /// Makes a node part of the program, with all that it needs.
    void keep(Term term) { roots_.push_back(term.id); }
    const std::vector<int>& roots() const { return roots_; }

    void next_segment() { ++segment_; }
    /// No later value is merged with one from `first` on.
    void forget_from(std::size_t first);

    /// `term` with all that lies at `level` or deeper moved by so many levels.
    Term shifted(Term term, int level, int by);

    /// Whether `path` cannot hold if each node from `first` on is as `assumed` says.
    bool rules_out(Term path, Term first,
                   const std::function<std::optional<bool>(int id)>& assumed) const;
    /// A truth that equals `path` wherever `outer` holds, and may cost less.
    Term within(Term outer, Term path);

    /// Whether `fact` holds wherever `path` does, as far as logic alone shows.
    bool implies(Term path, Term fact) const;

private:
    static constexpr std::size_t max_visits = 50'000'000;

    Term shared(const Vertex& vertex);
    std::optional<Term> simplified_select(Term holds, Term yes, Term no);
    std::optional<Term> simplified(Op op, const std::vector<Term>& operands);
    bool is_negation(const Vertex& vertex) const;

    std::vector<Vertex> vertices_;
    std::map<std::tuple<Op, std::array<int, 4>, Word, int>, int> known_;
    std::vector<int> roots_;
    int segment_ = 0;
    int deepest_level_ = 0;
    mutable std::size_t visits_ = 0;
};

/// Gives `program` the code and the memory for all that the graph keeps. Reductions over one search
/// share a pass, unless one needs the other's result. Searches that none uses are dropped.
void schedule(const Graph& graph, Program& program);

// clang-format off
inline Term apply(Op op, Term a) { return a.graph->value(op, {a}); }
inline Term apply(Op op, Term a, Term b) { return a.graph->value(op, {a, b}); }
inline Term apply(Op op, Term a, float b) { return apply(op, a, a.graph->number(b)); }
template <class B> Term operator+(Term a, B b) { return apply(Op::add, a, b); }
template <class B> Term operator-(Term a, B b) { return apply(Op::subtract, a, b); }
template <class B> Term operator*(Term a, B b) { return apply(Op::multiply, a, b); }
template <class B> Term operator/(Term a, B b) { return apply(Op::divide, a, b); }
template <class B> Term operator<(Term a, B b) { return apply(Op::less, a, b); }
template <class B> Term operator<=(Term a, B b) { return apply(Op::less_equal, a, b); }
template <class B> Term equal(Term a, B b) { return apply(Op::equal, a, b); }
inline Term operator-(float a, Term b) { return b.graph->number(a) - b; }
inline Term operator/(float a, Term b) { return b.graph->number(a) / b; }
inline Term operator<(float a, Term b) { return b.graph->number(a) < b; }
inline Term operator-(Term a) { return apply(Op::bit_xor, a, -0.0F); }
inline Term operator&&(Term a, Term b) { return apply(Op::bit_and, a, b); }
inline Term operator||(Term a, Term b) { return apply(Op::bit_or, a, b); }
inline Term operator!(Term a) { return apply(Op::bit_xor, a, a.graph->truth(true)); }
inline Term select(Term holds, Term yes, Term no) { return holds.graph->value(Op::select, {holds, yes, no}); }
/// `value` where the truth holds, and 0 elsewhere.
template <class B> Term only(Term holds, B value) { return apply(Op::bit_and, holds, value); }
inline Term magnitude(Term a) { return a && a.graph->word(0x7fffffff); }
// clang-format on

}  // namespace throng::script
