#include "throng/agents/scripts/machine.h"

#define THRONG_KERNEL_FILE "throng/agents/scripts/machine.cpp"
#include "throng/core/lanes/each_target.h"

#include "throng/agents/scripts/voronoi-inl.h"

THRONG_LANES_BEGIN
namespace {

using script::Instruction;
using script::Op;

/// What a thread keeps from run to run, so that a steady step allocates nothing.
struct Workspace {
    std::vector<Word> memory;
    std::vector<Word> children;
    std::array<std::vector<std::uint64_t>, script::max_set_loops> shells;
};

/// At level 1 a row of a register is a batch of agents. A pass takes one such row at a time, and at
/// the next level a row holds that batch's pairs with one other agent.
class Machine {
public:
    Machine(const ScriptJob& job, Workspace& workspace) : job_(job), workspace_(workspace) {
        std::vector<Word>& memory = workspace.memory;
        const script::Program& program = *job.program;
        memory.resize(
            std::max<std::size_t>(memory.size(), program.memory_words + script::widest_vector));
        void* aligned = memory.data();
        std::size_t room = memory.size() * sizeof(Word);
        memory_ =
            static_cast<Word*>(std::align(script::widest_vector * sizeof(Word), 1, aligned, room));
        for (const auto& [first, value, is_input] : program.uniforms)
            std::fill_n(memory_ + first, rows_a_turn * lane_count,
                        is_input ? bits_of(job.inputs[value]) : value);
        for (Word depth = 0; depth < script::max_set_loops; ++depth)
            pairs_[depth].registers = memory_ + script::pair_register(depth + 2, Op::seen).first;
    }

    void run_block(Word first, Word count) {
        first_ = first;
        count_ = count;
        const std::vector<Instruction>& code = job_.program->code;
        std::vector<Word>& children = workspace_.children;
        children.clear();
        run(code.data(), code.data() + code.size(), 1, (count + lane_count - 1) / lane_count);
        if (children.empty()) return;
        const std::scoped_lock lock(job_.effects->children_mutex);
        job_.children->insert(job_.children->end(), children.begin(), children.end());
    }

private:
    THRONG_LANES Rows rows_of(script::Operand operand, Word level) const {
        if (operand.level == level) return {memory_ + operand.first, lane_count};
        return {memory_ + operand.first + std::size_t{row_at_[operand.level]} * lane_count, 0};
    }

    THRONG_LANES Rows for_turns(const Instruction& at, std::size_t which, Word level) {
        const script::Operand operand = at.in[which];
        if (operand.level == level) return {memory_ + operand.first, lane_count};
        if (operand.level == 0) return {memory_ + operand.first, 0};
        const Words value = rows_of(operand, level).words(0);
        for (std::size_t row = 0; row < rows_a_turn; ++row)
            store(&repeated_[which][row * lane_count], value);
        return {repeated_[which].data(), 0};
    }

    THRONG_LANES Batch batch_at(Word level, Word row) const {
        const Word before = (level == 1 ? row : row_at_[1]) * lane_count;
        return {first_ + before, std::min(lane_count, count_ - before)};
    }

    THRONG_RARELY void run(const Instruction* at, const Instruction* end, Word level, Word rows) {
        for (; at < end; at += 1 + at->length) {
            if (script::is_arithmetic(at->op)) {
                compute(at->op, memory_ + at->out.first, rows, for_turns(*at, 0, level),
                        for_turns(*at, 1, level), for_turns(*at, 2, level));
                continue;
            }
            const Rows a = rows_of(at->in[0], level);
            const Rows b = rows_of(at->in[1], level);
            const Rows c = rows_of(at->in[2], level);
            Word* const out = rows_of(at->out, level).first;
            if (at->op == Op::sum) {
                at = add_up(at, end, level, rows);
            } else if (script::is_reduction(at->op)) {
                reduce(*at, level, rows, a, b, c.first, out);
            } else if (at->op == Op::pass) {
                for (Word row = 0; row < rows; ++row) pass(*at, level, row, a.mask(row));
            } else if (at->op == Op::loop) {
                for (Word turn = 0; turn < at->index && holds_anywhere(a, rows); ++turn)
                    run(at + 1, at + 1 + at->length, level, rows);
            } else if (at->op < Op::store) {
                fetch(*at, level, rows, a, b, c, out);
            } else if (at->op == Op::store) {
                store_column(*at, rows, a, b);
            } else {
                act(*at, level, rows, a, out);
            }
        }
    }

    THRONG_LANES bool holds_anywhere(Rows holds, Word rows) const {
        for (Word row = 0; row < rows; ++row)
            if (any(holds.mask(row) && batch_at(1, row).active())) return true;
        return false;
    }

    THRONG_LANES Words of_agents(const Word* column, Words indexes) const {
        return gather(column, min(indexes, Words(job_.all_count)));  // nobody reads the padding
    }

    THRONG_LANES void fetch(const Instruction& at, Word level, Word rows, Rows a, Rows b, Rows c,
                            Word* out) {
        const Word index = at.index;
        const Word* const others = pairs_[std::max(level, 2U) - 2].others.data();
        switch (at.op) {
            case Op::constant:
                THRONG_EACH_ROW((static_cast<void>(row), Words(index)));
            case Op::own: {
                const Word* const column = job_.columns[index] + first_;
                THRONG_EACH_ROW(load(column + std::size_t{row} * lane_count));
            }
            case Op::own_index:
                THRONG_EACH_ROW(counting_from(job_.first_global_index + first_ + row * lane_count));
            case Op::other: {
                const Word* const column = job_.sensed[index];
                THRONG_EACH_ROW(Words(column[others[row]]));
            }
            case Op::other_index:
                THRONG_EACH_ROW(Words(others[row]));
            case Op::sensed:
                THRONG_EACH_ROW(of_agents(job_.sensed[index], a.words(row)));
            case Op::patch:
                THRONG_EACH_ROW(gather(job_.patches[index], a.words(row)));
            case Op::direction:
                find_directions(at, level, rows, b, c, out);
                break;
            default:
                draw(at.op, rows, a, b, c, out);
        }
    }

    THRONG_RARELY void draw(Op op, Word rows, Rows wanted, Rows key, Rows id, Word* out) const {
        fill_rows(out, rows, [&](Word row) THRONG_INLINE_LAMBDA {
            if (!any(wanted.mask(row))) return Floats(0.5F);
            const auto random =
                draw_lanes(job_.random_key, Purpose::script, id.words(row), key.words(row));
            if (op == Op::normal) return standard_normal(random[0], random[1]);
            return min(to_floats(random[0] >> 1U | 1U) * 0x1p-31F, Floats(1 - 0x1p-24F));
        });
    }

    THRONG_LANES void find_directions(const Instruction& at, Word level, Word rows, Rows factor,
                                      Rows other, Word* out) {
        compute(Op::multiply, out, rows, for_turns(at, 0, level), for_turns(at, 1, level),
                {memory_, 0});
        // Whether the agents of a pass's pairs coincide is known. That of any other is not.
        for (Word row = 0; (at.index < 3 || pairs_[level - 2].may_coincide) && row < rows; ++row) {
            const Mask lanes = equal(factor.floats(row), INFINITY);
            if (!any(lanes)) continue;
            const Words id = read(job_.id, batch_at(level, row));
            const Rank rank{of_agents(job_.all_species, other.words(row)),
                            of_agents(job_.all_ids, other.words(row))};
            const auto axis = static_cast<int>(at.index % 3);
            const Floats random = job_.dimension_count == 2
                                      ? direction_at_one_point<2>(job_.random_key, id, rank)[axis]
                                      : direction_at_one_point<3>(job_.random_key, id, rank)[axis];
            Word* const cell = out + std::size_t{row} * lane_count;
            store(cell, select(lanes, words_of(random), load(cell)));
        }
    }

    /// Each addition waits for the last, so up to three sums go side by side. Returns the last.
    THRONG_LANES const Instruction* add_up(const Instruction* at, const Instruction* end,
                                           Word level, Word rows) const {
        const Rows holds = rows_of(at->in[1], level);
        std::size_t count = 1;
        while (count < 3 && at + count < end && at[count].op == Op::sum &&
               at[count].in[1].first == at->in[1].first)
            ++count;
        const std::array<const Instruction*, 3> sums{at, at + count / 2, at + count - 1};
        std::array<Floats, 3> totals;
        std::array<Rows, 3> values;
        THRONG_UNROLLED
        for (std::size_t i = 0; i < 3; ++i) {
            totals[i] = rows_of(sums[i]->out, level).floats(0);
            values[i] = rows_of(sums[i]->in[0], level);
        }
        for (Word row = 0; row < rows; ++row) {
            const Words mask = holds.words(row);
            THRONG_UNROLLED
            for (std::size_t i = 0; i < 3; ++i)
                totals[i] = totals[i] + floats_of(values[i].words(row) & mask);
        }
        THRONG_UNROLLED
        for (std::size_t i = 0; i < 3; ++i)
            store(rows_of(sums[i]->out, level).first, words_of(totals[i]));
        return sums.back();
    }

    THRONG_LANES void reduce(const Instruction& at, Word level, Word rows, Rows value, Rows holds,
                             Word* second, Word* out) const {
        Floats result = floats_of(load(out));
        if (at.op == Op::exact_sum) {
            Floats excess = floats_of(load(second));  // Kahan's summation
            for (Word row = 0; row < rows; ++row) {
                const Floats term = floats_of(value.words(row) & holds.words(row)) - excess;
                const Floats sum = result + term;
                excess = (sum - result) - term;
                result = sum;
            }
            store(second, words_of(excess));
        } else if (at.op == Op::best) {
            result = floats_of(
                keep_best(rows, value, holds, rows_of(at.in[3], level), second, words_of(result)));
        } else {
            for (Word row = 0; row < rows; ++row) {
                const Floats one = value.floats(row);
                result =
                    select(holds.mask(row) && (at.op == Op::least ? one < result : result < one),
                           one, result);
            }
        }
        store(out, words_of(result));
    }

    THRONG_LANES Words keep_best(Word rows, Rows key, Rows holds, Rows other, Word* best_key,
                                 Words best) const {
        Floats bar = floats_of(load(best_key));
        for (Word row = 0; row < rows; ++row) {
            Mask wins = holds.mask(row) && bar < key.floats(row);
            if (const Mask ties = holds.mask(row) && equal(bar, key.floats(row)); any(ties)) {
                const Rank challenger{of_agents(job_.all_species, other.words(row)),
                                      of_agents(job_.all_ids, other.words(row))};
                const Rank holder{of_agents(job_.all_species, best), of_agents(job_.all_ids, best)};
                wins = wins || (ties && (equal(best, script::nobody) || challenger < holder));
            }
            bar = select(wins, key.floats(row), bar);
            best = select(wins, other.words(row), best);
        }
        store(best_key, words_of(bar));
        return best;
    }

    /// Subnormal numbers, which are slow, become 0.
    THRONG_LANES void store_column(const Instruction& at, Word rows, Rows holds, Rows value) const {
        const script::Site& site = job_.program->sites[at.site];
        const Floats low = site.low;
        const Floats high = site.high;
        Word* const column = job_.columns[at.index];
        for (Word row = 0; row < rows; ++row) {
            const Batch batch = batch_at(1, row);
            const Mask lanes = holds.mask(row) && batch.active();
            const Floats given = value.floats(row);
            const Mask fits = given >= low && given <= high;
            const Floats kept = only(size_of(given) >= 0x1p-126F || low > 0.0F, given);
            store(column + batch.first, select(lanes && fits, words_of(kept), read(column, batch)));
            if (!any(unless(lanes, fits))) continue;
            const Spread values = spread(words_of(given));
            for_each_lane(unless(lanes, fits), [&](Word lane) {
                note_fault(job_, at, batch.first + lane, float_of(values[lane]));
            });
        }
    }

    THRONG_RARELY void act(const Instruction& at, Word level, Word rows, Rows holds, Word* out) {
        const std::array<Rows, 3> operands{rows_of(at.in[1], level), rows_of(at.in[2], level),
                                           rows_of(at.in[3], level)};
        for (Word row = 0; row < rows; ++row) {
            const Batch batch = batch_at(level, row);
            Word* const results = out + std::size_t{row} * lane_count;
            store(results, 0U);
            if (!any(holds.mask(row))) continue;
            for_each_lane(holds.mask(row) && batch.active(), [&](Word lane) {
                std::array<Word, 3> values{};
                for (std::size_t i = 0; i < values.size(); ++i)
                    values[i] = operands[i].first[row * operands[i].stride + lane];
                results[lane] =
                    carry_out(job_, at, batch.first + lane, values, workspace_.children);
            });
        }
    }

    THRONG_LANES void pass(const Instruction& at, Word level, Word row, Mask wanted) {
        const Batch batch = batch_at(level, row);
        const SearchView& view = job_.searches[at.index];
        if (!view.finds_any || !any(wanted && batch.active())) return;
        row_at_[level] = row;
        if (job_.program->searches[at.index].is_everyone) {
            pass_over_everyone(at, level, wanted && batch.active());
        } else if (job_.dimension_count == 2) {
            pass_over_neighbors<2>(at, level, batch, wanted);
        } else {
            pass_over_neighbors<3>(at, level, batch, wanted);
        }
    }

    THRONG_RARELY void pass_over_everyone(const Instruction& at, Word level, Mask wanted) {
        PairRows& pairs = pairs_[level - 1];
        fill_rows(pairs.registers, register_rows,
                  [&](Word) THRONG_INLINE_LAMBDA { return wanted; });
        for (const auto& [begin, end] : job_.searches[at.index].everyone) {
            for (Word first = begin; first < end; first += register_rows) {
                const Word rows = std::min(register_rows, end - first);
                for (Word row = 0; row < rows; ++row) pairs.others[row] = first + row;
                run(&at + 1, &at + 1 + at.length, level + 1, rows);
            }
        }
    }

    THRONG_RARELY void run_on_pairs(const Instruction& at, Word level, Word rows) {
        const SearchView& view = job_.searches[at.index];
        Word* const others = pairs_[level - 1].others.data();
        if (const Word* global_index = view.steering.neighbor_view.global_index) {
            for (Word row = 0; row < rows; ++row) others[row] = global_index[others[row]];
        } else if (const Word first = view.steering.neighbor_view.first_global_index; first > 0) {
            for (Word row = 0; row < rows; ++row) others[row] += first;
        }
        run(&at + 1, &at + 1 + at.length, level + 1, rows);
    }

    template <int D>
    THRONG_RARELY void pass_over_sensed(const Instruction& at, Word level,
                                        const Sensor<D>& sensor) {
        const auto take = [&](Word rows) THRONG_INLINE_LAMBDA { run_on_pairs(at, level, rows); };
        if (sensor.is_plain()) {
            list_neighbors<true>(sensor, pairs_[level - 1], take);
        } else {
            list_neighbors<false>(sensor, pairs_[level - 1], take);
        }
    }

    template <int D>
    THRONG_RARELY void pass_over_neighbors(const Instruction& at, Word level, Batch batch,
                                           Mask wanted) {
        const script::Search& search = job_.program->searches[at.index];
        const SearchView& view = job_.searches[at.index];
        if (search.nearest == 0 && !search.is_voronoi) {
            Sensor<D> sensor(view.steering, {.range = view.range}, batch);
            sensor.active = sensor.active && wanted;
            pass_over_sensed(at, level, sensor);
            return;
        }
        GrowingSearch<D> growing(view, batch);
        if (!search.is_voronoi) {
            pass_over_sensed(at, level, growing.sensor(wanted, search.nearest));
        } else if constexpr (D == 2) {
            std::vector<std::uint64_t>& shells = workspace_.shells[level - 1];
            find_voronoi_shells(growing, wanted, search.nearest, shells);
            list_shells(growing.sensor(wanted, 0), shells, pairs_[level - 1],
                        [&](Word rows) THRONG_INLINE_LAMBDA { run_on_pairs(at, level, rows); });
        }
    }

    const ScriptJob& job_;
    Workspace& workspace_;
    Word* memory_ = nullptr;
    Word first_ = 0;  ///< slot of the block
    Word count_ = 0;
    std::array<Word, script::max_set_loops + 2> row_at_{};  ///< by level, of the pass within it
    std::array<PairRows, script::max_set_loops> pairs_;
    std::array<std::array<Word, std::size_t{rows_a_turn} * lane_count>, 3> repeated_{};
};

void run_script_range(const ScriptJob& job, Word begin, Word end) {
    thread_local Workspace workspace;
    Machine machine(job, workspace);
    constexpr Word block = script::register_words / 2;  // so that more registers fit the cache
    for (Word first = begin; first < end; first += block)
        machine.run_block(first, std::min(block, end - first));
}

}  // namespace
THRONG_LANES_END

THRONG_EXPORT_KERNEL(run_script, ScriptJob)
