#include "throng/studio/protocol/request_part.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "throng/core/error.h"
#include "throng/formats/text_file.h"
#include "throng/params/settings.h"

namespace throng::studio {

RequestPart::RequestPart(const Value& value, std::string name, std::string_view body)
    : value_(&value), name_(std::move(name)), body_(body) {}

void RequestPart::expected(std::string_view form) const {
    const std::string shown = excerpt(value_->is_text() ? value_->text() : to_toml(*value_));
    throw InputError(
        fmt::format("{}: expected {}, not {}", name_, form, is_null() ? "nothing" : shown));
}

RequestPart RequestPart::operator[](const std::string& key) const {
    static const Value null;
    if (!value_->is_table()) expected("an object");
    const Value* member = value_->table().find(key);
    return {member ? *member : null, join_path(name_, key), body_};
}

bool RequestPart::flag() const {
    if (!value_->is_flag()) expected("true or false");
    return value_->flag();
}

const std::string& RequestPart::text() const {
    if (!value_->is_text()) expected("text");
    return value_->text();
}

double RequestPart::number(double low, double high) const {
    if (!value_->is_number() || value_->number() < low || value_->number() > high)
        expected(fmt::format("a number from {} to {}", low, high));
    return value_->number();
}

std::int64_t RequestPart::whole(std::int64_t low, std::int64_t high) const {
    const double number = value_->is_number() ? value_->number() : NAN;
    if (number != std::floor(number) || number < static_cast<double>(low) ||
        number > static_cast<double>(high))
        expected(fmt::format("a whole number from {} to {}", low, high));
    return static_cast<std::int64_t>(number);
}

std::vector<RequestPart> RequestPart::items(std::size_t most) const {
    if (!value_->is_list() || value_->list().size() > most)
        expected(fmt::format("a list of up to {} items", most));
    std::vector<RequestPart> fields;
    fields.reserve(value_->list().size());
    for (const Value& item : value_->list()) fields.emplace_back(item, name_, body_);
    return fields;
}

Point RequestPart::point() const {
    constexpr double farthest = 1e12;
    const std::vector<RequestPart> coordinates = items(3);
    if (coordinates.size() < 2) expected("[x, y, z]");
    Point point{};
    for (std::size_t axis = 0; axis < coordinates.size(); ++axis)
        point[axis] = coordinates[axis].number(-farthest, farthest);
    return point;
}

std::vector<Point> RequestPart::points(std::size_t most) const {
    std::vector<Point> points;
    for (const RequestPart& item : items(most)) points.push_back(item.point());
    return points;
}

AgentName RequestPart::agent() const {
    return {(*this)["species"].text(),
            static_cast<std::uint32_t>((*this)["id"].whole(0, UINT32_MAX))};
}

std::string_view RequestPart::bytes() const {
    const std::int64_t size = std::ssize(body_);
    const std::int64_t offset = (*this)["offset"].whole(0, size);
    const std::int64_t count = (*this)["count"].whole(0, size - offset);
    return body_.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(count));
}

}  // namespace throng::studio
