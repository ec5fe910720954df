#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "throng/formats/grid/pixel_map.h"
#include "throng/scenario/scenario_run.h"
#include "throng/studio/protocol/request_part.h"
#include "throng/studio/session.h"

namespace throng::studio {

/// The files that the page has sent, by base name. Scenarios get no others, but for built-in maps.
class FileStore {
public:
    /// Files for a single start, by path.
    using Extra = std::map<std::string, std::string>;

    /// `host` must outlive it.
    explicit FileStore(const Host& host) : host_(&host) {}

    /// Takes a `file` request. It replaces the file of that name, or without bytes takes it away.
    /// Throws InputError.
    void put(const RequestPart& request);

    /// Differs whenever the files do.
    std::int64_t version() const { return version_; }

    /// The file with the last name of `path`. Throws MissingFile.
    const std::string& bytes_of(const std::string& path) const;

    /// Throws MissingFile or another InputError. Warnings are added to `notes`.
    std::unique_ptr<ScenarioRun> start(const Settings& settings, const ExecutionOptions& execution,
                                       std::vector<std::string>& notes,
                                       const Extra& extra = {}) const;

private:
    struct File {
        std::string bytes;
        std::optional<GrayPicture> picture;  ///< from the pixels that the page decoded

        std::size_t size() const;
    };

    GrayPicture decode_png(std::string_view bytes, const std::string& path) const;

    const Host* host_;
    std::map<std::string, File> files_;
    std::int64_t version_ = 0;
};

}  // namespace throng::studio
