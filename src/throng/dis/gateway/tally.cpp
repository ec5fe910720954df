#include "throng/dis/gateway/tally.h"

namespace throng::dis {

std::vector<std::pair<std::string, std::uint64_t>> Tally::by_name() const {
    return {{"sent", sent},
            {"received", received},
            {"own", own},
            {"same_ids", same_ids},
            {"other_exercise", other_exercise},
            {"too_short", too_short},
            {"too_long", too_long},
            {"unknown_version", unknown_version},
            {"unknown_type", unknown_type},
            {"not_finite", not_finite},
            {"out_of_order", out_of_order},
            {"repeated", repeated},
            {"unmatched", unmatched},
            {"over_limit", over_limit},
            {"lost", lost},
            {"unsent", unsent},
            {"entities", entities},
            {"outside", outside},
            {"timed_out", timed_out},
            {"detonations", detonations},
            {"hits", hits},
            {"killed", killed},
            {"late_steps", late_steps}};
}

}  // namespace throng::dis
