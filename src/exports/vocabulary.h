#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "suite/bindings.h"

namespace sogtest {

enum class SentId : std::uint32_t {};
enum class AwaitedId : std::uint32_t {};
enum class ClassId : std::uint32_t {};

/// Stands for a fresh or captured value, which only a run can know. No line can hold it.
constexpr const char* unknown_value = "\n";

struct Sent {
  Stimulus stimulus;
  Variables values;  ///< Of its variables that are known before the run.
};

struct Awaited {
  Expectation item;
  Variables values;
  Expectation resolved;  ///< The item, with the values filled in.
};

/// The lines that fit some of the expectations on offer at one point, and none of the others.
struct LineClass {
  std::vector<AwaitedId> all_of;
  /// Those of the others that a line might fit as well.
  std::vector<AwaitedId> none_of;

  auto operator<=>(const LineClass&) const = default;
};

/// The distinct messages of a suite's test cases. A test case cannot list the lines that a pattern
/// takes, so it branches on classes of lines that the model cannot tell apart.
class Vocabulary {
 public:
  // These two give nothing if a variable has no value.
  std::optional<SentId> add(const Stimulus& stimulus, const Variables& variables);
  std::optional<AwaitedId> add(const Expectation& item, const Variables& variables);

  /// The classes of all lines that fit something on offer, which is sorted. A line belongs to the
  /// first whose `all_of` it fits. Throws LimitReached if they overlap in too many ways.
  const std::vector<ClassId>& classify(const std::vector<AwaitedId>& offered);
  /// Whether a line of the class may fit the expectation. That is exact for those on offer.
  bool may_fit(ClassId lines, AwaitedId expectation);

  const Sent& operator[](SentId id) const { return sent_[id]; }
  const Awaited& operator[](AwaitedId id) const { return awaited_[id]; }
  const LineClass& operator[](ClassId id) const { return classes_[id]; }

 private:
  bool may_overlap(AwaitedId a, AwaitedId b);
  void add_classes(const std::vector<AwaitedId>& certain, const std::vector<AwaitedId>& possible,
                   std::vector<ClassId>& found);

  IdVector<SentId, Sent> sent_;
  IdVector<AwaitedId, Awaited> awaited_;
  IdVector<ClassId, LineClass> classes_;
  std::unordered_map<std::string, SentId> sent_ids_;
  std::unordered_map<std::string, AwaitedId> awaited_ids_;
  std::map<LineClass, ClassId> class_ids_;
  std::map<std::vector<AwaitedId>, std::vector<ClassId>> classifications_;
  std::map<std::pair<AwaitedId, AwaitedId>, bool> overlaps_;
};

}  // namespace sogtest
