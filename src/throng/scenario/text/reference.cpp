#include "throng/scenario/text/reference.h"

#include <fmt/core.h>

#include "throng/core/text.h"
#include "throng/scenario/models.h"

namespace throng {
namespace {

std::string replaced(std::string_view text, char letter, std::string_view replacement) {
    std::string result;
    for (const char& present : text)
        result += present == letter ? replacement : std::string_view(&present, 1);
    return result;
}

std::string heading(const Section& section) {
    return section.pattern.empty() ? "Top level"
                                   : "[" + replaced(section.pattern, '*', "NAME") + "]";
}

std::string unset_text(const Parameter& parameter) {
    if (parameter.required) return "required";
    return parameter.when_unset.empty() ? "unset" : "unset: " + parameter.when_unset;
}

/// A paragraph for a terminal, indented by four.
std::string wrapped(const std::string& paragraph) {
    constexpr std::size_t width = 80;
    std::string text;
    std::string line = "   ";
    for (const std::string& word : split(paragraph, ' ')) {
        if (line.size() + 1 + word.size() > width) {
            text += line + "\n";
            line = "   ";
        }
        line += " " + word;
    }
    return text + line + "\n";
}

std::string entry_text(const std::string& label, const Value& value, const Parameter& parameter) {
    const std::string shown =
        value.is_none() ? "(" + unset_text(parameter) + ")" : "= " + to_toml(value);
    return fmt::format("{} {}\n", label, shown) +
           wrapped(fmt::format("{} Takes {}{}.{}", parameter.help, describe_values(parameter),
                               parameter.unit.empty() ? "" : " (" + parameter.unit + ")",
                               parameter.live ? "" : " Fixed once a run has started."));
}

/// Text that Markdown shows as it is, in a table too.
std::string escaped(std::string text) {
    for (const char special : {'|', '*', '<'})
        text = replaced(text, special, std::string{'\\', special});
    return text;
}

std::string markdown_row(const Parameter& parameter) {
    const Value& value = parameter.default_value;
    return fmt::format(
        "| `{}` | {} | {} | {} | {} | {} |\n", replaced(parameter.name, '*', "NAME"),
        value.is_none() ? escaped(unset_text(parameter)) : "`" + to_toml(value) + "`",
        parameter.unit, escaped(describe_values(parameter)), parameter.live ? "yes" : "no",
        escaped(parameter.help));
}

}  // namespace

std::string reference_text() {
    std::string text;
    for (const ModelType* model : all_models()) {
        text += fmt::format("{}The model \"{}\", with its defaults\n", text.empty() ? "" : "\n",
                            model->name);
        for (const Section& section : model->schema) {
            text += fmt::format("\n{}\n{}\n", heading(section), wrapped(section.help));
            for (const Parameter& parameter : section.parameters)
                text += entry_text(replaced(parameter.name, '*', "NAME"), parameter.default_value,
                                   parameter);
        }
    }
    return text;
}

std::string reference_markdown() {
    std::string text =
        "# Parameters\n\n"
        "<!-- Generated from the declarations: throng params --markdown > docs/parameters.md "
        "-->\n\n"
        "Every key that a [scenario](scenarios.md) may hold. `throng params SCENARIO` prints one\n"
        "scenario's keys with their present values. A *live* parameter may change during a run.\n";
    for (const ModelType* model : all_models()) {
        text += fmt::format("\n## The model `{}`\n", model->name);
        for (const Section& section : model->schema) {
            const std::string_view tick = section.pattern.empty() ? "" : "`";
            text += fmt::format("\n### {0}{1}{0}\n\n{2}\n", tick, heading(section),
                                escaped(section.help));
            if (section.parameters.empty()) continue;
            text += "\n| Key | Default | Unit | Takes | Live | Meaning |\n";
            text += "|---|---|---|---|---|---|\n";
            for (const Parameter& parameter : section.parameters) text += markdown_row(parameter);
        }
    }
    return text;
}

std::string describe_settings(const Settings& settings) {
    std::string text;
    for (const Settings::Table& table : settings.tables()) {
        if (!text.empty()) text += "\n";
        for (const auto& [path, parameter] : table.keys)
            text += entry_text(path, settings.get(path), *parameter);
    }
    return text;
}

}  // namespace throng
