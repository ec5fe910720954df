#include "bridge.h"

#include <atomic>
#include <future>

#include <fmt/core.h>

#include "throng/scenario/text/toml_text.h"

namespace throng::python {
namespace {

/// Of this thread, while it is without the GIL.
thread_local PyThreadState* paused = nullptr;

py::object errors() {
    return py::module_::import("throng._errors");
}

std::string to_text(py::handle text, const std::string& path) {
    Py_ssize_t size = 0;
    if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size))
        return {bytes, static_cast<std::size_t>(size)};
    PyErr_Clear();
    throw InputError(path + ": the text is not valid Unicode");
}

std::string to_key(py::handle key, const std::string& path) {
    if (py::isinstance<py::str>(key)) return to_text(key, path);
    throw InputError(
        fmt::format("{}: a key must be text, not {}", path, std::string(py::repr(key))));
}

Value nested_value(py::handle object, const std::string& path, int level) {
    if (level > max_toml_levels)
        throw InputError(fmt::format("{}: it has more than {} levels", path, max_toml_levels));
    if (py::isinstance<py::bool_>(object)) return object.cast<bool>();
    if (py::isinstance<py::float_>(object)) return object.cast<double>();
    if (py::isinstance<py::str>(object)) return to_text(object, path);
    if (py::isinstance<py::int_>(object)) {
        int overflow = 0;
        const std::int64_t whole = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
        if (overflow != 0) throw InputError(path + ": a whole number must fit into 64 bits");
        return whole;
    }
    if (py::isinstance<py::list>(object) || py::isinstance<py::tuple>(object)) {
        Value::List items;
        for (const py::handle item : object) items.push_back(nested_value(item, path, level + 1));
        return items;
    }
    if (py::hasattr(object, "keys") && !py::hasattr(object, "tolist")) {
        Value::Table table;
        for (const auto& [key, item] : py::dict(py::reinterpret_borrow<py::object>(object))) {
            table.keys.push_back(to_key(key, path));
            table.values.push_back(
                nested_value(item, join_path(path, table.keys.back()), level + 1));
        }
        return table;
    }
    for (const char* plain : {"tolist", "__fspath__"})
        if (py::hasattr(object, plain)) return nested_value(object.attr(plain)(), path, level + 1);
    if (py::isinstance<py::function>(object))
        throw InputError(path +
                         ": a function is a script only if it is marked with @throng.script");
    throw InputError(fmt::format("{}: expected a number, a bool, text, a list or a dict, not {}",
                                 path, std::string(py::repr(object))));
}

}  // namespace

void translate_errors() {
    // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature
    py::register_local_exception_translator([](std::exception_ptr failure) {
        try {
            if (failure) std::rethrow_exception(failure);
        } catch (const InputError& error) {
            const py::object raised = errors().attr("input_error")(py::bytes(error.what()));
            PyErr_SetObject(py::type::handle_of(raised).ptr(), raised.ptr());
        }
    });
}

std::exception_ptr failure_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception&) {
        return std::current_exception();
    }
    return nullptr;
}

// The GIL is not taken in a destructor, as pybind11's guards do: Python ends a daemon thread that
// asks for it too late by unwinding its stack, which a destructor turns into an abort.
void without_gil(const std::function<void(Notes&)>& work) {
    Notes notes;
    PyThreadState* const state = paused = PyEval_SaveThread();
    const std::exception_ptr failure = failure_of([&] { work(notes); });
    PyEval_RestoreThread(state);
    for (const std::string& note : notes) errors().attr("warn")(py::bytes(note));
    if (failure) std::rethrow_exception(failure);
}

void with_gil(const std::function<void()>& work) {
    PyEval_RestoreThread(paused);
    const std::exception_ptr failure = failure_of(work);
    paused = PyEval_SaveThread();
    if (failure) std::rethrow_exception(failure);
}

void Signals::check() {
    if (std::chrono::steady_clock::now() - checked_ < interval) return;
    with_gil([] {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    });
    checked_ = std::chrono::steady_clock::now();
}

Value to_value(py::handle object, const std::string& path) {
    return nested_value(object, path, 1);
}

py::object from_value(const Value& value) {
    if (value.is_flag()) return py::bool_(value.flag());
    if (value.is_whole()) return py::int_(value.whole());
    if (value.is_number()) return py::float_(value.number());
    if (value.is_text()) return py::str(value.text());
    if (value.is_list()) {
        py::list items;
        for (const Value& item : value.list()) items.append(from_value(item));
        return items;
    }
    if (!value.is_table()) return py::none();
    py::dict table;
    const auto& [keys, values] = value.table();
    for (std::size_t i = 0; i < keys.size(); ++i) table[py::str(keys[i])] = from_value(values[i]);
    return table;
}

std::vector<std::string> assignments(const py::dict& values) {
    std::vector<std::string> texts;
    for (const auto& [key, value] : values) {
        const std::string path = to_key(key, "--set");
        texts.push_back(path + "=" + to_toml(to_value(value, "--set: " + path)));
    }
    return texts;
}

ScenarioSource source_of(const py::object& scenario, ScenarioSource (*find)(const std::string&)) {
    ScenarioSource source;
    if (py::isinstance<py::bytes>(scenario)) {
        const auto name = scenario.cast<std::string>();
        without_gil([&](Notes&) { source = find(name); });
        return source;
    }
    source.name = errors().attr("DICT_NAME").cast<std::string>();
    for (const auto& [key, value] : py::dict(scenario)) {
        const std::string path = to_key(key, source.name);
        source.bytes += fmt::format("{} = {}\n", toml_key(path),
                                    to_toml(to_value(value, source.name + ": " + path)));
    }
    return source;
}

py::tuple from_table(const MetricTable& table) {
    py::array values = to_array<double>(table.values);
    return py::make_tuple(to_array<std::int64_t>(table.steps), table.names,
                          values.reshape({table.steps.size(), table.names.size()}));
}

void interruptibly(const std::function<void(const std::function<bool()>& go_on)>& work) {
    std::atomic<bool> go_on = true;
    auto worker = std::async(std::launch::async, [&] { work([&] { return go_on.load(); }); });
    try {
        Signals signals;
        while (worker.wait_for(Signals::interval) != std::future_status::ready) signals.check();
    } catch (...) {
        go_on = false;  // the future's end waits for the threads
        throw;
    }
    worker.get();
}

}  // namespace throng::python
