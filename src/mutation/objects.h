#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "model/model.h"

namespace sogtest::mutation {

// A model as operators see it: typed objects with attributes and references.

enum class ObjectId : std::uint32_t {};
enum class TypeId : std::uint8_t {};

/// A truth, a number, the number of a text, or an ObjectId.
using Datum = std::int64_t;
constexpr Datum null = INT64_MIN;

template <class Id>
constexpr Datum datum_of(Id id) {
  return static_cast<Datum>(id);
}

struct Sort {
  enum class Kind : std::uint8_t { truth, number, text, reference };
  Kind kind;
  TypeId type{};  ///< Of a reference.
  bool operator==(const Sort&) const = default;
};

struct Feature {
  const char* name;
  Sort sort;
  Datum by_default = null;
  /// Whether a reference that `create` leaves open ranges over all candidates.
  bool is_required = false;
};

struct ObjectType {
  const char* name;
  std::vector<Feature> features;
};

using ObjectTypes = IdVector<TypeId, ObjectType>;

struct Object {
  TypeId type;
  std::array<Datum, 4> values{};  ///< Indexed like the type's features.
  bool is_removed = false;
};

/// The objects of the unchanged model.
class ObjectGraph {
 public:
  explicit ObjectGraph(ObjectTypes types) : types_(std::move(types)), of_type_(types_.size()) {}

  const ObjectTypes& types() const { return types_; }
  ObjectId add(const Object& object);
  std::size_t size() const { return objects_.size(); }
  const Object& operator[](ObjectId id) const { return objects_[id]; }

  std::span<const ObjectId> all(TypeId type) const { return of_type_[type]; }
  /// The objects with this value. No object may be added after the first call.
  std::span<const ObjectId> having(TypeId type, std::size_t feature, Datum value) const;

  Datum intern(const std::string& text) { return datum_of(texts_.intern(text)); }
  std::string text(Datum value) const;

 private:
  ObjectTypes types_;
  IdVector<ObjectId, Object> objects_;
  IdVector<TypeId, std::vector<ObjectId>> of_type_;
  Labels texts_;
  mutable std::map<std::pair<TypeId, std::size_t>, std::vector<ObjectId>> sorted_by_feature_;
};

/// The graph with changes laid over it, which can be taken back.
class Edits {
 public:
  /// The graph must outlive this.
  explicit Edits(const ObjectGraph& graph) : graph_(&graph), latest_(graph.size(), untouched) {}

  const Object& operator[](ObjectId id) const {
    return is_touched(id) ? log_[latest_[id]].object : (*graph_)[id];
  }
  /// A reference to a removed object reads as null.
  Datum read(ObjectId id, std::size_t feature) const;
  bool is_touched(ObjectId id) const { return latest_[id] != untouched; }
  bool is_created(ObjectId id) const { return index_of(id) >= graph_->size(); }
  /// Those of the type that were created, changed or removed, in rising order.
  std::vector<ObjectId> touched(TypeId type) const;

  ObjectId create(TypeId type);
  void write(ObjectId id, std::size_t feature, Datum value) { edit(id).values.at(feature) = value; }
  void remove(ObjectId id) { edit(id).is_removed = true; }

  std::size_t checkpoint() const { return log_.size(); }
  void roll_back(std::size_t checkpoint);

 private:
  static constexpr std::size_t untouched = SIZE_MAX;
  struct Entry {
    ObjectId id;
    Object object;
    std::size_t previous;
  };

  Object& edit(ObjectId id);

  const ObjectGraph* graph_;
  std::vector<Entry> log_;
  IdVector<ObjectId, std::size_t> latest_;
};

}  // namespace sogtest::mutation
