#include "plan/proofs.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "oracle/brute_force.h"
#include "oracle/nets.h"
#include "plan/witnesses.h"

namespace sogtest {
namespace {

using Prover = void (*)(const Problem&, Ledger&, Budget&);

void by_state_equation(const Problem& problem, Ledger& ledger, Budget& budget) {
  prove_by_state_equation(problem, ledger, Allowance::unlimited, budget);
}

void by_search(const Problem& /*problem*/, Ledger& ledger, Budget& budget) {
  Random random(1);
  witness_by_search(ledger, 200'000, budget, random);
}

std::map<TransitionId, std::string> reasons(Prover prove, const NetDrawing& net) {
  const PetriNet model(net);
  const Problem problem{model, model.net(), model.net().transitions()};
  Ledger ledger(problem);
  Budget budget;
  prove(problem, ledger, budget);
  std::map<TransitionId, std::string> found;
  for (const TransitionId t : model.transitions()) {
    if (ledger.proof(t)) found[t] = ledger.proof(t)->reason;
  }
  return found;
}

/// Why the net's first transition is dead.
std::string reason(Prover prove, const std::string& net) {
  return reasons(prove, oracle::net_of(net))[TransitionId{0}];
}

/// Each prover runs alone, so that a cheaper one cannot hide its mistakes.
void expect_sound_and_useful(Prover prove) {
  std::size_t proofs = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    const NetDrawing net = oracle::random_net(seed);
    const oracle::StateSpace space = oracle::explore(net, 200);
    for (const auto& [transition, why] : reasons(prove, net)) {
      ASSERT_FALSE(space.fireable.contains(transition)) << "seed " << seed << ": " << why;
      ++proofs;
    }
  }
  EXPECT_GT(proofs, 500U);
}

TEST(Proofs, ByStructureAreSound) {
  expect_sound_and_useful(prove_by_structure);
}

TEST(Proofs, ByExclusionAreSound) {
  expect_sound_and_useful(prove_by_exclusion);
}

TEST(Proofs, ByStateEquationAreSound) {
  expect_sound_and_useful(by_state_equation);
}

TEST(Proofs, ByExhaustiveSearchAreSound) {
  expect_sound_and_useful(by_search);
}

TEST(Proofs, ExplainThemselvesInTheModelsTerms) {
  EXPECT_EQ(reason(prove_by_structure, "t: p -> q\n u: q -> p"), "needs p, which is never marked");
  EXPECT_EQ(reason(prove_by_structure, "t: !p ->\n start: p"),
            "needs at most 0 tokens in p, which never holds so few");
  EXPECT_EQ(reason(prove_by_exclusion, "join: p q ->\n start: s\n a: s -> p\n b: s -> q"),
            "needs p and q, which are never marked together");
  EXPECT_EQ(reason(by_state_equation, "t: 7*p ->\n start: 3*s\n split: s -> 2*p"),
            "needs p + 2*s to be at least 7, but that starts at 6 and no firing raises it");
  EXPECT_EQ(reason(by_state_equation, "t: !p !q ->\n start: p\n a: p -> q\n b: q -> p"),
            "needs -p - q to be at least 0, but that starts at -1 and no firing raises it");
}

TEST(WitnessByCounts, FindsATargetThatEveryProcessMustPrepareInOneWay) {
  constexpr int processes = 40;
  std::string net = "goal: 40*ready ->\nstart:";
  for (int i = 0; i < processes; ++i) net += " p" + std::to_string(i);
  for (int i = 0; i < processes; ++i)
    net += fmt::format("\nwaste{0}: p{0} ->\nprepare{0}: p{0} -> ready", i);
  const PetriNet model(oracle::net_of(net));
  const Problem problem{model, model.net(), {TransitionId{0}}};
  Ledger ledger(problem);
  Budget budget;
  Random random(1);
  witness_by_counts(ledger, 1'000'000, budget, random);
  ASSERT_TRUE(ledger.has_fired(TransitionId{0}));
  EXPECT_EQ(ledger.witness(TransitionId{0}).size(), processes + 1U);
}

}  // namespace
}  // namespace sogtest
