#include "symbolic/count.h"

#include <cmath>
#include <unordered_map>

#include <boost/multiprecision/cpp_int.hpp>

namespace sogtest {

// Counts flow from the root down, one variable at a time, so only those of one cut through the
// diagram are held at once. In a large net each of them has thousands of digits.
std::string count_markings(Buddy& buddy, const Bdd& set) {
  using Count = boost::multiprecision::cpp_int;
  const int last = buddy.variable_count();
  std::vector<std::unordered_map<Node, Count>> ways_to(static_cast<std::size_t>(last) + 1);
  const auto flow = [&](const Count& ways, int first_free, Node node) {
    if (node == empty_node) return;
    const int variable = buddy.variable(node);
    Count& total = ways_to[variable][node];
    if (variable == first_free) {
      total += ways;
    } else {
      total += Count(ways << (variable - first_free));
    }
  };
  flow(1, 0, set.node());
  for (int variable = 0; variable < last; ++variable) {
    for (const auto& [node, ways] : std::exchange(ways_to[variable], {})) {
      flow(ways, variable + 1, Buddy::low(node));
      flow(ways, variable + 1, Buddy::high(node));
      buddy.budget().spend(50);
    }
  }
  return ways_to[last][full_node].str();
}

namespace {

constexpr double log_of_zero = -1e9;

double log_of_sum(double a, double b) {
  return std::min(a, b) < 0 ? std::max(a, b)
                            : std::max(a, b) + std::log2(1 + std::exp2(-std::abs(a - b)));
}

}  // namespace

double LogCounter::count(std::span<const Branch> branches, int first) {
  double sum = log_of_zero;
  for (const Branch& branch : branches) sum = log_of_sum(sum, count(branch.rest, first));
  return sum;
}

double LogCounter::count(Node node, int first) {
  constexpr float unknown = -1;
  if (node == empty_node) return log_of_zero;
  const int variable = buddy_->variable(node);
  if (node == full_node) return variable - first;
  if (node >= std::ssize(known_)) known_.resize(node + node / 8 + 1, unknown);
  if (known_[node] == unknown) {
    buddy_->budget().spend(10);
    const double sum =
        log_of_sum(count(Buddy::low(node), variable + 1), count(Buddy::high(node), variable + 1));
    known_[node] = static_cast<float>(sum);
  }
  return static_cast<double>(known_[node]) + (variable - first);
}

}  // namespace sogtest
