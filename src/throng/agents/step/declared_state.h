#pragma once

// The state that rules declare, and the columns through which their kernels reach it.

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "throng/params/parameter.h"
#include "throng/space/world.h"

namespace throng {

/// What a declaration returns, for a rule to keep among its values.
template <class Declared>
struct Ref {
    static constexpr Word none = 0xffffffff;

    THRONG_ANYWHERE bool exists() const { return index != none; }

    Word index = none;
};

/// A number that each agent of a species keeps from step to step. It is hashed and checkpointed.
struct StateVariable {
    enum class Type {
        number,  ///< a float
        index,   ///< a whole number, which users see counted from 1
        place,   ///< one axis of a Place
    };
    enum class Shown {
        nowhere,
        in_inspector,
        everywhere,  ///< also in frames, and so in tables, tracks and colors; its mean is a metric
    };
    using First = std::function<Word(const Place& place, bool is_bold, int axis)>;

    Word first_value(const Place& place, bool is_bold) const {
        return first ? first(place, is_bold, axis) : 0;
    }

    std::string name;
    std::string unit;
    Type type = Type::number;
    Range range;  ///< of a number; its first value is always allowed
    First first;  ///< of an agent that takes it up there; 0 if this is empty
    Shown shown = Shown::nowhere;
    Value basis;               ///< if an edit changes this, all agents get the first value again
    std::string filled_by;     ///< a path; so they do if an edit sets this, even to what it is
    bool is_inherited = true;  ///< else a child gets the first value
    int axis = 0;              ///< of a part of a vector
    bool is_open = false;      ///< scripts may read and change it
    bool is_headline = true;   ///< of its metric
};

/// A word for each agent, to which any agent may add during a step, in any order. Each step
/// starts it anew. Rules that use the same name share it.
struct Accumulator {
    enum class Kind {
        sum,    ///< starts at 0: see add_to()
        least,  ///< starts at the highest word, and keeps the least key: see keep_least()
    };

    // These two are carried out when the step ends, the second in the order of ids.
    static Accumulator die() { return {"die"}; }      ///< the agent dies if it is not 0
    static Accumulator spawn() { return {"spawn"}; }  ///< the agent gets so many children

    std::string name;
    Kind kind = Kind::sum;
};

struct ScratchWord;  ///< a word for each agent that lasts a step, and that only the agent itself
                     ///< uses
struct Total;        ///< a count for a whole species, over the whole run
struct Sensed;       ///< a column of the neighbors, as it was when the step began

using StateVector = std::array<Ref<StateVariable>, 3>;

/// What one species' kernels reach, by slot.
struct StateColumns {
    static constexpr std::size_t max_variables = 64;
    static constexpr std::size_t max_scratch = 8;
    static constexpr std::size_t max_accumulators = 8;
    static constexpr std::size_t max_totals = 6;
    /// The most numbers of one table, such as a rule, that may differ by agent.
    static constexpr std::size_t max_own = 9;

    /// Null for one that was not declared.
    THRONG_ANYWHERE Word* operator[](Ref<StateVariable> ref) const {
        return ref.exists() ? variables[ref.index] : nullptr;
    }
    THRONG_ANYWHERE std::array<Word*, 3> operator[](const StateVector& vector) const {
        return {(*this)[vector[0]], (*this)[vector[1]], (*this)[vector[2]]};
    }
    THRONG_ANYWHERE Word* operator[](Ref<ScratchWord> ref) const { return scratch[ref.index]; }
    THRONG_ANYWHERE Word* operator[](Ref<Accumulator> ref) const { return accumulators[ref.index]; }
    THRONG_ANYWHERE std::uint64_t& operator[](Ref<Total> ref) const { return totals[ref.index]; }

    std::array<Word*, max_variables> variables{};
    std::array<Word*, max_scratch> scratch{};
    std::array<Word*, max_accumulators> accumulators{};
    std::uint64_t* totals = nullptr;
    /// Floats, by ByAgent::column: the agents' own values for the table that a kernel serves.
    std::array<const Word*, max_own> own{};
    const Word* boldness = nullptr;  ///< floats, which values by mood follow
};

/// What a species' tables have declared. Each function throws InputError if there are too many.
struct DeclaredState {
    Ref<StateVariable> add(StateVariable variable);
    /// Its parts are NAME.x, NAME.y and in 3-D NAME.z.
    StateVector add_vector(const StateVariable& variable, int dimensions);
    Ref<ScratchWord> add_scratch();
    Ref<Total> add_total(const std::string& name);

    Ref<StateVariable> find(const std::string& name) const;

    std::vector<StateVariable> variables;
    Word scratch_count = 0;
    std::vector<std::string> totals;
};

/// Those of all species.
struct Accumulators {
    /// Throws InputError if there are too many.
    Ref<Accumulator> add(const Accumulator& accumulator);
    Ref<Accumulator> find(const Accumulator& accumulator) const;

    std::vector<Accumulator> all;
};

}  // namespace throng
