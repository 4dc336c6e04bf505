#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/automaton.h"
#include "suite/specification.h"

namespace sogtest {

/// A word. Its symbols go by name, so that it outlives edits of its model.
using Symbols = std::vector<std::string>;

/// Whether the model is a plain automaton whose visible labels are all unbound calls.
bool reads_words(const Specification& specification);
/// Whether it reads words, and has a final state.
bool is_finite_automaton(const Specification& specification);

/// The visible labels of the path.
Symbols word_of(const Specification& specification, const Path& path);

/// The language of a specification that reads words, which must outlive this.
class Language {
 public:
  /// Every state that a word leads to, in rising order.
  using States = std::vector<StateId>;

  explicit Language(const Specification& specification);

  States initial() const { return closed({automaton_->drawing().initial}); }
  States after(const States& states, const std::string& symbol) const;
  bool accepts(const Symbols& word) const;

  /// The line that asks a system about the word, and the right answer to it.
  Action question(const Symbols& word) const;
  /// A model whose one transition is that exchange.
  Specification asking(const Symbols& word) const;
  /// The answer to a line; nothing if it is not a question.
  std::optional<std::string> answer(const std::string& line) const;

 private:
  States closed(States states) const;

  const Specification* specification_;
  const Automaton* automaton_;
};

}  // namespace sogtest
