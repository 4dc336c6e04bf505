#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "suite/suite.h"

namespace sogtest {

/// Finds the enabled transitions that fit an event, without looking through the whole model.
class Moves {
 public:
  /// The specification must outlive this.
  explicit Moves(const Specification& specification);

  const Specification& specification() const { return *specification_; }

  std::vector<TransitionId> accepting(const Execution& run, std::string_view input) const;
  std::vector<TransitionId> emitting(const Execution& run, std::string_view output) const;
  std::vector<TransitionId> outputs(const Execution& run) const;
  std::vector<TransitionId> internal(const Execution& run) const;
  std::vector<TransitionId> quiet(const Execution& run) const;

 private:
  using Group = std::vector<TransitionId>;
  using Groups = std::unordered_map<std::string_view, Group>;

  static std::vector<TransitionId> enabled_in(const Execution& run, const Group& group);

  const Specification* specification_;
  Groups by_input_;
  Groups by_output_;
  Group outputs_;
  Group internal_;
  Group quiet_;
};

}  // namespace sogtest
