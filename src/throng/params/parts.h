#pragma once

// Values that are given piece by piece, such as `speed.bold = 1`. See Parameter::parts.

#include <string>

#include "throng/params/parameter.h"

namespace throng {

/// `whole` as a table, with one part changed; nothing takes the part out. Throws InputError.
Value with_part(const Parameter& parameter, const Value& whole, const std::string& key,
                const Value& value);

/// `own`, with the parts that it does not give taken from `inherited`.
Value with_parts_of(const Parameter& parameter, const Value& own, const Value& inherited);

/// `value`, with the defaults of the parts that it does not give.
Value with_default_parts(const Parameter& parameter, const Value& value);

/// Throws InputError, without an origin, if `value` lacks a part that it needs.
void check_parts(const Parameter& parameter, const Value& value);

}  // namespace throng
