#include "mutation/behaviour.h"

#include <set>

#include <boost/container/flat_set.hpp>
#include <fmt/core.h>

#include "support/errors.h"

namespace sogtest::mutation {
namespace {

const Patch& no_patch() {
  static const Patch patch;
  return patch;
}

bool is_internal(const Hop& hop) {
  return hop.meaning.is_internal();
}

bool is_output(const Hop& hop) {
  return hop.meaning.output != nothing;
}

}  // namespace

Variant::Variant(Behaviour& behaviour) : Variant(behaviour, no_patch(), Gaps::ignored) {}

Few<Hop> Variant::hops(StateId state, Message input) const {
  if (log_ != nullptr) log_->push_back(behaviour_->spot(state, input));
  return behaviour_->hops(*patch_, state, input);
}

void Variant::check_closure(std::size_t states) const {
  constexpr std::size_t max_states = 5'000;
  if (states > max_states && !behaviour_->is_plain())
    throw LimitReached(fmt::format("internal steps lead to over {} states", max_states));
}

/// Whether `test(state, hops)` holds somewhere along the hops without input that it follows.
template <class Follows, class Test>
bool Variant::reaches(std::span<const StateId> states, Follows follows, Test test) const {
  boost::container::flat_set<StateId, std::less<>, Few<StateId>> seen(states.begin(), states.end());
  Few<StateId> pending(seen.begin(), seen.end());
  while (!pending.empty()) {
    const StateId state = pending.back();
    pending.pop_back();
    const Few<Hop> unasked = hops(state, nothing);
    if (test(state, unasked)) return true;
    for (const Hop& hop : unasked) {
      if (follows(hop) && seen.insert(hop.target).second) pending.push_back(hop.target);
    }
    check_closure(seen.size());
  }
  return false;
}

Few<StateId> Variant::closed(Few<StateId> states) const {
  Few<StateId> reached;
  reaches({states.data(), states.size()}, is_internal,
          [&](StateId state, const Few<Hop>& /*hops*/) {
            reached.push_back(state);
            return false;
          });
  sort_and_merge(reached);
  return reached;
}

Few<StateId> Variant::after(const Few<StateId>& states, Message input) const {
  Few<StateId> next;
  for (const StateId state : closed(states)) {
    for (const Hop& hop : hops(state, input)) next.push_back(hop.target);
  }
  sort_and_merge(next);
  return next;
}

bool Variant::accepts(const Few<StateId>& states) const {
  return std::ranges::any_of(closed(states),
                             [&](StateId state) { return behaviour_->is_final(*patch_, state); });
}

bool Variant::always_returns(StateId state) const {
  std::vector<std::pair<StateId, StateId>> steps_back;
  std::size_t reached = 0;
  const bool comes_to_rest =
      reaches({&state, 1}, is_internal, [&](StateId from, const Few<Hop>& unasked) {
        for (const Hop& hop : unasked) {
          if (is_internal(hop)) steps_back.emplace_back(hop.target, from);
        }
        ++reached;
        return std::ranges::none_of(unasked, is_internal);
      });
  if (comes_to_rest) return reached == 1;
  std::ranges::sort(steps_back);
  std::set<StateId> returning{state};
  for (Few<StateId> pending{state}; !pending.empty();) {
    const StateId target = pending.back();
    pending.pop_back();
    for (auto step = std::ranges::lower_bound(steps_back, std::pair(target, StateId{}));
         step != steps_back.end() && step->first == target; ++step) {
      if (returning.insert(step->second).second) pending.push_back(step->second);
    }
  }
  return returning.size() == reached;
}

bool Variant::is_trapped(StateId state) const {
  const auto has_way_out = [](StateId /*state*/, const Few<Hop>& unasked) {
    return std::ranges::none_of(unasked, is_internal) || std::ranges::any_of(unasked, is_output);
  };
  return !reaches({&state, 1}, is_internal, has_way_out) && always_returns(state);
}

bool Variant::can_take(StateId state, Message input) const {
  return reaches(
      {&state, 1}, [](const Hop& hop) { return !is_output(hop); },
      [&](StateId reached, const Few<Hop>& /*hops*/) { return !hops(reached, input).empty(); });
}

bool Variant::ignores(StateId state, Message input) const {
  if (alphabet().is_call(input) || behaviour_->is_added(state) ||
      Variant(*behaviour_).can_take(state, input))
    return true;
  behaviour_->meet_gap();
  return gaps_ == Gaps::ignored;
}

}  // namespace sogtest::mutation
