#include <fmt/format.h>
#include <gtest/gtest.h>

#include "model/state_machine_net.h"
#include "oracle/brute_force.h"
#include "oracle/nets.h"
#include "oracle/targets.h"
#include "plan/net_targets.h"
#include "suites.h"

namespace sogtest {
namespace {

using oracle::Targets;
using MetBy = std::function<Targets(const Path&)>;

/// The test's path in the new model, if all of it fires there.
std::optional<Path> still_firing(const Suite& old, const Test& test, const NetDrawing& net) {
  Path path;
  for (const std::string& id : ids_of(*old.specification.model, test.path)) {
    const auto found = std::ranges::find(net.transitions, id, &Transition::id);
    if (found == net.transitions.end()) return std::nullopt;
    path.push_back(static_cast<TransitionId>(found - net.transitions.begin()));
  }
  return oracle::markings_along(net, path) ? std::optional(path) : std::nullopt;
}

void expect_valid_tests_kept(const Suite& old, const Update& update, const NetDrawing& net) {
  std::vector<std::string> valid;
  for (const Test& test : old.tests) {
    const std::optional<Path> path = still_firing(old, test, net);
    if (!path) continue;
    valid.push_back(test.id);
    const auto kept = std::ranges::find(update.suite.tests, test.id, &Test::id);
    ASSERT_NE(kept, update.suite.tests.end());
    EXPECT_EQ(kept->path, *path);
  }
  EXPECT_EQ(update.kept, valid);
  EXPECT_EQ(valid.size() + update.repaired.size() + update.dropped.size(), old.tests.size());
}

/// `check` must notice exactly when leaving a test out loses a target.
void expect_check_agrees(const Suite& suite, const MetBy& met) {
  EXPECT_FALSE(life::checked(suite, suite.specification).is_stale());
  EXPECT_FALSE(life::updated(suite, suite.specification).is_needed);
  if (suite.tests.empty()) return;
  Suite fewer = suite;
  Targets lost = met(fewer.tests.back().path);
  fewer.tests.pop_back();
  for (const Test& test : fewer.tests) {
    for (const std::string& target : met(test.path)) lost.erase(target);
  }
  EXPECT_EQ(life::checked(fewer, suite.specification).uncovered.size(), lost.size());
}

/// `net` is the new model, and `possible` all that tests can meet in it.
Suite expect_good_update(const Suite& old, const Specification& now, const NetDrawing& net,
                         const MetBy& met, const Targets& possible) {
  Update update = life::updated(old, now);
  EXPECT_EQ(life::checked(old, now).is_stale(), update.is_needed);
  // An edit may only reorder the model, and the suite may then keep its own numbering.
  for (Test& test : update.suite.tests) test.path = still_firing(update.suite, test, net).value();
  update.suite.specification = now;
  expect_valid_tests_kept(old, update, net);
  Targets covered;
  for (const Test& test : update.suite.tests) {
    EXPECT_LE(test.path.size(), old.options.max_length.value_or(SIZE_MAX));
    covered.merge(met(test.path));
  }
  const Coverage& coverage = update.suite.coverage;
  EXPECT_TRUE(std::ranges::includes(covered, possible));
  EXPECT_EQ(coverage.covered, covered.size());
  EXPECT_TRUE(coverage.is_complete() || old.options.max_length);
  EXPECT_LE(update.suite.lower_bound, update.suite.cost());
  for (const DeadTarget& dead : coverage.dead) EXPECT_FALSE(covered.contains(dead.id));
  expect_check_agrees(update.suite, met);
  return update.suite;
}

using Edges = std::vector<std::array<std::size_t, 3>>;

std::shared_ptr<const Automaton> automaton_of(const Edges& edges) {
  std::string text = fmt::format("des (0, {}, 5)\n", edges.size() + 1);
  text += "(0, ?x, 0)\n";
  for (const auto& [source, input, target] : edges)
    text += fmt::format("({}, ?{}, {})\n", source, input, target);
  return std::dynamic_pointer_cast<const Automaton>(oracle::model_of("m.aut", text));
}

void edit(Edges& edges, Random& random) {
  const std::size_t kind = edges.size() < 7 ? 0 : random.below(4);
  if (kind == 0)
    edges.push_back({random.below(edges.size() < 2 ? 1 : 5), random.below(3), random.below(5)});
  if (kind == 1) edges.pop_back();
  if (kind >= 2) edges.back().at(random.below(3)) = random.below(5);
  random.shuffle(edges);
}

TEST(RandomEdits, OfAnAutomatonLeaveItsSuiteValidAndComplete) {
  for (std::uint64_t seed = 0; seed < 96; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Edges edges;
    while (edges.size() < 7) edit(edges, random);
    constexpr std::array criteria{Criterion::transitions, Criterion::states, Criterion::pairs,
                                  Criterion::inputs};
    PlanOptions options{.criterion = criteria.at(seed % 4), .min_tests = 1 + seed % 5};
    if (seed % 3 == 0) options.max_length = 3;
    Suite suite = life::generated(life::specified(automaton_of(edges)), options);
    for (int round = 0; round < 3; ++round) {
      edit(edges, random);
      const auto automaton = automaton_of(edges);
      const NetDrawing net = state_machine_net(*automaton);
      const MetBy met = [&](const Path& p) {
        return oracle::met_by(*automaton, p, options.criterion);
      };
      suite = expect_good_update(suite, life::specified(automaton), net, met,
                                 oracle::met_within(net, options.max_length.value_or(5), met));
    }
  }
}

NetDrawing edited(NetDrawing net, Random& random) {
  const auto place = static_cast<PlaceId>(random.below(net.places.size()));
  Transition& transition =
      net.transitions[static_cast<TransitionId>(random.below(net.transitions.size()))];
  const std::size_t kind = random.below(5);
  if (kind == 0) net.places[place] = {net.places[place].id, static_cast<Tokens>(random.below(3))};
  if (kind == 1) transition.arcs.push_back({ArcKind::read, place});
  if (kind == 2 && !transition.arcs.empty()) transition.arcs.back().place = place;
  if (kind == 3) transition.id += "x";
  if (kind == 4)
    net.transitions.add({"new", "new", {{ArcKind::take, PlaceId{0}}, {ArcKind::give, place}}});
  return net;
}

/// Each label is a call of its own, so an input's target is a marking and a transition.
Targets met_in_net(const PetriNet& model, const Path& path, Criterion criterion) {
  if (criterion == Criterion::states) return oracle::places_along(model.drawing(), path);
  if (criterion == Criterion::pairs) return oracle::pairs_along(model, path);
  const auto markings = oracle::markings_along(model.drawing(), path).value();
  Targets met;
  for (std::size_t i = 0; i < path.size(); ++i) {
    met.insert(criterion == Criterion::inputs
                   ? fmt::format("{} {}", fmt::join(markings[i], ","), model.id(path[i]))
                   : model.id(path[i]));
  }
  return met;
}

bool has_all_kinds_of_targets(const PetriNet& net) {
  const oracle::StateSpace space = oracle::explore(net.drawing(), 60);
  return space.is_whole && space.markings.size() > 2 && !pair_targets(net, Budget()).names.empty();
}

TEST(RandomEdits, OfANetLeaveItsSuiteValidAndComplete) {
  std::size_t tried = 0;
  for (std::uint64_t seed = 0; tried < 30; ++seed) {
    Random random(seed);
    const auto old = std::make_shared<PetriNet>(oracle::random_net(seed));
    const auto now = std::make_shared<PetriNet>(edited(old->drawing(), random));
    if (!has_all_kinds_of_targets(*old) || !has_all_kinds_of_targets(*now)) continue;
    ++tried;
    for (const Criterion criterion :
         {Criterion::transitions, Criterion::states, Criterion::pairs, Criterion::inputs}) {
      SCOPED_TRACE(fmt::format("seed {}, criterion {}", seed, index_of(criterion)));
      const MetBy met = [&](const Path& path) { return met_in_net(*now, path, criterion); };
      expect_good_update(life::generated(life::specified(old), {.criterion = criterion}),
                         life::specified(now), now->drawing(), met,
                         oracle::met_within(now->drawing(), 3, met));
    }
  }
}

/// For each state and input: the output and the next state.
using Machine = std::vector<std::pair<std::size_t, std::size_t>>;
constexpr std::size_t states = 4;
constexpr std::size_t inputs = 2;

Specification specification_of(const Machine& machine) {
  std::string text = fmt::format("des (0, {}, {})\n", machine.size(), states);
  for (std::size_t i = 0; i < machine.size(); ++i) {
    text += fmt::format("({}, {}/{}, {})\n", i / inputs, i % inputs, machine[i].first,
                        machine[i].second);
  }
  return life::specified(oracle::model_of("m.aut", text));
}

bool answer_alike(const Machine& a, const Machine& b, const std::vector<std::size_t>& word) {
  std::size_t in_a = 0;
  std::size_t in_b = 0;
  for (const std::size_t input : word) {
    if (a[in_a * inputs + input].first != b[in_b * inputs + input].first) return false;
    in_a = a[in_a * inputs + input].second;
    in_b = b[in_b * inputs + input].second;
  }
  return true;
}

/// Two machines of n states that differ do so on a word of 2n - 1 inputs.
bool are_equivalent(const Machine& a, const Machine& b) {
  std::vector<std::size_t> word(2 * states - 1);
  for (std::size_t bits = 0; bits < std::size_t{1} << word.size(); ++bits) {
    for (std::size_t i = 0; i < word.size(); ++i) word[i] = bits >> i & 1U;
    if (!answer_alike(a, b, word)) return false;
  }
  return true;
}

bool passes(const Machine& implementation, const Machine& machine, const Suite& suite) {
  return std::ranges::all_of(suite.tests, [&](const Test& test) {
    std::vector<std::size_t> word;
    for (const TransitionId t : test.path) word.push_back(index_of(t) % inputs);
    return answer_alike(implementation, machine, word);
  });
}

TEST(RandomEdits, OfAMealyMachineLeaveItsSuiteFaultComplete) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto with_a_change = [&](Machine machine) {
      machine[random.below(machine.size())] = {random.below(2), random.below(states)};
      return machine;
    };
    Machine machine(states * inputs);
    for (int i = 0; i < 30; ++i) machine = with_a_change(machine);
    const Suite old =
        life::generated(specification_of(machine), {.criterion = Criterion::complete});
    machine = with_a_change(machine);
    const Specification now = specification_of(machine);
    const Update update = life::updated(old, now);
    expect_valid_tests_kept(old, update,
                            state_machine_net(dynamic_cast<const Automaton&>(*now.model)));
    EXPECT_FALSE(life::checked(update.suite, now).is_stale());
    EXPECT_FALSE(life::updated(update.suite, now).is_needed);
    if (update.suite.coverage.max_states != states) continue;
    for (int i = 0; i < 200; ++i) {
      const Machine faulty = with_a_change(with_a_change(machine));
      EXPECT_TRUE(!passes(faulty, machine, update.suite) || are_equivalent(faulty, machine));
    }
  }
}

/// Whether one of all the machines with so many states and two outputs differs, and still passes.
bool lets_a_fault_pass(const Machine& machine, const Suite& suite, std::size_t state_count) {
  Machine other = machine;
  const auto set_from = [&](const auto& self, std::size_t step) -> bool {
    if (step == state_count * inputs)
      return passes(other, machine, suite) && !are_equivalent(other, machine);
    for (std::size_t choice = 0; choice < 2 * state_count; ++choice) {
      other[step] = {choice % 2, choice / 2};
      if (self(self, step + 1)) return true;
    }
    return false;
  };
  return set_from(set_from, 0);
}

TEST(RandomEdits, OfACompleteSuiteLeaveItCurrentOnlyIfNoFaultPasses) {
  constexpr std::size_t reachable = 3;
  std::size_t current = 0;
  std::size_t stale = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Machine machine(states * inputs);
    for (auto& step : machine) step = {random.below(2), random.below(reachable)};
    const Specification specification = specification_of(machine);
    Suite suite = life::generated(specification,
                                  {.criterion = Criterion::complete, .extra_states = seed % 2});
    const std::size_t bound = std::min(suite.coverage.max_states.value(), reachable);
    ASSERT_FALSE(life::checked(suite, specification).is_stale());
    // Some copies, so that not every cut does harm.
    if (seed % 4 == 0) add_tests(suite, {{.path = suite.tests.back().path}});
    Path& path = suite.tests.back().path;
    path.resize(random.below(path.size()));
    const bool is_stale = life::checked(suite, specification).is_stale();
    ++(is_stale ? stale : current);
    EXPECT_TRUE(is_stale || !lets_a_fault_pass(machine, suite, bound));
  }
  EXPECT_GT(current, 0);
  EXPECT_GT(stale, 0);
}

}  // namespace
}  // namespace sogtest
