#pragma once

#include <unordered_map>

#include "mutation/playing.h"
#include "mutation/subject.h"

namespace sogtest::mutation {

/// What `replay` finds against a mutant, from least to most.
enum class Catch : std::uint8_t {
  never,
  /// No test can fail on its path, but the mutant may lead one off it, or come to a gap.
  off_path,
  maybe,
  always,
};

/// Tests, made ready to be tried on many mutants.
///
/// The model plays them once. A mutant then starts at the first beat that looks at a spot which it
/// changes, and skips ahead again whenever it is back where the model was.
class Trial {
 public:
  struct Result {
    Catch found = Catch::never;
    /// The first test that does so well, if that is `maybe` or `always`.
    std::size_t test = 0;
  };

  /// The subject and the budget must outlive this. Throws LimitReached.
  Trial(Subject& subject, const Specification& specification, std::span<const Test> tests,
        Budget& budget);

  /// What rests on ignored gaps is at best `maybe`. Throws LimitReached or std::overflow_error.
  Result run(const Patch& patch, Gaps gaps = Gaps::unknown);
  /// Whether the model itself can leave the path of a test.
  bool model_strays() const { return strays_before_.back() > 0; }

 private:
  using Positions = std::vector<std::uint32_t>;
  /// For each spot, the beats or the questions that look at it.
  using Index = std::unordered_map<Spot, Positions>;
  struct Question {
    std::size_t test;
    std::vector<Message> word;
    bool is_accepted = false;
  };
  struct Mutant;

  void play_model();
  std::span<const Progress> model_before(std::uint32_t beat) const;
  Catch play(const Mutant& mutant, const Dialogue::Part& part, std::uint32_t first,
             bool may_fail_elsewhere) const;
  Result play(const Patch& patch, Gaps gaps);
  std::optional<std::size_t> first_wrong_answer(const Patch& patch);

  const Subject* subject_;
  Budget* budget_;
  Dialogue dialogue_;
  std::vector<Question> questions_;

  std::unique_ptr<Behaviour> behaviour_;
  std::size_t model_bytes_ = 0;
  std::vector<Progress> model_progress_;
  Positions starts_;         ///< Of each beat in `model_progress_`.
  Positions strays_before_;  ///< For each beat, at how many earlier ones the model may stray.
  Index beats_at_;
  Index questions_at_;
};

}  // namespace sogtest::mutation
