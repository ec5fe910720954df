#include <algorithm>
#include <utility>

#include "throng/core/text.h"
#include "throng/script/compiler.h"

namespace throng::script {
namespace {

/// Of a wish, which must still be squared, and of what is added to others, which is summed exactly.
constexpr float largest_amount = 1e15F;

Site amount_at(const Node& node, const std::string& what) {
    return {node.at, what, -largest_amount, largest_amount};
}

}  // namespace

Word Compiler::index_in(std::vector<std::string>& names, const std::string& name) {
    const auto index = std::find(names.begin(), names.end(), name) - names.begin();
    if (index == std::ssize(names)) names.push_back(name);
    return static_cast<Word>(index);
}

void Compiler::require_no_set_loop(const Node& node, std::string_view what) const {
    if (level() > 1) {
        refuse(node,
               "a loop over a set cannot {}, since no neighbor comes first; add with +=, or "
               "do it after the loop",
               what);
    }
}

/// Compiles something as if it stood outside all branches and loops over sets.
void Compiler::for_all(const std::function<void()>& compile) {
    std::vector<SetLoop> loops = std::exchange(set_loops_, {});
    const Term path = std::exchange(flow_.path, graph_.truth(true));
    compile();
    flow_.path = path;
    set_loops_ = std::move(loops);
}

/// Where the path holds, and after the actions so far.
Term Compiler::act(Op op, std::vector<Term> operands, Word index, const Site& site) {
    if (is_dead(flow_)) return graph_.word(0);
    int& last = set_loops_.empty() ? last_action_ : set_loops_.back().last_action;
    operands.insert(operands.begin(), flow_.path);
    program_.sites.push_back(site);
    const Term action = graph_.unique({.op = op,
                                       .index = index,
                                       .level = level(),
                                       .after = last,
                                       .site = static_cast<Word>(program_.sites.size() - 1)},
                                      operands);
    last = action.id;
    if (set_loops_.empty()) graph_.keep(action);
    return action;
}

void Compiler::store(const std::string& column, Term value, const Site& site, const Typed* child) {
    const Word index = index_in(program_.columns, column);
    index_in(program_.written, column);
    if (child) {
        act(Op::set_child, {child->term(), value}, index, site);
        return;
    }
    const Term after = select(flow_.path, value, own(column));
    act(Op::store, {value}, index, site);
    own_values_[column] = after;
}

void Compiler::add_to_own(const Node& node, const std::string& column, Term amount,
                          const Site& site) {
    const auto land = [=, this, &node](const Typed& sum) {
        add_to_own(node, column, sum.term(), site);
    };
    if (!defer("self." + column, node, of_number(amount), land))
        store(column, own(column) + amount, site);
}

/// A vector without a direction leaves the heading as it is.
void Compiler::set_heading(const Node& node, const Vector& heading, const Typed* child) {
    const Vector direction = unit(heading).parts;
    const Term path = flow_.path;
    flow_.path = path && !(dot(direction, direction, context_.dimensions) < 0.5F);
    for (int axis = 0; axis < context_.dimensions; ++axis)
        store(
            std::string("turned.") + "xyz" [axis], direction[axis], { node.at, "the heading" },
            child);
    flow_.path = path;
}

void Compiler::turn(const Node& node, Term angle) {
    const auto land = [this, &node](const Typed& sum) { turn(node, sum.term()); };
    if (!defer("self.turn", node, of_number(angle), land))
        set_heading(node, rotated(own_vector("turned.").parts, angle).parts, nullptr);
}

void Compiler::change_other(const Node& statement, const Typed& agent, const Typed& value) {
    const Node& target = statement[0];
    require_agent(target[0], agent);
    const auto has_it = [&](const Context::Species& one) {
        return has_word(one.state, target.text);
    };
    if (has_word(vocabulary().of_others, target.text) &&
        std::none_of(context_.species.begin(), context_.species.end(), has_it)) {
        refuse(target,
               "only an agent itself can set its {}; add to a state of the other, and let "
               "its own script act on that",
               target.text);
    }
    require_state(target, agent);
    if (statement.text != "+" && statement.text != "-")
        refuse(target, "another's state can change only by += or -=, so that no agent goes first");
    const Term amount = as_number(statement[1], value);
    trace(statement, value);
    act(Op::change, {agent.term(), statement.text == "+" ? amount : -amount},
        index_in(program_.changed, target.text),
        amount_at(statement, "the change of " + target.text));
}

void Compiler::require_own(const Node& target, const Typed& owner) {
    if (owner.type == Type::patch)
        refuse(target, "a patch changes by .add(E) and .take(E), so that no agent goes first");
    if (owner.type != Type::self && owner.type != Type::child && owner.type != Type::table)
        refuse(target, "{} cannot be changed in a part; assign the whole of it", describe(owner));
}

void Compiler::assign_attribute(const Node& statement) {
    const Node& target = statement[0];
    const std::string& sign = statement.text;
    const Typed owner = usable(target[0]);
    if (owner.type == Type::agent) {
        change_other(statement, owner, usable(statement[1]));
        return;
    }
    require_own(target, owner);
    const Typed* child = owner.term().graph ? &owner : nullptr;
    const std::string path = owner.text.empty() ? target.text : owner.text + "." + target.text;
    const auto declared = context_.own.find(path);
    const bool is_settable = declared != context_.own.end() && declared->second.is_settable;
    const bool is_sum = (sign == "+" || sign == "-") && is_settable && child == nullptr;
    if (!is_sum) require_no_set_loop(target, "assign");
    const Typed old = attribute_of_own(target, owner);
    if (!is_settable && path != "heading") {
        refuse(target, "{} cannot be set; {}", path,
               declared == context_.own.end()
                   ? "a script sets state, speed, heading, boldness and parameters"
                   : "it cannot differ by agent");
    }
    const Typed value = usable(statement[1]);  // after `old`, which a helper in it may change
    if (!is_settable) {
        const Typed heading = sign.empty() ? value : arithmetic(statement, sign, old, value);
        trace(statement, heading);
        set_heading(statement, as_vector(statement[1], heading), child);
        return;
    }
    const Site site{statement.at, (child ? "the child's " : "self.") + path, declared->second.low,
                    declared->second.high};
    if (level() > 1) {
        const Term amount = as_number(statement[1], value);
        for (const Declared::Number& end : declared->second.ends)
            add_to_own(statement, end.column, sign == "+" ? amount : -amount, site);
        return;
    }
    const Term result =
        as_number(statement[1], sign.empty() ? value : arithmetic(statement, sign, old, value));
    trace(statement, of_number(result));
    for (const Declared::Number& end : declared->second.ends)
        store(end.column, result, site, child);
}

Typed Compiler::call_method(const Call& call) {
    const Node& method = call.node[0];
    if (method[0].is_name("random") && !flow_.locals.contains("random"))
        refuse(method[0], "scripts have no modules; leave out 'random.'");
    const Typed owner = usable(method[0]);
    if (owner.type == Type::self) return call_on_self(call);
    if (owner.type == Type::patch) return call_on_patch(call, *owner.declared);
    if (owner.type != Type::agent)
        refuse(method, "{} has no function .{}( )", describe(owner), call.name);
    require_agent(method[0], owner);
    return call_on_other(call, owner);
}

Typed Compiler::call_on_self(const Call& call) {
    const std::string& name = call.name;
    static const std::map<std::string, std::string_view> usages{
        {"steer", "self.steer(V)"}, {"turn", "self.turn(ANGLE)"}, {"die", "self.die()"},
        {"catch", "self.catch(o)"}, {"spawn", "self.spawn()"},    {"is_a", "self.is_a(WHO)"}};
    const auto usage = usages.find(name);
    if (usage == usages.end()) {
        refuse(call.node[0], "self has no function '{}'; {}", name,
               name == "kill" ? "write self.die()"
                              : suggest(name, {"steer", "turn", "die", "catch", "spawn"}));
    }
    const std::size_t count = usage->second.ends_with("()") ? 0 : 1;
    if (name == "spawn" && !call.arguments.empty())
        refuse(call[0], "a child is of its parent's species; write self.spawn()");
    check_call(call, usage->second, count, count);
    if (name == "is_a")
        return of_truth(
            graph_.truth((species_of(call[0]) >> context_.own_species.value_or(0) & 1U) != 0));
    if (name == "spawn") {
        require_no_set_loop(call.node, "spawn");
        program_.spawns = true;
        trace(call.node, {Type::none});
        return {Type::child, {act(Op::spawn, {}, 0, {call.node.at}), graph_.truth(true)}};
    }
    const Typed value = count == 0 ? Typed{Type::none} : usable(call[0]);
    if (name == "steer") {
        const Vector pull = as_vector(call[0], value);
        for (int axis = 0; axis < context_.dimensions; ++axis)
            add_to_own(call.node, std::string("wish.") + "xyz"[axis], pull[axis],
                       amount_at(call.node, "the wish"));
    } else if (name == "turn") {
        require_plane(call.node, "self.turn( ), unlike self.heading = V,");
        turn(call.node, as_number(call[0], value));
    } else if (name == "die") {
        program_.kills = true;
        act(Op::kill, {graph_.value(Op::own_index, {})});
    } else {
        if (value.type != Type::agent)
            refuse(call[0], "expected an agent, not {}", describe(value));
        require_agent(call[0], value);
        program_.kills = true;
        program_.catches = true;
        act(Op::catch_prey, {value.term(), squared_distance_to(value)});
    }
    trace(call.node, value);
    return {Type::none};
}

Typed Compiler::call_on_other(const Call& call, const Typed& agent) {
    if (call.name == "is_a") {
        check_call(call, "o.is_a(WHO)", 1, 1);
        const std::uint64_t wanted = species_of(call[0]);
        Term holds = graph_.truth(false);
        for (Word index = 0; index < context_.species.size(); ++index) {
            if (((wanted & agent.species) >> index & 1U) != 0)
                holds = holds || apply(Op::same, sensed(agent, "species"), graph_.word(index));
        }
        return of_truth(holds);
    }
    if (call.name != "kill")
        refuse(call.node[0], "another agent has .is_a( ) and .kill( ), and no .{}( )", call.name);
    check_call(call, "o.kill()", 0, 0);
    if (!context_.own_species) refuse(call.node, "only an agent's script can kill");
    program_.kills = true;
    trace(call.node, agent);
    act(Op::kill, {agent.term()});
    return {Type::none};
}

Typed Compiler::call_on_patch(const Call& call, const Declared& patch) {
    const std::string& name = context_.patches[patch.index].name;
    if (call.name != "at" && call.name != "add" && call.name != "take") {
        attribute_of_patch(call.node[0], patch);
        refuse(call.node, "{}.{} is no function; leave out the ( )", name, call.name);
    }
    check_call(call, fmt::format("{}.{}({})", name, call.name, call.name == "at" ? "POINT" : "E"),
               1, 1);
    if (call.name == "at") return of_number(patch_value(patch, cell_at(patch, vector(call[0]))));
    if (!context_.own_species) refuse(call.node, "only an agent's script can {}", call.name);
    const Term amount = number(call[0]);
    trace(call.node, of_number(amount));
    Site site = amount_at(call.node, fmt::format("what it {}s", call.name));
    if (call.name == "take") site.low = 0;
    for_all([&] { store(name + ".cell", cell_index(patch, cell_at(patch, own_position())), {}); });
    add_to_own(call.node, name + "." + call.name, amount, site);
    return {Type::none};
}

Typed Compiler::call_wall_distance(const Call& call) {
    const auto [x, y, z] = vector(call[0]);
    return of_number(graph_.value(Op::wall_distance, {flow_.path, x, y, z}));
}

}  // namespace throng::script
