#include <gtest/gtest.h>

#include "formats/write_model.h"
#include "graph/unfold.h"
#include "oracle/automata.h"
#include "oracle/brute_force.h"
#include "oracle/nets.h"

namespace sogtest {
namespace {

std::shared_ptr<const Model> through(const Model& model, const std::string& format) {
  return oracle::model_of("m." + format, write_model(model, format));
}

bool fits_grml(const NetDrawing& net) {
  const auto resets = [](const Transition& t) {
    return std::ranges::count(t.arcs, ArcKind::reset, &Arc::kind) > 0;
  };
  return std::ranges::none_of(net.transitions, resets) &&
         std::ranges::none_of(net.places, [](const Place& p) { return p.capacity.has_value(); });
}

TEST(RoundTrip, KeepsTheBehaviourAndLabelsOfANet) {
  std::size_t unfolded = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    NetDrawing drawing = oracle::random_net(seed);
    drawing.transitions[TransitionId{0}].label = "<\"caf\xC3\xA9\", & \\n \\";
    drawing.transitions[TransitionId{1}].label = "tau";
    if (std::ranges::count(drawing.places, std::optional<Tokens>(0), &Place::capacity) > 0)
      continue;
    const PetriNet net(drawing);
    const auto expected = oracle::traces_of(net, 4);
    for (const std::string format : {"pnml", "json", "grml"}) {
      if (format == "grml" && !fits_grml(drawing)) continue;
      EXPECT_EQ(oracle::traces_of(*through(net, format), 4), expected) << seed << format;
    }

    const oracle::StateSpace space = oracle::explore(drawing, 200);
    if (!space.is_whole || space.fireable.empty()) continue;
    Budget budget;
    const Automaton system(transition_system(net, unfold(net, budget)));
    EXPECT_EQ(system.drawing().states.size(), space.markings.size()) << seed;
    for (const char* format : {"aut", "dot", "grml", "pnml", "json"}) {
      EXPECT_EQ(oracle::traces_of(*through(system, format), 4), expected) << seed << format;
    }
    ++unfolded;
  }
  EXPECT_GT(unfolded, 10U);
}

TEST(RoundTrip, KeepsFinalStatesAndMealyLabels) {
  const auto model = oracle::model_of(
      "m.dot", "digraph { b [shape=doublecircle]; __start0 -> a; a -> b [label=\"i / o\"] }");
  for (const char* format : {"dot", "grml", "json"}) {
    const auto copy = std::dynamic_pointer_cast<const Automaton>(through(*model, format));
    const Edge& edge = copy->edge(TransitionId{0});
    EXPECT_EQ(edge.id, "a -i/o-> b");
    EXPECT_EQ(edge.source, copy->drawing().initial);
    EXPECT_TRUE(copy->state(edge.target).is_final && !copy->state(edge.source).is_final);
    EXPECT_EQ(copy->labels().style, LabelStyle::mealy);
  }
}

}  // namespace

}  // namespace sogtest
