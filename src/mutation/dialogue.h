#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "mutation/alphabet.h"
#include "suite/suite.h"
#include "support/budget.h"

namespace sogtest::mutation {

/// One wait of the tester.
struct Beat {
  /// How many of the dialogue's inputs have been sent before it.
  std::uint32_t sent;
  /// The observation that keeps the test on its path.
  Message expected;
  /// Whether every other observation is tolerated, as the model promises nothing any more.
  bool tolerates_all = false;
  /// Otherwise, the position of the tolerated ones in `Dialogue::choices`.
  std::uint32_t choice = 0;
};

/// What `replay` does with some tests, for as long as the system keeps to their paths.
struct Dialogue {
  struct Part {
    std::uint32_t first_input;
    std::uint32_t first_beat;
    std::uint32_t end_beat;
  };

  std::vector<Message> inputs;
  std::vector<Beat> beats;
  /// Sorted lists of observations.
  std::vector<std::vector<Message>> choices;
  /// One for each test. That of a question is empty.
  std::vector<Part> parts;

  bool tolerates(const Beat& beat, Message seen) const {
    return beat.tolerates_all || std::ranges::binary_search(choices[beat.choice], seen);
  }
};

/// Lets the engine of `replay` run the tests, with plain labels, and takes notes. So a verdict on
/// a mutant rests on the very oracle that judges real systems.
Dialogue record_dialogue(const Specification& specification, std::span<const Test> tests,
                         Alphabet& alphabet, Budget& budget);

}  // namespace sogtest::mutation
