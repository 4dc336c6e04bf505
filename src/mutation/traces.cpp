#include "mutation/traces.h"

#include <set>

namespace sogtest::mutation {

Trace trace_of(const Path& path, const Model& model, const Alphabet& alphabet) {
  Trace trace;
  for (const TransitionId transition : path) {
    const Meaning& meaning = alphabet[model.label(transition)];
    if (meaning.input != nothing) trace.push_back({Event::Kind::input, meaning.input});
    if (meaning.output != nothing || meaning.is_quiet)
      trace.push_back({Event::Kind::output, meaning.output});
  }
  return trace;
}

std::optional<Path> path_showing(const Trace& trace, const Variant& model,
                                 std::span<const TransitionId> avoided) {
  struct Node {
    StateId state;
    std::size_t shown;
    std::size_t parent;
    TransitionId transition;
  };
  std::vector<Node> nodes{{model.initial(), 0, 0, no_transition}};
  std::set<std::pair<StateId, std::size_t>> seen;
  const auto shows = [&](const Hop& hop, Event event) {
    return event.kind == Event::Kind::output &&
           model.alphabet().likeness(event.message, hop.meaning.output) == Likeness::certain;
  };
  std::size_t at = 0;
  for (; at < nodes.size() && nodes[at].shown < trace.size(); ++at) {
    const Node node = nodes[at];
    const Event next = trace[node.shown];
    const auto go = [&](StateId target, std::size_t events, TransitionId transition) {
      if (!std::ranges::binary_search(avoided, transition) &&
          seen.emplace(target, node.shown + events).second)
        nodes.push_back({target, node.shown + events, at, transition});
    };
    for (const Hop& hop : model.hops(node.state, nothing)) {
      if (hop.meaning.is_internal()) {
        go(hop.target, 0, hop.transition);
      } else if (shows(hop, next)) {
        go(hop.target, 1, hop.transition);
      }
    }
    if (next == silence) go(node.state, 1, no_transition);
    if (next.kind != Event::Kind::input) continue;
    for (const Hop& hop : model.hops(node.state, next.message)) {
      if (hop.meaning.output == nothing || node.shown + 1 == trace.size()) {
        go(hop.target, 1, hop.transition);
      } else if (shows(hop, trace[node.shown + 1])) {
        go(hop.target, 2, hop.transition);
      }
    }
  }
  if (at == nodes.size()) return std::nullopt;
  Path path;
  for (; at != 0; at = nodes[at].parent) {
    if (nodes[at].transition != no_transition) path.push_back(nodes[at].transition);
  }
  std::ranges::reverse(path);
  return path;
}

}  // namespace sogtest::mutation
