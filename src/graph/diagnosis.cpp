#include "graph/diagnosis.h"

#include <map>
#include <set>

#include <fmt/core.h>

#include "model/petri_net.h"
#include "support/text.h"

namespace sogtest {
namespace {

class Diagnosis {
 public:
  Diagnosis(const Model& model, const Actions& actions, const Unfolding& unfolding)
      : model_(model), actions_(actions), unfolding_(unfolding), graph_(unfolding.graph) {}

  std::vector<Finding> run() && {
    if (graph_.is_whole()) find_unreachable_parts();
    find_nondeterminism();
    find_unspecified_inputs();
    find_internal_loops();
    find_deadlocks();
    return std::move(findings_);
  }

 private:
  /// Cases of one kind come in a row. Only the first few are put into words.
  template <class Describe>
  void note(const char* kind, Describe describe, std::size_t count = 1) {
    constexpr std::size_t examples_kept = 10;
    if (findings_.empty() || findings_.back().kind != kind) findings_.push_back({kind});
    findings_.back().count += count;
    if (findings_.back().examples.size() < examples_kept)
      findings_.back().examples.push_back(describe());
  }

  const Action& action(ArcId arc) const { return actions_[model_.label(graph_[arc].transition)]; }
  const std::string& id(ArcId arc) const { return model_.id(graph_[arc].transition); }

  void find_unreachable_parts() {
    TransitionSet fired(model_.transition_count());
    for (const ArcId arc : graph_.arcs()) fired.insert(graph_[arc].transition);
    for (const TransitionId t : model_.transitions()) {
      if (!fired.contains(t)) note("unreachable transitions", [&] { return model_.id(t); });
    }
    if (automaton_ != nullptr) {
      std::set<StateId> visited;
      for (const NodeId node : graph_.nodes())
        visited.insert(automaton_->hub(state_at(*automaton_, graph_, node)));
      for (const StateId s : automaton_->drawing().states.ids()) {
        if (!visited.contains(automaton_->hub(s)))
          note("unreachable states", [&] { return automaton_->state(s).id; });
      }
      return;
    }
    const auto& net = dynamic_cast<const PetriNet&>(model_);
    const auto marks = [&](const Use& use) {
      return use.delta > 0 && fired.contains(use.transition);
    };
    for (const PlaceId p : net.net().places()) {
      if (net.net().initial()[p] == 0 && std::ranges::none_of(net.net().uses(p), marks))
        note("places never marked", [&] { return net.id(p); });
    }
  }

  /// Two steps that start with the same message, and differ in their answer or their target.
  void find_nondeterminism() {
    for (const NodeId node : graph_.nodes()) {
      std::map<std::pair<bool, std::string_view>, ArcId> first;
      for (const ArcId arc : graph_.leaving(node)) {
        const Action& a = action(arc);
        const std::optional<std::string>& message = a.send ? a.send : a.expect;
        if (!message) continue;
        const ArcId other = first.try_emplace({a.send.has_value(), *message}, arc).first->second;
        if (graph_[other].target == graph_[arc].target && action(other) == a) continue;
        note("nondeterministic choices", [&] {
          return fmt::format("{} or {}, in {}", quote(id(other)), quote(id(arc)),
                             unfolding_.name(node));
        });
      }
    }
  }

  /// A state with an internal step may yet accept an input, so it is passed over.
  void find_unspecified_inputs() {
    std::set<std::string_view> inputs;
    for (const Action& a : actions_) {
      if (a.send) inputs.insert(*a.send);
    }
    for (const NodeId node : graph_.nodes()) {
      std::set<std::string_view> accepted;
      bool is_stable = graph_.is_expanded(node);
      for (const ArcId arc : graph_.leaving(node)) {
        if (const auto& input = action(arc).send) accepted.insert(*input);
        is_stable &= !action(arc).is_internal();
      }
      if (!is_stable || accepted.size() == inputs.size()) continue;
      const std::size_t missing = inputs.size() - accepted.size();
      const auto describe = [&] {
        const std::string_view input = *std::ranges::mismatch(inputs, accepted).in1;
        return fmt::format("{}{} in {}", quote(input),
                           missing > 1 ? fmt::format(" and {} more", missing - 1) : "",
                           unfolding_.name(node));
      };
      note("unspecified inputs", describe, missing);
    }
  }

  /// A depth-first search over internal steps: each step back onto its stack closes a loop.
  void find_internal_loops() {
    IdSet<NodeId> seen(graph_.node_count());
    IdSet<NodeId> on_stack(graph_.node_count());
    std::vector<IdRange<ArcId>::Iterator> next;
    const auto enter = [&](NodeId node) {
      if (!seen.insert(node)) return;
      on_stack.insert(node);
      next.push_back(graph_.leaving(node).begin());
    };
    for (const NodeId start : graph_.nodes()) {
      for (enter(start); !next.empty();) {
        const NodeId node = on_stack.members().back();
        if (next.back() == graph_.leaving(node).end()) {
          on_stack.erase(node);
          next.pop_back();
          continue;
        }
        const ArcId arc = *next.back();
        ++next.back();
        if (!action(arc).is_internal()) continue;
        if (on_stack.contains(graph_[arc].target)) {
          note("loops of internal steps", [&] {
            return fmt::format("through {}, in {}", quote(id(arc)), unfolding_.name(node));
          });
        }
        enter(graph_[arc].target);
      }
    }
  }

  void find_deadlocks() {
    for (const NodeId node : unfolding_.deadlocks) {
      const StateId state = automaton_ != nullptr ? state_at(*automaton_, graph_, node) : outside;
      if (state == outside || !automaton_->state(state).is_final)
        note("deadlocks", [&] { return unfolding_.name(node); });
    }
  }

  const Model& model_;
  const Automaton* automaton_ = dynamic_cast<const Automaton*>(&model_);
  const Actions& actions_;
  const Unfolding& unfolding_;
  const Graph& graph_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> diagnose(const Model& model, const Actions& actions,
                              const Unfolding& unfolding) {
  return Diagnosis(model, actions, unfolding).run();
}

}  // namespace sogtest
