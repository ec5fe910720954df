#pragma once

#include <string>
#include <utility>

#include "throng/core/error.h"
#include "throng/params/value.h"

namespace throng::studio {

/// The origin of the values that the page sets. Messages go to the page without it.
inline constexpr const char* page_origin = "the change";

class MissingFile : public InputError {
public:
    MissingFile(const std::string& message, std::string name)
        : InputError(message), file(std::move(name)) {}

    std::string file;
};

// Both are for the exception that is being handled.

std::string failure_text();

/// The protocol's Failure. It has a line if the message opens with one of `scenario`.
Value describe_failure(const std::string& scenario);

}  // namespace throng::studio
