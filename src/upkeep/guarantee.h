#pragma once

#include "suite/suite.h"

namespace sogtest {

/// The tests that a `complete` suite lacks for its guarantee, with the coverage that it has once
/// they are added. There are none if its own tests make the whole argument. Throws InputError if
/// the options do not fit the model.
Plan lacking_tests(const Suite& suite, std::int64_t effort, Budget& budget);

/// Drops each path that a test begins with.
void drop_starts_of(const std::vector<Test>& tests, std::vector<Path>& paths);

}  // namespace sogtest
