#include "throng/io/edits_file.h"

#include <string_view>
#include <system_error>

#include "throng/io/files.h"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view log_heading = "# The edits of the run in this folder.\n";

}  // namespace

std::string edits_file_text(const EditLog& log) {
    return std::string(log_heading) + write_edit_log(log);
}

bool holds_users_log(const fs::path& folder) {
    std::error_code ignored;
    const fs::path log = folder / edits_name;
    if (!fs::exists(fs::symlink_status(log, ignored))) return false;
    return !fs::is_regular_file(log, ignored) || !read_file(log).starts_with(log_heading);
}

void require_no_users_log(const fs::path& folder, const std::string& whose) {
    if (!holds_users_log(folder)) return;
    throw InputError(
        (folder / edits_name).string() + ": " + whose +
        " log would replace a file that no run wrote; rename it, or choose another folder");
}

}  // namespace throng
