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
constexpr int cache_ratio = 16;
constexpr std::size_t bytes_per_node = 20 + 6 * 24 / cache_ratio;
constexpr std::size_t node_table_percent = 50;

/// What the hooks need to know and tell; they take no argument for it.
struct {
  int max_nodes = 0;
  bool is_full = false;
} table;

void note_error(int /*code*/) {
  table.is_full = true;
}

/// A table that cannot grow and is nearly full would spend all its time collecting garbage.
void note_collection(int before, bddGbcStat* stat) {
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
  const std::size_t affordable = budget.memory_limit() / 100 * node_table_percent / bytes_per_node;
  table = {static_cast<int>(std::min<std::size_t>(affordable, INT_MAX / 4)), false};
  if (first_size + first_size / 8 > table.max_nodes) budget.exceed_memory();
  if (bdd_init(first_size, first_size / cache_ratio) != 0) throw std::bad_alloc();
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

Bdd Buddy::checked(Node result) {
  if (table.is_full) {  // The result is then wrong, as BuDDy turns nodes it cannot make into false.
    table.is_full = false;
    bdd_clear_error();
    budget_->exceed_memory();
  }
  Bdd kept(result);
  const int before = std::exchange(nodes_in_use_, bdd_getnodenum());
  budget_->spend(4 + 16 * std::max(0, nodes_in_use_ - before));
  return kept;
}

Bdd Buddy::unite(Node a, Node b) {
  return checked(bdd_apply(std::min(a, b), std::max(a, b), bddop_or));
}

Bdd Buddy::subtract(Node a, Node b) {
  return checked(bdd_apply(a, b, bddop_diff));
}

Bdd Buddy::choose(int variable, Node low, Node high) {
  return low == high ? Bdd(low) : checked(bdd_ite(bdd_ithvar(variable), high, low));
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
  if (claimed_ + bytes > budget_->memory_limit() / 100 * (100 - node_table_percent)) {
    budget_->exceed_memory();
  }
  claimed_ += bytes;
}

}  // namespace sogtest
