#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "throng/scenario/loaded_inputs.h"

namespace throng {

/// Input files for many runs on many threads. Each is read once, so all runs see the same content
/// even if the file changes meanwhile.
class SharedInputs final : public Inputs {
public:
    /// `files` count as read already.
    SharedInputs(std::uint64_t memory_bytes, std::map<std::string, std::string> files);

    /// Keeps the first few that differ.
    void warn(const std::string& text) override;
    SolidMap solid_map(const std::string& path) override;
    Raster raster(const std::string& path, CellUnit unit) override;
    std::vector<StartRow> start_rows(const std::string& path, const StartQuery& query) override;
    std::string text(const std::string& path) override;
    std::shared_ptr<const CellPattern> pattern(const std::string& path) override;

    std::vector<std::string> warnings() const;

    /// The content of those read so far, by path.
    std::map<std::string, std::string> files() const;

    /// 16 hexadecimal digits that stand for a file's content; empty if it cannot be read.
    std::string digest(const std::string& path) const;

private:
    const std::string& bytes_of(const std::string& path) const;

    template <class Parsed, class Parse>
    Parsed remembered(std::map<std::string, Parsed>& known, const std::string& key,
                      const Parse& parse);

    std::uint64_t memory_bytes_;
    mutable std::recursive_mutex mutex_;
    mutable std::map<std::string, std::string> bytes_;
    std::map<std::string, std::string> texts_;
    std::map<std::string, SolidMap> maps_;
    std::map<std::string, Raster> rasters_;
    std::map<std::string, std::vector<StartRow>> starts_;
    std::map<std::string, std::shared_ptr<const CellPattern>> patterns_;
    std::vector<std::string> warnings_;
};

}  // namespace throng
