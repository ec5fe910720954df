#include <algorithm>
#include <set>
#include <utility>

#include "throng/script/compiler.h"

namespace throng::script {
namespace {

constexpr Word max_unsettled_turns = 5;

std::set<std::string> loop_variables(const Node& block) {
    std::set<std::string> names;
    for_each_node(block, [&](const Node& node) {
        if (node.kind == Node::Kind::loop) names.insert(node.text);
    });
    return names;
}

bool has_return(const Node& block) {
    bool returns = false;
    for_each_node(block, [&](const Node& node) {
        returns = returns || (node.kind == Node::Kind::jump && node.text == "return");
    });
    return returns;
}

Typed unusable(const std::string& why) {
    return {.text = why};
}

/// The terms that a loop must keep from turn to turn. What is true throughout is left out.
std::vector<Term*> carried_terms(Typed& value, const Graph& graph) {
    std::vector<Term*> terms;
    for (Term& part : value.parts)
        if (part.graph) terms.push_back(&part);
    const bool is_one = value.type == Typed::Type::agent || value.type == Typed::Type::child;
    if (is_one && graph.constant(value.exists()) == all_bits) terms.pop_back();
    if (value.is_defined.graph != nullptr && graph.constant(value.is_defined) != all_bits)
        terms.push_back(&value.is_defined);
    return terms;
}

/// An agent that may be None has another type than one that is known to be there.
bool have_one_type(const Typed& a, const Typed& b, const Graph& graph) {
    const auto is_there = [&](const Typed& one) {
        return one.type != Typed::Type::vector && one.exists().graph != nullptr &&
               graph.constant(one.exists()) == all_bits;
    };
    return a.type == b.type && a.species == b.species && is_there(a) == is_there(b);
}

/// In a register of its own, which a loop may write again.
Term copy_of(Term term) {
    return term.graph->unique({.op = Op::copy, .level = 1}, {term});
}

bool can_be_carried(const Typed& value) {
    return value.type >= Typed::Type::none && value.type <= Typed::Type::child;
}

}  // namespace

std::set<std::string> assigned_locals(const Node& block) {
    std::set<std::string> names = loop_variables(block);
    for_each_node(block, [&](const Node& node) {
        if (node.kind == Node::Kind::assignment && node[0].kind == Node::Kind::name)
            names.insert(node[0].text);
    });
    return names;
}

/// Leaves the flow of all who have not returned, and gives the path of those who go on.
Term Compiler::take_turn(const Node& loop, Term turn) {
    Turn current{.broken = {graph_.truth(false)}, .continued = {graph_.truth(false)}};
    Turn* const outer = std::exchange(frame_->turn, &current);
    const Term key = std::exchange(key_, apply(Op::mix, key_, turn));
    bind(loop.text, of_number(turn));
    run(loop[1]);
    key_ = key;
    frame_->turn = outer;
    flow_ = merged(current.continued.path, current.continued, flow_);
    const Term going = flow_.path;
    flow_ = merged(current.broken.path, current.broken, flow_);
    return going;
}

/// The locals that a loop changes are no constants from here on. Returns them as they were.
Compiler::Locals Compiler::open_to_change(const Node& loop) {
    Locals before;
    for (const std::string& name : assigned_locals(loop[1])) {
        const auto local = flow_.locals.find(name);
        if (local == flow_.locals.end() || !can_be_carried(local->second)) continue;
        Typed& value = local->second;
        before.emplace(name, value);
        // A sum of vectors may start at 0.
        if (value.type == Type::number && graph_.constant(value.term()) == 0) continue;
        for (Term* term : carried_terms(value, graph_)) *term = copy_of(*term);
    }
    return before;
}

void Compiler::loop_over_range(const Node& loop) {
    const Call range = read_call(loop[0]);
    check_call(range, "range(N)", 1, 1);
    const Word turns = whole(range[0], "the N of range(N)", 0, max_turns);
    const int outer_turns = std::exchange(turns_, turns_ * std::max(static_cast<int>(turns), 1));
    if (turns_ > max_turns)
        refuse(loop, "loops in one another may make {} turns in all, not {}", max_turns, turns_);
    const Term entry = flow_.path;

    Term going = entry && graph_.truth(turns > 0);
    const auto write_out = [&](Term turn) {
        const Flow left{going.is(flow_.path) ? graph_.truth(false) : flow_.path && !going,
                        flow_.locals};
        const Term comes = going;
        flow_.path = comes;
        going = take_turn(loop, turn);
        flow_ = merged(comes, flow_, left);
    };
    if (level() > 1 || turns < 2) {
        // Within a pass, the turns are written out. Without any, the body is still checked.
        for (Word turn = 0; turn < std::max(turns, 1U); ++turn)
            write_out(graph_.number(static_cast<float>(turn)));
    } else {
        // Turns are written out until one leaves the types as they were, which the others carry on.
        Word turn = 0;
        for (bool is_settled = false; !is_settled && turn < std::min(turns, max_unsettled_turns);) {
            const Locals before = open_to_change(loop);
            write_out(copy_of(graph_.number(static_cast<float>(turn++))));
            is_settled = std::all_of(before.begin(), before.end(), [&](const auto& local) {
                return have_one_type(local.second, flow_.locals.at(local.first), graph_);
            });
        }
        if (turn < turns && graph_.constant(going) != 0) repeat(loop, turn, turns, entry, going);
    }
    if (!has_return(loop)) flow_.path = entry;
    turns_ = outer_turns;
}

/// Of what a loop carries from turn to turn. A helper's result has the name "".
Compiler::Locals Compiler::make_variables(const Node& loop) {
    const std::set<std::string> names = assigned_locals(loop);
    std::vector<std::pair<std::string, Typed*>> carried;
    for (auto& [name, value] : flow_.locals) {
        if (!names.contains(name)) continue;
        if (can_be_carried(value)) {
            carried.emplace_back(name, &value);
        } else if (value.type != Type::unusable) {
            const Term defined = value.is_defined;
            value = unusable("a loop keeps only numbers, vectors and agents from turn to turn");
            value.is_defined = defined;
        }
    }
    if (frame_->result && can_be_carried(*frame_->result)) {
        carried.emplace_back("", &*frame_->result);
    } else if (frame_->result && frame_->result->term().graph != nullptr && has_return(loop)) {
        refuse(loop, "a loop can return only numbers, vectors and agents, and not {}",
               describe(*frame_->result));
    }
    Locals before;
    for (const auto& [name, value] : carried) {
        for (Term* term : carried_terms(*value, graph_)) *term = copy_of(*term);
        before[name] = *value;
    }
    return before;
}

void Compiler::repeat(const Node& loop, Word done, Word turns, Term entry, Term going) {
    const auto mark = [&](Word count, const std::vector<Term>& operands) {
        graph_.next_segment();
        graph_.keep(graph_.unique({.op = Op::loop, .index = count, .level = 1}, operands));
        graph_.next_segment();
        own_values_.clear();
    };
    Locals before = make_variables(loop);
    const Term goes = copy_of(going);
    const Term lives = copy_of(flow_.path);
    const Term turn = copy_of(graph_.number(static_cast<float>(done)));
    const Locals locals = flow_.locals;
    const std::optional<Typed> result = frame_->result;

    mark(turns - done, {goes});
    const std::size_t first = graph_.size();
    flow_.path = entry && goes;
    const Term goes_on = take_turn(loop, turn);
    std::vector<std::pair<Term, Term>> updates{
        {goes, goes_on}, {lives, flow_.path || (lives && !goes)}, {turn, turn + 1.0F}};
    for (auto& [name, old] : before) {
        Typed now =
            chosen(goes, name.empty() ? frame_->result.value_or(old) : flow_.locals.at(name), old);
        now.is_defined = name.empty()
                             ? old.is_defined
                             : select(goes, flow_.locals.at(name).is_defined, old.is_defined);
        const std::vector<Term*> from = carried_terms(now, graph_);
        const std::vector<Term*> to = carried_terms(old, graph_);
        if (now.type != old.type || now.species != old.species || from.size() != to.size())
            refuse(loop, "'{}' changes its type from turn to turn", name.empty() ? "return" : name);
        for (std::size_t i = 0; i < to.size(); ++i) updates.emplace_back(*to[i], *from[i]);
    }
    // Through copies, since one variable's new value may be another's old one.
    for (auto& update : updates) update.second = copy_of(update.second);
    graph_.next_segment();
    for (const auto& [to, from] : updates) {
        graph_.keep(to);
        graph_.keep(graph_.unique({.op = Op::copy, .level = 1, .into = to.id}, {from}));
    }
    mark(0, {});
    graph_.forget_from(first);
    flow_ = {entry && lives, locals};
    frame_->result = result;
}

void Compiler::loop_over_set(const Node& loop) {
    const Typed set = set_of(loop[0]);
    trace(loop, set);
    const std::set<std::string> assigned = assigned_locals(loop);
    const auto hide = [&](const std::string& name, const char* why) { bind(name, unusable(why)); };
    for (const std::string& name : loop_variables(loop)) flow_.locals.erase(name);
    over(loop, set, [&](const Typed& agent) {
        const Locals locals = flow_.locals;
        const Frame frame = *frame_;
        Turn turn{true, {graph_.truth(false)}, {graph_.truth(false)}};
        frame_->turn = &turn;
        ++frame_->set_loops;
        for (const auto& [name, value] : locals) {
            if (value.type == Type::unusable) continue;
            frame_->outer_names.push_back(name);
            if (assigned.contains(name))
                hide(name, "this loop adds to it, so it has its value only after the loop");
        }
        bind(loop.text, agent);
        run(loop[1]);
        *frame_ = frame;
        flow_.locals = locals;
        for (const std::string& name : assigned) {
            if (!locals.contains(name))
                hide(name, "it has a value for each neighbor, and none after the loop");
        }
    });
}

}  // namespace throng::script
