#include "mutation/interpreter.h"

#include <algorithm>

#include "model/net.h"

namespace sogtest::mutation {
namespace {

/// Whether the condition reads `FEATURE = VALUE`, with one value for all candidates.
bool fixes_feature(const Comparison& condition, Slot self) {
  const Term& left = condition.left.front();
  return condition.is_equality && condition.left.size() == 1 && left.slot == self &&
         left.features.size() == 1 &&
         std::ranges::none_of(condition.right, [&](const Term& term) { return term.slot == self; });
}

}  // namespace

Interpreter::Interpreter(const Operator& program, const ObjectGraph& graph, Budget& budget,
                         Visit visit)
    : program_(program),
      graph_(graph),
      budget_(budget),
      visit_(std::move(visit)),
      edits_(graph),
      slots_(program.slot_count, null) {}

bool Interpreter::enumerate(const Allowance& allowance) {
  allowance_ = &allowance;
  const bool is_whole = run_from(0);
  allowance_ = nullptr;
  return is_whole;
}

void Interpreter::sample(Random& random) {
  random_ = &random;
  run_from(0);
  random_ = nullptr;
}

Datum Interpreter::value_of(const Term& term, std::size_t features_left_out) const {
  Datum value = term.slot ? slots_[*term.slot] : term.constant;
  for (std::size_t i = 0; i + features_left_out < term.features.size() && value != null; ++i)
    value = edits_.read(static_cast<ObjectId>(value), term.features[i]);
  return value;
}

/// A number that no model may state is null, so that sums of sums cannot overflow.
Datum Interpreter::value_of(const Sum& sum) const {
  Datum total = 0;
  for (const Term& term : sum) {
    const Datum value = value_of(term);
    if (value == null) return null;
    total += term.is_negated ? -value : value;
  }
  return std::abs(total) > max_stated_tokens ? null : total;
}

Interpreter::Pool Interpreter::pool_of(const Query& query) const {
  Pool pool{graph_.all(query.type), edits_.touched(query.type)};
  const auto fixing = std::ranges::find_if(
      query.conditions, [&](const Comparison& c) { return fixes_feature(c, query.slot); });
  if (fixing == query.conditions.end()) return pool;
  const std::size_t feature = fixing->left.front().features.front();
  const Datum value = value_of(fixing->right);
  pool.base = graph_.having(query.type, feature, value);
  const Sort sort = graph_.types()[query.type].features[feature].sort;
  if (value != null || sort.kind != Sort::Kind::reference) return pool;
  for (const ObjectId target : edits_.touched(sort.type)) {
    if (!edits_[target].is_removed) continue;
    std::ranges::copy_if(graph_.having(query.type, feature, datum_of(target)),
                         std::back_inserter(pool.extra),
                         [&](ObjectId id) { return !edits_.is_touched(id); });
  }
  return pool;
}

bool Interpreter::matches(const Query& query, ObjectId id) {
  budget_.spend(1);
  slots_[query.slot] = datum_of(id);
  return !edits_[id].is_removed && std::ranges::all_of(query.conditions, [&](const Comparison& c) {
    return (value_of(c.left) == value_of(c.right)) == c.is_equality;
  });
}

std::vector<Datum> Interpreter::matching(const Query& query, const Pool& pool) {
  std::vector<Datum> found;
  for (const ObjectId id : pool.base) {
    if (!edits_.is_touched(id) && matches(query, id)) found.push_back(datum_of(id));
  }
  for (const ObjectId id : pool.extra) {
    if (matches(query, id)) found.push_back(datum_of(id));
  }
  return found;
}

/// A sample needs only one match, which a few guesses mostly find.
std::vector<Datum> Interpreter::candidates(const Query& query) {
  constexpr std::size_t max_guesses = 32;
  const Pool pool = pool_of(query);
  const std::size_t size = pool.base.size() + pool.extra.size();
  for (std::size_t guess = 0; random_ != nullptr && guess < std::min(size, max_guesses); ++guess) {
    const std::size_t at = random_->below(size);
    const bool is_extra = at >= pool.base.size();
    const ObjectId id = is_extra ? pool.extra[at - pool.base.size()] : pool.base[at];
    if ((is_extra || !edits_.is_touched(id)) && matches(query, id)) return {datum_of(id)};
  }
  return matching(query, pool);
}

bool Interpreter::run_from(std::size_t position) {
  budget_.spend(1);
  if (allowance_ != nullptr && allowance_->is_spent()) return false;
  if (position == program_.instructions.size()) return visit_(edits_);
  const std::size_t checkpoint = edits_.checkpoint();
  const bool goes_on = std::visit([&](const auto& step) { return run(step, position + 1); },
                                  program_.instructions[position]);
  edits_.roll_back(checkpoint);
  return goes_on;
}

bool Interpreter::branch(Slot slot, std::span<const Datum> values, std::size_t next) {
  if (random_ != nullptr && !values.empty())
    values = values.subspan(random_->below(values.size()), 1);
  return std::ranges::all_of(values, [&](Datum value) {
    slots_[slot] = value;
    return run_from(next);
  });
}

bool Interpreter::run(const ChooseObject& choice, std::size_t next) {
  return branch(choice.query.slot, candidates(choice.query), next);
}

bool Interpreter::run(const ChooseValue& choice, std::size_t next) {
  return branch(choice.slot, choice.values, next);
}

bool Interpreter::run(const Create& create, std::size_t next) {
  slots_[create.slot] = datum_of(edits_.create(create.type));
  return run_from(next);
}

bool Interpreter::run(const Copy& copy, std::size_t next) {
  slots_[copy.slot] = value_of(copy.value);
  return run_from(next);
}

bool Interpreter::run(const Assign& assign, std::size_t next) {
  const Datum owner = value_of(assign.target, 1);
  if (owner == null) return true;
  edits_.write(static_cast<ObjectId>(owner), assign.target.features.back(), value_of(assign.value));
  return run_from(next);
}

bool Interpreter::run(const Remove& remove, std::size_t next) {
  if (slots_[remove.slot] == null) return true;
  edits_.remove(static_cast<ObjectId>(slots_[remove.slot]));
  return run_from(next);
}

bool Interpreter::run(const RemoveAll& remove, std::size_t next) {
  for (const Datum id : matching(remove.query, pool_of(remove.query)))
    edits_.remove(static_cast<ObjectId>(id));
  slots_[remove.query.slot] = null;
  return run_from(next);
}

}  // namespace sogtest::mutation
