#include "mutation/distinguisher.h"

#include <stdexcept>

#include "mutation/runnable_product.h"
#include "mutation/traces.h"

namespace sogtest::mutation {
namespace {

Distinguisher::Finding finding_of(const PairSearch& search, bool is_decided) {
  if (!search.has_fault()) return {std::nullopt, is_decided};
  return {search.difference().second};
}

}  // namespace

Distinguisher::Distinguisher(Subject& subject, const Suite& suite, Rules rules, Effort effort,
                             Budget& budget)
    : subject_(&subject),
      suite_(&suite),
      rules_(std::move(rules)),
      effort_(effort),
      budget_(&budget) {
  start_afresh();
  if (behaviour_->is_plain() && search_model()) return;
  for (const Test& test : suite.tests)
    test_traces_.push_back(trace_of(test.path, *suite.specification.model, subject.alphabet()));
  within_limits([&] {
    const Allowance allowance(budget, effort.per_mutant());
    is_model_small_ = search_from_start(Variant(*behaviour_), allowance).is_decided;
  });
}

void Distinguisher::start_afresh() {
  model_search_.reset();
  nodes_at_.clear();
  behaviour_ = subject_->behaviour(*budget_);
  if (is_finite_automaton(suite_->specification)) {
    product_ = language_product(*behaviour_, subject_->alphabet());
  } else {
    product_ = conformance_product(*behaviour_, rules_.avoided);
    if (rules_.flow != nullptr) {
      product_ = runnable_product(std::move(product_), *rules_.flow, *suite_->specification.model,
                                  subject_->alphabet());
    }
  }
  model_bytes_ = 0;
}

/// Returns false, and starts afresh, if there are too many pairs.
bool Distinguisher::search_model() {
  const Work start = budget_->spent();
  const Variant model(*behaviour_);
  PairSearch search(*product_, model, *budget_);
  bool is_whole = false;
  within_limits([&] {
    search.add_root(product_->start(model), 0);
    is_whole = search.run(Allowance(*budget_, effort_.for_model()));
  });
  if (search.has_fault()) throw std::logic_error("the model does not conform to itself");
  if (!is_whole) {
    start_afresh();
    return false;
  }
  for (const NodeId node : search.nodes().ids()) {
    for (const StateId state : product_->states(search.nodes()[node].pair.mutant))
      nodes_at_[state].push_back(node);
  }
  model_search_ = std::move(search);
  model_bytes_ = product_->bytes();
  model_work_ = budget_->spent() - start;
  return true;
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

/// Nothing if the mutant blocks the known way to the nearest fault.
std::optional<Distinguisher::Finding> Distinguisher::search_from_changes(
    const Variant& mutant, const Allowance& allowance) {
  const PairSearch& known = model_search_.value();
  std::vector<NodeId> seeds;
  for (const Spot spot : behaviour_->changed_spots(mutant.patch()))
    std::ranges::copy(nodes_at_[state_at(spot)], std::back_inserter(seeds));
  sort_and_merge(seeds);

  PairSearch search(*product_, mutant, *budget_, [&known](Pair pair, std::uint32_t depth) {
    const auto node = known.find(pair);
    return node && known.nodes()[*node].depth <= depth;
  });
  auto seed = seeds.begin();
  for (std::uint32_t depth = 0;
       !search.has_fault() && !(search.is_exhausted() && seed == seeds.end()); ++depth) {
    if (search.is_exhausted()) depth = known.nodes()[*seed].depth;
    for (; seed != seeds.end() && known.nodes()[*seed].depth == depth; ++seed)
      search.add_root(known.nodes()[*seed].pair, depth);
    if (!search.expand_level(allowance)) return Finding{.is_decided = false};
  }
  if (!search.has_fault()) return Finding{};
  auto [root, difference] = search.difference();
  const NodeId start = known.find(root).value();
  if (!can_follow(mutant, start)) return std::nullopt;
  const Trace lead_in = known.trace_to(start);
  difference.trace.insert(difference.trace.begin(), lead_in.begin(), lead_in.end());
  difference.lead_in = lead_in.size();
  return Finding{std::move(difference)};
}

Distinguisher::Finding Distinguisher::search_from_start(const Variant& mutant,
                                                        const Allowance& allowance) {
  PairSearch search(*product_, mutant, *budget_);
  search.add_root(product_->start(mutant), 0);
  return finding_of(search, search.run(allowance));
}

Distinguisher::Finding Distinguisher::search_along(const Variant& mutant,
                                                   std::span<const Trace> traces,
                                                   Work for_walking) {
  PairSearch search(*product_, mutant, *budget_);
  search.add_root(product_->start(mutant), 0);
  const Allowance allowance(*budget_, for_walking);
  for (const Trace& trace : traces) search.add_walk(trace, allowance);
  Finding finding = finding_of(search, search.run(Allowance(*budget_, effort_.per_mutant())));
  if (finding.difference) finding.difference->is_shortest = false;
  return finding;
}

/// Settles a mutant that piles up tokens, beside a model that does not.
bool Distinguisher::conforms_when_blurred(const Patch& patch) {
  if (!is_model_small_) return false;
  const auto blurred = subject_->blurred_behaviour(patch, *budget_);
  if (!blurred) return false;
  const auto product = conformance_product(*blurred, rules_.avoided);
  const Variant mutant(*blurred, patch, Gaps::ignored);
  PairSearch search(*product, mutant, *budget_);
  search.add_root(product->start(mutant), 0);
  return search.run(Allowance(*budget_, effort_.per_mutant())) && !search.has_fault();
}

Distinguisher::Finding Distinguisher::search_exactly(const Variant& mutant) {
  const Allowance allowance(*budget_, effort_.per_exact_search() + 4 * model_work_);
  if (!mutant.patch().initial) {
    if (auto finding = search_from_changes(mutant, allowance)) return std::move(*finding);
  }
  return search_from_start(mutant, allowance);
}

Distinguisher::Finding Distinguisher::search_by_turns(const Variant& mutant) {
  const Work work = effort_.per_mutant();
  Finding finding = search_from_start(mutant, Allowance(*budget_, work));
  if (finding.is_decided) return finding;
  if (conforms_when_blurred(mutant.patch())) return {};
  const Clue clue = subject_->investigate(mutant.patch(), effort_.per_investigation(), *budget_);
  if (clue.conforms) return {};
  finding = search_along(mutant, test_traces_, work);
  if (finding.is_decided || clue.refused.empty()) return finding;
  const Trace trace = trace_of(clue.refused, *suite_->specification.model, subject_->alphabet());
  return search_along(mutant, {&trace, 1}, effort_.per_exact_search());
}

Distinguisher::Finding Distinguisher::search(const Patch& patch, Gaps gaps) {
  const Variant mutant(*behaviour_, patch, gaps);
  return model_search_ ? search_exactly(mutant) : search_by_turns(mutant);
}

Distinguisher::Finding Distinguisher::distinguish(const Patch& patch) {
  if (subject_->plainly_conforms(patch)) return {};
  // What earlier mutants have filled is of little more use.
  if (behaviour_->bytes() + product_->bytes() > model_bytes_ + budget_->bytes_for_search()) {
    const bool is_exact = model_search_.has_value();
    start_afresh();
    if (is_exact) search_model();
  }
  const std::size_t gaps_met = behaviour_->gaps_met();
  Finding any = search(patch, Gaps::ignored);
  if (!any.difference || behaviour_->gaps_met() == gaps_met) return any;
  Finding sure = search(patch, Gaps::unknown);
  if (!sure.difference) {
    any.difference->gaps = Gaps::ignored;
    return any;
  }
  sure.difference->is_shortest &=
      sure.difference->trace.size() <= any.difference->trace.size() && any.difference->is_shortest;
  return sure;
}

bool Distinguisher::allows(const Trace& trace) {
  Belief belief = product_->start(Variant(*behaviour_)).model;
  for (const Event event : trace) {
    const std::optional<Belief> next = product_->after(belief, event);
    if (!next) return false;
    belief = *next;
  }
  return true;
}

}  // namespace sogtest::mutation
