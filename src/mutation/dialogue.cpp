#include "mutation/dialogue.h"

#include "conformance/session.h"
#include "mutation/few.h"

namespace sogtest::mutation {
namespace {

class Recorder {
 public:
  Recorder(const Specification& specification, Alphabet& alphabet, Budget& budget)
      : plain_{specification.model, specification.actions},
        wire_(plain_),
        moves_(wire_),
        connect_([this](std::size_t /*channels*/) { return std::make_unique<Echo>(*this); }),
        session_(moves_, connect_, std::chrono::seconds(1)),
        alphabet_(alphabet),
        budget_(budget) {}

  void record(const Test& test) {
    const auto position = [](const auto& items) {
      return static_cast<std::uint32_t>(items.size());
    };
    Dialogue::Part part{position(dialogue_.inputs), position(dialogue_.beats), 0};
    has_hung_up_ = false;
    if (!test.question && !run(test.path)) add_dead_end();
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
      bytes.remove_suffix(1);
      recorder_.dialogue_.inputs.push_back(recorder_.alphabet_.message(std::string(bytes)));
    }
    Observation receive(Duration /*timeout*/) override {
      const Message answer = recorder_.add_beat();
      if (answer == nothing) return {Observation::Kind::silence};
      return {Observation::Kind::line, 0, recorder_.alphabet_.line(answer)};
    }
    void finish_sending() override { recorder_.has_hung_up_ = true; }

   private:
    Recorder& recorder_;
  };

  bool run(const Path& path) {
    const auto no_arguments = [](std::size_t /*position*/, TransitionId /*transition*/) {
      return Variables();
    };
    constexpr auto as_planned = Session::Outcome::as_planned;
    return session_.begin() == as_planned && session_.follow(path, 0, no_arguments) == as_planned &&
           session_.end() == as_planned;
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
    if (lead != nullptr && lead->plan_position < std::ssize(tracker.plan()))
      return meaning(tracker.plan()[lead->plan_position]).output;
    if (lead == nullptr || allowed.back() == nothing) return allowed.back();
    const std::vector<TransitionId> outputs = moves_.outputs(tracker.run_in(*lead));
    return outputs.empty() ? allowed.back() : meaning(outputs.front()).output;
  }

  Message add_beat() {
    budget_.spend_on(100 * session_.tracker().states().size());
    const std::vector<Message> choice = allowed();
    const auto [entry, is_new] = choice_numbers_.try_emplace(choice, dialogue_.choices.size());
    if (is_new) dialogue_.choices.push_back(choice);
    dialogue_.beats.push_back({static_cast<std::uint32_t>(dialogue_.inputs.size()),
                               hoped_for(choice), session_.tracker().left_specification(),
                               entry->second});
    return dialogue_.beats.back().expected;
  }

  Specification plain_;
  Wire wire_;
  Moves moves_;
  Connector connect_;
  Session session_;
  Alphabet& alphabet_;
  Budget& budget_;
  Dialogue dialogue_;
  std::map<std::vector<Message>, std::uint32_t> choice_numbers_;
  bool has_hung_up_ = false;
};

}  // namespace

Dialogue record_dialogue(const Specification& specification, std::span<const Test> tests,
                         Alphabet& alphabet, Budget& budget) {
  Recorder recorder(specification, alphabet, budget);
  for (const Test& test : tests) recorder.record(test);
  return std::move(recorder).finish();
}

}  // namespace sogtest::mutation
