#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "throng/params/links.h"

namespace throng {

/// A scenario's values, by TOML path ("species.fish.school.sensory_range"), each checked against
/// its declaration. An *origin* says where something was given, such as "reef.toml:12" or "--set",
/// and opens every message about it.
///
/// What is read has its links resolved: `like` is followed, formulas are numbers, and sets are
/// their members. The links stay, so a change reaches all that depends on it.
///
/// Copies share the events, which are linked anew only if they or their variables change. So the
/// cost of one event's edit does not grow with the number of events.
class Settings {
public:
    struct Key {
        std::string path;
        const Parameter* parameter;
    };
    struct Table {
        std::string path;
        const Section* section;
        std::vector<Key> keys;  ///< set or not
    };
    using Given = throng::Given;

    /// `schema` must outlive the settings. `source` is the origin of what nobody set.
    Settings(const Schema& schema, const std::string& source);

    /// Makes a table exist, with those around it. Throws InputError if the schema has none such.
    /// Opening a parameter with parts empties it, for the parts that follow.
    void open(const std::string& table, const std::string& origin);

    /// Checks and stores a value, opening its table. Nothing (`Value()`) restores the default.
    /// Here and below, a path may name one part of a value: "species.fish.speed.bold".
    void set(const std::string& path, const Value& value, const std::string& origin);

    /// The same as open() or set() for each in turn, but faster.
    void give(const std::vector<Given>& all);

    /// The value, or its default, or nothing. Throws InputError for a formula without a value.
    const Value& get(const std::string& path) const;
    bool is_set(const std::string& path) const { return used_at(path).values.contains(path); }

    /// The declaration for a path, whether or not its table exists; null if there is none.
    const Parameter* find(const std::string& path) const;

    /// Every table that exists, in the schema's order within each species, species by name.
    std::vector<Table> tables() const;
    bool has_table(const std::string& table) const { return used_at(table).tables.contains(table); }

    /// The names that stand for the * below `table`, sorted: names("species"), which leaves out
    /// templates, or names("vars").
    std::vector<std::string> names(const std::string& table) const;

    /// Throws InputError for a link that fails, a required parameter that is unset, or a species
    /// that does not exist.
    void check_complete() const;

    /// The paths of the whole values that differ from those of `other`.
    std::vector<std::string> changes_from(const Settings& other) const;

    /// The same values, with no `like`, template or formula left.
    Settings without_links() const;

    Settings without_events() const;

    /// Before and after the links are resolved. Both are valid until the next change.
    const Entries& given() const;
    const Entries& used() const;
    /// The same for less, with at least `path` and what lies below it, unless it is "".
    const Entries& given_at(const std::string& path) const;
    const Entries& used_at(const std::string& path) const;

    /// "ORIGIN: PATH: problem", for a value or a table.
    std::string remark(const std::string& path, std::string_view problem) const;
    /// Throws InputError with that.
    [[noreturn]] void refuse(const std::string& path, std::string_view problem) const;

    /// The model's, with the rules that the scenario declares.
    const Schema& schema() const { return with_rules_ ? *with_rules_ : *schema_; }
    const Schema& model_schema() const { return *schema_; }

private:
    struct LinkedEvents;
    struct Joined;

    /// Like given_at(), but not shared with any copy.
    Entries& own_entries(const std::string& path);
    void link();
    void link_events();
    void forget_joined();
    const Joined& joined() const;

    /// The declaration at `path` if it has parts, and else null.
    const Parameter* with_parts(const std::string& path) const;

    void put_table(const std::string& table, const std::string& origin);
    void put_value(const std::string& path, const Value& value, const std::string& origin);
    const Value& given_whole(const std::string& path) const;

    /// Follows a change of the rules' declarations.
    void declare_rules();

    const Schema* schema_;
    std::shared_ptr<const Schema> with_rules_;
    Entries given_;  // these two without the events
    Entries used_;
    std::shared_ptr<Entries> given_events_ = std::make_shared<Entries>();
    std::shared_ptr<const LinkedEvents> events_;
    std::shared_ptr<Joined> joined_;
};

/// "table.key", or "key" at the top level.
std::string join_path(std::string_view table, std::string_view key);

/// "species.fish" for "species.fish.count"; "" for a key of the top level.
std::string parent_path(std::string_view path);

/// "species.fish" for any path below it; "" for a path of no species.
std::string species_table(const std::string& path);

/// "count" for "species.fish.count".
std::string last_key(std::string_view path);

/// Throws InputError unless `name` may name a species: letters of any script, digits, '_', '-' and
/// spaces. Such a name is safe in a path, a CSV cell and an HDF5 group.
void check_name(std::string_view name);

}  // namespace throng
