#pragma once

#include <memory>
#include <optional>
#include <span>

#include "mutation/behaviour.h"

namespace sogtest::mutation {

/// What passes on the wire, or an internal step of the mutant.
struct Event {
  enum class Kind : std::uint8_t { input, output, internal };
  Kind kind;
  Message message = nothing;  ///< An output of `nothing` is silence.
  auto operator<=>(const Event&) const = default;
};

constexpr Event internal_step{Event::Kind::internal};
constexpr Event silence{Event::Kind::output};

/// All the states that the model may be in after a trace.
enum class Belief : std::uint32_t {};
/// Where a mutant is.
enum class Position : std::uint64_t {};

struct Pair {
  Position mutant;
  Belief model;
  bool operator==(const Pair&) const = default;
};

struct Move {
  Event event;
  Belief target;
};

/// The model, made deterministic as far as it is asked, beside a mutant. A test can tell the two
/// apart exactly if some trace leads to a pair with a fault.
class Product {
 public:
  virtual ~Product() = default;

  virtual Pair start(const Variant& mutant) = 0;
  /// What the model allows the system to show, and what a test may send. The result stays valid.
  virtual std::span<const Move> moves(Belief belief) = 0;
  /// Nothing if the event is not among the moves.
  virtual std::optional<Belief> after(Belief belief, Event event) = 0;
  virtual Few<Position> after(const Variant& mutant, Position position, Event event) = 0;

  /// The observations that the model allows, in rising order.
  virtual std::vector<Message> allowed(Belief belief) = 0;
  /// An observation that the mutant may show, and the model forbids.
  virtual std::optional<Message> fault(const Variant& mutant, Pair pair) = 0;

  /// The same for all beliefs that differ only in which variables have a value. It is just a key.
  virtual Belief core(Belief belief) const { return belief; }
  /// The states of the model on whose hops a position depends.
  virtual Few<StateId> states(Position position) = 0;
  /// The memory that it has filled.
  virtual std::size_t bytes() const = 0;
};

// Each borrows its arguments.

/// For ioco, as `replay` has it: an input is sent only where every state of the belief specifies
/// it, and the mutant ignores one that it cannot take, or is lost to the search. No move may fire
/// an `avoided` transition.
std::unique_ptr<Product> conformance_product(Behaviour& behaviour,
                                             std::span<const TransitionId> avoided);

/// For equal languages. A fault is the mutant's answer to the question about the trace.
std::unique_ptr<Product> language_product(Behaviour& behaviour, Alphabet& alphabet);

}  // namespace sogtest::mutation
