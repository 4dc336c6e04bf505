#pragma once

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
  /// Whether the connection has been closed, so that all systems look alike.
  bool is_blind = false;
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
  /// One for each test. It is empty for a question, and for a test that repeats an earlier one.
  std::vector<Part> parts;
};

/// Lets the engine of `replay` run the tests, and takes notes. So a verdict on
/// a mutant rests on the very oracle that judges real systems.
Dialogue record_dialogue(const Specification& specification, std::span<const Test> tests,
                         const Alphabet& alphabet, Budget& budget);

}  // namespace sogtest::mutation
