#pragma once

// A message's bytes: the length of a JSON header, the header, padding, and a body of arrays.

#include <string>
#include <string_view>
#include <vector>

#include "throng/params/value.h"

namespace throng::studio {

struct Message {
    Value header;           ///< a table
    std::string_view body;  ///< part of the bytes that were unpacked
};

/// Throws InputError.
Message unpack(std::string_view bytes);

/// The id of a message that cannot be unpacked, if it shows one, so that it still gets an answer.
Value salvaged_id(std::string_view bytes);

/// A number that is not finite becomes null, and a byte that is not UTF-8 becomes U+FFFD.
std::string pack(const Value& header, std::string_view body = {});

/// Collects the arrays of a message.
class Body {
public:
    /// Returns the Span.
    template <class Item>
    Value add(const std::vector<Item>& items) {
        return add({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)},
                   items.size());
    }
    std::string_view bytes() const { return bytes_; }

private:
    Value add(std::string_view bytes, std::size_t count);

    std::string bytes_;
};

}  // namespace throng::studio
