#pragma once

#include "mutation/pair_search.h"
#include "mutation/subject.h"

namespace sogtest::mutation {

/// Decides whether any test can tell a mutant from the model, and finds a shortest one.
///
/// An automaton is first searched beside itself. A trace to a fault must leave those pairs at a
/// state that the mutant changes, so a mutant's search starts there, at the known depths, and
/// stops wherever it comes back. A net is searched from its initial marking and then from along
/// the suite's tests, each time for a fixed amount of work.
class Distinguisher {
 public:
  struct Finding {
    std::optional<Difference> difference;
    /// False if the work ran out, with no difference found.
    bool is_decided = true;
  };

  /// It borrows the subject, the suite and the budget. `avoided` is sorted.
  Distinguisher(Subject& subject, const Suite& suite, std::vector<TransitionId> avoided,
                Work work_per_mutant, Budget& budget);

  /// Throws LimitReached or TokenOverflow.
  Finding distinguish(const Patch& patch);

  // These stay valid until `distinguish` is called.
  Behaviour& behaviour() { return *behaviour_; }
  Product& product() { return *product_; }

 private:
  using NodeId = PairSearch::NodeId;

  void start_afresh();
  void search_model();
  bool can_follow(const Variant& mutant, NodeId node) const;
  std::optional<Finding> search_from_changes(const Patch& patch);
  Finding search_from_start(const Patch& patch, const Allowance& allowance);
  bool conforms_when_blurred(const Patch& patch);
  Finding search_along_tests(const Patch& patch);

  Subject* subject_;
  const Suite* suite_;
  std::vector<TransitionId> avoided_;
  Work work_per_mutant_;
  Budget* budget_;
  std::vector<Trace> test_traces_;
  /// Whether the work for one mutant is enough to search all of a net.
  bool is_model_small_ = false;

  std::unique_ptr<Behaviour> behaviour_;
  std::unique_ptr<Product> product_;
  std::size_t model_bytes_ = 0;
  /// For an automaton.
  std::optional<PairSearch> model_search_;
  std::unordered_map<StateId, std::vector<NodeId>> nodes_at_;
};

}  // namespace sogtest::mutation
