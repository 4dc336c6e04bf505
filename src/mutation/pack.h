#pragma once

#include "mutation/pair_search.h"

namespace sogtest::mutation {

/// A mutant that a test is wanted for.
struct Quarry {
  const Patch* patch;
  Difference difference;

  Variant variant(Behaviour& behaviour) const { return {behaviour, *patch, difference.gaps}; }
};

/// Many mutants that follow one trace. Those that are where the model is cost nothing.
class Pack {
 public:
  // NOLINTNEXTLINE(bugprone-exception-escape): moving a Few allocates nothing.
  struct Stray {
    std::size_t quarry;
    Few<Position> positions;
  };
  // NOLINTNEXTLINE(bugprone-exception-escape): moving a Few allocates nothing.
  struct Standing {
    Belief belief{};
    Few<Position> model;
    /// The live quarries that are not just where the model is, in rising order.
    std::vector<Stray> astray;
    /// Those that may have shown a fault, in rising order.
    std::vector<std::size_t> exposed;
  };

  /// It borrows its arguments.
  Pack(const std::vector<Quarry>& quarries, Behaviour& behaviour, Product& product);

  Standing start();
  /// Returns false, and changes nothing, if the event is not one of the model's moves.
  bool advance(Standing& standing, Event event);

  bool is_alive(std::size_t quarry) const { return is_alive_[quarry]; }
  /// Takes the exposed quarries out for good.
  void retire(Standing& standing);

 private:
  Variant variant(std::size_t quarry) const { return (*quarries_)[quarry].variant(*behaviour_); }
  void admit(Standing& standing, Message input);
  Few<Position> after(const Variant& system, const Few<Position>& positions, Event event);
  void close(const Variant& system, Few<Position>& positions);
  void sift(Standing& standing);

  const std::vector<Quarry>* quarries_;
  Behaviour* behaviour_;
  Product* product_;
  std::vector<bool> is_alive_;
  std::unordered_map<Spot, std::vector<std::size_t>> changing_;
};

}  // namespace sogtest::mutation
