#pragma once

#include <functional>
#include <vector>

#include "plan/draft.h"
#include "plan/workshop.h"

namespace sogtest {

/// Ruin and recreate (Schrimpf et al., 2000): breaks a little of the suite, covers again what that
/// lost, and keeps the result unless it is longer; now and then a slightly longer one too.
/// `report` sees every whole suite, and returns whether to go on.
void anneal(Workshop& workshop, std::vector<Path> tests, Work work,
            const std::function<bool(const Draft&)>& report);

}  // namespace sogtest
