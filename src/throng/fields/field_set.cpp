#include "throng/fields/field_set.h"

#include <algorithm>
#include <cmath>

#include "throng/core/buffer.h"
#include "throng/core/exponential.h"

namespace throng {

struct FieldSet::Parts {
    World world;
    FieldPlan plan;
    std::vector<std::vector<std::int64_t>> sums;
    std::vector<Column> values;
    Column largest;
};

FieldSet::FieldSet(Device& device, const World& world, FieldPlan plan)
    : parts_(new Parts{world, plan, {}, {}, Column(device, plan.fields.size())}) {
    const Lattice& lattice = plan.lattice;
    parts_->sums.assign(plan.source_count,
                        std::vector<std::int64_t>(std::size_t{lattice.nodes[0]} * lattice.nodes[1]));
    for (std::size_t i = 0; i < plan.fields.size(); ++i)
        parts_->values.emplace_back(device, std::size_t{lattice.stride()} * (lattice.cells[1] + 3));
}
FieldSet::FieldSet(FieldSet&& other) noexcept = default;
FieldSet& FieldSet::operator=(FieldSet&& other) noexcept = default;
FieldSet::~FieldSet() = default;

double FieldSet::bytes_for(const World& world, double cell, double widest, std::size_t sources,
                           std::size_t fields) {
    const Lattice lattice = Lattice::of(world, cell, widest);
    return (lattice.nodes[0] + 32.0) * (lattice.nodes[1] + 3.0) *
           static_cast<double>(16 + 8 * sources + 4 * fields);
}

const FieldPlan& FieldSet::plan() const {
    return parts_->plan;
}

void FieldSet::spread(std::size_t source, std::span<const Deposit> deposits) {
    const Lattice& lattice = plan().lattice;
    std::vector<std::int64_t>& sums = parts_->sums[source];
    std::fill(sums.begin(), sums.end(), 0);
    for (const Deposit& deposit : deposits) {
        for (Word i = 0; i < deposit.count; ++i) {
            for (Word corner = 0; corner < 4; ++corner) {
                float weight = deposit.amount ? float_of(deposit.amount[i]) : 1;
                std::size_t index = 0;
                for (int axis = 1; axis >= 0; --axis) {
                    const std::uint64_t at =
                        std::uint64_t{deposit.position[axis][i] << lattice.shift} * lattice.cells[axis];
                    const Word up = (corner >> axis) & 1U;
                    const auto past = static_cast<float>((at >> 20U) & 4095U);
                    weight *= up ? past : 4096 - past;
                    index = index * lattice.nodes[axis] + ((at >> 32U) + up) % lattice.nodes[axis];
                }
                sums[index] += static_cast<std::int64_t>(weight);
            }
        }
    }
}

void FieldSet::convolve() {
    const Lattice& lattice = plan().lattice;
    const std::size_t width = lattice.nodes[0];
    const std::size_t height = lattice.nodes[1];
    for (std::size_t f = 0; f < plan().fields.size(); ++f) {
        const auto& sums = parts_->sums[plan().fields[f].source];
        std::vector<double> total(width * height);
        for (const Bell& bell : plan().fields[f].bells) {
            std::vector<double> from(sums.begin(), sums.end());
            for (int axis = 0; axis < 2; ++axis) {
                std::vector<double> to(from.size());
                const std::size_t size = lattice.nodes[axis];
                for (std::size_t d = 0; d < size; ++d) {
                    const double r = static_cast<double>(std::min(d, size - d)) * lattice.spacing[axis] / bell.width;
                    if (r > 6) continue;
                    const double factor = exponential(-r * r / 2);
                    for (std::size_t y = 0; y < height; ++y) {
                        const double* row = &from[(y + (axis == 1 ? d : 0)) % height * width];
                        const std::size_t turn = axis == 0 ? d : 0;
                        for (std::size_t x = 0; x < width; ++x)
                            to[y * width + x] += factor * row[x + turn - (x + turn >= width ? width : 0)];
                    }
                }
                from.swap(to);
            }
            for (std::size_t i = 0; i < total.size(); ++i) total[i] += from[i] * bell.height * 0x1p-24;
        }
        float largest = 0;
        for (std::size_t y = 0; y < lattice.cells[1] + 3; ++y) {
            for (std::size_t x = 0; x < lattice.cells[0] + 3; ++x) {
                const auto value = static_cast<float>(
                    total[(y + height - 1) % height * width + (x + width - 1) % width]);
                parts_->values[f][y * lattice.stride() + x] = bits_of(value);
                largest = std::max(largest, std::abs(value));
            }
        }
        parts_->largest[f] = bits_of(largest);
    }
}

FieldView FieldSet::view(std::size_t field) const {
    const Lattice& lattice = plan().lattice;
    return {parts_->values[field].data(),
            parts_->largest.data() + field,
            lattice.stride(),
            {0.5F / lattice.spacing[0], 0.5F / lattice.spacing[1]}};
}

Layer FieldSet::layer(std::size_t field) const {
    const Lattice& lattice = plan().lattice;
    Layer layer;
    for (int axis = 0; axis < 2; ++axis) {
        layer.low[axis] = -0.5 * parts_->world.size[axis] / lattice.cells[axis];
        layer.high[axis] = parts_->world.size[axis] - layer.low[axis];
    }
    layer.raster = {lattice.cells[0] + 1, lattice.cells[1] + 1};
    for (std::size_t y = layer.raster.height; y > 0; --y)
        for (std::size_t x = 1; x <= layer.raster.width; ++x)
            layer.raster.values.push_back(float_of(parts_->values[field][y * lattice.stride() + x]));
    return layer;
}

}  // namespace throng
