#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "throng/experiment/run_set.h"

namespace throng {

/// What a message between ranks is about: its first byte. Rank 0 leads, and the others follow.
enum class Subject : std::uint8_t {
    // From rank 0. It may dismiss the others at any time.
    job,      ///< the version, --threads, --simd, the runs and their input files
    begin,    ///< about how many runs this rank can expect
    runs,     ///< the answer to a wish: run numbers, or none if no more will come
    halt,     ///< abandon the runs in progress
    dismiss,  ///< the status to exit with
    // To rank 0.
    ready,    ///< the answer to a job: this rank's threads
    wish,     ///< for so many runs
    result,   ///< of one run
    idle,     ///< this rank has sent its last result
    failure,  ///< why this rank cannot go on
    goodbye,  ///< the answer to a dismissal, and this rank's last message
};

/// The rest of a message. It travels as MessagePack, which keeps any bytes and every bit of a
/// number.
using Content = nlohmann::json;

std::shared_ptr<const std::string> compose(Subject subject, const Content& content = {});

inline Subject subject_of(const std::string& message) {
    return static_cast<Subject>(message.front());
}

Content content_of(const std::string& message);

/// Keeps where each value was given, so that a run fails in the same words on every rank.
Content pack(const RunSet& runs);
/// `execution` is resolved. Throws InputError.
std::unique_ptr<RunSet> unpack_runs(const Content& content, const ExecutionOptions& execution);

Content pack(const RunResult& result);
RunResult unpack_result(const Content& content);

}  // namespace throng
