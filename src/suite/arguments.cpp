#include "suite/arguments.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "support/errors.h"

namespace sogtest {
namespace {

using Row = std::vector<std::size_t>;

std::vector<Row> every_value(const Row& sizes) {
  std::vector<Row> rows(std::ranges::max(sizes));
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (const std::size_t size : sizes) rows[r].push_back(r % size);
  }
  return rows;
}

/// A greedy covering array: each row starts from a missing pair, and takes for every other column
/// the value that adds the most.
std::vector<Row> every_pair(const Row& sizes) {
  using Pair = std::array<std::size_t, 4>;  // Two columns, the lower first, and their values.
  std::set<Pair> missing;
  for (std::size_t b = 0; b < sizes.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      for (std::size_t i = 0; i < sizes[a] * sizes[b]; ++i)
        missing.insert({a, b, i / sizes[b], i % sizes[b]});
    }
  }
  std::vector<Row> rows;
  while (!missing.empty()) {
    const auto [a, b, a_value, b_value] = *missing.begin();
    std::map<std::size_t, std::size_t> chosen{{a, a_value}};
    const auto pairs_with = [&](std::size_t column, std::size_t value) {
      std::vector<Pair> pairs;
      for (const auto& [other, its] : chosen)
        pairs.push_back(other < column ? Pair{other, column, its, value}
                                       : Pair{column, other, value, its});
      std::erase_if(pairs, [&](const Pair& pair) { return !missing.contains(pair); });
      return pairs;
    };
    const auto choose = [&](std::size_t column, std::size_t value) {
      for (const Pair& pair : pairs_with(column, value)) missing.erase(pair);
      chosen[column] = value;
    };
    choose(b, b_value);
    Row& row = rows.emplace_back();
    for (std::size_t column = 0; column < sizes.size(); ++column) {
      std::size_t best = 0;
      for (std::size_t value = 1; !chosen.contains(column) && value < sizes[column]; ++value) {
        if (pairs_with(column, value).size() > pairs_with(column, best).size()) best = value;
      }
      if (!chosen.contains(column)) choose(column, best);
      row.push_back(chosen[column]);
    }
  }
  return rows;
}

void check_pair_count(const std::vector<std::string>& names, const Row& sizes) {
  constexpr std::size_t max_pairs = 100'000;
  std::size_t values = 0;
  std::size_t pairs = 0;
  for (const std::size_t size : sizes) {
    pairs += values * size;
    values += size;
  }
  if (pairs <= max_pairs) return;
  throw InputError(fmt::format(
      R"(the values of {} make more than the limit of {} pairs; give fewer, or drop "combine")",
      fmt::join(names, ", "), max_pairs));
}

std::vector<Variables> round_for(const std::vector<std::string>& names, const Bindings& bindings,
                                 Random& random) {
  std::vector<std::vector<std::string>> domains;
  Row sizes;
  for (const std::string& name : names) {
    random.shuffle(domains.emplace_back(bindings.domains.at(name)));
    sizes.push_back(domains.back().size());
  }
  if (bindings.covers_pairs) check_pair_count(names, sizes);
  std::vector<Variables> round;
  for (const Row& row :
       bindings.covers_pairs&& names.size() > 1 ? every_pair(sizes) : every_value(sizes)) {
    Variables& variables = round.emplace_back();
    for (std::size_t i = 0; i < names.size(); ++i) variables[names[i]] = domains[i][row[i]];
  }
  return round;
}

}  // namespace

std::vector<std::string> parameters_of(const Exchange& exchange, const Bindings& bindings) {
  if (!exchange.stimulus) return {};
  std::set<std::string> names;
  for (const TextTemplate& line : exchange.stimulus->lines) {
    std::ranges::copy_if(line.names(), std::inserter(names, names.end()),
                         [&](const auto& name) { return bindings.domains.contains(name); });
  }
  return {names.begin(), names.end()};
}

ArgumentDealer::ArgumentDealer(const Wire& wire, std::uint64_t seed)
    : wire_(&wire), random_(seed) {}

Variables ArgumentDealer::deal(LabelId label) {
  const std::vector<std::string> names = parameters_of((*wire_)[label], wire_->bindings());
  if (names.empty()) return {};
  Deck& deck = decks_[label];
  if (deck.rows.empty()) deck.rows = round_for(names, wire_->bindings(), random_);
  return deck.rows[deck.dealt++ % deck.rows.size()];
}

TestArguments ArgumentDealer::deal(const Path& path) {
  TestArguments arguments;
  for (std::size_t step = 0; step < path.size() && !wire_->bindings().domains.empty(); ++step) {
    if (Variables values = deal(wire_->model().label(path[step])); !values.empty())
      arguments[step] = std::move(values);
  }
  return arguments;
}

bool ArgumentDealer::is_in_first_round(LabelId label) const {
  const auto deck = decks_.find(label);
  return deck != decks_.end() && deck->second.dealt < deck->second.rows.size();
}

}  // namespace sogtest
