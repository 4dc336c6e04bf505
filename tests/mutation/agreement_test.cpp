#include <gtest/gtest.h>

#include "formats/json_model.h"
#include "oracle/automata.h"
#include "oracle/mutants.h"
#include "oracle/nets.h"
#include "suite/suite_json.h"

namespace sogtest::mutation {
namespace {

using ModelPointer = std::shared_ptr<const Model>;

/// `SOGTEST_SEEDS` multiplies the number of random models, for a longer run by hand.
std::uint64_t seeds(std::uint64_t count) {
  const char* const factor = std::getenv("SOGTEST_SEEDS");
  return count * (factor != nullptr ? std::stoul(factor) : 1);
}

Study study_of(const ModelPointer& model, std::size_t max_mutants, bool kills = false) {
  Budget budget;
  return study_suite(oracle::tour_of(model),
                     {.max_mutants = max_mutants, .effort = 1, .kills = kills}, budget);
}

/// As `--emit` writes it, and `serve` reads it.
ModelPointer emitted(const Study& study, const Mutant& mutant) {
  return oracle::model_of("m.json", write_json_model_file(*study.subject->build(mutant.patch)));
}

ModelPointer mealy_machine(std::uint64_t seed) {
  return oracle::model_of("m.dot", oracle::random_mealy_machine(seed, 2 + seed % 4));
}

ModelPointer transition_system(std::uint64_t seed) {
  const std::vector<std::vector<std::string>> alphabets{{"?a", "?b", "?a", "?b", "!x", "!y"},
                                                        {"?a", "?b", "!x", "!y", "tau"},
                                                        {"a", "b", "c", "tau"},
                                                        {"a/x", "a/y", "b/x", "c/x"}};
  return oracle::model_of("m.dot", oracle::random_automaton(seed, 4, 6, alphabets[seed % 4]));
}

ModelPointer system_with_silence(std::uint64_t seed) {
  return oracle::model_of(
      "m.dot", oracle::random_automaton(seed, 4, 8, {"?a", "?b", "?a", "?b", "!x", "delta"}));
}

ModelPointer finite_automaton(std::uint64_t seed) {
  const std::vector<std::string> labels{"a", "b", "a", "b", seed % 2 == 0 ? "tau" : "a"};
  return oracle::model_of("m.dot", oracle::random_automaton(seed, 4, 6, labels, true));
}

/// Capacities keep it and its mutants bounded.
ModelPointer small_net(std::uint64_t seed) {
  const std::vector<std::string> labels{"a", "b", "c", "?d", "?e", "!x"};
  NetDrawing net = oracle::random_net(seed);
  Random random(seed);
  for (Place& place : net.places) {
    place.tokens = std::min<Tokens>(place.tokens, 2);
    place.capacity = 2;
  }
  for (Transition& transition : net.transitions) transition.label = random.pick(labels);
  return std::make_shared<PetriNet>(std::move(net));
}

/// The same, with a call of its own for each transition.
ModelPointer driven_net(std::uint64_t seed) {
  NetDrawing net = dynamic_cast<const PetriNet&>(*small_net(seed)).drawing();
  for (Transition& transition : net.transitions) transition.label = transition.id;
  return std::make_shared<PetriNet>(std::move(net));
}

/// It counts without end, so it cannot be unfolded.
ModelPointer endless_counter(std::uint64_t seed) {
  const std::vector<std::string> labels{"a/x", "a/y", "b/x", "b/y"};
  const std::vector<std::string> states{"p", "q", "r"};
  const std::vector<std::string> scripts{R"(, "guard": "n > 0", "actions": ["n--"])",
                                         R"(, "guard": "n == 0")", "", ""};
  Random random(seed);
  std::string text = R"({"format": "sogtest-model", "version": 1, "type": "automaton",
    "initial": "p", "setup": [{"actions": ["n = 0"]}],
    "states": [{"id": "p"}, {"id": "q", "shared": "s"}, {"id": "r", "shared": "s", "actions": ["n++"]}],
    "transitions": [{"from": "p", "label": "up/x", "to": "p", "actions": ["n++"]})";
  for (std::size_t edge = 0; edge < 4; ++edge) {
    text += R"(, {"from": ")" + states[edge % 3] + R"(", "label": ")" + labels[(seed + edge) % 4];
    text += R"(", "to": ")" + random.pick(states) + '"';
    text += random.pick(scripts) + '}';
  }
  return oracle::model_of("m.json", text + "]}");
}

template <class Oracle>
Score check_equivalence(ModelPointer (*make)(std::uint64_t), std::uint64_t count, Oracle telling) {
  Score score;
  for (std::uint64_t seed = 0; seed < seeds(count); ++seed) {
    const ModelPointer model = make(seed);
    Suite no_tests{{model, read_actions(model->labels())}};
    Budget budget;
    const Study study = study_suite(std::move(no_tests), {.max_mutants = 10}, budget);
    for (const Mutant& mutant : study.population.mutants) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ": " + study.subject->describe(mutant.patch));
      score.add(mutant.fate);
      const std::optional<std::size_t> length = telling(*emitted(study, mutant), *model);
      if (mutant.fate == Fate::undecided) continue;
      EXPECT_EQ(mutant.fate, length ? Fate::survived : Fate::equivalent);
      if (mutant.difference && mutant.difference->is_shortest) {
        EXPECT_EQ(mutant.difference->trace.size(), length);
      }
    }
  }
  EXPECT_GT(score[Fate::equivalent], 0U);
  EXPECT_GT(score[Fate::survived], 0U);
  return score;
}

Score check_against_replay(ModelPointer (*make)(std::uint64_t), std::uint64_t count) {
  Score score;
  for (std::uint64_t seed = 0; seed < seeds(count); ++seed) {
    const Study study = study_of(make(seed), 3, seed / 4 % 2 == 1);
    EXPECT_FALSE(study.was_cut) << seed;
    const Suite suite = read_suite({"s.json", write_suite(*study.suite)});
    for (const Mutant& mutant : study.population.mutants) {
      score.add(mutant.fate);
      if (mutant.fate != Fate::killed && mutant.fate != Fate::survived &&
          mutant.fate != Fate::equivalent)
        continue;
      EXPECT_EQ(oracle::fails_against(suite, emitted(study, mutant), seed),
                mutant.fate == Fate::killed)
          << "seed " << seed << ": " << study.subject->describe(mutant.patch);
    }
  }
  EXPECT_GT(score[Fate::killed], 0U);
  EXPECT_GT(score[Fate::survived] + score[Fate::equivalent], 0U);
  return score;
}

TEST(Equivalence, OfMealyMachinesAgreesWithBruteForce) {
  EXPECT_EQ(check_equivalence(mealy_machine, 16, oracle::shortest_telling_trace)[Fate::undecided],
            0U);
}

TEST(Equivalence, OfTransitionSystemsAgreesWithBruteForce) {
  EXPECT_EQ(
      check_equivalence(transition_system, 40, oracle::shortest_telling_trace)[Fate::undecided],
      0U);
}

TEST(Equivalence, OfFiniteAutomataAgreesWithBruteForce) {
  EXPECT_EQ(check_equivalence(finite_automaton, 24, oracle::shortest_telling_word)[Fate::undecided],
            0U);
}

TEST(Equivalence, OfNetsAgreesWithBruteForce) {
  check_equivalence(small_net, 16, oracle::shortest_telling_trace);
}

TEST(Equivalence, ByThePlannersMeansAgreesWithBruteForce) {
  std::size_t proofs = 0;
  std::size_t witnesses = 0;
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const ModelPointer model = driven_net(seed);
    const Study study = study_of(model, 5);
    for (const Mutant& mutant : study.population.mutants) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ": " + study.subject->describe(mutant.patch));
      Budget budget;
      const Clue clue = study.subject->investigate(mutant.patch, 100'000, budget);
      const bool differs =
          oracle::shortest_telling_trace(*emitted(study, mutant), *model).has_value();
      EXPECT_FALSE(differs && (clue.conforms || study.subject->plainly_conforms(mutant.patch)));
      EXPECT_TRUE(differs || clue.refused.empty());
      proofs += clue.conforms ? 1 : 0;
      witnesses += clue.refused.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(proofs, 0U);
  EXPECT_GT(witnesses, 0U);
}

TEST(Verdicts, OnEndlessAutomataAgreeWithReplay) {
  EXPECT_GT(check_against_replay(endless_counter, 2)[Fate::survived], 0U);
}

TEST(Verdicts, OnMealyMachinesAgreeWithReplay) {
  const Score score = check_against_replay(mealy_machine, 8);
  EXPECT_GT(score[Fate::survived], 0U);
  EXPECT_EQ(score[Fate::strayed], 0U);
  EXPECT_GT(score[Fate::maybe_killed], 0U);
}

TEST(Verdicts, OnTransitionSystemsAgreeWithReplay) {
  EXPECT_GT(check_against_replay(transition_system, 32)[Fate::survived], 0U);
  check_against_replay(system_with_silence, 16);
}

TEST(Verdicts, OnFiniteAutomataAgreeWithReplay) {
  EXPECT_GT(check_against_replay(finite_automaton, 16)[Fate::survived], 0U);
}

TEST(Verdicts, OnNetsAgreeWithReplay) {
  EXPECT_GT(check_against_replay(small_net, 16)[Fate::survived], 0U);
}

TEST(Verdicts, AfterKillingAreThoseOfTheStrongerSuite) {
  for (std::uint64_t seed = 0; seed < seeds(6); ++seed) {
    for (const auto make : {mealy_machine, transition_system, finite_automaton}) {
      const Study killed = study_of(make(seed), 20, true);
      Budget budget;
      const Study again = study_suite(*killed.suite, {.max_mutants = 20}, budget);
      EXPECT_TRUE(std::ranges::equal(killed.population.mutants, again.population.mutants, {},
                                     &Mutant::fate, &Mutant::fate))
          << seed;
      if (make == transition_system) continue;
      EXPECT_TRUE(std::ranges::none_of(again.population.mutants, &Mutant::is_survivor)) << seed;
    }
  }
}

}  // namespace
}  // namespace sogtest::mutation
