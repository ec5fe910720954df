#pragma once

// A compiled script: instructions, each of which works on a whole register of agents or of pairs.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "throng/core/portable.h"
#include "throng/script/syntax.h"

namespace throng::script {

inline constexpr int max_set_loops = 3;  ///< in one another
inline constexpr Word widest_vector = 16;
inline constexpr Word register_words = 1024;
/// From one register to the next, which keeps them in different sets of the cache.
inline constexpr Word register_spacing = register_words + 5 * widest_vector;
inline constexpr Word uniform_words = 4 * widest_vector;

/// A value is a word: a float, a truth (all bits set, or none), or an agent's global index.
inline constexpr Word all_bits = 0xffffffff;
inline constexpr Word nobody = 0xffffffff;

/// Operands are a, b, c and d. `index` is the instruction's own number.
enum class Op : std::uint8_t {
    // The same for all, and so no instructions.
    constant,
    input,
    // What a pass knows of each pair, in the registers that pair_register() gives.
    seen,
    squared,  ///< the squared distance, or 1 where the other is not seen
    offset,   ///< along the axis `index`
    // Arithmetic.
    copy,
    add,
    subtract,
    multiply,
    divide,
    minimum,
    maximum,
    sqrt,
    floor,
    exp,
    log,
    sin,
    cos,
    atan2,
    less,
    less_equal,
    equal,
    bit_and,
    bit_or,
    bit_xor,
    select,
    same,        ///< of words
    below,       ///< of signed words
    difference,  ///< of two words, as a signed number
    to_index,
    coordinate,  ///< a place, times b
    mix,         ///< a word that depends on all bits of two
    // Reading. `index` is of one of the program's lists.
    own,
    own_index,
    other,  ///< a sensed column of the pass's other agent
    other_index,
    sensed,  ///< at the global index a
    patch,   ///< at the cell a
    // Draws where a holds, for the key b and the id c.
    uniform,
    normal,
    /// a × b, or where b is infinite, a part of a random unit vector for agent c. `index` is the
    /// axis, plus 3 if c is the other agent of the pass.
    direction,
    // Over the pairs in which b holds, into a register of the level around them.
    sum,
    exact_sum,  ///< compensated, for sums over a whole world
    least,
    most,
    best,  ///< the agent d with the largest a
    each,  ///< no instruction: it only holds the actions of a loop
    // Actions, where a holds.
    store,  ///< b into an own column
    kill,
    catch_prey,  ///< b, at the squared distance c
    change,      ///< adds c to a state of agent b
    spawn,
    child_value,  ///< of child b
    set_child,    ///< of child b, to c
    wall_distance,
    trace,
    // These run the `length` instructions that follow.
    pass,  ///< over the neighbors that search `index` finds where a holds
    loop,  ///< `index` times, or until a holds nowhere
};

constexpr bool is_arithmetic(Op op) {
    return op >= Op::copy && op <= Op::mix;
}
constexpr bool is_reduction(Op op) {
    return op >= Op::sum && op <= Op::each;
}

/// Level 0 is the same for all, 1 has a value for each agent, and 2 and on for each pair.
struct Operand {
    Word first = 0;  ///< word of the machine's memory
    Word level = 0;
};

/// Seen, squared and the offsets of a level's pairs come first in memory.
constexpr Operand pair_register(Word level, Op op, Word axis = 0) {
    const Word which = static_cast<Word>(op) - static_cast<Word>(Op::seen) + axis;
    return {((level - 2) * 5 + which) * register_spacing, level};
}

struct Instruction {
    Op op = Op::copy;
    Operand out;
    std::array<Operand, 4> in{};
    Word index = 0;
    Word site = 0;
    Word length = 0;
};

/// Where an action stands in the script, and what it allows.
struct Site {
    Location location;
    std::string what;  ///< "self.speed"; for a trace, the type of its value
    float low = -3e38F;
    float high = 3e38F;
};

/// A choice of neighbors.
struct Search {
    std::uint64_t species = 0;  ///< a bit for each
    float range = 0;            ///< may be infinite
    float field_of_view = 360;
    Word nearest = 0;  ///< 0 for all
    bool is_voronoi = false;
    bool is_everyone = false;  ///< agents( ), which has no offsets

    bool operator==(const Search&) const = default;
};

struct Program {
    struct Uniform {
        Word first;
        Word value;  ///< or the index of an input
        bool is_input;
    };

    std::vector<Instruction> code;
    std::vector<Uniform> uniforms;
    Word memory_words = 0;
    std::vector<Site> sites;
    std::vector<Search> searches;

    // By name, for the host to find. These hold what the text names, even where it has no effect.
    std::vector<std::string> columns;   ///< the agent's own
    std::vector<std::string> written;   ///< those of them that it sets
    std::vector<std::string> sensed;    ///< of all agents, as the step began
    std::vector<std::string> changed;   ///< states of others
    std::vector<std::string> names;     ///< the bare ones of the Context that it uses
    std::vector<std::uint64_t> groups;  ///< the species of each set
    bool kills = false;
    bool catches = false;
    bool spawns = false;
};

}  // namespace throng::script
