#include "throng/agents/rules/avoid.h"
#include "throng/agents/rules/chase.h"
#include "throng/agents/rules/flee.h"
#include "throng/agents/rules/school.h"

namespace throng {

const std::vector<RuleType>& rule_catalog() {
    static const std::vector<RuleType> rules = {
        school_rule(),
        flee_rule(),
        chase_rule(),
        avoid_rule(),
    };
    return rules;
}

}  // namespace throng
