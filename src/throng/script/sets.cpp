#include <algorithm>
#include <cmath>
#include <utility>

#include "throng/core/text.h"
#include "throng/script/compiler.h"

namespace throng::script {
namespace {

constexpr Word max_nearest = 256;

const Node* keyword(const std::map<std::string, const Node*>& keywords, const char* name) {
    const auto found = keywords.find(name);
    return found == keywords.end() ? nullptr : found->second;
}

}  // namespace

std::uint64_t Compiler::species_of(const Node& node) {
    const Typed value = usable(node);
    if (value.type == Type::species) return value.species;
    if (value.type != Type::word) {
        refuse(node, "expected the name of a species in quotes, not {}{}", describe(value),
               value.type == Type::number ? "; a range is given as within=R" : "");
    }
    if (const auto group = context_.groups.find(value.text); group != context_.groups.end())
        return group->second;
    std::vector<std::string> known;
    known.reserve(context_.groups.size());
    for (const auto& group : context_.groups) known.push_back(group.first);
    refuse(node, "there is no species \"{}\"; {}", value.text, suggest(value.text, known));
}

std::uint64_t Compiler::species_left(const Typed& agent, Term path) {
    const Term species = sensed(agent, "species");
    std::uint64_t left = agent.species;
    for (Word index = 0; index < context_.species.size(); ++index) {
        const auto assumed = [&](int id) -> std::optional<bool> {
            const Graph::Vertex& vertex = graph_[id];
            if (vertex.op != Op::same || vertex.in[0] != species.id) return std::nullopt;
            return graph_[vertex.in[1]].index == index;
        };
        const std::uint64_t bit = std::uint64_t{1} << index;
        if ((left & bit) != 0 && graph_.rules_out(path, species, assumed)) left &= ~bit;
    }
    return left;
}

Typed Compiler::call_neighbors(const Call& call) {
    Search search{.range = INFINITY, .is_everyone = call.name == "agents"};
    if (search.is_everyone && !context_.has_everyone)
        refuse(call.node, "agents( ) belongs in [metrics]; an agent has neighbors( )");
    if (!search.is_everyone && !context_.own_species)
        refuse(call.node, "only an agent has neighbors; a metric has agents(WHO)");
    search.species = call.arguments.empty() ? std::uint64_t{1} << context_.own_species.value_or(0)
                                            : species_of(call[0]);
    if (const Node* within = keyword(call.keywords, "within")) {
        search.range = constant(*within, "within=");
        if (!(search.range >= 0))
            refuse(*within, "within= must be at least 0, not {}", search.range);
    }
    if (const Node* nearest = keyword(call.keywords, "nearest"))
        search.nearest = whole(*nearest, "nearest=", 1, max_nearest);
    if (const Node* view = keyword(call.keywords, "field_of_view")) {
        search.field_of_view = constant(*view, "field_of_view=");
        if (!(search.field_of_view >= 0 && search.field_of_view <= 360))
            refuse(*view, "field_of_view= must be from 0 to 360 degrees, not {}",
                   search.field_of_view);
    }
    if (const Node* voronoi = keyword(call.keywords, "voronoi")) {
        search.is_voronoi = constant(*voronoi, "voronoi=") != 0;
        if (search.is_voronoi) require_plane(*voronoi, "voronoi=True");
    }
    std::vector<std::uint64_t>& groups = program_.groups;
    if (std::count(groups.begin(), groups.end(), search.species) == 0)
        groups.push_back(search.species);
    index_in(program_.sensed, "id");
    index_in(program_.sensed, "species");
    return {.type = Type::set,
            .parts = {graph_.truth(true)},
            .species = search.species,
            .search = search,
            .level = level()};
}

Typed Compiler::set_of(const Node& node) {
    Typed set = usable(node);
    if (set.type != Type::set) {
        refuse(node, "expected a set, such as {}, not {}",
               context_.has_everyone ? "agents(WHO)" : "neighbors(within=5)", describe(set));
    }
    return set;
}

Typed Compiler::at_this_level(Typed set) {
    set.parts[0] = graph_.shifted(set.term(), set.level + 1, level() - set.level);
    set.level = level();
    return set;
}

bool Compiler::defer(const std::string& key, const Node& node, const Typed& amount,
                     std::function<void(const Typed&)> land) {
    if (set_loops_.empty()) return false;
    Typed part = amount.type == Type::vector ? amount : of_number(as_number(node, amount));
    for (Term& term : part.parts)
        if (term.graph) term = only(flow_.path, term);
    const auto [sum, is_new] =
        set_loops_.back().sums.try_emplace(key, Deferred{part, std::move(land)});
    if (!is_new) sum->second.amount = arithmetic(node, "+", sum->second.amount, part);
    return true;
}

/// Compiles `body` for each pair of the agent and one of the set.
Compiler::Reduce Compiler::over(const Node& node, const Typed& set,
                                const std::function<void(const Typed&)>& body) {
    const int outer = level();
    const Term is_member = at_this_level(set).term();
    if (outer > max_set_loops || graph_.deepest_level() > max_set_loops + 1)
        refuse(node, "loops over sets may lie at most {} deep in one another", max_set_loops);
    std::vector<Search>& searches = program_.searches;
    const auto index = static_cast<Word>(std::find(searches.begin(), searches.end(), set.search) -
                                         searches.begin());
    if (index == searches.size()) searches.push_back(set.search);

    set_loops_.emplace_back();
    const Typed agent{.type = Type::agent,
                      .parts = {graph_.value(Op::other_index, {}, 0, level()), graph_.truth(true)},
                      .species = set.species};
    const Term entry = flow_.path;
    const Term inside = entry && (graph_.value(Op::seen, {}, 0, level()) && is_member);
    flow_.path = inside;
    const Term key = key_;
    key_ = apply(Op::mix, apply(Op::mix, key, sensed(agent, "species")), sensed(agent, "id"));
    body(agent);
    key_ = key;
    flow_.path = entry;
    const SetLoop loop = std::move(set_loops_.back());
    set_loops_.pop_back();

    const bool is_exact = set.search.is_everyone;
    Reduce reduce = [=, this](Op op, Term value, Term holds) {
        std::vector<Term> operands{value, holds, entry};
        if (op == Op::best) operands.push_back(agent.term());
        return graph_.reduction(op == Op::sum && is_exact ? Op::exact_sum : op, operands, index,
                                outer);
    };
    if (loop.last_action >= 0) {
        Graph::Vertex each{.op = Op::each, .index = index, .level = outer};
        if (outer > 1) each.after = set_loops_.back().last_action;
        const Term actions = graph_.unique(each, {{&graph_, loop.last_action}, inside, entry});
        if (outer > 1) {
            set_loops_.back().last_action = actions.id;
        } else {
            graph_.keep(actions);
        }
    }
    for (const auto& [name, sum] : loop.sums) {
        Typed total = sum.amount;
        for (Term& part : total.parts)
            if (part.graph != nullptr && graph_.constant(part) != 0)
                part = reduce(Op::sum, part, inside);
        sum.land(total);
    }
    return reduce;
}

void Compiler::follow_conditions(const Node& generator) {
    for (std::size_t i = 2; i < generator.children.size(); ++i) {
        const Term holds = as_truth(generator[i], usable(generator[i]));
        flow_.path = flow_.path && holds;
    }
}

Compiler::Reduce Compiler::over_generator(const Node& generator, bool is_test, Typed& element,
                                          Term& holds) {
    return over(generator, set_of(generator[1]), [&](const Typed& agent) {
        with_bound(generator, agent, [&] {
            follow_conditions(generator);
            element = usable(generator[0]);
            if (is_test) element = of_truth(as_truth(generator[0], element));
        });
        holds = flow_.path;
    });
}

Typed Compiler::narrowed(const Node& generator) {
    if (!generator[0].is_name(generator.text)) {
        refuse(generator,
               "a list holds only agents, as [{0} for {0} in SET if C]; put values "
               "straight into sum( ), mean( ), min( ) or max( )",
               generator.text);
    }
    Typed set = set_of(generator[1]);
    over(generator, set, [&](const Typed& agent) {
        with_bound(generator, agent, [&] { follow_conditions(generator); });
        if (!is_dead(flow_)) set.species = species_left(agent, flow_.path);
        set.parts[0] = flow_.path;
    });
    set.level = level();
    return set;
}

Term Compiler::size_of(const Node& node, const Typed& set) {
    Term holds;
    const Reduce reduce = over(node, set, [&](const Typed&) { holds = flow_.path; });
    return reduce(Op::sum, graph_.number(1), holds);
}

/// Within a loop, a reduction that does not depend on the loop's neighbor is made only once. It
/// then stands outside all branches, so it must not rely on what their tests have shown.
bool Compiler::is_same_for_all_pairs(const Node& node) {
    bool is_same = !is_dead(flow_);
    for_each_node(node, [&](const Node& inner) {
        if (inner.kind == Node::Kind::call) {
            const std::string& name = inner[0].text;
            const bool draws =
                has_word({"random", "uniform", "normal", "exponential", "chance", "pick"}, name);
            const bool acts =
                inner[0].kind == Node::Kind::attribute && name != "is_a" && name != "at";
            is_same = is_same && !draws && !acts && !helpers_.contains(name);
        }
        const auto local = flow_.locals.find(inner.text);
        if (inner.kind != Node::Kind::name || local == flow_.locals.end()) return;
        const Typed& value = local->second;
        is_same = is_same && value.level == 1 && graph_.constant(value.is_defined) == all_bits &&
                  (value.type != Type::agent || (graph_.constant(value.exists()) == all_bits &&
                                                 species_left(value, flow_.path) == value.species));
    });
    return is_same;
}

Typed Compiler::call_over_set(const Call& call) {
    if (level() == 1 || !is_same_for_all_pairs(call.node)) return reduced(call);
    Typed result;
    for_all([&] { result = reduced(call); });
    return result;
}

/// Of a set as it stands, without a generator.
Typed Compiler::counted(const Call& call) {
    const std::string& name = call.name;
    const Node& argument = call[0];
    if (name != "len" && name != "count" && name != "any")
        refuse(argument, "expected {0}(E for o in SET){1}", name,
               name == "min" || name == "max" ? ", or a second number" : "");
    const Term size = size_of(argument, set_of(argument));
    return name == "any" ? of_truth(0.0F < size) : of_number(size);
}

Typed Compiler::reduced(const Call& call) {
    const std::string& name = call.name;
    const Node& argument = call[0];
    if (argument.kind != Node::Kind::generator || name == "len") return counted(call);
    Typed element;
    Term holds;
    const bool is_test = name == "count" || name == "any" || name == "all";
    const Reduce reduce = over_generator(argument, is_test, element, holds);
    const auto count = [&](Term where) { return reduce(Op::sum, graph_.number(1), where); };
    if (is_test) {
        const Term is_true = element.term();
        if (name == "all") return of_truth(equal(count(holds && !is_true), 0.0F));
        const Term size = count(holds && is_true);
        return name == "any" ? of_truth(0.0F < size) : of_number(size);
    }
    if (name == "min" || name == "max") {
        const Node* otherwise = keyword(call.keywords, "default");
        if (!otherwise)
            refuse(call.node, "the set may be empty; write {}((E for o in SET), default=0)", name);
        const Term extreme =
            reduce(name == "min" ? Op::least : Op::most, as_number(argument[0], element), holds);
        return of_number(select(0.0F < count(holds), extreme, number(*otherwise)));
    }
    const auto total = [&](Term part) {
        const Term sum = reduce(Op::sum, part, holds);
        return name == "sum" ? sum : sum / apply(Op::maximum, count(holds), 1.0F);
    };
    if (element.type != Type::vector) return of_number(total(as_number(argument[0], element)));
    return of_vector([&](int axis) { return total(element.parts[axis]); });
}

Typed Compiler::key_of(const Call& call, const Typed& agent) {
    const Node* key = keyword(call.keywords, "key");
    if (!key || key->kind != Node::Kind::lambda)
        refuse(key ? *key : call.node, "{} needs key=lambda o: E, of which the largest wins",
               call.name);
    Term value;
    with_bound(*key, agent, [&] { value = number((*key)[0]); });
    return of_number(value);
}

Typed Compiler::found(Term index, std::uint64_t species) {
    return {.type = Type::agent,
            .parts = {index, !apply(Op::same, index, graph_.word(nobody))},
            .species = species};
}

Typed Compiler::call_one_of_set(const Call& call) {
    Typed set = set_of(call[0]);
    if (call.name == "nearest" && set.search.is_everyone)
        refuse(call.node, "a metric has no place to be near to; write best(SET, key=lambda a: E)");
    // The search can then end at the first that it finds.
    if (call.name == "nearest" && std::isinf(set.search.range) && !set.search.is_voronoi &&
        graph_.constant(set.term()) == all_bits)
        set.search.nearest = 1;
    Term key;
    Term holds;
    const Reduce reduce = over(call.node, set, [&](const Typed& agent) {
        if (call.name == "nearest") {
            key = -squared_distance_to(agent);
        } else {
            key = call.name == "pick" ? draw(Op::uniform, call.node) : key_of(call, agent).term();
        }
        holds = flow_.path;
    });
    return found(reduce(Op::best, key, holds), set.species);
}

Term Compiler::precedes(const Typed& a, const Typed& b) {
    const Term species = sensed(a, "species");
    const Term other = sensed(b, "species");
    const Term id = sensed(a, "id");
    const Term by_id = apply(Op::below, id, sensed(b, "id"));
    return select(apply(Op::same, species, other), by_id, apply(Op::below, species, other));
}

/// Finds the best k times, each time among those that come after the last.
Typed Compiler::call_top(const Call& call) {
    Typed set = set_of(call[0]);
    const Word k = whole(call[1], "the k of top( )", 0, max_top);
    Term key;
    Term holds;
    Typed other;
    const Reduce reduce = over(call.node, set, [&](const Typed& agent) {
        key = key_of(call, agent).term();
        holds = flow_.path && equal(key, key);  // as in best( ), a key that is no number never wins
        other = agent;
    });
    Term rest = holds;
    for (Word place = 0; place < k; ++place) {
        const Typed last = found(reduce(Op::best, key, rest), set.species);
        const Term bar = reduce(Op::most, key, rest);
        const Term is_later = select(equal(key, bar), precedes(last, other), key < bar);
        rest = holds && (last.exists() && is_later);
    }
    set.parts[0] = holds && !rest;
    set.level = level();
    return set;
}

}  // namespace throng::script
