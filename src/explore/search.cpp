#include "explore/search.h"

#include <algorithm>

#include <fmt/core.h>

#include "support/errors.h"
#include "support/text.h"

namespace sogtest::exploration {

Search::Search(Driver& nodes, Judge& judge, Budget& budget, const ExploreOptions& chosen)
    : driver(nodes),
      cluster(nodes.cluster()),
      options(chosen),
      symmetry(cluster, nodes.values()),
      judge_(&judge),
      budget_(&budget) {}

void Search::begin_run() {
  if (runs_ == options.max_runs)
    throw LimitReached(fmt::format("the limit of {} was reached", count_of(runs_, "run")));
  budget_->set_stage(fmt::format("run {}, {}", ++runs_, count_of(digests_.size(), "outcome")));
}

void Search::hold(std::size_t bytes) {
  held_ += bytes;
  budget_->spend_on(bytes);
  if (held_ + driver.values().bytes() + symmetry.bytes() + judge_->bytes() >
      budget_->memory_limit())
    budget_->exceed_memory();
}

void Search::reach_quiet(const GlobalState& state) {
  std::string key = symmetry.canonical(outcome_of(state)).key;
  const bool is_violation = judge_->of_outcome(state).has_value();
  if (!digests_.contains(key)) {
    digests_.emplace(key, symmetry.digest(state));
    hold(key.size() + 3 * bytes_per_entry);
  }
  if (is_violation) note_violation(std::move(key));
}

void Search::cut_short(const GlobalState& state) {
  if (judge_->of_events(state.events)) note_violation(key_of(state.events));
}

bool Search::cuts_at_depth(const GlobalState& state) {
  if (path.size() < options.max_depth) return false;
  is_cut_ = true;
  cut_short(state);
  return true;
}

void Search::note_violation(std::string key) {
  violating_.insert(std::move(key));
  if (!violation_) violation_ = path;
  if (!options.keeps_going) throw Stop();
}

Exploration Search::summary() const {
  Exploration result{.runs = runs_, .violations = violating_.size(), .semantic = semantic};
  for (const auto& entry : digests_) result.outcomes.push_back(entry.second);
  std::ranges::sort(result.outcomes);
  if (is_cut_) result.incomplete = fmt::format("runs were cut after {} steps", options.max_depth);
  return result;
}

}  // namespace sogtest::exploration
