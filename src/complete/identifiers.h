#pragma once

#include <map>

#include "complete/separators.h"
#include "support/random.h"

namespace sogtest {

/// The guesses that steer one attempt at a complete suite. They affect its cost, never its
/// completeness. Prices are in sixteenths of a step.
struct Tuning {
  static constexpr std::int64_t step = 16;

  std::int64_t another_word = 0;  ///< The price of coming back to a state for one more word.
  std::int64_t per_doubling = 0;  ///< What that grows by when the rivals left double.
  std::int64_t shared_step = 4;   ///< The price of a step that later words are likely to reuse.
  std::int64_t lost_rival = 4;    ///< A rival that merges counts as this far from separation.
  std::size_t beam_width = 4;
  bool newest_first = true;  ///< The order in which begun transitions are verified.

  std::int64_t price_of_leaving(std::size_t rivals) const;
};

/// Finds short words that tell one state from many others at once, as a branch of an adaptive
/// distinguishing sequence does where there is one.
class Identifiers {
 public:
  Identifiers(const Mealy& machine, const Separators& separators, const Tuning& tuning,
              Budget& budget, Random& random)
      : machine_(machine),
        separators_(separators),
        tuning_(tuning),
        budget_(budget),
        random_(random) {}

  /// A few good words; each separates the state from at least one of the rivals, which must be
  /// other states. The result is valid until the next call.
  const std::vector<Word>& words(Mealy::State state, std::vector<Mealy::State> rivals);

 private:
  /// A word, the state that it leads to, and where it leads the rivals that gave the same outputs.
  struct Trial {
    Word word;
    Mealy::State state;
    std::vector<Mealy::State> alike;
    std::size_t lost = 0;
  };
  struct Extension {
    std::int64_t distance;
    std::size_t tie_break;
    std::size_t trial;
    Mealy::Input input;
  };
  using Ranking = std::multimap<std::int64_t, Word>;

  std::vector<Word> search(Mealy::State state, const std::vector<Mealy::State>& rivals);
  /// How far the trial is from separating all rivals after one more input; -1 if it cannot go on.
  std::int64_t rate(const Trial& trial, Mealy::Input input, Ranking& best) const;
  Trial extended(const Trial& trial, Mealy::Input input) const;

  const Mealy& machine_;
  const Separators& separators_;
  const Tuning& tuning_;
  Budget& budget_;
  Random& random_;
  std::map<std::vector<Mealy::State>, std::vector<Word>> known_;
  std::size_t known_bytes_ = 0;
};

}  // namespace sogtest
