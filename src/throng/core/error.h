#pragma once

#include <stdexcept>

namespace throng {

/// Something that the user gave is wrong. The message says where, what is wrong, and what would
/// be right. Any other exception is a failure of the machine or of throng.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace throng
