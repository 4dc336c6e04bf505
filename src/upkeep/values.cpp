#include "upkeep/values.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "plan/splitting.h"

namespace sogtest {
namespace {

/// What one step's values show, in words.
std::vector<std::string> combinations_in(const Variables& values, bool wants_pairs) {
  std::vector<std::string> singles;
  for (const auto& [name, value] : values) singles.push_back(fmt::format("{} = {:?}", name, value));
  if (!wants_pairs || singles.size() == 1) return singles;
  std::vector<std::string> pairs;
  for (std::size_t b = 0; b < singles.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) pairs.push_back(singles[a] + " and " + singles[b]);
  }
  return pairs;
}

/// Follows what each label has still to send, of one whole round of the dealer's.
class Rounds {
 public:
  struct Round {
    std::vector<Variables> rows;
    std::set<std::string> unsent;
    /// The shortest start of a test that ends in the label.
    std::span<const TransitionId> approach;
  };

  explicit Rounds(const Suite& suite)
      : wire_(suite.specification), dealer_(wire_, suite.options.seed) {
    for (const Test& test : suite.tests) {
      for (std::size_t step = 0; step < test.path.size(); ++step) note_step(test, step);
    }
  }

  const std::map<LabelId, Round>& by_label() const { return rounds_; }

  /// Gives each step values, unless it has some that fit. Those still unsent go first.
  void fill(Test& test, std::size_t first_step = 0) {
    for (std::size_t step = first_step; step < test.path.size(); ++step) {
      const LabelId label = wire_.model().label(test.path[step]);
      if (!rounds_.contains(label)) {
        test.arguments.erase(step);
      } else if (!fits(test, step)) {
        test.arguments[step] = deal(label);
      }
    }
  }

 private:
  void note_step(const Test& test, std::size_t step) {
    const LabelId label = wire_.model().label(test.path[step]);
    if (!rounds_.contains(label) && parameters_of(wire_[label], wire_.bindings()).empty()) return;
    Round& round = round_of(label);
    if (round.approach.empty() || step + 1 < round.approach.size())
      round.approach = std::span(test.path).first(step + 1);
    if (fits(test, step)) send(round, test.arguments.at(step));
  }

  Round& round_of(LabelId label) {
    Round& round = rounds_[label];
    while (round.rows.empty() || dealer_.is_in_first_round(label)) {
      const Variables& row = round.rows.emplace_back(dealer_.deal(label));
      for (std::string& combination : combinations_in(row, wire_.bindings().covers_pairs))
        round.unsent.insert(std::move(combination));
    }
    return round;
  }

  bool fits(const Test& test, std::size_t step) const {
    return has_fitting_values(test, step, wire_[test.path[step]], wire_.bindings());
  }

  /// Returns whether the values show something new.
  bool send(Round& round, const Variables& values) const {
    const std::size_t before = round.unsent.size();
    for (const std::string& combination : combinations_in(values, wire_.bindings().covers_pairs))
      round.unsent.erase(combination);
    return round.unsent.size() < before;
  }

  Variables deal(LabelId label) {
    Round& round = rounds_.at(label);
    for (; !round.unsent.empty(); round.rows.pop_back()) {
      if (send(round, round.rows.back())) return round.rows.back();
    }
    return dealer_.deal(label);
  }

  Wire wire_;
  ArgumentDealer dealer_;
  std::map<LabelId, Round> rounds_;
};

}  // namespace

bool has_fitting_values(const Test& test, std::size_t step, const Exchange& exchange,
                        const Bindings& bindings) {
  const std::vector<std::string> names = parameters_of(exchange, bindings);
  const auto values = test.arguments.find(step);
  if (values == test.arguments.end()) return names.empty();
  const auto is_declared = [&](const Variables::value_type& entry, const std::string& name) {
    return entry.first == name && std::ranges::count(bindings.domains.at(name), entry.second) > 0;
  };
  return std::ranges::equal(values->second, names, is_declared);
}

std::vector<std::string> unsent_values(const Suite& suite) {
  std::vector<std::string> unsent;
  if (suite.specification.bindings.domains.empty()) return unsent;
  const Rounds rounds(suite);
  for (const auto& [label, round] : rounds.by_label()) {
    for (const std::string& combination : round.unsent) {
      unsent.push_back(
          fmt::format("{} with {}", suite.specification.model->labels()[label], combination));
    }
  }
  return unsent;
}

void deal_missing_values(Suite& suite) {
  if (suite.specification.bindings.domains.empty()) {
    for (Test& test : suite.tests) test.arguments.clear();
    return;
  }
  Rounds rounds(suite);
  for (Test& test : suite.tests) rounds.fill(test);

  const auto run = suite.specification.model->start();
  std::vector<Test> added;
  for (const auto& [label, round] : rounds.by_label()) {
    const TransitionId sender = round.approach.back();
    while (!round.unsent.empty()) {
      Test& test = added.emplace_back();
      test.path = without_loops(*run, round.approach.first(round.approach.size() - 1));
      while (!round.unsent.empty() && run->is_enabled(sender) &&
             test.path.size() != suite.options.max_length) {
        run->fire(test.path.emplace_back(sender));
        rounds.fill(test, test.arguments.empty() ? 0 : test.path.size() - 1);
      }
    }
  }
  std::ranges::move(added, std::back_inserter(suite.tests));
}

}  // namespace sogtest
