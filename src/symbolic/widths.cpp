#include "symbolic/widths.h"

#include <bit>

#include "model/net_execution.h"
#include "support/random.h"

namespace sogtest {
namespace {

constexpr int max_width = 62;

int bits_for(Tokens tokens) {
  return std::clamp(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(tokens))), 1,
                    max_width);
}

}  // namespace

Widths narrowest_widths(const Net& net) {
  Widths widths;
  for (const PlaceId place : net.places()) {
    Tokens most = net.initial()[place];
    for (const Use& use : net.uses(place)) most = std::max({most, use.min, use.delta});
    widths.add(bits_for(most));
  }
  return widths;
}

Widths likely_widths(const Net& net, Budget& budget) {
  constexpr std::size_t longest_burst = 2000;
  Marking most = net.initial();
  NetExecution run(net);
  Random random(1);
  const Allowance allowance(budget, 40'000 + 10 * static_cast<Work>(net.size()));
  while (!allowance.is_spent()) {
    if (run.enabled().empty()) run.restart();
    if (run.enabled().empty()) break;
    // Repeating a transition heaps its tokens up, which a uniform walk would hardly ever do.
    const TransitionId t = random.pick(run.enabled());
    for (std::size_t n = random.one_in(2) ? 1 : longest_burst; n > 0 && run.is_enabled(t); --n) {
      run.fire(t);
      for (const Effect& e : net.effects(t))
        most[e.place] = std::max(most[e.place], run.marking()[e.place]);
      budget.spend_on(1 + run.take_work());
    }
  }
  Widths widths;
  for (const Tokens tokens : most)
    widths.add(tokens <= 1 ? 1 : std::min(bits_for(tokens) + 1, max_width));
  return widths;
}

void widen(Widths& widths, const PlaceSet& places, int extra) {
  for (const PlaceId place : places) {
    if (widths[place] == max_width) throw TokenOverflow();
    widths[place] = std::min(widths[place] + extra, max_width);
  }
}

}  // namespace sogtest
