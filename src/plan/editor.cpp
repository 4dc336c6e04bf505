#include "plan/editor.h"

#include <array>

namespace sogtest {
namespace {

/// Keeps the few best spots. Noise in the score lets one that looks worse have a turn.
class SpotRanking {
 public:
  SpotRanking(std::size_t count, Random& random) : count_(count), random_(random) {}

  void offer(std::size_t test, std::size_t first, std::size_t last, std::size_t unmet_guards) {
    constexpr std::size_t guard_weight = 1000;
    const std::size_t score = unmet_guards * guard_weight + random_.below(guard_weight * 5 / 4);
    if (best_.size() == count_ && score >= best_.back().first) return;
    if (best_.size() == count_) best_.pop_back();
    const std::array steps{first, last, first + random_.below(last - first + 1)};
    best_.emplace(std::ranges::upper_bound(best_, score, {}, &Entry::first), score,
                  Editor::Spot{test, random_.pick(steps)});
  }

  std::vector<Editor::Spot> spots() const {
    std::vector<Editor::Spot> spots;
    for (const Entry& entry : best_) spots.push_back(entry.second);
    return spots;
  }

 private:
  using Entry = std::pair<std::size_t, Editor::Spot>;

  std::size_t count_;
  Random& random_;
  std::vector<Entry> best_;
};

}  // namespace

Editor::Editor(Workshop& workshop, Draft& draft)
    : shop_(workshop),
      net_(workshop.problem.net),
      draft_(draft),
      touches_guard_(net_.transition_count()) {}

Editor::Steps Editor::take(std::size_t test) {
  shop_.budget.spend_on(8 * draft_.tests()[test].size());
  return draft_.take(test);
}

void Editor::begin(Steps start) {
  path_.clear();
  marking_ = net_.initial();
  shop_.budget.spend_on(40 + marking_.size() / 4);
  for (const TransitionId transition : start) fire(transition);
  first_change_ = last_change_ = path_.size();
  failed_searches_ = 0;
}

void Editor::fire(TransitionId transition) {
  shop_.budget.spend_on(12 + 2 * net_.effects(transition).size());
  net_.fire(marking_, transition);
  path_.push_back(transition);
  draft_.tally().add(transition);
}

bool Editor::go_to(TransitionId target) {
  found_.clear();
  if (shop_.search.find(marking_, target, {shop_.quick_search() / 2}, found_) !=
      Search::Result::found)
    return false;
  for (const TransitionId transition : found_) fire(transition);
  last_change_ = path_.size();
  return true;
}

void Editor::follow(Steps steps) {
  constexpr int max_failed_searches = 2;
  for (const TransitionId step : steps) {
    if (net_.enables(marking_, step)) {
      fire(step);
      continue;
    }
    last_change_ = path_.size();
    if (draft_.missing().contains(step) && failed_searches_ < max_failed_searches && !go_to(step))
      ++failed_searches_;
  }
}

void Editor::finish(std::size_t test) {
  constexpr std::size_t margin = 40;
  shop_.pruner.drop_detours(path_, draft_.tally(), first_change_ - std::min(first_change_, margin),
                            last_change_ + margin);
  while (!path_.empty() && (draft_.tally().is_spare(path_.back()) ||
                            shop_.problem.length_of(path_) > shop_.problem.max_length)) {
    draft_.tally().remove(path_.back());
    path_.pop_back();
  }
  draft_.put(test, path_);
}

void Editor::prune(std::size_t test) {
  const Steps old = take(test);
  Path path(old.begin(), old.end());
  draft_.tally().add(path);
  shop_.pruner.drop_idle_steps(path, draft_.tally());
  shop_.pruner.drop_detours(path, draft_.tally());
  draft_.put(test, std::move(path));
}

void Editor::cut(std::size_t test, std::size_t first, std::size_t last) {
  const Steps old = take(test);
  begin(old.first(first));
  follow(old.subspan(last));
  finish(test);
}

void Editor::reroute(std::size_t test, std::size_t first, std::size_t last) {
  const Steps old = take(test);
  begin(old.first(first));
  // Counting the rest of the test for a moment shows which of these steps only they cover.
  Path goals(old.begin() + static_cast<std::ptrdiff_t>(first),
             old.begin() + static_cast<std::ptrdiff_t>(last));
  draft_.tally().add(old.subspan(last));
  std::erase_if(goals, [&](TransitionId t) { return !draft_.missing().contains(t); });
  draft_.tally().remove(old.subspan(last));
  if (goals.size() > 1 && shop_.random.one_in(2)) {
    TransitionId& one = goals[shop_.random.below(goals.size())];
    std::swap(one, goals[shop_.random.below(goals.size())]);
  }
  for (const TransitionId goal : goals) {
    if (draft_.missing().contains(goal)) follow({&goal, 1});
  }
  follow(old.subspan(last));
  finish(test);
}

void Editor::cross(Spot a, Spot b) {
  const Steps old_a = take(a.test);
  const Steps old_b = take(b.test);
  draft_.tally().add(old_b.first(b.step));
  begin(old_a.first(a.step));
  follow(old_b.subspan(b.step));
  finish(a.test);
  draft_.tally().remove(old_b.first(b.step));
  begin(old_b.first(b.step));
  follow(old_a.subspan(a.step));
  finish(b.test);
}

std::vector<Editor::Spot> Editor::likely_spots(TransitionId transition, std::size_t count) {
  const auto guards = net_.effects(transition);
  const auto mark_neighbours = [&](std::uint8_t mark) {
    for (const Effect& guard : guards) {
      if (!guard.is_guard()) continue;
      for (const Use& use : net_.uses(guard.place)) {
        if (use.may_change()) touches_guard_[use.transition] = mark;
      }
    }
  };
  // The guards are the same all along a stretch between two steps that touch them, so each stretch
  // offers one spot.
  SpotRanking ranking(count, shop_.random);
  const auto count_unmet = [&] {
    return static_cast<std::size_t>(std::ranges::count_if(
        guards, [&](const Effect& g) { return !g.allows(marking_[g.place]); }));
  };
  mark_neighbours(1);
  marking_ = net_.initial();
  for (std::size_t test = 0; test < draft_.tests().size(); ++test) {
    const Path& path = draft_.tests()[test];
    if (path.empty()) continue;
    for (const Effect& guard : guards) marking_[guard.place] = net_.initial()[guard.place];
    std::size_t first = 0;
    std::size_t work = 10 + path.size();
    for (std::size_t step = 0; step < path.size(); ++step) {
      if (touches_guard_[path[step]] == 0) continue;
      ranking.offer(test, std::exchange(first, step + 1), step, count_unmet());
      net_.fire(marking_, path[step]);
      work += 30;
    }
    ranking.offer(test, first, path.size(), count_unmet());
    shop_.budget.spend_on(work);
  }
  mark_neighbours(0);
  return ranking.spots();
}

bool Editor::insert(TransitionId target, Spot spot) {
  const std::vector<TransitionId> wanted = draft_.missing().members();
  const Steps old = take(spot.test);
  begin(old.first(spot.step));
  if (!go_to(target)) {
    draft_.put(spot.test, path_);
    return false;
  }
  for (bool fired = true; std::exchange(fired, false);) {
    shop_.budget.spend_on(4 * wanted.size());
    for (const TransitionId t : wanted) {
      if (!draft_.missing().contains(t) || !net_.enables(marking_, t)) continue;
      fire(t);
      fired = true;
    }
  }
  last_change_ = path_.size();
  follow(old.subspan(spot.step));
  finish(spot.test);
  return !draft_.missing().contains(target);
}

void Editor::add_test_for(TransitionId target) {
  const std::size_t test = draft_.free_test();
  take(test);
  begin(shop_.path_to(target));
  finish(test);
}

void Editor::cover_one(bool may_displace) {
  // A shallow target often opens the way to deeper ones.
  const TransitionId target = shop_.random.pick_least_of(
      2, draft_.missing().members(), [&](TransitionId t) { return shop_.depth[t]; });
  constexpr std::size_t spots_tried = 3;
  constexpr Cost missing_penalty = 3;
  const std::size_t missing_before = draft_.missing().size();
  const auto score = [&] {
    return draft_.cost() + missing_penalty * static_cast<Cost>(draft_.missing().size());
  };
  const Draft::Checkpoint start = draft_.checkpoint();
  const Cost free_of_charge = score() - missing_penalty + 1;
  // What a test of its own would cost, roughly.
  Cost best_score =
      free_of_charge + shop_.problem.reset_cost + static_cast<Cost>(shop_.known_depth(target));
  std::optional<std::pair<std::size_t, Path>> best;
  std::vector<Spot> spots = likely_spots(target, spots_tried);
  if (!draft_.tests().empty()) {
    const std::size_t test = shop_.random.below(draft_.tests().size());
    spots.push_back({test, draft_.tests()[test].size()});
  }
  for (const Spot spot : spots) {
    if (insert(target, spot) && (may_displace || draft_.missing().size() < missing_before) &&
        score() < best_score) {
      best_score = score();
      best = {spot.test, draft_.tests()[spot.test]};
    }
    draft_.roll_back(start);
    if (best && best_score <= free_of_charge) break;
  }
  if (!best || best_score > free_of_charge + shop_.problem.reset_cost + shop_.depth[target] / 2) {
    add_test_for(target);
    if (!best || score() < best_score) return;
    draft_.roll_back(start);
  }
  take(best->first);
  draft_.tally().add(best->second);
  draft_.put(best->first, std::move(best->second));
}

bool Editor::can_stay_within(Cost ceiling) const {
  return draft_.cost() + static_cast<Cost>(shop_.problem.length_of(draft_.missing().members())) <=
         ceiling;
}

bool Editor::repair(Cost ceiling) {
  constexpr std::size_t max_rounds = 8;
  constexpr std::size_t most_in_a_round = 10;
  constexpr Cost hoped_for_pruning = 1;
  for (std::size_t round = 0; !draft_.missing().empty(); ++round) {
    const bool is_hopeless = draft_.missing().size() > most_in_a_round * (max_rounds - round) ||
                             !can_stay_within(ceiling + hoped_for_pruning);
    if (is_hopeless) return false;
    cover_one(true);
  }
  return draft_.cost() <= ceiling;
}

bool Editor::complete(Cost ceiling, Allowance allowance) {
  while (!draft_.missing().empty() && can_stay_within(ceiling) && !allowance.is_spent())
    cover_one(false);
  return draft_.missing().empty();
}

}  // namespace sogtest
