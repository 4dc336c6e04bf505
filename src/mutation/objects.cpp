#include "mutation/objects.h"

#include <algorithm>

namespace sogtest::mutation {

ObjectId ObjectGraph::add(const Object& object) {
  return of_type_[object.type].emplace_back(objects_.add(object));
}

std::span<const ObjectId> ObjectGraph::having(TypeId type, std::size_t feature, Datum value) const {
  const auto value_of = [&](ObjectId id) { return objects_[id].values.at(feature); };
  const auto [entry, is_new] = sorted_by_feature_.try_emplace({type, feature}, of_type_[type]);
  if (is_new) std::ranges::stable_sort(entry->second, {}, value_of);
  return {std::ranges::lower_bound(entry->second, value, {}, value_of),
          std::ranges::upper_bound(entry->second, value, {}, value_of)};
}

std::string ObjectGraph::text(Datum value) const {
  return value == null ? std::string() : texts_[static_cast<LabelId>(value)];
}

Datum Edits::read(ObjectId id, std::size_t feature) const {
  const Object& object = (*this)[id];
  const Datum value = object.values.at(feature);
  const Sort::Kind kind = graph_->types()[object.type].features[feature].sort.kind;
  if (kind != Sort::Kind::reference || value == null) return value;
  return (*this)[static_cast<ObjectId>(value)].is_removed ? null : value;
}

std::vector<ObjectId> Edits::touched(TypeId type) const {
  std::vector<ObjectId> ids;
  for (const Entry& entry : log_) {
    if (entry.previous == untouched && entry.object.type == type) ids.push_back(entry.id);
  }
  std::ranges::sort(ids);
  return ids;
}

ObjectId Edits::create(TypeId type) {
  Object object{type};
  std::ranges::transform(graph_->types()[type].features, object.values.begin(),
                         &Feature::by_default);
  const ObjectId id = latest_.add(log_.size());
  log_.push_back({id, object, untouched});
  return id;
}

Object& Edits::edit(ObjectId id) {
  log_.push_back({id, (*this)[id], latest_[id]});
  latest_[id] = log_.size() - 1;
  return log_.back().object;
}

void Edits::roll_back(std::size_t checkpoint) {
  for (; log_.size() > checkpoint; log_.pop_back()) {
    const Entry& entry = log_.back();
    latest_[entry.id] = entry.previous;
    if (entry.previous == untouched && is_created(entry.id)) latest_.resize(index_of(entry.id));
  }
}

}  // namespace sogtest::mutation
