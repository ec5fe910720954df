#pragma once

#include <memory>
#include <span>
#include <vector>

#include "throng/core/device.h"
#include "throng/fields/lattice.h"
#include "throng/simulation/views.h"

namespace throng {

/// Which fields to compute. A source is a density of agents; a field is the sum of its Gaussians
/// around every agent of one source.
struct FieldPlan {
    struct Field {
        std::size_t source;
        std::vector<Gaussian> gaussians;

        bool operator==(const Field&) const = default;
    };

    Lattice lattice;
    std::size_t source_count;
    std::vector<Field> fields;

    bool operator==(const FieldPlan&) const = default;
};

/// Agents in a device's memory, as padded columns.
struct Deposit {
    std::array<const Word*, 2> position;
    const Word* amount;  ///< floats from −1 to 1; null for 1 each
    Word count;
};

/// Sums of Gaussians over agents, on a lattice. The bits depend on neither the order of the agents
/// nor the machine. The device must outlive it.
class FieldSet {
public:
    /// All sources start empty and all fields at zero. Throws InputError for too large a lattice.
    FieldSet(Device& device, const World& world, FieldPlan plan);
    FieldSet(FieldSet&& other) noexcept;
    FieldSet& operator=(FieldSet&& other) noexcept;
    ~FieldSet();

    /// Throws InputError for a lattice that is too large on any machine.
    static void check_size(const Lattice& lattice);

    /// At least the memory for `fields` of up to two Gaussians each.
    static double bytes_for(const World& world, double cell, double widest, std::size_t sources,
                            std::size_t fields);

    const FieldPlan& plan() const;

    /// Replaces the density of a source. The fields stay as they are.
    void spread(std::size_t source, std::span<const Deposit> deposits);

    /// Computes all fields from the densities.
    void convolve();

    /// Valid, and up to date, as long as the set lives.
    FieldView view(std::size_t field) const;

    /// A copy on the host, with a cell around each node from edge to edge. It has no title.
    Layer layer(std::size_t field) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace throng
