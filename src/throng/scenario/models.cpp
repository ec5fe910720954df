#include "throng/scenario/models.h"

#include <fmt/core.h>

#include "throng/agents/agents.h"
#include "throng/bugs1991/bugs1991.h"
#include "throng/core/text.h"
#include "throng/dis/parameters/parameters.h"
#include "throng/life/life.h"
#include "throng/scenario/gpu_check.h"
#include "throng/scenario/scenario.h"

namespace throng {

const std::vector<const ModelType*>& all_models() {
    static const ModelType agents = [] {
        ModelType model = with_gpu_check(agents_model());  // the others refuse a GPU
        add_scripted_rules(model.schema);
        dis::add_parameters(model.schema);
        return model;
    }();
    static const std::vector<const ModelType*> models = {
        &agents,
        &bugs_1991_model(),
        &life_model(),
    };
    return models;
}

const ModelType& find_model(const std::string& name) {
    std::vector<std::string> names;
    for (const ModelType* model : all_models()) {
        if (model->name == name) return *model;
        names.push_back(model->name);
    }
    throw InputError(fmt::format("there is no model {}; {}", to_toml(name), suggest(name, names)));
}

const ModelType& checked_model(const Settings& settings) {
    for (const ModelType* model : all_models()) {
        if (&model->schema != &settings.model_schema()) continue;
        if (settings.get("model").text() != model->name) {
            settings.refuse("model", fmt::format("this scenario is written for the model \"{}\"; "
                                                 "another model needs a scenario of its own",
                                                 model->name));
        }
        settings.check_complete();
        return *model;
    }
    throw std::logic_error("the settings follow no model's schema");
}

std::string golly_rule_for(const Settings& settings) {
    return life::golly_rule(settings);
}

}  // namespace throng
