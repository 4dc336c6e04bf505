#pragma once

#include <functional>

#include "mutation/operator.h"
#include "support/budget.h"
#include "support/random.h"

namespace sogtest::mutation {

/// Runs an operator on a graph. All of the arguments must outlive this.
class Interpreter {
 public:
  /// Sees the edits at the end of one way through the operator, and says whether to go on.
  using Visit = std::function<bool(const Edits&)>;

  Interpreter(const Operator& program, const ObjectGraph& graph, Budget& budget, Visit visit);

  /// Goes every way, in order. Returns false if `visit` or the allowance stopped it.
  bool enumerate(const Allowance& allowance);
  /// Goes one way, with each choice made at random. It may come to a dead end.
  void sample(Random& random);

 private:
  /// Objects among which are all that a query matches: the untouched ones of `base`, and `extra`.
  struct Pool {
    std::span<const ObjectId> base;
    std::vector<ObjectId> extra;
  };

  Datum value_of(const Term& term, std::size_t features_left_out = 0) const;
  Datum value_of(const Sum& sum) const;
  Pool pool_of(const Query& query) const;
  bool matches(const Query& query, ObjectId id);
  std::vector<Datum> matching(const Query& query, const Pool& pool);
  std::vector<Datum> candidates(const Query& query);

  // Each of these goes on to the end of the operator, and returns false to stop the whole run.
  bool run_from(std::size_t position);
  bool branch(Slot slot, std::span<const Datum> values, std::size_t next);
  bool run(const ChooseObject& choice, std::size_t next);
  bool run(const ChooseValue& choice, std::size_t next);
  bool run(const Create& create, std::size_t next);
  bool run(const Copy& copy, std::size_t next);
  bool run(const Assign& assign, std::size_t next);
  bool run(const Remove& remove, std::size_t next);
  bool run(const RemoveAll& remove, std::size_t next);

  const Operator& program_;
  const ObjectGraph& graph_;
  Budget& budget_;
  Visit visit_;
  Edits edits_;
  IdVector<Slot, Datum> slots_;
  const Allowance* allowance_ = nullptr;  ///< While it enumerates.
  Random* random_ = nullptr;              ///< While it samples.
};

}  // namespace sogtest::mutation
