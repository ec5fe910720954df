#pragma once

// What the bindings share: values and arrays on their way to and from Python, and the GIL.

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "throng/formats/metric_table.h"
#include "throng/io/scenario_file.h"

namespace throng::python {

namespace py = pybind11;

using Notes = std::vector<std::string>;
using Numbers = py::array_t<double, py::array::c_style | py::array::forcecast>;

void bind_fit(py::module_& module);
void bind_simulation(py::module_& module);
void bind_sweep(py::module_& module);
void bind_tracks(py::module_& module);

/// Turns the engine's exceptions into Python's.
void translate_errors();

/// What `work` throws; null if nothing.
std::exception_ptr failure_of(const std::function<void()>& work);

/// Runs `work` while other Python threads go on, and then raises its notes as warnings.
void without_gil(const std::function<void(Notes&)>& work);

/// Within without_gil(), and on its thread: runs `work` with the GIL.
void with_gil(const std::function<void()>& work);

/// Lets Python's signal handlers run during long work, within without_gil() and on its thread.
class Signals {
public:
    static constexpr std::chrono::milliseconds interval{50};

    /// Throws what a handler raises, such as KeyboardInterrupt. Cheap enough for every step.
    void check();

private:
    std::chrono::steady_clock::time_point checked_ = std::chrono::steady_clock::now();
};

/// Within without_gil(): runs `work` on another thread, so that this one is free to notice Ctrl-C.
/// Its argument then says no.
void interruptibly(const std::function<void(const std::function<bool()>& go_on)>& work);

/// Takes what TOML has, and NumPy's numbers and arrays, tuples and paths. `path` opens the
/// InputError for anything else.
Value to_value(py::handle object, const std::string& path);
py::object from_value(const Value& value);

/// PATH=VALUE for each item, as --set takes it.
std::vector<std::string> assignments(const py::dict& values);

/// A dict of a scenario's keys, or else the bytes of a name, which `find` looks up.
ScenarioSource source_of(const py::object& scenario, ScenarioSource (*find)(const std::string&));

/// A copy with `columns` numbers in a row; with 0 columns, one with a single axis.
template <class To, class From>
py::array_t<To> to_array(const std::vector<From>& values, std::size_t columns = 0) {
    std::vector<std::size_t> shape = {values.size()};
    if (columns > 0) shape = {values.size() / columns, columns};
    py::array_t<To> array(shape);
    std::copy(values.begin(), values.end(), array.mutable_data());
    return array;
}

/// The steps, the names, and the values as steps × names.
py::tuple from_table(const MetricTable& table);

}  // namespace throng::python
