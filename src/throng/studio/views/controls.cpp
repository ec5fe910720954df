#include "throng/studio/views/controls.h"

#include <algorithm>
#include <utility>

#include "throng/core/error.h"
#include "throng/params/common_schemas.h"
#include "throng/studio/protocol/plain.h"

namespace throng::studio {
namespace {

const char* name_of(Kind kind) {
    switch (kind) {
        case Kind::number:
            return "number";
        case Kind::count:
            return "count";
        case Kind::flag:
            return "flag";
        case Kind::choice:
            return "choice";
        case Kind::text:
            return "text";
        case Kind::texts:
            return "texts";
        case Kind::species:
            return "species";
        case Kind::numbers:
            return "numbers";
        case Kind::path:
            return "path";
        case Kind::paths:
            return "paths";
        case Kind::any:
            break;
    }
    return "any";
}

bool is_control(const Settings::Key& key) {
    const std::string& name = key.parameter->name;
    if (key.parameter->kind == Kind::any || is_aside_from_run(key.path)) return false;
    // Scripts and the declarations of rules are the editor's.
    if (key.path.starts_with("rules.") || key.path == "include") return false;
    if (key.path.starts_with("species.") && (name == "script" || name == "script_file"))
        return false;
    if (key.path.starts_with("events.")) return name != "species" && name != "region";
    return name != "like" && name != "template" && key.path != "model" && key.path != "title" &&
           key.path != "about";
}

/// An infinite limit becomes null on the way.
Value::Table describe_declaration(const Parameter& parameter) {
    return object({{"name", parameter.name},
                   {"kind", name_of(parameter.kind)},
                   {"unit", parameter.unit},
                   {"help", parameter.help},
                   {"takes", describe_values(parameter)},
                   {"low", parameter.range.low},
                   {"high", parameter.range.high},
                   {"excludesLow", parameter.range.above},
                   {"allowsAll", parameter.allows_all},
                   {"choices", list_of(parameter.choices)},
                   {"default", parameter.default_value},
                   {"whenUnset", parameter.when_unset},
                   {"live", parameter.live}});
}

/// A curve is edited as text, so it shows as it was typed, with the names of its variables.
const Value& shown_value(const Settings& settings, const std::string& path) {
    const Value& value = settings.get(path);
    if (!value.is_text() || !settings.is_set(path)) return value;
    const Value& written = settings.used().values.at(path).written;
    return written.is_none() ? value : written;
}

/// A formula of the text may have no value until the sets mend it.
Value original_value(const Settings& original, const std::string& path) {
    try {
        return shown_value(original, path);
    } catch (const InputError&) {
        return {};
    }
}

/// Whether it is a first value of a patch that gives cover.
bool is_share_of_cover(const Settings& settings, const std::string& path) {
    if (!path.starts_with("patches.") || (!path.ends_with(".inside") && !path.ends_with(".start")))
        return false;
    const Value patch(last_key(parent_path(path)));
    const auto& values = settings.used().values;
    return std::any_of(values.begin(), values.end(), [&](const auto& entry) {
        return entry.first.ends_with(".fire.cover") && entry.second.value == patch;
    });
}

Value describe_control(const Settings& settings, const Settings& original,
                       const Settings::Key& key) {
    const Parameter& parameter = *key.parameter;
    const Value& value = shown_value(settings, key.path);
    const auto used = settings.used().values.find(key.path);
    const bool is_linked = used != settings.used().values.end() && !used->second.written.is_none();

    Value::Table control = describe_declaration(parameter);
    control.set("name", last_key(key.path));
    control.set("path", key.path);
    if (is_share_of_cover(settings, key.path)) {
        control.set("low", 0.0);
        control.set("high", 1.0);
    }
    control.set("value", value);
    control.set("toml", to_toml(is_linked ? used->second.written : value));
    control.set("isFormula", is_linked && parameter.kind != Kind::species && !value.is_text());
    control.set("original", original_value(original, key.path));
    control.set("parts", list_of(parameter.parts, [&](const Parameter& part) {
                    Value::Table declaration = describe_declaration(part);
                    declaration.set("live", parameter.live);
                    return declaration;
                }));
    return control;
}

}  // namespace

Value describe_controls(const Settings& settings, const Settings& original,
                        const std::vector<std::string>& main) {
    Value::List groups;
    for (const Settings::Table& table : settings.tables()) {
        Value::List controls;
        for (const Settings::Key& key : table.keys)
            if (is_control(key) || std::find(main.begin(), main.end(), key.path) != main.end())
                controls.push_back(describe_control(settings, original, key));
        if (controls.empty()) continue;
        Value::Table group = object({{"path", table.path}, {"help", table.section->help}});
        group.set("controls", std::move(controls));
        groups.emplace_back(std::move(group));
    }
    return groups;
}

}  // namespace throng::studio
