#pragma once

#include <string>

#include "report/html.h"
#include "report/merge.h"

namespace sogtest {

/// What a suite and its run say of one part of the model, worst first.
enum class Status : std::uint8_t {
  failing,
  unknown,
  unproved,  ///< A test aims at it, but the observations do not prove that it fired.
  dead,
  untested,  ///< No test fires it, and none has to.
  covered,
};
constexpr std::size_t status_count = 6;

struct StatusStyle {
  const char* name;
  Tone tone;
  /// For drawings. A line's style tells the statuses apart without colour.
  const char* ink;
  const char* ground;
  const char* line;
};
const StatusStyle& style_of(Status status);

struct ModelStatus {
  ModelStatus(const Suite& suite, const RunResult& run);

  /// Of a place or state: dead or unknown if it is such a target.
  std::optional<Status> of_node(const std::string& id) const;

  PerTransition<Status> transitions;
  /// The position of the first test that fires each transition.
  PerTransition<std::optional<std::size_t>> first_tests;

 private:
  std::unordered_map<std::string_view, Status> nodes_;
};

}  // namespace sogtest
