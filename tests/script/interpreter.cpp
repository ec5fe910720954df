#include "script/interpreter.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <optional>
#include <set>
#include <stdexcept>
#include <tuple>
#include <utility>

namespace throng::test::plain {
namespace {

using script::Node;
using Kind = Node::Kind;

struct Value {
    enum class Is { none, number, vector, self, other, child, set };

    Is is = Is::none;
    Triple parts{};
    std::size_t index = 0;             ///< of an other or a child
    std::vector<std::size_t> members;  ///< in rising order, which is that of ties
};
using Is = Value::Is;

Value number(double x) {
    if (!(std::abs(x) < 0x1p18)) throw TooLarge();
    return {Is::number, {x}};
}

Value vector(const Triple& parts) {
    for (const double part : parts) number(part);
    return {Is::vector, parts};
}

Value truth(bool holds) {
    return number(holds ? 1 : 0);
}

bool is_true(const Value& value) {
    if (value.is == Is::number) return value.parts[0] != 0;
    return value.is == Is::set ? !value.members.empty() : value.is != Is::none;
}

double dot(const Triple& a, const Triple& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

double calculate(const std::string& sign, double a, double b) {
    if (sign == "+") return a + b;
    if (sign == "-") return a - b;
    if (sign == "*") return a * b;
    if (sign == "/") return a / b;
    if (sign == "**") return std::pow(a, b);
    if (sign == "//") return std::floor(a / b);
    const double rest = std::fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

Value calculate(const std::string& sign, const Value& a, const Value& b) {
    if (a.is != Is::vector && b.is != Is::vector)
        return number(calculate(sign, a.parts[0], b.parts[0]));
    Triple parts;
    for (int axis = 0; axis < 3; ++axis)
        parts[axis] = calculate(sign, a.parts[a.is == Is::vector ? axis : 0],
                                b.parts[b.is == Is::vector ? axis : 0]);
    return vector(parts);
}

bool compare(const std::string& sign, const Value& a, const Value& b) {
    if (sign == "<") return a.parts[0] < b.parts[0];
    if (sign == "<=") return a.parts[0] <= b.parts[0];
    if (sign == ">") return a.parts[0] > b.parts[0];
    if (sign == ">=") return a.parts[0] >= b.parts[0];
    const bool is_same = a.is == b.is && a.parts == b.parts && a.index == b.index;
    return is_same == (sign == "==" || sign == "is");
}

const Node* keyword(const Node& call, const char* name) {
    for (const Node& argument : call.children)
        if (argument.kind == Kind::keyword && argument.text == name) return &argument[0];
    return nullptr;
}

/// What lands when the step ends.
struct Outcome {
    std::map<std::pair<std::size_t, std::string>, double> changes;
    std::set<std::size_t> dead;
    std::map<std::size_t, std::pair<double, std::size_t>> hunters;  ///< the nearest, by prey
    std::vector<Agent> children;
    std::size_t work_left = 0;
};

/// One agent's way through its script.
class Walk {
public:
    Walk(const World& world, std::size_t index, Outcome& outcome)
        : world_(world), index_(index), outcome_(outcome), self_(world.agents[index]) {}

    Agent run(const Node& script) && {
        for (const Node& statement : script.children)
            if (statement.kind == Kind::function) helpers_[statement.text] = &statement;
        execute(script);
        return std::move(self_);
    }

private:
    enum class Exit { none, broke, continued, returned };
    using Names = std::map<std::string, Value>;
    struct Frame {
        Names locals;
        std::vector<std::pair<std::string, Value>> bound;  ///< by generators and lambdas
        Value result;
    };

    Exit execute(const Node& node) {
        const std::size_t count = node.children.size();
        switch (node.kind) {
            case Kind::block:
                for (const Node& inner : node.children)
                    if (const Exit exit = execute(inner); exit != Exit::none) return exit;
                break;
            case Kind::assignment:
                assign(node);
                break;
            case Kind::branch:
                for (std::size_t i = 0; i + 1 < count; i += 2)
                    if (is_true(evaluate(node[i]))) return execute(node[i + 1]);
                return count % 2 == 1 ? execute(node[count - 1]) : Exit::none;
            case Kind::loop:
                return loop(node);
            case Kind::jump:
                if (node.text == "pass") break;
                if (node.text != "return")
                    return node.text == "break" ? Exit::broke : Exit::continued;
                frame_->result = count == 0 ? Value() : evaluate(node[0]);
                return Exit::returned;
            case Kind::function:
                break;
            default:
                evaluate(node);
        }
        return Exit::none;
    }

    Exit loop(const Node& node) {
        if (node[0].kind != Kind::call || !node[0][0].is_name("range")) {
            for_each_in(evaluate(node[0]), [&](const Value& other) {
                frame_->locals[node.text] = other;
                execute(node[1]);
            });
            return Exit::none;
        }
        const auto turns = static_cast<int>(scalar(node[0][1]));
        for (int turn = 0; turn < turns; ++turn) {
            frame_->locals[node.text] = number(turn);
            const Exit exit = execute(node[1]);
            if (exit == Exit::returned) return exit;
            if (exit == Exit::broke) break;
        }
        return Exit::none;
    }

    /// What it adds to self lands when the outermost such loop ends.
    void for_each_in(const Value& set, const std::function<void(const Value&)>& visit) {
        ++set_loops_;
        for (const std::size_t member : set.members) visit({Is::other, {}, member});
        if (--set_loops_ > 0) return;
        for (const auto& [name, amount] : std::exchange(pending_, {}))
            self_.state.at(name) = number(self_.state.at(name) + amount).parts[0];
    }

    void assign(const Node& node) {
        const Node& target = node[0];
        const std::string& sign = node.text;
        const auto result = [&] {
            if (sign.empty()) return evaluate(node[1]);
            const Value old = evaluate(target);
            return calculate(sign, old, evaluate(node[1]));
        };
        if (target.kind == Kind::name) {
            frame_->locals[target.text] = result();
            return;
        }
        const Value owner = evaluate(target[0]);
        if (owner.is == Is::other || set_loops_ > 0) {
            const double amount = calculate(sign, 0, scalar(node[1]));
            double& sum = owner.is == Is::other ? outcome_.changes[{owner.index, target.text}]
                                                : pending_[target.text];
            sum = number(sum + amount).parts[0];
            return;
        }
        const Value value = result();
        Agent& agent = owner.is == Is::self ? self_ : outcome_.children[owner.index];
        if (target.text != "heading") {
            agent.state.at(target.text) = value.parts[0];
        } else if (const double length = std::sqrt(dot(value.parts, value.parts)); length > 0) {
            agent.heading = calculate("/", value, number(length)).parts;
        }
    }

    double scalar(const Node& node) { return evaluate(node).parts[0]; }

    Value evaluate(const Node& node) {
        if (outcome_.work_left-- == 0) throw TooLarge();
        switch (node.kind) {
            case Kind::number:
                return number(node.number);
            case Kind::name:
                return look_up(node.text);
            case Kind::attribute:
                return attribute(evaluate(node[0]), node.text);
            case Kind::call:
                return node[0].kind == Kind::attribute ? call_method(node) : call(node);
            case Kind::unary:
                if (node.text == "not") return truth(!is_true(evaluate(node[0])));
                return calculate(node.text, number(0), evaluate(node[0]));
            case Kind::binary: {
                Value left = evaluate(node[0]);
                if (node.text != "and" && node.text != "or")
                    return calculate(node.text, left, evaluate(node[1]));
                if (is_true(left) == (node.text == "or")) return left;
                return evaluate(node[1]);
            }
            case Kind::comparison: {
                Value left = evaluate(node[0]);
                for (std::size_t i = 1; i < node.children.size(); ++i) {
                    Value right = evaluate(node[i][0]);
                    if (!compare(node[i].text, left, right)) return truth(false);
                    left = std::move(right);
                }
                return truth(true);
            }
            case Kind::conditional:
                return evaluate(node[is_true(evaluate(node[0])) ? 1 : 2]);
            default: {
                Value set{Is::set};
                for (const Value& element : elements_of(node)) set.members.push_back(element.index);
                return set;
            }
        }
    }

    Value look_up(const std::string& name) const {
        const auto bound = std::find_if(frame_->bound.rbegin(), frame_->bound.rend(),
                                        [&](const auto& one) { return one.first == name; });
        if (bound != frame_->bound.rend()) return bound->second;
        for (const Names* names : {&std::as_const(frame_->locals), &script_.locals})
            if (const auto found = names->find(name); found != names->end()) return found->second;
        if (name == "self") return {Is::self};
        if (name == "step") return number(world_.step);
        if (name == "True" || name == "False") return truth(name == "True");
        if (name == "None") return {};
        throw std::logic_error("no name " + name);
    }

    Triple offset_to(std::size_t other) const {
        Triple offset;
        for (int axis = 0; axis < 3; ++axis) {
            offset[axis] = world_.agents[other].position[axis] - self_.position[axis];
            if (world_.wraps) offset[axis] = std::remainder(offset[axis], world_.side);
        }
        return offset;
    }

    double squared_distance_to(std::size_t other) const {
        const Triple offset = offset_to(other);
        return dot(offset, offset);
    }

    Value attribute(const Value& owner, const std::string& name) const {
        if (owner.is == Is::vector) return number(owner.parts.at(name[0] - 'x'));
        if (owner.is == Is::none) throw std::logic_error("None has no " + name);
        const std::vector<Agent>& all = owner.is == Is::child ? outcome_.children : world_.agents;
        const Agent& agent = owner.is == Is::self ? self_ : all[owner.index];
        if (const auto found = agent.state.find(name); found != agent.state.end())
            return number(found->second);
        if (name == "id") return number(agent.id);
        if (name == "position") return vector(agent.position);
        if (name == "heading") return vector(agent.heading);
        if (name == "caught") return number(agent.caught);
        if (name == "offset") return vector(offset_to(owner.index));
        if (name == "distance") return number(std::sqrt(squared_distance_to(owner.index)));
        return number(agent.position.at(name[0] - 'x'));
    }

    static bool is_one_of(const Node& who, const Agent& agent) {
        return who.text == agent.species ||
               std::any_of(who.children.begin(), who.children.end(),
                           [&](const Node& one) { return one.text == agent.species; });
    }

    Value call_method(const Node& node) {
        const Value owner = evaluate(node[0][0]);
        const std::string& name = node[0].text;
        if (name == "is_a") return truth(is_one_of(node[1], world_.agents[owner.index]));
        if (name == "spawn") {
            outcome_.children.push_back(self_);
            return {Is::child, {}, outcome_.children.size() - 1};
        }
        if (name != "catch") {
            outcome_.dead.insert(name == "die" ? index_ : owner.index);
            return {};
        }
        const std::size_t prey = evaluate(node[1]).index;
        outcome_.dead.insert(prey);
        const std::pair claim{squared_distance_to(prey), index_};
        auto& nearest = outcome_.hunters.try_emplace(prey, claim).first->second;
        nearest = std::min(nearest, claim);
        return {};
    }

    Value call_helper(const Node& function, const Node& node) {
        Frame frame;
        for (std::size_t i = 1; i < node.children.size(); ++i) {
            const bool is_named = node[i].kind == Kind::keyword;
            frame.locals[is_named ? node[i].text : function[i - 1].text] =
                evaluate(is_named ? node[i][0] : node[i]);
        }
        Frame* const outer = std::exchange(frame_, &frame);
        execute(function.children.back());
        frame_ = outer;
        return frame.result;
    }

    Value neighbors(const Node& node) {
        const auto [known, is_new] = searched_.try_emplace(&node, Value{Is::set});
        if (!is_new) return known->second;
        const auto given = [&](const char* name, double otherwise) {
            const Node* value = keyword(node, name);
            return value ? value->number : otherwise;
        };
        const double range = given("within", INFINITY);
        const double half_view = given("field_of_view", 720) / 360 * std::numbers::pi;
        const bool has_who = node.children.size() > 1 && node[1].kind != Kind::keyword;
        std::vector<std::pair<double, std::size_t>> seen;
        for (std::size_t other = 0; other < world_.agents.size(); ++other) {
            const double distance = std::sqrt(squared_distance_to(other));
            if (other == index_ || distance > range) continue;
            const Agent& agent = world_.agents[other];
            if (has_who ? !is_one_of(node[1], agent) : agent.species != self_.species) continue;
            const double ahead = dot(offset_to(other), world_.agents[index_].heading);
            if (distance == 0 || std::acos(ahead / distance) < half_view)
                seen.emplace_back(distance, other);
        }
        return known->second = first_of(seen, static_cast<std::size_t>(given("nearest", 1e6)));
    }

    static Value first_of(std::vector<std::pair<double, std::size_t>> ranked, std::size_t count) {
        std::sort(ranked.begin(), ranked.end());
        Value set{Is::set};
        for (std::size_t i = 0; i < std::min(count, ranked.size()); ++i)
            set.members.push_back(ranked[i].second);
        std::sort(set.members.begin(), set.members.end());
        return set;
    }

    /// nearest( ), best( ) or top( ).
    Value choose(const Node& node) {
        const Node* key = keyword(node, "key");
        std::vector<std::pair<double, std::size_t>> ranked;
        for_each_in(evaluate(node[1]), [&](const Value& other) {
            frame_->bound.emplace_back(key ? key->text : "", other);
            ranked.emplace_back(key ? -scalar((*key)[0]) : squared_distance_to(other.index),
                                other.index);
            frame_->bound.pop_back();
        });
        if (node[0].text == "top")
            return first_of(ranked, static_cast<std::size_t>(node[2].number));
        return ranked.empty() ? Value() : Value{Is::other, {}, first_of(ranked, 1).members[0]};
    }

    std::vector<Value> elements_of(const Node& node) {
        const bool is_generator = node.kind == Kind::generator;
        std::vector<Value> elements;
        for_each_in(evaluate(is_generator ? node[1] : node), [&](const Value& other) {
            frame_->bound.emplace_back(is_generator ? node.text : "", other);
            if (!is_generator) {
                elements.push_back(other);
            } else if (std::all_of(node.children.begin() + 2, node.children.end(),
                                   [&](const Node& test) { return is_true(evaluate(test)); })) {
                elements.push_back(evaluate(node[0]));
            }
            frame_->bound.pop_back();
        });
        return elements;
    }

    Value reduce(const std::string& name, const Node& node) {
        const std::vector<Value> elements = elements_of(node[1]);
        const auto size = static_cast<double>(elements.size());
        if (name == "sum" || name == "mean") {
            Value sum = number(0);
            for (const Value& element : elements) sum = calculate("+", sum, element);
            return name == "sum" || size == 0 ? sum : calculate("/", sum, number(size));
        }
        if (name == "min" || name == "max") {
            std::vector<double> all;
            all.reserve(elements.size());
            for (const Value& element : elements) all.push_back(element.parts[0]);
            std::sort(all.begin(), all.end());
            const double otherwise = scalar(*keyword(node, "default"));
            if (all.empty()) return number(otherwise);
            return number(name == "min" ? all.front() : all.back());
        }
        const auto count =
            static_cast<double>(std::count_if(elements.begin(), elements.end(), is_true));
        if (name == "len" || name == "count") return number(name == "len" ? size : count);
        return truth(name == "any" ? count > 0 : count == size);
    }

    Value call(const Node& node) {
        const std::string& name = node[0].text;
        if (const auto helper = helpers_.find(name); helper != helpers_.end())
            return call_helper(*helper->second, node);
        if (name == "neighbors") return neighbors(node);
        if (name == "nearest" || name == "best" || name == "top") return choose(node);
        static const std::set<std::string> over_sets{"sum", "mean", "count", "any", "all", "len"};
        if (over_sets.contains(name) || keyword(node, "default")) return reduce(name, node);
        std::array<Triple, 3> given{};
        for (std::size_t i = 1; i < node.children.size(); ++i)
            given.at(i - 1) = evaluate(node[i]).parts;
        const auto& [a, b, c] = given;
        if (name == "vec") return vector({a[0], b[0], c[0]});
        if (name == "dot") return number(dot(a, b));
        if (name == "cross") {
            const Triple across{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                a[0] * b[1] - a[1] * b[0]};
            return world_.dimensions == 2 ? number(across[2]) : vector(across);
        }
        if (name == "abs") return number(std::abs(a[0]));
        if (name == "floor") return number(std::floor(a[0]));
        if (name == "round") return number(std::round(a[0]));
        if (name == "sign") return number(a[0] == 0 ? 0 : std::copysign(1, a[0]));
        if (name == "min") return number(std::min(a[0], b[0]));
        if (name == "max") return number(std::max(a[0], b[0]));
        if (name == "clamp") return number(std::clamp(a[0], b[0], c[0]));
        throw std::logic_error("no function " + name);
    }

    const World& world_;
    std::size_t index_;
    Outcome& outcome_;
    Agent self_;
    std::map<std::string, const Node*> helpers_;
    Frame script_;
    Frame* frame_ = &script_;
    int set_loops_ = 0;
    std::map<std::string, double> pending_;
    std::map<const Node*, Value> searched_;
};

}  // namespace

void take_step(World& world, std::size_t most_work) {
    Outcome outcome{.work_left = most_work};
    std::vector<Agent> after = world.agents;
    for (std::size_t index = 0; index < after.size(); ++index) {
        const auto script = world.scripts.find(after[index].species);
        if (script != world.scripts.end())
            after[index] = Walk(world, index, outcome).run(script->second);
        after[index].caught = 0;
    }
    for (const auto& [whose, amount] : outcome.changes)
        after[whose.first].state.at(whose.second) += amount;
    for (const auto& [prey, claim] : outcome.hunters) ++after[claim.second].caught;
    world.agents.clear();
    for (std::size_t index = 0; index < after.size(); ++index)
        if (!outcome.dead.contains(index)) world.agents.push_back(std::move(after[index]));
    for (Agent& child : outcome.children) {
        child.id = world.next_ids.at(child.species)++;
        child.caught = 0;
        world.agents.push_back(std::move(child));
    }
    std::sort(world.agents.begin(), world.agents.end(), [](const Agent& a, const Agent& b) {
        return std::tie(a.species, a.id) < std::tie(b.species, b.id);
    });
    ++world.step;
}

}  // namespace throng::test::plain
