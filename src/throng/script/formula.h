#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

/// Arithmetic on numbers and names, such as "round(n * share)". It gives the same bits everywhere.
class Formula {
public:
    using Lookup = std::function<double(const std::string& name)>;

    /// `text` may start with '='. Throws InputError, without an origin, saying what is expected.
    explicit Formula(std::string_view text);

    /// The names that it uses, each once.
    const std::vector<std::string>& names() const { return names_; }

    /// `text`, from which it was made, with a number in place of each name but `kept`.
    std::string filled_in(std::string_view text, std::string_view kept, const Lookup& lookup) const;

    /// Always finite. Throws InputError for a division by zero and the like.
    double evaluate(const Lookup& lookup) const;

private:
    class Parser;
    /// In postfix order: a number, a name, an operation on the last `arity` results, or a jump.
    struct Term {
        double number = 0;
        int name = -1;
        int arity = 0;
        double (*operation)(double, double) = nullptr;
        std::size_t skips =
            0;  ///< terms; with an arity of 1, only if the result that it takes is 0
        std::size_t place = 0;  ///< of a name in the text
    };

    std::vector<Term> terms_;
    std::vector<std::string> names_;
};

/// Throws InputError unless a formula could use `name`.
void check_variable_name(std::string_view name);

}  // namespace throng
