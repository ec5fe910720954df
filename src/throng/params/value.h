#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace throng {

/// A parameter's value as a file or a caller gives it: nothing, a flag, a whole number, a number,
/// text, a list of values, or a table of named ones.
class Value {
public:
    using List = std::vector<Value>;
    struct Table {
        std::vector<std::string> keys;
        List values;

        /// Null if the key is missing.
        const Value* find(const std::string& key) const;
        void set(const std::string& key, Value value);
        bool operator==(const Table& other) const {
            return keys == other.keys && values == other.values;
        }
    };

    Value() = default;
    Value(bool flag) : data_(flag) {}
    Value(int whole) : data_(std::int64_t{whole}) {}
    Value(std::int64_t whole) : data_(whole) {}
    Value(double number) : data_(number) {}
    Value(const char* text) : data_(std::string(text)) {}
    Value(std::string text) : data_(std::move(text)) {}
    Value(List list) : data_(std::move(list)) {}
    Value(Table table) : data_(std::move(table)) {}

    // Out of line, since every unit would otherwise compile the variant's machinery again.
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();
    bool operator==(const Value& other) const;

    bool is_none() const { return std::holds_alternative<std::monostate>(data_); }
    bool is_flag() const { return std::holds_alternative<bool>(data_); }
    bool is_whole() const { return std::holds_alternative<std::int64_t>(data_); }
    bool is_number() const { return is_whole() || std::holds_alternative<double>(data_); }
    bool is_text() const { return std::holds_alternative<std::string>(data_); }
    bool is_list() const { return std::holds_alternative<List>(data_); }
    bool is_table() const { return std::holds_alternative<Table>(data_); }

    bool flag() const { return std::get<bool>(data_); }
    // NOLINTBEGIN(clang-analyzer-core.uninitialized.UndefReturn): it loses track of the variant
    std::int64_t whole() const { return std::get<std::int64_t>(data_); }
    double number() const {
        return is_whole() ? static_cast<double>(whole()) : std::get<double>(data_);
    }
    // NOLINTEND(clang-analyzer-core.uninitialized.UndefReturn)
    const std::string& text() const { return std::get<std::string>(data_); }
    const List& list() const { return std::get<List>(data_); }
    const Table& table() const { return std::get<Table>(data_); }

private:
    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table> data_;
};

/// The value in TOML, with every digit needed to read the same value back. Nothing is "".
std::string to_toml(const Value& value);

}  // namespace throng
