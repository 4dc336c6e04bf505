#include "exports/situation.h"

#include <algorithm>

#include <fmt/format.h>

namespace sogtest {
namespace {

class Fingerprint {
 public:
  explicit Fingerprint(const std::set<std::string>& variables) : variables_(&variables) {}

  /// Seven bits to a byte, as most numbers are small.
  template <class... Numbers>
  void add(Numbers... numbers) {
    for (std::uint64_t rest : {static_cast<std::uint64_t>(numbers)...}) {
      for (; rest >= 0x80; rest >>= 7U) bytes_.push_back(static_cast<char>(rest | 0x80U));
      bytes_.push_back(static_cast<char>(rest));
    }
  }
  void add_text(const std::string* text) {
    add(text == nullptr ? 0 : text->size() + 1);
    if (text != nullptr) bytes_.append(*text);
  }
  void add_values(const Variables& values) {
    for (const std::string& name : *variables_) {
      const auto value = values.find(name);
      add_text(value == values.end() ? nullptr : &value->second);
    }
  }

  std::string bytes() const { return fmt::to_string(bytes_); }

 private:
  const std::set<std::string>* variables_;
  fmt::memory_buffer bytes_;
};

// Messages are counted back from the newest, so that a point that a loop leads to again is the
// same.

void add_tapes(const Knowledge& knowledge, std::size_t channels, Fingerprint& print) {
  for (std::size_t channel = 0; channel < channels; ++channel) {
    print.add(knowledge.inputs[channel].kept().size(), knowledge.lines[channel].kept().size());
    for (const ReceivedLine& line : knowledge.lines[channel].kept())
      print.add_text(line ? &*line : nullptr);
    for (const SentInput& input : knowledge.inputs[channel].kept()) {
      print.add(input.input);
      print.add_values(input.arguments);
      for (std::size_t c = 0; c < channels; ++c) {
        const Tape<ReceivedLine>& lines = knowledge.lines[c];
        print.add(std::min<std::size_t>(lines.size() - input.lines_before[c], lines.kept().size()));
      }
    }
  }
}

void add_state(const TrackedState& state, const Knowledge& knowledge, std::size_t channels,
               Fingerprint& print) {
  print.add(state.snapshot.size(), state.answering.has_value());
  for (const Change& change : state.snapshot) print.add(change.slot, change.value);
  if (state.answering) print.add(state.answering->first, state.answering->second);
  for (std::size_t c = 0; c < channels; ++c) {
    print.add(knowledge.inputs[c].size() - state.consumed[c],
              knowledge.lines[c].size() - state.emitted[c]);
  }
  print.add_values(*state.variables);
}

}  // namespace

std::string fingerprint(const Situation& situation, const Knowledge& knowledge,
                        const TrackedState* lead, const Bindings& bindings,
                        const std::set<std::string>& variables) {
  const Point& point = situation.point;
  Fingerprint print(variables);
  print.add(point.progress, point.unheard, point.is_closing,
            point.is_closing && point.is_unconfirmed, point.patience.is_default,
            point.patience.at_least.count(), situation.owes_silence, knowledge.left_specification);
  const bool has_plan = lead != nullptr && !point.is_closing;
  const Path rest = has_plan && situation.detour
                        ? Path(knowledge.plan->begin() + lead->plan_position, knowledge.plan->end())
                        : Path();
  print.add(has_plan, rest.size());
  for (const TransitionId transition : rest) print.add(transition);
  add_tapes(knowledge, bindings.channel_count(), print);

  std::vector<const TrackedState*> states;
  for (const TrackedState& state : knowledge.states) states.push_back(&state);
  std::ranges::sort(states, [](const TrackedState* a, const TrackedState* b) { return *a < *b; });
  for (const TrackedState* state : states)
    add_state(*state, knowledge, bindings.channel_count(), print);
  return print.bytes();
}

}  // namespace sogtest
