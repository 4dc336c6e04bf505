#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "exports/marked_system.h"
#include "exports/test_case.h"

namespace sogtest {

/// A test case's planned way in the model's own labels.
using Guide = std::vector<std::string>;
Guide guide_of(const TestCase& test, const Vocabulary& vocabulary);

/// A branch as the tester sees it: `!a` is what it sends, and `?x` what it receives.
std::string tester_label(const Branch& branch, const Vocabulary& vocabulary);
/// The same from the model's side, with the marks the other way round.
std::string model_label(const Branch& branch, const Vocabulary& vocabulary);

constexpr const char* silence_label = "delta";

/// Calls `add(label, target, is_planned)` for each branch of the point, and for what it rejects.
template <class Add>
void list_edges(const TestCase& test, PointId point, const Vocabulary& vocabulary, Add add) {
  for (const Branch& branch : test.branches_of(point))
    add(tester_label(branch, vocabulary), branch.next, branch.is_planned);
  if (test.rejects_silence_at(point)) add(silence_label, test.points[point].otherwise, false);
  if (!test.sends_at(point)) add("otherwise", test.points[point].otherwise, false);
}

/// Calls `add(from, label, to)` for each step of the guides, which all start in state 0.
template <class Add>
void list_edges(std::span<const Guide> guides, Add add) {
  std::size_t last = 0;
  for (const Guide& guide : guides) {
    for (std::size_t step = 0; step < guide.size(); ++step, ++last)
      add(step == 0 ? 0 : last, guide[step], last + 1);
  }
}

/// One syntax for the graphs that JTorX reads. Several test cases or guides share an initial state.
struct GraphSyntax {
  const char* extension;
  void (*write_tests)(std::span<const TestCase> tests, const Vocabulary& vocabulary, bool is_suite,
                      std::ostream& out);
  void (*write_guides)(std::span<const Guide> guides, std::ostream& out);
  void (*write_model)(const MarkedSystem& system,
                      const std::vector<std::vector<MarkedSystem::Move>>& moves, std::ostream& out);
};

extern const GraphSyntax aldebaran_syntax;
extern const GraphSyntax dot_syntax;

}  // namespace sogtest
