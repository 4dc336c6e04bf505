#include "conformance/player.h"

#include "support/random.h"

namespace sogtest {

void play(const Moves& moves, Link& link, std::uint64_t seed,
          const std::function<void(const std::string& input)>& on_ignored) {
  // A model may emit or step internally for ever, and must still get to its inputs.
  constexpr std::size_t max_steps_unasked = 1000;
  constexpr Duration idle_wait = std::chrono::hours(1);
  constexpr Duration busy_wait = std::chrono::milliseconds(1);

  const auto run = moves.wire().model().start();
  Random random(seed);
  const auto fire_one_of = [&](const std::vector<TransitionId>& choices) {
    if (choices.empty()) return false;
    const TransitionId transition = random.pick(choices);
    run->fire(transition);
    const Exchange& exchange = moves.wire()[transition];
    if (exchange.expects_lines())
      link.send(0, exchange.response->items.front().text().text() + '\n');
    return true;
  };
  const auto step_unasked = [&] {
    std::vector<TransitionId> choices = moves.internal(*run);
    for (const TransitionId output : moves.outputs(*run)) choices.push_back(output);
    return fire_one_of(choices);
  };
  const auto accept = [&](InputId input) {
    for (std::size_t steps = 0; steps < max_steps_unasked; ++steps) {
      if (fire_one_of(moves.accepting(*run, input))) return true;
      if (!step_unasked() && !fire_one_of(moves.quiet(*run))) break;
    }
    return false;
  };

  for (;;) {
    std::size_t steps = 0;
    while (steps < max_steps_unasked && step_unasked()) ++steps;
    const Observation seen = link.receive(steps < max_steps_unasked ? idle_wait : busy_wait);
    if (seen.kind == Observation::Kind::silence) continue;
    if (seen.kind != Observation::Kind::line) return;
    const std::optional<InputId> input = moves.input_named(seen.line);
    if (!input || !accept(*input)) on_ignored(seen.line);
  }
}

}  // namespace sogtest
