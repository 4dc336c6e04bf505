#pragma once

#include <deque>
#include <unordered_map>

#include <boost/container_hash/hash.hpp>

#include "model/ids.h"
#include "mutation/few.h"

namespace sogtest::mutation {

/// Numbers sorted sets, or other lists, in their order of arrival. References to them stay valid.
template <class Id, class Member>
class SetStore {
 public:
  using Set = Few<Member>;

  Id insert(Set set) {
    const auto [entry, is_new] = ids_.try_emplace(std::move(set), static_cast<Id>(sets_.size()));
    if (is_new) {
      constexpr std::size_t overhead = 200;
      sets_.push_back(&entry->first);
      bytes_ += overhead + entry->first.size() * sizeof(Member);
    }
    return entry->second;
  }

  const Set& operator[](Id id) const { return *sets_[index_of(id)]; }
  std::size_t size() const { return sets_.size(); }
  std::size_t bytes() const { return bytes_; }

 private:
  struct Hash {
    std::size_t operator()(const Set& set) const {
      return boost::hash_range(set.begin(), set.end());
    }
  };

  std::unordered_map<Set, Id, Hash> ids_;
  std::deque<const Set*> sets_;
  std::size_t bytes_ = 0;
};

}  // namespace sogtest::mutation
