#pragma once

#include <memory>
#include <vector>

#include "model/automaton.h"
#include "mutation/alphabet.h"
#include "mutation/few.h"
#include "mutation/patch.h"
#include "support/budget.h"

namespace sogtest::mutation {

struct Hop {
  Meaning meaning;
  StateId target;
  TransitionId transition;
};

/// Stands for the hops that take one input in one state, or that take none.
enum class Spot : std::uint64_t {};

/// For an automaton.
constexpr Spot spot_at(StateId state, Message input) {
  return static_cast<Spot>(index_of(state) << 32U | index_of(input));
}
constexpr StateId state_at(Spot spot) {
  return static_cast<StateId>(index_of(spot) >> 32U);
}

/// The steps of a model and of its mutants, which all number their states alike.
class Behaviour {
 public:
  virtual ~Behaviour() = default;

  virtual StateId initial(const Patch& patch) = 0;
  /// With `nothing` for an input: the outputs, the internal steps and those of silence.
  virtual Few<Hop> hops(const Patch& patch, StateId state, Message input) = 0;
  /// Those that the model itself can take.
  virtual std::vector<Message> inputs(StateId state) = 0;

  virtual Spot spot(StateId state, Message input) const = 0;
  /// The mutant is like the model at every other spot.
  virtual std::vector<Spot> changed_spots(const Patch& patch) const = 0;

  /// Whether it has only the states that are drawn, and a spot lies in just one of them.
  virtual bool is_automaton() const { return false; }
  virtual bool is_final(const Patch& /*patch*/, StateId /*state*/) const { return false; }
  /// Whether it is played as a finite automaton, in all of its choices at once.
  virtual bool is_finite_automaton(const Patch& /*patch*/) const { return false; }
  /// The memory that it has filled with states.
  virtual std::size_t bytes() const { return 0; }
};

// Each borrows its arguments.

/// The automaton must be plain. `origins` are the transitions that its edges stand for.
std::unique_ptr<Behaviour> automaton_behaviour(const Automaton& automaton,
                                               const PerTransition<TransitionId>& origins,
                                               bool is_finite, const Alphabet& alphabet,
                                               Budget& budget);
/// A mutant's tokens are counted only up to the ceiling, which then stands for any number from
/// there up. It must lie above every number that the net and its mutant state.
std::unique_ptr<Behaviour> net_behaviour(const PetriNet& net, Tokens ceiling,
                                         const Alphabet& alphabet, Budget& budget);

/// One mutant, or the model. It borrows the behaviour and the patch.
///
/// Calls throw LimitReached if internal steps lead to too many states.
class Variant {
 public:
  /// Every spot that is looked at goes into `log`.
  Variant(Behaviour& behaviour, const Patch& patch, std::vector<Spot>* log = nullptr)
      : behaviour_(&behaviour), patch_(&patch), log_(log) {}
  explicit Variant(Behaviour& behaviour);

  StateId initial() const { return behaviour_->initial(*patch_); }
  Few<Hop> hops(StateId state, Message input) const;
  bool is_finite_automaton() const { return behaviour_->is_finite_automaton(*patch_); }

  /// With all that internal steps lead to, in rising order.
  Few<StateId> closed(Few<StateId> states) const;
  /// Where internal steps and then the input lead, in rising order.
  Few<StateId> after(const Few<StateId>& states, Message input) const;
  bool accepts(const Few<StateId>& states) const;

  /// Whether internal steps can lead back here from wherever they lead; true if there are none.
  bool always_returns(StateId state) const;
  /// Whether it can only step internally, for ever, and keeps passing this state.
  bool is_trapped(StateId state) const;
  /// Whether it can take the input now, or after internal steps and silence.
  bool can_take(StateId state, Message input) const;
  /// Throws LimitReached if a net's internal steps have led to too many states.
  void check_closure(std::size_t states) const;

 private:
  template <class Follows, class Test>
  bool reaches(std::span<const StateId> states, Follows follows, Test test) const;

  Behaviour* behaviour_;
  const Patch* patch_;
  std::vector<Spot>* log_;
};

}  // namespace sogtest::mutation
