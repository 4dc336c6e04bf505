#pragma once

#include "complete/mealy.h"

namespace sogtest {

/// For each two states of a minimal machine, a shortest word on which their outputs differ.
class Separators {
 public:
  /// The machine must outlive this. Throws LimitReached.
  Separators(const Mealy& machine, Budget& budget);

  std::uint32_t length(Mealy::State a, Mealy::State b) const {
    return lengths_[a * state_count_ + b];
  }
  Word word(Mealy::State a, Mealy::State b) const;

 private:
  const Mealy* machine_;
  std::size_t state_count_;
  std::vector<std::uint32_t> lengths_;
};

}  // namespace sogtest
