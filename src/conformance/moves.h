#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "suite/specification.h"

namespace sogtest {

/// Labels that send the same thing are one input: the system cannot tell them apart.
enum class InputId : std::uint32_t {};

/// Finds the enabled transitions that fit an event, without looking through the whole model.
class Moves {
 public:
  /// The wire must outlive this.
  explicit Moves(const Wire& wire);

  const Wire& wire() const { return *wire_; }
  InputId input_of(TransitionId transition) const {
    return inputs_[wire_->model().label(transition)];
  }
  /// The input that is this one line on the first channel.
  std::optional<InputId> input_named(const std::string& line) const;

  std::vector<TransitionId> accepting(const Execution& run, InputId input) const;
  /// Includes every enabled output that can begin with the line.
  std::vector<TransitionId> emitting(const Execution& run, const std::string& line) const;
  std::vector<TransitionId> outputs(const Execution& run) const {
    return enabled_in(run, outputs_);
  }
  std::vector<TransitionId> internal(const Execution& run) const {
    return enabled_in(run, internal_);
  }
  std::vector<TransitionId> quiet(const Execution& run) const { return enabled_in(run, quiet_); }

 private:
  using Group = std::vector<TransitionId>;

  static std::vector<TransitionId> enabled_in(const Execution& run, const Group& group);

  const Wire* wire_;
  std::unordered_map<std::string, InputId> input_ids_;
  IdVector<LabelId, InputId> inputs_;
  IdVector<InputId, Group> by_input_;
  std::unordered_map<std::string, Group> by_first_line_;
  Group loose_outputs_;  ///< Those that do not begin with a fixed line.
  Group outputs_;
  Group internal_;
  Group quiet_;
};

}  // namespace sogtest
