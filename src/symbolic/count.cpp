#include "symbolic/count.h"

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

}  // namespace sogtest
