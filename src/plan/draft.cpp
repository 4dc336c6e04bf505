#include "plan/draft.h"

namespace sogtest {

Draft::Draft(const Problem& problem, std::vector<Path> tests)
    : problem_(&problem),
      tests_(std::move(tests)),
      tally_(problem.net.transition_count(), problem.targets),
      cost_(problem.cost_of(tests_)) {
  for (const Path& test : tests_) tally_.add(test);
}

std::span<const TransitionId> Draft::take(std::size_t test) {
  tally_.remove(tests_[test]);
  cost_ -= problem_->cost_of(tests_[test]);
  return history_.emplace_back(test, std::exchange(tests_[test], {})).second;
}

void Draft::put(std::size_t test, Path path) {
  cost_ += problem_->cost_of(path);
  tests_[test] = std::move(path);
}

std::size_t Draft::free_test() {
  if (tests_.empty() || !tests_.back().empty()) tests_.emplace_back();
  return tests_.size() - 1;
}

void Draft::roll_back(Checkpoint checkpoint) {
  for (; history_.size() > checkpoint; history_.pop_back()) {
    auto& [test, old] = history_.back();
    tally_.add(old);
    tally_.remove(tests_[test]);
    cost_ += problem_->cost_of(old) - problem_->cost_of(tests_[test]);
    tests_[test] = std::move(old);
  }
}

void Draft::commit() {
  history_.clear();
  std::erase_if(tests_, [](const Path& test) { return test.empty(); });
}

}  // namespace sogtest
