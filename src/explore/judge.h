#pragma once

#include <string>
#include <unordered_map>

#include "explore/property.h"

namespace sogtest::exploration {

/// Asks the property each question once, as an answer may cost a process.
class Judge {
 public:
  /// The property must outlive this.
  explicit Judge(Property& property) : property_(&property) {}

  const Objection& of_events(const std::vector<Event>& events);
  /// Of a quiet state, and its events.
  const Objection& of_outcome(const GlobalState& state);

  std::size_t bytes() const { return bytes_; }

 private:
  using Answers = std::unordered_map<std::string, Objection>;

  template <class Ask>
  const Objection& recall(Answers& answers, std::string key, Ask ask);

  Property* property_;
  Answers of_events_;
  Answers of_outcomes_;
  std::size_t bytes_ = 0;
};

/// The state without what is no part of its outcome.
GlobalState outcome_of(GlobalState state);

}  // namespace sogtest::exploration
