#include "suite/suite.h"

#include <stdexcept>
#include <unordered_set>

#include <boost/crc.hpp>
#include <fmt/core.h>

namespace sogtest {
namespace {

/// An id comes from the test's path, so that it stays the same while other tests come and go.
std::string new_test_id(const Model& model, const Path& path,
                        std::unordered_set<std::string>& taken) {
  boost::crc_32_type checksum;
  for (const TransitionId t : path)
    checksum.process_bytes(model.id(t).c_str(), model.id(t).size() + 1);
  for (;; checksum.process_byte(1)) {
    std::string id = fmt::format("{:06x}", checksum.checksum() & 0xffffffU);
    if (taken.insert(id).second) return id;
  }
}

}  // namespace

std::vector<Step> steps_of(const Specification& specification, const Path& path) {
  std::vector<Step> steps;
  for (const TransitionId transition : path) {
    const Action& action = specification.action(transition);
    if (action.send) steps.push_back({Step::Kind::send, *action.send});
    if (action.expect) steps.push_back({Step::Kind::expect, *action.expect});
    if (action.quiet) steps.push_back({Step::Kind::quiet, {}});
  }
  return steps;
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
  Suite suite{std::move(specification), std::move(options), std::move(plan), {}};
  const Model& model = *suite.specification.model;
  const auto execution = model.start();
  std::unordered_set<std::string> taken;
  for (const Path& path : suite.plan.paths) {
    if (const auto step = first_blocked_step(*execution, path)) {
      throw std::logic_error(fmt::format("a planned test cannot fire {}", model.id(path[*step])));
    }
    suite.test_ids.push_back(new_test_id(model, path, taken));
  }
  return suite;
}

}  // namespace sogtest
