#include "model/marking_store.h"

namespace sogtest {
namespace {

/// A sum over the changed places, so their order does not matter and nothing needs sorting.
std::uint32_t hash_of_all(const MarkingJournal& journal) {
  std::uint64_t sum = 0;
  for (const PlaceId place : journal.touched()) {
    sum += hash_of(place, journal[place]);
  }
  return static_cast<std::uint32_t>(sum >> 32U);
}

}  // namespace

std::pair<StateId, bool> MarkingStore::insert(const MarkingJournal& journal) {
  if (2 * size() >= buckets_.size()) grow();
  const std::uint32_t hash = hash_of_all(journal);
  const std::size_t mask = buckets_.size() - 1;
  std::size_t at = hash & mask;
  for (; buckets_[at].state_plus_one != 0; at = (at + 1) & mask) {
    const StateId known{buckets_[at].state_plus_one - 1};
    if (buckets_[at].hash == hash && holds(known, journal)) return {known, false};
  }
  for (const PlaceId place : journal.touched()) {
    changes_.push_back({static_cast<std::uint32_t>(place), journal[place]});
  }
  starts_.push_back(changes_.size());
  buckets_[at] = {hash, static_cast<std::uint32_t>(size())};
  return {static_cast<StateId>(size() - 1), true};
}

bool MarkingStore::holds(StateId state, const MarkingJournal& journal) const {
  const auto agrees = [&](const Change& c) { return journal[PlaceId{c.slot}] == c.value; };
  return (*this)[state].size() == journal.touched().size() &&
         std::ranges::all_of((*this)[state], agrees);
}

void MarkingStore::grow() {
  std::vector<Bucket> larger(std::max<std::size_t>(16, 2 * buckets_.size()));
  const std::size_t mask = larger.size() - 1;
  for (const Bucket& bucket : buckets_) {
    if (bucket.state_plus_one == 0) continue;
    std::size_t at = bucket.hash & mask;
    while (larger[at].state_plus_one != 0) at = (at + 1) & mask;
    larger[at] = bucket;
  }
  buckets_ = std::move(larger);
}

std::size_t MarkingStore::bytes() const {
  return changes_.size() * sizeof(Change) + starts_.size() * sizeof(std::size_t) +
         buckets_.size() * sizeof(Bucket);
}

void MarkingStore::clear() {
  changes_.clear();
  starts_.resize(1);
  buckets_.assign(16, {});
}

}  // namespace sogtest
