#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include "model/model.h"
#include "model/net.h"

namespace sogtest {

/// Visits each place in which two markings differ. Comparing in blocks is many times quicker.
template <class Visit>
void for_each_difference(const Marking& a, const Marking& b, Visit visit) {
  constexpr std::size_t block = 64;
  for (std::size_t first = 0; first < a.size(); first += block) {
    const std::size_t count = std::min(block, a.size() - first);
    if (std::memcmp(&a[static_cast<PlaceId>(first)], &b[static_cast<PlaceId>(first)],
                    count * sizeof(Tokens)) == 0)
      continue;
    for (std::size_t i = first; i < first + count; ++i) {
      if (const auto place = static_cast<PlaceId>(i); a[place] != b[place]) visit(place);
    }
  }
}

/// A marking that remembers how it differs from an anchor, so that saving it and going back cost
/// time in the places that changed.
class MarkingJournal {
 public:
  explicit MarkingJournal(const Marking& start)
      : marking_(start), anchor_(start), touched_(start.size()) {}

  const Marking& marking() const { return marking_; }
  Tokens operator[](PlaceId place) const { return marking_[place]; }
  const PlaceSet& touched() const { return touched_; }

  void set(PlaceId place, Tokens tokens) {
    marking_[place] = tokens;
    if (tokens == anchor_[place]) {
      touched_.erase(place);
    } else {
      touched_.insert(place);
    }
  }

  void fire(const Net& net, TransitionId transition) {
    for (const Effect& e : net.effects(transition)) {
      if (e.may_change()) set(e.place, e.after(marking_[e.place]));
    }
  }

  void save(Snapshot& snapshot) const {
    snapshot.clear();
    for (const PlaceId p : touched_)
      snapshot.push_back({static_cast<std::uint32_t>(p), marking_[p]});
    std::ranges::sort(snapshot, {}, &Change::slot);
  }

  /// Restores a snapshot through `setter(place, tokens)`, which must end up calling `set`.
  template <class Setter>
  void restore(std::span<const Change> snapshot, Setter setter) {
    while (!touched_.empty()) setter(touched_.members().back(), anchor_[touched_.members().back()]);
    for (const Change& change : snapshot) setter(PlaceId{change.slot}, change.value);
  }
  void restore(std::span<const Change> snapshot) {
    restore(snapshot, [this](PlaceId place, Tokens tokens) { set(place, tokens); });
  }

  void anchor() {
    for (const PlaceId p : touched_) anchor_[p] = marking_[p];
    touched_.clear();
  }

  void anchor_at(const Marking& marking) {
    anchor();
    for_each_difference(marking_, marking,
                        [&](PlaceId p) { marking_[p] = anchor_[p] = marking[p]; });
  }

 private:
  Marking marking_;
  Marking anchor_;
  PlaceSet touched_;
};

}  // namespace sogtest
