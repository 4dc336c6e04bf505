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
  explicit Behaviour(const Alphabet& alphabet) : alphabet_(&alphabet) {}
  virtual ~Behaviour() = default;

  const Alphabet& alphabet() const { return *alphabet_; }

  virtual StateId initial(const Patch& patch) = 0;
  /// With `nothing` for an input: the outputs, the internal steps and those of silence.
  virtual Few<Hop> hops(const Patch& patch, StateId state, Message input) = 0;
  /// Those that the model itself can take.
  virtual std::vector<Message> inputs(StateId state) = 0;

  virtual Spot spot(StateId state, Message input) const = 0;
  /// The mutant is like the model at every other spot.
  virtual std::vector<Spot> changed_spots(const Patch& patch) const = 0;

  /// Whether it has only the states that are drawn, and a spot lies in just one of them.
  virtual bool is_plain() const { return false; }
  /// Whether only a mutant has this state.
  virtual bool is_added(StateId /*state*/) const { return false; }
  virtual bool is_final(const Patch& /*patch*/, StateId /*state*/) const { return false; }
  /// Whether it is played as a finite automaton, in all of its choices at once.
  virtual bool is_finite_automaton(const Patch& /*patch*/) const { return false; }
  /// The memory that it has filled with states.
  virtual std::size_t bytes() const { return 0; }

  /// How often a variant has come to a gap, so that a search can tell whether gaps mattered to it.
  std::size_t gaps_met() const { return gaps_met_; }
  void meet_gap() { ++gaps_met_; }

 private:
  std::size_t gaps_met_ = 0;
  const Alphabet* alphabet_;
};

// Each borrows its arguments.

/// The automaton must be plain. `origins` are the transitions that its edges stand for.
std::unique_ptr<Behaviour> automaton_behaviour(const Automaton& automaton,
                                               const PerTransition<TransitionId>& origins,
                                               bool is_finite, const Alphabet& alphabet,
                                               Budget& budget);
/// For one with variables or shared states. Each of its edges must have a source.
std::unique_ptr<Behaviour> scripted_behaviour(const Automaton& automaton,
                                              const PerTransition<TransitionId>& origins,
                                              const Alphabet& alphabet, Budget& budget);
/// A mutant's tokens are counted only up to the ceiling, which then stands for any number from
/// there up. It must lie above every number that the net and its mutant state.
std::unique_ptr<Behaviour> net_behaviour(const PetriNet& net, Tokens ceiling,
                                         const Alphabet& alphabet, Budget& budget);

/// What a mutant does at a gap: an input in a state where the model leaves it unspecified.
enum class Gaps : std::uint8_t {
  unknown,  ///< Anything, as a real system may. So no verdict can rest on what follows.
  ignored,  ///< Nothing, as in `serve`.
};

/// One mutant, or the model. It borrows the behaviour and the patch.
///
/// Calls throw LimitReached if internal steps lead to too many states.
class Variant {
 public:
  /// Every spot that is looked at goes into `log`.
  Variant(Behaviour& behaviour, const Patch& patch, Gaps gaps, std::vector<Spot>* log = nullptr)
      : behaviour_(&behaviour), patch_(&patch), gaps_(gaps), log_(log) {}
  explicit Variant(Behaviour& behaviour);

  const Alphabet& alphabet() const { return behaviour_->alphabet(); }
  const Patch& patch() const { return *patch_; }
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
  /// Whether it is known to ignore an input that it cannot take. So it is if the fault is that it
  /// cannot, or if the input is a call, which then is not possible.
  bool ignores(StateId state, Message input) const;
  /// Throws LimitReached if internal steps have led to too many states that are not drawn.
  void check_closure(std::size_t states) const;

 private:
  template <class Follows, class Test>
  bool reaches(std::span<const StateId> states, Follows follows, Test test) const;

  Behaviour* behaviour_;
  const Patch* patch_;
  Gaps gaps_;
  std::vector<Spot>* log_;
};

}  // namespace sogtest::mutation
