#include <fmt/core.h>

#include "command.h"
#include "mpi_loader.h"
#include "terminal.h"
#include "throng/core/text.h"
#include "throng/io/memory.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/models.h"

namespace throng::cli {
namespace {

int print_info() {
    std::string text = fmt::format("version: {}\nmodels:", version());
    for (const ModelType* model : all_models()) text += " " + model->name;
    text += "\nsimd:";
    for (const std::string& target : simd_targets()) text += " " + target;
    text += fmt::format("\ncores: {}\nmemory: {}\n", usable_cores(),
                        format_bytes(static_cast<double>(usable_memory())));
    print(text + "mpi: " + mpi_name() + "\n");
    return 0;
}

}  // namespace

Command info_command() {
    return {.name = "info",
            .help = "Print the version, and this machine's SIMD targets, cores, memory and MPI",
            .action = print_info};
}

}  // namespace throng::cli
