#include "mutation/trial.h"

namespace sogtest::mutation {
namespace {

constexpr std::uint32_t never = UINT32_MAX;

bool accepts(const Variant& system, const std::vector<Message>& word) {
  Few<StateId> states{system.initial()};
  for (const Message symbol : word) states = system.after(states, symbol);
  return system.accepts(states);
}

}  // namespace

/// A variant, and the positions at which it may differ from the model.
struct Trial::Mutant {
  Mutant(Behaviour& behaviour, const Patch& patch, Gaps gaps, const Index& index)
      : system(behaviour, patch, gaps), starts_elsewhere(patch.initial || !patch.tokens.empty()) {
    is_played_alike = system.is_finite_automaton() == Variant(behaviour).is_finite_automaton();
    for (const Spot spot : behaviour.changed_spots(patch)) {
      if (const auto entry = index.find(spot); entry != index.end())
        changed.push_back(&entry->second);
    }
  }

  std::uint32_t next_change(std::uint32_t from) const {
    std::uint32_t next = is_played_alike ? never : from;
    for (const Positions* const positions : changed) {
      if (const auto found = std::ranges::lower_bound(*positions, from); found != positions->end())
        next = std::min(next, *found);
    }
    return next;
  }
  /// The same, from the start of a test.
  std::uint32_t first_change(std::uint32_t from) const {
    return starts_elsewhere ? from : next_change(from);
  }

  Variant system;
  bool starts_elsewhere;
  bool is_played_alike;
  Few<const Positions*> changed;
};

Trial::Trial(Subject& subject, const Specification& specification, std::span<const Test> tests,
             Budget& budget)
    : subject_(&subject),
      budget_(&budget),
      dialogue_(record_dialogue(specification, tests, subject.alphabet(), budget)) {
  for (std::size_t test = 0; test < tests.size(); ++test) {
    if (!tests[test].question) continue;
    Question& question = questions_.emplace_back(Question{test});
    for (const std::string& symbol : *tests[test].question)
      question.word.push_back(subject.alphabet().named(symbol));
  }
  play_model();
}

void Trial::play_model() {
  behaviour_ = subject_->behaviour(*budget_);
  model_progress_.clear();
  starts_ = strays_before_ = {0};
  beats_at_ = questions_at_ = {};
  std::vector<Spot> log;
  const Patch none;
  const Variant model(*behaviour_, none, Gaps::ignored, &log);
  const auto file_log = [&log](Index& index, std::size_t position) {
    sort_and_merge(log);
    for (const Spot spot : log) index[spot].push_back(static_cast<std::uint32_t>(position));
    log.clear();
  };
  for (const Dialogue::Part& part : dialogue_.parts) {
    Few<Progress> progress{{model.initial(), part.first_input}};
    for (std::uint32_t beat = part.first_beat; beat < part.end_beat; ++beat) {
      model_progress_.insert(model_progress_.end(), progress.begin(), progress.end());
      starts_.push_back(static_cast<std::uint32_t>(model_progress_.size()));
      const BeatResult result =
          play_beat(model, dialogue_, dialogue_.beats[beat], model_before(beat));
      strays_before_.push_back(strays_before_.back() + (result.may_stray ? 1 : 0));
      progress = result.on_path;
      file_log(beats_at_, beat);
    }
  }
  for (std::size_t position = 0; position < questions_.size(); ++position) {
    questions_[position].is_accepted = accepts(model, questions_[position].word);
    file_log(questions_at_, position);
  }
  model_bytes_ = behaviour_->bytes();
}

std::span<const Progress> Trial::model_before(std::uint32_t beat) const {
  return std::span(model_progress_).subspan(starts_[beat], starts_[beat + 1] - starts_[beat]);
}

Catch Trial::play(const Mutant& mutant, const Dialogue::Part& part, std::uint32_t first,
                  bool may_fail_elsewhere) const {
  bool may_fail = false;
  bool may_stray = strays_before_[first] > strays_before_[part.first_beat];
  Few<Progress> progress(model_before(first).begin(), model_before(first).end());
  if (first == part.first_beat) progress = {{mutant.system.initial(), part.first_input}};
  for (std::uint32_t beat = first; beat < part.end_beat && !progress.empty();) {
    if (may_stray && (may_fail || may_fail_elsewhere)) return Catch::maybe;
    // No test can fail once the model promises nothing.
    if (dialogue_.beats[beat].tolerates_all && (may_fail || model_strays())) break;
    BeatResult result = play_beat(mutant.system, dialogue_, dialogue_.beats[beat],
                                  {progress.data(), progress.size()});
    may_fail |= result.may_fail;
    may_stray |= result.may_stray;
    progress = std::move(result.on_path);
    // Once a failure is known, it no longer matters which ways have raced.
    const auto is_same = [&](const Progress& a, const Progress& b) {
      return may_fail ? a.is_alongside(b) : a == b;
    };
    if (++beat == part.end_beat || !std::ranges::equal(progress, model_before(beat), is_same))
      continue;
    const std::uint32_t next = std::min(mutant.next_change(beat), part.end_beat);
    may_stray |= strays_before_[next] > strays_before_[beat];
    beat = next;
    if (beat < part.end_beat) progress.assign(model_before(beat).begin(), model_before(beat).end());
  }
  if (may_fail) return may_stray || !progress.empty() ? Catch::maybe : Catch::always;
  return may_stray ? Catch::off_path : Catch::never;
}

Trial::Result Trial::play(const Patch& patch, Gaps gaps) {
  const Mutant mutant(*behaviour_, patch, gaps, beats_at_);
  Result result{model_strays() ? Catch::off_path : Catch::never};
  for (std::uint32_t beat = mutant.first_change(0);
       beat < dialogue_.beats.size() && result.found != Catch::always;) {
    const auto part =
        std::ranges::upper_bound(dialogue_.parts, beat, {}, &Dialogue::Part::end_beat);
    const Catch found = play(mutant, *part, beat, result.found == Catch::maybe);
    if (found > result.found)
      result = {found, static_cast<std::size_t>(part - dialogue_.parts.begin())};
    beat = mutant.first_change(part->end_beat);
  }
  return result;
}

std::optional<std::size_t> Trial::first_wrong_answer(const Patch& patch) {
  const Mutant mutant(*behaviour_, patch, Gaps::ignored, questions_at_);
  for (std::uint32_t at = mutant.first_change(0); at < questions_.size();
       at = mutant.first_change(at + 1)) {
    if (accepts(mutant.system, questions_[at].word) != questions_[at].is_accepted)
      return questions_[at].test;
  }
  return std::nullopt;
}

Trial::Result Trial::run(const Patch& patch, Gaps gaps) {
  // The markings of earlier mutants are of no more use.
  if (behaviour_->bytes() > model_bytes_ + budget_->bytes_for_search() / 4) play_model();
  if (const auto test = first_wrong_answer(patch)) return {Catch::always, *test};
  Result result = play(patch, gaps);
  if (gaps == Gaps::ignored) result.found = std::min(result.found, Catch::maybe);
  return result;
}

}  // namespace sogtest::mutation
