#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "throng/experiment/experiment.h"
#include "throng/report/units.h"
#include "throng/simulation/frame.h"

namespace throng {
struct Battlefield;
}

namespace throng::report {

// Every string here is plain text, but for Figure::svg and Picture::png.

struct Table {
    std::vector<std::string> headings;
    std::vector<std::vector<std::string>> rows;
};

/// Numbers in full, for other programs. NaN is undefined.
struct DataTable {
    using Cell = std::variant<double, std::string>;

    std::vector<std::string> columns;  ///< plain names, at least one
    std::vector<std::vector<Cell>> rows;
};

std::string csv_of(const DataTable& data);
/// Rounded, and cut short if it is very long.
Table table_of(const DataTable& data);

/// A figure with its caption and its numbers.
struct Figure {
    std::string name;  ///< from which its file's is made
    std::string svg;
    std::string caption;
    Table table;
    DataTable data;  ///< if it has columns, a CSV file stands beside the figure's
};

struct Picture {
    std::string title;
    std::string png;  ///< empty if there is none; the caption says why
    std::string caption;
    std::vector<std::string> commands;
    bool starts_row = false;
};

struct Chapter {
    std::string heading;
    std::string note;
    Table table;
    std::vector<Figure> figures;
    std::vector<Picture> pictures;
};

struct Document {
    std::string kind;  ///< "sweep", "ramp" or "measure"
    std::string title;
    std::string about;
    std::string answers_heading = "What the runs show";
    std::string facts_heading = "The design";
    std::vector<std::string> answers;
    std::vector<std::string> warnings;
    std::vector<std::pair<std::string, std::string>> facts;
    std::vector<Chapter> chapters;
    std::string command;
    std::vector<std::string> changes;  ///< to the scenario, if they are too many for `facts`
};

/// `files` has the name of each figure's files without their ending, in the document's order.
std::string html_of(const Document& document, const std::vector<std::string>& files);

/// Writes report.html and figures/*.svg and *.csv. Of the files in figures/, only an earlier
/// report's are replaced or removed.
void save(const Document& document, const std::filesystem::path& folder);

/// A report's question, command, and what was varied and held.
Document opening(const std::string& kind, const Experiment& experiment);

/// The same agents in a square or cube just around them. Nothing where they fill much of the
/// world, or it has more to show than agents.
std::optional<Frame> close_up(const Frame& frame);

/// Gives the picture its image. If that is a close-up, the caption is made to say so.
void draw_into(Picture& picture, const Frame& frame, const Conversion& length = {},
               const Battlefield* battlefield = nullptr);

}  // namespace throng::report
