#include "complete/complete_suite.h"

#include <algorithm>
#include <bit>
#include <utility>

#include <fmt/core.h>

#include "complete/evidence.h"
#include "complete/separation.h"
#include "support/errors.h"

namespace sogtest {
namespace {

using Address = Evidence::Address;

class Attempt {
 public:
  Attempt(const Mealy& machine, const Separators& separators, const CompleteOptions& options,
          const Tuning& tuning, Budget& budget, Random& random)
      : machine_(machine),
        options_(options),
        tuning_(tuning),
        evidence_(machine, options.reset_cost, budget),
        identifiers_(machine, separators, tuning, budget, random),
        separation_(machine, tuning, evidence_, identifiers_, budget) {}

  /// Gives up, and returns false, once the suite costs `ceiling`.
  bool run(std::int64_t ceiling) {
    for (const Word& test : options_.given) evidence_.assume(test);
    for (auto state = static_cast<Mealy::State>(machine_.state_count()); state-- > 0;) {
      separation_.separate_from_core({state, {}});
    }
    for (std::size_t done = 1;; ++done) {
      // Each step may let the given tests show more, but looking costs a pass over the machine.
      if (!options_.given.empty() && (done < 16 || std::has_single_bit(done)))
        verify_what_is_shown();
      const auto transition = evidence_.next_transition(tuning_.newest_first);
      if (!transition) break;
      show_convergence(*transition);
      evidence_.verify(transition->origin, transition->word[0]);
      if (evidence_.cost() >= ceiling) return false;
    }
    return evidence_.cost() < ceiling;
  }

  std::int64_t cost() const { return evidence_.cost(); }

  CompleteSuite suite() const {
    CompleteSuite suite{evidence_.tests()};
    for (const Mealy::State state : machine_.states()) {
      for (const Mealy::Input input : machine_.inputs())
        suite.is_verified.push_back(evidence_.is_core(evidence_.child(state, input)));
    }
    return suite;
  }

 private:
  static Address extended(Address address, Mealy::Input input) {
    address.word.push_back(input);
    return address;
  }

  void show_convergence(const Address& transition) {
    const Address target{machine_.after(transition.origin, transition.word), {}};
    identify_all(transition, options_.extra_states);
    identify_all(target, options_.extra_states);
    std::vector<Address> line{transition, target};
    separate_from_prefixes(line);
  }

  /// Verifies transitions for as long as that takes no new test.
  void verify_what_is_shown() {
    for (bool has_progressed = true; std::exchange(has_progressed, false);) {
      for (const Mealy::State state : machine_.states()) {
        for (const Mealy::Input input : machine_.inputs())
          has_progressed |= verify_if_shown(state, input);
      }
    }
  }

  bool verify_if_shown(Mealy::State state, Mealy::Input input) {
    const Evidence::Node node = evidence_.child(state, input);
    if (node == Evidence::none || evidence_.is_core(node)) return false;
    separation_.hold_back();
    show_convergence({state, {input}});
    const bool is_shown = !separation_.is_lacking();
    separation_.resume();
    if (is_shown) evidence_.verify(state, input);
    return is_shown;
  }

  /// Longest words first, as what they add often settles their prefixes.
  void identify_all(const Address& address, std::size_t depth) {
    if (depth > 0) {
      for (const Mealy::Input input : machine_.inputs())
        identify_all(extended(address, input), depth - 1);
    }
    if (evidence_.is_identified(evidence_.find(address))) return;
    separation_.separate_from_core(address);
    if (separation_.is_lacking()) return;
    evidence_.add(address);
    evidence_.set_identified(evidence_.find(address));
  }

  /// `line` holds u and v, and then both followed by each prefix of some word y, the longest last.
  void separate_from_prefixes(std::vector<Address>& line) {
    const std::size_t size = line.size();
    if (size / 2 > options_.extra_states) return;
    for (const Mealy::Input input : machine_.inputs()) {
      for (const std::size_t side : {size - 2, size - 1})
        line.push_back(extended(line[side], input));
      separate_from_prefixes(line);
      for (const std::size_t side : {size, size + 1})
        separation_.separate(line[side], {line.data(), size});
      line.resize(size);
    }
  }

  const Mealy& machine_;
  const CompleteOptions& options_;
  const Tuning& tuning_;
  Evidence evidence_;
  Identifiers identifiers_;
  Separation separation_;
};

Tuning first_tuning(const Mealy& machine, std::int64_t reset_cost) {
  std::vector<std::int64_t> depths(machine.state_count());
  std::int64_t total = 0;
  for (const Mealy::State state : machine.states()) {
    for (const Mealy::Input input : machine.inputs()) {
      const Mealy::State next = machine.step(state, input).next;
      if (next > state && depths[next] == 0) total += depths[next] = depths[state] + 1;
    }
  }
  const std::int64_t mean_depth = total / static_cast<std::int64_t>(depths.size());
  const std::int64_t another_word =
      Tuning::step * (mean_depth + std::min<std::int64_t>(reset_cost, 8) + 3);
  return {.another_word = another_word, .per_doubling = another_word / 4};
}

Tuning varied(Tuning tuning, Random& random) {
  const auto between = [&](std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(random.below(static_cast<std::size_t>(high - low + 1)));
  };
  tuning.another_word = tuning.another_word * between(4, 16) / 8;
  tuning.per_doubling = tuning.another_word * between(1, 8) / 16;
  tuning.shared_step = between(0, 10);
  tuning.lost_rival = between(2, 16);
  tuning.beam_width = static_cast<std::size_t>(between(3, 12));
  tuning.newest_first = random.one_in(2);
  return tuning;
}

}  // namespace

void find_complete_suite(const Mealy& machine, const CompleteOptions& options, Budget& budget,
                         Random& random, CompleteSuite& best) {
  budget.set_stage("building a complete suite");
  const Separators separators(machine, budget);
  const Tuning first = first_tuning(machine, options.reset_cost);
  const Allowance allowance(budget, options.effort * 10'000'000);
  std::int64_t best_cost = INT64_MAX;
  for (std::int64_t round = 0;
       round == 0 || (round <= 10 * options.effort && !allowance.is_spent()); ++round) {
    const Tuning tuning = round == 0 ? first : varied(first, random);
    Attempt attempt(machine, separators, options, tuning, budget, random);
    try {
      if (!attempt.run(best_cost)) continue;
    } catch (const LimitReached&) {
      if (round == 0) best = attempt.suite();
      throw;
    }
    best = attempt.suite();
    best_cost = attempt.cost();
    budget.set_stage(fmt::format("shortening: cost {}", best_cost));
  }
}

}  // namespace sogtest
