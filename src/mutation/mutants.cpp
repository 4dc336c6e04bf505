#include "mutation/mutants.h"

#include <unordered_map>
#include <unordered_set>

#include "mutation/interpreter.h"

namespace sogtest::mutation {
namespace {

/// Of the patch that it points to.
struct ByPatch {
  std::size_t operator()(const Patch* patch) const {
    std::size_t hash = 0;
    const auto add = [&hash](auto... parts) {
      ((hash = (hash ^ hash >> 29U ^ index_of(parts)) * 0x9e3779b97f4a7c15U + 1), ...);
    };
    std::ranges::for_each(patch->removed, add);
    std::ranges::for_each(patch->flipped, add);
    std::ranges::for_each(patch->removed_states, add);
    add(patch->initial.value_or(outside));
    for (const AddedEdge& edge : patch->edges) add(edge.source, edge.label, edge.target);
    for (const Change& change : patch->tokens) add(change.slot, change.value);
    for (const AddedTransition& added : patch->transitions) {
      add(added.label);
      for (const Effect& effect : added.effects) add(effect.place, effect.min, effect.delta);
    }
    return hash;
  }
  bool operator()(const Patch* a, const Patch* b) const { return *a == *b; }
};

/// The distinct mutants of one operator, in order of arrival.
class Litter {
 public:
  void add(std::optional<Patch> patch) {
    if (!patch || *patch == Patch()) return;
    if (!seen_.insert(&patches_.emplace_back(std::move(*patch))).second) patches_.pop_back();
  }
  std::size_t size() const { return patches_.size(); }
  std::deque<Patch> take() {
    seen_.clear();
    return std::exchange(patches_, {});
  }

 private:
  std::deque<Patch> patches_;
  std::unordered_set<const Patch*, ByPatch, ByPatch> seen_;
};

std::deque<Patch> patches_of(const Operator& program, Subject& subject, std::size_t limit,
                             std::uint64_t seed, Budget& budget, bool& is_sampled) {
  constexpr std::size_t work_per_mutant = 200;
  constexpr std::size_t samples_per_mutant = 4;
  constexpr std::size_t small_limit = 10'000;
  Litter litter;
  Interpreter interpreter(program, subject.objects(), budget, [&](const Edits& edits) {
    litter.add(subject.patch_of(edits));
    return litter.size() <= limit;
  });
  const auto work = static_cast<Work>(work_per_mutant * (limit + small_limit));
  is_sampled = !interpreter.enumerate(Allowance(budget, work));
  if (!is_sampled) return litter.take();

  std::deque<Patch> first_few = litter.take();
  Random random(seed);
  const Allowance allowance(budget, work);
  for (std::size_t left = samples_per_mutant * (limit + small_limit);
       left > 0 && litter.size() < limit && !allowance.is_spent(); --left)
    interpreter.sample(random);
  // Where most ways come to nothing, samples find fewer than enumerating did.
  for (Patch& patch : first_few) {
    if (litter.size() < limit) litter.add(std::move(patch));
  }
  return litter.take();
}

}  // namespace

void breed(Subject& subject, std::span<const Operator> operators, std::size_t limit,
           std::uint64_t seed, Budget& budget, Population& population) {
  constexpr std::size_t bytes_per_mutant = 500;
  std::unordered_map<const Patch*, std::size_t, ByPatch, ByPatch> positions;
  for (const Operator& program : operators) {
    budget.set_stage("making the mutants of " + program.name);
    Brood brood{program.name, program.fault, program.is_shipped};
    const std::size_t room =
        budget.memory_limit() / 2 / bytes_per_mutant - population.mutants.size();
    std::deque<Patch> patches =
        patches_of(program, subject, std::min(limit, room), seed, budget, brood.is_sampled);
    if (brood.is_sampled && room < limit) budget.exceed_memory();
    for (Patch& patch : patches) {
      population.mutants.push_back({std::move(patch),
                                    static_cast<std::uint32_t>(population.broods.size()),
                                    static_cast<std::uint32_t>(brood.members.size() + 1)});
      const auto [entry, is_new] =
          positions.try_emplace(&population.mutants.back().patch, population.mutants.size() - 1);
      if (!is_new) population.mutants.pop_back();
      brood.members.push_back(entry->second);
    }
    population.broods.push_back(std::move(brood));
  }
}

}  // namespace sogtest::mutation
