#pragma once

#include "throng/agents/setup/model.h"
#include "throng/simulation/explanation.h"

namespace throng {

/// A script compiled anew so that it tells the value of each line, and what it has told.
class ScriptTrace {
public:
    ScriptTrace(const Model& model, const Script& script);

    const script::Program& program() const { return program_; }

    /// A line that is reached several times keeps its last value.
    void note(Word site, const std::array<Word, 3>& values);

    /// The ranges within which it senses others.
    std::vector<Explanation::Zone> zones() const;
    Explanation::Script lines() && { return std::move(told_); }

private:
    const Model& model_;
    script::Program program_;
    Explanation::Script told_;
};

}  // namespace throng
