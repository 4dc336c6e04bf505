#pragma once

#include "model/marking_journal.h"

namespace sogtest {

/// A rough measure of how many steps separate a marking from a reference marking. The tokens that a
/// firing makes share the weight of those that it needs, and one more, so undoing a step usually
/// lowers the sum by one. Journals must be anchored at the initial marking.
class Distance {
 public:
  Distance(const Net& net, const MarkingJournal& reference);

  /// One place's part of the distance.
  double operator()(PlaceId place, Tokens tokens) const {
    return weight_[place] * static_cast<double>(std::abs(tokens - reference_[place]));
  }
  double operator()(const MarkingJournal& marking) const;

  /// Visits each place in which the marking differs from the reference.
  template <class Visit>
  void for_each_difference(const MarkingJournal& marking, Visit visit) const {
    for (const PlaceId place : marking.touched()) {
      if (marking[place] != reference_[place]) visit(place);
    }
    for (const PlaceId place : moved_) {
      if (!marking.touched().contains(place)) visit(place);
    }
  }

 private:
  std::vector<PlaceId> moved_;  ///< Where the reference differs from the initial marking.
  Marking reference_;
  PerPlace<double> weight_;
};

}  // namespace sogtest
