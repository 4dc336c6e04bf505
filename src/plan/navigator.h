#pragma once

#include <memory>
#include <optional>

#include "model/model.h"

namespace sogtest {

/// Finds the way on, in the middle of a test, from wherever the system has led it.
class Navigator {
 public:
  /// The model must outlive this.
  explicit Navigator(const Model& model);
  ~Navigator();

  /// From now on, no route fires this transition.
  void avoid(TransitionId transition);
  void avoid_nothing();
  bool is_avoided(TransitionId transition) const { return avoided_.contains(transition); }

  /// A path from the run's state that ends in a wanted transition: a shortest one if that is near.
  /// The run is left in some other state of the same anchor.
  std::optional<Path> route(Execution& run, const TransitionSet& wanted);

 private:
  class NetSearch;

  std::optional<Path> nearest(Execution& run, const TransitionSet& wanted, std::size_t max_work,
                              bool& was_cut) const;

  const Model* model_;
  TransitionSet avoided_;
  std::unique_ptr<NetSearch> net_search_;
};

}  // namespace sogtest
