#pragma once

#include <algorithm>
#include <cstddef>

#include "explore/explore.h"

namespace sogtest::exploration {

/// Deals a search tree out to shards. Every shard walks the top of the tree in the same order, with
/// no reduction that depends on what lies below it, and the subtrees under the top go round.
class Splitter {
 public:
  /// Into how many more pieces the tree under a state is to be cut.
  struct Share {
    std::size_t pieces = 1;
    bool is_mine = true;

    bool is_top() const { return pieces > 1; }
  };

  explicit Splitter(const ExploreOptions& options)
      : shard_(options.shard), shards_(options.shards) {}

  /// Subtrees differ much in size, so each shard gets many.
  Share root() const { return {shards_ == 1 ? 1 : 32 * shards_}; }

  /// To be asked once for each child, in order.
  Share next_child(Share parent, std::size_t children) {
    if (!parent.is_top()) return parent;
    const std::size_t pieces =
        std::min((parent.pieces + children - 1) / children, parent.pieces - 1);
    return {pieces, pieces > 1 || dealt_++ % shards_ == shard_};
  }

 private:
  std::size_t shard_;
  std::size_t shards_;
  std::size_t dealt_ = 0;
};

}  // namespace sogtest::exploration
