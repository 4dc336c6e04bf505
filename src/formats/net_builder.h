#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "formats/model_fault.h"
#include "model/petri_net.h"

namespace sogtest {

/// A marking, weight or capacity in decimal. Throws ModelFault.
Tokens parse_tokens(std::string_view text);

/// Collects a net, and makes the checks that every format needs. Throws ModelFault.
class NetBuilder {
 public:
  PlaceId add_place(Place place);
  TransitionId add_transition(std::string id, std::string_view label);
  void add_arc(TransitionId transition, Arc arc);
  void add_unit(std::vector<PlaceId> places) { drawing_.units.push_back(std::move(places)); }

  std::optional<PlaceId> find_place(const std::string& id) const;
  std::optional<TransitionId> find_transition(const std::string& id) const;
  PlaceId place(const std::string& id) const;

  NetDrawing finish() && { return std::move(drawing_); }

 private:
  NetDrawing drawing_;
  std::unordered_map<std::string, PlaceId> places_;
  std::unordered_map<std::string, TransitionId> transitions_;
};

}  // namespace sogtest
