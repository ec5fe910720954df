#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace throng::server {

/// What the page opens with: Startup in studio/src/engine/protocol.ts.
struct Startup {
    struct Recipe {
        std::string name;
        std::string text;
        /// Each a path, and what --set takes after its "=".
        std::vector<std::pair<std::string, std::string>> sets;
    };
    struct File {
        std::string name;  ///< without folders
        std::string bytes;
    };

    std::optional<Recipe> recipe;  ///< none opens the gallery
    std::optional<std::string> edits;
    std::vector<File> files;
    bool follows = false;  ///< the recipe is of a run that goes on outside the page
};

/// The built page with its two slots filled. Without an engine, the page talks to its server.
std::string fill_page(std::string_view blank, const Startup& startup, std::string_view engine = {});

/// The build puts it into the program: see blank_page.cpp.in.
std::string_view blank_page();

}  // namespace throng::server
