#pragma once

#include "exports/test_case.h"
#include "suite/suite.h"

namespace sogtest {

/// Makes a test case of each test, which judges as `replay` does. The wire says what the suite's
/// labels are. Throws InputError, naming the cause, for a test that no test case can express.
TestCases derive_test_cases(const Suite& suite, const Wire& wire, Budget& budget);

}  // namespace sogtest
