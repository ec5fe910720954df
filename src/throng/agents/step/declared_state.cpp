#include "throng/agents/step/declared_state.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/core/error.h"

namespace throng {
namespace {

Word next_index(std::size_t count, std::size_t most, const char* what) {
    if (count == most) throw InputError(fmt::format("the rules need over {} {}", most, what));
    return static_cast<Word>(count);
}

template <class Declared>
Ref<Declared> ref_named(const std::vector<Declared>& all, const std::string& name) {
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Declared& one) { return one.name == name; });
    return found == all.end() ? Ref<Declared>{}
                              : Ref<Declared>{static_cast<Word>(found - all.begin())};
}

}  // namespace

Ref<StateVariable> DeclaredState::add(StateVariable variable) {
    if (find(variable.name).exists())
        throw InputError(fmt::format("two rules declare the state '{}'", variable.name));
    const Word index =
        next_index(variables.size(), StateColumns::max_variables, "columns of state");
    variables.push_back(std::move(variable));
    return {index};
}

StateVector DeclaredState::add_vector(const StateVariable& variable, int dimensions) {
    StateVector parts;
    for (int axis = 0; axis < dimensions; ++axis) {
        StateVariable part = variable;
        part.name += {'.', "xyz"[axis]};
        part.axis = axis;
        parts[axis] = add(std::move(part));
    }
    return parts;
}

Ref<ScratchWord> DeclaredState::add_scratch() {
    return {next_index(scratch_count++, StateColumns::max_scratch, "scratch columns")};
}

Ref<Total> DeclaredState::add_total(const std::string& name) {
    const Word index = next_index(totals.size(), StateColumns::max_totals, "totals");
    totals.push_back(name);
    return {index};
}

Ref<StateVariable> DeclaredState::find(const std::string& name) const {
    return ref_named(variables, name);
}

Ref<Accumulator> Accumulators::add(const Accumulator& accumulator) {
    if (const Ref<Accumulator> known = find(accumulator); known.exists()) return known;
    const Word index = next_index(all.size(), StateColumns::max_accumulators, "accumulators");
    all.push_back(accumulator);
    return {index};
}

Ref<Accumulator> Accumulators::find(const Accumulator& accumulator) const {
    return ref_named(all, accumulator.name);
}

}  // namespace throng
