#include "explore/explore.h"

#include <limits>

#include <fmt/core.h>

#include "explore/playback.h"
#include "explore/search.h"
#include "support/errors.h"
#include "support/large_stack.h"
#include "support/text.h"

namespace sogtest::exploration {
namespace {

void run_strategy(Search& search) {
  constexpr std::size_t stack_per_step = 8192;
  constexpr std::size_t base_stack = std::size_t{8} << 20U;
  run_on_large_stack(base_stack + search.options.max_depth * stack_per_step, [&] {
    if (search.options.strategy == Strategy::random) return search_at_random(search);
    if (search.options.strategy == Strategy::semantic) return search_semantically(search);
    search_tree(search);
  });
}

/// Nothing is reported on the search's word alone: a run of its own must show it again.
Finding confirmed(Finding suspected, const Schedule& path, Search& search, Judge& judge,
                  Budget& budget) {
  const std::size_t max_depth = search.options.max_depth;
  // What was found must be reported, even if the search has used all the time.
  budget.allow_time_share(std::numeric_limits<double>::infinity());
  std::optional<Finding> finding = play(search.driver, judge, path, max_depth).finding;
  budget.allow_time_share(1);
  budget.set_stage("shrinking");
  if (finding) {
    finding->steps_when_found = path.size();
    if (finding->is_failure()) shrink(search.driver, judge, *finding, max_depth);
    return std::move(*finding);
  }
  if (suspected.problem == Problem::violation) {
    const bool had_trusted =
        search.semantic && search.semantic->checked_claims < search.semantic->claims;
    return {Problem::nondeterministic,
            fmt::format("a run violated the property, but not when its schedule was run again{}",
                        had_trusted ? "; a false claim may be the cause" : "")};
  }
  suspected.reason += "; it did not when the schedule was run again";
  return suspected;
}

}  // namespace

Exploration explore(Driver& driver, Property& property, Budget& budget,
                    const ExploreOptions& options) {
  Judge judge(property);
  Search search(driver, judge, budget, options);
  std::optional<Finding> error;
  std::string stopped;
  try {
    run_strategy(search);
  } catch (const Search::Stop&) {
    stopped = "the search stops at the first violation";
  } catch (const LimitReached& limit) {
    stopped = limit.what();
  } catch (const NodeError& node) {
    stopped = node.what();
    error = {node.problem(), node.what()};
  }

  Exploration result = search.summary();
  if (!stopped.empty()) result.incomplete = stopped.substr(0, stopped.find(":\n"));
  if (error && error->is_failure()) ++result.violations;
  const bool is_unsound = error && !error->is_failure() && options.strategy == Strategy::semantic;
  if (search.violation() && !is_unsound) {
    result.finding = confirmed({Problem::violation}, *search.violation(), search, judge, budget);
  } else if (error) {
    result.finding =
        error->is_failure() ? confirmed(*error, search.path, search, judge, budget) : error;
  }
  if (result.finding && !result.finding->is_failure()) result.violations = 0;
  return result;
}

Exploration replay_schedule(Driver& driver, Property& property, const Schedule& schedule,
                            std::size_t max_depth) {
  Judge judge(property);
  Playback playback = play(driver, judge, schedule, max_depth);
  Exploration result{.runs = 1, .finding = std::move(playback.finding)};
  if (result.finding && result.finding->is_failure()) result.violations = 1;
  if (playback.outcome)
    result.outcomes = {Symmetry(driver.cluster(), driver.values()).digest(*playback.outcome)};
  if (playback.is_cut) result.incomplete = fmt::format("the run was cut after {} steps", max_depth);
  if (!playback.skipped.empty()) {
    const std::size_t first = playback.skipped.front();
    result.incomplete = fmt::format("{} of the schedule could not be taken, first step {}: {}",
                                    count_of(playback.skipped.size(), "step"), first + 1,
                                    driver.narrator()(schedule[first]));
  }
  return result;
}

}  // namespace sogtest::exploration
