#pragma once

#include <string>

#include "report/html.h"
#include "report/merge.h"
#include "report/sequence_diagram.h"

namespace sogtest {

/// The last events before a failure, between the system and each of the tester's connections.
SequenceDiagram diagram_of(const Failure& failure, const Bindings& bindings);

/// A box for each test that ran and did not pass, failures first; empty if there is none.
std::string problems_html(const Specification& specification, const MergedRun& merged);

Tone tone_of(Verdict verdict);
/// A test's id, linked to its box if it has one.
std::string test_link(const TestResult& test);

}  // namespace sogtest
