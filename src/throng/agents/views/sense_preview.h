#pragma once

#include <functional>
#include <vector>

#include "throng/agents/step/state.h"

namespace throng {

/// While it lives, the state's snapshots and fields are those that the next step will read.
///
/// Most follow from where the agents are now. Those stay, and unless an edit comes between, the
/// step does not compute them again. A stale snapshot or field is part of the run, so one that is
/// due is only stood in for, and put back.
class SensePreview {
public:
    SensePreview(const Model& model, State& state);

private:
    /// Changes that are undone at the end of its life.
    class Swaps {
    public:
        Swaps() = default;
        Swaps(const Swaps&) = delete;
        Swaps& operator=(const Swaps&) = delete;
        ~Swaps();

        template <class T>
        void swap(T& a, T& b);
        template <class T>
        void replace(T& kept, T stand_in);

    private:
        std::vector<std::function<void()>> undo_;
    };

    void stand_in_for_snapshot(const Model& model, State& state, std::size_t index);
    void stand_in_for_fields(const Model& model, const FieldGrid& plan, State& state);

    Swaps swaps_;
};

}  // namespace throng
