#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/model_fault.h"
#include "model/model.h"

namespace sogtest {

/// The user's answers to what a model file leaves open.
struct ReadOptions {
  /// Drop time, priorities and data guards from a net, rather than refuse it.
  bool untimed = false;
  std::optional<std::string> net;      ///< Which of a PNML file's nets to read.
  std::optional<std::string> initial;  ///< An automaton's initial state.
  std::optional<LabelStyle> labels;

  /// For a construct that only removes behaviours. Throws ModelFault unless it may be dropped.
  void drop_if_untimed(std::string_view construct) const {
    if (untimed) return;
    throw ModelFault(std::string(construct) +
                     " is not supported; --untimed reads the net without it, and may give tests "
                     "that the real system cannot run");
  }
};

/// Priorities change nothing for as long as all transitions have the same one.
class Priorities {
 public:
  explicit Priorities(const ReadOptions& options) : options_(&options) {}

  /// Notes the next transition's priority, in words. Throws ModelFault.
  void note(const std::string& priority) {
    if (!first_) first_ = priority;
    if (priority != *first_) {
      options_->drop_if_untimed("unequal priority (" + priority + " here, " + *first_ + " before)");
    }
  }

 private:
  const ReadOptions* options_;
  std::optional<std::string> first_;
};

}  // namespace sogtest
