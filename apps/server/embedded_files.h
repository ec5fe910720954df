#pragma once

#include <cstdint>

#include "server/page.h"
#include "throng/params/settings.h"
#include "throng/scenario/loaded_inputs.h"

namespace throng::server {

/// The files that a scenario names, each read once, to travel inside the page.
class EmbeddedFiles {
public:
    /// For the browser's engine, PNG and GeoTIFF files are repacked so that they give it the same
    /// bits. Warnings are added to `notes`, which must outlive this.
    EmbeddedFiles(bool for_browser, std::uint64_t memory_bytes, std::vector<std::string>& notes);

    /// Keeps what is read through it. It must not outlive this.
    FileAccess access();

    /// The bytes of a file that the scenario includes. Those come first, since the text names them
    /// for good. Throws InputError.
    std::string include(const std::string& path);

    /// Adds the files that were read to `startup`, which must have a recipe. An engine knows a file
    /// by its last name alone, so where two share one, the recipe gets a new name for the second.
    void pack(const Settings& settings, Startup& startup) const;

private:
    struct Item {
        std::string path;
        std::string name;
        std::string bytes;
        std::string repacked;
    };

    Item& item_at(const std::string& path);

    bool for_browser_;
    std::uint64_t memory_bytes_;
    std::vector<std::string>* notes_;
    std::vector<Item> items_;
};

}  // namespace throng::server
