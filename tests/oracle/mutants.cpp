#include "oracle/mutants.h"

#include <deque>
#include <map>
#include <set>

#include "conformance/player.h"
#include "oracle/automata.h"
#include "oracle/systems.h"

namespace sogtest::oracle {
namespace {

/// Every state of a model, with one line to an edge: `?a`, `!x` or `tau`.
class System {
 public:
  using States = std::set<std::size_t>;

  explicit System(const Model& model) {
    const auto run = model.start();
    std::map<Snapshot, std::size_t> numbers{{run->save(), add_state()}};
    for (std::deque<Snapshot> pending{run->save()}; !pending.empty(); pending.pop_front()) {
      for (const TransitionId t : model.transitions()) {
        run->restore(pending.front());
        if (!run->is_enabled(t)) continue;
        run->fire(t);
        if (!numbers.contains(run->save()))
          numbers[pending.emplace_back(run->save())] = add_state();
        add_step(numbers[pending.front()], model.labels()[model.label(t)], numbers[run->save()]);
      }
    }
  }

  States after(const States& states, const std::string& line) const {
    States next;
    for (const std::size_t state : states) {
      const auto [first, last] = edges_[state].equal_range(line);
      for (auto edge = first; edge != last; ++edge) next.insert(edge->second);
    }
    return next;
  }

  States closed(States states) const {
    for (std::size_t size = 0; std::exchange(size, states.size()) != states.size();)
      states.merge(after(states, "tau"));
    return states;
  }

  std::set<std::string> lines(const States& states, char mark) const {
    std::set<std::string> found;
    for (const std::size_t state : states) {
      for (const auto& edge : edges_[state]) {
        if (edge.first.starts_with(mark)) found.insert(edge.first);
      }
    }
    return found;
  }

  bool is_stable(std::size_t state) const {
    return lines({state}, '!').empty() && !edges_[state].contains("tau");
  }
  bool takes(std::size_t state, const std::string& input) const {
    return !after(closed({state}), input).empty();
  }

  /// A model may be silent where it can step internally for ever.
  bool may_be_silent(std::size_t state) const {
    States far{state};
    for (std::size_t step = 0; step <= edges_.size(); ++step) far = after(far, "tau");
    return is_stable(state) || !far.empty();
  }
  /// Where the internal steps of a system that makes fair choices end, or go round for ever.
  bool settles_in(std::size_t state) const {
    return std::ranges::all_of(closed({state}),
                               [&](std::size_t other) { return closed({other}).contains(state); });
  }
  bool falls_silent(std::size_t state) const {
    return settles_in(state) && lines(closed({state}), '!').empty();
  }
  bool ignores(std::size_t state, const std::string& input) const {
    return settles_in(state) && !takes(state, input);
  }

 private:
  std::size_t add_state() {
    edges_.emplace_back();
    return edges_.size() - 1;
  }

  void add_step(std::size_t source, const std::string& label, std::size_t target) {
    if (label == "tau" || label.starts_with('?') || label.starts_with('!')) {
      edges_[source].emplace(label, target);
      return;
    }
    const std::size_t slash = label.find('/');
    const std::size_t middle = add_state();
    edges_[source].emplace('?' + label.substr(0, slash), middle);
    edges_[middle].emplace(slash == std::string::npos ? "!ok" : '!' + label.substr(slash + 1),
                           target);
  }

  std::vector<std::multimap<std::string, std::size_t>> edges_;
};

template <class Test>
System::States those(System::States states, Test test) {
  std::erase_if(states, [&](std::size_t state) { return !test(state); });
  return states;
}

/// The depth of the first node whose successors are nothing.
template <class Node, class Successors>
std::optional<std::size_t> depth_of_fault(const Node& start, Successors successors) {
  std::set<Node> seen{start};
  std::vector<Node> level{start};
  for (std::size_t depth = 0; !level.empty(); ++depth) {
    for (const Node& node : std::exchange(level, {})) {
      const std::optional<std::vector<Node>> next = successors(node);
      if (!next) return depth;
      std::ranges::copy_if(*next, std::back_inserter(level),
                           [&](const Node& other) { return seen.insert(other).second; });
    }
  }
  return std::nullopt;
}

std::set<StateId> after_symbol(const Automaton& automaton, const std::set<StateId>& states,
                               const std::string& symbol) {
  std::set<StateId> next = symbol == "tau" ? states : std::set<StateId>();
  for (std::size_t round = 0; round <= automaton.drawing().states.size(); ++round) {
    for (const Edge& edge : automaton.drawing().edges) {
      const std::string& label = automaton.labels()[edge.label];
      if ((label == symbol && states.contains(edge.source)) ||
          (label == "tau" && next.contains(edge.source)))
        next.insert(edge.target);
    }
  }
  return next;
}

/// Has `play` answer all the inputs so far, from the start, whenever the tester waits.
class PlayedLink final : public Link {
 public:
  PlayedLink(const Moves& moves, std::uint64_t seed) : moves_(&moves), seed_(seed) {}

  void send(Channel /*channel*/, std::string_view bytes) override {
    inputs_.emplace_back(bytes.substr(0, bytes.size() - 1));
    is_stale_ = true;
  }
  Observation receive(Duration /*timeout*/) override {
    if (std::exchange(is_stale_, false)) {
      Tape tape(inputs_);
      play(*moves_, tape, seed_, [](const std::string& /*input*/) {});
      outputs_ = std::move(tape.outputs);
    }
    if (read_ == outputs_.size()) return {Observation::Kind::silence};
    return {Observation::Kind::line, 0, outputs_[read_++]};
  }
  void finish_sending() override {}

 private:
  struct Tape final : Link {
    explicit Tape(const std::vector<std::string>& lines) : inputs(lines.begin(), lines.end()) {}
    void send(Channel /*channel*/, std::string_view bytes) override {
      outputs.emplace_back(bytes.substr(0, bytes.size() - 1));
    }
    Observation receive(Duration /*timeout*/) override {
      if (inputs.empty()) return {Observation::Kind::closed};
      Observation next{Observation::Kind::line, 0, inputs.front()};
      inputs.pop_front();
      return next;
    }
    void finish_sending() override {}

    std::deque<std::string> inputs;
    std::vector<std::string> outputs;
  };

  const Moves* moves_;
  std::uint64_t seed_;
  std::vector<std::string> inputs_;
  std::vector<std::string> outputs_;
  std::size_t read_ = 0;
  bool is_stale_ = true;
};

std::string dot_edge(std::size_t source, const std::string& label, std::size_t target) {
  return std::to_string(source) + " -> " + std::to_string(target) + " [label=\"" + label + "\"];\n";
}

}  // namespace

Suite tour_of(const std::shared_ptr<const Model>& model, PlanOptions options) {
  Plan plan = plan_for(model, options);
  return make_suite({model, read_actions(model->labels())}, std::move(options), std::move(plan));
}

std::string random_automaton(std::uint64_t seed, std::size_t states, std::size_t edges,
                             const std::vector<std::string>& labels, bool has_final_states) {
  Random random(seed);
  std::string dot = "digraph {\n";
  for (std::size_t edge = 0; edge < edges; ++edge) {
    const std::size_t source = random.below(std::min(states, edge + 1));
    const std::string label = random.pick(labels);
    dot += dot_edge(source, label, edge + 1 < states ? edge + 1 : random.below(states));
  }
  for (int count = 0; has_final_states && count < 2; ++count)
    dot += std::to_string(random.below(states)) + " [shape=doublecircle];\n";
  return dot + "}";
}

std::string random_mealy_machine(std::uint64_t seed, std::size_t states) {
  Random random(seed);
  std::string dot = "digraph {\n";
  for (std::size_t state = 0; state < states; ++state) {
    for (const std::string input : {"a/", "b/"}) {
      const std::string label = input + (random.one_in(3) ? "x" : "y");
      dot += dot_edge(state, label, random.below(states));
    }
  }
  return dot + "}";
}

std::optional<std::size_t> shortest_telling_word(const Model& first, const Model& second) {
  using Node = std::pair<std::set<StateId>, std::set<StateId>>;
  const auto& a = dynamic_cast<const Automaton&>(first);
  const auto& b = dynamic_cast<const Automaton&>(second);
  const auto accepts = [](const Automaton& automaton, const std::set<StateId>& states) {
    return std::ranges::any_of(states, [&](StateId s) { return automaton.state(s).is_final; });
  };
  const auto after = [&](const Node& node, const std::string& symbol) {
    return Node{after_symbol(a, node.first, symbol), after_symbol(b, node.second, symbol)};
  };
  return depth_of_fault(after({{a.drawing().initial}, {b.drawing().initial}}, "tau"),
                        [&](const Node& node) -> std::optional<std::vector<Node>> {
                          if (accepts(a, node.first) != accepts(b, node.second))
                            return std::nullopt;
                          return std::vector{after(node, "a"), after(node, "b")};
                        });
}

std::optional<std::size_t> shortest_telling_trace(const Model& system, const Model& model) {
  using Node = std::pair<System::States, System::States>;
  const System actual(system);
  const System wanted(model);
  const auto successors = [&](const Node& node) -> std::optional<std::vector<Node>> {
    std::vector<Node> next;
    for (const std::string& output : actual.lines(node.first, '!'))
      next.emplace_back(actual.after(node.first, output), wanted.after(node.second, output));
    next.emplace_back(those(node.first, [&](std::size_t s) { return actual.falls_silent(s); }),
                      those(node.second, [&](std::size_t s) { return wanted.may_be_silent(s); }));
    for (const std::string& input : wanted.lines(node.second, '?')) {
      if (those(node.second, [&](std::size_t s) { return wanted.takes(s, input); }) != node.second)
        continue;
      System::States reached = actual.after(node.first, input);
      reached.merge(those(node.first, [&](std::size_t s) { return actual.ignores(s, input); }));
      next.emplace_back(reached, wanted.after(node.second, input));
    }
    std::erase_if(next, [](const Node& other) { return other.first.empty(); });
    for (Node& other : next) {
      if (other.second.empty()) return std::nullopt;
      other = {actual.closed(other.first), wanted.closed(other.second)};
    }
    return next;
  };
  return depth_of_fault(Node{actual.closed({0}), wanted.closed({0})}, successors);
}

bool fails_against(const Suite& suite, const std::shared_ptr<const Model>& system,
                   std::uint64_t seed) {
  const Specification played{system, read_actions(system->labels())};
  const Wire wire(played);
  const Moves moves(wire);
  const Connector connect = [&](std::size_t /*channels*/) {
    return std::make_unique<PlayedLink>(moves, seed++);
  };
  return replay_all(suite, connect, {.max_failures = 1}).count(Verdict::fail) > 0;
}

}  // namespace sogtest::oracle
