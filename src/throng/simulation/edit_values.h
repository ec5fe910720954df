#pragma once

#include "throng/simulation/edit.h"

namespace throng {

/// Nothing for a change of agents.
inline std::optional<SetParameters> values_in(const Change& change) {
    if (const auto* one = std::get_if<SetParameter>(&change)) return SetParameters{{*one}};
    if (const auto* several = std::get_if<SetParameters>(&change)) return *several;
    return std::nullopt;
}

}  // namespace throng
