#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "model/marking_journal.h"

namespace sogtest {

inline std::uint64_t hash_of(PlaceId place, Tokens tokens) {
  const std::uint64_t mixed = (index_of(place) + 1) * 0x9e3779b97f4a7c15U +
                              static_cast<std::uint64_t>(tokens) * 0xc2b2ae3d27d4eb4fU;
  return (mixed ^ mixed >> 29U) * 0xbf58476d1ce4e5b9U;
}

/// The markings that a search has seen, numbered in order of arrival. They are compared in full,
/// never by hash alone, so that an exhausted search is a proof.
class MarkingStore {
 public:
  /// The id of the journal's marking, and whether it is new. The anchor must stay the same.
  std::pair<StateId, bool> insert(const MarkingJournal& journal);

  std::span<const Change> operator[](StateId state) const {
    return {changes_.data() + starts_[index_of(state)],
            changes_.data() + starts_[index_of(state) + 1]};
  }
  std::size_t size() const { return starts_.size() - 1; }
  std::size_t bytes() const;
  void clear();

 private:
  struct Bucket {
    std::uint32_t hash = 0;
    std::uint32_t state_plus_one = 0;
  };

  bool holds(StateId state, const MarkingJournal& journal) const;
  void grow();

  std::vector<Change> changes_;
  std::vector<std::size_t> starts_{0};
  std::vector<Bucket> buckets_;
};

}  // namespace sogtest
