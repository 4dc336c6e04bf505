#pragma once

#include "mutation/pack.h"

namespace sogtest::mutation {

struct HuntOptions {
  /// What starting a trace costs, in events.
  std::size_t reset_cost = 1;
  /// In events.
  std::size_t max_length = SIZE_MAX;
};

/// A few long traces that are meant to lead every quarry to a fault, at little cost in all.
///
/// It walks the model with all the mutants at once, and always takes the continuation that exposes
/// the most for each event: a way to a fault of a mutant that has already left the model's state,
/// or a way to a near change and on from there, perhaps after a reset. It takes inputs and outputs
/// to alternate cleanly, so the traces still have to be tried.
/// If a limit is reached, `traces` keeps what was found.
void hunt(const std::vector<Quarry>& quarries, Behaviour& behaviour, Product& product,
          const HuntOptions& options, Budget& budget, std::vector<Trace>& traces);

}  // namespace sogtest::mutation
