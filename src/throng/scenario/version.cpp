#include "throng/scenario/version.h"

namespace throng {

std::string_view version() {
    return THRONG_VERSION;
}

}  // namespace throng
