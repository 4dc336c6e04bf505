#include "explore/judge.h"

namespace sogtest::exploration {

template <class Ask>
const Objection& Judge::recall(Answers& answers, std::string key, Ask ask) {
  if (const auto known = answers.find(key); known != answers.end()) return known->second;
  Objection objection = ask();
  bytes_ += key.size() + sizeof(Objection) + (objection ? objection->size() : 0) + bytes_per_entry;
  return answers.emplace(std::move(key), std::move(objection)).first->second;
}

const Objection& Judge::of_events(const std::vector<Event>& events) {
  return recall(of_events_, key_of(events), [&] { return property_->judge_events(events); });
}

const Objection& Judge::of_outcome(const GlobalState& state) {
  if (const Objection& objection = of_events(state.events)) return objection;
  return recall(of_outcomes_, key_of(outcome_of(state), Delivery::any),
                [&] { return property_->judge_outcome(state); });
}

GlobalState outcome_of(GlobalState state) {
  state.crashes_left = state.reboots_left = 0;
  return state;
}

}  // namespace sogtest::exploration
