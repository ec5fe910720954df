#pragma once

#include <filesystem>

namespace throng::test {

/// Why no test can run on a GPU; null if they must. The engine is not asked, since its refusal may
/// be the very fault that they look for.
inline const char* missing_gpu() {
#ifdef THRONG_CUDA
    // The driver's device, on Linux itself and under Windows.
    if (std::filesystem::exists("/dev/nvidiactl") || std::filesystem::exists("/dev/dxg"))
        return nullptr;
    return "this machine has no NVIDIA GPU";
#else
    return "this build has no CUDA";
#endif
}

}  // namespace throng::test

#define SKIP_WITHOUT_GPU() \
    if (const char* why = throng::test::missing_gpu()) GTEST_SKIP() << why
