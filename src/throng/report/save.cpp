#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <set>

#include "throng/core/hash.h"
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

/// A CSV file has no room for one, so the second line of its figure vouches for its content.
std::string signature_of_numbers(const std::string& csv) {
    return fmt::format("<!-- its numbers: {:016x} -->\n", hash_text(csv));
}

bool starts_with(const fs::path& path, const std::string& text) {
    std::string start(text.size(), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    return start == text;
}

/// Whether a report wrote it.
bool is_figure(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(fs::symlink_status(path, ignored))) return false;
    const fs::path svg = fs::path(path).replace_extension(".svg");
    const std::string signature = signature_of(svg.filename().string());
    if (path == svg) return starts_with(svg, signature);
    return path.extension() == ".csv" && is_figure(svg) &&
           starts_with(svg, signature + signature_of_numbers(read_file(path)));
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

std::string free_stem(const Figure& figure, const fs::path& figures,
                      const std::set<std::string>& taken) {
    const auto is_foreign = [&](const std::string& file) {
        std::error_code ignored;
        return fs::exists(fs::symlink_status(figures / file, ignored)) &&
               !is_figure(figures / file);
    };
    const auto is_used = [&](const std::string& stem) {
        return taken.contains(stem + ".svg") || is_foreign(stem + ".svg") ||
               (!figure.data.columns.empty() && is_foreign(stem + ".csv"));
    };
    std::string stem = stem_for(figure.name);
    for (int copy = 2; is_used(stem); ++copy)
        stem = stem_for(figure.name) + "-" + std::to_string(copy);
    return stem;
}

/// Unlike write_file() it does not wait for the disk, which for dozens of figures would take longer
/// than all the rest. They can be made again.
void write_figure(const fs::path& path, const std::string& content) {
    const fs::path staged = path.parent_path() / ".throng-part-figure";
    std::ofstream stream(staged, std::ios::binary);
    stream << content;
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
            const std::string& stem = files.emplace_back(free_stem(figure, figures, taken));
            std::string signature = signature_of(stem + ".svg");
            if (!figure.data.columns.empty()) {
                const std::string csv = csv_of(figure.data);
                signature += signature_of_numbers(csv);
                taken.insert(stem + ".csv");
                write_figure(figures / (stem + ".csv"), csv);
            }
            taken.insert(stem + ".svg");
            write_figure(figures / (stem + ".svg"), signature + figure.svg);
        }
    }
    write_file(folder / "report.html", html_of(document, files));
    std::vector<fs::path> outdated;
    for (const fs::directory_entry& entry : fs::directory_iterator(figures, error))
        if (!taken.contains(entry.path().filename().string()) && is_figure(entry.path()))
            outdated.push_back(entry.path());
    for (const fs::path& path : outdated) fs::remove(path, error);
}

}  // namespace throng::report
