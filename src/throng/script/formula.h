#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/script/syntax.h"

namespace throng {

/// An expression of numbers and names, such as "round(n * share)", computed in 64 bits. It gives
/// the same bits everywhere.
class Formula {
public:
    /// NaN stands for a value that is undefined.
    using Lookup = std::function<double(const std::string& name)>;

    /// See script::parse_formula. Throws InputError, without an origin, saying what is expected.
    explicit Formula(std::string_view text, const std::vector<std::string>& subjects = {});

    /// The names that it uses, each once and with its dots.
    const std::vector<std::string>& names() const { return names_; }

    /// Whether it compares, and is not just a number.
    bool is_condition() const;

    /// `text`, from which it was made, with a number in place of each name but `kept`.
    std::string filled_in(std::string_view text, std::string_view kept, const Lookup& lookup) const;

    /// Finite, or NaN if it depends on a value that is undefined. Throws InputError for a division
    /// by zero and the like.
    double evaluate(const Lookup& lookup) const;

    /// The same, but an operation that fails gives an undefined value.
    double evaluate_leniently(const Lookup& lookup) const;

private:
    double evaluate(const Lookup& lookup, bool is_lenient) const;
    void bind(script::Node& node);

    script::Node root_;  ///< in which a name's `serial` is its index, and no attribute is left
    std::vector<std::string> names_;
};

}  // namespace throng
