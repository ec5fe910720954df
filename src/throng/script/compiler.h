#pragma once

// The inside of the compiler. It follows a script once for all agents: a branch is a truth, the
// *path*, that says for whom it is taken, and helpers are written out where they are called.

#include <fmt/core.h>

#include <functional>
#include <set>

#include "throng/script/compile.h"
#include "throng/script/graph.h"

namespace throng::script {

using Vector = std::array<Term, 3>;

/// What an expression comes to.
struct Typed {
    enum class Type {
        unusable,  ///< `text` says why
        none,
        number,
        truth,
        vector,
        agent,  ///< its global index, and whether there is one
        child,  ///< the same, among this step's children
        self,
        set,    ///< whether each pair's other agent is in it
        table,  ///< `text` is a path after "self.", and `parts` those of a child if it is one's
        word,
        species,
        patch,
    };

    Type type = Type::unusable;
    Vector parts{};
    std::string text;
    std::uint64_t species = 0;  ///< that it may be of
    Search search;
    int level = 1;  ///< at which a set was made, or a local was bound
    const Declared* declared = nullptr;
    Term is_defined;  ///< of a local

    Term term() const { return parts[0]; }
    Term exists() const { return parts[1]; }
};

Term dot(const Vector& a, const Vector& b, int dimensions);
Term power(Term base, Term exponent);

/// The names that a block assigns to or loops with.
std::set<std::string> assigned_locals(const Node& block);

class Compiler {
public:
    Compiler(const Context& context, bool is_traced);

    Program compile_script(const Node& script) &&;
    Program compile_expression(const Node& expression, const std::string& what) &&;

    static std::vector<std::string> function_names();

private:
    using Type = Typed::Type;
    using Locals = std::map<std::string, Typed>;

    struct Flow {
        Term path;
        Locals locals;
    };
    /// One turn of a loop, and those who have left it.
    struct Turn {
        bool is_over_set = false;
        Flow broken;
        Flow continued;
    };
    /// A helper that is being written out, or the script itself.
    struct Frame {
        const Node* function = nullptr;
        Term entry;  ///< the path of its call
        Turn* turn = nullptr;
        std::optional<Typed> result;
        int set_loops = 0;
        std::vector<std::string> outer_names;  ///< the locals from before its innermost set loop
    };
    /// What a loop over a set adds to something outside it, and what takes the sum at its end.
    struct Deferred {
        Typed amount;
        std::function<void(const Typed&)> land;
    };
    struct SetLoop {
        std::map<std::string, Deferred> sums;
        int last_action = -1;
    };
    /// A call's arguments, as they were written.
    struct Call {
        const Node& node;
        std::string name;
        std::vector<const Node*> arguments;
        std::map<std::string, const Node*> keywords;

        const Node& operator[](std::size_t index) const { return *arguments[index]; }
    };
    struct Function {
        std::string_view usage;  ///< starts with its name
        std::size_t least;
        std::size_t most;
        Typed (Compiler::*compile)(const Call&);
    };
    /// Reduces a term over the pairs of a loop, where a truth holds.
    using Reduce = std::function<Term(Op, Term value, Term holds)>;

    template <class... Arguments>
    [[noreturn]] static void refuse(const Node& node, fmt::format_string<Arguments...> text,
                                    Arguments&&... arguments) {
        throw Mistake(node.at, fmt::format(text, std::forward<Arguments>(arguments)...));
    }

    // statements.cpp
    void run(const Node& statement);
    void assign(const Node& statement);
    void add_to_local(const Node& target, const Typed& amount);
    void branch(const Node& statement);
    void jump(const Node& statement);
    Term take_turn(const Node& loop, Term turn);
    Locals open_to_change(const Node& loop);
    void loop_over_range(const Node& loop);
    Locals make_variables(const Node& loop);
    void repeat(const Node& loop, Word done, Word turns, Term entry, Term going);
    void loop_over_set(const Node& loop);
    Typed call_helper(const Node& function, const Call& call);
    void bind(const std::string& name, Typed value);
    void with_bound(const Node& binder, const Typed& agent, const std::function<void()>& compile);
    Flow merged(Term holds, const Flow& yes, const Flow& no);
    void trace(const Node& node, const Typed& value);
    void spend(const Node& node, std::size_t work);

    // expressions.cpp
    Typed evaluate(const Node& node);
    Typed usable(const Node& node);
    Typed evaluate_where(Term holds, const Node& node);
    Typed read_name(const Node& node);
    [[noreturn]] void refuse_unknown_name(const Node& node) const;
    Typed value_of(const Node& node, const Declared& declared, const Typed* child = nullptr);
    Typed arithmetic(const Node& node, std::string_view sign, const Typed& a, const Typed& b);
    Typed logic(const Node& node);
    Term are_equal(const Node& node, const Typed& a, const Typed& b);
    Term compare(const Node& node, const Typed& a, const Typed& b);
    Typed comparison(const Node& node);
    void widen(Typed& one, const Typed& other);
    Typed chosen(Term holds, Typed yes, Typed no);
    Typed known_on(Term path, Typed value) const;
    static Term as_number(const Node& node, const Typed& value);
    Term as_truth(const Node& node, const Typed& value);
    Vector as_vector(const Node& node, const Typed& value);
    Term number(const Node& node) { return as_number(node, usable(node)); }
    Vector vector(const Node& node) { return as_vector(node, usable(node)); }
    float constant(const Node& node, std::string_view what);
    Word whole(const Node& node, std::string_view what, Word least, Word most);
    static Typed of_number(Term term) { return {Type::number, {term}}; }
    static Typed of_truth(Term term) { return {Type::truth, {term}}; }
    Typed of_vector(const std::function<Term(int axis)>& part);
    static std::string describe(const Typed& value);

    // functions.cpp
    static const std::vector<Function>& functions();
    static Call read_call(const Node& node);
    static void check_call(const Call& call, std::string_view usage, std::size_t least,
                           std::size_t most);
    Typed call(const Node& node);
    Typed call_on_numbers(const Call& call);
    Typed call_on_vectors(const Call& call);
    Typed call_by_chance(const Call& call);
    Term draw(Op op, const Node& call);
    Term angle_between(const Vector& from, const Vector& to) const;
    Typed unit(const Vector& vector);
    static Typed rotated(const Vector& vector, Term angle);

    // sets.cpp
    Typed call_neighbors(const Call& call);
    Typed call_over_set(const Call& call);
    Typed call_one_of_set(const Call& call);
    Typed call_top(const Call& call);
    Typed narrowed(const Node& generator);
    Typed set_of(const Node& node);
    Typed at_this_level(Typed set);
    std::uint64_t species_of(const Node& node);
    std::uint64_t species_left(const Typed& agent, Term path);
    Reduce over(const Node& node, const Typed& set, const std::function<void(const Typed&)>& body);
    void follow_conditions(const Node& generator);
    Reduce over_generator(const Node& generator, bool is_test, Typed& element, Term& holds);
    Typed counted(const Call& call);
    Typed reduced(const Call& call);
    Typed key_of(const Call& call, const Typed& agent);
    Term precedes(const Typed& a, const Typed& b);
    Term size_of(const Node& node, const Typed& set);
    Typed found(Term index, std::uint64_t species);
    bool is_same_for_all_pairs(const Node& node);
    bool defer(const std::string& key, const Node& node, const Typed& amount,
               std::function<void(const Typed&)> land);

    // attributes.cpp
    Typed attribute(const Node& node);
    Typed attribute_of_own(const Node& node, const Typed& owner);
    Typed attribute_of_self(const Node& node);
    Typed attribute_of_other(const Node& node, const Typed& agent);
    Typed relation_to(const Node& node, const Typed& agent);
    Typed attribute_of_patch(const Node& node, const Declared& patch);
    void require_agent(const Node& node, const Typed& agent) const;
    void require_state(const Node& node, const Typed& agent);
    void require_plane(const Node& node, std::string_view what) const;
    Term own(const std::string& column, const Typed* child = nullptr);
    Typed own_vector(const std::string& prefix, const Typed* child = nullptr);
    Term sensed(const Typed& agent, const std::string& column);
    Term coordinate(Term place, int axis);
    Vector own_position();
    Vector offset_to(const Typed& agent);
    Term squared_distance_to(const Typed& agent);
    Term along_patch(const Declared& patch, Term cell, int axis);
    std::array<Term, 2> cell_at(const Declared& patch, const Vector& point);
    Term cell_index(const Declared& patch, const std::array<Term, 2>& cell);
    Term patch_value(const Declared& patch, const std::array<Term, 2>& cell);

    // actions.cpp
    static void require_own(const Node& target, const Typed& owner);
    void assign_attribute(const Node& statement);
    void change_other(const Node& statement, const Typed& agent, const Typed& value);
    void set_heading(const Node& node, const Vector& heading, const Typed* child);
    void store(const std::string& column, Term value, const Site& site,
               const Typed* child = nullptr);
    void add_to_own(const Node& node, const std::string& column, Term amount, const Site& site);
    void turn(const Node& node, Term angle);
    Typed call_method(const Call& call);
    Typed call_on_self(const Call& call);
    Typed call_on_other(const Call& call, const Typed& agent);
    Typed call_on_patch(const Call& call, const Declared& patch);
    Typed call_wall_distance(const Call& call);
    Term act(Op op, std::vector<Term> operands, Word index = 0, const Site& site = {});
    void for_all(const std::function<void()>& compile);
    void require_no_set_loop(const Node& node, std::string_view what) const;
    static Word index_in(std::vector<std::string>& names, const std::string& name);

    int level() const { return 1 + static_cast<int>(set_loops_.size()); }
    bool is_dead(const Flow& flow) const { return graph_.constant(flow.path) == 0; }

    const Context& context_;
    bool is_traced_;
    Graph graph_;
    Program program_;
    Flow flow_;
    Frame* frame_ = nullptr;
    std::vector<const Node*> callers_;
    Locals script_locals_;  ///< which a helper sees
    int binders_ = 0;       ///< generators and lambdas in one another
    std::map<std::string, const Node*> helpers_;
    std::vector<SetLoop> set_loops_;
    std::map<std::string, Term> own_values_;  ///< by column, as far as the script has come
    std::map<int, Term> truths_;  ///< of numbers that `and` and `or` give, as logic can read them
    int last_action_ = -1;
    Term key_;  ///< of draws: the calls that led here, and the turn or neighbor of each loop
    int turns_ = 1;
    int nesting_ = 0;
    std::size_t work_ = 0;
};

}  // namespace throng::script
