#pragma once

#include "throng/agents/engine.h"
#include "throng/model/edit.h"

namespace throng {

/// Applies an edit, or throws InputError and changes nothing.
void apply_edit(Engine& engine, const Edit& edit);

}  // namespace throng
