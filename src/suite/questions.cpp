#include "suite/questions.h"

#include <deque>
#include <set>

#include <fmt/core.h>

#include "support/errors.h"

namespace sogtest {

void add_questions(Suite& suite) {
  constexpr std::size_t max_symbols = 5'000'000;
  const Specification& specification = suite.specification;
  if (!is_finite_automaton(specification))
    throw InputError("--words needs a finite automaton: a final state, and only unbound calls");
  const Language language(specification);
  std::set<StateId> reached;
  std::vector<Test> tests;
  // The positions of the questions whose words reach a new state.
  std::deque<std::pair<std::size_t, Language::States>> frontier;
  std::size_t symbols = 0;
  const auto ask = [&](Symbols word, Language::States states) {
    if ((symbols += word.size()) > max_symbols)
      throw InputError(fmt::format("--words would need more than {} symbols", max_symbols));
    const std::size_t known = reached.size();
    reached.insert(states.begin(), states.end());
    if (reached.size() > known) frontier.emplace_back(tests.size(), std::move(states));
    tests.push_back({.question = std::move(word)});
  };
  ask({}, language.initial());
  for (; !frontier.empty(); frontier.pop_front()) {
    for (const Action& action : specification.actions) {
      if (!action.send) continue;
      Symbols word = tests[frontier.front().first].question.value();
      word.push_back(*action.send);
      ask(std::move(word), language.after(frontier.front().second, *action.send));
    }
  }
  add_tests(suite, std::move(tests));
}

}  // namespace sogtest
