#include "report/verdicts.h"

#include <array>
#include <map>

#include <fmt/format.h>

#include "report/terminal.h"
#include "support/text.h"

namespace sogtest {
namespace {

using Layout = JsonWriter::Layout;

/// Indexed by OnlineResult::Stop.
constexpr std::array stop_names{"steps", "time", "coverage", "failure", "impasse"};

std::string heading_of(const Model& model, const Failure& failure) {
  return fmt::format(
      "  {} {}", failure.is_known ? "Known failure" : "Failure",
      failure.transition ? "at " + quote(model.id(*failure.transition)) : "before the first step");
}

std::string list_findings(const Failure& failure) {
  return fmt::format("    {}\n", fmt::join(findings_of(failure), "\n    "));
}

/// One fault often fails many tests alike. Of those failures, only the earliest in its test is
/// shown with its events.
class Examples {
 public:
  explicit Examples(const RunResult& run) {
    for (const TestResult& test : run.tests) {
      for (const Failure& failure : test.failures) {
        Example& example = examples_[{failure.transition, failure.reason}];
        if (example.failure == nullptr || events_of(failure) < events_of(*example.failure))
          example = {&test, &failure};
      }
    }
  }

  std::string describe_briefly(const Model& model, const Failure& failure) const {
    const Example& example = examples_.at({failure.transition, failure.reason});
    if (example.failure == &failure) return describe(model, failure);
    return fmt::format("{}, as in test {}:\n{}", heading_of(model, failure), example.test->id,
                       list_findings(failure));
  }

 private:
  struct Example {
    const TestResult* test = nullptr;
    const Failure* failure = nullptr;
  };

  static std::size_t events_of(const Failure& failure) {
    return failure.earlier_events + failure.trace.size();
  }

  std::map<std::pair<std::optional<TransitionId>, std::string_view>, Example> examples_;
};

std::string problems_of(const Model& model, const TestResult& test, const RerunCommand& rerun,
                        const std::function<std::string(const Failure&)>& describe_failure) {
  std::string text;
  for (const bool known : {false, true}) {
    for (const Failure& failure : test.failures) {
      if (failure.is_known == known) text += describe_failure(failure);
    }
  }
  if (!test.reason.empty()) text += fmt::format("  {}\n", test.reason);
  if (!test.unreached.empty())
    text += fmt::format("  Not reached: {}\n", name_first_few(model, test.unreached));
  const std::string command = rerun(test.id);
  return command.empty() ? text : text + fmt::format("  Rerun: {}\n", command);
}

}  // namespace

std::string name_first_few(const Model& model, const std::vector<TransitionId>& transitions) {
  constexpr std::size_t shown = 5;
  return quote_first_few(ids_of(model, transitions), shown);
}

void write_json(const Model& model, const Failure& failure, JsonWriter& json) {
  json.open_object();
  if (failure.transition) json.key("transition").string(model.id(*failure.transition));
  json.key("reason").string(failure.reason).key("known").boolean(failure.is_known);
  if (failure.late_by) json.key("answered_after").number(seconds_of(*failure.late_by));
  if (failure.fails_alone) json.key("fails_alone").boolean(*failure.fails_alone);
  json.key("earlier_events").number(failure.earlier_events);
  json.key("trace").strings(failure.trace).close();
}

std::string_view name_of(Verdict verdict) {
  return verdict_names.at(index_of(verdict));
}

std::vector<std::string> findings_of(const Failure& failure) {
  std::vector<std::string> findings{failure.reason};
  if (failure.late_by) {
    findings.push_back(
        fmt::format("an answer came late, after {:.3g} s; if that is in order, raise --timeout",
                    seconds_of(*failure.late_by)));
  }
  if (failure.fails_alone) {
    findings.emplace_back(*failure.fails_alone
                              ? "the test also fails when rerun alone"
                              : "the test did not fail when rerun alone: the system may vary, or "
                                "its reset may not reset");
  }
  return findings;
}

std::string describe(const Model& model, const Failure& failure) {
  std::string text = heading_of(model, failure) + ":\n";
  std::size_t number = failure.earlier_events;
  if (number > 0) text += fmt::format("          ({} before these)\n", count_of(number, "event"));
  for (const std::string& event : failure.trace)
    text += fmt::format("  {:>6}  {}\n", ++number, event);
  return text + list_findings(failure);
}

std::string headline(const TestResult& test) {
  if (test.failures.empty()) return test.reason;
  const auto unknown = std::ranges::find(test.failures, false, &Failure::is_known);
  return unknown != test.failures.end() ? unknown->reason
                                        : "known failure: " + test.failures.front().reason;
}

std::string describe_problems(const Model& model, const TestResult& test,
                              const RerunCommand& rerun) {
  return problems_of(model, test, rerun, [&](const Failure& f) { return describe(model, f); });
}

std::string describe(const Model& model, const RunResult& run, const RerunCommand& rerun) {
  const Examples examples(run);
  const auto briefly = [&](const Failure& f) { return examples.describe_briefly(model, f); };
  std::string text;
  for (const Verdict verdict : {Verdict::known_failure, Verdict::inconclusive, Verdict::fail}) {
    for (const TestResult& test : run.tests) {
      if (test.verdict == verdict)
        text += fmt::format("\nTest {}: {}\n{}", test.id, name_of(verdict),
                            problems_of(model, test, rerun, briefly));
    }
  }
  if (!text.empty()) text += '\n';
  text += fmt::format("Coverage: {} of {} proved by the observations", run.proved.size(),
                      count_of(run.proved.size() + run.unproved.size(), "transition"));
  if (!run.unproved.empty()) text += "; not " + name_first_few(model, run.unproved);
  text += fmt::format("\n{}: {} passed, {} failed", count_of(run.tests.size(), "test"),
                      run.count(Verdict::pass), run.count(Verdict::fail));
  for (const Verdict verdict : {Verdict::known_failure, Verdict::inconclusive, Verdict::not_run}) {
    if (run.count(verdict) > 0)
      text += fmt::format(", {} {}", run.count(verdict), name_of(verdict));
  }
  return text + "\n";
}

std::string describe(const Model& model, const OnlineResult& result, std::uint64_t seed) {
  std::string text = result.failure ? describe(model, *result.failure) : "";
  if (result.doubts > 0)
    text += fmt::format("{} ended without a verdict; in the last, {}\n",
                        count_of(result.doubts, "walk"), result.doubt);
  text += fmt::format("Coverage: {} of {} proved by the observations\n", result.proved.size(),
                      count_of(model.transition_count(), "transition"));
  return text + fmt::format("{}: {} in {}, seed {}, stopped on {}\n", name_of(result.verdict),
                            count_of(result.steps, "step"), count_of(result.resets, "walk"), seed,
                            stop_names.at(index_of(result.stop)));
}

void write_totals(const Model& model, const RunResult& run, JsonWriter& json) {
  constexpr std::array keys{"passed", "failed", "known_failures", "inconclusive", "not_run"};
  for (const Verdict verdict : IdRange<Verdict>(keys.size()))
    json.key(keys.at(index_of(verdict))).number(run.count(verdict));
  json.key("coverage").open_object().key("proved").number(run.proved.size());
  json.key("unproved").strings(ids_of(model, run.unproved)).close();
}

void write_json(const Model& model, const OnlineResult& result, JsonWriter& json) {
  json.key("verdict").string(name_of(result.verdict));
  json.key("stopped_on").string(stop_names.at(index_of(result.stop)));
  json.key("steps").number(result.steps).key("walks").number(result.resets);
  json.key("inconclusive_walks").number(result.doubts);
  json.key("coverage").open_object(Layout::one_line).key("proved").number(result.proved.size());
  json.key("transitions").number(model.transition_count()).close();
  if (result.failure) write_json(model, *result.failure, json.key("failure"));
}

}  // namespace sogtest
