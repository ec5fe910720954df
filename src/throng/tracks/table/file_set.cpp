#include "throng/tracks/table/file_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/tracks/table/header_rows.h"
#include "throng/tracks/track_array.h"

namespace throng {
namespace {

std::string last_part(const std::string& path) {
    return path.substr(path.find_last_of('/') + 1);
}

bool has_ending(const std::string& name, std::string_view ending) {
    return lowercase(name).ends_with(ending);
}

/// video_id3.npz has the start "video_id" and the number "3".
struct NumberedName {
    explicit NumberedName(const std::string& path) {
        std::string stem = last_part(path);
        stem.resize(std::min(stem.size(), stem.find_last_of('.')));
        const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
        start = stem.substr(0, digits);
        number = stem.substr(digits);
    }

    std::string start;
    std::string number;
};

/// The numbers at the ends of the names, if the names differ only in those. Else the names.
std::vector<std::string> labels_of(const std::vector<TrackFile>& files, TrackInfo& info) {
    std::vector<std::string> names;
    std::vector<std::string> numbers;
    std::set<std::string> starts;
    for (const TrackFile& file : files) {
        const NumberedName name(file.name);
        names.push_back(last_part(file.name));
        numbers.push_back(name.number);
        starts.insert(name.start);
    }
    const std::set<std::string> different(numbers.begin(), numbers.end());
    if (different.size() == files.size() && !different.contains("") && starts.size() == 1)
        return numbers;
    if (starts.size() > 1)
        info.notes.push_back(fmt::format(
            "{}: the files {} and {} are taken as individuals of one recording; give each "
            "recording a folder of its own",
            info.name, excerpt(*starts.begin() + "..."), excerpt(*starts.rbegin() + "...")));
    return names;
}

/// TRex puts these beside the positions, and `throng measure --out` the last.
bool holds_other_data(const std::string& name) {
    for (const char* kind : {"_posture_", "_recognition_", "_statistics", "_tracklet_images",
                             "_visual_field_", "_heatmap_", "_vi_probs", "_memory."})
        if (name.find(kind) != std::string::npos) return true;
    return name.starts_with('.') || name == "metrics.csv" || name.starts_with("metrics-compared");
}

/// Takes out the files without positions, such as a list of the animals, and returns a warning
/// of them. One that is named like those with positions stays, and so is refused later.
std::string pass_over_others(std::vector<TrackFile>& files, const std::string& folder,
                             const TrackOptions& options, const FileSetTools& tools) {
    std::set<std::string> starts;
    for (const TrackFile& file : files) {
        const std::string start = NumberedName(file.name).start;
        if (starts.contains(start)) continue;
        if (has_ending(file.name, ".npz")
                ? npz_has_positions(tools.open_archive(file.name), options)
                : table_has_positions(file.open(), options))
            starts.insert(start);
    }
    std::vector<std::string> others;
    std::erase_if(files, [&](const TrackFile& file) {
        if (starts.empty() || starts.contains(NumberedName(file.name).start)) return false;
        others.push_back(last_part(file.name));
        return true;
    });
    if (others.empty()) return {};
    return fmt::format("{}: left out {}, in which no columns are named as positions", folder,
                       some_of(others));
}

bool have_same_columns(const TrackInfo& one, const TrackInfo& other) {
    const auto is_same = [](const auto& a, const auto& b) {
        return a.first == b.first && lowercase(a.second) == lowercase(b.second);
    };
    return one.unit == other.unit &&
           std::equal(one.columns.begin(), one.columns.end(), other.columns.begin(),
                      other.columns.end(), is_same);
}

void read_individuals(const std::vector<TrackFile>& files, const TrackOptions& options,
                      const FileSetTools& tools, TrackRows& rows) {
    TrackInfo& info = rows.info;
    const std::vector<std::string> labels = labels_of(files, info);
    const bool are_archives = has_ending(files[0].name, ".npz");
    TrackInfo first;
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (options.go_on && !options.go_on()) throw Cancelled();
        const TrackFile& file = files[index];
        const std::uint32_t individual = rows.individual({"", labels[index], ""});
        rows.files.push_back(file.name);
        if (are_archives)
            read_npz_individual(tools.open_archive(file.name), options, individual, rows);
        else
            read_track_table(file.open(), file.name, options, individual, rows);
        if (index == 0) first = info;
        if (!have_same_columns(info, first))
            throw InputError(fmt::format(
                "{}: its columns or units are not those of {}; expected files of one kind in a "
                "folder",
                file.name, rows.files.front()));
    }
    std::set<std::string> told;
    std::erase_if(info.notes, [&](const std::string& note) { return !told.insert(note).second; });
    info.kind = fmt::format("folder of {} {}{}{}", files.size(), rows.program,
                            rows.program.empty() ? "" : " ", are_archives ? ".npz file" : "table");
    if (files.size() > 1) info.kind += 's';
}

/// Python writes NaN and Infinity into that JSON, which parsers refuse.
void take_attributes(std::string_view attributes, TrackRows& rows) {
    if (attributes.empty()) return;
    take_idtracker_attributes(stated_number(attributes, "\"frames_per_second\""),
                              stated_number(attributes, "\"length_unit\""), rows.info);
}

}  // namespace

const std::vector<std::string>& session_files() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        for (const std::string name : {"trajectories.h5", "trajectories_csv/trajectories.csv",
                                       "trajectories_tidy.csv", "trajectories.csv"})
            all.insert(all.end(), {name, "trajectories/" + name});
        return all;
    }();
    return names;
}

std::vector<std::string> choose_track_files(std::vector<std::string> names) {
    for (const std::string& name : session_files())
        if (has_word(names, name)) return {name};
    std::sort(names.begin(), names.end());
    using Endings = std::pair<std::string_view, std::string_view>;
    for (const Endings& endings :
         {Endings{".npz", ".npz"}, Endings{".csv", ".tsv"}, Endings{".txt", ".txt"}}) {
        std::vector<std::string> chosen;
        for (const std::string& name : names)
            if ((has_ending(name, endings.first) || has_ending(name, endings.second)) &&
                name == last_part(name) && !holds_other_data(name))
                chosen.push_back(name);
        if (!chosen.empty()) return chosen;
    }
    return {};
}

std::string attributes_beside(const std::string& table) {
    const std::string name = last_part(table);
    if (name != "trajectories.csv" && name != "trajectories_tidy.csv") return {};
    return table.substr(0, table.size() - name.size()) +
           (name == "trajectories.csv" ? "attributes.json" : "attributes_tidy.json");
}

std::unique_ptr<TrackSource> tracks_of_file_set(std::vector<TrackFile> files,
                                                const std::string& folder,
                                                const TrackOptions& options,
                                                const FileSetTools& tools,
                                                std::string_view attributes) {
    const std::string left_out =
        files.size() > 1 ? pass_over_others(files, folder, options, tools) : "";
    const bool is_one_table = files.size() == 1 && !has_ending(files[0].name, ".npz");
    const auto read = [&](DayOrder order) {
        TrackRows rows(is_one_table ? files[0].name : folder, tools.scratch, order);
        if (!left_out.empty()) rows.info.notes.push_back(left_out);
        if (is_one_table)
            read_track_table(files[0].open(), files[0].name, options, std::nullopt, rows);
        else
            read_individuals(files, options, tools, rows);
        take_attributes(attributes, rows);
        return tracks_of_rows(std::move(rows), options);
    };
    try {
        return read(DayOrder::unknown);
    } catch (const MonthComesFirst&) {
        return read(DayOrder::month_first);
    }
}

std::unique_ptr<TrackSource> tracks_of_bytes(std::string_view bytes, const std::string& name,
                                             const TrackOptions& options) {
    if (bytes.starts_with(npy_signature))
        return array_tracks(track_array_of({stored(bytes), name}), {name, "NumPy array"}, options);
    return tracks_of_files({{name, bytes}}, name, options);
}

std::unique_ptr<TrackSource> tracks_of_files(const std::vector<NamedBytes>& files,
                                             const std::string& folder,
                                             const TrackOptions& options) {
    std::map<std::string, std::string_view> bytes_of;
    std::vector<std::string> names;
    std::map<std::string, std::vector<std::string>> members;  // by archive
    for (const NamedBytes& file : files) {
        bytes_of[file.name] = file.bytes;
        const std::size_t inner = file.name.find(".npz/");
        if (inner != std::string::npos) {
            members[file.name.substr(0, inner + 4)].push_back(file.name.substr(inner + 5));
        } else if (files.size() == 1 || !has_ending(file.name, ".h5")) {
            names.push_back(file.name);
        }
    }
    for (const auto& archive : members) names.push_back(archive.first);
    if (names.size() > 1) names = choose_track_files(std::move(names));
    if (names.empty())
        throw InputError(folder +
                         ": none of these files holds tracks; expected a .csv or .npz file for "
                         "each individual, or idtracker.ai's trajectories");
    const auto open_archive = [&](const std::string& name) {
        return NpzArchive(name, members[name], [&bytes_of, name](const std::string& member) {
            return stored(bytes_of[name + "/" + member]);
        });
    };
    if (names.size() == 1 && members.contains(names[0]))
        return npz_tracks(open_archive(names[0]), options, {});
    const std::string_view first = bytes_of[names[0]];
    if (first.starts_with(npy_signature)) return tracks_of_bytes(first, names[0], options);

    std::vector<TrackFile> chosen;
    chosen.reserve(names.size());
    for (const std::string& name : names)
        chosen.push_back({name, [bytes = bytes_of[name]] { return source_of(bytes); }});
    const std::string attributes = attributes_beside(names[0]);
    return tracks_of_file_set(std::move(chosen), folder, options, {.open_archive = open_archive},
                              attributes.empty() ? "" : bytes_of[attributes]);
}

}  // namespace throng
