#pragma once

#include <compare>
#include <string>

#include "model/action.h"
#include "model/model.h"

namespace sogtest::mutation {

/// A line on the wire.
enum class Message : std::uint32_t {};
/// No line: as an observation, silence.
constexpr Message nothing{UINT32_MAX};

/// An Action, in numbers.
struct Meaning {
  Message input = nothing;
  Message output = nothing;
  bool is_quiet = false;

  bool is_internal() const { return input == nothing && output == nothing && !is_quiet; }
};

/// The labels of a model and of its mutants. The model's keep their ids.
class Alphabet {
 public:
  Alphabet(Labels labels, const Actions& actions);

  /// A new label is read as it would be in a file.
  LabelId label(const std::string& name);
  const Labels& labels() const { return labels_; }
  const Meaning& operator[](LabelId label) const { return meanings_[label]; }

  Message message(const std::string& line) { return static_cast<Message>(lines_.intern(line)); }
  const std::string& line(Message message) const { return lines_[static_cast<LabelId>(message)]; }

 private:
  void add(const Action& action);

  Labels labels_;
  Labels lines_;
  IdVector<LabelId, Meaning> meanings_;
};

}  // namespace sogtest::mutation
