#include "parts.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>
#include <system_error>

#include "cluster/mpi_module.h"

namespace throng::cli {
namespace {

constexpr const char* module_name = "throng-mpi.so";

/// The module is never unloaded, since MPI leaves handlers behind.
template <class Function>
Function* load(const char* name) {
    // Global, since MPI's own plug-ins may look for its symbols.
    void* module = dlopen(find_part(module_name).c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* function = module ? dlsym(module, name) : nullptr;
    if (function) return reinterpret_cast<Function*>(function);
    throw std::runtime_error(fmt::format("cannot load MPI: {}", dlerror()));
}

}  // namespace

bool has_mpi() {
    return !find_part(module_name).empty();
}

std::string mpi_name() {
    std::string name = "none";
    try {
        if (has_mpi()) load<decltype(throng_mpi_name)>("throng_mpi_name")(name);
    } catch (const std::runtime_error& error) {
        name += fmt::format(" ({})", error.what());
    }
    return name;
}

std::unique_ptr<Ranks> start_mpi() {
    return std::unique_ptr<Ranks>(load<decltype(throng_mpi_start)>("throng_mpi_start")());
}

std::filesystem::path find_part(std::string_view name) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::path folder = fs::read_symlink("/proc/self/exe", ignored).parent_path();
    if (folder.empty()) return {};
    for (const fs::path& place : {folder, folder / "../lib/throng"})
        if (fs::exists(place / name, ignored)) return place / name;
    return {};
}

}  // namespace throng::cli
