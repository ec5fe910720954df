#pragma once

// From what a scenario gives to what it means: `like`, then formulas, then sets.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "throng/params/parameter.h"

namespace throng {

/// A scenario's tables and values, by path.
struct Entries {
    struct Entry {
        Value value;
        std::string origin;
        // The rest is filled in by resolve_links().
        std::string lender;   ///< the species that it comes from through `like`, if any
        Value written;        ///< what stood here, if that held a formula or a set
        std::string problem;  ///< a whole message, if that came to no valid value
    };

    /// The last words of the tables, or else of the values, that lie directly in `table`; sorted.
    std::vector<std::string> tables_in(const std::string& table) const;
    std::vector<std::string> values_in(const std::string& table) const;
    /// Those of `[species]` that are no mere template.
    std::vector<std::string> species() const;

    std::map<std::string, std::string> tables;  ///< each with its origin
    std::map<std::string, Entry> values;
    std::set<std::string> used_variables;
    std::string problem;  ///< the first of any value
};

/// Never throws InputError: an override may yet mend what is wrong.
Entries resolve_links(const Schema& schema, Entries given);

/// The declarations that links need. A model with species puts `likeness_parameters` among theirs.
Section vars_section();
Section sets_section();
std::vector<Parameter> likeness_parameters();

}  // namespace throng
