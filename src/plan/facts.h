#pragma once

#include <cstdint>
#include <span>

#include "model/net.h"

namespace sogtest {

enum class FactId : std::uint32_t {};

/// One side of a guard: a place holds at least, or at most, so many tokens.
struct Fact {
  PlaceId place;
  bool is_maximum;
  Tokens bound;

  /// How many tokens the place must gain or lose; not positive if the fact holds.
  Tokens shortfall(const Marking& marking) const {
    return is_maximum ? marking[place] - bound : bound - marking[place];
  }
  bool operator==(const Fact&) const = default;
};

/// The net as a planning problem: transitions need facts, and help to bring facts about.
class Facts {
 public:
  /// One firing moves the fact's place this many tokens the right way, at most.
  struct Help {
    FactId fact;
    TransitionId transition;
    Tokens tokens;
  };

  explicit Facts(const Net& net);

  const Fact& operator[](FactId fact) const { return facts_[fact]; }
  IdRange<FactId> ids() const { return facts_.ids(); }
  std::size_t size() const { return facts_.size(); }

  std::span<const FactId> about(PlaceId place) const { return about_[place]; }
  std::span<const FactId> needs(TransitionId transition) const { return needs_[transition]; }
  std::span<const TransitionId> needed_by(FactId fact) const { return needed_by_[fact]; }
  std::span<const Help> helps(TransitionId transition) const { return helps_[transition]; }
  std::span<const Help> helpers(FactId fact) const { return helpers_[fact]; }

 private:
  IdVector<FactId, Fact> facts_;
  IdLists<PlaceId, FactId> about_;
  IdLists<TransitionId, FactId> needs_;
  IdLists<FactId, TransitionId> needed_by_;
  IdLists<TransitionId, Help> helps_;
  IdLists<FactId, Help> helpers_;
};

}  // namespace sogtest
