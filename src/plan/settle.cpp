#include "plan/settle.h"

#include <fmt/core.h>

#include "plan/cone.h"
#include "plan/proofs.h"
#include "plan/selection.h"
#include "plan/witnesses.h"
#include "sog/sog.h"
#include "support/errors.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// Applies the means from the cheapest up. Neither search nor the SOG wins on every net, so they
/// take turns under a growing budget; the SOG has the last turn, as it is complete on bounded nets.
class Settler {
 public:
  Settler(const Problem& problem, const PlanOptions& options, Ledger& ledger, Budget& budget,
          Random& random)
      : problem_(problem), options_(options), ledger_(ledger), budget_(budget), random_(random) {}

  void run() {
    if (options_.method == Method::sog || !options_.observe.empty()) follow_observable_paths();
    if (options_.method == Method::automatic) take_shortcuts();
    attempt("exploring the state space", [&] { explore_state_space(Allowance::unlimited); });
  }

  void take_quick_shortcuts() {
    const auto size = static_cast<Work>(problem_.net.size());
    attempt("walking", [&] { witness_by_walking(ledger_, 50'000 + 50 * size, budget_, random_); });
    prove_until_stable(0);
    attempt("searching", [&] { witness_by_search(ledger_, 100 * size, budget_, random_); });
    prove_until_stable(first_turn);
  }

  /// Why the SOG cannot finish, if that is known.
  const std::optional<std::string>& obstacle() const { return obstacle_; }

 private:
  static constexpr Work first_turn = 4'000'000;
  static constexpr Work last_turn = 4'200'000'000;

  template <class Means>
  void attempt(std::string_view activity, Means means) {
    if (ledger_.open().empty()) return;
    budget_.set_stage(
        fmt::format("{}, {} open", activity, count_of(ledger_.open().size(), "target")));
    means();
  }

  void take_shortcuts() {
    take_quick_shortcuts();
    Work owed_to_sog = 0;  // It can stop only between rounds, so it may run ahead.
    for (Work turn = first_turn; turn <= last_turn && !ledger_.open().empty(); turn *= 2) {
      if (!has_tried_every_equation_) prove_until_stable(4 * turn);
      look_for_witnesses(turn);
      attempt("solving the state equation",
              [&] { witness_by_counts(ledger_, turn / 2, budget_, random_); });
      const Work start = budget_.spent();
      if ((owed_to_sog += turn) > 0)
        attempt("exploring the state space", [&] { explore_state_space(owed_to_sog); });
      owed_to_sog -= budget_.spent() - start;
    }
  }

  void look_for_witnesses(Work work) {
    for (const NoveltyOrder order : {NoveltyOrder::fewest_steps, NoveltyOrder::fewest_changes}) {
      attempt("searching", [&] { witness_by_novelty(ledger_, order, work / 8, budget_); });
    }
    // Both go on from the witnesses of neighbours, so each success opens new ways for the other.
    for (std::size_t open = 0;
         std::exchange(open, ledger_.open().size()) != ledger_.open().size();) {
      attempt("walking", [&] { witness_by_walking(ledger_, work / 2, budget_, random_); });
      attempt("searching", [&] { witness_by_search(ledger_, work / 2, budget_, random_); });
    }
  }

  /// Each dead transition that leaves the net can let another proof through.
  void prove_until_stable(Work equation_work) {
    for (std::size_t open = 0;
         std::exchange(open, ledger_.open().size()) != ledger_.open().size();) {
      attempt("proving", [&] { prove_by_structure(problem_, ledger_, budget_); });
      attempt("proving", [&] { prove_by_exclusion(problem_, ledger_, budget_); });
      if (equation_work == 0) continue;
      const Allowance allowance(budget_, equation_work);
      attempt("solving the state equation",
              [&] { prove_by_state_equation(problem_, ledger_, equation_work, budget_); });
      has_tried_every_equation_ = !allowance.is_spent();
    }
  }

  PathSink sink() {
    return {[this](TransitionId t) { return ledger_.open().contains(t); },
            [this](Path path) { ledger_.add_witness(std::move(path)); }};
  }

  void follow_observable_paths() {
    const Work work = 400'000'000 + 20'000 * static_cast<Work>(problem_.net.size());
    std::vector<TransitionId> observable = select_observable(problem_.model, options_.observe);
    std::erase_if(observable, [&](TransitionId t) {
      return !std::ranges::binary_search(problem_.net.transitions(), t);
    });
    try {
      attempt("following observable paths", [&] {
        cover_by_observable_paths(problem_.net, problem_.model.drawing().units, observable, sink(),
                                  work, budget_);
      });
    } catch (const MemoryLimitReached&) {
      // The whole state space is often a smaller diagram than the aggregates within it.
    }
  }

  /// Goes on from the last turn, unless the open targets now depend on a much smaller net.
  void explore_state_space(Work work) {
    Net cone = cone_of_influence(ledger_.live_net(), ledger_.sorted_open());
    if (cone.transitions().size() < cone_size_ - (obstacle_ ? 0 : cone_size_ / 4)) {
      cone_size_ = cone.transitions().size();
      std::vector<TransitionId> transitions = cone.transitions();
      space_.emplace(std::move(cone), problem_.model.drawing().units, std::move(transitions),
                     budget_);
    }
    if (!space_) return;
    try {
      const StateSpace::Outcome outcome = space_->cover(sink(), work);
      if (outcome == StateSpace::Outcome::out_of_work) return;
      if (outcome == StateSpace::Outcome::unbounded)
        throw LimitReached(explain_unbounded(problem_.model, *space_->pump()));
    } catch (const TimeLimitReached&) {
      throw;
    } catch (const LimitReached& limit) {
      obstacle_ = limit.what();
      space_.reset();
      return;
    }
    for (const TransitionId target : ledger_.sorted_open()) {
      ledger_.add_proof(target, {"sog", "is enabled in no reachable marking"});
    }
  }

  const Problem& problem_;
  const PlanOptions& options_;
  Ledger& ledger_;
  Budget& budget_;
  Random& random_;
  bool has_tried_every_equation_ = false;
  std::optional<std::string> obstacle_;
  std::optional<StateSpace> space_;
  std::size_t cone_size_ = SIZE_MAX;
};

}  // namespace

std::optional<std::string> settle(const Problem& problem, const PlanOptions& options,
                                  Ledger& ledger, Budget& budget, Random& random) {
  Settler settler(problem, options, ledger, budget, random);
  try {
    settler.run();
  } catch (const LimitReached& limit) {
    return limit.what();
  } catch (const TokenOverflow& overflow) {
    return overflow.what();
  }
  return ledger.open().empty() ? std::nullopt : settler.obstacle();
}

std::string explain_unbounded(const PetriNet& model, const Pump& pump) {
  return fmt::format("the net is unbounded: place {} grows without end", model.id(pump.place));
}

Net live_part(const PetriNet& model, Budget& budget) {
  const Problem problem{model, model.net(), model.net().transitions()};
  const PlanOptions options;
  Ledger ledger(problem);
  Random random(options.seed);
  Settler(problem, options, ledger, budget, random).take_quick_shortcuts();
  return ledger.live_net();
}

}  // namespace sogtest
