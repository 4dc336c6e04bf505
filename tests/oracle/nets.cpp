#include "oracle/nets.h"

#include <map>
#include <sstream>

#include <fmt/core.h>

#include "support/random.h"

namespace sogtest::oracle {
namespace {

Transition random_transition(const std::string& name, std::size_t place_count, bool is_plain,
                             Random& random) {
  Transition transition{name, name, {}};
  const auto add = [&](ArcKind kind, Tokens weight) {
    transition.arcs.push_back({kind, static_cast<PlaceId>(random.below(place_count)), weight});
  };
  const auto weight = [&] {
    return random.one_in(6) ? 2 + static_cast<Tokens>(random.below(2)) : 1;
  };
  for (std::size_t moves = random.one_in(3) ? 2 : 1; moves > 0; --moves) {
    const Tokens tokens = weight();
    if (!random.one_in(25)) add(ArcKind::take, tokens);
    if (!random.one_in(10)) add(ArcKind::give, random.one_in(8) ? weight() : tokens);
  }
  if (random.one_in(4)) add(ArcKind::read, weight());
  if (!is_plain && random.one_in(4)) add(ArcKind::inhibit, weight());
  if (!is_plain && random.one_in(7)) add(ArcKind::reset, 1);
  return transition;
}

}  // namespace

NetDrawing random_net(std::uint64_t seed) {
  Random random(seed);
  NetDrawing net;
  const bool is_plain = random.one_in(4);
  const std::size_t most_tokens = random.one_in(2) ? 1 : 4;
  for (std::size_t p = 0, count = 2 + random.below(6); p < count; ++p) {
    Place place{fmt::format("p{}", p)};
    if (p == 0 || random.one_in(3))
      place.tokens = 1 + static_cast<Tokens>(random.below(most_tokens));
    if (!is_plain && random.one_in(4))
      place.capacity = place.tokens + static_cast<Tokens>(random.below(5));
    net.places.add(place);
  }
  for (std::size_t t = 0, count = 2 + random.below(8); t < count; ++t) {
    net.transitions.add(
        random_transition(fmt::format("t{}", t), net.places.size(), is_plain, random));
  }
  return net;
}

NetDrawing philosophers(std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    text += fmt::format(R"(start: Idle{0} Fork{0}
        GoEat{0}: Idle{0} -> WaitLeft{0} WaitRight{0}
        GoLeft{0}: Fork{1} WaitLeft{0} -> HasLeft{0}
        GoRight{0}: Fork{0} WaitRight{0} -> HasRight{0}
        Release{0}: HasLeft{0} HasRight{0} -> Idle{0} Fork{1} Fork{0}
        )",
                        i, (i + count - 1) % count);
  }
  return net_of(text);
}

NetDrawing net_of(const std::string& text) {
  NetDrawing net;
  std::map<std::string, PlaceId> places;
  const auto arc_of = [&](std::string word, ArcKind kind) {
    const std::map<char, ArcKind> marks{
        {'?', ArcKind::read}, {'!', ArcKind::inhibit}, {'~', ArcKind::reset}};
    if (marks.contains(word[0])) {
      kind = marks.at(word[0]);
      word.erase(0, 1);
    }
    const std::size_t star = word.find('*');
    const std::string name = word.substr(star + 1);
    if (!places.contains(name)) places[name] = net.places.add({name});
    return Arc{kind, places[name], star == std::string::npos ? 1 : std::stoll(word)};
  };
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string name;
    if (!(words >> name)) continue;
    name.pop_back();
    Transition transition{name, name.substr(0, name.find('#')), {}};
    ArcKind side = ArcKind::take;
    for (std::string word; words >> word;) {
      if (word == "->") {
        side = ArcKind::give;
      } else {
        transition.arcs.push_back(arc_of(word, side));
      }
    }
    if (name != "start") {
      net.transitions.add(std::move(transition));
      continue;
    }
    for (const Arc& arc : transition.arcs) net.places[arc.place].tokens = arc.weight;
  }
  return net;
}

std::vector<std::string> names_of(const Model& model, const Path& path) {
  std::vector<std::string> names;
  for (const TransitionId transition : path) names.push_back(model.id(transition));
  return names;
}

}  // namespace sogtest::oracle
