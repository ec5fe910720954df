#include "throng/fields/spreader.h"

#include <algorithm>

namespace throng {
namespace {

constexpr Word least_rows_a_thread = 8;
/// With less work than this, in agents and nodes, waking a thread costs more than it saves.
constexpr std::size_t least_shared_work = 32768;

}  // namespace

Spreader::Spreader(Device& device, const Lattice& lattice)
    : device_(&device), job_{lattice, Sheet::of(lattice)}, sums_(device) {
    const Word threads = device.is_host() ? device.workers().threads() : 1;
    job_.hands = std::clamp<Word>(job_.rows() / least_rows_a_thread, 1, threads);
    sums_.resize(job_.hands * job_.sums_a_hand());
    job_.sums = sums_.data();
}

double Spreader::bytes_for(const Lattice& lattice) {
    // Each thread has up to three rows more than its share.
    const double rows = lattice.cells[1] + 1.0;
    const double threads = std::min<double>(rows / least_rows_a_thread + 1, max_threads);
    return sizeof(std::uint64_t) * (lattice.cells[0] + 1.0) * (rows + 3 * threads);
}

void Spreader::run(std::span<const Deposit> deposits, Word* density) {
    SpreadJob job = job_;
    job.density = density;
#ifdef THRONG_CUDA
    if (!device_->is_host()) return on_gpu::spread_agents(job, deposits);
#endif
    blocks_.clear();
    for (const Deposit& all : deposits) {
        for (std::size_t first = 0; first < all.count; first += AgentBlock::most_agents) {
            blocks_.push_back(
                {{{all.position[0] + first, all.position[1] + first},
                  all.amount ? all.amount + first : nullptr,
                  std::min(AgentBlock::most_agents, static_cast<Word>(all.count - first))}});
        }
    }
    job.blocks = blocks_;
    if (blocks_.size() * AgentBlock::most_agents + job.rows() * job.width() < least_shared_work)
        job.hands = 1;
    spread_on_host(*device_, job);
}

}  // namespace throng
