#include <algorithm>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "oracle/automata.h"
#include "oracle/errors.h"
#include "support/random.h"

namespace sogtest {
namespace {

/// A machine with two outputs: entry `state * inputs + input` is `2 * next + output`.
struct Table {
  std::size_t inputs;
  std::vector<std::size_t> entries;
};

bool are_equivalent(const Table& a, const Table& b, std::size_t from_a = 0,
                    std::size_t from_b = 0) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs{{from_a, from_b}};
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    for (std::size_t input = 0; input < a.inputs; ++input) {
      const std::size_t x = a.entries[pairs[i].first * a.inputs + input];
      const std::size_t y = b.entries[pairs[i].second * a.inputs + input];
      if (x % 2 != y % 2) return false;
      if (std::ranges::count(pairs, std::pair(x / 2, y / 2)) == 0) pairs.emplace_back(x / 2, y / 2);
    }
  }
  return true;
}

std::string as_aut(const Table& table) {
  std::string text =
      fmt::format("des (0, {}, {})\n", table.entries.size(), table.entries.size() / table.inputs);
  for (std::size_t i = 0; i < table.entries.size(); ++i) {
    text += fmt::format("({}, {}/{}, {})\n", i / table.inputs, i % table.inputs,
                        table.entries[i] % 2, table.entries[i] / 2);
  }
  return text;
}

/// Enumerates every implementation of at most `max_states` states that passes the tests, up to the
/// names of its states, by filling in each entry when a test first needs it.
class Implementations {
 public:
  Implementations(const Table& specification, const std::vector<Path>& tests,
                  std::size_t max_states)
      : specification_(specification),
        tests_(tests),
        max_states_(max_states),
        table_{specification.inputs,
               std::vector<std::size_t>(max_states * specification.inputs, open)} {}

  bool has_faulty_one(std::size_t test = 0, std::size_t step = 0, std::size_t state = 0,
                      std::size_t used = 1) {
    for (; test < tests_.size(); ++test, step = state = 0) {
      for (; step < tests_[test].size(); ++step) {
        const std::size_t transition = index_of(tests_[test][step]);
        const std::size_t output = specification_.entries[transition] % 2;
        std::size_t& entry = table_.entries[state * table_.inputs + transition % table_.inputs];
        if (entry == open) {
          for (std::size_t next = 0; next < std::min(used + 1, max_states_); ++next) {
            entry = 2 * next + output;
            if (has_faulty_one(test, step + 1, next, std::max(used, next + 1))) return true;
          }
          entry = open;
          return false;
        }
        if (entry % 2 != output) return false;
        state = entry / 2;
      }
    }
    // An entry that no test reached can be given a wrong output.
    const std::span<const std::size_t> reachable(table_.entries.data(), used * table_.inputs);
    return std::ranges::count(reachable, open) > 0 || !are_equivalent(specification_, table_);
  }

 private:
  static constexpr std::size_t open = SIZE_MAX;
  const Table& specification_;
  const std::vector<Path>& tests_;
  std::size_t max_states_;
  Table table_;
};

std::size_t minimal_size(const Table& table) {
  std::vector<std::size_t> distinct{0};
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    for (std::size_t input = 0; input < table.inputs; ++input) {
      const std::size_t next = table.entries[distinct[i] * table.inputs + input] / 2;
      if (std::ranges::none_of(
              distinct, [&](std::size_t s) { return are_equivalent(table, table, s, next); }))
        distinct.push_back(next);
    }
  }
  return distinct.size();
}

TEST(CompleteSuite, IsPassedByNoFaultyImplementationWithinTheBound) {
  std::size_t fooled_tours = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const std::size_t extra_states = seed % 3;
    const std::size_t states = 1 + random.below(5 - extra_states);
    Table table{1 + random.below(3)};
    for (std::size_t i = 0; i < states * table.inputs; ++i)
      table.entries.push_back(2 * random.below(states) + (random.one_in(3) ? 1 : 0));
    const auto model = oracle::model_of("m.aut", as_aut(table));
    const std::size_t bound = minimal_size(table) + extra_states;

    const Plan plan =
        oracle::plan_for(model, {.criterion = Criterion::complete, .extra_states = extra_states});
    EXPECT_EQ(plan.coverage.max_states, bound) << seed;
    EXPECT_FALSE(Implementations(table, plan.paths, bound).has_faulty_one()) << seed;
    fooled_tours +=
        Implementations(table, oracle::plan_for(model, {}).paths, bound).has_faulty_one() ? 1 : 0;
  }
  EXPECT_GT(fooled_tours, 100U) << "the enumeration must be able to find a fault";
}

TEST(CompleteSuite, RefusesOtherMachinesWithTheReason) {
  const auto reason = [](const std::string& edges) {
    const std::string error = oracle::input_error_of([&] {
      oracle::plan_for(oracle::model_of("m.aut", "des (0,2,2)\n" + edges),
                       {.criterion = Criterion::complete});
    });
    return error.substr(error.find("but ") + 4);
  };
  EXPECT_EQ(reason("(0,a/x,1)\n(1,b/x,0)"),
            "it is partial: state \"0\" has no transition for the input \"b\"");
  EXPECT_EQ(reason("(0,a/x,0)\n(0,a/y,0)"),
            "it is nondeterministic: state \"0\" has two transitions for the input \"a\"");
  EXPECT_EQ(reason("(0,?a,1)\n(1,!x,0)"), "the label \"?a\" is not an input with its output");
}

}  // namespace

}  // namespace sogtest
