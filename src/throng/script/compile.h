#pragma once

// From a script's syntax to its program.
//
// A program knows its agent by named columns, which the host must find:
//
//     x, heading.x, id, speed, boldness    as the step began, but for the boldness; y and z
//     likewise turned.x                             the heading with the turns of this step's
//     scripts wish.x                               the wish so far wall.distance, wall.normal.x,
//     ground.height, last.caught PATCH.add, PATCH.take, PATCH.cell    0 as the step begins: what it
//     adds and asks for, and where PATCH.taken
//
// and those that the Context names. Others have x, heading.x, id, species, speed and their state.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "throng/script/program.h"

namespace throng::script {

inline constexpr int max_turns = 10'000;  ///< of the range loops in one another, multiplied
inline constexpr int max_top = 64;

/// What a name that is not the script's own stands for.
struct Declared {
    enum class Kind { number, word, species, patch, input };
    struct Number {
        float constant = 0;
        std::string column;  ///< if this is given, each agent has its own value there
    };

    Kind kind = Kind::number;
    std::vector<Number> ends;  ///< one, or those of the bold and of the timid
    bool is_settable = false;
    float low = -3e38F;
    float high = 3e38F;
    std::string word;  ///< that was chosen; of a number without ends, why it cannot be used
    std::vector<std::string> choices;
    std::uint64_t species = 0;
    Word index = 0;  ///< of a patch or an input

    static Declared of(float constant) { return {.ends = {{constant}}}; }
    static Declared in(const std::string& column) { return {.ends = {{0, column}}}; }
};

struct Context {
    struct Species {
        std::string name;
        std::vector<std::string> state;  ///< that others can read and change
        bool has_moods = false;
    };
    struct Patch {
        std::string name;
        std::array<Word, 2> cells;
    };

    int dimensions = 2;
    bool wraps = true;
    std::array<float, 3> size{};
    std::array<float, 3> unit{};  ///< world units a count of a place
    std::vector<Species> species;
    std::map<std::string, std::uint64_t> groups;  ///< by any name for them, a bit for each species
    std::vector<Patch> patches;

    /// Without one, there is no `self` and no neighbor.
    std::optional<std::size_t> own_species;
    bool moves_freely = false;
    bool has_everyone = false;  ///< agents( ) is there, and chance is not
    Word key = 0;               ///< keeps its draws apart from those of other scripts
    std::map<std::string, Declared> names;
    std::map<std::string, Declared> own;  ///< by the path after "self."
};

/// A traced program also tells the value of each line. Throws Mistake.
Program compile_script(const Node& script, const Context& context, bool is_traced = false);

/// The program writes the number to the column "result", and `what` names it. Throws Mistake.
Program compile_expression(const Node& expression, const Context& context, const std::string& what);

/// The paths that a script assigns to on any agent, such as "flee.weight".
std::vector<std::string> assigned_paths(const Node& script);

/// The built-in names, for an editor to offer.
struct Vocabulary {
    std::vector<std::string> functions;
    std::vector<std::string> of_self;
    std::vector<std::string> of_others;
    std::vector<std::string> of_patches;
};
const Vocabulary& vocabulary();

}  // namespace throng::script
