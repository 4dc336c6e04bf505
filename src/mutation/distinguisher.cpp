#include "mutation/distinguisher.h"

#include <stdexcept>

#include "mutation/limits.h"

namespace sogtest::mutation {
namespace {

Trace trace_of(const Path& path, const Model& model, const Alphabet& alphabet) {
  Trace trace;
  for (const TransitionId transition : path) {
    const Meaning& meaning = alphabet[model.label(transition)];
    if (meaning.input != nothing) trace.push_back({Event::Kind::input, meaning.input});
    if (meaning.output != nothing || meaning.is_quiet)
      trace.push_back({Event::Kind::output, meaning.output});
  }
  return trace;
}

Distinguisher::Finding finding_of(const PairSearch& search, bool is_decided) {
  if (!search.has_fault()) return {std::nullopt, is_decided};
  return {search.difference().second};
}

}  // namespace

Distinguisher::Distinguisher(Subject& subject, const Suite& suite,
                             std::vector<TransitionId> avoided, Work work_per_mutant,
                             Budget& budget)
    : subject_(&subject),
      suite_(&suite),
      avoided_(std::move(avoided)),
      work_per_mutant_(work_per_mutant),
      budget_(&budget) {
  start_afresh();
  if (behaviour_->is_automaton()) return;
  for (const Test& test : suite.tests)
    test_traces_.push_back(trace_of(test.path, *suite.specification.model, subject.alphabet()));
  within_limits([&] {
    is_model_small_ = search_from_start({}, Allowance(budget, work_per_mutant)).is_decided;
  });
}

void Distinguisher::start_afresh() {
  model_search_.reset();
  nodes_at_.clear();
  behaviour_ = subject_->behaviour(*budget_);
  product_ = is_finite_automaton(suite_->specification)
                 ? language_product(*behaviour_, subject_->alphabet())
                 : conformance_product(*behaviour_, avoided_);
  if (behaviour_->is_automaton()) search_model();
  model_bytes_ = product_->bytes();
}

void Distinguisher::search_model() {
  const Variant model(*behaviour_);
  PairSearch search(*product_, model, *budget_);
  search.add_root(product_->start(model), 0);
  search.run(Allowance(*budget_, Allowance::unlimited));
  if (search.has_fault()) throw std::logic_error("the model does not conform to itself");
  for (const NodeId node : search.nodes().ids()) {
    for (const StateId state : product_->states(search.nodes()[node].pair.mutant))
      nodes_at_[state].push_back(node);
  }
  model_search_ = std::move(search);
}

/// Whether the mutant can take the model's own way to the node.
bool Distinguisher::can_follow(const Variant& mutant, NodeId node) const {
  const auto& nodes = model_search_.value().nodes();
  for (; nodes[node].parent != node; node = nodes[node].parent) {
    const Position from = nodes[nodes[node].parent].pair.mutant;
    const Few<Position> next = product_->after(mutant, from, nodes[node].event);
    if (std::ranges::find(next, nodes[node].pair.mutant) == next.end()) return false;
  }
  return true;
}

/// Nothing if the mutant blocks the known way to one of its changes.
std::optional<Distinguisher::Finding> Distinguisher::search_from_changes(const Patch& patch) {
  const PairSearch& known = model_search_.value();
  std::vector<NodeId> seeds;
  for (const Spot spot : behaviour_->changed_spots(patch))
    std::ranges::copy(nodes_at_[state_at(spot)], std::back_inserter(seeds));
  sort_and_merge(seeds);

  const Variant mutant(*behaviour_, patch);
  PairSearch search(*product_, mutant, *budget_, [&known](Pair pair, std::uint32_t depth) {
    const auto node = known.find(pair);
    return node && known.nodes()[*node].depth <= depth;
  });
  auto seed = seeds.begin();
  for (std::uint32_t depth = 0;
       !search.has_fault() && !(search.is_exhausted() && seed == seeds.end()); ++depth) {
    if (search.is_exhausted()) depth = known.nodes()[*seed].depth;
    for (; seed != seeds.end() && known.nodes()[*seed].depth == depth; ++seed) {
      if (!can_follow(mutant, *seed)) return std::nullopt;
      search.add_root(known.nodes()[*seed].pair, depth);
    }
    search.expand_level(Allowance(*budget_, Allowance::unlimited));
  }
  if (!search.has_fault()) return Finding{};
  auto [root, difference] = search.difference();
  const Trace lead_in = known.trace_to(known.find(root).value());
  difference.trace.insert(difference.trace.begin(), lead_in.begin(), lead_in.end());
  difference.lead_in = lead_in.size();
  return Finding{std::move(difference)};
}

Distinguisher::Finding Distinguisher::search_from_start(const Patch& patch,
                                                        const Allowance& allowance) {
  const Variant mutant(*behaviour_, patch);
  PairSearch search(*product_, mutant, *budget_);
  search.add_root(product_->start(mutant), 0);
  return finding_of(search, search.run(allowance));
}

Distinguisher::Finding Distinguisher::search_along_tests(const Patch& patch) {
  const Variant mutant(*behaviour_, patch);
  PairSearch search(*product_, mutant, *budget_);
  search.add_root(product_->start(mutant), 0);
  const Allowance for_walking(*budget_, work_per_mutant_);
  for (const Trace& trace : test_traces_) search.add_walk(trace, for_walking);
  Finding finding = finding_of(search, search.run(Allowance(*budget_, work_per_mutant_)));
  if (finding.difference) finding.difference->is_shortest = false;
  return finding;
}

/// Settles a mutant that piles up tokens, beside a model that does not.
bool Distinguisher::conforms_when_blurred(const Patch& patch) {
  if (!is_model_small_) return false;
  const auto blurred = subject_->blurred_behaviour(patch, *budget_);
  if (!blurred) return false;
  const auto product = conformance_product(*blurred, avoided_);
  const Variant mutant(*blurred, patch);
  PairSearch search(*product, mutant, *budget_);
  search.add_root(product->start(mutant), 0);
  return search.run(Allowance(*budget_, work_per_mutant_)) && !search.has_fault();
}

Distinguisher::Finding Distinguisher::distinguish(const Patch& patch) {
  if (subject_->plainly_conforms(patch)) return {};
  // What earlier mutants have filled is of little more use.
  if (behaviour_->bytes() + product_->bytes() > model_bytes_ + budget_->bytes_for_search())
    start_afresh();
  if (!behaviour_->is_automaton()) {
    Finding finding = search_from_start(patch, Allowance(*budget_, work_per_mutant_));
    if (finding.is_decided) return finding;
    return conforms_when_blurred(patch) ? Finding{} : search_along_tests(patch);
  }
  if (!patch.initial) {
    if (auto finding = search_from_changes(patch)) return std::move(*finding);
  }
  return search_from_start(patch, Allowance(*budget_, Allowance::unlimited));
}

}  // namespace sogtest::mutation
