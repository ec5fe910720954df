#pragma once

// The parameters that hold scripts, and the rules that a scenario declares with them.

#include <string>
#include <string_view>
#include <vector>

#include "throng/params/links.h"

namespace throng {

/// Text in the script language: statements, or with `form` one expression.
Parameter script_parameter(const std::string& name, const std::string& help,
                           const std::string& form = "a script in quotes");

/// `script` and `script_file`.
std::vector<Parameter> script_parameters();

/// The table `state` within `table`.
Section state_section(const std::string& table);

/// `[rules.NAME]` and the tables within it.
std::vector<Section> rule_declaration_sections();

/// Whether a path is of a rule's declaration, and so may change what else a scenario can hold.
bool declares_rule(const std::string& path);

/// For each `[rules.NAME]`, by name, the section "species.*.NAME". Throws InputError.
std::vector<Section> declared_rules(const Schema& schema, const Entries& given);

/// The name of the Python function that a script was, which opens it as "# def NAME("; or empty.
std::string_view function_of(std::string_view script);

/// Where the script at `path` has `cause` at a line and column, with that line shown. An origin
/// that ends in ":LINE:COLUMN" tells where in its file the text starts. Python reads what this says
/// of a function.
std::string script_remark(const Entries::Entry& script, const std::string& path, int line,
                          int column, const std::string& cause);

}  // namespace throng
