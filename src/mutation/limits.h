#pragma once

#include "model/net.h"
#include "support/errors.h"

namespace sogtest::mutation {

/// Returns false if a limit stopped the action that need not stop work on other mutants.
template <class Action>
bool within_limits(Action action) {
  try {
    action();
    return true;
  } catch (const TimeLimitReached&) {
    throw;
  } catch (const LimitReached&) {
    return false;
  } catch (const TokenOverflow&) {
    return false;
  }
}

}  // namespace sogtest::mutation
