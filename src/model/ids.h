#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace sogtest {

enum class PlaceId : std::uint32_t {};
enum class TransitionId : std::uint32_t {};
enum class LabelId : std::uint32_t {};
enum class StateId : std::uint32_t {};

/// Transitions in the order in which they fire.
using Path = std::vector<TransitionId>;

template <class Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

/// A run of ids, for range-based loops.
template <class Id>
class IdRange {
 public:
  struct Iterator {
    std::size_t index;
    Id operator*() const { return static_cast<Id>(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  explicit IdRange(std::size_t count) : end_(count) {}
  IdRange(std::size_t first, std::size_t end) : first_(first), end_(end) {}
  Iterator begin() const { return {first_}; }
  Iterator end() const { return {end_}; }

 private:
  std::size_t first_ = 0;
  std::size_t end_;
};

/// A vector that only one kind of id can index.
template <class Id, class T>
class IdVector : private std::vector<T> {
  using Base = std::vector<T>;

 public:
  using Base::assign;
  using Base::Base;
  using Base::begin;
  using Base::empty;
  using Base::end;
  using Base::reserve;
  using Base::resize;
  using Base::size;

  decltype(auto) operator[](Id id) { return Base::operator[](index_of(id)); }
  decltype(auto) operator[](Id id) const { return Base::operator[](index_of(id)); }
  IdRange<Id> ids() const { return IdRange<Id>(size()); }

  Id add(T item) {
    Base::push_back(std::move(item));
    return static_cast<Id>(size() - 1);
  }

  friend bool operator==(const IdVector& a, const IdVector& b) {
    return static_cast<const Base&>(a) == static_cast<const Base&>(b);
  }
};

template <class T>
using PerPlace = IdVector<PlaceId, T>;
template <class T>
using PerTransition = IdVector<TransitionId, T>;
template <class T>
using PerState = IdVector<StateId, T>;

/// A fixed list for each id, all in one block of memory.
template <class Id, class T>
class IdLists {
 public:
  using Entries = std::vector<std::pair<Id, T>>;

  IdLists() = default;

  /// Each list keeps the order that its items have in `entries`.
  IdLists(std::size_t count, const Entries& entries) : starts_(count + 2), items_(entries.size()) {
    for (const auto& entry : entries) ++starts_[index_of(entry.first) + 2];
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    for (const auto& [id, item] : entries) items_[starts_[index_of(id) + 1]++] = item;
  }

  std::span<const T> operator[](Id id) const {
    return {items_.data() + starts_[index_of(id)], items_.data() + starts_[index_of(id) + 1]};
  }
  std::size_t item_count() const { return items_.size(); }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<T> items_;
};

/// A set of ids with constant-time insertion, removal and look-up, listed in no particular order.
template <class Id>
class IdSet {
 public:
  explicit IdSet(std::size_t universe) : position_(universe, absent) {}
  IdSet(std::size_t universe, std::span<const Id> ids) : IdSet(universe) {
    for (const Id id : ids) insert(id);
  }

  bool contains(Id id) const { return position_[id] != absent; }

  bool insert(Id id) {
    if (contains(id)) return false;
    position_[id] = static_cast<std::uint32_t>(members_.size());
    members_.push_back(id);
    return true;
  }

  bool erase(Id id) {
    if (!contains(id)) return false;
    members_[position_[id]] = members_.back();
    position_[members_.back()] = position_[id];
    position_[id] = absent;
    members_.pop_back();
    return true;
  }

  void clear() {
    for (const Id id : members_) position_[id] = absent;
    members_.clear();
  }

  const std::vector<Id>& members() const { return members_; }
  auto begin() const { return members_.begin(); }
  auto end() const { return members_.end(); }
  std::size_t size() const { return members_.size(); }
  bool empty() const { return members_.empty(); }

 private:
  static constexpr std::uint32_t absent = UINT32_MAX;
  IdVector<Id, std::uint32_t> position_;
  std::vector<Id> members_;
};

using PlaceSet = IdSet<PlaceId>;
using TransitionSet = IdSet<TransitionId>;

}  // namespace sogtest
