#include "arguments.h"

#include <fmt/core.h>

#include <utility>

namespace throng::python {
namespace {

[[noreturn]] void refuse_shape(std::string_view what, std::string_view wanted,
                               const Numbers& array) {
    throw InputError(fmt::format("{}: expected {}, not {}", what, wanted,
                                 std::string(py::str(array.attr("shape")))));
}

std::vector<float> to_floats(const Numbers& array) {
    std::vector<float> floats(static_cast<std::size_t>(array.size()));
    std::transform(array.data(), array.data() + array.size(), floats.begin(),
                   [](double number) { return static_cast<float>(number); });
    return floats;
}

}  // namespace

std::vector<Point> to_points(const std::optional<Numbers>& rows, std::size_t axes,
                             std::string_view what) {
    if (!rows || rows->size() == 0) return {};
    if (rows->ndim() != 2 || std::cmp_not_equal(rows->shape(1), axes))
        refuse_shape(what, fmt::format("the shape (agents, {})", axes), *rows);
    std::vector<Point> all(static_cast<std::size_t>(rows->shape(0)));
    for (std::size_t i = 0; i < all.size(); ++i)
        std::copy_n(rows->data() + i * axes, axes, all[i].begin());
    return all;
}

AgentValues to_agent_values(const NamedNumbers& arrays, std::size_t count) {
    AgentValues values;
    for (const auto& [name, array] : arrays) {
        if (array.ndim() > 1) refuse_shape(name, "one number, or the shape (agents,)", array);
        values[name] = array.ndim() == 0 ? std::vector(count, static_cast<float>(*array.data()))
                                         : to_floats(array);
    }
    return values;
}

Raster to_raster(const Numbers& cells) {
    if (cells.ndim() != 2)
        refuse_shape("values", "one number, or the shape (rows, columns)", cells);
    return {static_cast<std::uint32_t>(cells.shape(1)), static_cast<std::uint32_t>(cells.shape(0)),
            to_floats(cells)};
}

OutsideRule to_rule(py::handle rule) {
    const auto wishes = [rule](const OutsideView& view) {
        std::vector<double> values;
        with_gil([&] {
            const auto axes = static_cast<std::size_t>(view.dimensions);
            const auto returned = rule.attr("wishes")(to_array<double>(view.agents.positions, axes),
                                                      to_array<double>(view.agents.headings, axes),
                                                      to_array<py::ssize_t>(view.pairs.agent),
                                                      to_array<py::ssize_t>(view.pairs.neighbor),
                                                      to_array<double>(view.pairs.offsets, axes),
                                                      to_array<double>(view.pairs.distances),
                                                      to_array<double>(view.others.headings, axes))
                                      .cast<Numbers>();
            values.assign(returned.data(), returned.data() + returned.size());
        });
        return values;
    };
    return {.species = rule.attr("species").cast<std::string>(),
            .range = rule.attr("range").cast<double>(),
            .with = rule.attr("others").cast<std::vector<std::string>>(),
            .wishes = wishes};
}

std::vector<OutsideRule> to_rules(const py::tuple& rules) {
    std::vector<OutsideRule> all;
    for (const py::handle rule : rules) all.push_back(to_rule(rule));
    return all;
}

}  // namespace throng::python
