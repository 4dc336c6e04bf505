#include "mutation/dialogue.h"

#include <bitset>
#include <set>

#include "conformance/session.h"
#include "suite/unset_values.h"
#include "support/sorting.h"

namespace sogtest::mutation {
namespace {

std::string line_of(Message message) {
  return std::to_string(index_of(message));
}

Response response_of(Message output, const Alphabet& alphabet) {
  if (output == nothing) return {};
  std::string lines = line_of(output);
  for (const Alphabet::Lookalike& other : alphabet.lookalikes(output))
    lines += '|' + line_of(other.output);
  const auto kind =
      alphabet.lookalikes(output).empty() ? Expectation::Kind::text : Expectation::Kind::pattern;
  return {alphabet.channel(output), {{kind, TextTemplate(lines)}}};
}

/// The model, bound so that each message is one line, its number, which needs no values. The tester
/// takes an output for all that it may be taken for.
Specification in_numbers(const Specification& real, const Alphabet& alphabet) {
  const Wire wire(real);
  Specification result{real.model, real.actions, {.connections = real.bindings.connections}};
  for (const LabelId label : result.actions.ids()) {
    const Meaning& meaning = alphabet[label];
    if (meaning.is_internal()) result.actions[label] = {};
    Exchange& exchange = result.bindings.labels[alphabet.labels()[label]];
    exchange.stimulus = Stimulus{wire[label].channel(), {TextTemplate(line_of(meaning.input))}};
    exchange.response = response_of(meaning.output, alphabet);
  }
  return result;
}

bool only_answers(const Model& model, const Alphabet& alphabet) {
  for (const LabelId label : model.labels().ids()) {
    if (alphabet[label].input == nothing && !alphabet[label].is_internal()) return false;
  }
  return true;
}

class Recorder {
 public:
  Recorder(const Specification& specification, const Alphabet& alphabet, Budget& budget)
      : numbered_(in_numbers(specification, alphabet)),
        wire_(numbered_),
        moves_(wire_),
        connect_([this](std::size_t /*channels*/) { return std::make_unique<Echo>(*this); }),
        session_(moves_, connect_, std::chrono::seconds(1)),
        alphabet_(alphabet),
        budget_(budget),
        flow_(specification),
        only_answers_(only_answers(*specification.model, alphabet)) {}

  void record(const Test& test) {
    const auto position = [](const auto& items) {
      return static_cast<std::uint32_t>(items.size());
    };
    Dialogue::Part part{position(dialogue_.inputs), position(dialogue_.beats), 0};
    has_hung_up_ = false;
    closed_.reset();
    if (!test.question && is_new(test.path) && !run(test.path)) add_dead_end();
    part.end_beat = position(dialogue_.beats);
    dialogue_.parts.push_back(part);
  }

  Dialogue finish() && { return std::move(dialogue_); }

 private:
  /// A system that does just what the tester hopes for.
  class Echo final : public Link {
   public:
    explicit Echo(Recorder& recorder) : recorder_(recorder) {}

    void send(Channel /*channel*/, std::string_view bytes) override {
      recorder_.dialogue_.inputs.push_back(static_cast<Message>(std::stoul(std::string(bytes))));
    }
    Observation receive(Duration /*timeout*/) override {
      const Message answer = recorder_.add_beat();
      if (answer == nothing) return {Observation::Kind::silence};
      return {Observation::Kind::line, recorder_.alphabet_.channel(answer), line_of(answer)};
    }
    void finish_sending() override { recorder_.has_hung_up_ = true; }

   private:
    Recorder& recorder_;
  };

  /// If the system only ever answers, tests that differ in their internal steps are run alike.
  bool is_new(const Path& path) {
    std::vector<LabelId> visible;
    for (const TransitionId t : path) {
      if (!meaning(t).is_internal()) visible.push_back(wire_.model().label(t));
    }
    return !only_answers_ || recorded_.insert(std::move(visible)).second;
  }

  /// Replay gets no further than a step that lacks a value.
  bool run(Path path) {
    const std::vector<ValueFlow::UnsetUse> unset = flow_.unset_uses(path);
    if (!unset.empty()) path.resize(unset.front().step);
    const auto no_arguments = [](std::size_t /*position*/, TransitionId /*transition*/) {
      return Variables();
    };
    constexpr auto as_planned = Session::Outcome::as_planned;
    return session_.begin() == as_planned && session_.follow(path, 0, no_arguments) == as_planned &&
           unset.empty() && session_.end() == as_planned;
  }

  /// Where replay can give no verdict, every system leaves the test's path.
  void add_dead_end() {
    constexpr Message unheard_of{UINT32_MAX - 1};
    budget_.spend(0);  // The session takes a spent time limit for just another doubt.
    session_.abandon();
    dialogue_.beats.push_back(
        {static_cast<std::uint32_t>(dialogue_.inputs.size()), unheard_of, true});
  }

  const Meaning& meaning(TransitionId t) const { return alphabet_[wire_.model().label(t)]; }

  /// Silence comes last.
  std::vector<Message> allowed() {
    Tracker& tracker = session_.tracker();
    std::vector<Message> found;
    for (const TrackedState& state : tracker.states()) {
      if (state.answering) {
        found.push_back(meaning(state.answering->first).output);
      } else {
        for (const TransitionId t : moves_.outputs(tracker.run_in(state)))
          found.push_back(meaning(t).output);
      }
    }
    if (has_hung_up_ || tracker.allows_silence()) found.push_back(nothing);
    sort_and_merge(found);
    return found;
  }

  Message hoped_for(const std::vector<Message>& allowed) {
    Tracker& tracker = session_.tracker();
    const TrackedState* const lead = tracker.lead();
    if (has_hung_up_ || allowed.empty()) return nothing;
    if (lead != nullptr && lead->answering) return meaning(lead->answering->first).output;
    if (lead != nullptr && lead->plan_position < std::ssize(tracker.plan())) {
      const Meaning& next = meaning(tracker.plan()[lead->plan_position]);
      return next.input == nothing ? next.output : nothing;
    }
    if (lead == nullptr || allowed.back() == nothing) return allowed.back();
    const std::vector<TransitionId> outputs = moves_.outputs(tracker.run_in(*lead));
    return outputs.empty() ? allowed.back() : meaning(outputs.front()).output;
  }

  Message add_beat() {
    budget_.spend_on(100 * session_.tracker().states().size());
    const std::vector<Message> choice = allowed();
    const auto [entry, is_new] = choice_numbers_.try_emplace(choice, dialogue_.choices.size());
    if (is_new) dialogue_.choices.push_back(choice);
    const Message expected = hoped_for(choice);
    const bool is_blind = expected == nothing ? closed_.count() == wire_.bindings().channel_count()
                                              : closed_.test(alphabet_.channel(expected));
    dialogue_.beats.push_back({static_cast<std::uint32_t>(dialogue_.inputs.size()), expected,
                               session_.tracker().left_specification(), entry->second, is_blind});
    if (alphabet_.closes_channel(expected)) closed_.set(alphabet_.channel(expected));
    return expected;
  }

  Specification numbered_;
  Wire wire_;
  Moves moves_;
  Connector connect_;
  Session session_;
  const Alphabet& alphabet_;
  Budget& budget_;
  ValueFlow flow_;
  bool only_answers_;
  Dialogue dialogue_;
  std::set<std::vector<LabelId>> recorded_;
  std::map<std::vector<Message>, std::uint32_t> choice_numbers_;
  bool has_hung_up_ = false;
  std::bitset<max_channels> closed_;
};

}  // namespace

Dialogue record_dialogue(const Specification& specification, std::span<const Test> tests,
                         const Alphabet& alphabet, Budget& budget) {
  Recorder recorder(specification, alphabet, budget);
  for (const Test& test : tests) recorder.record(test);
  return std::move(recorder).finish();
}

}  // namespace sogtest::mutation
