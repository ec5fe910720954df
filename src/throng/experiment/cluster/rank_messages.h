#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "throng/core/bytes.h"

namespace throng {

/// What a message between ranks is about: its first byte. Rank 0 leads, and the others follow.
enum class Subject : std::uint8_t {
    // From rank 0. It may dismiss the others at any time.
    job,      ///< the version, --threads, --simd, the experiment and its input files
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

/// A message whose content `write` puts into a ByteWriter.
template <class Write>
std::shared_ptr<const std::string> compose(Subject subject, const Write& write) {
    const auto bytes = std::make_shared<std::string>(1, static_cast<char>(subject));
    ByteWriter writer([&](std::string_view piece) { *bytes += piece; });
    write(writer);
    return bytes;
}

inline std::shared_ptr<const std::string> compose_number(Subject subject, std::int64_t number = 0) {
    return compose(subject, [&](ByteWriter& writer) { writer.put(number); });
}

inline Subject subject_of(const std::string& message) {
    return static_cast<Subject>(message.front());
}

inline ByteReader content_of(const std::string& message) {
    return ByteReader(std::string_view(message).substr(1));
}

}  // namespace throng
