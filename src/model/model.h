#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/ids.h"

namespace sogtest {

/// One component of a state, such as the tokens of a place, and its value.
struct Change {
  std::uint32_t slot;
  std::int64_t value;
  bool operator==(const Change&) const = default;
  auto operator<=>(const Change&) const = default;
};

/// A state, written as its differences from an anchor state, in slot order. Two states of one
/// anchor are equal exactly if their snapshots are.
using Snapshot = std::vector<Change>;

/// A run of a model. Each call costs time in what it changes, never in the size of the model.
class Execution {
 public:
  virtual ~Execution() = default;

  virtual std::span<const TransitionId> enabled() const = 0;
  virtual bool is_enabled(TransitionId transition) const = 0;
  virtual void fire(TransitionId transition) = 0;

  virtual Snapshot save() const = 0;
  virtual void restore(std::span<const Change> snapshot) = 0;
  /// Makes the current state the anchor. Earlier snapshots lose their meaning.
  virtual void anchor() = 0;
  /// Returns to the initial state, and anchors there.
  virtual void restart() = 0;
};

/// How labels are read as messages.
enum class LabelStyle : std::uint8_t {
  io,     ///< `?a` is an input, `!x` an output, and a label with no mark a call.
  mealy,  ///< As `io`, but `a/x` sends `a` and expects `x`.
  call,   ///< Every visible label is a call, whatever its marks.
};

/// Indexed by LabelStyle.
constexpr std::array<const char*, 3> label_style_names{"io", "mealy", "call"};

/// The distinct labels of a model.
class Labels {
 public:
  /// The label of transitions that no one outside can see.
  static constexpr const char* internal = "tau";
  static bool is_silence(std::string_view label) {
    return label == "delta" || label == "quiescence";
  }

  LabelStyle style = LabelStyle::io;

  LabelId intern(const std::string& label) {
    const auto [entry, is_new] = ids_.try_emplace(label, static_cast<LabelId>(names_.size()));
    if (is_new) names_.add(label);
    return entry->second;
  }

  const std::string& operator[](LabelId label) const { return names_[label]; }
  IdRange<LabelId> ids() const { return names_.ids(); }
  std::size_t size() const { return names_.size(); }

 private:
  IdVector<LabelId, std::string> names_;
  std::unordered_map<std::string, LabelId> ids_;
};

/// What suites, conformance and reports know of a model, whatever its formalism.
class Model {
 public:
  virtual ~Model() = default;

  virtual std::size_t transition_count() const = 0;
  /// The name that suites use for the transition; unique in the model.
  virtual const std::string& id(TransitionId transition) const = 0;
  virtual LabelId label(TransitionId transition) const = 0;
  virtual const Labels& labels() const = 0;

  /// A new run, anchored at the initial state. The model must outlive it.
  virtual std::unique_ptr<Execution> start() const = 0;

  IdRange<TransitionId> transitions() const { return IdRange<TransitionId>(transition_count()); }
};

inline std::vector<std::string> ids_of(const Model& model,
                                       std::span<const TransitionId> transitions) {
  std::vector<std::string> ids;
  for (const TransitionId transition : transitions) ids.push_back(model.id(transition));
  return ids;
}

/// The keys borrow the model.
inline std::unordered_map<std::string_view, TransitionId> transitions_by_id(const Model& model) {
  std::unordered_map<std::string_view, TransitionId> by_id(model.transition_count());
  for (const TransitionId transition : model.transitions())
    by_id[model.id(transition)] = transition;
  return by_id;
}

}  // namespace sogtest
