#pragma once

#include <optional>

#include "throng/scenario/advance.h"
#include "throng/studio/file_store.h"

namespace throng::studio {

/// One whole run on one thread, a step at a time. Each function throws InputError.
class Trial {
public:
    Trial(const RequestPart& request, const FileStore& files, const Host& host);

    /// Returns the result, once the run is over.
    std::optional<Value> go_on();

private:
    Run run_;
    std::size_t most_values_;
};

/// Whether the value matters, by the test that reports use: see the request `effect`.
Value judge_effect(const RequestPart& groups);

}  // namespace throng::studio
