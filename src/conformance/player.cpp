#include "conformance/player.h"

#include "suite/words.h"
#include "support/random.h"

namespace sogtest {
namespace {

using OnLine = std::function<void(const std::string& line)>;

constexpr Duration idle_wait = std::chrono::hours(1);

/// A finite automaton is in all the states that its word leads to, so that it never guesses wrong.
void play_all_choices(const Moves& moves, Link& link, const OnLine& on_unspecified) {
  const Wire& wire = moves.wire();
  const Language language(wire.specification());
  std::unordered_map<std::string, LabelId> symbols;
  for (const LabelId label : wire.model().labels().ids()) {
    if (const auto& stimulus = wire[label].stimulus)
      symbols[stimulus->lines.front().text()] = label;
  }
  for (Language::States states = language.initial();;) {
    const Observation seen = link.receive(idle_wait);
    if (seen.kind == Observation::Kind::silence) continue;
    if (seen.kind != Observation::Kind::line) return;
    const auto symbol = symbols.find(seen.line);
    Language::States next;
    if (symbol != symbols.end())
      next = language.after(states, wire.model().labels()[symbol->second]);
    if (next.empty()) {
      on_unspecified(seen.line);
    } else {
      states = std::move(next);
      link.send(0, wire[symbol->second].response.value().items.front().text().text() + '\n');
    }
  }
}

void play_by_seed(const Moves& moves, Link& link, std::uint64_t seed,
                  const OnLine& on_unspecified) {
  // A model may emit or step internally for ever, and must still get to its inputs.
  constexpr std::size_t max_steps_unasked = 1000;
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
    if (!input || !accept(*input)) on_unspecified(seen.line);
  }
}

}  // namespace

void play(const Moves& moves, Link& link, std::uint64_t seed, const OnLine& on_ignored) {
  const Specification& specification = moves.wire().specification();
  const bool takes_questions = reads_words(specification);
  const OnLine on_unspecified = [&](const std::string& line) {
    const auto answer = takes_questions ? Language(specification).answer(line) : std::nullopt;
    if (answer) {
      link.send(0, *answer + '\n');
    } else {
      on_ignored(line);
    }
  };
  if (is_finite_automaton(specification)) {
    play_all_choices(moves, link, on_unspecified);
  } else {
    play_by_seed(moves, link, seed, on_unspecified);
  }
}

}  // namespace sogtest
