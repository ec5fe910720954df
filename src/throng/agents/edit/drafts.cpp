#include "throng/agents/edit/drafts.h"

#include <algorithm>

#include "throng/agents/fire/casualties.h"

namespace throng {

Draft::Draft(const Engine& engine, std::size_t species)
    : host_(engine.host.get()),
      id_column_(engine.model.columns.id),
      agents_(*host_, *engine.sorted_agents(species)),
      is_gone_(agents_.count()),
      capacity_(agents_.count()) {
    by_id_.reserve(agents_.count());
    for (const Word slot : slots_by_id(agents_, engine.state.populations[species].next_id))
        by_id_.emplace_back(id_at(slot), slot);
}

std::optional<Word> Draft::slot_of(Word id) const {
    const auto found = std::lower_bound(by_id_.begin(), by_id_.end(), std::pair(id, Word{0}));
    if (found == by_id_.end() || found->first != id || is_gone_[found->second]) return std::nullopt;
    return found->second;
}

SortedPoints Draft::rows(const std::vector<Word>& slots) const {
    SortedPoints rows(*host_, agents_.dimensions, agents_.columns.size());
    rows.resize(slots.size());
    for (std::size_t column = 0; column < rows.columns.size(); ++column)
        for (std::size_t i = 0; i < slots.size(); ++i)
            rows.columns[column][i] = agents_.columns[column][slots[i]];
    return rows;
}

void Draft::put_rows(const std::vector<Word>& slots, const SortedPoints& rows) {
    for (std::size_t column = 0; column < rows.columns.size(); ++column)
        for (std::size_t i = 0; i < slots.size(); ++i)
            agents_.columns[column][slots[i]] = rows.columns[column][i];
}

void Draft::append(const SortedPoints& rows) {
    const Word first = agents_.count();
    const Word end = first + rows.count();
    if (end > capacity_) {
        capacity_ = std::max(end, first + first / 8);
        agents_.resize(capacity_);  // a column keeps its memory when it shrinks
    }
    agents_.resize(end);
    is_gone_.resize(end);
    for (std::size_t column = 0; column < rows.columns.size(); ++column)
        std::copy_n(rows.columns[column].data(), rows.count(), &agents_.columns[column][first]);
    for (Word slot = first; slot < end; ++slot) {
        const std::pair key(id_at(slot), Word{0});
        if (by_id_.empty() || by_id_.back().first < key.first) {
            by_id_.emplace_back(key.first, slot);
        } else {
            remove(
                std::exchange(std::lower_bound(by_id_.begin(), by_id_.end(), key)->second, slot));
        }
    }
}

void Draft::remove(Word slot) {
    is_gone_[slot] = true;
    ++gone_count_;
}

SortedPoints Draft::living() const {
    SortedPoints living(*host_, agents_);
    if (gone_count_ > 0) remove_marked(living, is_gone_);
    return living;
}

void remove_marked(SortedPoints& agents, const std::vector<bool>& goes) {
    for (Column& column : agents.columns) {
        std::size_t kept = 0;
        for (std::size_t slot = 0; slot < goes.size(); ++slot)
            if (!goes[slot]) column[kept++] = column[slot];
        column.resize(kept);
    }
}

Draft& Drafts::of(const Engine& engine, std::size_t species) {
    return drafts_.try_emplace(species, engine, species).first->second;
}

std::vector<double> Drafts::counts(const Engine& engine) const {
    std::vector<double> counts = counts_of(engine);
    for (const auto& [species, draft] : drafts_) counts[species] = draft.count();
    return counts;
}

std::vector<double> counts_of(const Engine& engine) {
    std::vector<double> counts;
    counts.reserve(engine.state.populations.size());
    for (const Population& population : engine.state.populations)
        counts.push_back(population.agents.count());
    return counts;
}

void Drafts::settle(Engine& engine) {
    // Each is dropped only once it is in, so that after want of memory the next call goes on.
    for (auto draft = drafts_.begin(); draft != drafts_.end(); draft = drafts_.erase(draft))
        engine.state.replace_agents(engine.model, draft->first, draft->second.living());
    for (; !deaths_.empty(); deaths_.pop_front()) {
        engine.state.deaths = deaths_.front();
        mourn(engine.model, engine.state);
    }
}

}  // namespace throng
