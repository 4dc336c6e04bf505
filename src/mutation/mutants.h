#pragma once

#include <array>
#include <deque>

#include "mutation/operator.h"
#include "mutation/pair_search.h"
#include "mutation/subject.h"

namespace sogtest::mutation {

enum class Fate : std::uint8_t {
  killed,        ///< A test fails, whatever the mutant chooses.
  maybe_killed,  ///< A test fails after some of its choices.
  strayed,       ///< It differs, and no test can fail on its path; but it can leave that.
  survived,      ///< It differs, and passes every test.
  equivalent,
  undecided,  ///< No test is known to fail, and a limit stopped the search for one that would.
};

/// Indexed by Fate.
constexpr std::array<const char*, 6> fate_names{"killed",   "maybe_killed", "strayed",
                                                "survived", "equivalent",   "undecided"};

struct Mutant {
  Patch patch;
  /// The first operator that makes it, and its number among that one's mutants, from 1.
  std::uint32_t maker = 0;
  std::uint32_t number = 0;
  Fate fate = Fate::undecided;
  /// Every survivor has one.
  std::unique_ptr<Difference> difference;

  bool is_survivor() const { return fate == Fate::survived || fate == Fate::strayed; }
};

/// What one operator makes.
struct Brood {
  std::string name;
  std::string fault;
  bool is_shipped = false;
  bool is_sampled = false;
  /// Positions in `Population::mutants`.
  std::vector<std::size_t> members;
};

/// Distinct mutants. Several operators may make the same one.
struct Population {
  std::vector<Brood> broods;
  std::deque<Mutant> mutants;

  std::string id_of(const Mutant& mutant) const {
    return broods[mutant.maker].name + '-' + std::to_string(mutant.number);
  }
};

/// Makes all of each operator's mutants, or a sample if there are more than `limit`.
/// `population` keeps what was made if the time runs out.
void breed(Subject& subject, std::span<const Operator> operators, std::size_t limit,
           std::uint64_t seed, Budget& budget, Population& population);

}  // namespace sogtest::mutation
