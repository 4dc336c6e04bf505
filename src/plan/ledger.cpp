#include "plan/ledger.h"

#include <stdexcept>

namespace sogtest {

Ledger::Ledger(const Problem& problem)
    : problem_(&problem),
      live_net_(problem.net),
      open_(problem.net.transition_count(), problem.targets),
      first_firing_(problem.net.transition_count()),
      proofs_(problem.net.transition_count()) {}

void Ledger::add_witness(Path path) {
  std::size_t kept = 0;
  std::size_t length = 0;
  for (std::size_t step = 0; step < path.size(); ++step) {
    if (proofs_[path[step]]) throw std::logic_error("a transition that was proved dead has fired");
    length += problem_->is_probe(path[step]) ? 0 : 1;
    std::optional<Firing>& first = first_firing_[path[step]];
    if (first && first->length <= length) continue;
    first = {witnesses_.size(), step, length};
    open_.erase(path[step]);
    kept = step + 1;
  }
  path.resize(kept);
  if (!path.empty()) witnesses_.push_back(std::move(path));
}

void Ledger::add_proof(TransitionId transition, Proof proof) {
  if (has_fired(transition)) throw std::logic_error("a transition that has fired was proved dead");
  proofs_[transition] = std::move(proof);
  open_.erase(transition);
  has_new_proofs_ = true;
}

std::vector<TransitionId> Ledger::sorted_open() const {
  std::vector<TransitionId> open = open_.members();
  std::ranges::sort(open);
  return open;
}

std::span<const TransitionId> Ledger::witness(TransitionId transition) const {
  const Firing& first = first_firing_[transition].value();
  return std::span(witnesses_[first.witness]).first(first.step + 1);
}

const Net& Ledger::live_net() {
  if (std::exchange(has_new_proofs_, false)) {
    live_net_ = live_net_.filtered([&](TransitionId t) { return !proofs_[t]; });
  }
  return live_net_;
}

}  // namespace sogtest
