#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace throng::cli {

/// One option or positional argument. Its target stays untouched unless the user gives it.
struct Flag {
    using Target = std::variant<bool*, std::optional<std::string>*, std::optional<std::int64_t>*,
                                std::optional<double>*, std::vector<std::string>*>;

    std::string name;  ///< "--out", or "SCENARIO" for a positional argument
    /// "DIR"; empty for a switch or a positional argument. A value in brackets, "[STEPS]", may be
    /// left out, and is then empty text.
    std::string value_name;
    std::string help;
    Target target;  ///< a vector may be given again and again
    bool required = false;
};

/// A subcommand, described as plain data so that only arguments.cpp has to compile CLI11.
struct Command {
    std::string name;
    std::string help;      ///< one line
    std::string examples;  ///< command lines for the end of --help, one a line
    std::vector<Flag> flags;
    /// Returns the exit status, or throws. It owns what the flags point to, by a shared_ptr.
    std::function<int()> action;
    std::function<bool()> needs_studio;  ///< asked once the flags are read; none for never
};

// main.cpp lists them. Each is defined in the file of its name, and the last five in describe.cpp.
Command run_command();
Command render_command();
Command measure_command();
Command fit_command();
Command sweep_command();
Command ramp_command();
Command studio_command();
Command dis_command();
Command list_command();
Command show_command();
Command check_command();
Command params_command();
Command info_command();

/// Fills the flags of the command that the arguments name, and returns that command; or prints
/// the help or the version, and returns null. Throws InputError.
const Command* parse_arguments(const std::vector<Command>& commands, int argc, char** argv);

/// The words after the program's name that parse_arguments() was given.
const std::vector<std::string>& given_arguments();

}  // namespace throng::cli
