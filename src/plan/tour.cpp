#include "plan/tour.h"

#include "plan/walk.h"

namespace sogtest {
namespace {

PerTransition<std::int64_t> once_each(const Problem& problem) {
  PerTransition<std::int64_t> owed(problem.net.transition_count());
  for (const TransitionId target : problem.targets) owed[target] = 1;
  return owed;
}

class GreedyTour {
 public:
  GreedyTour(Workshop& workshop, Walk walk)
      : shop_(workshop),
        problem_(workshop.problem),
        walk_(std::move(walk)),
        missing_(problem_.net.transition_count(), problem_.targets),
        candidates_(missing_) {}

  std::vector<Path> run() {
    shop_.shake_prices(missing_);
    const bool starts_far = shop_.random.one_in(2);
    std::vector<Path> tests;
    while (!missing_.empty()) {
      if (!walk_.owed_and_enabled()) {
        const auto depth = [&](TransitionId t) { return shop_.depth[t]; };
        shop_.budget.spend_on(missing_.size());
        fire(shop_.path_to(starts_far ? std::ranges::max(missing_, {}, depth)
                                      : std::ranges::min(missing_, {}, depth)));
      }
      while (!missing_.empty() && extend()) {
      }
      tests.push_back(walk_.restart());
      length_ = 0;
      for (const TransitionId t : std::exchange(given_up_, {})) {
        if (missing_.contains(t)) candidates_.insert(t);
      }
    }
    return tests;
  }

 private:
  void fire(std::span<const TransitionId> steps) {
    length_ += problem_.length_of(steps);
    for (const TransitionId t : steps) {
      walk_.fire(t);
      candidates_.erase(t);
      if (missing_.erase(t)) shop_.set_price(t, false);
    }
  }

  /// Whether the test could go on to another missing target.
  bool extend() {
    constexpr int attempts = 3;
    if (length_ >= problem_.max_length) return false;
    if (const auto target = walk_.owed_and_enabled()) {
      fire({&*target, 1});
      return true;
    }

    Relaxation& relaxation = shop_.search.relaxation();
    for (int attempt = 0; attempt < attempts; ++attempt) {
      const auto target = relaxation.nearest(walk_.run().marking(), candidates_);
      if (!target) return false;
      const Cost from_start = problem_.reset_cost + shop_.depth[*target];
      const bool is_worth_it =
          relaxation.price_to_enable(*target) / Workshop::step_price <= from_start + 1;
      Path path;
      if (is_worth_it &&
          shop_.search.find(walk_.run().marking(), *target,
                            {shop_.quick_search(), problem_.max_length - length_ - 1},
                            path) == Search::Result::found) {
        fire(path);
        return true;
      }
      candidates_.erase(*target);
      given_up_.push_back(*target);
    }
    return false;
  }

  Workshop& shop_;
  const Problem& problem_;
  Walk walk_;

  std::size_t length_ = 0;
  TransitionSet missing_;
  TransitionSet candidates_;  ///< The missing targets that this test has not given up on.
  std::vector<TransitionId> given_up_;
};

}  // namespace

std::vector<Path> greedy_tour(Workshop& workshop) {
  const Problem& problem = workshop.problem;
  return greedy_tour(workshop,
                     Walk(problem.net, once_each(problem), workshop.budget, workshop.random));
}

std::vector<Path> greedy_tour(Workshop& workshop, Walk walk) {
  return GreedyTour(workshop, std::move(walk)).run();
}

}  // namespace sogtest
