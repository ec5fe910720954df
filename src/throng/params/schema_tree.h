#pragma once

// What a schema allows where, and what to tell a user who writes something else.

#include <string>
#include <vector>

#include "throng/params/parameter.h"

namespace throng {

/// The path without its key, which in an event's `set` may be of several words.
std::string table_around(const std::string& path);

/// The section for a table's path; null if there is none.
const Section* find_section(const Schema& schema, const std::string& table);

/// The declaration for the path of a value, or of one of its parts; null if there is none.
const Parameter* find_parameter(const Schema& schema, const std::string& path);

/// The last words of the tables that may lie in `table`. "*" stands for any name.
std::vector<std::string> inner_tables(const Schema& schema, const std::string& table);

/// These two throw InputError, without an origin, unless the path is that of a table; of a value.
void check_table(const Schema& schema, const std::string& table);
const Parameter& declared_parameter(const Schema& schema, const std::string& path);

/// Throws InputError, without an origin, unless `name` is known.
void check_species(const std::string& name, const std::vector<std::string>& known);

}  // namespace throng
