#pragma once

#include <stdexcept>
#include <string>

namespace throng {

/// Something that the user gave is wrong. The message says where, what is wrong, and what would
/// be right. Any other exception is a failure of the machine or of throng.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// For what must hold of a saved state.
inline void require_intact(bool holds, const char* problem) {
    if (!holds) throw InputError(std::string("the saved state is damaged: ") + problem);
}

}  // namespace throng
