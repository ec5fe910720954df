#include <cerrno>
#include <fstream>
#include <set>

#include "throng/core/text.h"
#include "throng/io/files.h"
#include "throng/report/document.h"

namespace throng::report {
namespace {

namespace fs = std::filesystem;

/// A figure's first line names its own file, so a copy under another name is the user's.
std::string signature_of(const std::string& file) {
    return "<!-- throng report: " + file + " -->\n";
}

bool is_figure(const fs::path& path) {
    std::error_code ignored;
    if (path.extension() != ".svg" || !fs::is_regular_file(fs::symlink_status(path, ignored)))
        return false;
    const std::string signature = signature_of(path.filename().string());
    std::string start(signature.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == signature;
}

/// Safe in a path, an address and an XML comment, which may not hold two dashes in a row.
std::string stem_for(const std::string& name) {
    constexpr std::size_t max_length = 120;
    constexpr std::string_view kept = "abcdefghijklmnopqrstuvwxyz0123456789._";
    std::string stem;
    for (const char letter : lowercase(name.substr(0, max_length))) {
        if (kept.find(letter) != std::string_view::npos)
            stem += letter;
        else if (!stem.empty() && stem.back() != '-')
            stem += '-';
    }
    if (stem.ends_with('-')) stem.pop_back();
    return stem.empty() || stem.front() == '.' ? "figure" + stem : stem;
}

std::string free_name(const std::string& name, const fs::path& figures,
                      const std::set<std::string>& taken) {
    const std::string stem = stem_for(name);
    std::string file = stem + ".svg";
    const auto is_foreign = [&] {
        std::error_code ignored;
        return fs::exists(fs::symlink_status(figures / file, ignored)) &&
               !is_figure(figures / file);
    };
    for (int copy = 2; taken.contains(file) || is_foreign(); ++copy)
        file = stem + "-" + std::to_string(copy) + ".svg";
    return file;
}

/// Unlike write_file() it does not wait for the disk, which for dozens of figures would take longer
/// than all the rest. They can be made again.
void write_figure(const fs::path& path, const std::string& svg) {
    const fs::path staged = path.parent_path() / ".throng-part-figure";
    std::ofstream stream(staged, std::ios::binary);
    stream << signature_of(path.filename().string()) << svg;
    stream.close();
    std::error_code error(stream ? 0 : errno, std::generic_category());
    if (stream) fs::rename(staged, path, error);
    if (stream && !error) return;
    std::error_code ignored;
    fs::remove(staged, ignored);
    fail_to_write(path, error.value());
}

}  // namespace

void save(const Document& document, const fs::path& folder) {
    const fs::path figures = folder / "figures";
    std::error_code error;
    fs::create_directories(figures, error);
    if (error) fail_to_write(figures, error.value());

    std::vector<std::string> files;
    std::set<std::string> taken;
    for (const Chapter& chapter : document.chapters) {
        for (const Figure& figure : chapter.figures) {
            files.push_back(free_name(figure.name, figures, taken));
            taken.insert(files.back());
            write_figure(figures / files.back(), figure.svg);
        }
    }
    write_file(folder / "report.html", html_of(document, files));
    for (const fs::directory_entry& entry : fs::directory_iterator(figures, error)) {
        if (!taken.contains(entry.path().filename().string()) && is_figure(entry.path()))
            fs::remove(entry.path(), error);
    }
}

}  // namespace throng::report
