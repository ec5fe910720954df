#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <limits>
#include <string>
#include <string_view>

#include "throng/core/bytes.h"

namespace throng {

/// The content of a file or a pipe. Throws InputError, naming the file, if it cannot be read or
/// holds more than `max_bytes`.
std::string read_file(const std::filesystem::path& path,
                      std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max());

/// Reports that `path` could not be written for the reason `error`, an errno value: as InputError
/// where the user chose a place that cannot be written, else (a full disk) as std::runtime_error.
[[noreturn]] void fail_to_write(const std::filesystem::path& path, int error);

enum class Locking {
    taken,
    held,         ///< by another descriptor
    removed,      ///< the file has lost its name meanwhile
    unsupported,  ///< by this file system
};

/// Locks a file until the descriptor is closed. Network file systems need it open for writing.
Locking try_lock(int descriptor);

/// A file that grows under a temporary name beside its destination. Whatever is at the destination
/// stays whole until commit(), and a file that is never committed leaves nothing behind.
class StagedFile {
public:
    /// Creates the empty temporary file, so that a place that cannot be written is found at once.
    /// The folder must exist. What killed processes staged in it is removed.
    explicit StagedFile(std::filesystem::path destination);
    ~StagedFile();
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    /// For a library or a program that writes by name, in place of write(). It ends in the
    /// destination's name, and so has its extension.
    const std::filesystem::path& temporary_path() const { return temporary_; }

    void write(std::string_view bytes);
    ByteWriter::Sink sink() {
        return [this](std::string_view bytes) { write(bytes); };
    }

    /// Waits until the disk has the content. After this, commit() needs no more space.
    void sync();

    /// Lets others see the file under `name` while it grows. It then outlives a failure.
    void show_as(const std::filesystem::path& name);

    /// Gives the file its name.
    void commit() { show_as(destination_); }

private:
    std::filesystem::path destination_;
    std::filesystem::path temporary_;
    std::filesystem::path shown_as_;
    std::FILE* file_ = nullptr;  // locked, which tells others that its writer lives
};

/// How a scenario in `folder`, which exists, names the file `input`. Throws InputError if it
/// cannot.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& input);

/// Writes a whole file as a StagedFile.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace throng
