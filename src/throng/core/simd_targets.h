#pragma once

#include <cstdint>
#include <string>

namespace throng {

/// Highway's bit for one of simd_targets().
std::int64_t simd_target_bit(const std::string& name);

}  // namespace throng
