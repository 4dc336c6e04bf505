#include "plan/landmarks.h"

#include <set>

namespace sogtest {
namespace {

class Separator {
 public:
  /// Transitions that fire at least `threshold` times count as firing.
  Separator(const Net& net, const Facts& facts, std::span<const double> firings, double threshold,
            Budget& budget)
      : facts_(facts),
        firings_(firings),
        threshold_(threshold),
        budget_(budget),
        reached_(facts.size()),
        zone_(facts.size()),
        entries_(net.transition_count()) {
    budget.spend_on(4 * net.size());
    PerTransition<std::size_t> missing(net.transition_count());
    for (const FactId fact : facts.ids()) {
      if (facts[fact].shortfall(net.initial()) <= 0) reached_.insert(fact);
    }
    const auto enable = [&](TransitionId t) {
      if (!fires(t)) return;
      for (const Facts::Help& help : facts.helps(t)) reached_.insert(help.fact);
    };
    for (const TransitionId t : net.transitions()) {
      if ((missing[t] = facts.needs(t).size()) == 0) enable(t);
    }
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      for (const TransitionId t : facts.needed_by(reached_.members()[next])) {
        if (--missing[t] == 0) enable(t);
      }
    }
  }

  bool is_reached(FactId fact) const { return reached_.contains(fact); }

  /// The transitions that can be first to enter a zone of unreached facts around `fact`.
  std::vector<TransitionId> landmark(FactId fact) {
    zone_.clear();
    entries_.clear();
    zone_.insert(fact);
    for (std::size_t next = 0; next < zone_.size(); ++next) {
      for (const Facts::Help& help : facts_.helpers(zone_.members()[next])) {
        budget_.spend(10);
        if (starts_in_zone(help.transition)) continue;
        const auto needs = facts_.needs(help.transition);
        const auto unreached =
            std::ranges::find_if(needs, [&](FactId f) { return !is_reached(f); });
        if (fires(help.transition) && unreached != needs.end()) {
          zone_.insert(*unreached);
        } else {
          entries_.insert(help.transition);
        }
      }
    }
    std::vector<TransitionId> entries = entries_.members();
    std::erase_if(entries, [&](TransitionId t) { return starts_in_zone(t); });
    std::ranges::sort(entries);
    return entries;
  }

 private:
  bool fires(TransitionId transition) const { return firings_[index_of(transition)] >= threshold_; }
  bool starts_in_zone(TransitionId transition) const {
    return std::ranges::any_of(facts_.needs(transition),
                               [&](FactId f) { return zone_.contains(f); });
  }

  const Facts& facts_;
  std::span<const double> firings_;
  double threshold_;
  Budget& budget_;
  IdSet<FactId> reached_;
  IdSet<FactId> zone_;
  TransitionSet entries_;
};

}  // namespace

std::vector<SuiteProgram::Row> violated_landmarks(const Problem& problem, const Facts& facts,
                                                  std::span<const double> firings, Budget& budget) {
  constexpr double least_violation = 0.01;
  IdSet<FactId> needed(facts.size());
  for (const TransitionId target : problem.targets) {
    for (const FactId fact : facts.needs(target)) needed.insert(fact);
  }
  const Allowance allowance(budget, 200 * static_cast<Work>(problem.net.size()));
  std::set<std::vector<TransitionId>> seen;
  std::vector<SuiteProgram::Row> rows;
  for (const double threshold : {1e-6, 0.4, 0.99}) {
    Separator separator(problem.net, facts, firings, threshold, budget);
    for (const FactId fact : needed) {
      if (separator.is_reached(fact) || allowance.is_spent()) continue;
      const auto [landmark, is_new] = seen.insert(separator.landmark(fact));
      SuiteProgram::Row row{{}, 1};
      double fired = 0;
      for (const TransitionId t : *landmark) {
        row.terms.push_back({SuiteProgram::column_of(t), 1});
        fired += firings[index_of(t)];
      }
      if (is_new && fired < 1 - least_violation) rows.push_back(std::move(row));
    }
    if (!rows.empty()) break;
  }
  return rows;
}

}  // namespace sogtest
