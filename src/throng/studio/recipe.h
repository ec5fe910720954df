#pragma once

#include <map>
#include <string>
#include <vector>

#include "throng/params/settings.h"
#include "throng/simulation/edit.h"
#include "throng/studio/file_store.h"
#include "throng/studio/protocol/request_part.h"

namespace throng::studio {

/// Gives `value` to any path that --set takes; nothing restores the default. Returns the full paths
/// that it set. Throws InputError.
std::vector<std::string> assign(Settings& settings, const std::string& typed, const Value& value,
                                std::vector<std::string>& notes);

/// The same for each of a request's Assignments.
std::vector<std::string> assign_all(Settings& settings, const RequestPart& assignments,
                                    std::vector<std::string>& notes);

/// The fewest assignments that make `after` of `before`, by full path. An empty table opens one.
std::vector<SetParameter> differences(const Settings& before, const Settings& after);

/// A scenario's text, and the values that are set on top of it.
struct Recipe {
    std::string name;
    std::string text;
    Settings original;  ///< of the text alone
    Settings settings;
    std::map<std::string, std::string>
        included;  ///< the bytes of the files, by path, as they were read
};

/// With no values on top. Throws MissingFile or another InputError.
Recipe recipe_of(const std::string& name, const std::string& text, const FileStore& files);

/// The same, with the request's values on top.
Recipe read_recipe(const RequestPart& request, const FileStore& files,
                   std::vector<std::string>& notes);

Value describe_assignment(const SetParameter& assignment);

Value::Table describe_recipe(const Recipe& recipe);

}  // namespace throng::studio
