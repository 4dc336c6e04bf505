#include "symbolic/derivation.h"

#include <gtest/gtest.h>

#include "oracle/brute_force.h"
#include "oracle/nets.h"
#include "symbolic/solver.h"

namespace sogtest {
namespace {

/// Explains every marking that can be reached with `last` firing at most once.
std::size_t explain_all(const PetriNet& model, TransitionId last, const SymbolicNet& net,
                        std::span<const TransitionId> hidden) {
  const Bdd start = net.encoding().encode(net.buddy, model.net().initial());
  net.saturation.successor(net.initial, last, net.allowance);
  if (net.is_truncated()) return 0;
  Derivation derivation(net.buddy, net.saturation, hidden);
  std::size_t explained = 0;
  const auto explain = [&](const oracle::Counts& goal, bool is_after_last) {
    MarkingJournal marking(Marking(goal.begin(), goal.end()));
    Path path;
    if (is_after_last) derivation.undo_successor(net.initial, last, marking, path);
    derivation.undo_closure(start, marking, path);
    std::ranges::reverse(path);
    EXPECT_EQ(oracle::markings_along(model.drawing(), path).value().back(), goal);
    EXPECT_EQ(std::ranges::count(path, last), is_after_last ? 1 : 0);
    ++explained;
  };
  for (const oracle::Counts& counts : oracle::explore(model.drawing(), 100, {last}).markings) {
    explain(counts, false);
    const auto next = oracle::fired(model.drawing(), counts, last);
    if (!next) continue;
    NetDrawing from_there = model.drawing();
    for (const PlaceId p : from_there.places.ids())
      from_there.places[p].tokens = (*next)[index_of(p)];
    explain(oracle::explore(from_there, 100, {last}).markings.back(), true);
  }
  return explained;
}

TEST(Derivation, FindsAPathToEveryMarkingOfAnAggregate) {
  std::size_t explained = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    const PetriNet model(oracle::random_net(seed));
    if (!oracle::explore(model.drawing(), 100).is_whole) continue;
    std::vector<TransitionId> hidden = model.net().transitions();
    const TransitionId last = hidden.back();
    hidden.pop_back();
    Budget budget;
    SymbolicSolver(model.net(), model.drawing().units, hidden, SymbolicSolver::IfUnbounded::stop,
                   budget)
        .run([&](const SymbolicNet& net) {
          explained += explain_all(model, last, net, hidden);
          return !net.is_truncated();
        });
  }
  EXPECT_GT(explained, 4000U);
}

}  // namespace
}  // namespace sogtest
