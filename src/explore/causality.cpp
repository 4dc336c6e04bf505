#include "explore/causality.h"

#include <algorithm>
#include <functional>

namespace sogtest::exploration {
namespace {

/// Whether the fault decides if a message of the other step's is lost.
bool decides_loss(const Step& fault, const Footprint& other) {
  if (fault.kind == Step::Kind::crash) return other.step.from == fault.node;
  return fault.kind == Step::Kind::reboot && other.receivers[index_of(fault.node)];
}

}  // namespace

Footprint::Footprint(const Step& taken, const Reaction& reaction)
    : step(taken), is_observed(!reaction.events.empty()) {
  for (const Send& send : reaction.sends) receivers.set(index_of(send.to));
}

bool are_independent(const Footprint& a, const Footprint& b) {
  if (a.step.node == b.step.node || (a.is_observed && b.is_observed)) return false;
  if (a.step.is_fault() && b.step.is_fault()) return false;
  return !decides_loss(a.step, b) && !decides_loss(b.step, a);
}

Causality::Causality(const Cluster& cluster)
    : delivery_(cluster.delivery), entries_{{.clock = PerNode<Number>(cluster.nodes.size())}} {}

template <class Predicate>
Causality::Number Causality::last_where(Predicate predicate) const {
  Number number = entries_.size() - 1;
  while (number > 0 && !predicate(entries_[number])) --number;
  return number;
}

void Causality::push(const Footprint& footprint, const GlobalState& before) {
  const Step& step = footprint.step;
  Entry entry{step, footprint.is_observed, before.nodes[step.node].sent};
  entry.sender = last_where(
      [&](const Entry& e) { return e.step.node == step.from && e.sent_before <= step.serial; });
  entry.last_on_node = last_where([&](const Entry& e) { return e.step.node == step.node; });
  if (entry.is_observed) entry.last_observed = last_where(std::mem_fn(&Entry::is_observed));
  for (const NodeId node : before.nodes.ids()) {
    entry.clock.add(
        std::max({entries_[entry.sender].clock[node], entries_[entry.last_on_node].clock[node],
                  entries_[entry.last_observed].clock[node]}));
  }
  entry.clock[step.node] = entries_.size();
  entries_.push_back(std::move(entry));
}

std::vector<Causality::Race> Causality::races_of_last_step() const {
  const Entry& last = entries_.back();
  std::vector<Race> races;
  const auto consider = [&](Number rival, Number other_predecessor) {
    const Step& step = entries_[rival].step;
    if (is_at_or_before(rival, last.sender)) return;
    if (rival != other_predecessor && is_at_or_before(rival, other_predecessor)) return;
    if (delivery_ == Delivery::fifo && step.shares_link_with(last.step)) return;
    races.push_back(reversal(rival));
  };
  consider(last.last_on_node, last.last_observed);
  if (last.last_observed != last.last_on_node) consider(last.last_observed, last.last_on_node);
  return races;
}

/// The run wanted is the later steps that do not depend on the rival, and then the last one.
Causality::Race Causality::reversal(Number rival) const {
  const Entry& last = entries_.back();
  const auto waits_after_rival = [&](const Entry& entry) {
    return std::max({entry.sender, entry.last_on_node, entry.last_observed}) > rival;
  };
  Race race{rival - 1};
  bool is_last_initial = !waits_after_rival(last);
  for (Number number = rival + 1; number + 1 < entries_.size(); ++number) {
    const Entry& entry = entries_[number];
    if (is_at_or_before(rival, number)) continue;
    if (!waits_after_rival(entry)) race.initials.push_back(entry.step);
    // Ahead of the rival, the last step meets another state of its node, where it may be observed.
    if (entry.is_observed) is_last_initial = false;
  }
  if (is_last_initial) race.initials.push_back(last.step);
  return race;
}

}  // namespace sogtest::exploration
