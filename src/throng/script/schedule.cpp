#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

#include "throng/script/graph.h"

namespace throng::script {
namespace {

/// Of all passes together, since each computes anew what it shares with another.
constexpr std::size_t max_instructions = 4 * Graph::max_nodes;

/// At one time. They take 17 MB a thread.
constexpr std::size_t max_registers = 8192;

/// Until memory is assigned, an operand's `first` is one of these.
struct Register {
    std::size_t born = 0;  ///< the instruction that first writes it
    std::size_t dies = 0;  ///< the last that may read it
    std::optional<Word> first;
};

class Scheduler {
public:
    Scheduler(const Graph& graph, Program& program)
        : graph_(graph),
          program_(program),
          code_(program.code),
          searches_(std::exchange(program.searches, {})),
          operands_(graph.size()),
          registers_{{.first = 0}} {}  // for operands that an instruction lacks

    void run() {
        program_.memory_words = max_set_loops * 5 * register_spacing;
        for (int id = 0; id < static_cast<int>(graph_.size()); ++id) {
            const Graph::Vertex& vertex = graph_[id];
            if (vertex.level > 0) continue;
            program_.uniforms.push_back(
                {program_.memory_words, vertex.index, vertex.op == Op::input});
            operands_[id] = fixed({program_.memory_words, 0});
            program_.memory_words += uniform_words;
        }
        emit_level(graph_.roots(), 1);
        find_last_uses();
        assign_memory();
    }

private:
    Operand fresh(int level) {
        registers_.push_back({code_.size(), code_.size()});
        return {static_cast<Word>(registers_.size() - 1), static_cast<Word>(level)};
    }
    Operand fixed(Operand place) {
        registers_.push_back({.first = place.first});
        return {static_cast<Word>(registers_.size() - 1), place.level};
    }

    /// For each node at `level` or deeper that `roots` need: after how many passes it is computed.
    std::map<int, std::int64_t> phases_of(std::vector<int> open, int level) {
        std::map<int, std::int64_t> phases;
        while (!open.empty()) {
            const int id = open.back();
            open.pop_back();
            if (id < 0 || graph_[id].level < level || !phases.emplace(id, 0).second) continue;
            open.insert(open.end(), graph_[id].in.begin(), graph_[id].in.end());
            open.push_back(graph_[id].after);
        }
        work_ += phases.size();
        if (work_ > max_instructions)
            throw Mistake({}, "the script is too long once its loops and helpers are written out");
        for (auto& [id, phase] : phases) {
            const Graph::Vertex& vertex = graph_[id];
            if (vertex.level == 1) phase = std::int64_t{vertex.segment} << 32U;
            const auto& [a, b, c, d] = vertex.in;
            for (const int needed : {a, b, c, d, vertex.after}) {
                const auto found = phases.find(needed);
                if (found == phases.end()) continue;
                const bool takes_pass =
                    is_reduction(graph_[needed].op) && graph_[needed].level == level;
                phase = std::max(phase, found->second + (takes_pass ? 1 : 0));
            }
        }
        return phases;
    }

    void emit_level(const std::vector<int>& roots, int level) {
        // By phase; in each, the plain nodes and then a pass for each search.
        std::map<std::pair<std::int64_t, std::int64_t>, std::vector<int>> groups;
        for (const auto& [id, phase] : phases_of(roots, level)) {
            const Graph::Vertex& vertex = graph_[id];
            if (vertex.level == level)
                groups[{phase, is_reduction(vertex.op) ? std::int64_t{vertex.index} : -1}]
                    .push_back(id);
        }
        for (const auto& [key, ids] : groups) {
            if (key.second >= 0) {
                emit_pass(ids, searches_[key.second], level);
            } else {
                for (const int id : ids) emit_node(id);
            }
        }
    }

    Instruction instruction_for(const Graph::Vertex& vertex) const {
        Instruction instruction{.op = vertex.op, .index = vertex.index, .site = vertex.site};
        for (std::size_t i = 0; i < vertex.in.size(); ++i)
            if (vertex.in[i] >= 0) instruction.in[i] = operands_[vertex.in[i]];
        return instruction;
    }

    void emit_node(int id) {
        const Graph::Vertex& vertex = graph_[id];
        if (vertex.op >= Op::seen && vertex.op <= Op::offset) {
            operands_[id] = fixed(pair_register(vertex.level, vertex.op, vertex.index));
        } else if (vertex.op == Op::loop && vertex.index == 0) {  // its end
            code_[open_loops_.back()].length =
                static_cast<Word>(code_.size() - open_loops_.back() - 1);
            open_loops_.pop_back();
        } else {
            if (vertex.op == Op::loop) open_loops_.push_back(code_.size());
            Instruction instruction = instruction_for(vertex);
            instruction.out = vertex.into >= 0 ? operands_[vertex.into] : fresh(vertex.level);
            operands_[id] = instruction.out;
            code_.push_back(instruction);
        }
    }

    Operand filled_with(float value, int level) { return filled_with_bits(bits_of(value), level); }
    Operand filled_with_bits(Word bits, int level) {
        code_.push_back({.op = Op::constant, .out = fresh(level), .index = bits});
        return code_.back().out;
    }

    /// A reduction's operand c is where it is wanted. Its instruction has a second result there.
    void emit_pass(const std::vector<int>& reductions, const Search& search, int level) {
        constexpr float infinity = std::numeric_limits<float>::infinity();
        std::set<int> masks;
        std::vector<int> needed;
        std::vector<Operand> seconds;
        for (const int id : reductions) {
            const Graph::Vertex& vertex = graph_[id];
            masks.insert(vertex.in[2]);
            needed.insert(needed.end(), vertex.in.begin(), vertex.in.end());
            Operand& second = seconds.emplace_back();
            if (vertex.op == Op::best) {
                operands_[id] = filled_with_bits(nobody, level);
                second = filled_with(-infinity, level);
            } else if (vertex.op == Op::least || vertex.op == Op::most) {
                operands_[id] = filled_with(vertex.op == Op::least ? infinity : -infinity, level);
            } else {
                operands_[id] = filled_with(0, level);
                if (vertex.op == Op::exact_sum) second = filled_with(0, level);
            }
        }
        Operand wanted = operands_[*masks.begin()];
        for (auto mask = std::next(masks.begin()); mask != masks.end(); ++mask) {
            code_.push_back(
                {.op = Op::bit_or, .out = fresh(level), .in = {wanted, operands_[*mask]}});
            wanted = code_.back().out;
        }
        std::vector<Search>& used = program_.searches;
        const auto index = std::find(used.begin(), used.end(), search) - used.begin();
        if (index == std::ssize(used)) used.push_back(search);

        const std::size_t start = code_.size();
        code_.push_back({.op = Op::pass, .in = {wanted}, .index = static_cast<Word>(index)});
        emit_level(needed, level + 1);
        for (std::size_t i = 0; i < reductions.size(); ++i) {
            if (graph_[reductions[i]].op == Op::each) continue;
            code_.push_back(instruction_for(graph_[reductions[i]]));
            code_.back().out = operands_[reductions[i]];
            code_.back().in[2] = seconds[i];
        }
        code_[start].length = static_cast<Word>(code_.size() - start - 1);
    }

    /// What a pass or a loop reads from before it must last until its end.
    void find_last_uses() {
        std::vector<std::size_t> around;
        const auto end_of = [&](std::size_t start) { return start + code_[start].length; };
        for (std::size_t at = 0; at < code_.size(); ++at) {
            while (!around.empty() && end_of(around.back()) < at) around.pop_back();
            if (code_[at].length > 0) around.push_back(at);
            const auto& [a, b, c, d] = code_[at].in;
            for (const Operand operand : {a, b, c, d, code_[at].out}) {
                Register& used = registers_[operand.first];
                const auto outermost = std::upper_bound(around.begin(), around.end(), used.born);
                used.dies =
                    std::max(used.dies, outermost == around.end() ? at : end_of(*outermost));
            }
        }
    }

    /// The register that was freed last is taken first, as it is still in the cache.
    void assign_memory() {
        std::multimap<std::size_t, Word> busy;
        std::vector<Word> free;
        for (Register& one : registers_) {
            if (one.first) continue;
            for (; !busy.empty() && busy.begin()->first < one.born; busy.erase(busy.begin()))
                free.push_back(busy.begin()->second);
            if (busy.size() == max_registers)
                throw Mistake(
                    {}, fmt::format("the script holds over {} values at once", max_registers));
            if (free.empty()) {
                free.push_back(program_.memory_words);
                program_.memory_words += register_spacing;
            }
            one.first = free.back();
            busy.emplace(one.dies, free.back());
            free.pop_back();
        }
        for (Instruction& instruction : code_) {
            const auto place = [&](Operand& operand) {
                operand.first = registers_[operand.first].first.value_or(0);
            };
            place(instruction.out);
            for (Operand& operand : instruction.in) place(operand);
        }
    }

    const Graph& graph_;
    Program& program_;
    std::vector<Instruction>& code_;
    std::vector<Search> searches_;
    std::vector<Operand> operands_;  ///< by node; of a pair's node, in the pass at hand
    std::vector<Register> registers_;
    std::vector<std::size_t> open_loops_;
    std::size_t work_ = 0;
};

}  // namespace

void schedule(const Graph& graph, Program& program) {
    Scheduler(graph, program).run();
}

}  // namespace throng::script
