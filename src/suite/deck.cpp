#include "suite/deck.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "support/errors.h"

namespace sogtest {
namespace {

constexpr std::size_t no_value = SIZE_MAX;

std::size_t other_than(std::size_t last, std::size_t count, Random& random) {
  return last == no_value ? random.below(count) : (last + 1 + random.below(count - 1)) % count;
}

}  // namespace

Deck::Deck(std::vector<std::string> names, const Bindings& bindings) : names_(std::move(names)) {
  constexpr std::size_t max_pairs = 100'000;
  for (const std::string& name : names_) domains_.push_back(&bindings.domains.at(name));
  for (std::size_t value = 0; names_.size() == 1 && value < domains_[0]->size(); ++value)
    unsent_.insert({0, 0, value, value});
  for (std::size_t b = 0; b < names_.size(); ++b) {
    const std::size_t b_size = domains_[b]->size();
    for (std::size_t a = 0; a < b; ++a) {
      const std::size_t count = domains_[a]->size() * b_size;
      if (unsent_.size() + count > max_pairs) {
        throw InputError(fmt::format(
            R"(the values of {} make more than the limit of {} pairs; give fewer, or drop "combine")",
            fmt::join(names_, ", "), max_pairs));
      }
      for (std::size_t i = 0; i < count; ++i) unsent_.insert({a, b, i / b_size, i % b_size});
    }
  }
}

/// A parameter with no declared value among these gets `no_value`.
Deck::Row Deck::row_of(const Variables& values) const {
  Row row(names_.size(), no_value);
  for (std::size_t column = 0; column < row.size(); ++column) {
    const auto entry = values.find(names_[column]);
    if (entry == values.end()) continue;
    const std::vector<std::string>& domain = *domains_[column];
    if (const auto found = std::ranges::find(domain, entry->second); found != domain.end())
      row[column] = static_cast<std::size_t>(found - domain.begin());
  }
  return row;
}

void Deck::strike_out(const Variables& values) {
  const Row row = row_of(values);
  for (std::size_t b = 0; b < row.size(); ++b) {
    for (std::size_t a = 0; a <= b; ++a) unsent_.erase({a, b, row[a], row[b]});
  }
}

std::vector<std::string> Deck::unsent() const {
  const auto show = [&](std::size_t column, std::size_t value) {
    return fmt::format("{} = {:?}", names_[column], (*domains_[column])[value]);
  };
  std::vector<std::string> words;
  for (const auto& [a, b, a_value, b_value] : unsent_)
    words.push_back(a == b ? show(a, a_value) : show(a, a_value) + " and " + show(b, b_value));
  return words;
}

/// A covering array, as in AETG (Cohen, Dalal, Fredman and Patton, 1997): each row starts from a
/// missing pair, and takes for every other column, in random order, a value that adds the most.
std::vector<Deck::Row> Deck::greedy_rows(Random& random) const {
  std::set<Pair> missing = unsent_;
  std::vector<std::size_t> columns(names_.size());
  std::iota(columns.begin(), columns.end(), 0);
  std::vector<Row> rows;
  while (!missing.empty()) {
    const Pair first = missing.extract(missing.begin()).value();
    Row& row = rows.emplace_back(names_.size(), no_value);
    row[first[0]] = first[2];
    row[first[1]] = first[3];
    const auto pair_of = [&](std::size_t column, std::size_t value, std::size_t other) {
      return other < column ? Pair{other, column, row[other], value}
                            : Pair{column, other, value, row[other]};
    };
    random.shuffle(columns);
    for (const std::size_t column : columns) {
      if (row[column] != no_value) continue;
      const auto gain_of = [&](std::size_t value) {
        return std::ranges::count_if(columns, [&](std::size_t other) {
          return row[other] != no_value && missing.contains(pair_of(column, value, other));
        });
      };
      Row values(domains_[column]->size());
      std::iota(values.begin(), values.end(), 0);
      random.shuffle(values);
      row[column] = *std::ranges::max_element(values, {}, gain_of);
      for (const std::size_t other : columns) missing.erase(pair_of(column, row[column], other));
    }
  }
  return rows;
}

std::vector<Deck::Row> Deck::rows(Random& random) const {
  // With one or two columns, each row holds just one pair, so there is nothing to gain.
  constexpr std::size_t work_for_retries = 100'000;
  const std::size_t retries =
      names_.size() > 2 ? std::min<std::size_t>(200, work_for_retries / (1 + unsent_.size())) : 0;
  std::vector<Row> best = greedy_rows(random);
  for (std::size_t retry = 0; retry < retries; ++retry) {
    if (std::vector<Row> other = greedy_rows(random); other.size() < best.size())
      best = std::move(other);
  }
  random.shuffle(best);
  return best;
}

Variables Deck::deal(std::vector<Row>& rows, bool must_use_a_row, const Variables& last,
                     Random& random) const {
  Row row = row_of(last);
  const auto repeats_in = [&](const Row& other) {
    std::size_t repeats = 0;
    for (std::size_t column = 0; column < row.size(); ++column)
      repeats += other[column] == row[column] && domains_[column]->size() > 1 ? 1 : 0;
    return repeats;
  };
  auto chosen = std::ranges::find(rows.rbegin(), rows.rend(), std::size_t{0}, repeats_in);
  if (chosen == rows.rend() && must_use_a_row)
    chosen = std::ranges::min_element(rows.rbegin(), rows.rend(), {}, repeats_in);
  if (chosen != rows.rend()) {
    row = std::move(*chosen);
    rows.erase(std::next(chosen).base());
  } else {
    for (std::size_t column = 0; column < row.size(); ++column)
      row[column] = other_than(row[column], domains_[column]->size(), random);
  }
  Variables values;
  for (std::size_t column = 0; column < row.size(); ++column)
    values[names_[column]] = (*domains_[column])[row[column]];
  return values;
}

std::vector<std::string> parameters_of(const Exchange& exchange, const Bindings& bindings) {
  if (!exchange.stimulus) return {};
  std::set<std::string> names;
  for (const TextTemplate& line : exchange.stimulus->lines) {
    std::ranges::copy_if(line.names(), std::inserter(names, names.end()),
                         [&](const auto& name) { return bindings.domains.contains(name); });
  }
  return {names.begin(), names.end()};
}

std::vector<Deck> decks_for(const Exchange& exchange, const Bindings& bindings) {
  const std::vector<std::string> names = parameters_of(exchange, bindings);
  if (bindings.covers_pairs && !names.empty()) return {Deck(names, bindings)};
  std::vector<Deck> decks;
  decks.reserve(names.size());
  for (const std::string& name : names) decks.emplace_back(std::vector{name}, bindings);
  return decks;
}

}  // namespace sogtest
