#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/problem.h"

namespace sogtest {

/// Why a transition can never fire.
struct Proof {
  std::string method;
  std::string reason;
};

/// What is known of each transition: a witness that it fires, a proof that it cannot, or nothing.
class Ledger {
 public:
  /// The problem must outlive this.
  explicit Ledger(const Problem& problem);

  /// Keeps a path from the initial marking, as far as it is the shortest way to some transition.
  void add_witness(Path path);
  void add_proof(TransitionId transition, Proof proof);

  /// The targets with neither a witness nor a proof.
  const TransitionSet& open() const { return open_; }
  std::vector<TransitionId> sorted_open() const;
  bool has_fired(TransitionId transition) const { return first_firing_[transition].has_value(); }
  const std::optional<Proof>& proof(TransitionId transition) const { return proofs_[transition]; }

  /// The shortest known path that ends in the transition, which must have fired.
  std::span<const TransitionId> witness(TransitionId transition) const;

  /// The net without the transitions that are proved dead. A new proof invalidates it.
  const Net& live_net();

 private:
  struct Firing {
    std::size_t witness;
    std::size_t step;
    std::size_t length;  ///< Up to and with that step, probes apart.
  };

  const Problem* problem_;
  Net live_net_;
  bool has_new_proofs_ = false;
  TransitionSet open_;
  std::vector<Path> witnesses_;
  PerTransition<std::optional<Firing>> first_firing_;
  PerTransition<std::optional<Proof>> proofs_;
};

}  // namespace sogtest
