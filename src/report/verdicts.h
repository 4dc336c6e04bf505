#pragma once

#include <functional>
#include <string>

#include "conformance/online.h"
#include "conformance/results.h"
#include "formats/json_writer.h"

namespace sogtest {

/// The command line that runs just the test with this id; empty if none is known.
using RerunCommand = std::function<std::string(const std::string& id)>;

/// Indexed by Verdict.
inline constexpr std::array verdict_names{"pass", "fail", "known failure", "inconclusive",
                                          "not run"};
std::string_view name_of(Verdict verdict);

/// The ids of the first transitions, quoted, and how many more there are.
std::string name_first_few(const Model& model, const std::vector<TransitionId>& transitions);

/// What came and what was allowed, and then whatever else is known of the failure.
std::vector<std::string> findings_of(const Failure& failure);
/// The steps so far, and the findings.
std::string describe(const Model& model, const Failure& failure);

/// Why a test did not pass: in one line, and in full.
std::string headline(const TestResult& test);
std::string describe_problems(const Model& model, const TestResult& test,
                              const RerunCommand& rerun);

/// The tests that did not pass, with known failures apart, then the coverage and the counts.
std::string describe(const Model& model, const RunResult& run, const RerunCommand& rerun);
std::string describe(const Model& model, const OnlineResult& result, std::uint64_t seed);

/// Writes an object.
void write_json(const Model& model, const Failure& failure, JsonWriter& json);
/// These write members into the object that is open.
void write_totals(const Model& model, const RunResult& run, JsonWriter& json);
void write_json(const Model& model, const OnlineResult& result, JsonWriter& json);

}  // namespace sogtest
