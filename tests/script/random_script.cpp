#include "script/random_script.h"

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace throng::test {
namespace {

/// Expressions are made from forms, in which `$` and a type's letter stand for one of that type:
///
///     N number    T truth    C anything that `if` takes    V vector    S set
///     A agent     M agent or None                          K child or None
///
/// `$O` is the agent that the form goes over, and `$0` a small constant.
class ScriptWriter {
public:
    ScriptWriter(std::mt19937& random, int dimensions, bool is_for_crowd)
        : random_(random),
          is_flat_(dimensions == 2),
          is_for_crowd_(is_for_crowd),
          most_loops_(is_for_crowd ? 2 : 3) {}

    std::string write() && {
        for (std::size_t left = below(4); left > 0; --left) write_helper();
        place_ = {.indent = 0};
        line("g = self.id % 5");
        place_.names.push_back({.text = "g", .is_added_to = false});
        write_statements(2 + below(5));
        return std::move(text_);
    }

private:
    struct Name {
        std::string text;
        char type = 'N';
        int loops = 0;  ///< over sets in one another, that the use of this set takes
        bool is_assigned = true;
        bool is_added_to = true;
        bool is_read = true;
    };
    struct Helper {
        std::string call;  ///< a form
        char type = 'N';   ///< or 0
        int loops = 0;
        bool fits_in_set_loop = false;
    };
    /// Where a statement stands.
    struct Place {
        int indent = 1;
        std::vector<Name> names;
        int set_loops = 0;
        int range_loops = 0;
        bool may_break = false;
        bool may_continue = false;
        bool may_return = true;
        bool may_assign_self = true;
        char result = 0;
    };
    using Forms = std::vector<std::string>;

    std::size_t below(std::size_t limit) { return random_() % limit; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    std::string one_of(const Forms& forms) { return forms[below(forms.size())]; }
    std::string new_name(char type) {
        return static_cast<char>(type + 32) + std::to_string(++names_);
    }
    int loops_left() const { return most_loops_ - place_.set_loops; }
    void note_loops(int loops) { deepest_ = std::max(deepest_, place_.set_loops + loops); }

    Name* any_name(const std::function<bool(const Name&)>& fits) {
        std::vector<Name*> fitting;
        for (Name& name : place_.names)
            if (fits(name)) fitting.push_back(&name);
        return fitting.empty() ? nullptr : fitting[below(fitting.size())];
    }
    Name* readable(char type) {
        return any_name([&](const Name& name) {
            return name.type == type && name.is_read && name.loops <= loops_left();
        });
    }

    /// How many loops over sets lie in one another in what `write` writes.
    int loops_in(const std::function<void()>& write) {
        const int outer = std::exchange(deepest_, place_.set_loops);
        write();
        return std::exchange(deepest_, std::max(outer, deepest_)) - place_.set_loops;
    }

    /// Between { and }, the form stands in a loop over a set.
    std::string filled(const std::string& form, int size) {
        std::string text;
        // Now and then it takes a name that is in use, also that which helpers read.
        std::string other;
        if (form.find("$O") != std::string::npos)
            other = one_in(4) ? one_of({"o", "g"}) : new_name('O');
        std::vector<Name> outer;
        for (std::size_t at = 0; at < form.size(); ++at) {
            if (form[at] == '{') {
                note_loops(1);
                ++place_.set_loops;
                outer = place_.names;
                std::erase_if(place_.names, [&](const Name& name) { return name.text == other; });
                place_.names.push_back({other, 'A'});
            } else if (form[at] == '}') {
                --place_.set_loops;
                place_.names = outer;
            } else if (form[at] != '$') {
                text += form[at];
            } else {
                text += form[++at] == 'O' ? other : expression(form[at], size - 1);
            }
        }
        return text;
    }

    std::string search() {
        note_loops(1);
        std::string text = one_of({"", "", "'a', ", "'b', ", "['a', 'c'], ", "['c', 'b', 'a'], "});
        const std::string nearest = one_of({"nearest=1", "nearest=2", "nearest=4"});
        if (one_in(6) && !is_for_crowd_) return "neighbors(" + text + nearest + ")";
        if (one_in(30) && !is_for_crowd_) return "neighbors()";
        if (one_in(6)) text += nearest + ", ";
        if (one_in(6)) text += one_of({"field_of_view=100, ", "field_of_view=250, "});
        return "neighbors(" + text + one_of({"within=1.5)", "within=2.5)", "within=2.9)"});
    }

    std::string leaf(char type) {
        if (const Name* name = readable(type); name && (type == 'A' || !one_in(3))) {
            note_loops(name->loops);
            return name->text;
        }
        const Name* agent = one_in(3) ? nullptr : readable('A');
        const std::string owner = agent ? agent->text : "self";
        switch (type) {
            case 'N':
                if (one_in(5)) return one_of({"step", "self.caught", "0", "1", "2", "5"});
                return owner + one_of({".q", ".q", ".r", ".id", ".x", is_flat_ ? ".y" : ".z"});
            case 'V':
                return owner + one_of({".heading", agent ? ".offset" : ".position"});
            case 'S':
                return search();
            case 'M':
                if (agent) return agent->text;
                return loops_left() > 0 ? "nearest(" + search() + ")" : "None";
            case 'K':
                return "self.spawn()";
            case '0':
                return std::to_string(below(5));
            default:
                return filled(one_of({"($N < $N)", "($N % 2 == 0)", "($N > $0)"}), 0);
        }
    }

    /// A form that uses an agent where a test has shown that there is one.
    std::string guarded(char type, int size) {
        Name* name = readable('M');
        if (!name) return leaf(type);
        const std::vector<Name> outer = place_.names;
        const std::string test = name->text + one_of({"", " is not None", " != None"});
        name->type = 'A';
        const std::string used = expression(type, size - 1);
        place_.names = outer;
        if (type == 'N' && one_in(3)) return "((" + test + " and " + used + ") or 3)";
        if (type == 'C') return "(" + test + " and " + used + ")";
        return "(" + used + " if " + test + " else " + expression(type, size - 1) + ")";
    }

    Forms forms_of(char type) {
        const Name* agent = readable('A');
        const std::string a = agent ? agent->text : "";
        const std::string over = one_of({" for $O in $S", " for $O in $S if {$C}"});
        const std::string cross = "cross($V, $V) ";
        Forms plain;
        Forms of_agent;
        Forms of_sets;
        if (type == 'N') {
            plain = {
                "($N + $N)",       "($N - $N)",       "($N % 4 * $N)",     "($N // 2)",
                "($N % -3)",       "(-$N)",           "abs($N)",           "min($N, $N)",
                "max($N, $N)",     "sign($N)",        "clamp($N, -2, 6)",  "($N if $C else $N)",
                "($N or $N)",      "($N and $N)",     "($T + $N)",         "round($N / 2)",
                "(($N % 5) ** 2)", "dot($V, $V) % 9", "($V + vec(0, 1)).y"};
            if (is_flat_) plain.push_back(cross + "% 9");
            of_agent = {"round(" + a + ".distance ** 2)",
                        "(" + a + ".w if " + a + ".is_a('b') else $N)"};
            of_sets = {"sum({$N}" + over + ")",
                       "sum({$N}" + over + ")",
                       "floor(mean({$N}" + over + "))",
                       "count({$C}" + over + ")",
                       "count($O" + over + ")",
                       "len($S)",
                       "min(({$N}" + over + "), default=$0)",
                       "max(({$N}" + over + "), default=$N)"};
        } else if (type == 'T') {
            plain = {"($N <= $N)",
                     "($N != $N)",
                     "($N < $N <= $N)",
                     "(not $C)",
                     "($T and $T)",
                     "($T or $T)",
                     "($M == $M)",
                     "($M is None)",
                     "($V == $V)",
                     "($N % 3 == 1)",
                     one_of({"True", "False"})};
            of_agent = {a + ".is_a('a')", a + ".is_a(['b', 'c'])", "(" + a + ".distance < 1.5)"};
            of_sets = {"any({$C}" + over + ")", "all({$C}" + over + ")", "any($S)"};
        } else if (type == 'C') {
            plain = {"$T", "$T", "$T", "$N", "$M", "($C and $C)", "($C or $C)"};
            of_sets = {"$S"};
        } else if (type == 'V') {
            plain = {"($V + $V)",          "($V - $V)",
                     "($V * ($N % 3))",    "(-$V)",
                     "($V if $C else $V)", is_flat_ ? "vec($N, $N)" : "vec($N, $0, $N)"};
            if (!is_flat_) plain.push_back(cross);
            of_sets = {"(sum({$V}" + over + ") + vec(0, 0))"};
        } else if (type == 'M') {
            plain = {"($M or $M)", "($M and $M)", "($M if $C else $M)", "($M if $C else None)"};
            of_sets = {"nearest($S)", "best($S, key=lambda $O: {$N})"};
        } else {
            plain = {"[$O for $O in $S if {$C}]", "[$O for $O in $S if {$T} if {$C}]",
                     "top($S, $0, key=lambda $O: {$N})"};
            // One set, narrowed in two ways.
            if (const Name* set = readable('S')) {
                note_loops(set->loops);
                plain.push_back("(" + set->text + " if $C else [$O for $O in " + set->text +
                                " if {$C}])");
            }
        }
        if (agent && !of_agent.empty() && one_in(5)) return of_agent;
        return loops_left() > 0 && !of_sets.empty() && one_in(3) ? of_sets : plain;
    }

    const Helper* any_helper(char type) {
        if (helpers_.empty()) return nullptr;
        const Helper& helper = helpers_[below(helpers_.size())];
        const bool fits =
            (helper.type == type || type == 0) && helper.loops <= loops_left() &&
            (helper.fits_in_set_loop || (place_.set_loops == 0 && place_.may_assign_self));
        if (fits) note_loops(helper.loops);
        return fits ? &helper : nullptr;
    }

    std::string expression(char type, int size) {
        if (type == '0' || type == 'K') return leaf(type);
        if (size <= 0 || one_in(5)) return type == 'C' ? leaf('T') : leaf(type);
        if (const Helper* helper = any_helper(type); helper && one_in(2))
            return filled(helper->call, size);
        if (type != 'S' && one_in(5)) return guarded(type, size);
        const std::string text = filled(one_of(forms_of(type)), size);
        return text.ends_with("% 9") ? "(" + text + ")" : text;
    }

    void line(const std::string& form, int size = 0) {
        const std::string text = filled(form, size > 0 ? size : 2 + static_cast<int>(below(3)));
        text_ += std::string(4 * static_cast<std::size_t>(place_.indent), ' ') + text + "\n";
    }

    /// Makes a name's value show in the agent's state.
    void show(const Name& name) {
        const std::string& x = name.text;
        if (name.type == 'N' || name.type == 'T') line("self.r += " + x + " % 23");
        if (name.type == 'V') line("self.r += dot(" + x + ", vec(1, 3)) % 23 + " + x + ".z % 5");
        if (name.type == 'M') line("self.r += " + x + ".id % 23 + " + x + ".x if " + x + " else 7");
        if (name.type == 'S') line("self.r += sum(o.id % 7 + 1 for o in " + x + ")");
    }

    void write_statements(std::size_t count) {
        const std::size_t outer = place_.names.size();
        for (; count > 0; --count) write_statement();
        for (std::size_t i = outer; i < place_.names.size(); ++i)
            if (!one_in(4)) show(Name(place_.names[i]));
    }

    void write_block(const std::function<void()>& enter, bool may_jump = false) {
        const Place outer = place_;
        ++place_.indent;
        enter();
        write_statements(1 + below(3));
        if (may_jump && one_in(3)) write_jump();
        place_ = outer;
    }

    void write_jump() {
        Forms jumps;
        if (place_.may_break) jumps.emplace_back("break");
        if (place_.may_continue) jumps.emplace_back("continue");
        if (place_.may_return)
            jumps.push_back(place_.result != 0 ? std::string("return $") + place_.result
                                               : "return");
        line(one_of(jumps));
    }

    void write_branch() {
        line("if $C:");
        write_block([] {}, true);
        while (one_in(3)) {
            line("elif $C:");
            write_block([] {}, true);
        }
        if (one_in(2)) return;
        line("else:");
        write_block([] {}, true);
    }

    void write_test_of_agent() {
        Name* name = readable('M');
        if (!name) {
            write_new_name('M');
            return;
        }
        const Name known{.text = name->text, .type = 'A', .is_assigned = false};
        const std::size_t index = name - place_.names.data();
        if (one_in(2)) {
            line("if " + known.text + ":");
            write_block([&] { place_.names[index] = known; }, true);
            return;
        }
        line("if not " + known.text + one_of({":", " or $C:"}));
        ++place_.indent;
        write_jump();
        --place_.indent;
        place_.names[index] = known;
    }

    void write_range_loop() {
        const std::string turn = new_name('I');
        const std::size_t turns = below(place_.range_loops > 0 || place_.set_loops > 0 ? 4 : 6);
        line("for " + turn + " in range(" + std::to_string(turns) + "):");
        write_block([&] {
            ++place_.range_loops;
            place_.may_break = place_.may_continue = true;
            for (Name& name : place_.names) name.is_assigned = name.is_assigned && name.type != 'S';
            place_.names.push_back({turn});
        });
        if (turns > 0 && one_in(3)) place_.names.push_back({turn});
    }

    void write_set_loop() {
        const std::string other = new_name('O');
        line("for " + other + " in $S:", 2);
        write_block([&] {
            ++place_.set_loops;
            place_.may_break = place_.may_return = false;
            place_.may_continue = true;
            for (Name& name : place_.names) {
                name.is_assigned = false;
                if (!name.is_read) continue;
                name.is_added_to =
                    name.is_added_to && (name.type == 'N' || name.type == 'V') && one_in(2);
                name.is_read = !name.is_added_to;
            }
            place_.names.push_back({.text = other, .type = 'A', .is_assigned = false});
        });
    }

    void write_new_name(char type) {
        if (type == 'S' && loops_left() == 0) type = 'N';
        Name name{new_name(type), type};
        const std::string value = std::string(" = $") + type;
        const int loops = loops_in([&] {
            if (type == 'S' || !one_in(5)) {
                line(name.text + value);
                return;
            }
            for (const char* head : {"if $C:", "else:"}) {
                line(head);
                line("    " + name.text + value);
            }
        });
        if (type == 'S') name.loops = loops;
        place_.names.push_back(name);
    }

    void write_change_of_name() {
        const Name* name = any_name(
            [](const Name& one) { return one.type != 'A' && (one.is_assigned || !one.is_read); });
        if (!name) {
            write_new_name('N');
            return;
        }
        const std::string x = name->text;
        const std::string value = std::string("$") + name->type;
        if (name->type == 'S') {
            line(x + " = [o for o in " + x + " if o.q % 3 != $0]");
        } else if (!name->is_read || ((name->type == 'N' || name->type == 'V') && one_in(2))) {
            line(x + one_of({" += ", " -= "}) + value);
        } else {
            line(x + " = " + value + (name->type == 'N' ? " % 19" : ""));
        }
    }

    void write_action() {
        const Name* agent = readable('A');
        const bool may_assign = place_.set_loops == 0 && place_.may_assign_self;
        if (agent && one_in(2)) {
            const std::string a = agent->text;
            line(one_of({a + ".q += $N % 7", a + ".r -= $N % 7", a + ".q -= $N % 3",
                         "if $N % 7 == 3: " + a + ".kill()",
                         "if $N % 5 == 1: self.catch(" + a + ")"}));
        } else if (!may_assign || one_in(3)) {
            line(one_of({"self.q += $N % 7", "self.r -= $N % 11", "self.q -= $T"}));
        } else if (place_.range_loops < 2 && one_in(6)) {
            const std::string child = new_name('K');
            line(child + " = $K if (self.id + $N) % 4 == 0 else None");
            line(one_of({"self.q += 1", "pass"}));
            line("if " + child + ":");
            line("    " + child + one_of({".q = $N % 9", ".r += $N", ".heading = vec(0, -1)"}));
            line("    self.r += " + child + ".q");
        } else {
            line(one_of({"self.q = $N % 13", "self.q = $N % 13", "self.q *= -1",
                         "self.heading = vec(sign($N), 0)", "self.heading = vec(0, sign($N))",
                         "if $N % 9 == 4: self.die()"}));
        }
    }

    void write_statement() {
        const std::size_t kind = below(place_.indent < 4 && text_.size() < 1500 ? 16 : 9);
        const Helper* helper = kind == 8 ? any_helper(0) : nullptr;
        if (kind < 3) {
            write_new_name("NNNTVMMSS"[below(9)]);
        } else if (kind < 6) {
            write_change_of_name();
        } else if (helper) {
            line(helper->call);
        } else if (kind < 9) {
            write_action();
        } else if (kind == 11) {
            write_test_of_agent();
        } else if (kind > 11 && kind < 14 && place_.range_loops < 2) {
            write_range_loop();
        } else if (kind > 11 && loops_left() > 0) {
            write_set_loop();
        } else {
            write_branch();
        }
    }

    void write_helper() {
        Helper helper{
            .call = new_name('F') + "(", .type = "NNNVMT"[below(7)], .fits_in_set_loop = one_in(2)};
        place_ = {.names = {{.text = "g", .is_assigned = false, .is_added_to = false}},
                  .range_loops = helper.fits_in_set_loop ? 1 : 0,
                  .may_assign_self = !helper.fits_in_set_loop,
                  .result = helper.type};
        std::string head = "def " + helper.call;
        for (std::size_t left = below(3); left > 0; --left) {
            const char type = "NNVM"[below(4)];
            const std::string name = new_name(type);
            place_.names.push_back({name, type});
            head += name + (left > 1 ? ", " : "");
            helper.call += left > 1 || one_in(2) ? "$" : name + "=$";
            helper.call += type + std::string(left > 1 ? ", " : "");
        }
        helper.call += ")";
        text_ += head + "):\n";
        helper.loops = loops_in([&] {
            write_statements(1 + below(3));
            if (helper.type != 0 && (helper.type != 'M' || one_in(2))) write_jump();
        });
        helpers_.push_back(helper);
    }

    std::mt19937& random_;
    bool is_flat_;
    bool is_for_crowd_;
    int most_loops_;
    std::string text_;
    Place place_;
    std::vector<Helper> helpers_;
    int names_ = 0;
    int deepest_ = 0;
};

}  // namespace

std::string random_script(std::mt19937& random, int dimensions, bool is_for_crowd) {
    return ScriptWriter(random, dimensions, is_for_crowd).write();
}

}  // namespace throng::test
