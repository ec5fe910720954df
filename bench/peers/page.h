#pragma once

#include <string>
#include <vector>

#include "result.h"

namespace throng::bench {

/// To three digits, without an exponent: "0.0123", "45.6", "1,230,000".
std::string figure(double number);

/// A table in Markdown.
std::string table_of(const std::vector<Result>& results);

/// The README's sentence on `fish-school`, whose peers are Numba and then Mesa.
std::string headline_of(const Result& result);

/// `page` with `text` between its marks <!-- MARK --> and <!-- /MARK -->. Throws InputError unless
/// each is there once, in this order.
std::string with_text(const std::string& page, const std::string& mark, const std::string& text);

/// The same for lines that stand apart from the marks.
std::string with_figures(const std::string& page, const std::string& text,
                         const std::string& mark = "peers");

}  // namespace throng::bench
