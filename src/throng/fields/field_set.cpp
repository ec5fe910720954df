#include "throng/fields/field_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "throng/core/error.h"
#include "throng/fields/convolver.h"
#include "throng/fields/spreader.h"

namespace throng {
namespace {

std::vector<Column> make_sheets(Device& device, const Lattice& lattice, std::size_t count) {
    std::vector<Column> sheets;
    sheets.reserve(count);
    while (sheets.size() < count) sheets.emplace_back(device, Sheet::of(lattice).words());
    return sheets;
}

}  // namespace

struct FieldSet::Parts {
    Parts(Device& owner, const World& world, FieldPlan wanted)
        : device(&owner),
          size(world.size),
          plan(std::move(wanted)),
          sheet(Sheet::of(plan.lattice)),
          densities(make_sheets(owner, plan.lattice, plan.source_count)),
          fields(make_sheets(owner, plan.lattice, plan.fields.size())),
          largest(owner, plan.fields.size()),
          spreader(owner, plan.lattice),
          convolver(owner, plan, sheets()) {}

    Convolver::Sheets sheets() {
        Convolver::Sheets all{.largest = largest.data()};
        for (const Column& density : densities) all.densities.push_back(density.data());
        for (Column& field : fields) all.fields.push_back(field.data() + sheet.lead());
        return all;
    }

    Device* device;
    Point size;
    FieldPlan plan;
    Sheet sheet;
    std::vector<Column> densities;
    std::vector<Column> fields;
    Column largest;
    Spreader spreader;
    Convolver convolver;
};

// Kernels index a sheet with 31 bits.
void FieldSet::check_size(const Lattice& lattice) {
    constexpr Word longest = FftView<float>::largest_size;
    if (std::max(lattice.nodes[0], lattice.nodes[1]) <= longest &&
        Sheet::of(lattice).words() <= INT32_MAX)
        return;
    throw InputError(fmt::format(
        "a grid may have {} nodes a side and about 2 billion in all; give a larger cell", longest));
}

FieldSet::FieldSet(Device& device, const World& world, FieldPlan plan) {
    check_size(plan.lattice);
    parts_ = std::make_unique<Parts>(device, world, std::move(plan));
}
FieldSet::FieldSet(FieldSet&& other) noexcept = default;
FieldSet& FieldSet::operator=(FieldSet&& other) noexcept = default;
FieldSet::~FieldSet() = default;

double FieldSet::bytes_for(const World& world, double cell, double widest, std::size_t sources,
                           std::size_t fields) {
    const Lattice lattice = Lattice::of(world, cell, widest);
    const auto sheet = static_cast<double>(Sheet::of(lattice).words() + Column::padding);
    return sizeof(Word) * sheet * static_cast<double>(sources + fields) +
           Spreader::bytes_for(lattice) +
           Convolver::bytes_for(lattice, 2 * static_cast<double>(fields));
}

const FieldPlan& FieldSet::plan() const {
    return parts_->plan;
}

void FieldSet::spread(std::size_t source, std::span<const Deposit> deposits) {
    parts_->spreader.run(deposits, parts_->densities[source].data());
}

void FieldSet::convolve() {
    parts_->convolver.run();
}

FieldView FieldSet::view(std::size_t field) const {
    const Lattice& lattice = plan().lattice;
    const Sheet& sheet = parts_->sheet;
    return {parts_->fields[field].data() + sheet.lead() - (sheet.wraps ? sheet.stride + 1 : 0),
            parts_->largest.data() + field,
            lattice.stride(),
            {0.5F / lattice.spacing[0], 0.5F / lattice.spacing[1]}};
}

Layer FieldSet::layer(std::size_t field) const {
    const Lattice& lattice = plan().lattice;
    Layer layer;
    for (int axis = 0; axis < 2; ++axis) {
        layer.low[axis] = -0.5 * parts_->size[axis] / lattice.cells[axis];
        layer.high[axis] = parts_->size[axis] - layer.low[axis];
    }
    Raster& raster = layer.raster;
    raster = {lattice.cells[0] + 1, lattice.cells[1] + 1};
    const std::size_t stride = lattice.stride();
    std::vector<float> rows(stride * raster.height);
    parts_->device->copy(rows.data(), view(field).values + stride + 1, rows.size() * sizeof(float));
    raster.values.reserve(std::size_t{raster.width} * raster.height);
    for (std::size_t y = raster.height; y-- > 0;)
        raster.values.insert(raster.values.end(), &rows[y * stride],
                             &rows[y * stride + raster.width]);
    return layer;
}

}  // namespace throng
