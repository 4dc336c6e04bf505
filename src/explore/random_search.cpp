#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "explore/search.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/text.h"

namespace sogtest::exploration {
namespace {

/// The luck of one run. Under uniform choices a message is hardly ever held up for long, and nearly
/// every fault comes at the very start. So each run has its own slow links and its own fault rate.
class Weather {
 public:
  Weather(std::uint64_t seed, std::size_t nodes)
      : random_(seed),
        fault_odds_(std::size_t{2} << random_.below(6)),
        rivals_(1 << random_.below(4)),
        slowness_(nodes) {
    for (auto& links : slowness_) {
      const std::size_t of_sender = random_.below(4);
      while (links.size() < nodes) links.add(of_sender + random_.below(2));
    }
  }

  Step pick(std::span<const Step> steps) {
    const auto first_fault = std::ranges::find_if(steps, &Step::is_fault);
    const std::span deliveries(steps.begin(), first_fault);
    const std::span faults(first_fault, steps.end());
    if (deliveries.empty() || (!faults.empty() && random_.one_in(fault_odds_)))
      return random_.pick(faults);
    return random_.pick_least_of(rivals_, deliveries,
                                 [&](const Step& step) { return slowness_[step.from][step.node]; });
  }

 private:
  Random random_;
  std::size_t fault_odds_;
  int rivals_;  ///< How many messages race for each step.
  PerNode<PerNode<std::size_t>> slowness_;
};

std::vector<Turn> walk(Search& search, std::uint64_t seed) {
  Weather weather(seed, search.cluster.nodes.size());
  search.path.clear();
  search.begin_run();
  std::vector<Turn> turns = search.driver.start();
  for (GlobalState state = state_after(search.cluster, turns);;) {
    search.hold(0);
    if (state.is_quiet()) search.reach_quiet(state);
    const std::vector<Step> steps = state.enabled(search.cluster);
    if (steps.empty() || search.cuts_at_depth(state)) return turns;
    const Step step = search.path.emplace_back(weather.pick(steps));
    turns.push_back({step, search.driver.take(step)});
    state.apply(search.cluster, step, turns.back().reaction);
  }
}

}  // namespace

void search_at_random(Search& search) {
  constexpr std::size_t default_runs = 1000;
  constexpr std::size_t runs_between_repeats = 16;
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  const ExploreOptions& options = search.options;
  const std::size_t runs = options.max_runs.value_or(default_runs);
  for (std::size_t run = options.shard; run < runs; run += options.shards) {
    const std::vector<Turn> turns = walk(search, options.seed * golden_ratio + run);
    if (run / options.shards % runs_between_repeats == 0) search.driver.repeat(turns);
  }
  throw LimitReached(fmt::format("the limit of {} was reached", count_of(runs, "random run")));
}

}  // namespace sogtest::exploration
