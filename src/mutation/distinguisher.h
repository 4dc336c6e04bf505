#pragma once

#include "mutation/limits.h"
#include "mutation/pair_search.h"
#include "mutation/subject.h"
#include "suite/unset_values.h"

namespace sogtest::mutation {

/// Decides whether any test can tell a mutant from the model, and finds a shortest one.
///
/// A plain automaton is first searched beside itself. A trace to a fault must leave those pairs at
/// a state that the mutant changes, so a mutant's search starts there, at the known depths, and
/// stops wherever it comes back. Any other model, and one that gives too many pairs, is searched
/// from its start, then from along the suite's tests, and then along what its subject can find out,
/// each time for a fixed amount of work.
class Distinguisher {
 public:
  struct Finding {
    std::optional<Difference> difference;
    /// False if the work ran out, with no difference found.
    bool is_decided = true;
  };

  /// What a trace must keep to.
  struct Rules {
    std::vector<TransitionId> avoided;  ///< Sorted.
    /// If set, no variable is used before it has a value.
    const ValueFlow* flow = nullptr;
  };

  /// It borrows the subject, the suite, the flow and the budget.
  Distinguisher(Subject& subject, const Suite& suite, Rules rules, Effort effort, Budget& budget);

  /// It prefers a trace that meets no gap. Throws LimitReached or std::overflow_error.
  Finding distinguish(const Patch& patch);

  /// Whether the model allows the trace under the rules. Throws likewise.
  bool allows(const Trace& trace);

  // These stay valid until `distinguish` is called.
  Behaviour& behaviour() { return *behaviour_; }
  Product& product() { return *product_; }

 private:
  using NodeId = PairSearch::NodeId;

  void start_afresh();
  bool search_model();
  bool can_follow(const Variant& mutant, NodeId node) const;
  std::optional<Finding> search_from_changes(const Variant& mutant, const Allowance& allowance);
  Finding search_from_start(const Variant& mutant, const Allowance& allowance);
  bool conforms_when_blurred(const Patch& patch);
  Finding search_along(const Variant& mutant, std::span<const Trace> traces, Work for_walking);
  Finding search_exactly(const Variant& mutant);
  Finding search_by_turns(const Variant& mutant);
  Finding search(const Patch& patch, Gaps gaps);

  Subject* subject_;
  const Suite* suite_;
  Rules rules_;
  Effort effort_;
  Budget* budget_;
  std::vector<Trace> test_traces_;
  /// Whether the work for one mutant is enough to search all of a net.
  bool is_model_small_ = false;

  std::unique_ptr<Behaviour> behaviour_;
  std::unique_ptr<Product> product_;
  std::size_t model_bytes_ = 0;
  /// Of the model beside itself, if that came to an end; and what it took.
  std::optional<PairSearch> model_search_;
  Work model_work_ = 0;
  std::unordered_map<StateId, std::vector<NodeId>> nodes_at_;
};

}  // namespace sogtest::mutation
