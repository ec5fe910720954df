#include <algorithm>
#include <tuple>
#include <utility>

#include "throng/core/text.h"
#include "throng/script/compiler.h"

namespace throng::script {
namespace {

using Kind = Node::Kind;

constexpr std::size_t max_work = 2'000'000;
constexpr std::size_t max_calls = 16;  // of helpers in one another

/// "energy = 2" beside a state of that name only makes a local, which is a slip unless it is read.
void check_forgotten_self(const Node& script, const Context& context) {
    std::map<std::string, int> reads;
    for_each_node(script, [&](const Node& node) {
        if (node.kind == Kind::name) ++reads[node.text];
        if (node.kind == Kind::assignment && node[0].kind == Kind::name) --reads[node[0].text];
    });
    for_each_node(script, [&](const Node& node) {
        if (node.kind != Kind::assignment || !node.text.empty() || node[0].kind != Kind::name ||
            reads[node[0].text] > 0)
            return;
        const std::string& name = node[0].text;
        if (context.own.contains(name) || name == "heading")
            throw Mistake(node.at, fmt::format("this sets a name of the script's own, which it "
                                               "never reads; did you mean 'self.{}'?",
                                               name));
        if (context.names.contains(name))
            throw Mistake(
                node.at,
                fmt::format("{} is declared outside the script, and = cannot change it", name));
    });
}

bool are_one(const Typed& a, const Typed& b) {
    const auto traits = [](const Typed& one) {
        return std::tie(one.type, one.parts[0].id, one.parts[1].id, one.parts[2].id, one.text,
                        one.species, one.search, one.level, one.declared);
    };
    return traits(a) == traits(b);
}

}  // namespace

Compiler::Compiler(const Context& context, bool is_traced)
    : context_(context),
      is_traced_(is_traced),
      flow_{graph_.truth(true)},
      key_(graph_.word(context.key)) {}

Program Compiler::compile_script(const Node& script) && {
    for (const Node& statement : script.children) {
        if (statement.kind == Kind::function &&
            !helpers_.emplace(statement.text, &statement).second)
            refuse(statement, "there is a helper '{}' already", statement.text);
    }
    const auto does_nothing = [](const Node& node) {
        return node.kind == Kind::function || node.kind == Kind::string;
    };
    if (!helpers_.empty() &&
        std::all_of(script.children.begin(), script.children.end(), does_nothing))
        refuse(script.children.back(),
               "nothing calls this; a script's own lines run in each step, so write them without "
               "`def`");
    check_forgotten_self(script, context_);
    Frame frame;
    frame_ = &frame;
    run(script);
    frame_ = nullptr;
    spend(script, 0);
    schedule(graph_, program_);
    return std::move(program_);
}

Program Compiler::compile_expression(const Node& expression, const std::string& what) && {
    Site site{expression.at, what};
    store("result", number(expression), site);
    spend(expression, 0);
    schedule(graph_, program_);
    return std::move(program_);
}

void Compiler::spend(const Node& node, std::size_t work) {
    work_ += work;
    if (work_ > max_work || graph_.is_exhausted()) {
        refuse(node, "the script has over {} operations once its helpers and loops are written out",
               Graph::max_nodes);
    }
}

void Compiler::run(const Node& statement) {
    spend(statement, 1 + flow_.locals.size());
    switch (statement.kind) {
        case Kind::block:
            for (const Node& inner : statement.children) run(inner);
            return;
        case Kind::assignment:
            assign(statement);
            return;
        case Kind::branch:
            branch(statement);
            return;
        case Kind::loop:
            if (statement[0].kind == Kind::call && statement[0][0].is_name("range")) {
                loop_over_range(statement);
            } else {
                loop_over_set(statement);
            }
            return;
        case Kind::jump:
            jump(statement);
            return;
        case Kind::call:
            if (const Typed value = evaluate(statement);
                value.type != Type::none && value.type != Type::child &&
                !helpers_.contains(dotted_name(statement[0])))
                refuse(statement, "this only computes {}; assign it to a name", describe(value));
            return;
        case Kind::function:
        case Kind::string:
            return;
        default:
            usable(statement);
            refuse(statement, "this line has no effect; {}",
                   statement.kind == Kind::comparison ? "to assign, write one ="
                                                      : "assign its value to a name");
    }
}

void Compiler::bind(const std::string& name, Typed value) {
    value.is_defined = graph_.truth(true);
    if (value.type != Type::set) value.level = level();
    flow_.locals[name] = std::move(value);
}

/// The variable of a generator or a lambda is its own, and no helper sees it.
void Compiler::with_bound(const Node& binder, const Typed& agent,
                          const std::function<void()>& compile) {
    spend(binder, 2 * flow_.locals.size());
    if (binders_++ == 0 && callers_.empty()) script_locals_ = flow_.locals;
    Locals locals = flow_.locals;
    bind(binder.text, agent);
    compile();
    flow_.locals = std::move(locals);
    --binders_;
}

void Compiler::assign(const Node& statement) {
    const Node& target = statement[0];
    const std::string& sign = statement.text;
    if (target.kind == Kind::attribute) {
        assign_attribute(statement);
        return;
    }
    Typed value = usable(statement[1]);
    if (target.text == "self") refuse(target, "self cannot be assigned to; choose another name");
    if (const auto declared = context_.names.find(target.text);
        declared != context_.names.end() && !sign.empty() && !flow_.locals.contains(target.text))
        refuse(target, "{} is the same for all, and a script cannot change it", target.text);
    if (sign == "+" || sign == "-") {
        add_to_local(target, sign == "+"
                                 ? value
                                 : arithmetic(target, "*", value, of_number(graph_.number(-1))));
        return;
    }
    if (has_word(frame_->outer_names, target.text)) {
        refuse(target,
               "a loop over a set cannot assign to '{}', since no neighbor comes first; add to it "
               "with +=, or use min( ), max( ) or best( )",
               target.text);
    }
    if (!sign.empty()) value = arithmetic(statement, sign, usable(target), value);
    trace(statement, value);
    bind(target.text, value);
}

void Compiler::add_to_local(const Node& target, const Typed& amount) {
    const auto land = [this, &target](const Typed& sum) { add_to_local(target, sum); };
    if (has_word(frame_->outer_names, target.text) && defer(target.text, target, amount, land))
        return;
    const Typed value = arithmetic(target, "+", usable(target), amount);
    trace(target, value);
    bind(target.text, value);
}

Compiler::Flow Compiler::merged(Term holds, const Flow& yes, const Flow& no) {
    work_ += 4 * (yes.locals.size() + no.locals.size());
    if (is_dead(yes) || is_dead(no)) holds = graph_.truth(!is_dead(yes));
    Flow both{yes.path || no.path};
    const auto join = [&](const std::string& name, const Typed* a, const Typed* b) {
        const auto defined = [&](const Typed* one) {
            return one ? one->is_defined : graph_.truth(false);
        };
        Typed& value = both.locals[name];
        if (a && b && are_one(*a, *b)) {
            value = *a;
        } else if (a && b) {
            value = chosen(holds, known_on(yes.path, *a), known_on(no.path, *b));
        } else {
            value = a ? known_on(yes.path, *a) : known_on(no.path, *b);
        }
        value.is_defined = select(holds, defined(a), defined(b));
    };
    for (const auto& [name, value] : yes.locals) {
        const auto other = no.locals.find(name);
        join(name, &value, other == no.locals.end() ? nullptr : &other->second);
    }
    for (const auto& [name, value] : no.locals)
        if (!yes.locals.contains(name)) join(name, nullptr, &value);
    return both;
}

void Compiler::branch(const Node& statement) {
    struct Taken {
        Term holds;
        Flow end;
    };
    const Term entry = flow_.path;
    bool all_go_on = true;
    const auto run_block = [&](const Node& block) {
        const Term path = flow_.path;
        run(block);
        all_go_on = all_go_on && flow_.path.is(path);
    };
    std::vector<Taken> taken;
    for (std::size_t i = 0; i + 1 < statement.children.size(); i += 2) {
        const Term holds = as_truth(statement[i], usable(statement[i]));
        trace(statement[i], of_truth(holds));
        spend(statement[i], 4 * flow_.locals.size());  // they are kept until the last branch ends
        Flow otherwise{flow_.path && !holds, flow_.locals};
        flow_.path = flow_.path && holds;
        run_block(statement[i + 1]);
        taken.push_back({holds, std::exchange(flow_, std::move(otherwise))});
    }
    if (statement.children.size() % 2 == 1) run_block(statement.children.back());
    for (; !taken.empty(); taken.pop_back()) {
        flow_ = merged(taken.back().holds, taken.back().end, flow_);
        spend(statement, 1);
    }
    if (all_go_on) flow_.path = entry;
}

void Compiler::jump(const Node& statement) {
    const std::string& word = statement.text;
    if (word == "pass") return;
    Turn* turn = frame_->turn;
    if (word != "return" && !turn) refuse(statement, "`{}` belongs in a loop", word);
    if (word == "return" ? frame_->set_loops > 0 : word == "break" && turn->is_over_set) {
        refuse(statement,
               "a loop over a set cannot `{}`, since no neighbor comes first; use any( ), "
               "nearest( ) or best( )",
               word);
    }
    if (word != "return") {
        Flow& left = word == "break" ? turn->broken : turn->continued;
        left = merged(flow_.path, flow_, left);
    } else if (frame_->function) {
        const Typed value = known_on(
            flow_.path, statement.children.empty() ? Typed{Type::none} : usable(statement[0]));
        trace(statement, value);
        frame_->result = frame_->result ? chosen(graph_.within(frame_->entry, flow_.path), value,
                                                 *frame_->result)
                                        : value;
    } else if (!statement.children.empty()) {
        refuse(statement, "a script returns no value; to add to the wish, write self.steer(V)");
    }
    flow_.path = graph_.truth(false);
}

Typed Compiler::call_helper(const Node& function, const Call& call) {
    if (std::count(callers_.begin(), callers_.end(), &function) > 0)
        refuse(call.node, "{} calls itself; write a loop with range( )", function.text);
    if (callers_.size() == max_calls)
        refuse(call.node, "helpers call one another over {} deep", max_calls);
    std::vector<std::string> names;
    for (std::size_t i = 0; i + 1 < function.children.size(); ++i)
        names.push_back(function[i].text);
    std::string usage = function.text + "(";
    for (const std::string& name : names) usage += (usage.ends_with('(') ? "" : ", ") + name;
    std::vector<Typed> values;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto named = call.keywords.find(names[i]);
        if (i < call.arguments.size()) {
            values.push_back(usable(call[i]));
        } else if (named != call.keywords.end()) {
            values.push_back(usable(*named->second));
        }
    }
    if (values.size() != names.size() || call.node.children.size() != names.size() + 1)
        refuse(call.node, "expected {})", usage);

    if (callers_.empty() && binders_ == 0) script_locals_ = flow_.locals;
    spend(call.node, script_locals_.size());
    Frame frame{&function, flow_.path};
    Frame* const outer = std::exchange(frame_, &frame);
    Flow flow = std::exchange(flow_, {flow_.path, script_locals_});
    for (const std::string& name : assigned_locals(function)) flow_.locals.erase(name);
    const Term key = std::exchange(key_, apply(Op::mix, key_, graph_.word(call.node.serial)));
    for (std::size_t i = 0; i < names.size(); ++i) bind(names[i], values[i]);
    callers_.push_back(&function);
    run(function.children.back());
    callers_.pop_back();

    Typed result = frame.result.value_or(Typed{Type::none});
    if (!is_dead(flow_)) result = chosen(flow_.path, {Type::none}, result);
    if (result.type == Type::unusable)
        result.text = fmt::format("{} does not return the same type on every way", function.text);
    key_ = key;
    flow_ = std::move(flow);
    frame_ = outer;
    return result;
}

void Compiler::trace(const Node& node, const Typed& value) {
    if (!is_traced_ || level() > 1) return;
    Site site{node.at};
    std::vector<Term> parts{value.term()};
    if (value.type == Type::set) {
        site.what = "set";
        parts = {size_of(node, value)};
    } else if (value.type == Type::agent) {
        site.what = "agent";
        parts = {value.exists(), sensed(value, "species"), sensed(value, "id")};
    } else if (value.type == Type::vector) {
        site.what = "vector";
        parts.assign(value.parts.begin(), value.parts.end());
    } else if (value.type == Type::number || value.type == Type::truth) {
        site.what = value.type == Type::number ? "number" : "truth";
    } else {
        site.what = value.type == Type::none && node.kind == Kind::assignment ? "none" : "action";
        parts.clear();
    }
    act(Op::trace, parts, 0, site);
}

Program compile_script(const Node& script, const Context& context, bool is_traced) {
    return Compiler(context, is_traced).compile_script(script);
}

Program compile_expression(const Node& expression, const Context& context,
                           const std::string& what) {
    return Compiler(context, false).compile_expression(expression, what);
}

std::vector<std::string> assigned_paths(const Node& script) {
    std::vector<std::string> paths;
    for_each_node(script, [&](const Node& node) {
        if (node.kind != Kind::assignment) return;
        std::string path;
        for (const Node* part = &node[0]; part->kind == Kind::attribute; part = &(*part)[0])
            path.insert(0, path.empty() ? part->text : part->text + ".");
        if (!path.empty()) paths.push_back(path);
    });
    return paths;
}

}  // namespace throng::script
