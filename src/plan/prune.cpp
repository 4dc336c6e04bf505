#include "plan/prune.h"

namespace sogtest {

Pruner::Pruner(const Net& net, Budget& budget)
    : net_(&net),
      budget_(&budget),
      marking_(net.initial()),
      leeway_(net.place_count()),
      difference_(net.place_count()),
      differing_(net.place_count()) {}

void Pruner::record_tokens(const Path& path) {
  tokens_.clear();
  first_token_.clear();
  for (const TransitionId transition : path) {
    first_token_.push_back(tokens_.size());
    for (const Effect& e : net_->effects(transition)) {
      tokens_.push_back(std::exchange(marking_[e.place], e.after(marking_[e.place])));
    }
  }
  for (const TransitionId transition : path) {
    for (const Effect& e : net_->effects(transition)) {
      marking_[e.place] = net_->initial()[e.place];
      leeway_[e.place] = {};
    }
  }
  is_dropped_.assign(path.size(), 0);
}

void Pruner::erase_dropped(Path& path) const {
  std::size_t kept = 0;
  for (std::size_t step = 0; step < path.size(); ++step) {
    if (is_dropped_[step] == 0) path[kept++] = path[step];
  }
  path.resize(kept);
}

void Pruner::drop_idle_steps(Path& path, Tally& tally) {
  record_tokens(path);
  for (std::size_t step = path.size(); step-- > 0;) {
    const auto effects = net_->effects(path[step]);
    const Tokens* tokens = tokens_.data() + first_token_[step];
    bool is_idle = tally.is_spare(path[step]);
    for (std::size_t i = 0; is_idle && i < effects.size(); ++i) {
      const Tokens change = effects[i].after(tokens[i]) - tokens[i];
      is_idle = change <= leeway_[effects[i].place].down && -change <= leeway_[effects[i].place].up;
    }
    is_dropped_[step] = is_idle ? 1 : 0;
    if (is_idle) tally.remove(path[step]);
    for (std::size_t i = 0; i < effects.size(); ++i) {
      const Effect& e = effects[i];
      Leeway& leeway = leeway_[e.place];
      if (is_idle) {
        const Tokens change = e.after(tokens[i]) - tokens[i];
        leeway = {leeway.down - change, leeway.up + change};
      } else {
        if (e.resets) leeway = {};
        leeway = {std::min(leeway.down, tokens[i] - e.min), std::min(leeway.up, e.max - tokens[i])};
      }
    }
  }
  erase_dropped(path);
}

void Pruner::drop_detours(Path& path, Tally& tally, std::size_t first, std::size_t last) {
  budget_->spend_on(20 + 30 * path.size());
  record_tokens(path);
  for (std::size_t step = std::min(last, path.size()); step-- > first;) {
    if (is_dropped_[step] == 0 && tally.is_spare(path[step])) try_dropping(path, step, tally);
  }
  erase_dropped(path);
}

void Pruner::keep_only_for_last(Path& path) {
  budget_->spend_on(net_->transition_count());
  Tally tally(net_->transition_count(), {&path.back(), 1});
  tally.add(path);
  drop_idle_steps(path, tally);
  drop_detours(path, tally);
}

void Pruner::shift(PlaceId place, Tokens difference) {
  difference_[place] = difference;
  if (difference == 0) {
    differing_.erase(place);
  } else {
    differing_.insert(place);
  }
}

void Pruner::skip(const Path& path, std::size_t step) {
  skipped_.push_back(step);
  const Tokens* tokens = tokens_.data() + first_token_[step];
  for (const Effect& e : net_->effects(path[step])) {
    shift(e.place, difference_[e.place] + *tokens - e.after(*tokens));
    ++tokens;
  }
}

/// Follows only the difference from the old markings, and stops as soon as that is gone.
bool Pruner::try_dropping(const Path& path, std::size_t first, Tally& tally) {
  skipped_.clear();
  corrections_.clear();
  skip(path, first);
  tally.remove(path[first]);
  // Without limits, a long path with few needed steps would take quadratic time.
  const std::size_t longest_detour = 32 + 200'000 / path.size();
  const std::size_t horizon = std::min(path.size(), first + 128 + 10'000'000 / path.size());
  bool succeeds = true;
  std::size_t step = first + 1;
  for (; succeeds && step < horizon && !differing_.empty(); ++step) {
    const auto effects = net_->effects(path[step]);
    const auto differs = [&](const Effect& e) { return difference_[e.place] != 0; };
    if (is_dropped_[step] != 0 || std::ranges::none_of(effects, differs)) continue;
    std::size_t at = first_token_[step];
    if (std::ranges::all_of(effects, [&](const Effect& e) {
          return e.allows(tokens_[at++] + difference_[e.place]);
        })) {
      at = first_token_[step];
      for (const Effect& e : effects) {
        corrections_.emplace_back(at++, difference_[e.place]);
        if (e.resets) shift(e.place, 0);
      }
    } else if ((succeeds = tally.is_spare(path[step]) && skipped_.size() < longest_detour)) {
      tally.remove(path[step]);
      skip(path, step);
    }
  }
  succeeds = succeeds && (differing_.empty() || step == path.size());
  while (!differing_.empty()) shift(differing_.members().back(), 0);
  for (const std::size_t skipped : skipped_) {
    if (succeeds) is_dropped_[skipped] = 1;
    if (!succeeds) tally.add(path[skipped]);
  }
  if (succeeds) {
    for (const auto& [at, difference] : corrections_) tokens_[at] += difference;
  }
  budget_->spend_on(10 + 5 * (step - first) + 16 * skipped_.size());
  return succeeds;
}

}  // namespace sogtest
