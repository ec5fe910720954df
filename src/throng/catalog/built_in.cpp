#include "throng/catalog/built_in.h"

namespace throng {

const std::vector<BuiltInScenario>& built_in_scenarios() {
    static const std::vector<BuiltInScenario> scenarios = {
#include "built_in_scenarios.inc"
    };
    return scenarios;
}

}  // namespace throng
