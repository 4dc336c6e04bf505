#include "plan/annealing.h"

#include <array>

#include "plan/editor.h"

namespace sogtest {
namespace {

class Annealer {
 public:
  Annealer(Workshop& workshop, std::vector<Path> tests)
      : shop_(workshop),
        random_(workshop.random),
        draft_(workshop.problem, std::move(tests)),
        editor_(workshop, draft_) {}

  const Draft& draft() const { return draft_; }

  /// Which ruin pays depends on the net, so each gets work in proportion to its recent gains.
  void step() {
    Ruin& ruin = *std::ranges::min_element(ruins_, {}, &Ruin::charged);
    const Work start = shop_.budget.spent();
    const Cost before = draft_.cost();
    if (random_.one_in(8)) shop_.shake_prices(draft_.missing());
    const Cost ceiling = before + tolerance();
    (this->*ruin.apply)(pick_spot());
    if (!editor_.repair(ceiling)) draft_.roll_back(0);
    draft_.commit();
    shop_.budget.spend_on(100 + draft_.tests().size());
    ruin.charged += (shop_.budget.spent() - start) / (1 + std::min<Cost>(ruin.gain, 7));
    ruin.gain += std::max<Cost>(0, before - draft_.cost());
    if (++steps_ % 512 == 0) {
      for (Ruin& each : ruins_) each.gain /= 2;
    }
  }

 private:
  using Spot = Editor::Spot;
  struct Ruin {
    void (Annealer::*apply)(Spot);
    Work charged = 0;
    Cost gain = 0;
  };

  /// How much worse an edit may make the draft. Now and then it is a good part of a test, as no
  /// small step leads from one long way round to another.
  Cost tolerance() {
    constexpr std::size_t odds_of_worse = 30;
    constexpr std::size_t odds_of_leap = 300;
    std::size_t steps = 0;
    while (random_.one_in(odds_of_worse)) ++steps;
    if (random_.one_in(odds_of_leap))
      steps +=
          random_.below(1 + static_cast<std::size_t>(draft_.cost()) / draft_.tests().size() / 4);
    return static_cast<Cost>(steps);
  }

  /// A step, and preferably one that is no target's only firing.
  Spot pick_spot() {
    constexpr int tries = 8;
    Spot spot{};
    for (int i = 0; i < tries; ++i) {
      spot.test = random_.below(draft_.tests().size());
      spot.step = random_.below(size_of(spot));
      if (draft_.tally().is_spare(step_at(spot))) break;
    }
    return spot;
  }

  std::size_t size_of(Spot spot) const { return draft_.tests()[spot.test].size(); }
  TransitionId step_at(Spot spot) const { return draft_.tests()[spot.test][spot.step]; }

  std::pair<std::size_t, std::size_t> window_around(Spot spot) {
    const std::size_t reach = std::size_t{1} << random_.below(6);
    const std::size_t first = spot.step - std::min(spot.step, random_.below(reach));
    return {first, std::min(size_of(spot), spot.step + 1 + random_.below(reach))};
  }

  void cut_window(Spot spot) {
    const auto [first, last] = window_around(spot);
    editor_.cut(spot.test, first, last);
  }

  void reroute_window(Spot spot) {
    const auto [first, last] = window_around(spot);
    editor_.reroute(spot.test, first, last);
  }

  void cut_end(Spot spot) {
    const std::size_t size = size_of(spot);
    editor_.cut(spot.test,
                size - std::min(size, 1 + random_.below(std::size_t{1} << random_.below(5))), size);
  }

  void drop_test(Spot spot) {
    const Spot other = pick_spot();
    const Spot shorter = size_of(other) < size_of(spot) ? other : spot;
    editor_.cut(shorter.test, 0, size_of(shorter));
  }

  void cross_tests(Spot spot) {
    for (const Spot other : editor_.likely_spots(step_at(spot), 3)) {
      if (other.test != spot.test) return editor_.cross(spot, other);
    }
    cut_window(spot);
  }

  Workshop& shop_;
  Random& random_;
  Draft draft_;
  Editor editor_;
  std::array<Ruin, 5> ruins_{{{&Annealer::cut_window},
                              {&Annealer::reroute_window},
                              {&Annealer::cut_end},
                              {&Annealer::drop_test},
                              {&Annealer::cross_tests}}};
  std::size_t steps_ = 0;
};

}  // namespace

void anneal(Workshop& workshop, std::vector<Path> tests, Work work,
            const std::function<bool(const Draft&)>& report) {
  const Allowance allowance(workshop.budget, work);
  Annealer annealer(workshop, std::move(tests));
  while (report(annealer.draft()) && !allowance.is_spent()) annealer.step();
}

}  // namespace sogtest
