#include <algorithm>

#include "throng/core/text.h"
#include "throng/script/compiler.h"

namespace throng::script {
namespace {

/// 0 to 2 for "x" to "z", and else -1.
int axis_named(const std::string& name) {
    return name.size() == 1 && name[0] >= 'x' && name[0] <= 'z' ? name[0] - 'x' : -1;
}

/// Why self has no `name` in a table, which is empty for its own keys.
std::string no_such_own(const Context& context, const std::string& table, const std::string& name) {
    const std::string prefix = table.empty() ? "" : table + ".";
    std::vector<std::string> known =
        table.empty() ? vocabulary().of_self : std::vector<std::string>{};
    for (const auto& declared : context.own) {
        const std::string& path = declared.first;
        if (table.empty() && context.names.contains(name) && path.ends_with("." + name))
            return fmt::format("self has no '{}'; did you mean 'self.{}'?", name, path);
        if (!path.starts_with(prefix)) continue;
        const std::string key = split(path.substr(prefix.size()), '.').front();
        if (!has_word(known, key)) known.push_back(key);
    }
    if (!table.empty() || !nearest_word(name, known).empty())
        return fmt::format("self has no '{}{}'; {}", prefix, name, suggest(name, known));
    return fmt::format(
        "self has no '{0}'; to give it one, write state.{0} = 0 beside the script, or for a rule "
        "{0} = {{}}",
        name);
}

}  // namespace

void Compiler::require_plane(const Node& node, std::string_view what) const {
    if (context_.dimensions == 3) refuse(node, "{} needs a 2-D world", what);
}

void Compiler::require_agent(const Node& node, const Typed& agent) const {
    if (graph_.implies(flow_.path, agent.exists())) return;
    const std::string name = dotted_name(node);
    if (name.empty()) refuse(node, "this may be None; give it a name, and test that with `if`");
    refuse(node, "'{0}' may be None here; test it first, with `if {0}:`", name);
}

/// `node` is the attribute.
void Compiler::require_state(const Node& node, const Typed& agent) {
    const auto has_it = [&](const Context::Species& species) {
        return has_word(species.state, node.text) || (node.text == "boldness" && species.has_moods);
    };
    std::vector<std::string> known = vocabulary().of_others;
    if (!context_.own_species)
        known.erase(std::find(known.begin(), known.end(), "distance"), known.end());
    std::string lacking;
    const std::uint64_t left = species_left(agent, flow_.path);
    bool is_known = node.text == "boldness";
    for (std::size_t index = 0; index < context_.species.size(); ++index) {
        const Context::Species& species = context_.species[index];
        is_known = is_known || has_it(species);
        if ((agent.species >> index & 1U) != 0)
            known.insert(known.end(), species.state.begin(), species.state.end());
        if ((left >> index & 1U) != 0 && !has_it(species)) lacking = species.name;
    }
    if (!is_known &&
        (context_.own.contains(node.text) || has_word(vocabulary().of_self, node.text)))
        refuse(node, "only self has .{}; to show it to others, copy it into a state", node.text);
    if (!is_known) refuse(node, "an agent has no '{}'; {}", node.text, suggest(node.text, known));
    if (lacking.empty()) return;
    refuse(node,
           "this may be one of {0}, which has no {1}; give it {2}, or test with .is_a( ) first",
           lacking, node.text, node.text == "boldness" ? "morale" : "state." + node.text);
}

Term Compiler::own(const std::string& column, const Typed* child) {
    const Word index = index_in(program_.columns, column);
    if (child) {
        Term value;
        for_all([&] { value = act(Op::child_value, {child->term()}, index); });
        return value;
    }
    const auto [known, is_new] = own_values_.try_emplace(column);
    if (is_new) known->second = graph_.unique({.op = Op::own, .index = index, .level = 1});
    return known->second;
}

Typed Compiler::own_vector(const std::string& prefix, const Typed* child) {
    return of_vector([&](int axis) { return own(prefix + "xyz"[axis], child); });
}

Term Compiler::sensed(const Typed& agent, const std::string& column) {
    const Word index = index_in(program_.sensed, column);
    const Graph::Vertex vertex = graph_[agent.term().id];
    return vertex.op == Op::other_index ? graph_.value(Op::other, {}, index, vertex.level)
                                        : graph_.value(Op::sensed, {agent.term()}, index);
}

Term Compiler::coordinate(Term place, int axis) {
    return apply(Op::coordinate, place, context_.unit[axis]);
}

Vector Compiler::own_position() {
    return of_vector([&](int axis) { return coordinate(own({"xyz"[axis]}), axis); }).parts;
}

Vector Compiler::offset_to(const Typed& agent) {
    const Graph::Vertex vertex = graph_[agent.term().id];
    const auto part = [&](int axis) {
        if (vertex.op == Op::other_index) return graph_.value(Op::offset, {}, axis, vertex.level);
        const Term there = sensed(agent, {"xyz"[axis]});
        return apply(Op::difference, there, own({"xyz"[axis]})) * context_.unit[axis];
    };
    return of_vector(part).parts;
}

Term Compiler::squared_distance_to(const Typed& agent) {
    const Graph::Vertex vertex = graph_[agent.term().id];
    if (vertex.op == Op::other_index) return graph_.value(Op::squared, {}, 0, vertex.level);
    const Vector offset = offset_to(agent);
    return dot(offset, offset, context_.dimensions);
}

Typed Compiler::attribute(const Node& node) {
    const std::string name = dotted_name(node);
    if (const auto metric = context_.names.find(name);
        metric != context_.names.end() && !flow_.locals.contains(split(name, '.').front())) {
        index_in(program_.names, name);
        return value_of(node, metric->second);
    }
    if (const std::string whose = name.substr(0, name.find('.'));
        context_.has_everyone && context_.groups.contains(whose) && !flow_.locals.contains(whose)) {
        std::vector<std::string> known;
        for (const auto& declared : context_.names)
            if (declared.first.starts_with(whose + ".")) known.push_back(declared.first);
        refuse(node, "there is no metric {}; {}", name, suggest(name, known));
    }
    if (const std::string whose = node[0].text;
        node[0].kind == Node::Kind::name && !flow_.locals.contains(whose) &&
        !context_.names.contains(whose) && context_.groups.contains(whose))
        refuse(
            node[0],
            R"(a script cannot read a species' metrics; count its agents, as len(neighbors("{}", within=R)))",
            whose);
    const Typed owner = usable(node[0]);
    switch (owner.type) {
        case Type::vector:
            if (axis_named(node.text) < 0)
                refuse(node, "a vector has .x, .y and .z, and no .{}; see length( ) and angle( )",
                       node.text);
            return of_number(owner.parts[axis_named(node.text)]);
        case Type::agent:
            require_agent(node[0], owner);
            return attribute_of_other(node, owner);
        case Type::child:
        case Type::self:
        case Type::table:
            return attribute_of_own(node, owner);
        case Type::patch:
            return attribute_of_patch(node, *owner.declared);
        case Type::set:
            refuse(node, "a set has no .{0}; write mean(o.{0} for o in SET), or take nearest( )",
                   node.text);
        default:
            refuse(node, "{} has no .{}", describe(owner), node.text);
    }
}

Typed Compiler::attribute_of_own(const Node& node, const Typed& owner) {
    const Typed* child = owner.term().graph ? &owner : nullptr;
    if (owner.type == Type::child) require_agent(node[0], owner);
    const std::string path = owner.text.empty() ? node.text : owner.text + "." + node.text;
    if (const auto declared = context_.own.find(path); declared != context_.own.end()) {
        // A speed that no script sets is, like that of others, the length of the last move.
        if (path != "speed" || declared->second.is_settable)
            return value_of(node, declared->second, child);
    }
    if (const auto inner = context_.own.lower_bound(path + ".");
        inner != context_.own.end() && inner->first.starts_with(path + "."))
        return {Type::table, owner.parts, path};
    if (path == "heading") return own_vector("turned.", child);
    if (path == "speed") return of_number(own("speed", child));
    if (path == "boldness") refuse(node, "only a species with morale has a boldness");
    if (owner.text.empty() && has_word(vocabulary().of_self, path)) {
        if (child)
            refuse(node, "a child has its state, heading and parameters, and no .{} yet", path);
        return attribute_of_self(node);
    }
    throw Mistake(node.at, no_such_own(context_, owner.text, node.text));
}

Typed Compiler::attribute_of_self(const Node& node) {
    const std::string& name = node.text;
    if (axis_named(name) >= 0) return of_number(own_position()[axis_named(name)]);
    if (name == "position") return {Type::vector, own_position()};
    if (name == "id") return of_number(apply(Op::difference, own("id"), graph_.word(0)));
    if (name == "velocity") {
        const Declared& speed = context_.own.at("speed");
        const bool is_set = speed.is_settable && !context_.moves_freely;
        const Typed heading = own_vector("turned.");
        return arithmetic(node, "*", heading,
                          is_set ? value_of(node, speed) : of_number(own("speed")));
    }
    if (name == "wall_distance") return of_number(own("wall.distance"));
    if (name == "wall_normal") return own_vector("wall.normal.");
    if (name == "height") return of_number(own("ground.height"));
    if (name == "caught") return of_number(own("last.caught"));
    refuse(node, "self.{0} is a function; write self.{0}( )", name);
}

Typed Compiler::attribute_of_other(const Node& node, const Typed& agent) {
    const std::string& name = node.text;
    const auto has_it = [&](const Context::Species& species) {
        return has_word(species.state, name) &&
               (agent.species >> (&species - context_.species.data()) & 1U) != 0;
    };
    const bool is_state = std::any_of(context_.species.begin(), context_.species.end(), has_it);
    if (is_state && context_.own_species && has_word(vocabulary().of_others, name))
        refuse(node, "this could be the state '{0}', or the {0} from self; rename the state", name);
    if (is_state || name == "boldness" || !has_word(vocabulary().of_others, name)) {
        require_state(node, agent);
        return of_number(sensed(agent, name));
    }
    const auto heading = [&](int axis) {
        return sensed(agent, std::string("heading.") + "xyz"[axis]);
    };
    const auto place = [&](int axis) { return coordinate(sensed(agent, {"xyz"[axis]}), axis); };
    if (const int axis = axis_named(name); axis >= 0)
        return of_number(axis < context_.dimensions ? place(axis) : graph_.number(0));
    if (name == "position") return of_vector(place);
    if (name == "id") return of_number(apply(Op::difference, sensed(agent, "id"), graph_.word(0)));
    if (name == "heading") return of_vector(heading);
    if (name == "speed") return of_number(sensed(agent, "speed"));
    if (name == "velocity")
        return of_vector([&](int axis) { return heading(axis) * sensed(agent, "speed"); });
    if (name == "is_a" || name == "kill") refuse(node, ".{0} is a function; write .{0}( )", name);
    if (!context_.own_species) refuse(node, ".{} is from self, and a metric has no self", name);
    if (name != "relative_heading") return relation_to(node, agent);
    require_plane(node, name);
    const Vector own_heading = own_vector("heading.").parts;
    return of_number(angle_between(own_heading, of_vector(heading).parts));
}

Typed Compiler::relation_to(const Node& node, const Typed& agent) {
    const Vector offset = offset_to(agent);
    if (node.text == "offset") return {Type::vector, offset};
    const Term distance = apply(Op::sqrt, squared_distance_to(agent));
    if (node.text == "distance") return of_number(distance);
    if (node.text == "bearing") {
        require_plane(node, node.text);
        return of_number(angle_between(own_vector("heading.").parts, offset));
    }
    const Term factor = 1.0F / distance;
    const bool is_of_pass = graph_[agent.term().id].op == Op::other_index;
    return of_vector([&](int axis) {
        return graph_.value(Op::direction, {offset[axis], factor, agent.term()},
                            axis + (is_of_pass ? 3 : 0));
    });
}

/// A cell's number along an axis, brought into the world.
Term Compiler::along_patch(const Declared& patch, Term cell, int axis) {
    const auto cells = static_cast<float>(context_.patches[patch.index].cells[axis]);
    if (context_.wraps) cell = cell - apply(Op::floor, cell / cells) * cells;
    return select(0.0F < cell, apply(Op::minimum, cell, cells - 1), graph_.number(0));
}

std::array<Term, 2> Compiler::cell_at(const Declared& patch, const Vector& point) {
    std::array<Term, 2> cell;
    for (int axis = 0; axis < 2; ++axis) {
        const auto cells = static_cast<float>(context_.patches[patch.index].cells[axis]);
        cell[axis] =
            along_patch(patch, apply(Op::floor, point[axis] * (cells / context_.size[axis])), axis);
    }
    return cell;
}

Term Compiler::cell_index(const Declared& patch, const std::array<Term, 2>& cell) {
    return cell[1] * static_cast<float>(context_.patches[patch.index].cells[0]) + cell[0];
}

Term Compiler::patch_value(const Declared& patch, const std::array<Term, 2>& cell) {
    return graph_.value(Op::patch, {apply(Op::to_index, cell_index(patch, cell))}, patch.index);
}

Typed Compiler::attribute_of_patch(const Node& node, const Declared& patch) {
    const std::string& name = node.text;
    const std::string& patch_name = context_.patches[patch.index].name;
    if (!has_word(vocabulary().of_patches, name))
        refuse(node, "a patch has no '{}'; {}", name, suggest(name, vocabulary().of_patches));
    if (name == "at" || name == "add" || name == "take")
        refuse(node, "{0}.{1} is a function; write {0}.{1}( )", patch_name, name);
    if (!context_.own_species)
        refuse(node, "only an agent has .{}; write {}.at(POINT)", name, patch_name);
    if (name == "taken") return of_number(own(patch_name + ".taken"));
    const std::array<Term, 2> cell = cell_at(patch, own_position());
    if (name == "here") return of_number(patch_value(patch, cell));
    return of_vector([&](int axis) {
        std::array<Term, 2> before = cell;
        std::array<Term, 2> after = cell;
        before[axis] = along_patch(patch, cell[axis] - 1.0F, axis);
        after[axis] = along_patch(patch, cell[axis] + 1.0F, axis);
        const Term cells_apart = context_.wraps
                                     ? graph_.number(2)
                                     : apply(Op::maximum, after[axis] - before[axis], 1.0F);
        const float width =
            context_.size[axis] / static_cast<float>(context_.patches[patch.index].cells[axis]);
        const Term high = patch_value(patch, after);
        return (high - patch_value(patch, before)) / (cells_apart * width);
    });
}

}  // namespace throng::script
