#pragma once

// The headers of messages are Values, which hold all that JSON does. These make them.

#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "throng/params/value.h"
#include "throng/simulation/scenery.h"

namespace throng::studio {

inline Value::Table object(std::initializer_list<std::pair<const char*, Value>> members) {
    Value::Table table;
    for (const auto& [key, value] : members) {
        table.keys.emplace_back(key);
        table.values.push_back(value);
    }
    return table;
}

template <class Integer>
Value whole(Integer number) {
    return static_cast<std::int64_t>(number);
}

template <class Item>
Value or_null(const std::optional<Item>& item) {
    return item ? Value(*item) : Value();
}

template <class Items, class Convert>
Value list_of(const Items& items, const Convert& convert) {
    Value::List list;
    list.reserve(items.size());
    for (const auto& item : items) list.emplace_back(convert(item));
    return list;
}

/// Of numbers or texts. A Point is such a list.
template <class Items>
Value list_of(const Items& items) {
    return Value::List(items.begin(), items.end());
}

}  // namespace throng::studio
