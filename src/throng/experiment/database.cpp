#include "throng/experiment/database.h"

#include <fmt/core.h>
#include <linux/magic.h>
#include <sqlite3.h>
#include <sys/vfs.h>

#include <limits>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "throng/core/error.h"

namespace throng {
namespace {

constexpr int patience_ms = 60'000;  // for a user's program that has the file locked

}  // namespace

FileSystem file_system_of(const std::filesystem::path& folder) {
    constexpr long zfs = 0x2fc12fc1;
    struct statfs status{};
    if (statfs(folder.c_str(), &status) != 0) return FileSystem::shared;
    // Clusters have many kinds, so the local ones are named.
    for (const long local :
         std::initializer_list<long>{EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,
                                     F2FS_SUPER_MAGIC, TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC, zfs})
        if (status.f_type == local) return FileSystem::local;
    return FileSystem::shared;
}

void Database::Close::operator()(sqlite3* handle) const {
    sqlite3_close_v2(handle);
}

Database::Database(std::filesystem::path path, Access access) : path_(std::move(path)) {
    const int flags =
        access == Access::read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    sqlite3* handle = nullptr;
    // A relative path could start with "file:", which SQLite may take for an address.
    const int status = sqlite3_open_v2(std::filesystem::absolute(path_).c_str(), &handle,
                                       flags | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(handle);
    check(status);
    sqlite3_busy_timeout(handle, patience_ms);
    // Rows are written and read in order, so more than 256 KiB of cache would only be memory lost.
    execute("PRAGMA cache_size = -256");
}

void Database::check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
    std::string message = fmt::format("{}: {}", path_.string(), sqlite3_errmsg(handle_.get()));
    const int error = sqlite3_system_errno(handle_.get());
    if (error != 0 && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN))
        message += fmt::format(" ({})", std::generic_category().message(error));
    for (const int wrong_file :
         {SQLITE_CANTOPEN, SQLITE_CORRUPT, SQLITE_ERROR, SQLITE_NOTADB, SQLITE_READONLY})
        if (status == wrong_file) throw InputError(message);
    throw std::runtime_error(message);
}

bool Database::start_logging(FileSystem kind) const {
    // A write-ahead log needs memory that all its users share, which a network cannot give.
    if (kind == FileSystem::shared) {
        execute("PRAGMA journal_mode = DELETE; PRAGMA synchronous = NORMAL");
        return false;
    }
    // An empty file has nothing to protect, and a change of mode waits for the disk four times.
    if (whole("SELECT count(*) FROM sqlite_master") == 0) execute("PRAGMA synchronous = OFF");
    // With the log a commit needs no wait for the disk, and others can query meanwhile. A kill
    // loses nothing; a power cut may lose the last commits, and damages none.
    execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    return true;
}

void Database::end_logging() const {
    // The change rewrites only the file's header, which needs no journal on disk.
    attempt("PRAGMA journal_mode = MEMORY");
}

void Database::execute(const std::string& sql) const {
    check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool Database::attempt(const std::string& sql) const {
    sqlite3_busy_timeout(handle_.get(), 0);
    const int status = sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr);
    sqlite3_busy_timeout(handle_.get(), patience_ms);
    return status == SQLITE_OK;
}

std::int64_t Database::whole(const std::string& sql) const {
    Statement query(*this, sql);
    return query.step() ? query.whole(0) : 0;
}

void Statement::Finalize::operator()(sqlite3_stmt* handle) const {
    sqlite3_finalize(handle);
}

Statement::Statement(const Database& database, const std::string& sql) : database_(&database) {
    sqlite3_stmt* handle = nullptr;
    database.check(sqlite3_prepare_v2(database.handle_.get(), sql.c_str(), -1, &handle, nullptr));
    handle_.reset(handle);
}

Statement& Statement::with(const Value::List& values) {
    reset();
    int index = 0;
    const auto bind = [&](const Value& value) {
        if (value.is_none()) return sqlite3_bind_null(handle_.get(), index);
        if (value.is_whole()) return sqlite3_bind_int64(handle_.get(), index, value.whole());
        if (value.is_number()) return sqlite3_bind_double(handle_.get(), index, value.number());
        const std::string text = value.is_text() ? value.text() : to_toml(value);
        return sqlite3_bind_text64(handle_.get(), index, text.data(), text.size(), SQLITE_TRANSIENT,
                                   SQLITE_UTF8);
    };
    for (const Value& value : values) {
        ++index;
        database_->check(bind(value));
    }
    return *this;
}

bool Statement::step() {
    const int status = sqlite3_step(handle_.get());
    database_->check(status);
    return status == SQLITE_ROW;
}

void Statement::reset() {
    sqlite3_reset(handle_.get());
}

std::int64_t Statement::whole(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

double Statement::number(int column) const {
    return sqlite3_column_type(handle_.get(), column) == SQLITE_NULL
               ? std::numeric_limits<double>::quiet_NaN()
               : sqlite3_column_double(handle_.get(), column);
}

std::string Statement::text(int column) const {
    const auto* letters = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    if (!letters) return "";
    return {letters, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

Transaction::Transaction(const Database& database) : database_(&database) {
    database.execute("SAVEPOINT part");
}

Transaction::~Transaction() {
    if (!committed_) database_->attempt("ROLLBACK TO part; RELEASE part");
}

void Transaction::commit() {
    database_->execute("RELEASE part");
    committed_ = true;
}

std::string double_quoted(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string no_formula(const std::string& text) {
    return text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
}

std::string csv_cell(const std::string& text) {
    const std::string safe = no_formula(text);
    return safe.find_first_of(",;\"\t\r\n") == std::string::npos ? safe : double_quoted(safe);
}

void remove_database(const std::filesystem::path& path) {
    for (const char* ending : {"-wal", "-shm", "-journal", ""})
        std::filesystem::remove(path.string() + ending);
}

}  // namespace throng
