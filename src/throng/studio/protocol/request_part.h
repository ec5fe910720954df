#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "throng/params/value.h"
#include "throng/simulation/scenery.h"

namespace throng::studio {

struct AgentName {
    std::string species;
    std::uint32_t id = 0;

    bool operator==(const AgentName&) const = default;
};

/// A part of a request, which must outlive it. Each function throws InputError, with the part's
/// name, if it has another form.
class RequestPart {
public:
    RequestPart(const Value& value, std::string name, std::string_view body);

    /// A member that is missing is null.
    RequestPart operator[](const std::string& key) const;
    bool is_null() const { return value_->is_none(); }
    const Value& value() const { return *value_; }

    bool flag() const;
    const std::string& text() const;
    double number(double low, double high) const;
    std::int64_t whole(std::int64_t low, std::int64_t high) const;
    std::vector<RequestPart> items(std::size_t most) const;
    Point point() const;
    std::vector<Point> points(std::size_t most) const;
    AgentName agent() const;
    /// Those of a Span.
    std::string_view bytes() const;

    [[noreturn]] void expected(std::string_view form) const;

private:
    const Value* value_;
    std::string name_;
    std::string_view body_;
};

}  // namespace throng::studio
