#include <set>

#include "exports/graph_export.h"
#include "exports/printing.h"
#include "support/text.h"

namespace sogtest {
namespace {

/// The header counts what follows, so `list` is run twice.
template <class List>
void write_graph(std::ostream& out, List list) {
  std::size_t states = 1;
  std::size_t transitions = 0;
  list([&](std::size_t /*from*/, std::string_view /*label*/, std::size_t to) {
    states = std::max(states, to + 1);
    ++transitions;
  });
  out << fmt::format("des (0, {}, {})\n", transitions, states);
  list([&](std::size_t from, std::string_view label, std::size_t to) {
    print_to(out, FMT_COMPILE("({}, \"{}\", {})\n"), from, label, to);
  });
}

/// The points of each test in turn, and then the verdicts that they reach.
class Numbering {
 public:
  Numbering(std::span<const TestCase> tests, std::size_t first) : first_verdict_(first) {
    for (const TestCase& test : tests) {
      first_verdict_ += test.points.size();
      for (const PointId point : test.points.ids()) {
        if (!test.sends_at(point)) verdicts_.insert(test.points[point].otherwise);
      }
      for (const Branch& branch : test.branches) {
        if (is_verdict(branch.next)) verdicts_.insert(branch.next);
      }
    }
  }

  const std::set<PointId>& verdicts() const { return verdicts_; }
  std::size_t operator()(PointId point, std::size_t first_of_test = 0) const {
    if (!is_verdict(point)) return first_of_test + index_of(point);
    return first_verdict_ + std::distance(verdicts_.begin(), verdicts_.find(point));
  }

 private:
  std::size_t first_verdict_;
  std::set<PointId> verdicts_;
};

void write_tests(std::span<const TestCase> tests, const Vocabulary& vocabulary, bool is_suite,
                 std::ostream& out) {
  const Numbering number(tests, is_suite ? 1 : 0);
  write_graph(out, [&](const auto& add) {
    std::size_t first = is_suite ? 1 : 0;
    for (const TestCase& test : tests) {
      if (is_suite) add(0, "test " + on_one_line(test.id), first);
      for (const PointId point : test.points.ids()) {
        list_edges(test, point, vocabulary,
                   [&](const std::string& label, PointId target, bool /*is_planned*/) {
                     add(number(point, first), label, number(target, first));
                   });
      }
      first += test.points.size();
    }
    for (const PointId verdict : number.verdicts())
      add(number(verdict), verdict_name(verdict), number(verdict));
  });
}

void write_guides(std::span<const Guide> guides, std::ostream& out) {
  write_graph(out, [&](const auto& add) { list_edges(guides, add); });
}

void write_model(const MarkedSystem& /*system*/,
                 const std::vector<std::vector<MarkedSystem::Move>>& moves, std::ostream& out) {
  write_graph(out, [&](const auto& add) {
    for (std::size_t state = 0; state < moves.size(); ++state) {
      for (const MarkedSystem::Move& move : moves[state])
        add(state, move.label == Labels::internal ? "i" : move.label, move.target);
    }
  });
}

}  // namespace

const GraphSyntax aldebaran_syntax{".aut", write_tests, write_guides, write_model};

}  // namespace sogtest
