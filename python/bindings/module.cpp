// throng._core, which is internal: the package's Python files give it its face, and _core.pyi its
// types.

#include "bridge.h"
#include "throng/io/raster/georeference.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/models.h"
#include "throng/scenario/scenario.h"

namespace throng::python {
namespace {

py::dict scenario_titles() {
    py::dict titles;
    for (const auto& [name, text] : built_in_scenarios())
        titles[py::str(name)] = parse_scenario(text, std::string(name)).get("title").text();
    return titles;
}

std::string scenario_text(const std::string& name) {
    const Settings settings = read_scenario(name);
    checked_model(settings);
    return write_scenario(settings);
}

}  // namespace
}  // namespace throng::python

PYBIND11_MODULE(_core, module) {
    using namespace throng::python;
    translate_errors();
    module.def("version", &throng::version);
    module.def(
        "use_coordinate_database",
        [](const std::string& path) { throng::use_coordinate_database(path); }, py::arg("path"));
    module.def("scenario_titles", &scenario_titles);
    module.def("scenario_text", &scenario_text, py::arg("name"));
    bind_fit(module);
    bind_simulation(module);
    bind_sweep(module);
    bind_tracks(module);
}
