#include "command.h"
#include "scenario_flags.h"
#include "terminal.h"
#include "throng/experiment/request.h"
#include "throng/formats/text_file.h"
#include "throng/io/scenario_file.h"
#include "throng/scenario/models.h"
#include "throng/scenario/scenario.h"

namespace throng::cli {
namespace {

int show_scenario(const std::string& scenario, const ScenarioFlags& flags) {
    const ScenarioSource source = find_experiment(scenario);
    if (parse_request(source)) {
        if (flags.change_values()) {
            throw InputError(scenario +
                             ": an experiment is shown as it is; give changes to `throng sweep` "
                             "or `throng ramp`");
        }
        print(decode_text(source.bytes, source.name));
        return 0;
    }
    Settings settings = parse_scenario(source);
    apply_flags(settings, flags);
    checked_model(settings);
    // The text as written has the comments; it is right as long as its paths lead where they did.
    const std::string every_value = write_scenario(settings);
    const bool unchanged = every_value == write_scenario(parse_scenario(source.bytes, source.name));
    print(unchanged ? decode_text(source.bytes, source.name) : every_value);
    return 0;
}

}  // namespace

Command show_command() {
    return scenario_command({.name = "show",
                             .help = "Print a scenario or an experiment, to start your own from",
                             .examples = "throng show fish-school > mine.toml\n"
                                         "throng show reef --set species.fish.count=50 > few.toml"},
                            add_value_flags, show_scenario);
}

}  // namespace throng::cli
