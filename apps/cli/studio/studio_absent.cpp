#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "parts.h"
#include "studio/studio.h"

namespace throng::cli {

void enter_studio(char** arguments) {
    const std::filesystem::path program = find_part("throng-studio");
    if (program.empty()) {
        throw std::runtime_error(
            "the studio has not been built for this throng; run `./dev studio`, which builds it");
    }
    execv(program.c_str(), arguments);
    throw std::system_error(errno, std::generic_category(), "cannot start " + program.string());
}

int run_studio(const StudioFlags& /*flags*/) {
    throw std::logic_error("enter_studio() must come first");
}

std::shared_ptr<void> serve_follower(const StudioFlags& /*flags*/,
                                     const std::shared_ptr<const studio::LiveSource>& /*leader*/) {
    throw std::logic_error("enter_studio() must come first");
}

}  // namespace throng::cli
