#include "suite/suite.h"

#include <stdexcept>
#include <unordered_set>

#include <boost/crc.hpp>
#include <fmt/core.h>

#include "plan/splitting.h"
#include "suite/unset_values.h"

namespace sogtest {
namespace {

/// An id comes from the test itself, so that it stays the same while other tests come and go.
std::string new_test_id(const Model& model, const Test& test,
                        std::unordered_set<std::string>& taken) {
  boost::crc_32_type checksum;
  const auto add = [&](const std::string& text) {
    checksum.process_bytes(text.c_str(), text.size() + 1);
  };
  for (const TransitionId transition : test.path) add(model.id(transition));
  for (const auto& entry : test.arguments) {
    for (const auto& value : entry.second) add(value.second);
  }
  if (test.question) {
    add("question");
    std::ranges::for_each(*test.question, add);
  }
  for (;; checksum.process_byte(1)) {
    std::string id = fmt::format("{:06x}", checksum.checksum() & 0xffffffU);
    if (taken.insert(id).second) return id;
  }
}

/// Repeats the shortest start of a test that ends in a label, until that has had a whole round.
void add_tests_for_values(Suite& suite, ArgumentDealer& dealer) {
  const Model& model = *suite.specification.model;
  std::map<LabelId, std::span<const TransitionId>> shortest;
  for (const Test& test : suite.tests) {
    for (const auto& entry : test.arguments) {
      const auto start = std::span(test.path).first(entry.first + 1);
      auto& best = shortest.try_emplace(model.label(start.back()), start).first->second;
      if (start.size() < best.size()) best = start;
    }
  }
  const auto run = model.start();
  std::vector<Test> added;
  for (const auto& [label, start] : shortest) {
    Path path = without_loops(*run, start.first(start.size() - 1));
    path.push_back(start.back());
    while (dealer.is_in_first_round(label)) {
      Test& test = added.emplace_back(Test{.path = path, .arguments = dealer.deal(path)});
      run->restart();
      for (const TransitionId transition : path) run->fire(transition);
      while (dealer.is_in_first_round(label) && run->is_enabled(path.back()) &&
             test.path.size() != suite.options.max_length) {
        test.arguments[test.path.size()] = dealer.deal(label);
        run->fire(test.path.emplace_back(path.back()));
      }
    }
  }
  std::ranges::move(added, std::back_inserter(suite.tests));
}

}  // namespace

Cost Suite::length() const {
  Cost length = 0;
  for (const Test& test : tests) length += std::ssize(test.path);
  return length;
}

std::optional<std::size_t> first_blocked_step(Execution& execution, const Path& path) {
  execution.restart();
  for (std::size_t step = 0; step < path.size(); ++step) {
    if (!execution.is_enabled(path[step])) return step;
    execution.fire(path[step]);
  }
  return std::nullopt;
}

Suite make_suite(Specification specification, PlanOptions options, Plan plan) {
  Suite suite{std::move(specification), std::move(options), std::move(plan.coverage),
              plan.lower_bound};
  for (Path& path : plan.paths) suite.tests.push_back({.path = std::move(path)});
  if (!suite.specification.bindings.domains.empty()) {
    const Wire wire(suite.specification);
    ArgumentDealer dealer(wire, suite.options.seed);
    for (Test& test : suite.tests) test.arguments = dealer.deal(test.path);
    add_tests_for_values(suite, dealer);
  }
  check_and_name_tests(suite);
  std::ranges::move(unset_values(suite), std::back_inserter(suite.coverage.limits));
  return suite;
}

void check_and_name_tests(Suite& suite) {
  add_tests(suite, std::exchange(suite.tests, {}));
}

void add_tests(Suite& suite, std::vector<Test> tests) {
  const Model& model = *suite.specification.model;
  const auto execution = model.start();
  std::unordered_set<std::string> taken;
  for (const Test& test : suite.tests) taken.insert(test.id);
  for (Test& test : tests) {
    if (const auto step = first_blocked_step(*execution, test.path)) {
      throw std::logic_error(
          fmt::format("a planned test cannot fire {}", model.id(test.path[*step])));
    }
    test.id = new_test_id(model, test, taken);
    suite.tests.push_back(std::move(test));
  }
}

}  // namespace sogtest
