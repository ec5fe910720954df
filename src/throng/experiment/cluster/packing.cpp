#include "throng/experiment/cluster/packing.h"

#include <type_traits>
#include <utility>

#include "throng/scenario/models.h"

// Structs are taken apart by structured bindings, so that a new member stops the compiler here.

namespace throng {
namespace {

enum class Tag : std::uint8_t { none, flag, whole, number, text, list, table };

Tag tag_of(const Value& value) {
    if (value.is_flag()) return Tag::flag;
    if (value.is_number()) return value.is_whole() ? Tag::whole : Tag::number;
    if (value.is_text()) return Tag::text;
    if (value.is_list()) return Tag::list;
    return value.is_table() ? Tag::table : Tag::none;
}

// Each of these lists a struct's members once, for a Packer and an Unpacker alike.

void visit_span(auto& visit, auto& span) {
    auto& [low, high] = span;
    visit(low, high);
}

void visit_axis(auto& visit, auto& axis) {
    auto& [name, label, unit, paths, values, span, is_whole, cases] = axis;
    visit(name, label, unit, paths, values, span, is_whole, cases);
}

/// All but the settings, which have no empty state to be read into.
void visit_experiment(auto& visit, auto& experiment) {
    auto& [title, about, scenario, settings, sets, axes, design, samples, seeds, series, metrics,
           hold, command] = experiment;
    visit(title, about, scenario, sets, axes, design, samples, seeds, series, metrics, hold,
          command);
}

void visit_result(auto& visit, auto& result) {
    auto& [run, seed, error, hash, steps, stopped_by, step_seconds, outcomes, series_steps,
           series_values] = result;
    visit(run, seed, error, hash, steps, stopped_by, step_seconds, outcomes, series_steps,
          series_values);
}

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <Plain T>
using Stored = std::conditional_t<std::is_floating_point_v<T>, double, std::int64_t>;

class Packer {
public:
    explicit Packer(ByteWriter& writer) : writer_(&writer) {}
    void operator()(const auto&... items) { (put(items), ...); }

private:
    template <Plain T>
    void put(T plain) {
        writer_->put(static_cast<Stored<T>>(plain));
    }
    template <class T>
    void put(const std::vector<T>& items) {
        put(items.size());
        for (const T& item : items) put(item);
    }
    template <class T>
    void put(const std::optional<T>& item) {
        put(item.has_value());
        if (item) put(*item);
    }
    void put(const std::string& text) { writer_->put_text(text); }
    void put(const Span& span) { visit_span(*this, span); }
    void put(const Axis& axis) { visit_axis(*this, axis); }
    void put(const Value& value) {
        put(tag_of(value));
        switch (tag_of(value)) {
            case Tag::none:
                break;
            case Tag::flag:
                put(value.flag());
                break;
            case Tag::whole:
                put(value.whole());
                break;
            case Tag::number:
                put(value.number());
                break;
            case Tag::text:
                put(value.text());
                break;
            case Tag::list:
                put(value.list());
                break;
            case Tag::table:
                (*this)(value.table().keys, value.table().values);
                break;
        }
    }

    ByteWriter* writer_;
};

class Unpacker {
public:
    explicit Unpacker(ByteReader& reader) : reader_(&reader) {}
    void operator()(auto&... items) { (get(items), ...); }

    template <class T>
    T next() {
        T item{};
        get(item);
        return item;
    }

private:
    template <Plain T>
    void get(T& plain) {
        plain = static_cast<T>(reader_->get<Stored<T>>());
    }
    template <class T>
    void get(std::vector<T>& items) {
        items.resize(reader_->get_count(sizeof(std::int64_t)));
        for (T& item : items) get(item);
    }
    template <class T>
    void get(std::optional<T>& item) {
        if (next<bool>()) item = next<T>();
    }
    void get(std::string& text) { text = reader_->get_text(); }
    void get(Span& span) { visit_span(*this, span); }
    void get(Axis& axis) { visit_axis(*this, axis); }
    void get(Value::Table& table) { (*this)(table.keys, table.values); }
    void get(Value& value) {
        switch (next<Tag>()) {
            case Tag::none:
                break;
            case Tag::flag:
                value = next<bool>();
                break;
            case Tag::whole:
                value = next<std::int64_t>();
                break;
            case Tag::number:
                value = next<double>();
                break;
            case Tag::text:
                value = next<std::string>();
                break;
            case Tag::list:
                value = next<Value::List>();
                break;
            case Tag::table:
                value = next<Value::Table>();
                break;
        }
    }

    ByteReader* reader_;
};

void pack_settings(Packer& put, const Settings& settings) {
    const Entries& given = settings.given();
    for (const ModelType* model : all_models())
        if (&model->schema == &settings.model_schema()) put(model->name);
    put(given.tables.at(""), given.tables.size() + given.values.size());
    for (const auto& [path, origin] : given.tables) put(path, Value(), origin);
    for (const auto& [path, entry] : given.values) put(path, entry.value, entry.origin);
}

Settings unpack_settings(Unpacker& get) {
    const ModelType& model = find_model(get.next<std::string>());
    Settings settings(model.schema, get.next<std::string>());
    std::vector<Settings::Given> all(get.next<std::size_t>());
    for (auto& [path, value, origin] : all) get(path, value, origin);
    settings.give(all);
    return settings;
}

}  // namespace

void pack(ByteWriter& writer, const Experiment& experiment) {
    Packer put(writer);
    pack_settings(put, experiment.settings);
    visit_experiment(put, experiment);
}

Experiment unpack_experiment(ByteReader& reader) {
    Unpacker get(reader);
    Experiment experiment{.settings = unpack_settings(get)};
    visit_experiment(get, experiment);
    return experiment;
}

void pack(ByteWriter& writer, const InputFiles& files) {
    Packer put(writer);
    put(files.size());
    for (const auto& [path, bytes] : files) put(path, bytes);
}

InputFiles unpack_files(ByteReader& reader) {
    Unpacker get(reader);
    InputFiles files;
    for (auto left = get.next<std::size_t>(); left > 0; --left) get(files[get.next<std::string>()]);
    return files;
}

void pack(ByteWriter& writer, const RunResult& result) {
    Packer put(writer);
    visit_result(put, result);
}

RunResult unpack_result(ByteReader& reader) {
    Unpacker get(reader);
    RunResult result;
    visit_result(get, result);
    return result;
}

}  // namespace throng
