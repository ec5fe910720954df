#include "throng/experiment/identity.h"

#include <fmt/core.h>

#include <cstdlib>
#include <set>

#include "throng/experiment/shared_inputs.h"
#include "throng/experiment/sweep/results.h"
#include "throng/params/common_schemas.h"
#include "throng/scenario/built_in.h"
#include "throng/scenario/scenario.h"
#include "throng/scenario/text/toml_text.h"

namespace throng {
namespace {

std::string described(const Axis& axis) {
    if (axis.span) return fmt::format("{}={}:{}", axis.name, axis.span->low, axis.span->high);
    if (axis.cases.empty()) return fmt::format("{}={}", axis.name, to_toml(axis.values));
    Value::Table cases;
    for (std::size_t index = 0; index < axis.cases.size(); ++index) {
        Value::Table given;
        for (std::size_t i = 0; i < axis.paths.size(); ++i)
            if (!axis.cases[index][i].is_none()) given.set(axis.paths[i], axis.cases[index][i]);
        cases.set(axis.values[index].text(), given);
    }
    return fmt::format("{}={}", axis.name, to_toml(cases));
}

/// The part of a long value around the first place at which it differs from the other.
std::string near_difference(const std::string& text, const std::string& other) {
    constexpr std::size_t room = 70;
    if (text.empty()) return "none";
    if (text.size() <= room) return text;
    std::size_t first = 0;
    while (first < text.size() && first < other.size() && text[first] == other[first]) ++first;
    const auto whole_letter = [&](std::size_t at) {
        while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80U) ++at;
        return at;
    };
    const std::size_t begin = first < room - 10 ? 0 : whole_letter(first - room / 2);
    const std::size_t end = whole_letter(begin + room);
    return (begin > 0 ? "..." : "") + text.substr(begin, end - begin) +
           (end < text.size() ? "..." : "");
}

std::string value_in(const Identity& identity, const std::string& key) {
    const auto found = identity.find(key);
    return found == identity.end() ? "" : found->second;
}

std::string differences(const Identity& stored, const Identity& wanted) {
    constexpr std::size_t max_lines = 8;
    std::set<std::string> keys;
    for (const Identity* identity : {&stored, &wanted})
        for (const auto& entry : *identity) keys.insert(entry.first);
    // Another release may have other parameters, which would bury the cause.
    if (value_in(stored, release_key) != value_in(wanted, release_key)) keys = {release_key};

    std::string lines;
    std::size_t count = 0;
    for (const std::string& key : keys) {
        const std::string held = value_in(stored, key);
        const std::string asked = value_in(wanted, key);
        const bool may_grow =
            key == "seeds" || (key == "samples" && value_in(wanted, "design") == "sobol");
        if (held == asked || (may_grow && count_in(stored, key) < count_in(wanted, key))) continue;
        if (++count > max_lines) continue;
        lines += fmt::format("  {}: {} there, {} here\n", key, near_difference(held, asked),
                             near_difference(asked, held));
    }
    if (count > max_lines) lines += fmt::format("  and {} more\n", count - max_lines);
    return lines;
}

}  // namespace

std::int64_t count_in(const Identity& identity, const std::string& key) {
    return std::strtoll(value_in(identity, key).c_str(), nullptr, 10);
}

Identity identity_of(const SweepContext& context) {
    const Experiment experiment = with_paths(context.plan().experiment(), [&](const auto& path) {
        return "a file with the digest " + context.inputs().digest(path);
    });
    Identity identity = {{release_key, std::string(version())},
                         {"design", name_of(experiment.design)},
                         {"seeds", std::to_string(experiment.seeds)},
                         {"series", to_toml(experiment.series)}};
    if (experiment.samples > 0) identity["samples"] = std::to_string(experiment.samples);
    for (std::size_t i = 0; i < experiment.axes.size(); ++i)
        identity[fmt::format("axis {}", i + 1)] = described(experiment.axes[i]);
    // As written out, a scenario is the same whether or not its file spells out the defaults.
    for (const TomlEntry& entry : read_toml(write_scenario(experiment.settings))) {
        if (entry.path == "format" || entry.path == "title" || entry.path == "about" ||
            is_aside_from_run(entry.path))
            continue;
        identity[entry.path] = entry.value.is_none() ? "a table" : to_toml(entry.value);
    }
    return identity;
}

std::optional<Identity> checked_identity(const Database& database, const Identity& wanted) {
    // A kill may have come between making the file and its tables.
    if (database.whole("SELECT count(*) FROM sqlite_master") == 0) return std::nullopt;
    check_results_format(database);
    Identity stored;
    for (Statement rows(database, "SELECT key, value FROM experiment"); rows.step();)
        stored[rows.text(0)] = rows.text(1);
    const std::string lines = differences(stored, wanted);
    if (lines.empty()) return stored;
    throw InputError(
        fmt::format("{}: this folder holds a different experiment:\n{}Choose another folder, or "
                    "replace its results with --force.",
                    database.path().parent_path().string(), lines));
}

void store_identity(const Database& database, const Identity& identity) {
    database.execute(
        "CREATE TABLE IF NOT EXISTS experiment (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID");
    Statement add(database, "REPLACE INTO experiment VALUES (?, ?)");
    for (const auto& [key, value] : identity) add.with({key, value}).step();
}

}  // namespace throng
