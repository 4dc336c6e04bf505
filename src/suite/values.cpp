#include "suite/values.h"

#include <algorithm>

#include <fmt/core.h>

#include "suite/lengthening.h"

namespace sogtest {
namespace {

/// For each label that fires and has parameters, what the tests leave it to send.
std::map<LabelId, std::vector<Deck>> open_decks(const Wire& wire, const std::vector<Test>& tests) {
  std::map<LabelId, std::vector<Deck>> decks;
  for (const Test& test : tests) {
    for (std::size_t step = 0; step < test.path.size(); ++step) {
      const LabelId label = wire.model().label(test.path[step]);
      if (!decks.contains(label)) decks[label] = decks_for(wire[label], wire.bindings());
      if (!has_fitting_values(test, step, wire[label], wire.bindings())) continue;
      for (Deck& deck : decks[label]) deck.strike_out(test.arguments.at(step));
    }
  }
  std::erase_if(decks, [](const auto& entry) { return entry.second.empty(); });
  return decks;
}

/// Values for the steps that had none.
struct Deal {
  std::vector<TestArguments> arguments;  ///< For each test.
  /// The label of each step that sends a parameter's last value again.
  std::vector<LabelId> repeaters;
};

/// Deals in the order of the steps, each label from the top of its piles. That may leave a label
/// with just the value that the step before has sent, so it tries other orders of the piles.
class SuiteDealer {
 public:
  explicit SuiteDealer(const Suite& suite)
      : wire_(suite.specification),
        random_(suite.options.seed),
        decks_(open_decks(wire_, suite.tests)),
        spare_seed_(suite.options.seed) {
    for (const auto& [label, decks] : decks_) {
      for (const Deck& deck : decks) piles_[label].push_back(deck.rows(random_));
    }
  }

  /// How often each label must fire beyond the tests, to get through its piles.
  Firings shortfall(const std::vector<Test>& tests) const {
    Firings owed;
    for (const auto& [label, free] : free_steps(tests)) {
      const std::size_t rows = std::ranges::max(piles_.at(label), {}, &Pile::size).size();
      if (rows > free) owed[label] = rows - free;
    }
    return owed;
  }

  /// The tests must have no shortfall.
  Deal best_deal(const std::vector<Test>& tests) {
    constexpr std::size_t steps_for_retries = 100'000;
    std::size_t steps = 1;
    for (const Test& test : tests) steps += test.path.size();
    Deal best = deal(tests, piles_, spare_seed_);
    for (std::size_t retries = std::min<std::size_t>(500, steps_for_retries / steps);
         retries > 0 && !best.repeaters.empty(); --retries) {
      Piles piles = piles_;
      const LabelId repeater = random_.pick(best.repeaters);
      for (auto& [label, own] : piles) {
        if (label != repeater && !random_.one_in(piles.size())) continue;
        for (Pile& pile : own) random_.shuffle(pile);
      }
      const std::uint64_t seed = random_.one_in(2) ? spare_seed_ : random_.below(UINT32_MAX);
      Deal other = deal(tests, piles, seed);
      if (other.repeaters.size() > best.repeaters.size()) continue;
      best = std::move(other);
      piles_ = std::move(piles);
      spare_seed_ = seed;
    }
    return best;
  }

 private:
  using Pile = std::vector<Deck::Row>;
  using Piles = std::map<LabelId, std::vector<Pile>>;  ///< One for each deck.

  Firings free_steps(const std::vector<Test>& tests) const {
    Firings free;
    for (const Test& test : tests) {
      for (std::size_t step = 0; step < test.path.size(); ++step) {
        const LabelId label = wire_.model().label(test.path[step]);
        if (decks_.contains(label)) free[label] += test.arguments.contains(step) ? 0 : 1;
      }
    }
    return free;
  }

  bool repeats_a_value(const Variables& values, const Variables& last) const {
    return std::ranges::any_of(values, [&](const auto& entry) {
      const auto before = last.find(entry.first);
      return before != last.end() && before->second == entry.second &&
             wire_.bindings().domains.at(entry.first).size() > 1;
    });
  }

  Deal deal(const std::vector<Test>& tests, Piles piles, std::uint64_t seed) const {
    Random random(seed);
    Deal deal;
    Firings free = free_steps(tests);
    for (const Test& test : tests) {
      TestArguments& arguments = deal.arguments.emplace_back(test.arguments);
      Variables last;
      bool is_dealt_to = false;
      for (std::size_t step = 0; step < test.path.size(); ++step) {
        const LabelId label = wire_.model().label(test.path[step]);
        if (!decks_.contains(label)) continue;
        Variables& values = arguments[step];
        if (values.empty()) {
          is_dealt_to = true;
          const std::size_t chances = free[label]--;
          auto deck = decks_.at(label).begin();
          for (Pile& pile : piles[label])
            values.merge((deck++)->deal(pile, pile.size() >= chances, last, random));
        }
        if (is_dealt_to && repeats_a_value(values, last)) deal.repeaters.push_back(label);
        overwrite(last, values);
      }
    }
    return deal;
  }

  Wire wire_;
  Random random_;
  std::map<LabelId, std::vector<Deck>> decks_;
  Piles piles_;
  std::uint64_t spare_seed_;  ///< For the values of steps that take nothing from a pile.
};

std::vector<Test> with_values(std::vector<Test> tests, const Deal& deal) {
  for (std::size_t i = 0; i < tests.size(); ++i) tests[i].arguments = deal.arguments[i];
  return tests;
}

void drop_unfitting_values(Suite& suite) {
  const Wire wire(suite.specification);
  for (Test& test : suite.tests) {
    std::erase_if(test.arguments, [&](const auto& entry) {
      return !has_fitting_values(test, entry.first, wire[test.path[entry.first]], wire.bindings());
    });
  }
}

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
  const Wire wire(suite.specification);
  for (const auto& [label, decks] : open_decks(wire, suite.tests)) {
    for (const Deck& deck : decks) {
      for (const std::string& values : deck.unsent())
        unsent.push_back(fmt::format("{} with {}", wire.model().labels()[label], values));
    }
  }
  return unsent;
}

void deal_missing_values(Suite& suite) {
  if (suite.specification.bindings.domains.empty()) {
    for (Test& test : suite.tests) test.arguments.clear();
    return;
  }
  drop_unfitting_values(suite);
  SuiteDealer dealer(suite);
  suite.tests = lengthened(suite, dealer.shortfall(suite.tests));
  Deal deal = dealer.best_deal(suite.tests);
  std::vector<Test> best = with_values(suite.tests, deal);

  // With a step to spare, a label can put off a value that would be a repeat. The rows of a
  // covering array share values, so there it would take many.
  const int rounds = suite.specification.bindings.covers_pairs ? 1 : 4;
  std::size_t fewest = deal.repeaters.size();
  for (int round = 0; round < rounds && fewest > 0; ++round) {
    Firings spare;
    for (const LabelId label : deal.repeaters) spare[label] = 1;
    suite.tests = lengthened(suite, spare);
    deal = dealer.best_deal(suite.tests);
    if (deal.repeaters.size() >= fewest) continue;
    fewest = deal.repeaters.size();
    best = with_values(suite.tests, deal);
  }
  suite.tests = std::move(best);
}

}  // namespace sogtest
