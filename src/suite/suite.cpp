#include "suite/suite.h"

#include <stdexcept>
#include <unordered_set>

#include <boost/crc.hpp>
#include <fmt/core.h>

#include "suite/values.h"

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
  deal_missing_values(suite);
  check_and_name_tests(suite);
  return suite;
}

void check_and_name_tests(Suite& suite) {
  const Model& model = *suite.specification.model;
  const auto execution = model.start();
  std::unordered_set<std::string> taken;
  for (const Test& test : suite.tests) taken.insert(test.id);
  for (Test& test : suite.tests) {
    if (!test.id.empty()) continue;
    if (const auto step = first_blocked_step(*execution, test.path)) {
      throw std::logic_error(
          fmt::format("a planned test cannot fire {}", model.id(test.path[*step])));
    }
    test.id = new_test_id(model, test, taken);
  }
}

void add_tests(Suite& suite, std::vector<Test> tests) {
  for (Test& test : tests) suite.tests.emplace_back(std::move(test)).is_extra = true;
  check_and_name_tests(suite);
}

}  // namespace sogtest
