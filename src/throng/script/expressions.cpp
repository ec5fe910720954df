#include <algorithm>
#include <cmath>
#include <utility>

#include "throng/core/text.h"
#include "throng/script/compiler.h"
#include "throng/script/number_functions.h"
#include "throng/script/tokens.h"

namespace throng::script {
namespace {

constexpr int max_nesting = 2 * max_height;  // with the helpers written out; it bounds the stack

bool is_scalar(const Typed& value) {
    return value.type == Typed::Type::number || value.type == Typed::Type::truth;
}

bool may_be_none(const Typed& value) {
    return value.type == Typed::Type::agent || value.type == Typed::Type::child ||
           value.type == Typed::Type::none;
}

}  // namespace

std::string Compiler::describe(const Typed& value) {
    constexpr std::array names{
        "nothing", "None",  "a number", "a number", "a vector",          "an agent", "a child",
        "self",    "a set", "a table",  "text",     "a list of species", "a patch"};
    return names.at(static_cast<std::size_t>(value.type));
}

Typed Compiler::of_vector(const std::function<Term(int axis)>& part) {
    Typed value{Type::vector};
    for (int axis = 0; axis < 3; ++axis)
        value.parts[axis] = axis < context_.dimensions ? part(axis) : graph_.number(0);
    return value;
}

Term Compiler::as_number(const Node& node, const Typed& value) {
    if (value.type == Type::number) return value.term();
    if (value.type == Type::truth) return only(value.term(), 1.0F);
    static const std::map<Type, const char*> advice{
        {Type::vector, "; take its length( ), .x or .y"},
        {Type::agent, "; take one of its values, such as .distance"},
        {Type::set, "; len( ) counts it"},
        {Type::patch, "; its value is .here"}};
    const auto found = advice.find(value.type);
    refuse(node, "expected a number, not {}{}", describe(value),
           found == advice.end() ? "" : found->second);
}

Term Compiler::as_truth(const Node& node, const Typed& value) {
    if (value.type == Type::truth) return value.term();
    if (value.type == Type::none || value.type == Type::self)
        return graph_.truth(value.type == Type::self);
    if (may_be_none(value)) return value.exists();
    if (value.type == Type::set) return 0.0F < size_of(node, value);
    const Term number = as_number(node, value);
    const auto known = truths_.find(number.id);
    return known == truths_.end() ? !equal(number, 0.0F) : known->second;
}

Vector Compiler::as_vector(const Node& node, const Typed& value) {
    if (value.type == Type::vector) return value.parts;
    // A sum may start at 0.
    if (value.type == Type::number && graph_.constant(value.term()) == 0)
        return {value.term(), value.term(), value.term()};
    refuse(node, "expected a vector, not {}; {}", describe(value),
           value.type == Type::agent ? "take its .direction or .offset" : "vec(x, y) makes one");
}

float Compiler::constant(const Node& node, std::string_view what) {
    const std::optional<Word> bits = graph_.constant(number(node));
    if (!bits) {
        refuse(node,
               "{} must be the same for the whole species: a number, a var, or a parameter "
               "that differs by neither agent nor mood",
               what);
    }
    return float_of(*bits);
}

Word Compiler::whole(const Node& node, std::string_view what, Word least, Word most) {
    const float value = constant(node, what);
    if (!(value >= static_cast<float>(least) && value <= static_cast<float>(most)) ||
        value != std::floor(value))
        refuse(node, "{} must be a whole number from {} to {}, not {}", what, least, most, value);
    return static_cast<Word>(value);
}

Typed Compiler::known_on(Term path, Typed value) const {
    if (value.type != Type::none && may_be_none(value) && graph_.implies(path, value.exists()))
        value.parts[1] = path.graph->truth(true);
    return value;
}

/// Gives `one` the other's type, if that can hold it.
void Compiler::widen(Typed& one, const Typed& other) {
    const Node anywhere;
    if (one.type == Type::truth && other.type == Type::number) {
        one = of_number(as_number(anywhere, one));
    } else if (one.type == Type::number && other.type == Type::vector &&
               graph_.constant(one.term()) == 0) {
        one = {Type::vector, as_vector(anywhere, one)};
    } else if (one.type == Type::none && other.type != Type::none && may_be_none(other)) {
        one = {other.type, {graph_.word(nobody), graph_.truth(false)}};
    }
}

Typed Compiler::chosen(Term holds, Typed yes, Typed no) {
    // A set that the condition chooses depends on the loops around that.
    if (yes.type == Type::set && no.type == Type::set) {
        yes = at_this_level(yes);
        no = at_this_level(no);
    }
    const int bound_at = std::max(yes.level, no.level);
    widen(yes, no);
    widen(no, yes);
    const bool fit = yes.type == no.type && yes.text == no.text && yes.search == no.search &&
                     yes.declared == no.declared &&
                     (yes.type != Type::species || yes.species == no.species) &&
                     (yes.term().graph == nullptr) == (no.term().graph == nullptr);
    if (!fit) {
        if (const std::optional<Word> bits = graph_.constant(holds)) return *bits != 0 ? yes : no;
        if (yes.type == Type::unusable || no.type == Type::unusable)
            return yes.type == Type::unusable ? yes : no;
        if (yes.type == no.type)
            return {.text =
                        describe(yes) + " cannot depend on a condition; use each in its branch"};
        return {.text = fmt::format("it is {} on one way and {} on another", describe(yes),
                                    describe(no))};
    }
    for (int i = 0; i < 3; ++i)
        if (yes.parts[i].graph) yes.parts[i] = select(holds, yes.parts[i], no.parts[i]);
    yes.species |= no.species;
    yes.level = bound_at;
    return yes;
}

Typed Compiler::value_of(const Node& node, const Declared& declared, const Typed* child) {
    switch (declared.kind) {
        case Declared::Kind::word:
            return {.type = Type::word, .text = declared.word, .declared = &declared};
        case Declared::Kind::species:
            return {.type = Type::species, .species = declared.species};
        case Declared::Kind::patch:
            return {.type = Type::patch, .declared = &declared};
        case Declared::Kind::input:
            return of_number(graph_.value(Op::input, {}, declared.index, 0));
        default:
            break;
    }
    if (declared.ends.empty()) refuse(node, "{}", declared.word);
    const auto end = [&](const Declared::Number& one) {
        return one.column.empty() ? graph_.number(one.constant) : own(one.column, child);
    };
    const Term bold = end(declared.ends.front());
    // Two reads of a child's value are never the same term, and it may have no boldness.
    const std::string& column = declared.ends.front().column;
    if (!column.empty() && column == declared.ends.back().column) return of_number(bold);
    const Term timid = end(declared.ends.back());
    if (bold.is(timid)) return of_number(bold);
    const Term boldness = own("boldness", child);
    return of_number(select(equal(bold, timid), bold, boldness * bold + (1.0F - boldness) * timid));
}

Typed Compiler::read_name(const Node& node) {
    const std::string& name = node.text;
    if (const auto local = flow_.locals.find(name); local != flow_.locals.end()) {
        if (local->second.type == Type::unusable)
            refuse(node, "'{}' cannot be used here: {}", name, local->second.text);
        if (!graph_.implies(flow_.path, local->second.is_defined))
            refuse(node, "'{}' may have no value here; give it one before the `if` or the loop",
                   name);
        // Behind a test that None fails, it is used as an agent would be.
        if (local->second.type == Type::none && is_dead(flow_))
            return {Type::agent, {graph_.word(nobody), graph_.truth(false)}};
        return local->second;
    }
    if (name == "self" && context_.own_species) return {Type::self};
    if (const auto declared = context_.names.find(name); declared != context_.names.end()) {
        index_in(program_.names, name);
        return value_of(node, declared->second);
    }
    if (name == "world_size")
        return of_vector([&](int axis) { return graph_.number(context_.size[axis]); });
    if (name == "None") return {Type::none};
    if (name == "True" || name == "False") return of_truth(graph_.truth(name == "True"));
    if (const std::optional<double> value = built_in_constant(name))
        return of_number(graph_.number(static_cast<float>(*value)));
    refuse_unknown_name(node);
}

void Compiler::refuse_unknown_name(const Node& node) const {
    const std::string& name = node.text;
    if (context_.own.contains(name) ||
        (context_.own_species && has_word(vocabulary().of_self, name)))
        refuse(node, "unknown name '{0}'; did you mean 'self.{0}'?", name);
    if (context_.groups.contains(name))
        refuse(node, R"(unknown name '{0}'; a species goes in quotes, as "{0}")", name);
    if (helpers_.contains(name) || has_word(function_names(), name))
        refuse(node, "{0} is a function; write {0}( )", name);
    if (name == "math" || name == "np" || name == "numpy")
        refuse(node, "scripts have no modules; leave out '{}.'", name);
    std::vector<std::string> known{"pi", "world_size", "True", "False", "None"};
    if (context_.own_species) known.emplace_back("self");
    for (const auto& local : flow_.locals) known.push_back(local.first);
    for (const auto& declared : context_.names) known.push_back(declared.first);
    const std::string nearest = nearest_word(name, known);
    refuse(node, "unknown name '{}'; {}", name,
           nearest.empty() ? "assign to it first, or give it a number in [vars]"
                           : fmt::format("did you mean '{}'?", nearest));
}

Typed Compiler::arithmetic(const Node& node, std::string_view sign, const Typed& a,
                           const Typed& b) {
    const auto on_numbers = [sign](Term x, Term y) {
        if (sign == "+") return x + y;
        if (sign == "-") return x - y;
        if (sign == "*") return x * y;
        if (sign == "/") return x / y;
        if (sign == "**") return power(x, y);
        const Term whole_part = apply(Op::floor, x / y);
        return sign == "//" ? whole_part : x - y * whole_part;
    };
    if (a.type != Type::vector && b.type != Type::vector) {
        const Term left = as_number(node, a);
        return of_number(on_numbers(left, as_number(node, b)));
    }
    Vector left = a.parts;
    Vector right = b.parts;
    if (sign == "+" || sign == "-") {
        left = as_vector(node, a);
        right = as_vector(node, b);
    } else if ((sign == "*" || sign == "/") && b.type != Type::vector) {
        right.fill(as_number(node, b));
    } else if (sign == "*" && a.type != Type::vector) {
        left.fill(as_number(node, a));
    } else {
        refuse(node, "vectors have no {}; see dot( ), cross( ) and length( )", sign);
    }
    return of_vector([&](int axis) { return on_numbers(left[axis], right[axis]); });
}

Typed Compiler::evaluate_where(Term holds, const Node& node) {
    const Term path = std::exchange(flow_.path, flow_.path && holds);
    Typed value = usable(node);
    value = known_on(flow_.path, value);
    flow_.path = path;
    return value;
}

Typed Compiler::logic(const Node& node) {
    const bool is_and = node.text == "and";
    const Typed a = usable(node[0]);
    const Term holds = as_truth(node[0], a);
    const Term needs_b = is_and ? holds : !holds;
    const Typed b = evaluate_where(needs_b, node[1]);
    // As in Python, the result is the side that decides. Beside a number, any other is its truth.
    if (may_be_none(a) && may_be_none(b)) {
        Typed result = chosen(needs_b, b, known_on(!needs_b, a));
        if (may_be_none(result)) return result;
    }
    const Term second = as_truth(node[1], b);
    const Term either = is_and ? holds && second : holds || second;
    if (a.type != Type::number && b.type != Type::number) return of_truth(either);
    const std::size_t first = graph_.size();
    const Term result = select(needs_b, b.type == Type::number ? b.term() : only(second, 1.0F),
                               a.type == Type::number ? a.term() : only(holds, 1.0F));
    // Only for a new node, since an older one may be in use where `either` is not computed.
    if (static_cast<std::size_t>(result.id) >= first) truths_.emplace(result.id, either);
    return of_number(result);
}

Term Compiler::are_equal(const Node& node, const Typed& a, const Typed& b) {
    if (a.type == Type::word && b.type == Type::word) {
        const Declared* choice = a.declared ? a.declared : b.declared;
        const std::string& word = a.declared ? b.text : a.text;
        if (choice && !has_word(choice->choices, word))
            refuse(node, "\"{}\" is none of its choices; {}", word, suggest(word, choice->choices));
        return graph_.truth(a.text == b.text);
    }
    if (a.type == Type::none && may_be_none(b)) return !as_truth(node, b);
    if (b.type == Type::none && may_be_none(a)) return !as_truth(node, a);
    if (a.type == Type::agent && b.type == Type::agent) return apply(Op::same, a.term(), b.term());
    if (a.type == Type::vector && b.type == Type::vector) {
        Term is_same = graph_.truth(true);
        for (int axis = 0; axis < 3; ++axis)
            is_same = is_same && equal(a.parts[axis], b.parts[axis]);
        return is_same;
    }
    if (!is_scalar(a) || !is_scalar(b))
        refuse(node, "{} cannot be compared with {}", describe(a), describe(b));
    const Term left = as_number(node, a);
    return equal(left, as_number(node, b));
}

Term Compiler::compare(const Node& node, const Typed& a, const Typed& b) {
    const std::string& sign = node.text;
    if (sign[0] == '<' || sign[0] == '>') {
        const Term left = as_number(node, a);
        const Term right = as_number(node, b);
        const Op op = sign.size() == 1 ? Op::less : Op::less_equal;
        return sign[0] == '<' ? apply(op, left, right) : apply(op, right, left);
    }
    const Term is_same = are_equal(node, a, b);
    return sign == "==" || sign == "is" ? is_same : !is_same;
}

Typed Compiler::comparison(const Node& node) {
    Term holds = graph_.truth(true);
    Typed left = usable(node[0]);
    for (std::size_t i = 1; i < node.children.size(); ++i) {
        const Term path = std::exchange(flow_.path, flow_.path && holds);
        Typed right = usable(node[i][0]);
        flow_.path = path;
        holds = holds && compare(node[i], left, right);
        left = std::move(right);
    }
    return of_truth(holds);
}

Typed Compiler::evaluate(const Node& node) {
    switch (node.kind) {
        case Node::Kind::number:
            if (!(node.number < 3e38)) refuse(node, "this number is too large for 32 bits");
            return of_number(graph_.number(static_cast<float>(node.number)));
        case Node::Kind::string:
            if (node.text.size() > max_name_bytes)
                refuse(node, "this text has over {} bytes", max_name_bytes);
            return {.type = Type::word, .text = node.text};
        case Node::Kind::name:
            return read_name(node);
        case Node::Kind::attribute:
            return attribute(node);
        case Node::Kind::call:
            return call(node);
        case Node::Kind::unary: {
            const Typed value = usable(node[0]);
            if (node.text == "not") return of_truth(!as_truth(node[0], value));
            const auto signed_part = [&](Term part) { return node.text == "-" ? -part : part; };
            if (value.type != Type::vector)
                return of_number(signed_part(as_number(node[0], value)));
            return of_vector([&](int axis) { return signed_part(value.parts[axis]); });
        }
        case Node::Kind::binary: {
            if (node.text == "and" || node.text == "or") return logic(node);
            const Typed left = usable(node[0]);
            return arithmetic(node, node.text, left, usable(node[1]));
        }
        case Node::Kind::comparison:
            return comparison(node);
        case Node::Kind::conditional: {
            const Term holds = as_truth(node[0], usable(node[0]));
            const Typed yes = evaluate_where(holds, node[1]);
            return chosen(holds, yes, evaluate_where(!holds, node[2]));
        }
        case Node::Kind::list: {
            Typed list{Type::species};
            for (const Node& item : node.children) list.species |= species_of(item);
            return list;
        }
        case Node::Kind::generator:
            return narrowed(node);
        default:
            refuse(node, "`lambda` belongs after key=, in best( ) or top( ); write a `def`");
    }
}

Typed Compiler::usable(const Node& node) {
    spend(node, 1);
    if (++nesting_ > max_nesting) refuse(node, "this nests too deep with its helpers; split it");
    Typed value = evaluate(node);
    --nesting_;
    if (value.type == Type::unusable) refuse(node, "this has no value: {}", value.text);
    return value;
}

}  // namespace throng::script
