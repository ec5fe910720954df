#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "throng/params/value.h"

struct sqlite3;
struct sqlite3_stmt;

namespace throng {

/// Whether all who open a file are sure to be on one machine.
enum class FileSystem { local, shared };
FileSystem file_system_of(const std::filesystem::path& folder);

/// An SQLite file. Here and in Statement, a damaged file or a place that cannot be written gives
/// InputError, and any other failure std::runtime_error; both name the file.
class Database {
public:
    enum class Access { read, write };

    Database(std::filesystem::path path, Access access);

    const std::filesystem::path& path() const { return path_; }

    /// Sets up for writing that outlives a kill, and tells whether commits are cheap. Where they
    /// are, the file needs end_logging() to be whole without others.
    bool start_logging(FileSystem kind) const;
    void end_logging() const;

    void execute(const std::string& sql) const;
    /// The same without waiting for others who have the file open, and whether it worked.
    bool attempt(const std::string& sql) const;
    /// The first cell that a query gives.
    std::int64_t whole(const std::string& sql) const;

private:
    friend class Statement;
    struct Close {
        void operator()(sqlite3* handle) const;
    };

    void check(int status) const;

    std::filesystem::path path_;
    std::unique_ptr<sqlite3, Close> handle_;
};

/// With the files that SQLite keeps beside it.
void remove_database(const std::filesystem::path& path);

/// One prepared statement, which must not outlive its database.
class Statement {
public:
    Statement(const Database& database, const std::string& sql);

    /// Starts anew, with a value for each ?. Nothing and NaN are NULL, and flags, lists and tables
    /// are their TOML.
    Statement& with(const Value::List& values);

    /// Goes to the next row, if there is one.
    bool step();

    /// Ends a query before its last row, so that it holds no lock.
    void reset();

    // The cells of the present row. NULL reads as 0, as NaN and as empty text.
    std::int64_t whole(int column) const;
    double number(int column) const;
    std::string text(int column) const;

private:
    struct Finalize {
        void operator()(sqlite3_stmt* handle) const;
    };

    const Database* database_;
    std::unique_ptr<sqlite3_stmt, Finalize> handle_;
};

/// All that happens until commit() is stored together, or not at all. It may lie within another.
class Transaction {
public:
    explicit Transaction(const Database& database);
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void commit();

private:
    const Database* database_;
    bool committed_ = false;
};

/// `text` between double quotes, with its own doubled: a name in SQL, or a cell in CSV.
std::string double_quoted(std::string_view text);

/// Text as a cell, which a spreadsheet takes for neither a formula nor several cells.
std::string csv_cell(const std::string& text);

/// With a mark before what a spreadsheet would take for a formula.
std::string no_formula(const std::string& text);

}  // namespace throng
