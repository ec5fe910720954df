#include "throng/scenario/built_in.h"

namespace throng {

std::string_view version() {
    return THRONG_VERSION;
}

}  // namespace throng
