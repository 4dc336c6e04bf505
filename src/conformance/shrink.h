#pragma once

#include "conformance/test_runner.h"

namespace sogtest {

struct Reproduction {
  Test test;
  Failure failure;
  bool is_confirmed = false;  ///< Whether the test has failed when run as a test.
};

/// A short test that still fails, found by running candidates on the system: first the shortest way
/// to the failing transition, then ever smaller cuts (Zeller and Hildebrandt, 2002).
Reproduction shrink(const Failure& failure, const Model& model, TestRunner& runner,
                    const std::function<bool()>& may_go_on);

}  // namespace sogtest
