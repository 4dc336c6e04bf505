#include <map>

#include "mutation/product.h"
#include "mutation/set_store.h"

namespace sogtest::mutation {
namespace {

// A position is a state, and the output that is owed on the way to it, as in a Mealy step.

Position position_of(StateId state, Message owed = nothing) {
  return static_cast<Position>(index_of(owed) << 32U | index_of(state));
}
StateId state_of(Position position) {
  return static_cast<StateId>(position);
}
Message owed_at(Position position) {
  return static_cast<Message>(index_of(position) >> 32U);
}

bool is_stable(const Few<Hop>& unasked) {
  return std::ranges::all_of(unasked, [](const Hop& hop) { return hop.meaning.is_quiet; });
}

/// The internal steps among the members of a belief, which go by their ranks.
class InternalSteps {
 public:
  InternalSteps(const Variant& model, const Few<Position>& members)
      : sources_(members.size()), exits_(members.size()) {
    for (std::size_t from = 0; from < members.size(); ++from) {
      if (owed_at(members[from]) != nothing) continue;
      for (const Hop& hop : model.hops(state_of(members[from]), nothing)) {
        if (!hop.meaning.is_internal()) continue;
        const auto target = std::ranges::lower_bound(members, position_of(hop.target));
        sources_[target - members.begin()].push_back(from);
        ++exits_[from];
      }
    }
  }

  /// Whether every member leads to one of these, which are distinct.
  bool all_lead_to(Few<std::size_t> ranks) const {
    if (ranks.size() == sources_.size()) return true;
    std::vector<bool> is_listed(sources_.size());
    for (const std::size_t rank : ranks) is_listed[rank] = true;
    for (std::size_t next = 0; next < ranks.size(); ++next) {
      for (const std::size_t source : sources_[ranks[next]]) {
        if (!is_listed[source]) ranks.push_back(source);
        is_listed[source] = true;
      }
    }
    return ranks.size() == sources_.size();
  }

  /// For each member, a number that is above 0 if it can step internally for ever.
  Few<std::size_t> endless_exits() const {
    Few<std::size_t> exits = exits_;
    Few<std::size_t> ending;
    for (std::size_t rank = 0; rank < exits.size(); ++rank) {
      if (exits[rank] == 0) ending.push_back(rank);
    }
    for (std::size_t next = 0; next < ending.size(); ++next) {
      for (const std::size_t source : sources_[ending[next]]) {
        if (--exits[source] == 0) ending.push_back(source);
      }
    }
    return exits;
  }

 private:
  Few<Few<std::size_t>> sources_;
  Few<std::size_t> exits_;
};

class ConformanceProduct final : public Product {
 public:
  ConformanceProduct(Behaviour& behaviour, std::span<const TransitionId> avoided)
      : behaviour_(behaviour), model_(behaviour), avoided_(avoided) {}

  Pair start(const Variant& mutant) override {
    return {position_of(mutant.initial()), belief_of({position_of(model_.initial())})};
  }

  std::span<const Move> moves(Belief belief) override {
    if (const auto& known = facts_of(belief).moves) return *known;
    std::vector<Move> found = observations(belief);
    const Few<Position>& members = beliefs_[belief];
    std::vector<Message> inputs;
    for (const Position member : members) {
      if (owed_at(member) == nothing)
        std::ranges::copy(behaviour_.inputs(state_of(member)), std::back_inserter(inputs));
    }
    sort_and_merge(inputs);
    const InternalSteps steps(model_, members);
    for (const Message input : inputs) {
      if (const auto target = after_input(members, steps, input))
        found.push_back({{Event::Kind::input, input}, *target});
    }
    move_count_ += found.size();
    return facts_of(belief).moves.emplace(std::move(found));
  }

  std::optional<Belief> after(Belief belief, Event event) override {
    const auto& known = facts_of(belief).moves;
    if (event.kind == Event::Kind::input && !known)
      return after_input(beliefs_[belief], {model_, beliefs_[belief]}, event.message);
    const std::vector<Move>& listed = known ? *known : observations(belief);
    const auto move = std::ranges::find(listed, event, &Move::event);
    return move == listed.end() ? std::nullopt : std::optional(move->target);
  }

  Few<Position> after(const Variant& mutant, Position position, Event event) override {
    const StateId state = state_of(position);
    if (owed_at(position) != nothing) {
      if (event != Event{Event::Kind::output, owed_at(position)}) return {};
      return {position_of(state)};
    }
    if (event.kind == Event::Kind::input) return after_input(mutant, state, event.message);
    Few<Position> next;
    const Few<Hop> unasked = mutant.hops(state, nothing);
    for (const Hop& hop : unasked) {
      if (event_of(hop) == event) next.push_back(position_of(hop.target));
    }
    if (event == silence && (is_stable(unasked) || mutant.is_trapped(state)))
      next.push_back(position);
    return next;
  }

  std::vector<Message> allowed(Belief belief) override {
    std::vector<Message> messages;
    for (const Move& move : observations(belief)) messages.push_back(move.event.message);
    return messages;
  }

  std::optional<Message> fault(const Variant& mutant, Pair pair) override {
    if (is_closed(pair.model)) return std::nullopt;
    const std::vector<Move>& listed = observations(pair.model);
    const auto is_wrong = [&](Message seen) {
      return !std::ranges::binary_search(listed, Event{Event::Kind::output, seen}, {},
                                         &Move::event);
    };
    if (const Message owed = owed_at(pair.mutant); owed != nothing)
      return is_wrong(owed) ? std::optional(owed) : std::nullopt;
    const Few<Hop> unasked = mutant.hops(state_of(pair.mutant), nothing);
    for (const Hop& hop : unasked) {
      if (!hop.meaning.is_internal() && is_wrong(hop.meaning.output)) return hop.meaning.output;
    }
    if (is_wrong(nothing) && (is_stable(unasked) || mutant.is_trapped(state_of(pair.mutant))))
      return nothing;
    return std::nullopt;
  }

  Few<StateId> states(Position position) override {
    if (owed_at(position) != nothing) return {};
    return {state_of(position)};
  }

  std::size_t bytes() const override { return beliefs_.bytes() + move_count_ * sizeof(Move); }

 private:
  struct Facts {
    std::optional<std::vector<Move>> observations;
    std::optional<std::vector<Move>> moves;
  };

  static Event event_of(const Hop& unasked) {
    return unasked.meaning.is_internal() ? internal_step
                                         : Event{Event::Kind::output, unasked.meaning.output};
  }

  static Few<Position> after_input(const Variant& mutant, StateId state, Message input) {
    Few<Position> next;
    for (const Hop& hop : mutant.hops(state, input))
      next.push_back(position_of(hop.target, hop.meaning.output));
    if (!next.empty()) return next;
    // It waits for its internal steps to settle, and ignores the input if that does not help.
    const auto takes_it = [&](StateId other) { return !mutant.hops(other, input).empty(); };
    if (mutant.always_returns(state) && std::ranges::none_of(mutant.closed({state}), takes_it) &&
        mutant.ignores(state, input))
      next.push_back(position_of(state));
    return next;
  }

  /// Once the only connection is closed, the model's state no longer matters.
  bool is_closed(Belief belief) const { return beliefs_[belief].empty(); }

  Facts& facts_of(Belief belief) {
    if (facts_.size() < beliefs_.size()) facts_.resize(beliefs_.size());
    return facts_[index_of(belief)];
  }

  Belief belief_of(const Few<Position>& positions) {
    Few<Position> members;
    Few<StateId> free;
    for (const Position position : positions) {
      if (owed_at(position) == nothing) {
        free.push_back(state_of(position));
      } else {
        members.push_back(position);
      }
    }
    for (const StateId state : model_.closed(std::move(free)))
      members.push_back(position_of(state));
    sort_and_merge(members);
    return beliefs_.insert(std::move(members));
  }

  std::optional<Belief> after_input(const Few<Position>& members, const InternalSteps& steps,
                                    Message input) {
    Few<Position> next;
    Few<std::size_t> accepting;
    for (std::size_t rank = 0; rank < members.size(); ++rank) {
      if (owed_at(members[rank]) != nothing) return std::nullopt;
      const Few<Hop> hops = model_.hops(state_of(members[rank]), input);
      if (!hops.empty()) accepting.push_back(rank);
      for (const Hop& hop : hops) {
        if (std::ranges::binary_search(avoided_, hop.transition)) return std::nullopt;
        next.push_back(position_of(hop.target, hop.meaning.output));
      }
    }
    return steps.all_lead_to(accepting) ? std::optional(belief_of(next)) : std::nullopt;
  }

  /// In rising order, so silence comes last.
  const std::vector<Move>& observations(Belief belief) {
    if (const auto& known = facts_of(belief).observations) return *known;
    const Few<Position>& members = beliefs_[belief];
    const Few<std::size_t> endless = InternalSteps(model_, members).endless_exits();
    const Alphabet& alphabet = behaviour_.alphabet();
    std::map<Message, Few<Position>> targets;
    const auto add = [&](Message output, StateId target) {
      targets[output].push_back(position_of(target));
      if (output == nothing) return;
      for (const Alphabet::Lookalike& other : alphabet.lookalikes(output)) {
        if (other.likeness == Likeness::certain)
          targets[other.output].push_back(position_of(target));
      }
    };
    if (is_closed(belief)) targets.try_emplace(nothing);
    for (std::size_t rank = 0; rank < members.size(); ++rank) {
      const StateId state = state_of(members[rank]);
      if (const Message owed = owed_at(members[rank]); owed != nothing) {
        add(owed, state);
        continue;
      }
      const Few<Hop> unasked = model_.hops(state, nothing);
      for (const Hop& hop : unasked) {
        if (!hop.meaning.is_internal()) add(hop.meaning.output, hop.target);
      }
      if (is_stable(unasked) || endless[rank] > 0) add(nothing, state);
    }
    std::vector<Move> found;
    for (auto& [seen, next] : targets) {
      if (alphabet.closes_all(seen)) next.clear();
      found.push_back({{Event::Kind::output, seen}, belief_of(next)});
    }
    return facts_of(belief).observations.emplace(std::move(found));
  }

  Behaviour& behaviour_;
  Variant model_;
  std::span<const TransitionId> avoided_;
  SetStore<Belief, Position> beliefs_;
  std::deque<Facts> facts_;
  std::size_t move_count_ = 0;
};

}  // namespace

std::unique_ptr<Product> conformance_product(Behaviour& behaviour,
                                             std::span<const TransitionId> avoided) {
  return std::make_unique<ConformanceProduct>(behaviour, avoided);
}

}  // namespace sogtest::mutation
