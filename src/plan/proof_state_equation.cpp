#include <cmath>
#include <numeric>
#include <optional>

#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/core.h>

#include "plan/linear_program.h"
#include "plan/proofs.h"

namespace sogtest {
namespace {

using Exact = boost::multiprecision::int256_t;
using Weights = PerPlace<std::int64_t>;

/// The least denominator of a fraction very near `x`, by continued fractions.
std::optional<std::int64_t> denominator_of(double x) {
  constexpr double tolerance = 1e-9;
  constexpr double largest = 1e8;
  double previous = 0;
  double current = 1;
  for (double rest = x; current < largest;) {
    if (std::abs(x * current - std::round(x * current)) <= tolerance * current)
      return std::llround(current);
    rest = 1 / (rest - std::floor(rest));
    previous = std::exchange(current, std::floor(rest) * current + previous);
  }
  return std::nullopt;
}

std::optional<Weights> as_whole_numbers(const PerPlace<double>& fractions) {
  constexpr std::int64_t largest = 1'000'000'000;
  std::int64_t scale = 1;
  for (const double fraction : fractions) {
    const auto denominator = denominator_of(std::abs(fraction));
    if (!denominator || (scale = std::lcm(scale, *denominator)) > largest) return std::nullopt;
  }
  Weights weights;
  for (const double fraction : fractions)
    weights.add(std::llround(fraction * static_cast<double>(scale)));
  return weights;
}

/// If `M0 + C x` can meet a transition's guards for no `x >= 0`, then by Farkas' lemma there is a
/// weighted sum of tokens that no firing raises, and that the guards need above its initial value.
/// The linear program looks for such weights, and whole-number arithmetic confirms them.
///
/// A weight may be negative where a guard has a maximum and no reset blurs the count.
class StateEquation {
 public:
  StateEquation(const Net& net, Budget& budget)
      : net_(net), budget_(budget), program_(2 * net.place_count(), budget) {
    std::vector<LinearProgram::Row> rows;
    for (const TransitionId t : net.transitions()) {
      LinearProgram::Row& row = rows.emplace_back(LinearProgram::Row{{}, 0});
      for (const Effect& e : net.effects(t)) {
        if (e.gain() == 0) continue;
        row.terms.push_back({plus(e.place), -e.gain()});
        if (may_be_negative(e.place)) row.terms.push_back({minus(e.place), e.gain()});
      }
    }
    program_.add_rows(rows);
    for (const PlaceId place : net.places()) aim_at({.place = place});
  }

  std::optional<Weights> weights_against(TransitionId transition, Work work) {
    constexpr double least_excess = 1e-7;
    for (const Effect& guard : net_.effects(transition)) aim_at(guard);
    const bool has_excess =
        program_.solve(LinearProgram::Changed::costs, work) && program_.cost() < -least_excess;
    PerPlace<double> fractions;
    for (const PlaceId p : net_.places())
      fractions.add(program_.values()[plus(p)] - program_.values()[minus(p)]);
    for (const Effect& guard : net_.effects(transition)) aim_at({.place = guard.place});
    auto weights = has_excess ? as_whole_numbers(fractions) : std::nullopt;
    return weights && never_rises(*weights) ? weights : std::nullopt;
  }

  /// The least that the sum can be in a marking that enables the transition, if there is a least.
  std::optional<Exact> needed(const Weights& weights, std::size_t negatives,
                              TransitionId transition) const {
    Exact sum = 0;
    for (const Effect& e : net_.effects(transition)) {
      if (weights[e.place] > 0) sum += Exact(weights[e.place]) * e.min;
      if (weights[e.place] >= 0 || !e.has_maximum()) continue;
      sum += Exact(weights[e.place]) * e.max;
      --negatives;
    }
    return negatives == 0 ? std::optional(sum) : std::nullopt;
  }

 private:
  static int plus(PlaceId place) { return static_cast<int>(2 * index_of(place)); }
  static int minus(PlaceId place) { return plus(place) + 1; }

  PlaceSet places_that_may_be_negative() const {
    PlaceSet places(net_.place_count());
    for (const PlaceId p : net_.places()) {
      const auto uses = net_.uses(p);
      if (std::ranges::any_of(uses, &Effect::has_maximum) &&
          std::ranges::none_of(uses, &Effect::resets))
        places.insert(p);
    }
    return places;
  }
  bool may_be_negative(PlaceId place) const { return negative_places_.contains(place); }

  void aim_at(const Effect& guard) {
    const Tokens initial = net_.initial()[guard.place];
    const bool is_capped = guard.has_maximum() && may_be_negative(guard.place);
    program_.set_range(plus(guard.place), 0, 1);
    program_.set_cost(plus(guard.place), static_cast<double>(initial - guard.min));
    program_.set_range(minus(guard.place), 0, is_capped ? 1 : 0);
    program_.set_cost(minus(guard.place), is_capped ? static_cast<double>(guard.max - initial) : 0);
  }

  bool never_rises(const Weights& weights) const {
    budget_.spend_on(4 * net_.size());
    for (const PlaceId place : net_.places()) {
      if (weights[place] < 0 && !may_be_negative(place)) return false;
    }
    return std::ranges::all_of(net_.transitions(), [&](TransitionId t) {
      Exact change = 0;
      for (const Effect& e : net_.effects(t)) {
        if (weights[e.place] != 0) change += Exact(weights[e.place]) * e.gain();
      }
      return change <= 0;
    });
  }

  const Net& net_;
  Budget& budget_;
  PlaceSet negative_places_ = places_that_may_be_negative();
  LinearProgram program_;
};

/// The sum in the model's names, with the transition's own places first.
std::string describe_sum(const Problem& problem, const Weights& weights, TransitionId transition) {
  constexpr std::size_t shown = 8;
  PlaceSet places(weights.size());
  for (const Effect& e : problem.net.effects(transition)) {
    if (weights[e.place] != 0) places.insert(e.place);
  }
  for (const PlaceId place : weights.ids()) {
    if (weights[place] != 0) places.insert(place);
  }
  std::string text;
  for (const PlaceId place : std::span(places.members()).first(std::min(shown, places.size()))) {
    text += weights[place] < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    if (std::abs(weights[place]) != 1) text += fmt::format("{}*", std::abs(weights[place]));
    text += problem.model.id(place);
  }
  return places.size() > shown ? fmt::format("{} + ... ({} places)", text, places.size()) : text;
}

}  // namespace

void prove_by_state_equation(const Problem& problem, Ledger& ledger, Work work, Budget& budget) {
  const Allowance allowance(budget, work);
  const Net& net = ledger.live_net();
  StateEquation equation(net, budget);
  for (const TransitionId target : ledger.sorted_open()) {
    if (allowance.is_spent()) return;
    const auto weights =
        ledger.open().contains(target) ? equation.weights_against(target, work) : std::nullopt;
    if (!weights) continue;
    Exact initial = 0;
    for (const PlaceId place : net.places())
      initial += Exact((*weights)[place]) * net.initial()[place];
    const auto negatives =
        static_cast<std::size_t>(std::ranges::count_if(*weights, [](auto w) { return w < 0; }));
    for (const TransitionId t : ledger.sorted_open()) {
      const auto needed = equation.needed(*weights, negatives, t);
      if (!needed || *needed <= initial) continue;
      ledger.add_proof(
          t,
          {"state-equation",
           fmt::format("needs {} to be at least {}, but that starts at {} and no firing raises it",
                       describe_sum(problem, *weights, t), needed->str(), initial.str())});
    }
  }
}

}  // namespace sogtest
