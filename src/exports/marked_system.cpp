#include "exports/marked_system.h"

#include <algorithm>

#include "model/automaton.h"
#include "support/sorting.h"

namespace sogtest {

MarkedSystem::MarkedSystem(const Specification& specification)
    : specification_(&specification), run_(specification.model->start()) {
  number_of({}, std::nullopt);
}

std::size_t MarkedSystem::number_of(Key key, std::optional<TransitionId> arrival) {
  const auto [entry, is_new] = numbers_.try_emplace(std::move(key), states_.size());
  if (is_new) states_.push_back({&entry->first, arrival});
  return entry->second;
}

std::vector<MarkedSystem::Move> MarkedSystem::moves_from(std::size_t state) {
  const auto& [snapshot, due] = *states_[state].key;
  if (due) return {{'!' + *due, number_of({snapshot, std::nullopt}, states_[state].arrival)}};
  run_->restore(snapshot);
  Path enabled(run_->enabled().begin(), run_->enabled().end());
  std::ranges::sort(enabled);
  std::vector<Move> moves;
  for (const TransitionId transition : enabled) {
    const Action& action = specification_->action(transition);
    run_->restore(snapshot);
    run_->fire(transition);
    std::string label = action.send     ? '?' + *action.send
                        : action.expect ? '!' + *action.expect
                        : action.quiet  ? "delta"
                                        : Labels::internal;
    moves.push_back(
        {std::move(label),
         number_of({run_->save(), action.send ? action.expect : std::nullopt}, transition)});
  }
  sort_and_merge(moves);
  return moves;
}

std::string MarkedSystem::name_of(std::size_t state) const {
  const Entry& entry = states_[state];
  const auto* const automaton = dynamic_cast<const Automaton*>(specification_->model.get());
  if (entry.key->second) return {};
  if (automaton == nullptr) return std::to_string(state);
  const StateId drawn =
      entry.arrival ? automaton->edge(*entry.arrival).target : automaton->drawing().initial;
  return drawn == outside ? "start" : automaton->state(drawn).id;
}

std::optional<std::vector<std::vector<MarkedSystem::Move>>> list_moves(MarkedSystem& system,
                                                                       std::size_t max_moves) {
  std::vector<std::vector<MarkedSystem::Move>> moves;
  for (std::size_t count = 0; moves.size() < system.size();) {
    count += moves.emplace_back(system.moves_from(moves.size())).size();
    if (count > max_moves) return std::nullopt;
  }
  return moves;
}

}  // namespace sogtest
