#include "throng/agents/fire/fire.h"
#include "throng/agents/rules/avoid.h"
#include "throng/agents/rules/boids.h"
#include "throng/agents/rules/chase.h"
#include "throng/agents/rules/climb.h"
#include "throng/agents/rules/couzin.h"
#include "throng/agents/rules/flee.h"
#include "throng/agents/rules/flow.h"
#include "throng/agents/rules/follow.h"
#include "throng/agents/rules/goal.h"
#include "throng/agents/rules/pair.h"
#include "throng/agents/rules/school.h"
#include "throng/agents/rules/vicsek.h"

namespace throng {

const RuleCatalog& built_in_rules() {
    static const RuleCatalog rules = {
        school_rule(), vicsek_rule(), couzin_rule(), boids_rule(), pair_rule(),
        flee_rule(),   chase_rule(),  avoid_rule(),  climb_rule(), follow_rule(),
        goal_rule(),   flow_rule(),   fire_rule(),
    };
    return rules;
}

}  // namespace throng
