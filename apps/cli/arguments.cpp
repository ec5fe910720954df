#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>
#include <cstdlib>

#include "command.h"
#include "terminal.h"
#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/number_text.h"
#include "throng/scenario/built_in.h"

namespace throng::cli {
namespace {

// Numbers are read here because CLI11 takes 010 for octal, and lets a number that is too large
// stand for the largest.

std::optional<std::int64_t> to_whole(const std::string& text) {
    if (const auto whole = read_whole<std::int64_t>(text)) return whole;
    const std::optional<double> number = read_plain_number(text);  // 1e6
    if (!number || *number != std::floor(*number) || std::abs(*number) >= 0x1p53) return {};
    return static_cast<std::int64_t>(*number);
}

/// Puts what the user typed for a flag into the flag's target.
struct Store {
    const std::string& name;
    const std::string& text;

    void operator()(bool* target) const { *target = text != "false"; }
    void operator()(std::optional<std::string>* target) const { *target = text; }
    void operator()(std::vector<std::string>* target) const { target->push_back(text); }
    void operator()(std::optional<double>* target) const {
        *target = read_plain_number(text);
        if (!*target) throw InputError(fmt::format("{}: expected a number, not '{}'", name, text));
    }
    void operator()(std::optional<std::int64_t>* target) const {
        *target = to_whole(text);
        if (*target) return;
        throw InputError(
            fmt::format("{}: expected a whole number below 2^63, not '{}'", name, text));
    }
};

void declare(CLI::App& app, const Command& command) {
    CLI::App* parser = app.add_subcommand(command.name, command.help)->group("Commands");
    std::string examples;
    for (const std::string& line : split(command.examples, '\n')) examples += "\n  " + line;
    if (!examples.empty()) parser->footer("Examples:" + examples);
    for (const Flag& flag : command.flags) {
        if (std::holds_alternative<bool*>(flag.target)) {
            parser->add_flag(flag.name)->description(flag.help)->disable_flag_override();
            continue;
        }
        CLI::Option* option = parser->add_option(flag.name, CLI::callback_t(), flag.help);
        // The last of a repeated option wins, so that a script's defaults can be overridden.
        option->type_name(flag.value_name)->required(flag.required);
        if (flag.name.starts_with("--")) option->take_all();
        if (flag.value_name.starts_with('[')) option->expected(0, 1);
    }
}

[[noreturn]] void refuse_extra(const std::string& word, const Command& command) {
    if (!word.starts_with('-')) {
        throw InputError(fmt::format(
            "{}: unexpected argument '{}'; {}", command.name, word,
            word.find('=') == std::string::npos
                ? fmt::format("see `throng {} --help`, and quote a value with spaces", command.name)
                : "each PATH=VALUE needs a --set of its own"));
    }
    std::vector<std::string> names = {"--help"};
    for (const Flag& flag : command.flags)
        if (flag.name.starts_with("--")) names.push_back(flag.name);
    const std::string name = word.substr(0, word.find('='));
    throw InputError(
        fmt::format("{}: unknown option '{}'; {}", command.name, name, suggest(name, names)));
}

const Command& fill_flags(const CLI::App& app, const std::vector<Command>& commands) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.push_back(command.name);
    if (const std::vector<std::string> extras = app.remaining(); !extras.empty()) {
        throw InputError(
            fmt::format("unknown command '{}'; {}", extras[0], suggest(extras[0], names)));
    }
    for (const Command& command : commands) {
        const CLI::App& parser = *app.get_subcommand(command.name);
        if (!parser.parsed()) continue;
        for (const std::string& word : parser.remaining())
            if (word != "--") refuse_extra(word, command);
        for (const Flag& flag : command.flags) {
            for (const std::string& text : parser.get_option(flag.name)->results())
                std::visit(Store{flag.name, text}, flag.target);
        }
        return command;
    }
    throw InputError("give a command\n\n" + app.help());
}

std::vector<std::string> arguments;

}  // namespace

const std::vector<std::string>& given_arguments() {
    return arguments;
}

const Command* parse_arguments(const std::vector<Command>& commands, int argc, char** argv) {
    if (argc > 0) arguments.assign(argv + 1, argv + argc);
    CLI::App app(
        "throng simulates crowds of simple agents whose local rules add up to group "
        "behavior.\n",
        "throng");
    app.set_help_flag("-h,--help", "Print this help");
    app.set_version_flag("--version", fmt::format("throng {}", version()), "Print the version");
    app.allow_extras()->require_subcommand(0, 1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.get_formatter()->column_width(22);
    for (const Command& command : commands) declare(app, command);
    app.footer(
        "Start with: throng run fish-school --out out/fish\n"
        "`throng COMMAND --help` explains a command.");
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForVersion& call) {
        print(fmt::format("{}\n", call.what()));
        return nullptr;
    } catch (const CLI::CallForHelp&) {
        print(app.help());
        return nullptr;
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> chosen = app.get_subcommands();
        throw InputError(fmt::format("{}; see `throng {}--help`", error.what(),
                                     chosen.empty() ? "" : chosen[0]->get_name() + " "));
    }
    return &fill_flags(app, commands);
}

}  // namespace throng::cli
