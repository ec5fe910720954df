#pragma once

#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "throng/agents/engine.h"

namespace throng {

/// Of the agents in the state, by species.
std::vector<double> counts_of(const Engine& engine);

/// The rest keep their order.
void remove_marked(SortedPoints& agents, const std::vector<bool>& goes);

/// A species' agents on the host while edits follow one another, each of which then costs only its
/// own agents. They are in an order that sorts to what a sort after each edit would give, so a run
/// does not depend on when it is looked at.
class Draft {
public:
    Draft(const Engine& engine, std::size_t species);

    Word count() const { return agents_.count() - gone_count_; }
    bool keeps_its_grid(const World& world, std::size_t new_count) const {
        return GridLayout::of(world, agents_.row_height, new_count) == agents_.layout;
    }
    /// Whether most of its slots are vacant.
    bool is_sparse() const { return gone_count_ > count(); }

    /// Nothing if no such agent is alive.
    std::optional<Word> slot_of(Word id) const;
    Word id_at(Word slot) const { return agents_.columns[id_column_][slot]; }
    Place place(Word slot) const { return agents_.place(slot); }

    /// A copy of the agents in these slots, and the way back for one whose places are the same.
    SortedPoints rows(const std::vector<Word>& slots) const;
    void put_rows(const std::vector<Word>& slots, const SortedPoints& rows);

    /// Each of `rows` has an id above all so far, or replaces the agent that has its id.
    void append(const SortedPoints& rows);
    void remove(Word slot);

    SortedPoints living() const;

private:
    Device* host_;
    std::size_t id_column_;
    SortedPoints agents_;
    std::vector<bool> is_gone_;  // by slot
    Word gone_count_ = 0;
    Word capacity_;
    std::vector<std::pair<Word, Word>> by_id_;  // each id, rising, with its last slot
};

/// The edits that an engine has taken, and that its state does not show yet.
class Drafts {
public:
    Draft& of(const Engine& engine, std::size_t species);
    /// Of the living, by species.
    std::vector<double> counts(const Engine& engine) const;

    /// Lets `change` give a draft another count. The count decides the grid, and each grid that the
    /// agents pass through leaves its mark on their order, so a change of grid is not put off.
    template <class Change>
    void recount(Engine& engine, std::size_t species, std::size_t count, const Change& change) {
        const bool is_new_grid = !of(engine, species).keeps_its_grid(engine.model.world, count);
        if (is_new_grid) settle(engine);
        change(of(engine, species));
        if (is_new_grid) settle(engine);
    }

    /// Those of one edit, which are mourned at the next settling.
    void add_deaths(std::vector<Death> deaths) { deaths_.push_back(std::move(deaths)); }
    bool has_deaths() const { return !deaths_.empty(); }

    /// Makes the state show them. It must come before anything else reads the state.
    void settle(Engine& engine);

private:
    std::map<std::size_t, Draft> drafts_;
    std::deque<std::vector<Death>> deaths_;
};

}  // namespace throng
