#pragma once

#include <algorithm>
#include <optional>

#include "model/marking_store.h"

namespace sogtest {

/// The markings that a search has seen, each with the one step that first led to it.
class SearchTree {
 public:
  static constexpr StateId root{0};

  /// The journal's marking becomes the root.
  explicit SearchTree(const MarkingJournal& journal) { add(journal, root, {}); }

  /// Adds the journal's marking, unless it is known.
  std::optional<StateId> add(const MarkingJournal& journal, StateId parent, TransitionId step) {
    if (!store_.insert(journal).second) return std::nullopt;
    return links_.add({parent, step});
  }

  std::span<const Change> operator[](StateId state) const { return store_[state]; }
  StateId parent(StateId state) const { return links_[state].parent; }
  TransitionId step(StateId state) const { return links_[state].step; }
  std::size_t size() const { return links_.size(); }
  std::size_t bytes() const { return store_.bytes() + size() * sizeof(Link); }

  Path path_to(StateId state, StateId ancestor = root) const {
    Path path;
    for (; state != ancestor; state = parent(state)) path.push_back(step(state));
    std::ranges::reverse(path);
    return path;
  }

 private:
  struct Link {
    StateId parent;
    TransitionId step;
  };

  MarkingStore store_;
  IdVector<StateId, Link> links_;
};

}  // namespace sogtest
