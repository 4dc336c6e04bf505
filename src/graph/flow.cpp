#include "graph/flow.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <map>
#include <numeric>
#include <span>
#include <stdexcept>

namespace sogtest {
namespace {

using Node = FlowNetwork::Node;

/// The primal-dual method (Ford and Fulkerson, 1957). Each node has a price, and no link with room
/// costs less than the rise in price along it. Flow moves only on the tight links, which cost just
/// that, so it is always the cheapest for what it has moved. A phase raises the prices until every
/// demand has a tight way from a surplus, and then moves all that it can. Where costs are small
/// integers many ways tie, so there are few phases.
class PrimalDual {
 public:
  PrimalDual(const FlowNetwork& network, Budget& budget)
      : budget_(budget),
        size_(static_cast<Node>(network.supplies.size())),
        surplus_(network.supplies),
        prices_(size_),
        starts_(size_ + 2),
        links_(2 * network.arcs.size()) {
    budget_.spend_on(6 * links_.size());
    for (const auto& arc : network.arcs) {
      ++starts_[arc.source + 2];
      ++starts_[arc.target + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [source, target, cost] : network.arcs) {
      const std::uint32_t forth = starts_[source + 1]++;
      const std::uint32_t back = starts_[target + 1]++;
      links_[forth] = {target, cost, unlimited, back};
      links_[back] = {source, -cost, 0, forth};
      backs_.push_back(back);
    }
  }

  std::vector<int> solve() && {
    while (std::ranges::any_of(surplus_, [](int amount) { return amount > 0; })) {
      raise_prices();
      list_tight_links();
      if (!measure_heights()) throw std::logic_error("a flow problem has no solution");
      while (!push_downhill() && measure_heights()) {
      }
    }
    std::vector<int> flows;
    flows.reserve(backs_.size());
    for (const std::uint32_t back : backs_) flows.push_back(links_[back].room);
    return flows;
  }

 private:
  using Price = std::int64_t;

  /// Each arc has two: itself, and one that takes its flow back.
  struct Link {
    Node target;
    int cost;
    int room;
    std::uint32_t twin;
  };
  /// The rooms of twins add up to this.
  static constexpr int unlimited = std::numeric_limits<int>::max();

  std::span<Link> links_of(Node node) {
    return {links_.data() + starts_[node], links_.data() + starts_[node + 1]};
  }
  std::span<Link* const> tight_links_of(Node node) const {
    return {tight_.data() + tight_starts_[node], tight_.data() + tight_starts_[node + 1]};
  }

  /// Dijkstra's algorithm from all surpluses at once, with a bucket for each rise in price.
  void raise_prices() {
    budget_.spend_on(links_.size());
    constexpr Price unreached = std::numeric_limits<Price>::max();
    std::vector<Price> raised(size_, unreached);
    std::map<Price, std::vector<Node>> by_rise;
    const auto offer = [&](Node node, Price price) {
      raised[node] = price;
      by_rise[price - prices_[node]].push_back(node);
    };
    for (Node node = 0; node < size_; ++node) {
      if (surplus_[node] > 0) offer(node, prices_[node]);
    }
    Price rise = 0;
    while (!by_rise.empty()) {
      const auto bucket = by_rise.extract(by_rise.begin());
      rise = bucket.key();
      for (const Node node : bucket.mapped()) {
        const Price price = raised[node];
        if (price != prices_[node] + rise) continue;
        for (const Link& link : links_of(node)) {
          if (link.room > 0 && price + link.cost < raised[link.target])
            offer(link.target, price + link.cost);
        }
      }
    }
    for (Node node = 0; node < size_; ++node)
      prices_[node] = std::min(raised[node], prices_[node] + rise);
  }

  void list_tight_links() {
    tight_.resize(links_.size());
    tight_starts_.assign(1, 0);
    std::uint32_t count = 0;
    for (Node node = 0; node < size_; ++node) {
      for (Link& link : links_of(node)) {
        tight_[count] = &link;
        count += prices_[node] + link.cost == prices_[link.target] ? 1 : 0;
      }
      tight_starts_.push_back(count);
    }
  }

  /// A node's height is the number of tight links from it to a demand, or else `size_`. Returns
  /// whether a surplus has such a way.
  bool measure_heights() {
    budget_.spend_on(size_ + tight_starts_.back());
    heights_.assign(size_, size_);
    std::vector<Node> queue;
    for (Node node = 0; node < size_; ++node) {
      if (surplus_[node] >= 0) continue;
      heights_[node] = 0;
      queue.push_back(node);
    }
    active_.clear();
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Node node = queue[next];
      if (surplus_[node] > 0) active_.push_front(node);
      for (const Link* link : tight_links_of(node)) {
        if (link->room == unlimited || heights_[link->target] < size_) continue;
        heights_[link->target] = heights_[node] + 1;
        queue.push_back(link->target);
      }
    }
    return !active_.empty();
  }

  /// Push and relabel (Goldberg and Tarjan, 1988). Returns false if it has worked for so long that
  /// the heights are worth measuring again.
  bool push_downhill() {
    std::size_t work = 0;
    while (!active_.empty() && 2 * work < size_ + tight_starts_.back()) {
      const Node node = active_.front();
      active_.pop_front();
      while (surplus_[node] > 0 && heights_[node] < size_) {
        push_or_lift(node);
        work += tight_links_of(node).size();
      }
    }
    budget_.spend_on(work);
    return active_.empty();
  }

  void push_or_lift(Node node) {
    Node lowest = size_;
    for (Link* link : tight_links_of(node)) {
      if (link->room == 0) continue;
      if (heights_[link->target] >= heights_[node]) {
        lowest = std::min(lowest, heights_[link->target] + 1);
        continue;
      }
      const int amount = std::min(surplus_[node], link->room);
      link->room -= amount;
      links_[link->twin].room += amount;
      int& received = surplus_[link->target];
      if (received <= 0 && received + amount > 0) active_.push_back(link->target);
      received += amount;
      surplus_[node] -= amount;
      if (surplus_[node] == 0) return;
    }
    heights_[node] = lowest;
  }

  Budget& budget_;
  Node size_;
  std::vector<int> surplus_;
  std::vector<Price> prices_;
  std::vector<std::uint32_t> starts_;
  std::vector<Link> links_;
  std::vector<std::uint32_t> backs_;  ///< For each arc, the link whose room is its flow.
  std::vector<std::uint32_t> tight_starts_;
  std::vector<Link*> tight_;
  std::vector<Node> heights_;
  std::deque<Node> active_;  ///< Nodes with a surplus, the highest first.
};

}  // namespace

std::vector<int> cheapest_flow(const FlowNetwork& network, Budget& budget) {
  return PrimalDual(network, budget).solve();
}

}  // namespace sogtest
