#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace throng::fuzz {

/// A reader that any bytes may be given to.
struct Target {
    std::string name;
    /// May throw InputError. Any other exception is a finding, as a crash or a hang is.
    void (*read)(std::string_view bytes);
    std::string seeds;  ///< shell patterns from the project's root, with spaces between them
};

const std::vector<Target>& targets();

/// Whether the target accepts the bytes. Throws what it finds.
bool accepts(const Target& target, std::string_view bytes);

/// For what must hold of anything that a reader accepts.
void require(bool holds, const char* claim);

// datagram.cpp
void read_datagram(std::string_view bytes);

// readers.cpp
void read_table(std::string_view bytes);
void read_start_file(std::string_view bytes);
void read_tracks(std::string_view bytes);
void read_map(std::string_view bytes);
void read_grid(std::string_view bytes);
void read_pattern(std::string_view bytes);
void read_formula(std::string_view bytes);
void read_scenario(std::string_view bytes);
void read_edit_log(std::string_view bytes);
void read_checkpoint(std::string_view bytes);

// script.cpp
void read_script(std::string_view bytes);

// tracks.cpp
void read_tracks_alone(std::string_view bytes);
/// Form feeds part the files, and the first line of each is its name.
void read_track_folder(std::string_view bytes);

}  // namespace throng::fuzz
