#include "symbolic/buddy.h"

#include <algorithm>
#include <climits>

#include <bdd.h>

#include "support/errors.h"

// In C++, bdd.h reroutes this to a version that counts references, which variables do not need.
#undef bdd_ithvar

namespace sogtest {
namespace {

constexpr int max_variables = 2'000'000;
/// Nodes for each entry of BuDDy's six operation caches.
constexpr int cache_ratio = 256;
constexpr std::size_t bytes_per_node = 20 + 1 + 12;  // In the table, those caches, and our own.

/// What the hooks need to know and tell; they take no argument for it.
struct {
  int max_nodes = 0;
  bool is_full = false;
  bool was_collected = true;
} table;

void note_error(int /*code*/) {
  table.is_full = true;
}

/// A table that cannot grow and is nearly full would spend all its time collecting garbage.
void note_collection(int before, bddGbcStat* stat) {
  table.was_collected = true;
  if (before == 0 && stat->nodes > table.max_nodes / 10 * 9 && stat->freenodes < stat->nodes / 8) {
    table.is_full = true;
  }
}

/// Garbage collection marks slots of BuDDy's reference stack before they are written. Negating a
/// chain through all the variables writes every slot once, while no collection can be due.
void initialise_reference_stack(int variables) {
  Node chain = full_node;
  for (int v = variables - 1; v >= 0; --v) chain = bdd_ite(bdd_ithvar(v), chain, empty_node);
  bdd_not(chain);
}

}  // namespace

void Bdd::retain(Node node) {
  if (node > full_node) bdd_addref(node);
}

void Bdd::release(Node node) {
  bdd_delref(node);
}

Buddy::Buddy(int variables, Budget& budget) : budget_(&budget), variables_(variables) {
  if (variables > max_variables)
    throw LimitReached("the net needs more than 2,000,000 BDD variables");
  const int first_size = 5 * variables + 4000;
  const std::size_t affordable = budget.bytes_for_nodes() / bytes_per_node;
  table = {static_cast<int>(std::min<std::size_t>(affordable, INT_MAX / 4))};
  if (first_size + first_size / 8 > table.max_nodes) budget.exceed_memory();
  if (bdd_init(first_size, first_size / cache_ratio + 16) != 0) throw std::bad_alloc();
  bdd_error_hook(note_error);
  bdd_gbc_hook(note_collection);
  bdd_setcacheratio(cache_ratio);
  bdd_setmaxnodenum(table.max_nodes);
  bdd_setmaxincrease(table.max_nodes);
  bdd_setminfreenodes(50);
  bdd_setvarnum(std::max(variables, 1));  // Without variables, `bdd_done` frees twice.
  initialise_reference_stack(variables);
}

Buddy::~Buddy() {
  bdd_clear_error();
  bdd_done();
}

std::size_t Buddy::stack_bytes(std::size_t places) {
  constexpr std::size_t base = std::size_t{16} << 20U;
  constexpr std::size_t per_place = 8192;
  return base + per_place * places;
}

Bdd Buddy::choose(int variable, Node low, Node high) {
  if (low == high) return Bdd(low);
  const Node node = bdd_ite(bdd_ithvar(variable), high, low);
  if (std::exchange(table.is_full,
                    false)) {  // BuDDy has turned the node it cannot make into false.
    bdd_clear_error();
    budget_->exceed_memory();
  }
  budget_->spend(20);
  return Bdd(node);
}

Buddy::Memo& Buddy::memo_for(Node a, Node b) {
  if (std::exchange(table.was_collected, false)) {  // Node numbers may now mean other nodes.
    memos_.assign(static_cast<std::size_t>(bdd_getallocnum()), {});
  }
  const std::uint64_t hash =
      (static_cast<std::uint64_t>(a) << 32U | static_cast<std::uint32_t>(b)) * 0x9e3779b97f4a7c15U;
  return memos_[(hash >> 32U) * memos_.size() >> 32U];
}

// BuDDy's own `bdd_apply` cannot be interrupted, and a cache for it comes with five more of the
// same size. With a cache that memory allows, one union can take minutes.
template <bool Subtracts>
Bdd Buddy::combine(Node a, Node b) {
  if (Subtracts && (a == empty_node || b == full_node || a == b)) return {};
  if (!Subtracts && a < b) std::swap(a, b);
  if (b == empty_node || a == b) return Bdd(a);
  if (!Subtracts && b == full_node) return Bdd(full_node);
  const Node key = Subtracts ? -b : b;
  budget_->spend(10);
  if (const Memo& memo = memo_for(a, key); memo.a == a && memo.b == key) return Bdd(memo.result);

  const int a_variable = variable(a);
  const int b_variable = variable(b);
  const int top = std::min(a_variable, b_variable);
  const Node a_low = a_variable == top ? bdd_low(a) : a;
  const Node a_high = a_variable == top ? bdd_high(a) : a;
  const Node b_low = b_variable == top ? bdd_low(b) : b;
  const Node b_high = b_variable == top ? bdd_high(b) : b;
  const Bdd low = combine<Subtracts>(a_low, b_low);
  const Bdd high = combine<Subtracts>(a_high, b_high);
  const std::pair halves(low.node(), high.node());
  Bdd result = halves == std::pair(a_low, a_high)   ? Bdd(a)
               : halves == std::pair(b_low, b_high) ? Bdd(b)
                                                    : choose(top, low.node(), high.node());
  memo_for(a, key) = {a, key, result.node()};
  return result;
}

Bdd Buddy::unite(Node a, Node b) {
  return combine<false>(a, b);
}

Bdd Buddy::subtract(Node a, Node b) {
  return combine<true>(a, b);
}

int Buddy::variable(Node node) const {
  return node > full_node ? bdd_var(node) : variables_;
}

Node Buddy::low(Node node) {
  return bdd_low(node);
}

Node Buddy::high(Node node) {
  return bdd_high(node);
}

void Buddy::split(Node set, Field field, std::vector<Branch>& branches) {
  branches.clear();
  split(set, field, 0, branches);
  budget_->spend_on(4 * branches.size());
}

void Buddy::split(Node set, Field field, Tokens prefix, std::vector<Branch>& branches) {
  if (set == empty_node) return;
  if (field.width == 0) {
    branches.push_back({prefix, set});
    return;
  }
  const bool is_tested = variable(set) == field.first;
  const Field lower_bits{field.first + 1, field.width - 1};
  split(is_tested ? bdd_low(set) : set, lower_bits, 2 * prefix, branches);
  split(is_tested ? bdd_high(set) : set, lower_bits, 2 * prefix + 1, branches);
}

Bdd Buddy::join(Field field, std::span<const Branch> branches) {
  if (branches.empty()) return {};
  if (field.width == 0) return Bdd(branches.front().rest);
  const Tokens bit = Tokens{1} << (field.width - 1);
  const auto ones =
      std::ranges::partition_point(branches, [&](const Branch& b) { return (b.value & bit) == 0; });
  const std::span<const Branch> low(branches.begin(), ones);
  const std::span<const Branch> high(ones, branches.end());
  if (field.width == 1) {
    return choose(field.first, low.empty() ? empty_node : low.front().rest,
                  high.empty() ? empty_node : high.front().rest);
  }
  const Field lower_bits{field.first + 1, field.width - 1};
  const Bdd zero = join(lower_bits, low);
  const Bdd one = join(lower_bits, high);
  return choose(field.first, zero.node(), one.node());
}

Bdd Buddy::interval(Field field, Tokens min, Tokens max, Node rest) {
  if (max < std::max<Tokens>(min, 0) || min > field.largest()) return {};
  if (min <= 0 && max >= field.largest()) return Bdd(rest);
  const Tokens bit = Tokens{1} << (field.width - 1);
  const Field lower_bits{field.first + 1, field.width - 1};
  const Bdd zero = interval(lower_bits, min, max, rest);
  const Bdd one = interval(lower_bits, min - bit, max - bit, rest);
  return choose(field.first, zero.node(), one.node());
}

void Buddy::claim(std::size_t bytes) {
  if (claimed_ + bytes > budget_->bytes_for_caches()) {
    budget_->exceed_memory();
  }
  claimed_ += bytes;
}

}  // namespace sogtest
