#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "symbolic/buddy.h"

namespace sogtest {

/// A set under construction, split by the value of its first field. It remembers which branches
/// have grown since they were last handed out.
class OpenNode {
 public:
  void clear();

  /// Adds markings to the branch of `value`.
  void add(Buddy& buddy, Tokens value, Node rest);
  /// The branch that grew longest ago. Its node is alive until the next `add`.
  std::optional<Branch> take_grown();

  std::vector<Branch> branches() const;
  Bdd close(Buddy& buddy, Field field);

 private:
  struct Entry {
    Tokens value;
    Bdd rest;
    bool has_grown;
  };

  std::uint32_t& slot_of(Tokens value);

  std::vector<Entry> entries_;
  std::vector<std::uint32_t> slots_;  ///< A hash table of positions in `entries_`, plus one.
  std::vector<std::uint32_t> grown_;
  std::size_t next_grown_ = 0;
  std::vector<Branch> sorted_;
};

}  // namespace sogtest
