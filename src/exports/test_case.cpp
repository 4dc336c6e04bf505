#include "exports/test_case.h"

#include <algorithm>
#include <array>

namespace sogtest {
namespace {

IdSet<PointId> points_that_can_pass(const TestCase& test) {
  IdSet<PointId> found(test.points.size());
  IdLists<PointId, PointId>::Entries arrivals;
  for (const PointId point : test.points.ids()) {
    for (const Branch& branch : test.branches_of(point)) {
      if (branch.next == PointId::pass) found.insert(point);
      if (!is_verdict(branch.next)) arrivals.emplace_back(branch.next, point);
    }
  }
  const IdLists<PointId, PointId> before(test.points.size(), arrivals);
  for (std::size_t done = 0; done < found.size(); ++done) {
    for (const PointId point : before[found.members()[done]]) found.insert(point);
  }
  return found;
}

}  // namespace

const char* verdict_name(PointId verdict) {
  constexpr std::array names{"pass", "inconclusive", "fail"};
  return names.at(index_of(verdict) - index_of(PointId::pass));
}

TestCase tidied(TestCase test) {
  std::vector<PointId> order;
  for (PointId point{}; !is_verdict(point);) {
    order.push_back(point);
    point = test.planned_branch_of(point).next;
  }
  if (order.size() == test.points.size() && std::ranges::is_sorted(order)) return test;
  const IdSet<PointId> kept = points_that_can_pass(test);
  for (const PointId point : test.points.ids()) {
    if (kept.contains(point) && !test.points[point].is_planned) order.push_back(point);
  }

  IdVector<PointId, PointId> renamed(test.points.size(), PointId::inconclusive);
  for (std::size_t i = 0; i < order.size(); ++i) renamed[order[i]] = static_cast<PointId>(i);
  TestCase result{test.id};
  result.points.reserve(order.size());
  for (const PointId point : order) {
    result.points[result.points.add(test.points[point])].first_branch =
        static_cast<std::uint32_t>(result.branches.size());
    for (Branch branch : test.branches_of(point)) {
      if (!is_verdict(branch.next)) branch.next = renamed[branch.next];
      result.branches.push_back(branch);
    }
  }
  return result;
}

}  // namespace sogtest
